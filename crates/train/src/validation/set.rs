//! The validation set: positions of self-play, with labels that no shallow search made.
//!
//! They are solved exactly up to 26 empties, and searched far deeper than any training label above
//! that. The set is a file of positions, with one record for each best move of each position.

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;

use antumbra_core::board::{Eval, Position};
use antumbra_core::engine::{Engine, Level, Options, Query, Stop};
use antumbra_core::pool::SearchPool;
use indicatif::ProgressBar;

use crate::datagen::DatagenPool;
use crate::output::Output;
use crate::positions;
use crate::progress::progress;
use crate::sample::Sample;
use crate::selfplay::{LabelSearch, Selfplay};
use crate::target::TdLambda;

pub(super) struct Phase {
    pub(super) empties: RangeInclusive<usize>,
    /// Its jobs in each hundredth of the built-in set.
    pub(super) jobs: usize,
    level: Level,
}

pub(super) const PHASES: [Phase; 6] = [
    Phase { empties: 10..=15, jobs: 30, level: Level::EXACT },
    Phase { empties: 16..=19, jobs: 20, level: Level::EXACT },
    Phase { empties: 20..=22, jobs: 10, level: Level::EXACT },
    Phase { empties: 23..=26, jobs: 4, level: Level::EXACT },
    Phase { empties: 27..=34, jobs: 10, level: Level::Depth(20) },
    Phase { empties: 35..=46, jobs: 10, level: Level::Depth(18) },
];

/// A move this close to the best one counts as best too. In a solved position, that means equal.
const TOLERANCE: Eval = Eval::whole(1).percent(50);
/// Keeps the set's games apart from those that training plays with the same seed.
const SEED_OFFSET: u64 = 0x7661_6c69_6461_7465;

/// The set that every report uses.
pub fn built_in() -> Vec<Sample> {
    positions::parse_trusted(include_bytes!("../../validation.pos"))
}

/// Makes a set that is `percent` of the built-in one's size. Each job plays a game of its own.
pub fn make(percent: usize, seed: u64, pool: &DatagenPool, output: &Output) -> anyhow::Result<()> {
    // The phases take turns, so that all batches of jobs cost about the same.
    let hundredth = |number: usize| {
        PHASES.iter().flat_map(move |phase| {
            let empties = phase.empties.clone().cycle().skip(number * phase.jobs);
            empties.take(phase.jobs).map(|empties| (empties, phase.level))
        })
    };
    let jobs = Vec::from_iter((0..percent).flat_map(hundredth));
    let bar = progress("labelling");
    bar.set_length(output.share_of(jobs.len()) as u64);
    output.fill(0..jobs.len(), &format!("validation {seed}"), pool, &bar, |numbers| {
        let batch = numbers.iter().map(|&game| (game as u64, jobs[game].0, jobs[game].1));
        label(&Vec::from_iter(batch), seed, pool, &bar)
    })
}

/// One position to label: the number of its game, its empties, and the level of its search.
type Job = (u64, usize, Level);

/// Plays each job's game, and labels one position of it, unless that has only one move.
fn label(
    jobs: &[Job],
    seed: u64,
    pool: &DatagenPool,
    bar: &ProgressBar,
) -> anyhow::Result<Vec<Sample>> {
    let label_search = LabelSearch { depth: 6, exact_from: 10 };
    let selfplay = Selfplay { label_search, td_lambda: TdLambda(0), seed: seed ^ SEED_OFFSET };
    let chosen = pool.map(jobs, &ProgressBar::hidden(), |&(game, empties, level), search| {
        let sample = selfplay.game(search, game).into_iter().find(|it| it.empties() == empties)?;
        let board = Some(sample.board()).filter(|board| board.moves().len() > 1)?;
        Some((Position::of_board(board), level))
    })?;
    // The table has a fixed size, since selective scores depend on it.
    let options = Options { threads: NonZeroUsize::MIN, hash_mb: 128, ..pool.options() };
    let engines = (0..pool.threads().get()).map(|_| Engine::new(&options));
    let mut engines: SearchPool<Engine> = engines.collect::<Result<_, _>>()?;
    let labelled = engines.map(&chosen, |engine, chosen| {
        let samples = chosen.map(|(position, level)| best_moves(engine, position, level));
        bar.inc(1);
        samples
    })?;
    Ok(labelled.into_iter().flatten().flatten().collect())
}

/// A sample for each best move, all with the best score.
fn best_moves(engine: &mut Engine, position: Position, level: Level) -> Vec<Sample> {
    engine.forget();
    let (mut query, mut samples) = (Query::at(level), Vec::<Sample>::new());
    while query.exclude != position.legal_squares() {
        let found = engine.analyze(position, &query, &Stop::new(), |_| {});
        let best = samples.first().map_or(found.verdict.eval(), |first| first.target());
        let square = found.best().and_then(|line| line.mv.square());
        let Some(square) = square.filter(|_| found.verdict.eval() + TOLERANCE >= best) else {
            break;
        };
        samples.push(Sample::new(position.board(), best, square, found.depth));
        query.exclude |= square.bit();
    }
    samples
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_built_in_set_is_sound_and_its_small_endings_are_true() {
        let set = built_in();
        assert!(set.iter().all(|sample| sample.is_sound()));
        let mut engine = Engine::new(&Options { hash_mb: 1, ..Options::default() }).unwrap();
        let every_move = Query { best: Query::ALL, ..Query::at(Level::EXACT) };
        let positions = set.chunk_by(|a, b| a.board() == b.board());
        for stored in positions.filter(|stored| stored[0].empties() <= 15).take(60) {
            let board = stored[0].board();
            let position = Position::of_board(board);
            for line in engine.analyze(position, &every_move, &Stop::new(), |_| {}).lines {
                let is_stored = stored.iter().any(|it| line.mv == it.best().into());
                let order = line.verdict.eval().cmp(&stored[0].target());
                assert!(order.is_le() && order.is_eq() == is_stored, "{position}");
            }
        }
    }
}
