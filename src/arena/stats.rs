//! Scores, Elo and the sequential probability ratio test (SPRT).
//!
//! The two games of an opening are not independent, so the interval and the test count pairs,
//! which have five outcomes (the pentanomial model).

use std::cmp::Ordering;
use std::fmt;
use std::ops::Add;

use serde::Serialize;

use antumbra_core::board::Discs;

/// The normal deviate that leaves 2.5% in each tail.
const Z_95: f64 = 1.959_963_984_540_054;

/// The share of the points that each kind of pair earns.
const PAIR_SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// One engine's results against another, or against several.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct MatchStats {
    pub(crate) wins: u32,
    pub(crate) draws: u32,
    pub(crate) losses: u32,
    /// How many pairs of games earned 0, 1/2, 1, 3/2 and 2 points.
    pub(crate) pairs: [u32; 5],
    /// The games that reached their end, and the sum of their margins.
    played_out: u32,
    discs: i64,
}

impl MatchStats {
    /// Counts a game. A forfeited one has no margin.
    pub(super) fn add_game(&mut self, result: Ordering, margin: Option<Discs>) {
        match result {
            Ordering::Greater => self.wins += 1,
            Ordering::Equal => self.draws += 1,
            Ordering::Less => self.losses += 1,
        }
        if let Some(margin) = margin {
            self.played_out += 1;
            self.discs += i64::from(margin.get());
        }
    }

    /// Counts two games, already added, as the pair of one opening.
    pub(super) fn add_pair(&mut self, results: [Ordering; 2]) {
        self.pairs[(2 + results[0] as i8 + results[1] as i8) as usize] += 1;
    }

    pub(crate) fn games(&self) -> u32 {
        self.wins + self.draws + self.losses
    }

    /// The same games, as the opponent sees them.
    pub(super) fn reversed(mut self) -> MatchStats {
        self.pairs.reverse();
        MatchStats { wins: self.losses, losses: self.wins, discs: -self.discs, ..self }
    }

    /// The share of the points, from 0 to 1; `None` with no games.
    pub(crate) fn score(&self) -> Option<f64> {
        let points = f64::from(self.wins) + f64::from(self.draws) / 2.0;
        (self.games() > 0).then(|| points / f64::from(self.games()))
    }

    /// The logistic Elo difference; `None` at 0% or 100%.
    pub(crate) fn elo(&self) -> Option<f64> {
        elo_of(self.score()?)
    }

    /// The ends of the 95% interval of [`elo`](MatchStats::elo). An end is `None` if it is unbounded,
    /// as both are when the pairs show no spread to judge by.
    pub(crate) fn interval(&self) -> [Option<f64>; 2] {
        let kinds = self.pairs.iter().filter(|&&count| count > 0).count();
        let Some(score) = self.score().filter(|_| kinds > 1) else { return [None; 2] };
        let counts = self.pairs.map(f64::from);
        let pairs: f64 = counts.iter().sum();
        let mean = weighted(&counts, |earned| earned) / pairs;
        let variance = weighted(&counts, |earned| (earned - mean).powi(2)) / pairs;
        let half_width = Z_95 * (variance / pairs).sqrt();
        [elo_of(score - half_width), elo_of(score + half_width)]
    }

    /// The mean final margin in discs, over the games that were played to their end.
    pub(crate) fn mean_margin(&self) -> Option<f64> {
        (self.played_out > 0).then(|| self.discs as f64 / f64::from(self.played_out))
    }
}

impl Add for MatchStats {
    type Output = MatchStats;

    fn add(self, other: MatchStats) -> MatchStats {
        MatchStats {
            wins: self.wins + other.wins,
            draws: self.draws + other.draws,
            losses: self.losses + other.losses,
            pairs: std::array::from_fn(|kind| self.pairs[kind] + other.pairs[kind]),
            played_out: self.played_out + other.played_out,
            discs: self.discs + other.discs,
        }
    }
}

/// Writes `+12 =1 -7`.
impl fmt::Display for MatchStats {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("+{} ={} -{}", self.wins, self.draws, self.losses))
    }
}

fn elo_of(score: f64) -> Option<f64> {
    (0.0 < score && score < 1.0).then(|| 400.0 * (score / (1.0 - score)).log10())
}

fn score_of(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

/// The sum, over every pair, of a function of its score.
fn weighted(counts: &[f64; 5], of: impl Fn(f64) -> f64) -> f64 {
    counts.iter().zip(PAIR_SCORES).map(|(count, earned)| count * of(earned)).sum()
}

/// A sequential test of whether the first engine leads by `elo1`, or only by `elo0`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sprt {
    pub(super) elo0: f64,
    pub(super) elo1: f64,
}

/// The hypothesis that a test accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum SprtDecision {
    H0,
    H1,
}

impl Sprt {
    /// The test ends when the log-likelihood ratio is this far from zero: ln(0.95 / 0.05).
    pub(super) const BOUND: f64 = 2.944_438_979_166_440_3;

    /// `None` unless the bounds rise, and lie within 1,000 Elo of zero.
    pub(crate) fn new(elo0: f64, elo1: f64) -> Option<Sprt> {
        (-1000.0 <= elo0 && elo0 < elo1 && elo1 <= 1000.0).then_some(Sprt { elo0, elo1 })
    }

    /// The generalised log-likelihood ratio. The usual normal approximation would divide by the
    /// variance, and so decide at once when the first few pairs happen to agree.
    pub(super) fn llr(&self, pairs: [u32; 5]) -> f64 {
        if pairs == [0; 5] {
            return 0.0;
        }
        // An outcome that has not been seen must stay possible.
        let counts = pairs.map(|count| f64::from(count).max(1e-3));
        log_likelihood_loss(&counts, score_of(self.elo0))
            - log_likelihood_loss(&counts, score_of(self.elo1))
    }

