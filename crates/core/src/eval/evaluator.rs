//! What a search needs from a set of weights, whichever architecture they have.

use std::io;

use super::layers::Layers;
use super::nnue::Nnue;
use super::ordering_model::OrderingModel;
use super::parameters::Activations;
use super::policy::Policy;
use super::prediction::Prediction;
use super::probcut_model::Sigmas;
use super::v1::V1Nnue;
use super::weights::WeightsRef;
use crate::board::{Bitboard, Board, Eval};
use crate::memory::Pages;

enum AnyNnue {
    V1(Pages<V1Nnue>),
    V2(Pages<Nnue>),
}

pub(crate) struct Evaluator {
    nnue: AnyNnue,
    ordering_model: Pages<OrderingModel>,
    pub(crate) sigmas: Sigmas,
}

impl Evaluator {
    /// Memory for `weights`, which costs nothing until `prepare` fills it.
    pub(super) fn reserve(weights: WeightsRef) -> io::Result<Evaluator> {
        let nnue = match weights {
            WeightsRef::V1(_) => AnyNnue::V1(Pages::zeroed(1)?),
            WeightsRef::V2(_) => AnyNnue::V2(Pages::zeroed(1)?),
        };
        let sigmas = Sigmas::new(weights.probcut());
        Ok(Evaluator { nnue, ordering_model: Pages::zeroed(1)?, sigmas })
    }

    /// Unpacks the `weights` that it was reserved for.
    pub(super) fn prepare(mut self, weights: WeightsRef) -> Evaluator {
        match (&mut self.nnue, weights) {
            (AnyNnue::V1(nnue), WeightsRef::V1(parameters)) => nnue[0].prepare(parameters),
            (AnyNnue::V2(nnue), WeightsRef::V2(parameters)) => nnue[0].prepare(parameters),
            _ => unreachable!("the memory is for other weights"),
        }
        self.ordering_model.copy_from_slice(std::slice::from_ref(OrderingModel::built_in()));
        self
    }

    /// The model that orders small endings. It is copied here to lie on a huge page.
    #[inline(always)]
    pub(crate) fn ordering_model(&self) -> &OrderingModel {
        &self.ordering_model[0]
    }

    /// The static evaluation of any board: after a forced pass, and exact if the game is over.
    #[inline(always)]
    pub(crate) fn static_eval<K: Layers>(&self, kernel: K, board: Board) -> Eval {
        self.evaluate(kernel, board, &mut [0; _]).score
    }

    /// As `static_eval`, with its uncertainty. If the mover has a move, it leaves the `activations`
    /// that `policy` needs.
    #[inline(always)]
    pub(crate) fn evaluate<K: Layers>(
        &self,
        kernel: K,
        board: Board,
        activations: &mut Activations,
    ) -> Prediction {
        let (moves, replies) = (kernel.moves(board), kernel.moves(board.pass()));
        if (moves | replies).is_empty() {
            return Prediction::plain(board.final_score().into());
        }
        let (board, moves, replies, sign) = match moves.is_empty() {
            true => (board.pass(), replies, moves, -1),
            false => (board, moves, replies, 1),
        };
        let prediction = match &self.nnue {
            AnyNnue::V1(nnue) => Prediction::plain(nnue[0].forward(board, moves, replies)),
            AnyNnue::V2(nnue) => nnue[0].forward(kernel, board, moves, replies, activations),
        };
        Prediction { score: prediction.score.times(sign), ..prediction }
    }

    /// The policy over `moves`. Version 1 has none, so it finds them all equally likely.
    #[inline(always)]
    pub(crate) fn policy<K: Layers>(
        &self,
        kernel: K,
        board: Board,
        moves: Bitboard,
        activations: &Activations,
    ) -> Policy {
        match &self.nnue {
            AnyNnue::V1(_) => Policy::new(moves, |_| 0),
            AnyNnue::V2(nnue) => nnue[0].policy(kernel, board, moves, activations),
        }
    }
}
