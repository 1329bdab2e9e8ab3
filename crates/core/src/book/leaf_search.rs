//! The search that a book needs from an engine, which lies in a layer above.

use super::entry::Leaf;
use crate::board::{Bitboard, Board};
use crate::search::Stop;

/// The search depth of the built-in book.
pub const DEFAULT_DEPTH: u8 = 16;

/// A search for a position's leaf: its best move that leaves the book.
pub trait LeafSearch: Send {
    /// The best move that is not on one of the `linked` squares, unless `stop` cut the search short.
    fn best_leaf(&mut self, board: Board, linked: Bitboard, depth: u8, stop: &Stop)
    -> Option<Leaf>;
}
