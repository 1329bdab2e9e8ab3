//! Positions for unit tests.

use rand::seq::IteratorRandom;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::{Bitboard, Board, Color, Move, Position, Square};

pub fn seeded(seed: u64) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(seed)
}

/// The position after a run of squares such as `f5d6`, with passes left out.
pub fn after(moves: &str) -> Position {
    (0..moves.len()).step_by(2).fold(Position::START, |position, at| {
        let position = position.play(Move::Pass).unwrap_or(position);
        position.play(moves[at..at + 2].parse().unwrap()).unwrap()
    })
}

/// The position of a board string that ends in the side to move.
pub fn set_up(text: &str) -> Position {
    let discs =
        |letter| Square::ALL.into_iter().filter(move |s| text.as_bytes()[s.index()] == letter);
    let side = if text.ends_with('X') { Color::Black } else { Color::White };
    Position::new(discs(b'X').collect(), discs(b'O').collect(), side).unwrap()
}

/// A position reached by random play, with exactly `empties` empty squares.
pub fn played(rng: &mut impl Rng, empties: usize) -> Position {
    let mut position = Position::START;
    while position.empties().len() > empties {
        let mv = position.legal_squares().choose(rng).map_or(Move::Pass, Move::Play);
        position = position.play(mv).unwrap_or(Position::START);
    }
    position
}

/// Discs thrown on the board, often nearly all of one colour.
pub fn scattered(rng: &mut impl Rng, empties: usize) -> Board {
    let discs: Bitboard =
        (!Bitboard::EMPTY).choose_multiple(rng, 64 - empties).into_iter().collect();
    let share = rng.random::<f64>();
    let mover = discs.filter(|_| rng.random_bool(share)).collect();
    Board { mover, opponent: discs ^ mover }
}
