//! How varied a book's play is, and what that costs.

use std::collections::HashSet;

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::{Book, Error, MovePolicy};
use crate::board::Position;

/// The result of playing a book against itself.
#[doc(hidden)]
pub struct Variety {
    /// The positions reached. A game that leaves the book early counts by its last one.
    #[doc(hidden)]
    pub ends: usize,
    /// The discs that a side gives up in a game, on average.
    #[doc(hidden)]
    pub cost: f64,
}

impl Variety {
    #[doc(hidden)]
    pub const GAMES: u64 = 100;
    #[doc(hidden)]
    pub const MOVES: usize = 14;

    #[doc(hidden)]
    pub fn of(book: &Book, taste: MovePolicy) -> Result<Variety, Error> {
        let (mut ends, mut given) = (HashSet::new(), 0.0);
        for seed in 1..=Variety::GAMES {
            let (mut position, mut rng) =
                (Position::START, Xoshiro256PlusPlus::seed_from_u64(seed));
            for _ in 0..Variety::MOVES {
                let moves = book.moves(position)?;
                let Some(chosen) = taste.pick(position, &moves, &mut rng) else { break };
                given += (moves[0].verdict.eval() - chosen.verdict.eval()).discs();
                position = position.play(chosen.mv).expect("a book has only legal moves");
            }
            ends.insert(position.board().canonical().0);
        }
        Ok(Variety { ends: ends.len(), cost: given / (2 * Variety::GAMES) as f64 })
    }
}
