//! Why a request was refused.

use schemars::JsonSchema;
use serde::Serialize;

use crate::wording::with_causes;

/// A message may quote the request, so its length has a limit.
const MAX_MESSAGE_CHARS: usize = 500;

/// Why a request was refused.
#[derive(Clone, Debug, Serialize, JsonSchema, thiserror::Error)]
#[error("{message}")]
pub struct ApiError {
    pub kind: ApiErrorKind,
    /// The cause and the place, in words.
    pub message: String,
}

/// What was wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ApiErrorKind {
    /// The line is not a JSON object.
    Json,
    /// The `op` or a key is missing or unknown, or a value is not allowed.
    Request,
    /// The position or the game cannot be read.
    Position,
    /// A move is not legal.
    Move,
    /// The line is over the limit.
    TooLong,
    /// Too many requests are waiting.
    Busy,
    /// The engine or its book cannot be used.
    Engine,
}

impl ApiErrorKind {
    pub fn saying(self, message: impl AsRef<str>) -> ApiError {
        ApiError { kind: self, message: message.as_ref().chars().take(MAX_MESSAGE_CHARS).collect() }
    }

    pub fn because(self, error: impl std::error::Error) -> ApiError {
        self.saying(with_causes(&error))
    }
}
