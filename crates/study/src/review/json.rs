//! A review as `review --json` writes it.

use antumbra_core::board::Color;
use serde::Serialize;
use serde_json::Value;

use super::game::Review;
use super::header::GameHeader;
use super::moves::{Phase, ReviewedMove};
use crate::json;

/// One reviewed game. The keys are described in `docs/reviewing.md`.
#[derive(Serialize)]
pub struct ReviewJson<'a> {
    file: &'a str,
    game: u64,
    event: Option<&'a str>,
    date: Option<&'a str>,
    result: Option<String>,
    opening: Option<&'a str>,
    black: SideJson<'a>,
    white: SideJson<'a>,
    decided_after: Option<usize>,
    complete: bool,
    moves: Vec<MoveJson>,
}

#[derive(Serialize)]
struct SideJson<'a> {
    name: Option<&'a str>,
    loss: Value,
    worst: Vec<usize>,
    left_book: Option<usize>,
}

#[derive(Serialize)]
struct MoveJson {
    number: usize,
    #[serde(rename = "move")]
    played: String,
    color: &'static str,
    best: String,
    loss: Value,
    score: Value,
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
            score: json::discs(reviewed.score.eval()),
            exact: reviewed.is_exact(),
            empties: reviewed.empties,
            phase: reviewed.phase(),
            pv: json::moves(&reviewed.best.pv),
        }
    }
}

impl<'a> ReviewJson<'a> {
    /// The object for one game.
    pub fn new(header: &'a GameHeader, review: &Review) -> ReviewJson<'a> {
        let [black, white] = Color::BOTH.map(|color| SideJson {
            name: header.players[color.index()].as_deref(),
            loss: json::discs(review.total_loss(color).discs),
            worst: review.worst(color).iter().map(|reviewed| reviewed.number).collect(),
            left_book: review.left_book(color).map(|reviewed| reviewed.number),
        });
        ReviewJson {
            file: header.source.name(),
            game: header.number,
            event: header.event.as_deref(),
            date: header.date.as_deref(),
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
