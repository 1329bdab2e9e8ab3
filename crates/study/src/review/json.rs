//! A review as `review --json` writes it.

use antumbra_core::board::Color;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Number;

use super::game::Review;
use super::header::GameHeader;
use super::moves::{Phase, ReviewedMove};
use crate::json;

/// One reviewed game. The keys are described in `docs/reviewing.md`.
#[derive(Serialize, JsonSchema)]
pub struct ReviewJson {
    file: String,
    game: u64,
    event: Option<String>,
    date: Option<String>,
    result: Option<String>,
    opening: Option<&'static str>,
    black: SideJson,
    white: SideJson,
    decided_after: Option<usize>,
    complete: bool,
    moves: Vec<MoveJson>,
}

#[derive(Serialize, JsonSchema)]
struct SideJson {
    name: Option<String>,
    loss: Number,
    worst: Vec<usize>,
    left_book: Option<usize>,
}

#[derive(Serialize, JsonSchema)]
struct MoveJson {
    number: usize,
    #[serde(rename = "move")]
    played: String,
    color: &'static str,
    best: String,
    loss: Number,
    mistake: bool,
    score: Number,
    exact: bool,
    empties: usize,
    phase: Phase,
    pv: Vec<String>,
}

impl MoveJson {
    fn new(reviewed: &ReviewedMove) -> MoveJson {
        MoveJson {
            number: reviewed.number,
            played: reviewed.played.to_string(),
            color: reviewed.color.name(),
            best: reviewed.best.mv.to_string(),
            loss: json::discs(reviewed.loss.discs),
            mistake: reviewed.is_mistake(),
            score: json::discs(reviewed.score.eval()),
            exact: reviewed.is_exact(),
            empties: reviewed.empties,
            phase: reviewed.phase(),
            pv: json::moves(&reviewed.best.pv),
        }
    }
}

impl ReviewJson {
    /// The object for one game.
    pub fn new(header: &GameHeader, review: &Review) -> ReviewJson {
        let [black, white] = Color::BOTH.map(|color| SideJson {
            name: header.players[color.index()].clone(),
            loss: json::discs(review.total_loss(color).discs),
            worst: review.worst(color).iter().map(|reviewed| reviewed.number).collect(),
            left_book: review.left_book(color).map(|reviewed| reviewed.number),
        });
        ReviewJson {
            file: header.source.name().to_owned(),
            game: header.number,
            event: header.event.clone(),
            date: header.date.clone(),
            result: review.game.outcome().map(|outcome| outcome.to_string()),
            opening: review.opening(),
            black,
            white,
            decided_after: review.turning_point().and_then(|point| Some(point.cause?.number)),
            complete: review.complete,
            moves: review.moves.iter().map(MoveJson::new).collect(),
        }
    }
}
