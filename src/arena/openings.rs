//! The lines that games start from: a list, or an endless seeded supply of balanced ones.

use std::collections::HashMap;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::error::ArenaError;
use super::referee::FinishedGame;
use antumbra_core::board::{Eval, Position};
use antumbra_core::engine::{EngineError, Level, Options, Query};
use antumbra_core::engine::{OpeningCriteria, OpeningGenerator};
use antumbra_core::game::Game;
use antumbra_core::record::Reader;

/// A generated line is kept if a search at this level scores it within [`BALANCE`] of even.
const LEVEL: Level = Level::Depth(4);
const BALANCE: Eval = Eval::whole(2);

pub(crate) enum Openings {
    /// At least one, none of them over. They are used in order, and then again.
    Listed(Vec<Game>),
    Generated(Box<GeneratedLines>),
}

impl Openings {
    pub(crate) fn generated(seed: u64) -> Result<Openings, EngineError> {
        let source = OpeningGenerator::new(Options { seed: Some(seed), ..Options::default() })?;
        let (lines, kept) = Default::default();
        Ok(Openings::Generated(Box::new(GeneratedLines { source, lines, kept })))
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

    /// Where listed openings come from, and whether a pairing of `games` repeats them.
    pub(crate) fn describe(&self, path: &Path, games: u32) -> String {
        let count = if let Openings::Listed(lines) = self { lines.len() } else { 0 };
        let mut source = format!("{} from {}", count, path.display());
        if 2 * count < games as usize {
            source += &format!("; they repeat after {} games a pairing", 2 * count);
        }
        source
    }

    /// Has the rest of a game's round start as that game did, whatever the generator would give.
    pub(super) fn keep(&mut self, played: &FinishedGame) {
        if let Openings::Generated(generator) = self {
            let mut line = played.game.clone();
            line.truncate(played.opening);
            generator.kept.insert(played.scheduled.round as usize, line);
        }
    }

    pub(super) fn get(&mut self, round: u32) -> Game {
        let round = round as usize;
        match self {
            Openings::Listed(lines) => lines[round % lines.len()].clone(),
            Openings::Generated(generator) if generator.kept.contains_key(&round) => {
                generator.kept[&round].clone()
            }
            Openings::Generated(generator) => {
                while generator.lines.len() <= round {
                    generator.extend();
                }
                generator.lines[round].clone()
            }
        }
    }

    /// The starts that are not the standard one.
    pub(super) fn setup_positions(&self) -> Vec<Position> {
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

/// The lines that have been generated so far.
pub(crate) struct GeneratedLines {
    source: OpeningGenerator,
    lines: Vec<Game>,
    /// By round, the lines of the games that another release played.
    kept: HashMap<usize, Game>,
}

impl GeneratedLines {
    fn extend(&mut self) {
        // Eight moves reach only 67,245 different positions, so a long match needs longer lines.
        let moves = match self.lines.len() {
            0..2_000 => 8,
            2_000..50_000 => 10,
            _ => 12,
        };
        let mut criteria = OpeningCriteria { moves, balance: BALANCE, query: Query::at(LEVEL) };
        loop {
            if let Some(line) = (0..1000).find_map(|_| self.source.candidate(&criteria)) {
                return self.lines.push(line);
            }
            // Whatever the evaluation makes of random lines, the search for one must end.
            criteria.moves = 20.min(criteria.moves + 2);
            criteria.balance = criteria.balance + BALANCE;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;
    use std::num::NonZeroUsize;

    use super::*;
    use antumbra_core::engine::{Engine, Stop};

    fn lines(seed: u64, count: u32) -> Vec<Game> {
        let mut openings = Openings::generated(seed).unwrap();
        (0..count).map(|round| openings.get(round)).collect()
    }

    #[test]
    fn generated_lines_are_distinct_and_balanced() {
        let lines = lines(1, 100);
        let ends: HashSet<_> = lines.iter().map(|l| l.position().canonical_board()).collect();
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
