//! The lines that games start from: a list, or an endless seeded supply of balanced ones.

use std::collections::HashSet;
use std::io::Read;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::ArenaError;
use crate::board::{Board, Eval, Position};
use crate::engine::{Engine, EngineError, Level, Options, Query, Stop};
use crate::game::Game;
use crate::record::Reader;

/// A generated line is kept if a search at this level scores it within [`BALANCE`] of even.
const LEVEL: Level = Level::Depth(4);
const BALANCE: Eval = Eval::whole(2);

pub(crate) enum Openings {
    /// At least one, none of them over. They are used in order, and then again.
    Listed(Vec<Game>),
    Generated(Box<Generator>),
}

impl Openings {
    pub(crate) fn generated(seed: u64) -> Result<Openings, EngineError> {
        let options = Options { threads: NonZeroUsize::MIN, hash_mb: 1, ..Options::default() };
        Ok(Openings::Generated(Box::new(Generator {
            engine: Engine::new(&options)?,
            rng: Xoshiro256PlusPlus::seed_from_u64(seed),
            seen: HashSet::new(),
            lines: Vec::new(),
        })))
    }

    /// The games and positions of a file in any format.
    pub(crate) fn read(reader: Reader<impl Read>) -> Result<Openings, ArenaError> {
        let path = PathBuf::from(reader.name().unwrap_or_default());
        let lines = (1u64..).zip(reader).map(|(place, record)| match record?.game {
            line if line.position().is_over() => Err(ArenaError::File {
                path: path.clone(),
                cause: format!("opening {place} is a finished game"),
            }),
            line => Ok(line),
        });
        // The reader takes an input with no game for an error.
        lines.collect::<Result<_, _>>().map(Openings::Listed)
    }

    /// How many there are, unless there is no end to them.
    pub(crate) fn count(&self) -> Option<usize> {
        if let Openings::Listed(lines) = self { Some(lines.len()) } else { None }
    }

    pub(super) fn get(&mut self, round: u32) -> Game {
        let round = round as usize;
        match self {
            Openings::Listed(lines) => lines[round % lines.len()].clone(),
            Openings::Generated(generator) => {
                while generator.lines.len() <= round {
                    generator.extend();
                }
                generator.lines[round].clone()
            }
        }
    }

    /// The starts that are not the standard one.
    pub(super) fn set_ups(&self) -> Vec<Position> {
        let Openings::Listed(lines) = self else { return Vec::new() };
        lines.iter().map(Game::start).filter(|&start| start != Position::START).collect()
    }

    /// Lines that tell these openings from others, even those of the same seed and other weights.
    pub(super) fn sample(&mut self) -> Vec<Game> {
        match self {
            Openings::Listed(lines) => lines.clone(),
            Openings::Generated(_) => (0..8).map(|round| self.get(round)).collect(),
        }
    }
}

/// Random lines, no two of which lead to the same position or to images of it.
pub(crate) struct Generator {
    engine: Engine,
    rng: Xoshiro256PlusPlus,
    /// Where every candidate ended, kept or not.
    seen: HashSet<Board>,
    lines: Vec<Game>,
}

impl Generator {
    fn extend(&mut self) {
        // Eight moves reach only 67,245 different positions, so a long match needs longer lines.
        let mut moves = match self.lines.len() {
            0..2_000 => 8,
            2_000..50_000 => 10,
            _ => 12,
        };
        let mut balance = BALANCE;
        loop {
            for _ in 0..1000 {
                if let Some(line) = self.candidate(moves, balance) {
                    return self.lines.push(line);
                }
            }
            // Whatever the evaluation makes of random lines, the search for one must end.
            moves = 20.min(moves + 2);
            balance = balance + BALANCE;
        }
    }

    fn candidate(&mut self, moves: usize, balance: Eval) -> Option<Game> {
        let mut line = Game::default();
        for _ in 0..moves {
            let squares = line.position().legal_squares();
            let pick = self.rng.random_range(0..squares.len().max(1) as u32);
            line.play(squares.into_iter().nth(pick as usize)?.into()).ok()?;
        }
        let end = line.position();
        // A glance rejects most lines at a small part of the cost.
        let kept = !end.legal_squares().is_empty()
            && self.seen.insert(end.board().canonical().0)
            && self.is_within(balance + BALANCE, end, Level::Depth(1))
            && self.is_within(balance, end, LEVEL);
        kept.then_some(line)
    }

    fn is_within(&mut self, balance: Eval, position: Position, level: Level) -> bool {
        self.engine.forget();
        let found = self.engine.analyze(position, &Query::at(level), &Stop::new(), |_| {});
        (-balance..=balance).contains(&found.verdict.eval())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(seed: u64, count: u32) -> Vec<Game> {
        let mut openings = Openings::generated(seed).unwrap();
        (0..count).map(|round| openings.get(round)).collect()
    }

    #[test]
    fn generated_lines_are_distinct_and_balanced() {
        let lines = lines(1, 100);
        let ends: HashSet<_> = lines.iter().map(|l| l.position().board().canonical().0).collect();
        assert_eq!(ends.len(), 100);
        let options = Options { threads: NonZeroUsize::MIN, hash_mb: 1, ..Options::default() };
        let mut judge = Engine::new(&options).unwrap();
        for line in lines {
            judge.forget();
            let found = judge.analyze(line.position(), &Query::at(LEVEL), &Stop::new(), |_| {});
            assert!(found.verdict.eval().discs().abs() <= 2.0, "{}", line.position());
            assert_eq!(line.turns().len(), 8);
        }
    }

    #[test]
    fn a_line_depends_on_the_seed_and_not_on_which_were_asked_for() {
        assert_eq!(Openings::generated(5).unwrap().get(9), lines(5, 10)[9]);
        assert_ne!(lines(5, 3), lines(6, 3));
    }
}
