//! Fitting ProbCut's model of the error to a set of weights.

use std::io;

use crate::datagen::DatagenPool;
use crate::progress::progress;
use crate::sample::Sample;
use antumbra_core::board::Eval;
use antumbra_core::engine::Options;
use antumbra_core::eval::{Prediction, ProbCutModel, Weights};
use antumbra_core::search::DatagenSearch;

const DEPTHS: [u32; 10] = [2, 3, 4, 5, 6, 8, 10, 12, 14, 16];
const SOLVED_FROM: u32 = 22;
/// No deeper search of a position starts after this many nodes. Only a poor network gets there.
const NODE_LIMIT: u64 = 500_000;

/// How far two searches of one position were apart, divided by its uncertainty.
struct SearchPair {
    empties: u32,
    shallow: u32,
    deep: u32,
    discs: f32,
}

/// Fits the model of `weights` anew, by searching about `count` of the close positions among
/// `samples` to several depths.
pub fn calibrate(
    weights: &mut Weights,
    samples: &[Sample],
    count: usize,
    options: &Options,
) -> io::Result<()> {
    let (pool, bar) = (DatagenPool::new(weights, options)?, progress("calibrating"));
    let is_close = |sample: &&Sample| sample.target().abs() < Eval::whole(16);
    let spaced = samples.iter().step_by((samples.len() / (2 * count)).max(1));
    let chosen: Vec<&Sample> = spaced.filter(is_close).collect();
    if 2 * chosen.len() < count {
        log::warn!("the calibration has only {} close positions to search", chosen.len());
    }
    bar.set_length(chosen.len() as u64);
    let pairs: Vec<SearchPair> = pool
        .map(&chosen, &bar, |sample, search| pairs(**sample, search))?
        .into_iter()
        .flatten()
        .collect();

    let shapes = (1..=24).flat_map(|half_depth| (0..8).map(move |noise| (half_depth, noise)));
    let probcut = weights.probcut_mut();
    let fits = shapes.map(|(half_depth, noise)| {
        let (half_depth, noise) = (half_depth as f32, noise as f32 * 0.05);
        fit(&pairs, ProbCutModel { half_depth, noise, ..*probcut })
    });
    if let Some((best, _)) = fits.min_by(|a, b| a.1.total_cmp(&b.1)).filter(|_| !pairs.is_empty()) {
        *probcut = best;
    }
    log::info!("{probcut:?}");
    Ok(())
}

fn pairs(sample: Sample, search: &mut dyn DatagenSearch) -> Vec<SearchPair> {
    let (board, empties) = (sample.board(), sample.empties() as u32);
    let Prediction { score: static_eval, uncertainty } = search.predict(board);
    let mut scores = vec![(0, static_eval)];
    let depths = DEPTHS.into_iter().filter(|&depth| depth + 4 < empties);
    for depth in depths.chain((empties <= SOLVED_FROM).then_some(empties)) {
        if search.nodes() > NODE_LIMIT {
            break;
        }
        scores.push((depth, search.best(board, depth, sample.target()).1));
    }
    let pairs = scores.iter().flat_map(|low| scores.iter().map(move |high| (low, high)));
    let used = pairs.filter(|(low, high)| 2 * low.0 <= high.0 && low.0 < high.0);
    used.map(|(low, high)| SearchPair {
        empties,
        shallow: low.0,
        deep: high.0,
        discs: (high.1 - low.1).discs() as f32 / uncertainty.factor(),
    })
    .collect()
}

/// The best static sigmas for one shape of the model, and how badly the whole then fits.
fn fit(pairs: &[SearchPair], mut probcut: ProbCutModel) -> (ProbCutModel, f64) {
    // A made-up observation at each knot leaves its sigma in place where there is no data.
    let mut sums = probcut.static_sigma.map(|sigma| (f64::from(sigma * sigma), 1.0));
    for pair in pairs {
        let scaled =
            f64::from(pair.discs / probcut.sigma_ratio(pair.empties, pair.shallow, pair.deep));
        let (squares, count) = &mut sums[(pair.empties as usize + 2) / 4];
        (*squares, *count) = (*squares + scaled * scaled, *count + 1.0);
    }
    probcut.static_sigma = sums.map(|(squares, count)| (squares / count).sqrt().min(128.0) as f32);
    let misfit = |pair: &SearchPair| {
        let expected = probcut.sigma(pair.empties, pair.shallow, pair.deep).discs().max(0.01);
        f64::from(pair.discs * pair.discs) / expected + expected
    };
    (probcut, pairs.iter().map(misfit).sum())
}

#[cfg(test)]
mod tests {
    use antumbra_core::board::testing::{played, seeded};

    use super::*;

    #[test]
    fn a_calibration_changes_only_the_sigmas_that_it_has_positions_for() {
        let board = played(&mut seeded(1), 12).board();
        let sample = Sample::new(board, Eval::ZERO, board.moves().first().unwrap(), 2);
        let mut weights = Weights::built_in();
        let before = weights.probcut_mut().static_sigma;
        calibrate(&mut weights, &[sample], 1, &Options::default()).unwrap();
        let after = weights.probcut_mut().static_sigma;
        let changed = (0..before.len()).filter(|&at| (before[at] - after[at]).abs() > 1e-4);
        assert_eq!(Vec::from_iter(changed), [3]);
    }
}
