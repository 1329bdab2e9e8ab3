//! A book as a directed acyclic graph of positions, and the negamax back-up of its values:
//!
//! `value(p) = max(value of p's leaf, -value(c) for each child c of p that is in the book)`

use super::entry::{BookEntry, BookValue, Leaf};
use super::error::Error;
use crate::board::{Bitboard, Board, Eval, Move, Verdict};

/// A move with a known value: a link to another position of the book, or the leaf.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) mv: Move,
    /// For the mover.
    pub(super) value: BookValue,
    /// Whether it leads to a position of the book, rather than being the leaf.
    pub(super) is_link: bool,
    /// The most that it can be worth, by the built-in book's deeper search.
    pub(super) upper_bound: Option<BookValue>,
}

/// The moves of one position that have values.
pub(super) struct Edges {
    pub(super) valued: Vec<Edge>,
    /// Whether some moves leave the book, and the best of them is not known. That is so once the
    /// leaf's own position has been added.
    pub(super) needs_search: bool,
}

impl Edges {
    pub(super) fn links(&self) -> impl Iterator<Item = &Edge> {
        self.valued.iter().filter(|edge| edge.is_link)
    }

    pub(super) fn linked_squares(&self) -> Bitboard {
        self.links().filter_map(|link| link.mv.square()).collect()
    }

    pub(super) fn leaf(&self) -> Option<&Edge> {
        self.valued.iter().find(|edge| !edge.is_link)
    }

    /// Where a book lies over the built-in one, the deeper search of a move counts. The built-in
    /// `leaf` values one move, and bounds the others that `leave_base`.
    ///
    /// It wins a tie: every selective search to the end has the same depth, whatever its confidence.
    fn defer_to(&mut self, board: Board, leaf: Leaf, leave_base: impl Fn(Board) -> bool) {
        let end = board.after(leaf.mv).canonical().0;
        for edge in &mut self.valued {
            let (depth, key) = (edge.value.depth(), board.after(edge.mv).canonical().0);
            let is_deeper =
                !leaf.value.is_proven() && depth + u8::from(edge.is_link) > leaf.value.depth();
            if edge.value.is_proven() || is_deeper || !leave_base(key) {
                continue;
            } else if key == end {
                (edge.value, self.needs_search) = (leaf.value, false);
            } else {
                edge.value =
                    edge.value.min(BookValue::estimate(leaf.value.score() - Eval::UNIT, depth));
                edge.upper_bound = Some(leaf.value);
            }
        }
    }

    /// The best value. It is proven only if no other move could still turn out better.
    pub(super) fn value(&self) -> Option<BookValue> {
        let best = self.valued.iter().map(|edge| edge.value).max()?;
        let refutation = |edge: &Edge| {
            edge.upper_bound.filter(|bound| bound.score() <= best.score()).unwrap_or(edge.value)
        };
        let unproven = self.valued.iter().map(refutation).filter(|value| !value.is_proven());
        let least_depth = unproven.map(BookValue::depth).min();
        Some(match least_depth.or(self.needs_search.then_some(best.depth())) {
            Some(depth) if best.is_proven() => BookValue::estimate(best.score(), depth),
            _ => best,
        })
    }
}

/// Anything that holds entries. Its edges are found by playing each legal move.
pub(super) trait BookGraph {
    /// The entry of a canonical board.
    fn find(&self, key: Board) -> Result<Option<BookEntry>, Error>;

    /// The built-in book's entry of a canonical board, if this one has searches that lie over it.
    fn find_in_base(&self, key: Board) -> Option<BookEntry>;

    /// The entry of any board, transformed to match it.
    fn entry(&self, board: Board) -> Result<Option<BookEntry>, Error> {
        let (key, symmetry) = board.canonical();
        Ok(self.find(key)?.map(|entry| entry.transformed(symmetry.inverse())))
    }

    /// The built-in book's leaf of any board, as [`BookGraph::find_in_base`] has it.
    fn base_leaf(&self, board: Board) -> Option<Leaf> {
        let (key, symmetry) = board.canonical();
        self.find_in_base(key)?.transformed(symmetry.inverse()).leaf
    }

    /// The moves of `board`, if `leaf` is its leaf.
    fn edges(&self, board: Board, leaf: Option<Leaf>) -> Result<Edges, Error> {
        // In a symmetrical position, the leaf stands for its symmetric moves too.
        let leaf = leaf.map(|leaf| (board.after(leaf.mv).canonical().0, leaf.value));
        let (mut valued, mut has_unvalued, mut has_leaf) = (Vec::new(), false, false);
        for (mv, next) in children(board) {
            let key = next.canonical().0;
            if let Some(entry) = self.find(key)? {
                valued.push(Edge { mv, value: -entry.value, is_link: true, upper_bound: None });
            } else if let Some((_, value)) = leaf.filter(|&(end, _)| end == key) {
                valued.push(Edge { mv, value, is_link: false, upper_bound: None });
                has_leaf = true;
            } else {
                has_unvalued = true;
            }
        }
        let mut edges = Edges { valued, needs_search: has_unvalued && !has_leaf };
        if let Some(leaf) = self.base_leaf(board) {
            edges.defer_to(board, leaf, |key| self.find_in_base(key).is_none());
        }
        Ok(edges)
    }

    /// One step of the back-up: the value of `board` from its children's, unless nothing is known of its moves.
    fn negamax(&self, board: Board, leaf: Option<Leaf>) -> Result<Option<BookValue>, Error> {
        if board.is_over() {
            return Ok(Some(BookValue::new(Verdict::Proven(board.final_score()), 0)));
        }
        Ok(self.edges(board, leaf)?.value())
    }

    /// Of two leaves of one board, the one that still leaves the book, or else the proven or deeper
    /// one, or else the built-in one.
    fn better_leaf(&self, board: Board, leaves: [Option<Leaf>; 2]) -> Result<Option<Leaf>, Error> {
        let (base_leaf, mut best) = (self.base_leaf(board), None);
        for leaf in leaves.into_iter().flatten() {
            let leaves_book = self.entry(board.after(leaf.mv))?.is_none();
            let (value, is_built_in) = (leaf.value, base_leaf == Some(leaf));
            best =
                best.max(Some((leaves_book, value.is_proven(), value.depth(), is_built_in, leaf)));
        }
        Ok(best.map(|(.., leaf)| leaf))
    }
}

/// Each legal move, a forced pass too, with the board after it.
pub(super) fn children(board: Board) -> impl Iterator<Item = (Move, Board)> {
    board.legal_moves().map(move |mv| (mv, board.after(mv)))
}

/// A key by which every board sorts before those that lead to it.
pub(super) fn topological_key(board: Board) -> u8 {
    2 * board.empties().len() as u8 + u8::from(board.moves().is_empty())
}
