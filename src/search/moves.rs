//! Lists of moves, waiting to be searched.

use arrayvec::ArrayVec;

use crate::board::{Board, Square};

#[derive(Clone, Copy)]
pub(super) struct Candidate {
    /// The position after the move.
    pub(super) next: Board,
    /// Lower ranks are searched first.
    pub(super) rank: i32,
    pub(super) square: Square,
    /// Plies to leave out of a first look at the move.
    pub(super) reduction: u8,
}

impl Candidate {
    #[inline(always)]
    pub(super) fn new(square: Square, next: Board) -> Candidate {
        Candidate { next, rank: 0, square, reduction: 0 }
    }
}

pub(super) type MoveList = ArrayVec<Candidate, 64>;

/// A stable insertion sort, which is the quickest for so few.
#[inline(always)]
pub(super) fn sort(list: &mut [Candidate]) {
    for end in 1..list.len() {
        let (candidate, mut at) = (list[end], end);
        while at > 0 && list[at - 1].rank > candidate.rank {
            list[at] = list[at - 1];
            at -= 1;
        }
        list[at] = candidate;
    }
}
