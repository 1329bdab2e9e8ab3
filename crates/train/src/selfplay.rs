//! Games against itself, and the labels that they give.

use std::ops::Range;
use std::path::Path;

use arrayvec::ArrayVec;
use indicatif::ProgressBar;
use rand::Rng;

use antumbra_core::board::{Board, Eval, Position, Square};
use antumbra_core::search::DatagenSearch;

use crate::datagen::{DatagenPool, stream};
use crate::output::Output;
use crate::positions::PositionsFile;
use crate::progress::progress;
use crate::sample::Sample;
use crate::target::{TdLambda, back_up_targets};

/// How positions are searched for their labels.
#[derive(Clone, Copy, Debug)]
pub struct LabelSearch {
    pub depth: u32,
    /// Positions with this many empties or fewer are solved.
    pub exact_from: u32,
}

impl LabelSearch {
    fn search(self, search: &mut dyn DatagenSearch, board: Board, guess: Eval) -> Sample {
        let empties = board.empties().len() as u32;
        let depth = if empties <= self.exact_from { empties } else { self.depth.min(empties) };
        let (best, score) = search.best(board, depth, guess);
        Sample::new(board, score, best, depth)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Selfplay {
    pub label_search: LabelSearch,
    pub td_lambda: TdLambda,
    pub seed: u64,
}

impl Selfplay {
    /// Saves the games with these numbers. A game depends only on its number and the seed.
    pub fn play(
        &self,
        games: Range<usize>,
        pool: &DatagenPool,
        output: &Output,
        bar: &ProgressBar,
    ) -> anyhow::Result<()> {
        let samples = |&game: &usize, search: &mut dyn DatagenSearch| {
            self.with_targets(self.game(search, game as u64), search)
        };
        let batch = |games: &[usize]| Ok(pool.map(games, bar, samples)?.concat());
        output.fill(games, &format!("{self:?}"), pool, bar, batch)
    }

    /// The searched positions of one game, in the order of play.
    pub(crate) fn game(&self, search: &mut dyn DatagenSearch, number: u64) -> Vec<Sample> {
        let rng = &mut stream(self.seed, number);
        let exploration = Exploration::random(rng);
        let mut samples = Vec::new();
        let (mut board, mut guess) = (Position::START.board(), Eval::ZERO);
        loop {
            if board.moves().is_empty() {
                (board, guess) = (board.pass(), -guess);
            }
            let empties = board.empties().len() as u32;
            if board.moves().is_empty() {
                return samples;
            }
            // The opening moves are too few to be worth a label in every game.
            let square = if empties > exploration.searched_from {
                exploration.explore(search, board, rng)
            } else {
                let sample = self.label_search.search(search, board, guess);
                let chance = exploration.chance(empties, self.label_search.exact_from);
                let square = if rng.random_bool(chance) {
                    exploration.explore(search, board, rng)
                } else {
                    sample.best()
                };
                samples.push(sample);
                guess = -sample.search_score();
                square
            };
            board = board.play(square);
        }
    }

    /// The samples of a `game`, from its last position to its first.
    fn with_targets(
        &self,
        mut samples: Vec<Sample>,
        search: &mut dyn DatagenSearch,
    ) -> Vec<Sample> {
        samples.reverse();
        back_up_targets(&mut samples, self.td_lambda, search);
        // The last few empties are solved in play, so they need few examples.
        let keeps_the_end = samples.len().is_multiple_of(4);
        samples.retain(|sample| keeps_the_end || sample.empties() >= 7);
        samples
    }
}

/// Searches the positions of a file again, and saves them with the new scores.
pub fn relabel(
    path: &Path,
    label_search: LabelSearch,
    pool: &DatagenPool,
    output: &Output,
) -> anyhow::Result<()> {
    let (file, bar) = (PositionsFile::open(path)?, progress("labelling"));
    bar.set_length(output.share_of(file.len) as u64);
    let settings = format!("{label_search:?} {}", file.checksum);
    output.fill(0..file.len, &settings, pool, &bar, |numbers| {
        let first = numbers[0];
        let stored = file.read(first..numbers[numbers.len() - 1] + 1)?;
        Ok(pool.map(numbers, &bar, |number, search| {
            let sample = stored[number - first];
            label_search.search(search, sample.board(), sample.search_score())
        })?)
    })
}

/// How one game explores away from the best moves, so that the network sees what a search sees.
///
/// Nothing here keeps a game close. That would teach the network to shrink every score towards zero.
struct Exploration {
    searched_from: u32,
    /// The loss that halves an exploring move's chance, roughly.
    temperature: Eval,
    /// How often a move explores, at even and at odd empties. So the two sides differ in strength.
    chances: [f64; 2],
}

impl Exploration {
    fn random(rng: &mut impl Rng) -> Exploration {
        Exploration {
            searched_from: 60 - rng.random_range(0..=8).max(rng.random_range(0..=14)),
            temperature: Eval::whole(1 << rng.random_range(0..4)),
            chances: [(); 2].map(|()| rng.random_range(0.0..0.35)),
        }
    }

    fn chance(&self, empties: u32, exact_from: u32) -> f64 {
        // Exploring costs an exact label nothing.
        if empties <= exact_from { 0.3 } else { self.chances[empties as usize % 2] }
    }

    /// A random move, the likelier the better it looks.
    fn explore(&self, search: &mut dyn DatagenSearch, board: Board, rng: &mut impl Rng) -> Square {
        let looks: ArrayVec<(Eval, Square), 64> =
            board.moves().map(|at| (-search.predict(board.play(at)).score, at)).collect();
        let top = looks.iter().map(|&(score, _)| score).fold(-Eval::INFINITY, Eval::max);
        loop {
            let (score, square) = looks[rng.random_range(0..looks.len())];
            let loss = (top - score).discs() / self.temperature.discs();
            if rng.random_bool(1.0 / (1.0 + loss * loss)) {
                return square;
            }
        }
    }
}
