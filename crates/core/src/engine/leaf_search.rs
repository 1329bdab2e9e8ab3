//! The engine as the searcher that grows a book.

use super::level::Level;
use super::player::Engine;
use super::query::Query;
use crate::board::{Bitboard, Board, Color, Position};
use crate::book::{BookValue, Leaf, LeafSearch};
use crate::search::Stop;

impl LeafSearch for Engine {
    fn best_leaf(
        &mut self,
        board: Board,
        linked: Bitboard,
        depth: u8,
        stop: &Stop,
    ) -> Option<Leaf> {
        let position = Position::new(board.mover, board.opponent, Color::Black).ok()?;
        let query = Query { exclude: linked, ..Query::at(Level::Depth(depth)) };
        let found = self.analyze(position, &query, stop, |_| {});
        let best = found.best().filter(|_| !stop.is_raised())?;
        Some(Leaf { mv: best.mv, value: BookValue::new(best.verdict, found.depth) })
    }
}
