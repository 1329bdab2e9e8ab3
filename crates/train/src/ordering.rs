//! Fitting the costs that order the moves of small endings.
//!
//! Moves are imagined to be tried in a random order, the cheaper-looking the likelier to come
//! first. The expected size of the tree is then a smooth function of the costs, and is descended.

use std::path::Path;

use arrayvec::ArrayVec;
use indicatif::ProgressBar;
use rand::Rng;
use rand::seq::SliceRandom;

use crate::corpus::Corpus;
use crate::datagen::DatagenPool;
use crate::files::writing;
use crate::sample::Sample;
use antumbra_core::board::{Board, Eval, Symmetry};
use antumbra_core::eval::ordering_model::{
    MAX_MOBILITY, OrderingModel, PATTERNS, SHAPES, patterns,
};
use antumbra_core::search::{DatagenSearch, MoveCost, OrderingSample};
use antumbra_core::storage;

/// Ordering samples come from the proofs of positions with this many empties.
const ROOT_EMPTIES: usize = 17;
/// Deep in a larger proof, the bound is seldom near the score. So it is moved by up to this much.
const SCATTER_DISCS: u64 = 12;
const RATE: f32 = 0.7;
/// What a cost that makes a move e times less likely to come first is, in the stored bytes.
const STEPS: f32 = 6.0;

/// Gathers ordering samples from up to `count` of the positions of `corpus`.
pub fn gather(
    corpus: &Corpus,
    count: usize,
    pool: &DatagenPool,
    bar: &ProgressBar,
) -> anyhow::Result<Vec<OrderingSample>> {
    let roots = corpus.with_empties(ROOT_EMPTIES, count)?;
    bar.set_length(roots.len() as u64);
    let run = |sample: &Sample, search: &mut dyn DatagenSearch| {
        let shift =
            (sample.board().hash_key() % (2 * SCATTER_DISCS + 1)) as i32 - SCATTER_DISCS as i32;
        let alpha = (sample.search_score() + Eval::whole(shift)).clamp(-Eval::MAX, Eval::whole(62));
        search.ordering_samples(sample.board(), alpha.even_floor())
    };
    Ok(pool.map(&roots, bar, run)?.into_iter().flatten().collect())
}

/// The nodes that `costs` would spend on `samples`, as a multiple of the fewest possible.
pub fn node_ratio(costs: &OrderingModel, samples: &[OrderingSample]) -> f64 {
    let spent = |sample: &OrderingSample| {
        let mut moves = sample.moves.to_vec();
        moves.sort_by_cached_key(|attempt| {
            let next = sample.board.play(attempt.square);
            costs.of(patterns(next, next.moves()).each_ref(), next.moves())
        });
        let last = moves.iter().take_while(|attempt| !attempt.fails_high).count();
        moves.iter().take(last + 1).map(|attempt| f64::from(attempt.nodes)).sum::<f64>()
    };
    let fewest = |sample: &OrderingSample| {
        let successes = sample.moves.iter().filter(|attempt| attempt.fails_high);
        f64::from(successes.map(|attempt| attempt.nodes).min().unwrap_or(0))
    };
    samples.iter().map(spent).sum::<f64>() / samples.iter().map(fewest).sum::<f64>().max(1.0)
}

/// Fits new costs by Adagrad, at a rate that falls to zero.
pub fn fit(
    samples: &mut [OrderingSample],
    epochs: u32,
    rng: &mut impl Rng,
    bar: &ProgressBar,
) -> Box<OrderingModel> {
    let mut terms = vec![Term { value: 0.0, squares: 1.0 }; SHAPES * PATTERNS + MAX_MOBILITY + 1];
    let (usual, total) = (usual_nodes(samples), samples.len() as u64 * u64::from(epochs));
    bar.set_length(total);
    let mut done = 0;
    for _ in 0..epochs {
        samples.shuffle(rng);
        for sample in &*samples {
            let symmetry = Symmetry::ALL[rng.random_range(0..8)];
            let rate = RATE * (1.0 - done as f32 / total as f32);
            learn(&mut terms, sample, symmetry, rate, usual[sample.board.empties().len()]);
            done += 1;
        }
        bar.set_position(done);
    }
    let mut costs: Box<OrderingModel> = bytemuck::zeroed_box();
    let (patterns, mobility) = terms.split_at(SHAPES * PATTERNS);
    for (byte, term) in costs.patterns.as_flattened_mut().iter_mut().zip(patterns) {
        *byte = (128.0 + term.value * STEPS).round() as u8;
    }
    for (byte, term) in costs.mobility.iter_mut().zip(mobility) {
        *byte = (128.0 + term.value * STEPS / 2.0).round() as u8;
    }
    // Large numbers of moves are too rare to learn, so none costs less than a smaller one.
    for moves in 2..=MAX_MOBILITY {
        costs.mobility[moves] = costs.mobility[moves].max(costs.mobility[moves - 1]);
    }
    costs
}

