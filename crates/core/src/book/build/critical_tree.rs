//! The leaves that decide a value: those of its critical tree, in which one side plays only its
//! best moves, and the other tries anything.
//!
//! A leaf's *slack* is what the second side has lost on the way to it. The root's value changes once
//! the leaf's improves by more than that. The leaves with no slack are those of best-first minimax.

use std::collections::HashSet;

use super::frontier::{BatchLimits, Frontier, Target, TargetBatch, is_unresolved};
use crate::board::{Board, Eval};
use crate::book::error::Error;
use crate::book::graph::{BookGraph, Edge};

/// Each search moves the principal variation, so a batch is small.
const VISITS_PER_TARGET: usize = 256;
/// A leaf with this much more slack gets a ply less.
const SLACK_PER_PLY: Eval = Eval::whole(1).percent(12);

/// What is to be done with a leaf.
#[derive(Clone, Copy)]
pub(super) enum LeafWork {
    /// Adding the position after it.
    Extend,
    /// A deeper search, if it is short of `most`. Depth beyond `level` counts as slack.
    Deepen { level: u8, most: u8 },
}

impl LeafWork {
    /// What the leaf of `board` costs beyond its slack, and its target.
    fn price(self, board: Board, leaf: &Edge) -> Option<(Eval, Target)> {
        let leaf_depth = leaf.value.depth();
        match self {
            LeafWork::Extend => Some((Eval::ZERO, Target::new(board.after(leaf.mv)))),
            LeafWork::Deepen { level, most } => {
                let has_room =
                    leaf_depth < most && usize::from(leaf_depth) + 1 < board.empties().len();
                let cost = SLACK_PER_PLY.times(leaf_depth.saturating_sub(level).into());
                has_room.then_some((cost, Target { board, leaf_depth }))
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct CriticalLine {
    slack: Eval,
    plies: u8,
    end: LineEnd,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum LineEnd {
    Leaf(Target),
    Position { board: Board, tries_anything: bool },
}

/// The leaves with the least slack, in the two critical trees of each of the `roots`.
pub(super) fn critical_leaves(
    book: &impl BookGraph,
    roots: &[Board],
    work: LeafWork,
    limits: BatchLimits,
) -> Result<TargetBatch, Error> {
    let mut frontier = Frontier::new(limits, VISITS_PER_TARGET);
    for (&board, tries_anything) in roots.iter().flat_map(|root| [(root, false), (root, true)]) {
        let end = LineEnd::Position { board, tries_anything };
        frontier.push(CriticalLine { slack: Eval::ZERO, plies: 0, end });
    }
    let (mut seen, mut targeted) = (HashSet::new(), HashSet::new());
    while let Some(CriticalLine { slack, plies, end }) = frontier.pop() {
        let (board, tries_anything) = match end {
            LineEnd::Position { board, tries_anything } => (board, tries_anything),
            LineEnd::Leaf(target) => {
                frontier
                    .batch
                    .targets
                    .extend(targeted.insert(target.board.canonical().0).then_some(target));
                continue;
            }
        };
        if !seen.insert((board.canonical().0, tries_anything)) {
            continue;
        }
        let Some(entry) = book.entry(board)? else { continue };
        let edges = book.edges(board, entry.leaf)?;
        let Some(best) = edges.best() else { continue };
        let tried = edges.valued.iter().filter(|edge| tries_anything || edge.mv == best.mv);
        for edge in tried.filter(|edge| is_unresolved(board, edge)) {
            let (slack, plies) = (slack + best.value.score() - edge.value.score(), plies + 1);
            if edge.is_link {
                let end = LineEnd::Position {
                    board: board.after(edge.mv),
                    tries_anything: !tries_anything,
                };
                frontier.push(CriticalLine { slack, plies, end });
            } else if let Some((cost, target)) = work.price(board, edge) {
                frontier.push(CriticalLine {
                    slack: slack + cost,
                    plies,
                    end: LineEnd::Leaf(target),
                });
            }
        }
    }
    Ok(frontier.batch)
}
