//! Answers as they are written.

use antumbra_core::board::{Color, Position};
use antumbra_core::engine::Choice;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Number;

use super::error::ApiError;
use super::request::Id;
use crate::book_json::BookReport;
use crate::json::{self, AnalysisJson};
use crate::review::ReviewJson;

/// One answer. Each request gets exactly one that is `done`, and that is its last.
#[derive(Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Answer")]
pub struct ApiAnswer {
    pub id: Id,
    pub done: bool,
    #[serde(flatten)]
    pub body: Body,
}

impl ApiAnswer {
    pub fn last(id: Id, result: Result<Body, ApiError>) -> ApiAnswer {
        ApiAnswer { id, done: true, body: result.unwrap_or_else(|error| Body::Error { error }) }
    }

    /// The answer on one line, with no line end.
    pub fn to_line(&self) -> String {
        serde_json::to_string(self).expect("every key is a string")
    }
}

/// What an answer says.
#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
pub enum Body {
    Position(PositionJson),
    Move(ChoiceJson),
    Analysis(AnalysisJson),
    Review(Box<ReviewJson>),
    /// How many of a review's positions are done, and how many it has.
    ReviewProgress {
        reviewed: usize,
        positions: usize,
    },
    Book(BookReport),
    Error {
        error: ApiError,
    },
    /// The answer to `cancel`.
    Empty {},
}

/// A position.
#[derive(Serialize, JsonSchema)]
pub struct PositionJson {
    /// The board string and the side to move.
    position: String,
    /// `black` or `white`.
    side: &'static str,
    /// The legal moves: `["pass"]` if that is forced, and none if the game is over.
    legal: Vec<String>,
    black: usize,
    white: usize,
    over: bool,
}

impl From<Position> for PositionJson {
    fn from(position: Position) -> PositionJson {
        let [black, white] = Color::BOTH.map(|color| position.discs(color).len());
        PositionJson {
            position: position.to_string(),
            side: position.side_to_move().name(),
            legal: position.legal_moves().map(|mv| mv.to_string()).collect(),
            black,
            white,
            over: position.is_over(),
        }
    }
}

/// A move that a level plays.
#[derive(Serialize, JsonSchema)]
pub struct ChoiceJson {
    /// `null` if the game is over.
    #[serde(rename = "move")]
    mv: Option<String>,
    /// Left out if the move came from neither a search nor the book.
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<Number>,
    exact: bool,
    nodes: u64,
    seconds: f64,
}

impl ChoiceJson {
    pub(super) fn new(position: Position, choice: Choice) -> ChoiceJson {
        ChoiceJson {
            mv: (!position.is_over()).then(|| choice.mv.to_string()),
            score: choice.verdict.map(|verdict| json::discs(verdict.eval())),
            exact: choice.verdict.is_some_and(|verdict| verdict.exact().is_some()),
            nodes: choice.nodes,
            seconds: json::seconds(choice.elapsed),
        }
    }
}
