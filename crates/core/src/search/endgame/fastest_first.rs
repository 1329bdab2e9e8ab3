//! The fastest-first heuristic, with corners and parity, which orders the smallest endings.
//!
//! A term is a set of squares and its weight, which is tuned on self-play endings. `empties` are
//! those before the move.

use super::parity::{lone_squares, odd_quadrants};
use crate::board::Bitboard;
use crate::eval::ordering_model::Cost;

#[inline(always)]
pub(super) fn heuristic_cost(played: Bitboard, replies: Bitboard, empties: Bitboard) -> Cost {
    let mut cost = 0;
    for (set, weight) in move_terms(empties) {
        cost += weight * u16::from(!(played & set).is_empty());
    }
    for (set, weight) in reply_terms(empties) {
        cost += weight * (replies & set).len() as u16;
    }
    Cost(cost)
}

/// A move costs the weight of each set that it is in.
#[inline(always)]
pub(super) fn move_terms(empties: Bitboard) -> [(Bitboard, u16); 3] {
    [(!Bitboard::CORNERS, 4), (!lone_squares(empties), 3), (!odd_quadrants(empties), 2)]
}

/// So does each reply that it allows.
#[inline(always)]
pub(super) fn reply_terms(empties: Bitboard) -> [(Bitboard, u16); 4] {
    [
        (Bitboard::EDGES, 2),
        (lone_squares(empties), 4),
        (Bitboard::CORNERS, 8),
        (!Bitboard::EMPTY, 8),
    ]
}
