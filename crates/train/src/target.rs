//! The training target: TD(λ) over the search scores of a game, with a soft maximum over the moves.
//!
//! ```text
//! surprise = λ * (the next position's target - search score)
//! target = soft_max(search score + surprise, each rival move's score + 0.4 * surprise)
//! ```
//!
//! Exact endings thus work their way back through a game, and a move that turns out badly costs
//! only as much as the next best. After an exploring move the rest of the game says nothing about
//! the position, so there is no surprise.

use antumbra_core::board::Eval;
use antumbra_core::search::DatagenSearch;

use crate::sample::Sample;

/// The moves of one position err alike, so the rivals share this much of a surprise, in hundredths.
const SHARED_SURPRISE: i32 = 40;
/// Moves this close add to each other's worth, in hundredths of the search's sigma.
const SOFTNESS: i32 = 120;

/// λ, in hundredths.
#[derive(Clone, Copy, Debug)]
pub struct TdLambda(pub u8);

/// Sets the targets of a game, from its last position to its first, and searches for their rivals.
pub(crate) fn back_up_targets(
    samples: &mut [Sample],
    td_lambda: TdLambda,
    search: &mut dyn DatagenSearch,
) {
    set_targets(samples, td_lambda, |sample, surprise| {
        let (board, score, depth) = (sample.board(), sample.search_score(), sample.depth());
        if depth as usize >= sample.empties() {
            return score;
        }
        let width = search.sigma(board, depth).percent(SOFTNESS);
        let (played, shared) = (score + surprise, surprise.percent(SHARED_SURPRISE));
        let rivals = search.rivals(board, sample.best(), depth, played - shared - width);
        let rivals = rivals.into_iter().map(|rival| rival.min(score) + shared);
        rivals.fold(played, |a, b| soft_max(a, b, width)).clamp(-Eval::MAX, Eval::MAX)
    });
}

/// As `back_up_targets`, for games that follow one another, with no rivals and so no search.
pub(crate) fn blend_targets(samples: &mut [Sample], td_lambda: TdLambda) {
    set_targets(samples, td_lambda, |sample, surprise| sample.search_score() + surprise);
}

/// Gives each sample the `target` for its surprise.
fn set_targets(
    samples: &mut [Sample],
    TdLambda(lambda): TdLambda,
    mut target: impl FnMut(Sample, Eval) -> Eval,
) {
    let mut next: Option<Sample> = None;
    for sample in samples {
        let (after, score) = (sample.board().play(sample.best()), sample.search_score());
        let next_target: Eval = match next {
            Some(next) if next.board() == after => -next.target(),
            Some(next) if next.board() == after.pass() && after.must_pass() => next.target(),
            _ => score,
        };
        *sample = sample.with_target(target(*sample, (next_target - score).percent(lambda.into())));
        next = Some(*sample);
    }
}

/// `max(a, b) + (width - |a - b|)² / (4 * width)`, where they are within `width` of each other.
///
/// Of two uncertain scores, the greater is on average above both estimates.
fn soft_max(a: Eval, b: Eval, width: Eval) -> Eval {
    let overlap = (width - (a - b).abs()).units().max(0);
    a.max(b) + Eval::from_units(overlap * overlap / (4 * width.units()).max(1))
}

#[cfg(test)]
mod tests {
    use antumbra_core::board::Square::*;
    use antumbra_core::board::testing::after;
    use antumbra_core::board::{Board, Discs, Square};
    use antumbra_core::eval::Prediction;
    use antumbra_core::search::{MoveScores, OrderingSample};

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

    /// A search in which every position has one rival move, and a soft maximum is 6 discs wide.
    struct OneRival(Eval);

    impl DatagenSearch for OneRival {
        fn rivals(&mut self, _: Board, _: Square, _: u32, floor: Eval) -> MoveScores {
            Some(self.0).into_iter().filter(|&score| score > floor).collect()
        }

        fn sigma(&mut self, _: Board, _: u32) -> Eval {
            Eval::whole(5)
        }

        fn predict(&mut self, _: Board) -> Prediction {
            unreachable!()
        }

        fn best(&mut self, _: Board, _: u32, _: Eval) -> (Square, Eval) {
            unreachable!()
        }

        fn nodes(&mut self) -> u64 {
            unreachable!()
        }

        fn ordering_samples(&mut self, _: Board, _: Discs) -> Vec<OrderingSample> {
            unreachable!()
        }
    }

    #[test]
    fn a_rival_cushions_a_bad_surprise_and_adds_to_an_equal_move() {
        for (outcome, rival, target) in
            [(-20, -2, -10.0), (-20, -30, -20.0), (0, 0, 1.5), (0, -3, 0.375), (20, -2, 20.0)]
        {
            let solved = Sample::new(after("f5d6").board(), Eval::whole(-outcome), C3, 58);
            let mut game = [solved, Sample::new(after("f5").board(), Eval::ZERO, D6, 2)];
            back_up_targets(&mut game, TdLambda(100), &mut OneRival(Eval::whole(rival)));
            assert_eq!((game[0], game[1].target().discs()), (solved, target));
        }
    }
}
