//! The search that a book needs from an engine, which lies in a layer above.

use super::entry::Leaf;
use crate::board::{Bitboard, Board, Eval, Square};
use crate::search::Stop;

/// The level of the built-in book.
pub const DEFAULT_DEPTH: u8 = 22;

/// How far a leaf is searched.
#[derive(Clone, Copy, Debug)]
pub struct LeafDepth {
    /// The level, which decides how large an ending is solved.
    pub(crate) level: u8,
    /// The depth in the midgame, if that is more.
    pub(crate) midgame: u8,
}

/// A leaf, and what it cost.
#[derive(Clone, Copy, Debug)]
pub struct FoundLeaf {
    pub(crate) leaf: Leaf,
    /// The positions that its search entered.
    pub nodes: u64,
}

/// A search for a position's leaf: its best move that leaves the book.
pub trait LeafSearch: Send {
    /// The best move that is not on one of the `linked` squares, unless `stop` cut the search short.
    fn best_leaf(
        &mut self,
        board: Board,
        linked: Bitboard,
        depth: LeafDepth,
        stop: &Stop,
    ) -> Option<FoundLeaf>;

    /// What a legal move seems to be worth, to a person who has not prepared it.
    fn first_impression(&mut self, board: Board, square: Square) -> Eval;
}
