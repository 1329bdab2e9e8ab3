//! Random openings that favour neither side.

use std::collections::HashSet;
use std::num::NonZeroUsize;

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use antumbra_core::board::{Board, Eval, Position};
use antumbra_core::engine::{Engine, EngineError, Level, Options, Query, Stop};
use antumbra_core::game::Game;

/// How much further from even a glance may put a line that is still worth a search.
const GLANCE_ERROR: Eval = Eval::whole(2);
/// After this many lines in a row that are unbalanced or not new, there are taken to be no more.
const PATIENCE: usize = 200_000;

/// What an opening has to be.
#[derive(Clone, Copy)]
pub(crate) struct Standard {
    pub(crate) moves: usize,
    /// How far from even the search may find it.
    pub(crate) balance: Eval,
    pub(crate) query: Query,
}

/// Random lines, no two of which lead to the same position or to images of it.
pub(crate) struct Dealer {
    engine: Engine,
    rng: Xoshiro256PlusPlus,
    /// Where every candidate ended, kept or not.
    seen: HashSet<Board>,
}

impl Dealer {
    /// It takes one thread and a small table, whatever the options say, so that a seed repeats.
    pub(crate) fn new(options: Options) -> Result<Dealer, EngineError> {
        let seed = options.seed;
        Ok(Dealer {
            engine: Engine::new(&Options { threads: NonZeroUsize::MIN, hash_mb: 1, ..options })?,
            rng: seed.map_or_else(SeedableRng::from_os_rng, SeedableRng::seed_from_u64),
            seen: HashSet::new(),
        })
    }

    /// The next opening, unless they have run out.
    pub(crate) fn deal(&mut self, standard: &Standard) -> Option<Game> {
        (0..PATIENCE).find_map(|_| self.candidate(standard))
    }

    /// One random line, if it meets the standard.
    pub(super) fn candidate(&mut self, standard: &Standard) -> Option<Game> {
        let mut line = Game::default();
        for _ in 0..standard.moves {
            let squares = line.position().legal_squares();
            let pick = self.rng.random_range(0..squares.len().max(1) as u32);
            line.play(squares.into_iter().nth(pick as usize)?.into()).ok()?;
        }
        let end = line.position();
        // A glance rejects most lines at a small part of the cost.
        let kept = !end.legal_squares().is_empty()
            && self.seen.insert(end.board().canonical().0)
            && self.is_within(standard.balance + GLANCE_ERROR, end, &Query::at(Level::Depth(1)))
            && self.is_within(standard.balance, end, &standard.query);
        kept.then_some(line)
    }

    fn is_within(&mut self, balance: Eval, position: Position, query: &Query) -> bool {
        self.engine.forget();
        let found = self.engine.analyze(position, query, &Stop::new(), |_| {});
        (-balance..=balance).contains(&found.verdict.eval())
    }
}
