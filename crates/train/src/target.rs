//! The training target: TD(λ) over the search scores of a game.
//!
//! ```text
//! target = (1 - λ) * search score + λ * the next position's target
//! ```
//!
//! That holds wherever the best move was played. After an exploring move the rest of the game says
//! nothing about the position, so its target is its search score. Exact endings thus work their
//! way back through a game, which makes a target worth a much deeper search.

use antumbra_core::board::Eval;

use crate::sample::Sample;

/// λ, in hundredths.
#[derive(Clone, Copy, Debug)]
pub struct TdLambda(pub u8);

/// Sets the targets of games that follow one another, each from its last position to its first.
pub(crate) fn blend_targets(samples: &mut [Sample], TdLambda(lambda): TdLambda) {
    let mut next: Option<Sample> = None;
    for sample in samples {
        let (after, score) = (sample.board().play(sample.best()), sample.search_score());
        let next_target: Eval = match next {
            Some(next) if next.board() == after => -next.target(),
            Some(next) if next.board() == after.pass() && after.must_pass() => next.target(),
            _ => score,
        };
        *sample = sample.with_target(score + (next_target - score).percent(lambda.into()));
        next = Some(*sample);
    }
}

#[cfg(test)]
mod tests {
    use antumbra_core::board::Square::*;
    use antumbra_core::board::testing::after;

    use super::*;

    #[test]
    fn a_target_takes_from_the_next_only_where_the_best_move_was_played() {
        let sample =
            |moves, discs, best| Sample::new(after(moves).board(), Eval::whole(discs), best, 2);
        let mut game = [
            sample("f5d6c3", 8, D3),
            sample("f5d6", 0, C3),
            sample("f5", 2, D6),
            sample("", 1, D3),
        ];
        for (lambda, targets) in [(50, [8, -4, 3, 1]), (100, [8, -8, 8, 1]), (0, [8, 0, 2, 1])] {
            blend_targets(&mut game, TdLambda(lambda));
            assert_eq!(game.map(Sample::target), targets.map(Eval::whole));
        }
    }
}
