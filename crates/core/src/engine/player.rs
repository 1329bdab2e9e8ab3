//! `Engine`: choosing a move as a level plays it, and analysing a position.

use std::mem;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::time::Duration;

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::book_play::book_move;
use super::error::EngineError;
use super::level::Level;
use super::options::Options;
use super::query::Query;
use super::{casual, limits, skill};
use crate::board::{Discs, Eval, Move, Position, Verdict};
use crate::book::{Book, MovePolicy};
use crate::search::{
    Analysis, BoundTest, SearchMonitor, SearchParams, SearchPlan, Searcher, Selectivity, Stop,
};
use crate::stopwatch::Stopwatch;

/// A player and analyst. It is cheap to make: memory and threads are taken at the first search.
/// The threads then sleep between searches, and end when it is dropped.
pub struct Engine {
    searcher: Searcher,
    pub(super) rng: Xoshiro256PlusPlus,
    book: Book,
    book_spread: Eval,
}

// Programs rely on these traits, and a new field could lose one silently.
const _: () = {
    const fn assert_traits<T: Send + Sync + UnwindSafe + RefUnwindSafe>() {}
    assert_traits::<Engine>();
};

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

impl Engine {
    /// An engine that knows nothing yet. Fails if the table or the weights cannot be had.
    pub fn new(options: &Options) -> Result<Engine, EngineError> {
        let rng = options.rng();
        let network = options.load_network()?;
        let mut searcher =
            Searcher::new(options.simd, network, options.hash_mb, options.threads)
                .map_err(|source| EngineError::Memory { megabytes: options.hash_mb, source })?;
        searcher.params = options.params;
        Ok(Engine { searcher, rng, book: options.book.clone(), book_spread: options.book_spread })
    }

    /// The static evaluation of `position` by this engine's network; see
    /// [`Network::static_eval`](super::Network::static_eval).
    pub fn static_eval(&mut self, position: Position) -> Eval {
        self.searcher.network().static_eval(position)
    }

    /// The book that it plays from.
    #[doc(hidden)]
    pub fn book(&self) -> &Book {
        &self.book
    }

    /// Makes it play from another book, or from a newer state of the same one.
    pub fn set_book(&mut self, book: Book) {
        self.book = book;
    }

    #[doc(hidden)]
    pub fn set_params(&mut self, params: SearchParams) {
        self.searcher.params = params;
    }

    /// How it chooses among book moves.
    #[doc(hidden)]
    pub fn move_policy(&self, query: &Query) -> MovePolicy {
        MovePolicy { spread: self.book_spread, contempt: query.contempt }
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

    /// Lets another thread watch its searches.
    #[doc(hidden)]
    pub fn monitor(&self) -> SearchMonitor {
        self.searcher.monitor()
    }

    /// Whether the result of `position` is above the even `alpha`. `None` if it is stopped.
    #[doc(hidden)]
    pub fn test_bound(
        &mut self,
        position: Position,
        alpha: Discs,
        selectivity: Selectivity,
        stop: &Stop,
    ) -> Option<BoundTest> {
        self.searcher.test_bound(position.board(), alpha, selectivity, stop)
    }

    /// Restarts the random choices, as if the engine had been made with this seed.
    #[doc(hidden)]
    pub fn reseed(&mut self, seed: u64) {
        self.rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    }

    /// Does `work` as if made with `seed` and, unless `use_book`, with no book. Then it is as before.
    #[doc(hidden)]
    pub fn with_choices<R>(
        &mut self,
        seed: Option<u64>,
        use_book: bool,
        work: impl FnOnce(&mut Engine) -> R,
    ) -> R {
        let rng = seed.map(|seed| mem::replace(&mut self.rng, SeedableRng::seed_from_u64(seed)));
        let book = (!use_book).then(|| mem::take(&mut self.book));
        let result = work(self);
        rng.into_iter().for_each(|rng| self.rng = rng);
        book.into_iter().for_each(|book| self.book = book);
        result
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
        let start = Stopwatch::start();
        let query = &Query { level: query.level.map(Level::as_played), ..*query };
        let policy = self.move_policy(query);
        if let Some(known) = book_move(&self.book, policy, position, query, &mut self.rng) {
            let verdict = Some(known.verdict);
            return Choice { mv: known.mv, verdict, nodes: 0, elapsed: start.elapsed(0) };
        }
        let square = match query.level {
            Some(level @ (Level::Dawn | Level::Novice(_) | Level::Dusk)) => {
                casual::at_sight(level, position, query.allowed(position), &mut self.rng)
            }
            Some(Level::Skill(skill)) => {
                let step = skill::SkillStep::of(skill);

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
                    self.search(position, limits::plan_for_move(query, position), stop, progress);
                let mv = found.best().map_or(Move::Pass, |line| line.mv);
                let (nodes, elapsed) = (found.nodes, found.elapsed);
                return Choice { mv, verdict: Some(found.verdict), nodes, elapsed };
            }
        };
        let mv = square.map_or(Move::Pass, Move::Play);
        Choice { mv, verdict: None, nodes: 0, elapsed: start.elapsed(0) }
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
        self.search(position, limits::plan(query, position), stop, progress)
    }

    pub(super) fn search(
        &mut self,
        position: Position,
        plan: SearchPlan,
        stop: &Stop,
        mut progress: impl FnMut(&Analysis),
    ) -> Analysis {
        let found = self.searcher.search(position.board(), plan, stop, &mut progress);
        progress(&found);
        found
    }
}
