//! The engine as the searcher that grows a book.

use super::level::Level;
use super::player::Engine;
use super::query::Query;
use super::{limits, skill};
use crate::board::{Bitboard, Board, Eval, Position, Square};
use crate::book::{BookValue, FoundLeaf, Leaf, LeafDepth, LeafSearch};
use crate::search::{SearchPlan, Stop};

impl LeafSearch for Engine {
    fn best_leaf(
        &mut self,
        board: Board,
        linked: Bitboard,
        depth: LeafDepth,
        stop: &Stop,
    ) -> Option<FoundLeaf> {
        let position = Position::of_board(board);
        let query = Query { exclude: linked, ..Query::at(Level::Depth(depth.level)) };
        let extra_depth = depth.midgame.saturating_sub(depth.level).into();
        let plan = SearchPlan { extra_depth, ..limits::plan(&query, position) };
        let found = self.search(position, plan, stop, |_| {});
        let best = found.best().filter(|_| !stop.is_raised())?;
        let leaf = Leaf { mv: best.mv, value: BookValue::new(best.verdict, found.depth) };
        Some(FoundLeaf { leaf, nodes: found.nodes })
    }

    fn first_impression(&mut self, board: Board, square: Square) -> Eval {
        let static_eval = -self.static_eval(Position::of_board(board.play(square)));
        skill::first_impression(Position::of_board(board), square, static_eval)
    }
}
