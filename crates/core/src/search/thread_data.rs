//! Each thread's private memory.

use bytemuck::Zeroable;

use super::endgame::children::Children;
use super::endgame::shallow_tt::ShallowTt;
use super::endgame::tiers::DEEP_EMPTIES;
use crate::board::{Bitboard, Board, Eval, Square};

/// One for each number of empties in the shallow endgame. A power of two makes indexing a mask.
const SHALLOW_PLIES: usize = (DEEP_EMPTIES as usize).next_power_of_two();

#[derive(Zeroable)]
pub(super) struct ThreadData {
    pub(super) eval_cache: EvalCache,
    pub(super) shallow_tt: ShallowTt,
    /// The moves being searched along the line of a small ending, by its empties.
    pub(super) children: [Children; SHALLOW_PLIES],
    pub(super) history: History,
}

impl ThreadData {
    /// Forgets all that could make one search depend on the one before.
    pub(super) fn reset(&mut self) {
        self.history = History::zeroed();
        self.shallow_tt.forget();
    }
}

/// Recent static evaluations, each under 48 bits of its hash. It saves time and changes no result.
#[derive(Zeroable)]
pub(super) struct EvalCache([u64; 1 << 13]);

impl EvalCache {
    #[inline(always)]
    pub(super) fn get(&self, board: Board) -> Option<Eval> {
        let hash = board.hash_key();
        let slot = self.0[hash as usize % self.0.len()];
        (slot >> 16 == hash >> 16).then(|| Eval::from_units((slot as i16).into()))
    }

    #[inline(always)]
    pub(super) fn put(&mut self, board: Board, eval: Eval) {
        let hash = board.hash_key();
        self.0[hash as usize % self.0.len()] = hash & !0xffff | u64::from(eval.units() as u16);
    }
}

/// The history heuristic: for each side and square, how playing there has lately changed the evaluation.
#[derive(Zeroable)]
pub(super) struct History([[i16; 64]; 2]);

impl History {
    /// Passes are rare enough for the parity of the empties to stand for the side.
    #[inline(always)]
    fn side(board: Board) -> usize {
        board.empties().len() % 2
    }

    #[inline(always)]
    pub(super) fn best_move(&self, board: Board, moves: Bitboard) -> Option<Square> {
        // With the square in the low bits, the greatest key names it without a branch.
        let (gains, mut best) = (&self.0[History::side(board)], i32::MIN);
        for square in moves {
            best = best.max(i32::from(gains[square.index()]) * 64 + square as i32);
        }
        (!moves.is_empty()).then(|| Square::wrapping(best as u32))
    }

    #[inline(always)]
    pub(super) fn record(&mut self, board: Board, square: Square, gain: Eval) {
        let mean = &mut self.0[History::side(board)][square.index()];
        *mean += ((gain.units() - i32::from(*mean)) / 4) as i16;
    }
}
