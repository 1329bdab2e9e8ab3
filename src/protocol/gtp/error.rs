//! The failures of GTP commands.

use antumbra_core::board::IllegalMove;
use antumbra_core::engine::LevelError;

/// Why a command failed. Controllers match the standard texts, so details go to the log.
#[derive(Debug, PartialEq, thiserror::Error)]
pub(super) enum GtpError {
    #[error("unknown command")]
    UnknownCommand,
    #[error("syntax error")]
    Syntax,
    #[error("line too long")]
    LineTooLong,
    #[error("unacceptable size")]
    UnacceptableSize,
    #[error("unsupported game")]
    UnsupportedGame,
    #[error("illegal move")]
    IllegalMove,
    #[error("cannot undo")]
    CannotUndo,
    #[error("cannot score")]
    CannotScore,
    #[error("cannot load file")]
    CannotLoad,
    #[error("unknown level: {0}")]
    UnknownLevel(LevelError),
    #[error("cannot move: {0}")]
    CannotMove(String),
}

impl From<IllegalMove> for GtpError {
    fn from(cause: IllegalMove) -> GtpError {
        GtpError::CannotMove(cause.to_string())
    }
}
