//! How readily a search to the end of the game skips unpromising lines.

use crate::board::{Board, Percent};

/// The confidence of each ProbCut in an ending, from the most pruning to none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Selectivity {
    P73,
    P95,
    P99,
    Exact,
}

impl Selectivity {
    pub(super) const ALL: [Selectivity; 4] =
        [Selectivity::P73, Selectivity::P95, Selectivity::P99, Selectivity::Exact];

    /// ProbCut's `t`: its margin, in hundredths of sigma.
    #[inline(always)]
    pub(super) fn probcut_t(self) -> Option<i32> {
        [Some(110), Some(200), Some(260), None][self as usize]
    }

    pub fn of_confidence(confidence: Percent) -> Option<Selectivity> {
        Selectivity::ALL.into_iter().find(|it| it.confidence() == confidence)
    }

    /// The searches of an ending that lead up to this one, and then itself. A step must be much
    /// cheaper than the next to pay for itself.
    pub(super) fn steps(self, empties: u32) -> impl Iterator<Item = Selectivity> {
        let steps = Selectivity::ALL.into_iter().zip([16, 22, 26, 0]);
        let steps =
            steps.filter(move |&(step, least)| step == self || step < self && empties >= least);
        steps.map(|(step, _)| step)
    }

    /// The share of a normal distribution that lies within the margin.
    pub(super) fn confidence(self) -> Percent {
        Percent([73, 95, 99, 100][self as usize])
    }
}

/// How thoroughly a position is searched. Of two drafts, the greater is the more trustworthy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Draft {
    /// Moves to look ahead, passes not counted. It equals the empties in a search to the end.
    pub(super) depth: u32,
    /// Always `P73` short of the end, where the midgame's own pruning applies.
    pub(super) selectivity: Selectivity,
}

impl Draft {
    #[inline(always)]
    pub(super) const fn midgame(depth: u32) -> Draft {
        Draft { depth, selectivity: Selectivity::P73 }
    }

    /// The draft of a search from `board` to the end of the game.
    #[inline(always)]
    pub(super) fn ending(board: Board, selectivity: Selectivity) -> Draft {
        Draft { depth: board.empties().len() as u32, selectivity }
    }

    #[inline(always)]
    pub(super) fn reaches_end(self, board: Board) -> bool {
        self.depth >= board.empties().len() as u32
    }

    /// The draft for the position after a move.
    #[inline(always)]
    pub(super) const fn next(self) -> Draft {
        Draft { depth: self.depth - 1, ..self }
    }
}
