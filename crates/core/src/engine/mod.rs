//! The one door to thinking: choose a move, or analyse a position.
//!
//! Calls block. To stay responsive, run them on a thread and keep a clone of their [`Stop`].

#[cfg(feature = "threads")]
#[doc(hidden)]
pub mod batch;
#[doc(hidden)]
pub mod bench;
mod booked;
mod casual;
mod level;
mod options;
mod planning;
mod query;
mod skill;

use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

pub use crate::eval::WeightsError;
pub use crate::search::{Analysis, Bounds, Line, Stop};
pub use level::{Level, LevelError};
pub use options::Options;
pub use query::Query;

use crate::board::{Eval, Move, Position, Verdict};
use crate::book::Book;
use crate::eval::{Network, Weights};
use crate::search::{Plan, Searcher};

/// A player and analyst. It is cheap to make: memory and threads are taken at the first search.
pub struct Engine {
    searcher: Searcher,
    rng: Xoshiro256PlusPlus,
    book: Book,
    book_spread: Eval,
}

/// A move that the engine would play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// The move. It is a pass only if the side to move has no square, as at the end of the game.
    pub mv: Move,
    /// Its score for the mover, unless it was chosen with neither a search nor a book.
    pub verdict: Option<Verdict>,
    /// The positions entered; none for a move from the book.
    pub nodes: u64,
    /// The time taken.
    pub elapsed: Duration,
}

/// Why an engine could not be made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum EngineError {
    /// The system will not give the memory.
    #[error("cannot allocate a table of {megabytes} MB")]
    Memory {
        /// The size asked for.
        megabytes: usize,
        /// The system's answer.
        source: io::Error,
    },
    /// The weights file was refused.
    #[error("cannot use the weights in {}", path.display())]
    Weights {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        source: WeightsError,
    },
}

impl Engine {
    /// An engine that knows nothing yet. Fails if the table or the weights cannot be had.
    pub fn new(options: &Options) -> Result<Engine, EngineError> {
        let rng = options
            .seed
            .map_or_else(Xoshiro256PlusPlus::from_os_rng, Xoshiro256PlusPlus::seed_from_u64);
        let load = |path: &PathBuf| {
            let network = Weights::load(path).and_then(|weights| Ok(Network::new(&weights)?));
            network
                .map(Arc::new)
                .map_err(|source| EngineError::Weights { path: path.clone(), source })
        };
        let network = options.weights.as_ref().map(load).transpose()?;
        let searcher = Searcher::new(options.simd, network, options.hash_mb, options.threads)
            .map_err(|source| EngineError::Memory { megabytes: options.hash_mb, source })?;
        Ok(Engine { searcher, rng, book: options.book.clone(), book_spread: options.book_spread })
    }

    /// Forgets every earlier search, at almost no cost. Searches then repeat a new engine's.
    pub fn forget(&mut self) {
        self.searcher.forget();
    }

    /// The CPU time that its searches have used on threads other than the caller's.
    #[doc(hidden)]
    pub fn helper_cpu(&self) -> Duration {
        self.searcher.helper_cpu()
    }

    /// Restarts the random choices, as if the engine had been made with this seed.
    #[doc(hidden)]
    pub fn reseed(&mut self, seed: u64) {
        self.rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    }

    /// Chooses a move as the query's level plays. However early it is stopped, the move is legal.
    ///
    /// `progress` hears of each iteration, on the calling thread.
    pub fn choose(
        &mut self,
        position: Position,
        query: &Query,
        stop: &Stop,
        progress: impl FnMut(&Analysis),
    ) -> Choice {
        let start = Instant::now();
        let query = &Query { level: query.level.map(Level::clamped), ..*query };
        if let Some(known) = self.book_move(position, query) {
            let verdict = Some(known.verdict);
            return Choice { mv: known.mv, verdict, nodes: 0, elapsed: start.elapsed() };
        }
        let square = match query.level {
            Some(Level::Dawn) => casual::dawn(position, &mut self.rng),
            Some(Level::Dusk) => casual::dusk(position, &mut self.rng),
            Some(Level::Skill(skill)) => {
                let step = skill::Step::of(skill);

                let found = self.analyze(position, &step.query(query), stop, progress);
                let line = step.pick(position, &found.lines, &mut self.rng);
                let (mv, verdict) =
                    line.map_or((Move::Pass, found.verdict), |it| (it.mv, it.verdict));
                return Choice {
                    mv,
                    verdict: Some(verdict),
                    nodes: found.nodes,
                    elapsed: found.elapsed,
                };
            }
            _ => {
                let found =
                    self.search(position, planning::plan_for_move(query, position), stop, progress);
                let mv = found.best().map_or(Move::Pass, |line| line.mv);
                let (nodes, elapsed) = (found.nodes, found.elapsed);
                return Choice { mv, verdict: Some(found.verdict), nodes, elapsed };
            }
        };
        let mv = square.map_or(Move::Pass, Move::Play);
        Choice { mv, verdict: None, nodes: 0, elapsed: start.elapsed() }
    }

    /// Scores the best moves, always by a real search and with no book or randomness: every
    /// named level counts as [`Level::Eclipse`] here. Stopped early, it returns what it has.
    ///
    /// `progress` hears of each iteration, the last one too, on the calling thread.
    pub fn analyze(
        &mut self,
        position: Position,
        query: &Query,
        stop: &Stop,
        progress: impl FnMut(&Analysis),
    ) -> Analysis {
        self.search(position, planning::plan(query, position), stop, progress)
    }

    fn search(
        &mut self,
        position: Position,
        plan: Plan,
        stop: &Stop,
        mut progress: impl FnMut(&Analysis),
    ) -> Analysis {
        let found = self.searcher.search(position.board(), plan, stop, &mut progress);
        progress(&found);
        found
    }
}
