//! Requests as they are written.

use std::num::NonZeroUsize;

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::error::{ApiError, ApiErrorKind};
use super::limits::Limits;

/// An id is kept until its answer is written, so its size has a limit.
const MAX_ID_BYTES: usize = 256;

/// Any JSON value of up to 256 bytes. Each answer repeats that of its request.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Id(Value);

/// One request. A position is a list of moves, a board, a game in any format, or an opening's name.
#[derive(Debug, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Request {
    #[serde(default)]
    pub id: Id,
    #[serde(flatten)]
    pub(super) operation: Operation,
}

#[derive(Debug, JsonSchema)]
#[serde(tag = "op", rename_all = "lowercase")]
pub(super) enum Operation {
    /// Describes a position.
    Position(PositionRequest),
    /// Chooses a move, as the level plays.
    Move(Limited<MoveRequest>),
    /// Scores the best moves.
    Analyze(Limited<AnalyzeRequest>),
    /// Finds where a game was won and lost.
    Review(Limited<ReviewRequest>),
    /// Lists the book's moves.
    Book(PositionRequest),
    /// Ends a request with what it has.
    Cancel(CancelRequest),
}

#[derive(Debug, JsonSchema)]
#[schemars(inline)]
pub(super) struct Limited<T> {
    #[serde(flatten)]
    pub(super) request: T,
    #[serde(flatten)]
    pub(super) limits: Limits,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(inline)]
pub(super) struct PositionRequest {
    /// By default, the start.
    pub(super) position: Option<String>,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub(super) struct MoveRequest {
    /// By default, the start.
    pub(super) position: Option<String>,
    /// Makes the random choices repeatable.
    pub(super) seed: Option<u64>,
    /// Whether the book may be used. By default, it may.
    pub(super) book: Option<bool>,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub(super) struct AnalyzeRequest {
    /// By default, the start.
    pub(super) position: Option<String>,
    /// How many moves to score. By default 1, or all those of `only`.
    pub(super) best: Option<Best>,
    /// The moves to consider.
    pub(super) only: Option<Vec<String>>,
    /// In a solve, prove only win, draw or loss.
    pub(super) wld: Option<bool>,
    /// Answer at each depth too.
    pub(super) progress: Option<bool>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a whole number from 1, or \"all\"")]
pub(super) enum Best {
    Count(NonZeroUsize),
    Word(All),
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(inline)]
pub(super) enum All {
    All,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub(super) struct ReviewRequest {
    /// One game, in any format.
    pub(super) game: String,
    /// Say how many positions are done, after each.
    pub(super) progress: Option<bool>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(inline)]
pub(super) struct CancelRequest {
    /// The id of the request to end.
    pub(super) target: Id,
}

type Object = Map<String, Value>;

/// Whether a line is meant as a request: a JSON object with an `op`.
pub fn is_request(line: &str) -> bool {
    serde_json::from_str::<Object>(line).is_ok_and(|object| object.contains_key("op"))
}

impl Request {
    /// Reads one line. An error comes with the id, if that could be read.
    pub fn parse(line: &str) -> Result<Request, (Id, ApiError)> {
        let mut object: Object = serde_json::from_str(line).map_err(|error| {
            (Id::default(), ApiErrorKind::Json.saying(format!("expected a JSON object: {error}")))
        })?;
        let id = object.remove("id").unwrap_or_default();
        if id.to_string().len() > MAX_ID_BYTES {
            return Err((Id(id), bad(format!("the id is longer than {MAX_ID_BYTES} bytes"))));
        }
        match operation(object) {
            Ok(operation) => Ok(Request { id: Id(id), operation }),
            Err(error) => Err((Id(id), error)),
        }
    }
}

impl Limits {
    /// Reads an object that has only limits.
    pub fn parse(text: &str) -> Result<Limits, ApiError> {
        read(serde_json::from_str(text).map_err(|error| ApiErrorKind::Json.because(error))?)
    }
}

fn bad(message: String) -> ApiError {
    ApiErrorKind::Request.saying(message)
}

/// Each part is read by itself, since serde loses the names of keys in tagged and flattened types.
fn operation(mut object: Object) -> Result<Operation, ApiError> {
    const OPS: &str = "position, move, analyze, review, book or cancel";
    let op = object.remove("op").ok_or_else(|| bad(format!("the key `op` is missing: {OPS}")))?;
    match op.as_str().unwrap_or_default() {
        "position" => read(object).map(Operation::Position),
        "move" => limited(object).map(Operation::Move),
        "analyze" => limited(object).map(Operation::Analyze),
        "review" => limited(object).map(Operation::Review),
        "book" => read(object).map(Operation::Book),
        "cancel" => read(object).map(Operation::Cancel),
        _ => Err(bad(format!("op: expected {OPS}, not {op}"))),
    }
}

fn limited<T: DeserializeOwned>(mut object: Object) -> Result<Limited<T>, ApiError> {
    let limits = Limits::KEYS.iter().filter_map(|key| object.remove_entry(*key)).collect();
    Ok(Limited { request: read(object)?, limits: read(limits)? })
}

fn read<T: DeserializeOwned>(object: Object) -> Result<T, ApiError> {
    let mut unknown = Vec::new();
    let mut note = |key: serde_ignored::Path| unknown.push(format!("`{key}`"));
    let value = serde_ignored::Deserializer::new(Value::Object(object), &mut note);
    let read = serde_path_to_error::deserialize(value);
    match unknown.len() {
        0 => read.map_err(|error| bad(error.to_string())),
        1 => Err(bad(format!("unknown key {}", unknown[0]))),
        _ => Err(bad(format!("unknown keys {}", unknown.join(", ")))),
    }
}
