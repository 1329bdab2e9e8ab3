//! Lists of moves, waiting to be searched.

use arrayvec::ArrayVec;

use super::table::Entry;
use crate::board::{Board, Eval, Square};

#[derive(Clone, Copy)]
pub(super) struct Candidate {
    /// The position after the move.
    pub(super) next: Board,
    /// Its likely score, adjusted for the cost of proving it. The greatest is searched first.
    pub(super) merit: Eval,
    pub(super) square: Square,
    /// Plies to leave out of a first look at the move.
    pub(super) reduction: u8,
}

impl Candidate {
    #[inline(always)]
    pub(super) fn new(square: Square, next: Board) -> Candidate {
        Candidate { next, merit: Eval::ZERO, square, reduction: 0 }
    }
}

pub(super) type MoveList = ArrayVec<Candidate, 64>;

/// A stable insertion sort, which is the quickest for so few.
#[inline(always)]
pub(super) fn sort(list: &mut [Candidate]) {
    for end in 1..list.len() {
        let (candidate, mut at) = (list[end], end);
        while at > 0 && list[at - 1].merit < candidate.merit {
            list[at] = list[at - 1];
            at -= 1;
        }
        list[at] = candidate;
    }
}

/// The moves that the table remembers for a position.
#[derive(Clone, Copy)]
pub(super) struct Hints([Option<Square>; 2]);

impl Hints {
    #[inline(always)]
    pub(super) fn of(entry: Option<Entry>) -> Hints {
        Hints(entry.map_or([None; 2], |entry| entry.moves))
    }

    #[inline(always)]
    pub(super) fn best(self) -> Option<Square> {
        self.0[0]
    }

    /// Puts the best move first, and gives the one that it displaced a lift.
    #[inline(always)]
    pub(super) fn bonus(self, square: Square) -> Eval {
        match self.0.map(|hint| hint == Some(square)) {
            [true, _] => Eval::whole(1000),
            [_, true] => Eval::whole(1),
            _ => Eval::ZERO,
        }
    }
}
