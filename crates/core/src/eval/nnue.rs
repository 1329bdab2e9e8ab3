//! The network, laid out for speed.

use bytemuck::Zeroable;

use super::accumulator::PatternTables;
use super::features::Indexer;
use super::layers::Layers;
use super::output::output;
use super::parameters::{EMPTIES_PER_HEAD, HEADS, Head, ONE, Parameters};
use super::shapes::SHAPES;
use crate::board::{Bitboard, Board, Eval};

#[derive(Zeroable)]
#[repr(C)]
pub(super) struct Nnue {
    heads: [Head; HEADS],
    indexer: Indexer,
    tables: PatternTables,
}

impl Nnue {
    /// Fills in a zeroed network.
    pub(super) fn prepare(&mut self, parameters: &Parameters) {
        self.heads.copy_from_slice(&parameters.heads);
        self.indexer.prepare();
        let mut stored = 0;
        for (mut table, shape) in self.tables.tables_mut().zip(SHAPES) {
            for pair in shape.index_pairs() {
                table.set(pair, &parameters.groups[stored..][..shape.width]);
                stored += shape.width;
            }
        }
    }

    /// The score for the mover, who can play `moves`. The opponent could play `replies`.
    #[inline(always)]
    pub(super) fn forward(
        &self,
        kernel: impl Layers,
        board: Board,
        moves: Bitboard,
        replies: Bitboard,
    ) -> Eval {
        let features = self.indexer.features(kernel, board, moves, replies);
        // Loading each index from memory is quicker than extracting it from a vector.
        let features = std::hint::black_box(&features);
        let empties = board.empties().len() % 64;
        let (head, step) = (&self.heads[empties / EMPTIES_PER_HEAD], empties % EMPTIES_PER_HEAD);
        let accumulator = self.tables.accumulate(kernel, features, &head.accumulator_bias[step]);
        let sums = kernel.hidden_layer(&kernel.activate(&accumulator), &head.hidden);
        output(&sums, ONE * ONE, &head.hidden_bias[step], &head.output)
    }
}
