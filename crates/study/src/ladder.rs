//! The levels in order of strength, for `adaptive` and for ratings.

use std::cmp::Ordering;

use antumbra_core::engine::Level;

/// Each step with its Elo rating, added up from the scores between steps in `docs/benchmarks.md`.
const LADDER: [(Level, f64); 19] = [
    (Level::Dawn, 0.0),
    (Level::Novice(1), 190.0),
    (Level::Novice(2), 290.0),
    (Level::Novice(3), 420.0),
    (Level::Dusk, 580.0),
    (Level::Skill(1), 740.0),
    (Level::Skill(2), 900.0),
    (Level::Skill(3), 1060.0),
    (Level::Skill(4), 1230.0),
    (Level::Skill(5), 1390.0),
    (Level::Skill(6), 1480.0),
    (Level::Skill(7), 1660.0),
    (Level::Skill(8), 1740.0),
    (Level::Skill(9), 1920.0),
    (Level::Skill(10), 2030.0),
    (Level::Depth(6), 2360.0),
    (Level::Depth(8), 2610.0),
    (Level::Depth(10), 2730.0),
    (Level::Depth(12), 2860.0),
];
/// Measured levels that are no steps of it.
const OTHERS: [(Level, f64); 2] = [(Level::Depth(2), 1880.0), (Level::Depth(4), 2140.0)];

/// The named steps, weakest first.
pub fn named_steps() -> impl Iterator<Item = Level> {
    LADDER.into_iter().map(|(level, _)| level).filter(|level| level.is_named())
}

/// A level's rating, if it has been measured.
pub fn rating(level: Level) -> Option<f64> {
    LADDER.iter().chain(&OTHERS).find(|step| step.0 == level).map(|step| step.1)
}

/// The step whose rating is nearest.
pub fn nearest(rating: f64) -> Level {
    let distance = |step: &(Level, f64)| (step.1 - rating).abs();
    LADDER.iter().min_by(|a, b| distance(a).total_cmp(&distance(b))).map_or(Level::Dawn, |it| it.0)
}

/// The next opponent after a game against `level`: a step up for a win, and down for a loss.
pub fn after(level: Level, result: Ordering) -> Level {
    let at = LADDER.iter().position(|step| step.0 == level);
    at.and_then(|at| LADDER.get(at.checked_add_signed(result as isize)?)).map_or(level, |it| it.0)
}

/// A rating, with its 95% margin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    pub elo: f64,
    pub margin: f64,
}

impl Rating {
    /// The likeliest rating for these points, from 0 to 1, against these ratings. One draw against
    /// their mean is added, so that a player who has won or lost every game has a rating too.
    pub fn estimate(games: &[(f64, f64)]) -> Option<Rating> {
        let mean = games.iter().map(|game| game.0).sum::<f64>() / games.len() as f64;
        let games = || games.iter().copied().chain([(mean, 0.5)]);
        let expected = |elo: f64, other: f64| 1.0 / (1.0 + 10_f64.powf((other - elo) / 400.0));
        let (mut low, mut high) = (-3000.0, 6000.0);
        while high - low > 0.1 {
            let elo = (low + high) / 2.0;
            let surplus: f64 = games().map(|(other, points)| points - expected(elo, other)).sum();
            *(if surplus > 0.0 { &mut low } else { &mut high }) = elo;
        }
        // The Fisher information of the logistic model.
        let variance = |(other, _)| expected(low, other) * expected(other, low);
        let margin =
            1.96 * 400.0 / std::f64::consts::LN_10 / games().map(variance).sum::<f64>().sqrt();
        mean.is_finite().then_some(Rating { elo: low, margin })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rating_follows_from_the_score() {
        let mut games = [[(1000.0, 1.0); 300].as_slice(), &[(1000.0, 0.0); 100]].concat();
        let Rating { elo, margin } = Rating::estimate(&games).unwrap();
        assert_eq!((elo.round(), margin.round()), (1190.0, 39.0));
        games.truncate(3);
        assert_eq!(Rating::estimate(&games).unwrap().elo.round(), 1338.0);
        assert_eq!(Rating::estimate(&[]), None);
    }

    #[test]
    fn the_ladder_rises_and_has_two_ends() {
        assert!(LADDER.is_sorted_by(|a, b| a.1 < b.1));
        assert_eq!(after(Level::Novice(3), Ordering::Greater), Level::Dusk);
        assert_eq!(after(Level::Dusk, Ordering::Equal), Level::Dusk);
        assert_eq!(after(Level::Dawn, Ordering::Less), Level::Dawn);
        assert_eq!(after(Level::Depth(12), Ordering::Greater), Level::Depth(12));
    }
}
