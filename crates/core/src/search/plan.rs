//! What a search is to do, and the drafts of its iterative deepening.

use super::budget::Budget;
use super::selectivity::{Draft, Selectivity};

use crate::board::{Bitboard, Move};

#[derive(Clone, Copy, Debug)]
pub(crate) struct SearchPlan {
    /// The midgame depth, from 1. It also decides how large an ending is solved.
    pub(crate) depth: u32,
    /// More plies for the midgame, which bring no ending nearer.
    pub(crate) extra_depth: u32,
    /// Endings of this size are solved, whatever the depth.
    pub(crate) exact_from: u32,
    /// How many of the best moves to score, from 1.
    pub(crate) best: usize,
    pub(crate) include: Option<Move>,
    /// Squares not to consider at the root. Some legal square must be left.
    pub(crate) exclude: Bitboard,
    pub(crate) win_loss_draw: bool,
    /// Whether a newly proven bound is worth a report of its own.
    pub(crate) report_bounds: bool,
    pub(crate) budget: Budget,
}

impl SearchPlan {
    /// The depth that reaches the end of any game.
    pub(crate) const UNLIMITED: u32 = 64;

    /// The drafts to search in turn.
    pub(super) fn drafts(&self, empties: u32) -> Vec<Draft> {
        let Some(finest) = self.selectivity(empties) else {
            let depth = (self.depth + self.extra_depth).min(empties - 1);
            return (1..=depth).map(Draft::midgame).collect();
        };
        // The midgame plays better than a selective search to the end that costs as much, so it
        // leads in to the last ply, unless the ending is quicker to solve than that.
        let lead_in = 2 * empties.saturating_sub(12);
        let lead_in = lead_in.max(1).min(empties - 1);
        let endings =
            finest.steps(empties).map(|selectivity| Draft { depth: empties, selectivity });
        (1..=lead_in).map(Draft::midgame).chain(endings).collect()
    }

    /// The least selective search to the end that the depth allows, if any.
    fn selectivity(&self, empties: u32) -> Option<Selectivity> {
        let exact = match self.depth {
            60.. => 64,
            depth => (2 * depth).min(depth * 3 / 4 + 8).max(depth),
        };
        match empties.saturating_sub(exact.max(self.exact_from)) {
            0 => Some(Selectivity::Exact),
            _ if self.depth < 8 || empties > exact + 5 => None,
            _ if empties <= exact + 1 => Some(Selectivity::P99),
            _ if empties <= exact + 3 => Some(Selectivity::P95),
            _ => Some(Selectivity::P73),
        }
    }

    /// Whether the search is so small that it needs no more than a small table and one thread.
    pub(super) fn is_small(&self, empties: u32) -> bool {
        self.depth + self.extra_depth <= 6 && (empties <= 12 || empties > self.exact_from)
    }
}
