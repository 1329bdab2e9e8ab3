//! The version 1 network, as it lies in memory.

use bytemuck::Zeroable;

use super::accumulator::activations;
use super::features::V1Indexer;
use super::parameters::{EMPTIES_PER_HEAD, HEADS, LANE_ONE, V1Head, V1Parameters, V1Rows};
use super::shapes::row_places;
use crate::board::{Bitboard, Board, Eval, Symmetry};
use crate::eval::layers::dense_layer;
use crate::eval::output::output;

#[derive(Zeroable)]
pub(crate) struct V1Nnue {
    rows: V1Rows,
    heads: [V1Head; HEADS],
    indexer: V1Indexer,
}

impl V1Nnue {
    /// Fills in a zeroed network.
    pub(crate) fn prepare(&mut self, parameters: &V1Parameters) {
        for (row, place) in self.rows.0.iter_mut().zip(row_places()) {
            for (group, lanes) in Symmetry::ALL.into_iter().zip(parameters.rows[place.row as usize])
            {
                row[place.symmetry.after(group).index()] = lanes;
            }
        }
        self.heads.copy_from_slice(&parameters.heads);
        self.indexer.prepare();
    }

    #[inline(never)]
    pub(crate) fn forward(&self, board: Board, moves: Bitboard, replies: Bitboard) -> Eval {
        let features = self.indexer.features(board, moves, replies);
        let empties = board.empties().len() % 64;
        let (head, step) = (&self.heads[empties / EMPTIES_PER_HEAD], empties % EMPTIES_PER_HEAD);
        let activations = activations(&self.rows, &features, &head.lane_bias[step]);
        let sums = dense_layer(&activations, &head.hidden);
        output(&sums, LANE_ONE * LANE_ONE, &head.hidden_bias[step], &head.output)
    }
}
