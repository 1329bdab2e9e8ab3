//! What the referee asks of an engine, and the ways in which an engine can fail.

use std::fmt;
use std::time::Duration;

use super::diagnostics::Diagnostics;
use super::rules::TimeBudget;
use antumbra_core::board::{Move, Position};
use antumbra_core::engine::Level;
use antumbra_core::game::Game;

/// A running engine.
pub(super) trait Player: Send {
    /// Makes sure that a new engine answers, and that it can start from each of `setup_positions`.
    fn handshake(
        &mut self,
        _level: Option<Level>,
        _set_ups: &[Position],
    ) -> Result<(), PlayerError> {
        Ok(())
    }

    /// Starts a game, from which `opening` has been played already.
    fn begin(&mut self, opening: &Game, seed: u64) -> Result<(), PlayerError>;

    /// Gives it the moves that it has not been sent, and its time. They may go out with the request.
    /// `times` has an entry for each turn, `None` where no clock ran.
    fn prepare(
        &mut self,
        game: &Game,
        times: &[Option<Duration>],
        time_budget: TimeBudget,
    ) -> Result<(), PlayerError>;

    /// Asks for a move, and waits no longer than `timeout`. The side to move has a square.
    fn choose(&mut self, position: Position, timeout: Duration) -> Result<Move, PlayerError>;

    /// The CPU time used since this was last asked, if that can be measured.
    fn take_cpu(&mut self) -> Option<Duration>;

    /// Ends an engine that has failed.
    fn terminate(self: Box<Self>) -> Diagnostics;
}

/// Why a game was forfeited.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ForfeitReason {
    Crash,
    Stall,
    Flood,
    IllegalMove,
    Time,
    Refusal,
    Resignation,
}

impl ForfeitReason {
    pub(super) const ALL: [ForfeitReason; 7] = [
        ForfeitReason::Crash,
        ForfeitReason::Stall,
        ForfeitReason::Flood,
        ForfeitReason::IllegalMove,
        ForfeitReason::Time,
        ForfeitReason::Refusal,
        ForfeitReason::Resignation,
    ];

    pub(super) fn because(self, detail: impl Into<String>) -> PlayerError {
        PlayerError::Forfeit(self, detail.into())
    }
}

impl fmt::Display for ForfeitReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            ForfeitReason::Crash => "crash",
            ForfeitReason::Stall => "stall",
            ForfeitReason::Flood => "flood",
            ForfeitReason::IllegalMove => "illegal-move",
            ForfeitReason::Time => "time",
            ForfeitReason::Refusal => "refusal",
            ForfeitReason::Resignation => "resignation",
        })
    }
}

/// Why an engine gave no usable answer.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum PlayerError {
    Forfeit(ForfeitReason, String),
    /// The match is ending. The game does not count.
    Cancelled,
    /// The trouble is on our side, so the match cannot go on.
    Referee(String),
}

impl PlayerError {
    pub(super) fn stall(timeout: Duration) -> PlayerError {
        ForfeitReason::Stall.because(format!("no answer in {} s", timeout.as_secs_f64()))
    }
}

/// Reads the word with which an engine named its move.
pub(super) fn read_move(word: &str) -> Result<Move, PlayerError> {
    if word.eq_ignore_ascii_case("resign") {
        return Err(ForfeitReason::Resignation.because("the engine resigned"));
    }
    word.parse()
        .map_err(|_| ForfeitReason::IllegalMove.because(format!("{} is no move", quoted(word))))
}

/// An engine's own words, cut short and safe to print.
pub(super) fn quoted(text: &str) -> String {
    format!("{:?}", &text[..text.floor_char_boundary(80)])
}