    pub(super) fn decide(&self, pairs: [u32; 5]) -> Option<SprtDecision> {
        let llr = self.llr(pairs);
        (llr.abs() >= Sprt::BOUND).then_some(if llr > 0.0 {
            SprtDecision::H1
        } else {
            SprtDecision::H0
        })
    }
}

/// The log-likelihood lost by insisting that the true mean score is `mean`.
///
/// The likeliest such distribution divides each observed frequency by `1 + lambda * (score - mean)`.
/// Bisection finds the Lagrange multiplier `lambda` that gives it that mean.
fn log_likelihood_loss(counts: &[f64; 5], mean: f64) -> f64 {
    let (mut low, mut high) = (-1.0 / (1.0 - mean), 1.0 / mean);
    for _ in 0..50 {
        let lambda = f64::midpoint(low, high);
        if weighted(counts, |earned| (earned - mean) / (1.0 + lambda * (earned - mean))) > 0.0 {
            low = lambda;
        } else {
            high = lambda;
        }
    }
    let lambda = f64::midpoint(low, high);
    weighted(counts, |earned| (lambda * (earned - mean)).ln_1p())
}

#[cfg(test)]
mod tests {
    use rand::distr::{Distribution, weighted::WeightedIndex};

    use super::*;
    use antumbra_core::board::testing::seeded;

    fn stats(pairs: [u32; 5]) -> MatchStats {
        let [lost, half, split, most, won] = pairs;
        let (wins, losses) = (split + most + 2 * won, split + half + 2 * lost);
        MatchStats { wins, draws: half + most, losses, pairs, ..MatchStats::default() }
    }

    /// The values come from SciPy: the interval from `norm.interval` over the pairs' scores, and
    /// the ratio from maximising each hypothesis's likelihood directly, with SLSQP.
    #[test]
    fn the_figures_match_independent_values() {
        for (pairs, (elo0, elo1), elos, llr) in [
            ([5, 2, 20, 3, 20], (0.0, 10.0), [111.369, 44.884, 186.945], 0.8197),
            ([120, 31, 480, 25, 95], (-5.0, 5.0), [-12.960, -26.696, 0.736], -2.6394),
            ([1500, 210, 6100, 240, 1650], (0.0, 5.0), [5.911, 1.902, 9.921], 4.0748),
            ([30, 4, 12, 1, 3], (0.0, 50.0), [-224.972, -327.430, -148.711], -6.5092),
        ] {
            let [low, high] = stats(pairs).interval();
            for (found, expected) in [stats(pairs).elo(), low, high].into_iter().zip(elos) {
                assert!((found.unwrap() - expected).abs() < 1e-3, "{pairs:?}: {found:?}");
            }
            let found = Sprt::new(elo0, elo1).unwrap().llr(pairs);
            assert!((found - llr).abs() < 1e-3, "{pairs:?}: {found}");
        }
    }

    #[test]
    fn lopsided_results_have_no_false_precision() {
        assert_eq!((MatchStats::default().elo(), stats([0, 0, 0, 0, 9]).elo()), (None, None));
        assert_eq!(stats([0, 0, 3, 0, 0]).interval(), [None; 2]);
        assert!(matches!(stats([0, 0, 1, 0, 9]).interval(), [Some(_), None]));
    }

    /// With every pair won, the ratio is that of the two scores, once for each pair.
    #[test]
    fn a_clean_sweep_takes_many_pairs_to_decide() {
        let sprt = Sprt::new(0.0, 50.0).unwrap();
        let needed = (19f64.ln() / (score_of(50.0) / 0.5).ln()).ceil() as u32;
        assert_eq!(sprt.decide([0, 0, 0, 0, needed - 1]), None);
        assert_eq!(sprt.decide([0, 0, 0, 0, needed]), Some(SprtDecision::H1));
    }

    /// The share of simulated tests that decide wrongly, when the truth is one of the bounds.
    /// `split` is the share of pairs that the opening decides, whoever plays it.
    fn error_rate(sprt: Sprt, truth: SprtDecision, split: f64, runs: u32) -> f64 {
        let score = score_of(if truth == SprtDecision::H0 { sprt.elo0 } else { sprt.elo1 });
        let (decisive, lean) = ((1.0 - split - 0.1) / 2.0, score - 0.5);
        let pair =
            WeightedIndex::new([decisive - lean, 0.05, split, 0.05, decisive + lean]).unwrap();
        let mut rng = seeded(1);
        let mut decide = || {
            let mut pairs = [0; 5];
            loop {
                pairs[pair.sample(&mut rng)] += 1;
                if let Some(decision) = sprt.decide(pairs) {
                    return decision;
                }
            }
        };
        (0..runs).filter(|_| decide() != truth).count() as f64 / f64::from(runs)
    }

    #[test]
    fn the_test_keeps_its_error_rates() {
        let runs = if cfg!(debug_assertions) { 400 } else { 2000 };
        let standard_error = (0.05 * 0.95 / f64::from(runs)).sqrt();
        for split in [0.4, 0.7] {
            for truth in [SprtDecision::H0, SprtDecision::H1] {
                let rate = error_rate(Sprt::new(0.0, 30.0).unwrap(), truth, split, runs);
                println!("{truth:?} true, {split} of pairs split: {rate} wrong");
                // Overshooting a bound makes the test a little safer than it promises, but a far
                // lower rate would mean wasted games.
                let allowed = 0.02..0.05 + 3.0 * standard_error;
                assert!(allowed.contains(&rate), "{truth:?}, {split}: {rate}");
            }
        }
    }
}
