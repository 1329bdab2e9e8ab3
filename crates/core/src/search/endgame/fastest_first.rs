//! The fastest-first heuristic, with corners and parity, which orders the smallest endings.

use super::parity::{lone_squares, odd_quadrants};
use crate::board::Bitboard;

/// A move on `played` costs the sum of `weight * count(squares & set)`. `empties` are those before
/// it. The weights are tuned on self-play endings.
#[inline(always)]
pub(super) fn cost_terms<S: Copy>(
    played: S,
    replies: S,
    empties: Bitboard,
) -> [(S, Bitboard, u16); 7] {
    let lone = lone_squares(empties);
    [
        (played, !Bitboard::CORNERS, 4),
        (played, !lone, 3),
        (played, !odd_quadrants(empties), 2),
        (replies, Bitboard::EDGES, 2),
        (replies, lone, 4),
        (replies, Bitboard::CORNERS, 8),
        (replies, !Bitboard::EMPTY, 8),
    ]
}
