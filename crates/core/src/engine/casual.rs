//! The levels that do not search.

use rand::Rng;
use rand::seq::IteratorRandom;

use crate::board::{Bitboard, Position, Square};

/// Any legal square, uniformly.
pub(super) fn dawn(position: Position, rng: &mut impl Rng) -> Option<Square> {
    position.legal_squares().choose(rng)
}

/// One of the legal squares that look best now.
pub(super) fn dusk(position: Position, rng: &mut impl Rng) -> Option<Square> {
    let look = |square: Square| Look::of(position, square);
    let best = position.legal_squares().map(look).max()?;
    position.legal_squares().filter(|&square| look(square) == best).choose(rng)
}

/// How a square looks to a beginner who has been told about corners, worst first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Look {
    InsideAnEmptyCorner,
    NextToAnEmptyCorner,
    NextToAnEdge,
    Middle,
    Edge,
    Corner,
}

impl Look {
    pub(super) fn of(position: Position, square: Square) -> Look {
        let risky = (position.empties() & Bitboard::CORNERS).neighbours().contains(square);
        match (Bitboard::EDGES.contains(square), risky) {
            _ if Bitboard::CORNERS.contains(square) => Look::Corner,
            (true, false) => Look::Edge,
            (true, true) => Look::NextToAnEmptyCorner,
            (false, true) => Look::InsideAnEmptyCorner,
            _ if Bitboard::EDGES.neighbours().contains(square) => Look::NextToAnEdge,
            _ => Look::Middle,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::testing::{played, seeded};

    #[test]
    fn dusk_takes_corners_and_shuns_the_squares_beside_empty_ones() {
        let mut rng = seeded(3);
        for _ in 0..500 {
            let position = played(&mut rng, 25);
            let legal = position.legal_squares();
            let Some(square) = dusk(position, &mut rng) else { continue };
            let safe = legal & !(position.empties() & Bitboard::CORNERS).neighbours();
            for preferred in [legal & Bitboard::CORNERS, safe, legal] {
                assert!(preferred.is_empty() || preferred.contains(square), "{position} {square}");
            }
        }
    }

    #[test]
    fn ties_go_at_random() {
        let mut rng = seeded(4);
        for level in [dawn, dusk] {
            let seen: Bitboard =
                (0..100).filter_map(|_| level(Position::START, &mut rng)).collect();
            assert_eq!(seen, Position::START.legal_squares());
        }
    }
}
