//! What a search found.

use std::cmp::Ordering;
use std::time::Duration;

use crate::board::{Discs, Move, Square, Verdict};

/// One move, with its score and the play expected to follow.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// The move.
    pub mv: Move,
    /// Its score, for the side that plays it.
    pub verdict: Verdict,
    /// The expected moves, starting with this one. Passes are included. In the final analysis
    /// of a search that was not cut short, a [`Verdict::Proven`] line runs to the end of the game.
    pub pv: Vec<Move>,
}

impl Line {
    #[doc(hidden)]
    pub fn new(mv: Move, verdict: Verdict, pv: Vec<Move>) -> Line {
        Line { mv, verdict, pv }
    }
}

/// The least and the most that perfect play can bring the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bounds {
    /// The result is at least this.
    pub lower: Discs,
    /// The result is at most this.
    pub upper: Discs,
}

impl Bounds {
    /// Nothing is proven.
    #[doc(hidden)]
    pub const NONE: Bounds = Bounds { lower: Discs::MIN, upper: Discs::MAX };

    #[doc(hidden)]
    pub fn new(lower: Discs, upper: Discs) -> Bounds {
        Bounds { lower, upper }
    }

    /// The same bounds, for the other side.
    #[doc(hidden)]
    pub fn negated(self) -> Bounds {
        Bounds { lower: -self.upper, upper: -self.lower }
    }

    /// Whether the result is above `alpha`, if these bounds tell.
    #[doc(hidden)]
    pub fn is_above(self, alpha: Discs) -> Option<bool> {
        (self.lower > alpha || self.upper <= alpha).then_some(self.lower > alpha)
    }

    /// What `verdict` proves.
    #[doc(hidden)]
    pub fn of(verdict: Verdict) -> Bounds {
        match verdict {
            Verdict::Proven(discs) => Bounds { lower: discs, upper: discs },
            Verdict::Outcome(Ordering::Greater) => Bounds { lower: Discs::of(2), ..Bounds::NONE },
            Verdict::Outcome(Ordering::Equal) => Bounds::of(Verdict::Proven(Discs::ZERO)),
            Verdict::Outcome(Ordering::Less) => Bounds { upper: Discs::of(-2), ..Bounds::NONE },
            Verdict::Estimate(_) | Verdict::Likely { .. } => Bounds::NONE,
        }
    }
}

/// The answer to whether a result is above a bound.
#[derive(Clone, Copy, Debug)]
pub struct BoundTest {
    /// They tell which it is. They are proven only if the search was exact.
    pub bounds: Bounds,
    /// The likeliest move to beat the bound, if the table has one.
    pub best: Option<Square>,
    pub nodes: u64,
    pub elapsed: Duration,
}

/// The result of a search, or of one of its iterations.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// The moves asked for, best first, all searched alike. A forced pass is a line too, so this
    /// is empty only when the game is over.
    pub lines: Vec<Line>,
    /// The score of the position, for the side to move.
    pub verdict: Verdict,
    /// What is proven of that score, even where the verdict is not.
    pub bounds: Bounds,
    /// How many moves ahead the search looked. In a solve, that is the number of empties.
    pub depth: u32,
    /// Every position entered since the search began, on all threads.
    pub nodes: u64,
    /// The time since the search began.
    pub elapsed: Duration,
}

impl Analysis {
    /// An analysis that took no time and no nodes, and proves no more than its verdict.
    #[doc(hidden)]
    pub fn new(lines: Vec<Line>, verdict: Verdict, depth: u32) -> Analysis {
        let bounds = Bounds::of(verdict);
        Analysis { lines, verdict, bounds, depth, nodes: 0, elapsed: Duration::ZERO }
    }

    /// The best line, unless the game is over.
    pub fn best(&self) -> Option<&Line> {
        self.lines.first()
    }

    /// The line of `mv`, if that was scored.
    pub fn line(&self, mv: Move) -> Option<&Line> {
        self.lines.iter().find(|line| line.mv == mv)
    }
}
