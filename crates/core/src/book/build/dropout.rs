//! Drop-out expansion: a best-first choice of the positions to add next.
//!
//! A line's cost is `max(a, b) + 1.5 * min(a, b) + 0.35 * plies`, where `a` and `b` are the discs
//! that the two sides have lost on it against the book's best moves. So good lines grow deep, and
//! poor ones drop out early.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet, VecDeque};

use crate::board::{Board, Eval};
use crate::book::error::Error;
use crate::book::graph::{BookGraph, Edge};
use crate::book::names;

/// The cost of one more ply. The less it is, the deeper and narrower the book.
const PLY_COST: Eval = Eval::whole(1).percent(35);
/// The weight of the smaller of the two sides' losses. It is above the other's, since in the games
/// that matter most, one side plays from the book.
const SMALLER_LOSS_PERCENT: i32 = 150;
/// People play a line that has a name though it is inferior, so its losses count for less.
const NAMED_LOSS_PERCENT: i32 = 40;
/// Finding the frontier walks the book. To amortise that, it yields a position for this many visited.
const VISITS_PER_POSITION: usize = 128;

/// A line from the root, ordered by its cost.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct CostedLine {
    cost: Eval,
    end: Board,
    /// The discs lost on it by the side to move, and by the other side.
    losses: [Eval; 2],
    plies: i32,
}

impl CostedLine {
    fn extended(self, end: Board, loss: Eval) -> CostedLine {
        let (own, other, plies) = (self.losses[0] + loss, self.losses[1], self.plies + 1);
        let cost =
            own.max(other) + own.min(other).percent(SMALLER_LOSS_PERCENT) + PLY_COST.times(plies);
        CostedLine { cost, end, losses: [other, own], plies }
    }
}

/// The cheapest positions from `root` that are missing or need a search: `at_least` of them, if
/// there are so many. Proven values are left alone.
pub(super) fn frontier(
    book: &impl BookGraph,
    root: Board,
    at_least: usize,
) -> Result<VecDeque<Board>, Error> {
    let start = CostedLine { cost: Eval::ZERO, end: root, losses: [Eval::ZERO; 2], plies: 0 };
    let mut lines = BinaryHeap::from([Reverse(start)]);
    let (mut seen, mut found) = (HashSet::new(), VecDeque::new());
    while found.len() < at_least.max(seen.len() / VISITS_PER_POSITION)
        && let Some(Reverse(line)) = lines.pop()
    {
        if !seen.insert(line.end.canonical().0) {
            continue;
        }
        let Some(entry) = book.entry(line.end)? else {
            found.push_back(line.end);
            continue;
        };
        let edges = book.edges(line.end, entry.leaf)?;
        found.extend(edges.needs_search.then_some(line.end));
        let best = edges.value().unwrap_or(entry.value).score();
        for edge in edges.valued.iter().filter(|edge| is_unresolved(line.end, edge)) {
            let next = line.end.after(edge.mv);
            let weight = if names::is_on_a_line(next) { NAMED_LOSS_PERCENT } else { 100 };
            let loss = (best - edge.value.score()).percent(weight);
            lines.push(Reverse(line.extended(next, loss)));
        }
    }
    Ok(found)
}

/// Whether more searching could change the value of a move on `board`.
pub(super) fn is_unresolved(board: Board, edge: &Edge) -> bool {
    !edge.value.is_proven() && !board.after(edge.mv).is_over()
}
