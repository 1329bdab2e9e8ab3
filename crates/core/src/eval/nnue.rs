//! The network, laid out for speed.

use bytemuck::Zeroable;

use super::accumulator::PatternTables;
use super::features::Indexer;
use super::layers::Layers;
use super::output::output;
use super::parameters::{Activations, EMPTIES_PER_HEAD, HEADS, Head, ONE, Parameters};
use super::policy::Policy;
use super::prediction::{Prediction, Uncertainty};
use super::shapes::SHAPES;
use crate::board::{Bitboard, Board, Square};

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
                for (at, &group) in parameters.groups[stored..][..shape.width].iter().enumerate() {
                    table.set(pair, at, group);
                }
                stored += shape.width;
            }
        }
    }

    /// The prediction for the mover, who can play `moves`. The opponent could play `replies`.
    #[inline(always)]
    pub(super) fn forward(
        &self,
        kernel: impl Layers,
        board: Board,
        moves: Bitboard,
        replies: Bitboard,
        activations: &mut Activations,
    ) -> Prediction {
        let features = kernel.features(&self.indexer, board, moves, replies);
        // Loading each index from memory is quicker than extracting it from a vector.
        let features = std::hint::black_box(&features);
        let empties = board.empties().len() % 64;
        let (head, step) = (&self.heads[empties / EMPTIES_PER_HEAD], empties % EMPTIES_PER_HEAD);
        let accumulator = self.tables.accumulate(kernel, features, &head.accumulator_bias[step]);
        *activations = kernel.activate(&accumulator);
        // Read from memory, a broadcast costs no shuffle.
        let sums = kernel.hidden_layer(std::hint::black_box(activations), &head.hidden);
        Prediction {
            score: output(&sums, ONE * ONE, &head.hidden_bias[step], &head.output),
            uncertainty: Uncertainty::from_sum(head.uncertainty_sum(kernel, activations, step)),
        }
    }

    /// The policy over `moves`, from the activations that `forward` left for `board`.
    #[inline(always)]
    pub(super) fn policy(
        &self,
        kernel: impl Layers,
        board: Board,
        moves: Bitboard,
        activations: &Activations,
    ) -> Policy {
        let head = &self.heads[board.empties().len() % 64 / EMPTIES_PER_HEAD];
        Policy::new(
            moves,
            #[inline(always)]
            |square| head.logit(kernel, activations, square),
        )
    }
}

impl Head {
    /// The uncertainty before it is clamped, in units of `ONE * ONE`. `step` is the empties within the phase.
    #[inline(always)]
    pub fn uncertainty_sum(
        &self,
        kernel: impl Layers,
        activations: &Activations,
        step: usize,
    ) -> i32 {
        kernel.dot_product(activations, &self.uncertainty).wrapping_add(self.uncertainty_bias[step])
    }

    /// The policy's logit for a move on `square`, in units of `LOGIT_ONE`.
    #[inline(always)]
    pub fn logit(&self, kernel: impl Layers, activations: &Activations, square: Square) -> i32 {
        let at = square.index();
        kernel.dot_product(activations, &self.policy[at]).wrapping_add(self.policy_bias[at])
    }
}
