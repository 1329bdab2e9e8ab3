//! Measures of a book in use: how varied its play is, and how long games stay in it.

use std::collections::HashSet;

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::error::Error;
use super::policy::MovePolicy;
use super::probe::Book;
use crate::board::Position;
use crate::game::Game;

/// The result of playing a book against itself.
pub struct Variety {
    /// How many distinct positions are reached. A game that leaves the book early counts by its last one.
    pub ends: usize,
    /// The discs that a side gives up in a game, on average.
    pub cost: f64,
}

impl Variety {
    /// How many games are played.
    pub const GAMES: u64 = 100;
    /// How many moves each lasts.
    pub const MOVES: usize = 14;

    /// Plays the games, with fixed seeds.
    pub fn of(book: &Book, policy: MovePolicy) -> Result<Variety, Error> {
        let (mut ends, mut lost) = (HashSet::new(), 0.0);
        for seed in 1..=Variety::GAMES {
            let (mut position, mut rng) =
                (Position::START, Xoshiro256PlusPlus::seed_from_u64(seed));
            for _ in 0..Variety::MOVES {
                let moves = book.moves(position)?;
                let Some(chosen) = policy.pick(position, &moves, &mut rng) else { break };
                lost += (moves[0].verdict.eval() - chosen.verdict.eval()).discs();
                position = position.play(chosen.mv).expect("a book has only legal moves");
            }
            ends.insert(position.canonical_board());
        }
        Ok(Variety { ends: ends.len(), cost: lost / (2 * Variety::GAMES) as f64 })
    }
}

/// How long some games stay in a book.
#[derive(Default)]
pub struct Coverage {
    /// The moves that each game makes within the book.
    lengths: Vec<usize>,
}

impl Coverage {
    /// Counts one more game.
    pub fn add(&mut self, book: &Book, game: &Game) -> Result<(), Error> {
        self.lengths.push(game.moves_before(book.turns_within(game)?));
        Ok(())
    }

    /// How many games were counted.
    pub fn games(&self) -> usize {
        self.lengths.len()
    }

    /// The lower quartile, the median and the upper quartile, in moves; `None` with no games.
    pub fn quartiles(&self) -> Option<[usize; 3]> {
        let (mut lengths, last) = (self.lengths.clone(), self.games().checked_sub(1)?);
        lengths.sort_unstable();
        Some([1, 2, 3].map(|quarters| lengths[last * quarters / 4]))
    }
}
