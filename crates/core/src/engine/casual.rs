//! The levels that do not search.

use rand::Rng;
use rand::seq::IteratorRandom;

use super::level::Level;
use crate::board::{Bitboard, Position, Square};

/// The move of a level that looks no further than the board, and so needs no engine. `None` for
/// any other level, or if no square is `allowed`.
#[doc(hidden)]
pub fn at_sight(
    level: Level,
    position: Position,
    allowed: Bitboard,
    rng: &mut impl Rng,
) -> Option<Square> {
    match level.as_played() {
        Level::Dawn => dawn(allowed, rng),
        Level::Novice(step) => novice(step, position, allowed, rng),
        Level::Dusk => dusk(position, allowed, rng),
        _ => None,
    }
}

/// Any of the `allowed` squares, uniformly.
fn dawn(allowed: Bitboard, rng: &mut impl Rng) -> Option<Square> {
    allowed.choose(rng)
}

/// For `novice1` to `novice3`, the chance of looking at the squares before a move. Each should
/// score about 69% against the one before.
const NOVICE_ATTENTION: [f64; 3] = [0.3, 0.57, 0.8];

/// As `dusk` on some moves, and as `dawn` on the others.
fn novice(step: u8, position: Position, allowed: Bitboard, rng: &mut impl Rng) -> Option<Square> {
    match rng.random_bool(NOVICE_ATTENTION[usize::from(step) - 1]) {
        true => dusk(position, allowed, rng),
        false => dawn(allowed, rng),
    }
}

/// One of the `allowed` squares that look best now.
fn dusk(position: Position, allowed: Bitboard, rng: &mut impl Rng) -> Option<Square> {
    let look = |square: Square| SquareKind::of(position, square);
    let best = allowed.map(look).max()?;
    allowed.filter(|&square| look(square) == best).choose(rng)
}

/// How a square looks to a beginner who has been told about corners, worst first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum SquareKind {
    InsideAnEmptyCorner,
    NextToAnEmptyCorner,
    NextToAnEdge,
    Middle,
    Edge,
    Corner,
}

impl SquareKind {
    pub(super) fn of(position: Position, square: Square) -> SquareKind {
        let risky = (position.empties() & Bitboard::CORNERS).neighbours().contains(square);
        match (Bitboard::EDGES.contains(square), risky) {
            _ if Bitboard::CORNERS.contains(square) => SquareKind::Corner,
            (true, false) => SquareKind::Edge,
            (true, true) => SquareKind::NextToAnEmptyCorner,
            (false, true) => SquareKind::InsideAnEmptyCorner,
            _ if Bitboard::EDGES.neighbours().contains(square) => SquareKind::NextToAnEdge,
            _ => SquareKind::Middle,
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
            let Some(square) = dusk(position, legal, &mut rng) else { continue };
            let safe = legal & !(position.empties() & Bitboard::CORNERS).neighbours();
            for preferred in [legal & Bitboard::CORNERS, safe, legal] {
                assert!(preferred.is_empty() || preferred.contains(square), "{position} {square}");
            }
        }
    }

    #[test]
    fn ties_go_at_random() {
        let mut rng = seeded(4);
        let legal = Position::START.legal_squares();
        let by_dawn: Bitboard = (0..100).filter_map(|_| dawn(legal, &mut rng)).collect();
        let by_dusk: Bitboard =
            (0..100).filter_map(|_| dusk(Position::START, legal, &mut rng)).collect();
        assert_eq!([by_dawn, by_dusk], [legal; 2]);
    }
}
