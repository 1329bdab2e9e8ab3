//! The validation set: positions of self-play whose labels do not depend on a shallow search.
//!
//! They are solved exactly up to 26 empties, and searched far deeper than any training label above
//! that. The set is a file of positions, with one record for each best move of each position.

use std::fmt;
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;

use antumbra_core::board::{Color, Eval, Position, Simd};
use antumbra_core::engine::{Engine, Level, Network, Options, Query, Stop};
use antumbra_core::pool::SearchPool;
use indicatif::ProgressBar;

use crate::accuracy::RmsError;
use crate::datagen::DatagenPool;
use crate::positions;
use crate::sample::Sample;
use crate::selfplay::{LabelSearch, Selfplay};
use crate::target::TdLambda;

struct Phase {
    empties: RangeInclusive<usize>,
    /// How many of its positions the whole set has.
    count: usize,
    level: Level,
}

const PHASES: [Phase; 6] = [
    Phase { empties: 10..=15, count: 3000, level: Level::EXACT },
    Phase { empties: 16..=19, count: 2000, level: Level::EXACT },
    Phase { empties: 20..=22, count: 750, level: Level::EXACT },
    Phase { empties: 23..=26, count: 200, level: Level::EXACT },
    Phase { empties: 27..=34, count: 1000, level: Level::Depth(20) },
    Phase { empties: 35..=46, count: 1000, level: Level::Depth(18) },
];

/// A move this close to the best one counts as best too. In a solved position, that means equal.
const TOLERANCE: Eval = Eval::whole(1).percent(50);
/// Keeps the set's games apart from those that training plays with the same seed.
const SEED_OFFSET: u64 = 0x7661_6c69_6461_7465;

/// The set that every report uses.
pub fn built_in() -> Vec<Sample> {
    positions::parse_trusted(include_bytes!("../validation.pos"))
}

/// One position to label: the number of its game, its empties, and the level of its search.
pub type ValidationJob = (u64, usize, Level);

/// The jobs of a set that is `percent` of the built-in one's size.
pub fn jobs(percent: usize) -> impl Iterator<Item = ValidationJob> {
    PHASES.iter().zip(0..).flat_map(move |(phase, number)| {
        let empties = phase.empties.clone().cycle().take(phase.count * percent / 100);
        empties.zip(number << 32..).map(|(empties, game)| (game, empties, phase.level))
    })
}

/// Plays each job's game, and labels one position of it, unless that has only one move.
pub fn label(
    jobs: &[ValidationJob],
    seed: u64,
    pool: &DatagenPool,
    bar: &ProgressBar,
) -> anyhow::Result<Vec<Sample>> {
    bar.set_length(2 * jobs.len() as u64);
    let label_search = LabelSearch { depth: 6, exact_from: 10 };
    let selfplay = Selfplay { label_search, td_lambda: TdLambda(0), seed: seed ^ SEED_OFFSET };
    let chosen = pool.map(jobs, bar, |&(game, empties, level), search| {
        let sample = selfplay.game(search, game).into_iter().find(|it| it.empties() == empties)?;
        let board = Some(sample.board()).filter(|board| board.moves().len() > 1)?;
        Some((Position::new(board.mover, board.opponent, Color::Black).ok()?, level))
    })?;
    // The table has a fixed size, since selective scores depend on it.
    let options = Options { threads: NonZeroUsize::MIN, hash_mb: 128, ..pool.options() };
    let engines = (0..pool.options().threads.get()).map(|_| Engine::new(&options));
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

/// A network's error and best-move rate on a validation set, by phase, with no search.
#[derive(Default)]
pub struct ValidationReport([(RmsError, usize); PHASES.len()]);

impl ValidationReport {
    pub fn of(network: &Network, set: &[Sample]) -> ValidationReport {
        let (mut report, simd) = (ValidationReport::default(), Simd::default());
        for best_moves in set.chunk_by(|a, b| a.board() == b.board()) {
            let (board, empties) = (best_moves[0].board(), best_moves[0].empties());
            let Some(phase) = PHASES.iter().position(|it| it.empties.contains(&empties)) else {
                continue;
            };
            let (error, hits) = &mut report.0[phase];
            error.add(network.static_eval_of(board, simd) - best_moves[0].target());
            let choice =
                board.moves().min_by_key(|&at| network.static_eval_of(board.play(at), simd));
            *hits += usize::from(best_moves.iter().any(|best| Some(best.best()) == choice));
        }
        report
    }
}

impl fmt::Display for ValidationReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "validation:  empties  labels    positions  RMS error  best move")?;
        for (phase, (error, hits)) in PHASES.iter().zip(self.0).filter(|(_, it)| it.0.count > 0) {
            let labels = match phase.level {
                Level::EXACT => "exact".to_owned(),
                level => format!("level {level}"),
            };
            let (first, last, count) = (phase.empties.start(), phase.empties.end(), error.count);
            let (error, rate) = (error.discs(), 100.0 * hits as f64 / count as f64);
            write!(f, "\n{first:>17}-{last}  {labels:8}{count:>11}{error:>11.3}{rate:>10.1}%")?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_built_in_set_covers_every_phase_and_its_small_endings_are_true() {
        let set = built_in();
        assert!(set.iter().all(|sample| sample.is_sound()));
        let report = ValidationReport::of(&Network::built_in(), &set);
        for (phase, (error, hits)) in PHASES.iter().zip(report.0) {
            assert!(10 * error.count > 8 * phase.count && 3 * hits > error.count, "{report}");
        }

        let mut engine = Engine::new(&Options { hash_mb: 1, ..Options::default() }).unwrap();
        let every_move = Query { best: Query::ALL, ..Query::at(Level::EXACT) };
        for stored in set.chunk_by(|a, b| a.board() == b.board()).take(60) {
            let board = stored[0].board();
            let position = Position::new(board.mover, board.opponent, Color::Black).unwrap();
            for line in engine.analyze(position, &every_move, &Stop::new(), |_| {}).lines {
                let is_stored = stored.iter().any(|it| line.mv == it.best().into());
                let order = line.verdict.eval().cmp(&stored[0].target());
                assert!(order.is_le() && order.is_eq() == is_stored, "{position}");
            }
        }
    }
}
