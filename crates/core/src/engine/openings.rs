//! Random openings that favour neither side.

use std::collections::HashSet;
use std::num::NonZeroUsize;

use rand::Rng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::error::EngineError;
use super::level::Level;
use super::options::Options;
use super::player::Engine;
use super::query::Query;
use crate::board::{Board, Eval, Position};
use crate::game::Game;
use crate::search::Stop;

/// How much further from even the depth-1 prefilter may put a line that is still worth a search.
const PREFILTER_MARGIN: Eval = Eval::whole(2);
/// After this many lines in a row that are unbalanced or not new, there are taken to be no more.
const MAX_ATTEMPTS: usize = 200_000;

/// What an opening has to be.
#[derive(Clone, Copy)]
pub struct OpeningCriteria {
    /// Its length in plies.
    pub moves: usize,
    /// How far from even the search may find it.
    pub balance: Eval,
    /// The search that judges its balance.
    pub query: Query,
}

/// Random lines, no two of which lead to the same position or to images of it.
pub struct OpeningGenerator {
    engine: Engine,
    rng: Xoshiro256PlusPlus,
    /// Where every candidate ended, kept or not.
    seen: HashSet<Board>,
}

impl OpeningGenerator {
    /// It takes one thread and a small table, whatever the options say, so that a seed repeats.
    pub fn new(options: Options) -> Result<OpeningGenerator, EngineError> {
        let rng = options.rng();
        Ok(OpeningGenerator {
            engine: Engine::new(&Options { threads: NonZeroUsize::MIN, hash_mb: 1, ..options })?,
            rng,
            seen: HashSet::new(),
        })
    }

    /// The next opening, unless they have run out.
    pub fn generate(&mut self, criteria: &OpeningCriteria) -> Option<Game> {
        (0..MAX_ATTEMPTS).find_map(|_| self.candidate(criteria))
    }

    /// One random line, if it meets the criteria.
    pub fn candidate(&mut self, criteria: &OpeningCriteria) -> Option<Game> {
        let mut line = Game::default();
        for _ in 0..criteria.moves {
            let squares = line.position().legal_squares();
            let pick = self.rng.random_range(0..squares.len().max(1) as u32);
            line.play(squares.into_iter().nth(pick as usize)?.into()).ok()?;
        }
        let end = line.position();
        // A depth-1 search rejects most lines at a small part of the cost.
        let kept = !end.legal_squares().is_empty()
            && self.seen.insert(end.canonical_board())
            && self.is_within(
                criteria.balance + PREFILTER_MARGIN,
                end,
                &Query::at(Level::Depth(1)),
            )
            && self.is_within(criteria.balance, end, &criteria.query);
        kept.then_some(line)
    }

    fn is_within(&mut self, balance: Eval, position: Position, query: &Query) -> bool {
        self.engine.forget();
        let found = self.engine.analyze(position, query, &Stop::new(), |_| {});
        (-balance..=balance).contains(&found.verdict.eval())
    }
}