/// Writes the bare bytes, which only a build reads.
pub fn save(path: &Path, costs: &OrderingModel) -> anyhow::Result<()> {
    writing(path, storage::save(path, |out| out.write_all(bytemuck::bytes_of(costs))))
}

#[derive(Clone, Copy)]
struct Term {
    value: f32,
    /// The sum of its squared gradients.
    squares: f32,
}

/// The mean size of an attempt, by empties. Every level of a tree multiplies its size alike.
fn usual_nodes(samples: &[OrderingSample]) -> [f32; 64] {
    let mut sums = [(0.0, 0.0); 64];
    for sample in samples {
        let (nodes, count) = &mut sums[sample.board.empties().len()];
        *nodes += sample.moves.iter().map(|attempt| f64::from(attempt.nodes)).sum::<f64>();
        *count += sample.moves.len() as f64;
    }
    sums.map(|(nodes, count)| (nodes / f64::max(count, 1.0)) as f32)
}

fn terms_of(board: Board) -> [usize; 4 * SHAPES + 1] {
    let patterns = patterns(board, board.moves());
    std::array::from_fn(|at| match patterns.get(at / 4) {
        Some(sides) => at / 4 * PATTERNS + usize::from(sides.indexes()[at % 4]),
        None => SHAPES * PATTERNS + board.moves().len().min(MAX_MOBILITY),
    })
}

fn learn(
    terms: &mut [Term],
    sample: &OrderingSample,
    symmetry: Symmetry,
    rate: f32,
    usual_nodes: f32,
) {
    let used =
        |attempt: &MoveCost| terms_of(sample.board.play(attempt.square).transformed(symmetry));
    let used: ArrayVec<_, { OrderingSample::MAX_MOVES }> = sample.moves.iter().map(used).collect();
    let costs: ArrayVec<f32, { OrderingSample::MAX_MOVES }> =
        used.iter().map(|used| used.iter().map(|&at| terms[at].value).sum()).collect();
    let savings = savings(&sample.moves, &costs);
    for place in 0..used[0].len() {
        // Moves often share a term, and then their pulls on it must cancel.
        for (first, at) in used.iter().map(|used| used[place]).enumerate() {
            if used[..first].iter().all(|earlier| earlier[place] != at) {
                let sharers = used.iter().zip(&savings).filter(|(used, _)| used[place] == at);
                let backprop = sharers.map(|(_, saving)| saving).sum::<f32>() / usual_nodes;
                let term = &mut terms[at];
                term.squares += backprop * backprop;
                term.value += rate * backprop / term.squares.sqrt();
            }
        }
    }
}

/// How fast the expected nodes fall as each move's cost rises.
fn savings(moves: &[MoveCost], costs: &[f32]) -> ArrayVec<f32, { OrderingSample::MAX_MOVES }> {
    let least = costs.iter().copied().fold(f32::MAX, f32::min);
    let moves = || moves.iter().zip(costs.iter().map(|cost| (least - cost).max(-30.0).exp()));
    let successes = || moves().filter(|(attempt, _)| attempt.fails_high);
    let odds: f32 = successes().map(|(_, odds)| odds).sum();
    let mean = successes().map(|(attempt, own)| own * attempt.nodes as f32).sum::<f32>() / odds;
    let of_failure = |(attempt, own): (&MoveCost, f32)| {
        let comes_first = own / (own + odds);
        // The true slope vanishes where a failure is sure to come first, so some is kept.
        attempt.nodes as f32 * comes_first * (1.0 - 0.7 * comes_first)
    };
    let failures: f32 = moves().filter(|(attempt, _)| !attempt.fails_high).map(of_failure).sum();
    let saving = |(attempt, own): (&MoveCost, f32)| match attempt.fails_high {
        true => own / odds * (attempt.nodes as f32 - mean - failures),
        false => of_failure((attempt, own)),
    };
    moves().map(saving).collect()
}
