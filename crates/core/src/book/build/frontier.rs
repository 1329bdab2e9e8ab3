//! What the walks that plan growth share: a best-first order, and the batch of searches that they find.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::board::{Board, Move};
use crate::book::graph::{Edge, Edges};
use crate::search::Stop;

/// A position to be added, or to have its leaf searched again.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Target {
    pub(super) board: Board,
    /// The depth of the leaf that is to be searched again, or 0.
    pub(super) leaf_depth: u8,
}

impl Target {
    pub(super) fn new(board: Board) -> Target {
        Target { board, leaf_depth: 0 }
    }
}

/// When a walk has found enough.
#[derive(Clone, Copy)]
pub(super) struct BatchLimits<'a> {
    pub(super) least: usize,
    pub(super) most: usize,
    pub(super) stop: &'a Stop,
}

/// The targets of one walk, the most urgent first.
#[derive(Default)]
pub(super) struct TargetBatch {
    pub(super) targets: Vec<Target>,
    pub(super) visits: usize,
}

/// A walk over the lines of a book, the cheapest first.
pub(super) struct Frontier<'a, Line> {
    lines: BinaryHeap<Reverse<Line>>,
    pub(super) batch: TargetBatch,
    limits: BatchLimits<'a>,
    /// To amortise the walk, it goes on until it has a target for this many visits.
    visits_per_target: usize,
}

impl<'a, Line: Ord> Frontier<'a, Line> {
    pub(super) fn new(limits: BatchLimits<'a>, visits_per_target: usize) -> Self {
        Frontier {
            lines: BinaryHeap::new(),
            batch: TargetBatch::default(),
            limits,
            visits_per_target,
        }
    }

    pub(super) fn push(&mut self, line: Line) {
        self.lines.push(Reverse(line));
    }

    /// The cheapest line, unless the batch is full.
    pub(super) fn pop(&mut self) -> Option<Line> {
        let BatchLimits { least, most, stop } = self.limits;
        let wanted = least.max((self.batch.visits / self.visits_per_target).min(most));
        self.batch.visits += 1;
        let is_open = self.batch.targets.len() < wanted && !stop.is_raised();
        Some(is_open.then(|| self.lines.pop())??.0)
    }
}

impl Edges {
    pub(super) fn of_move(&self, mv: Move) -> Option<&Edge> {
        self.valued.iter().find(|edge| edge.mv == mv)
    }

    pub(super) fn best(&self) -> Option<&Edge> {
        self.valued.iter().max_by_key(|edge| edge.value)
    }
}

/// Whether more searching could change the value of a move on `board`.
pub(super) fn is_unresolved(board: Board, edge: &Edge) -> bool {
    !edge.value.is_proven() && !board.after(edge.mv).is_over()
}
