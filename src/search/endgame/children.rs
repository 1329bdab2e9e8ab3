//! The positions after each move of a small ending, ranked by a cheap guess at their cost.

use super::last::{lone_squares, odd_quadrants};
use crate::board::kernel::{Kernel, Portable, swept_flips};
use crate::board::{Bitboard, Board};

/// No small ending has more moves.
const MOST: usize = 16;
/// The 64-bit lanes of a wide vector.
const LANES: usize = 8;

/// Each field has its own array, so that a vector fills one for several children at once.
#[repr(align(64))]
pub(super) struct Children {
    movers: [Bitboard; MOST],
    opponents: [Bitboard; MOST],
    replies: [Bitboard; MOST],
    /// Each rank has its child's number in its low bits, so the least names the child too.
    ranks: [u16; MOST],
}

impl Children {
    pub(super) const NONE: Children = Children {
        movers: [Bitboard::EMPTY; MOST],
        opponents: [Bitboard::EMPTY; MOST],
        replies: [Bitboard::EMPTY; MOST],
        ranks: [u16::MAX; MOST],
    };

    #[inline(always)]
    pub(super) fn fill<K: Kernel>(&mut self, kernel: K, board: Board, moves: Bitboard) {
        let regions = (odd_quadrants(board.empties()), lone_squares(board.empties()));
        if K::IS_WIDE && moves.len() <= LANES {
            // With no branch and no table, this loop becomes one run of vector instructions.
            for at in 0..LANES {
                let played = nth(moves, at);
                let flips = swept_flips(board, played);
                let next =
                    Board { mover: board.opponent ^ flips, opponent: board.mover ^ flips ^ played };
                self.set(at, played, next, Portable.moves(next), regions);
            }
            return;
        }
        for (at, square) in moves.enumerate() {
            let next = kernel.play(board, square);
            self.set(at % MOST, square.bit(), next, kernel.moves(next), regions);
        }
    }

    /// The weights are tuned on self-play endings.
    #[inline(always)]
    fn set(
        &mut self,
        at: usize,
        played: Bitboard,
        next: Board,
        replies: Bitboard,
        (odd, lone): (Bitboard, Bitboard),
    ) {
        let count = |set: Bitboard| set.len() as u64;
        let rank = 8 * (count(replies) + count(replies & Bitboard::CORNERS))
            + 4 * count(replies & lone_squares(next.empties()))
            + 2 * count(replies & Bitboard::EDGES)
            + 4 * u64::from((played & Bitboard::CORNERS).is_empty())
            + 3 * u64::from((played & lone).is_empty())
            + 2 * u64::from((played & odd).is_empty())
            + count(next.opponent.neighbours() & next.empties());
        (self.movers[at], self.opponents[at], self.replies[at]) =
            (next.mover, next.opponent, replies);
        self.ranks[at] =
            if played.is_empty() { u64::MAX } else { rank * MOST as u64 + at as u64 } as u16;
    }

    /// A child, and its legal squares.
    #[inline(always)]
    pub(super) fn get(&self, at: usize) -> (Board, Bitboard) {
        let at = at % MOST;
        (Board { mover: self.movers[at], opponent: self.opponents[at] }, self.replies[at])
    }

    /// The child with the least rank from `floor` up. It raises `floor` past that child.
    #[inline(always)]
    pub(super) fn next_best(&self, floor: &mut u16) -> (Board, Bitboard) {
        let mut least = u16::MAX;
        for rank in self.ranks {
            least = least.min(rank.wrapping_sub(*floor));
        }
        let rank = *floor + least;
        *floor = rank + 1;
        self.get(rank.into())
    }
}

/// The set that holds only square number `place` of `set`; an empty one past the last.
#[inline(always)]
fn nth(set: Bitboard, place: usize) -> Bitboard {
    let mut bits = set.0;
    for dropped in 0..LANES - 1 {
        bits &= bits.wrapping_sub(u64::from(dropped < place));
    }
    Bitboard(bits & bits.wrapping_neg())
}
