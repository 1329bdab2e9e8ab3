//! How readily a search to the end of the game skips unpromising lines.

use crate::board::Percent;

/// From the boldest pruning to none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Selectivity {
    Bold,
    Firm,
    Careful,
    Exact,
}

impl Selectivity {
    pub(super) const ALL: [Selectivity; 4] =
        [Selectivity::Bold, Selectivity::Firm, Selectivity::Careful, Selectivity::Exact];

    /// ProbCut's margin, in hundredths of the usual error.
    #[inline(always)]
    pub(super) fn caution(self) -> Option<i32> {
        [Some(110), Some(200), Some(260), None][self as usize]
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
    /// Always `Bold` short of the end, where the midgame's own pruning applies.
    pub(super) selectivity: Selectivity,
}

impl Draft {
    #[inline(always)]
    pub(super) const fn midgame(depth: u32) -> Draft {
        Draft { depth, selectivity: Selectivity::Bold }
    }

    /// The draft for the position after a move.
    #[inline(always)]
    pub(super) const fn next(self) -> Draft {
        Draft { depth: self.depth - 1, ..self }
    }
}
