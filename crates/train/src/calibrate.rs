//! Fitting ProbCut's model of the error to a set of weights.

use std::io;

use indicatif::ProgressBar;

use super::Workshop;
use super::samples::Sample;
use antumbra_core::board::Eval;
use antumbra_core::eval::Spread;
use antumbra_core::search::Quick;

const DEPTHS: [u32; 7] = [2, 3, 4, 5, 6, 8, 10];
const SOLVED_FROM: u32 = 18;

/// How far two searches of one position were apart.
struct Gap {
    empties: u32,
    shallow: u32,
    deep: u32,
    discs: f32,
}

/// Searches about `count` of the close positions among `samples` to several depths.
pub fn calibrate(
    samples: &[Sample],
    count: usize,
    workshop: &Workshop,
    bar: &ProgressBar,
) -> io::Result<Spread> {
    let is_close = |sample: &&Sample| sample.score().abs() < Eval::whole(16);
    let spaced = samples.iter().step_by((samples.len() / (2 * count)).max(1));
    let chosen: Vec<&Sample> = spaced.filter(is_close).collect();
    bar.set_length(chosen.len() as u64);
    let gaps: Vec<Gap> = workshop
        .map(&chosen, bar, |sample, search| gaps(**sample, search))?
        .into_iter()
        .flatten()
        .collect();

    let shapes = (1..=24).flat_map(|half_depth| (0..8).map(move |noise| (half_depth, noise)));
    let fits = shapes.map(|(half_depth, noise)| fit(&gaps, half_depth as f32, noise as f32 * 0.05));
    Ok(fits.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(Spread::GUESS, |(spread, _)| spread))
}

fn gaps(sample: Sample, search: &mut dyn Quick) -> Vec<Gap> {
    let (board, empties) = (sample.board(), sample.empties() as u32);
    let mut scores = vec![(0, search.standing(board))];
    let depths = DEPTHS.into_iter().filter(|&depth| depth + 4 < empties);
    for depth in depths.chain((empties <= SOLVED_FROM).then_some(empties)) {
        scores.push((depth, search.best(board, depth, sample.score()).1));
    }
    let pairs = scores.iter().flat_map(|low| scores.iter().map(move |high| (low, high)));
    let used = pairs.filter(|(low, high)| 2 * low.0 <= high.0 && low.0 < high.0);
    used.map(|(low, high)| Gap {
        empties,
        shallow: low.0,
        deep: high.0,
        discs: (high.1 - low.1).discs() as f32,
    })
    .collect()
}

/// The best doubts for one shape of the model, and how badly the whole then fits.
fn fit(gaps: &[Gap], half_depth: f32, noise: f32) -> (Spread, f64) {
    let mut spread = Spread { half_depth, noise, ..Spread::GUESS };
    // A made-up gap at each knot leaves the guess in place where there is no data.
    let mut sums = Spread::GUESS.doubt.map(|doubt| (f64::from(doubt * doubt), 1.0));
    for gap in gaps {
        let scaled = f64::from(gap.discs / spread.share(gap.empties, gap.shallow, gap.deep));
        let (squares, count) = &mut sums[(gap.empties as usize + 2) / 4];
        (*squares, *count) = (*squares + scaled * scaled, *count + 1.0);
    }
    spread.doubt = sums.map(|(squares, count)| (squares / count).sqrt().min(128.0) as f32);
    let misfit = |gap: &Gap| {
        let expected = spread.between(gap.empties, gap.shallow, gap.deep).discs().max(0.01);
        f64::from(gap.discs * gap.discs) / expected + expected
    };
    (spread, gaps.iter().map(misfit).sum())
}
