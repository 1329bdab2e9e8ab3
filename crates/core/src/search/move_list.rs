//! Lists of moves with their ordering scores, and the result of searching them.

use arrayvec::ArrayVec;

use super::tt::TtEntry;
use crate::board::{Bitboard, Board, Eval, Square};
use crate::eval::{Prediction, Uncertainty};

#[derive(Clone, Copy)]
pub(super) struct ScoredMove {
    /// The position after the move.
    pub(super) next: Board,
    /// Its likely score, adjusted for the cost of proving it. The greatest is searched first.
    pub(super) order_score: Eval,
    pub(super) square: Square,
    /// That of the static evaluation of `next`.
    pub(super) uncertainty: Uncertainty,
    /// The late-move reduction, in plies.
    pub(super) reduction: u8,
}

impl ScoredMove {
    #[inline(always)]
    pub(super) fn new(square: Square, next: Board) -> ScoredMove {
        ScoredMove {
            next,
            order_score: Eval::ZERO,
            square,
            uncertainty: Uncertainty::ONE,
            reduction: 0,
        }
    }

    /// Takes the prediction for `next`.
    #[inline(always)]
    pub(super) fn evaluated(
        square: Square,
        next: Board,
        Prediction { score, uncertainty }: Prediction,
    ) -> ScoredMove {
        ScoredMove { order_score: -score, uncertainty, ..ScoredMove::new(square, next) }
    }
}

pub(super) type MoveList = ArrayVec<ScoredMove, 64>;

/// A stable insertion sort, which is the quickest for so few.
#[inline(always)]
pub(super) fn sort(list: &mut [ScoredMove]) {
    for end in 1..list.len() {
        let (mv, mut at) = (list[end], end);
        while at > 0 && list[at - 1].order_score < mv.order_score {
            list[at] = list[at - 1];
            at -= 1;
        }
        list[at] = mv;
    }
}

/// The transposition table's best move for a position, and the one that it displaced.
#[derive(Clone, Copy)]
pub(super) struct TtMoves([Option<Square>; 2]);

impl TtMoves {
    #[inline(always)]
    pub(super) fn of(entry: Option<TtEntry>) -> TtMoves {
        TtMoves(entry.map_or([None; 2], |entry| entry.moves))
    }

    #[inline(always)]
    pub(super) fn best(self) -> Option<Square> {
        self.0[0]
    }

    /// What to add to an ordering score: the best move goes first, and the other gains a disc.
    #[inline(always)]
    pub(super) fn bonus(self, square: Square) -> Eval {
        match self.0.map(|hint| hint == Some(square)) {
            [true, _] => Eval::whole(1000),
            [_, true] => Eval::whole(1),
            _ => Eval::ZERO,
        }
    }
}

/// The state of a null-window move loop.
#[derive(Clone, Copy)]
pub(super) struct MoveLoop {
    /// The best bound found. If it is above alpha, `square` is the move that has it.
    pub(super) score: Eval,
    pub(super) square: Square,
    /// The moves shown to be no better than alpha: they failed low.
    pub(super) refuted: Bitboard,
}

impl MoveLoop {
    pub(super) const EMPTY: MoveLoop =
        MoveLoop { score: Eval::whole(-66), square: Square::A1, refuted: Bitboard::EMPTY };

    #[inline(always)]
    pub(super) fn update(&mut self, square: Square, score: Eval, alpha: Eval) {
        if score > self.score {
            (self.score, self.square) = (score, square);
        }
        if score <= alpha {
            self.refuted |= square.bit();
        }
    }
}
