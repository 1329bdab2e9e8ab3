//! What the referee asks of an engine, and the ways in which an engine can fail.

use std::fmt;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::rules::Allowance;
use antumbra_core::board::{Move, Position};
use antumbra_core::engine::{Level, Stop};
use antumbra_core::game::Game;

/// A running engine.
pub(super) trait Player: Send {
    /// Makes sure that a new engine answers, and that it can start from each of `set_ups`.
    fn greet(&mut self, _level: Option<Level>, _set_ups: &[Position]) -> Result<(), Failure> {
        Ok(())
    }

    /// Starts a game, from which `opening` has been played already.
    fn begin(&mut self, opening: &Game, seed: u64) -> Result<(), Failure>;

    /// Gives it the moves that it has not heard, and its time. They may go out with the request.
    /// `times` has an entry for each turn, `None` where no clock ran.
    fn prepare(
        &mut self,
        game: &Game,
        times: &[Option<Duration>],
        allowance: Allowance,
    ) -> Result<(), Failure>;

    /// Asks for a move, and waits no longer than `patience`. The side to move has a square.
    fn choose(&mut self, position: Position, patience: Duration) -> Result<Move, Failure>;

    /// The CPU time used since this was last asked, if that can be measured.
    fn take_cpu(&mut self) -> Option<Duration>;

    /// Ends an engine that has failed.
    fn dismiss(self: Box<Self>) -> Evidence;
}

/// Why a game was forfeited.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fault {
    Crash,
    Stall,
    Flood,
    IllegalMove,
    Time,
    Refusal,
    Resignation,
}

impl Fault {
    pub(super) const ALL: [Fault; 7] = [
        Fault::Crash,
        Fault::Stall,
        Fault::Flood,
        Fault::IllegalMove,
        Fault::Time,
        Fault::Refusal,
        Fault::Resignation,
    ];

    pub(super) fn because(self, detail: impl Into<String>) -> Failure {
        Failure::Fault(self, detail.into())
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Fault::Crash => "crash",
            Fault::Stall => "stall",
            Fault::Flood => "flood",
            Fault::IllegalMove => "illegal-move",
            Fault::Time => "time",
            Fault::Refusal => "refusal",
            Fault::Resignation => "resignation",
        })
    }
}

/// Why an engine gave no usable answer.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Failure {
    Fault(Fault, String),
    /// The match is ending. The game does not count.
    Cancelled,
    /// The trouble is on our side, so the match cannot go on.
    Referee(String),
}

impl Failure {
    pub(super) fn stall(patience: Duration) -> Failure {
        Fault::Stall.because(format!("no answer in {} s", patience.as_secs_f64()))
    }
}

/// What a failed engine left behind.
#[derive(Clone, Debug, Default)]
pub(super) struct Evidence {
    /// The lines of this game: `> ` before ours, and `< ` before the engine's.
    pub(super) traffic: String,
    pub(super) stderr: String,
    /// How the process ended, if it did so by itself.
    pub(super) exit: Option<String>,
}

impl Evidence {
    /// A failure's detail, with the way in which the process ended.
    pub(super) fn explain(&self, detail: &str) -> String {
        self.exit.as_ref().map_or_else(|| detail.to_owned(), |exit| format!("{detail} ({exit})"))
    }

    /// The end of both streams, to follow an error message.
    pub(super) fn last_words(&self) -> String {
        let end = |title, log: &str| {
            let lines: Vec<_> = log.lines().collect();
            super::text::section(title, &lines[lines.len().saturating_sub(8)..].join("\n"))
        };
        end("traffic", &self.traffic) + &end("stderr", &self.stderr)
    }
}

/// Reads the word with which an engine named its move.
pub(super) fn read_move(word: &str) -> Result<Move, Failure> {
    if word.eq_ignore_ascii_case("resign") {
        return Err(Fault::Resignation.because("the engine resigned"));
    }
    word.parse().map_err(|_| Fault::IllegalMove.because(format!("{} is no move", quoted(word))))
}

/// An engine's own words, cut short and safe to print.
pub(super) fn quoted(text: &str) -> String {
    format!("{:?}", &text[..text.floor_char_boundary(80)])
}

/// The moment when `patience` runs out. A year stands in for anything longer.
pub(super) fn deadline(patience: Duration) -> Instant {
    Instant::now() + patience.min(Duration::from_hours(24 * 365))
}

/// Ends the waiting of every game when the match ends, and stops overdue built-in searches.
pub(super) struct Steward {
    /// The caller's signal, and our own.
    stops: [Stop; 2],
    searches: Mutex<Vec<(Instant, Stop)>>,
}

impl Steward {
    /// How long a cancelled or overdue wait may go unnoticed.
    pub(super) const TICK: Duration = Duration::from_millis(50);

    pub(super) fn new(stop: &Stop) -> Steward {
        Steward { stops: [stop.clone(), Stop::new()], searches: Mutex::default() }
    }

    pub(super) fn end(&self) {
        self.stops[1].raise();
    }

    pub(super) fn is_ending(&self) -> bool {
        self.stops.iter().any(Stop::is_raised)
    }

    /// A signal for one search. Raise it when the search is over.
    pub(super) fn watch(&self, deadline: Instant) -> Stop {
        let stop = Stop::new();
        if let Ok(mut searches) = self.searches.lock() {
            searches.retain(|(_, stop)| !stop.is_raised());
            searches.push((deadline, stop.clone()));
        }
        stop
    }

    pub(super) fn tick(&self) {
        let now = Instant::now();
        for (deadline, stop) in self.searches.lock().iter().flat_map(|searches| searches.iter()) {
            if self.is_ending() || *deadline < now {
                stop.raise();
            }
        }
    }
}
