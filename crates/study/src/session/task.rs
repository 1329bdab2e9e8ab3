//! The searches that a session asks for, and the worker that runs them.

use antumbra_core::board::{Eval, Move, Position};
use antumbra_core::engine::{
    Analysis, Engine, Level, OpeningCriteria, OpeningGenerator, Query, Stop, at_sight,
};
use antumbra_core::game::Game;
use rand::Rng;

use crate::lessons::{Puzzle, PuzzleSearch};
use crate::review::{self, Review, ReviewOptions};

/// Ties an answer to its task. No two tasks of one session have the same id.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TaskId(u64);

impl TaskId {
    pub(super) fn next(self) -> TaskId {
        TaskId(self.0 + 1)
    }
}

/// A search, with all that is needed to run it away from the session.
#[derive(Clone, Debug)]
pub enum Task {
    /// Choose the machine's move.
    Move(Position, Query),
    /// Score moves, for a hint or for the coach.
    Analyze(Position, Query),
    /// Score moves to judge an answer in a lesson. It is quick, and is never cut short, since half a
    /// search could call a right answer wrong. It is answered as an analysis.
    Check(Position, Query),
    /// Find puzzles.
    Puzzles(PuzzleSearch),
    /// Review a game.
    Review(Game, ReviewOptions),
    /// Generate a random, balanced opening for a new game.
    Opening,
}

impl Task {
    /// The answer, if it takes no engine, as the moves of the lowest levels do.
    pub fn answer_at_sight(&self, rng: &mut impl Rng) -> Option<Answer> {
        let Task::Move(position, query) = self else { return None };
        Some(Answer::Move(at_sight(query.level?, *position, position.legal_squares(), rng)?.into()))
    }
}

/// The result of the [`Task`] of the same name.
#[derive(Clone, Debug)]
pub enum Answer {
    /// The machine's move.
    Move(Move),
    /// The scores.
    Analyze {
        /// What the search found.
        analysis: Analysis,
        /// Whether it was cut short.
        stopped: bool,
    },
    /// The puzzles that were found.
    Puzzles(Vec<Puzzle>),
    /// The review, as far as it got.
    Review(Review),
    /// The opening, unless there are none left.
    Opening(Option<Game>),
}

/// Runs tasks. Its calls block, so a front end that must stay responsive keeps it on another thread.
pub struct Worker {
    engine: Engine,
    openings: Option<OpeningGenerator>,
}

impl Worker {
    /// Without `openings`, a game that should start at random starts as usual.
    pub fn new(engine: Engine, openings: Option<OpeningGenerator>) -> Worker {
        Worker { engine, openings }
    }

    /// Its engine, for other searches.
    pub fn engine(&mut self) -> &mut Engine {
        &mut self.engine
    }

    /// Runs a task. `progress` hears of each iteration of a move's search or an analysis.
    ///
    /// An analysis or a review starts from an empty table, so earlier searches do not affect it.
    pub fn run(&mut self, task: &Task, stop: &Stop, progress: impl FnMut(&Analysis)) -> Answer {
        let engine = &mut self.engine;
        match task {
            Task::Move(position, query) => {
                Answer::Move(engine.choose_varied(*position, query, stop, progress).mv)
            }
            Task::Analyze(position, query) => {
                engine.forget();
                let analysis = engine.analyze(*position, query, stop, progress);
                Answer::Analyze { analysis, stopped: stop.is_raised() }
            }
            Task::Check(position, query) => {
                self.run(&Task::Analyze(*position, *query), &Stop::new(), progress)
            }
            Task::Puzzles(search) => Answer::Puzzles(search.run(engine, stop)),
            Task::Review(game, options) => {
                engine.forget();
                Answer::Review(review::analyze(engine, game, options, stop, |_| {}))
            }
            Task::Opening => {
                // As in XOT: eight moves that leave the game within two discs of even.
                let query = Query::at(Level::Depth(8));
                let xot = OpeningCriteria { moves: 8, balance: Eval::whole(2), query };
                Answer::Opening(self.openings.as_mut().and_then(|openings| openings.generate(&xot)))
            }
        }
    }
}
