//! One comparison of two sets of parameters. Its reward has a standard deviation of about 1.

use antumbra_core::board::{Color, Eval, Position};
use antumbra_core::engine::{Engine, Level, OpeningCriteria, OpeningGenerator, Query, Stop};
use antumbra_core::search::{ParamEffect, SearchParams};
use cpu_time::ThreadTime;
use rand::Rng;
use rand::seq::IndexedRandom;

use super::score_error::{LabelledPositions, loss};

/// A pair's margin counts up to this many discs. It tells more than the result does, and the
/// limit keeps one blunder from outweighing many games.
const MAX_MARGIN: f64 = 10.0;
/// About the standard deviation of that margin.
const MARGIN_SIGMA: f64 = 7.0;
/// The same two for the logarithm of the ratio of two solves' times.
const MAX_LOG_RATIO: f64 = 0.6;
const LOG_RATIO_SIGMA: f64 = 0.2;
/// About the standard deviation of the difference between two losses.
const LOSS_SIGMA: f64 = 3.0;
const OPENING_MOVES: usize = 10;

/// What a tuning improves.
pub enum Objective {
    /// The result of a pair of games, with these limits on each move.
    Games(Query),
    /// The error of a search with these limits.
    ScoreError(Query, LabelledPositions),
    /// The CPU time to solve an ending of so many empties.
    SolveTime(usize),
}

impl Objective {
    /// The parameters that it can judge.
    pub fn effect(&self) -> ParamEffect {
        match self {
            Objective::Games(_) | Objective::ScoreError(..) => ParamEffect::Play,
            Objective::SolveTime(_) => ParamEffect::SolveTime,
        }
    }

    /// Where a trial starts, with its label if it has one. `None` if there is no even opening.
    pub(super) fn start(
        &self,
        openings: &mut OpeningGenerator,
        rng: &mut impl Rng,
    ) -> Option<(Position, Eval)> {
        if let Objective::ScoreError(_, LabelledPositions(labelled)) = self {
            return labelled.choose(rng).copied();
        }
        let criteria = OpeningCriteria {
            moves: OPENING_MOVES,
            balance: Eval::whole(3),
            query: Query::at(Level::Depth(4)),
        };
        Some((openings.generate(&criteria)?.position(), Eval::ZERO))
    }

    /// How much better the first of the `rivals` does than the second. Each engine has one thread.
    pub(super) fn reward(
        &self,
        engines: &mut [Engine; 2],
        rivals: [SearchParams; 2],
        start @ (opening, _): (Position, Eval),
    ) -> f64 {
        engines.iter_mut().zip(rivals).for_each(|(engine, params)| engine.set_params(params));
        match *self {
            Objective::ScoreError(query, _) => {
                let [first, second] = engines.each_mut().map(|engine| loss(engine, &query, start));
                (second - first) / LOSS_SIGMA
            }
            Objective::Games(query) => {
                let margins = Color::BOTH.map(|first| {
                    let end = play(engines, first, opening, &query, 0).with_side_to_move(first);
                    end.final_score().map_or(0, |margin| margin.get())
                });
                f64::from(margins[0] + margins[1]).clamp(-MAX_MARGIN, MAX_MARGIN) / MARGIN_SIGMA
            }
            Objective::SolveTime(empties) => {
                let ending =
                    play(engines, Color::Black, opening, &Query::at(Level::Depth(3)), empties);
                let [first, second] =
                    engines.each_mut().map(|engine| solve_seconds(engine, ending));
                (second / first).ln().clamp(-MAX_LOG_RATIO, MAX_LOG_RATIO) / LOG_RATIO_SIGMA
            }
        }
    }
}

/// Plays on until the game ends or has only `empties` left. The first engine has the colour `first`.
fn play(
    engines: &mut [Engine; 2],
    first: Color,
    mut position: Position,
    query: &Query,
    empties: usize,
) -> Position {
    engines.iter_mut().for_each(Engine::forget);
    while position.empties().len() > empties && !position.is_over() {
        let engine = &mut engines[usize::from(position.side_to_move() != first)];
        let mv = engine.choose(position, query, &Stop::new(), |_| {}).mv;
        position = position.play(mv).expect("the engine's moves are legal");
    }
    position
}

/// Never zero, even on a coarse clock.
fn solve_seconds(engine: &mut Engine, ending: Position) -> f64 {
    engine.forget();
    let start = ThreadTime::now();
    engine.analyze(ending, &Query::at(Level::EXACT), &Stop::new(), |_| {});
    start.elapsed().as_secs_f64() + 1e-3
}
