//! Searching a position again, harder, when the next position's score contradicts it.
//!
//! A move has two scores: one from the search of its position, and the negated score of the next
//! position, which looks further. The *jump* is their difference. The loss does not explain it, so
//! a large jump shows that the first search misjudged the position.

use antumbra_core::board::{Eval, Move};
use antumbra_core::engine::{Level, Query};

use super::position::ReviewedPosition;

/// The least jump that is more than the usual noise of an estimate.
const LARGE_JUMP: Eval = Eval::whole(4);
/// The step between two final scores.
const STEP: Eval = Eval::whole(2);
/// The plies that a re-search adds.
const EXTRA_DEPTH: u8 = 4;
/// The most empties beyond [`Query::exact_from`] to solve. Each more than doubles the cost.
const EXTRA_EMPTIES: usize = 2;

/// A move of the game, with what is known of the position after it.
pub(super) struct Research<'a> {
    pub(super) played: Move,
    pub(super) next: &'a ReviewedPosition,
}

impl Research<'_> {
    /// Improves on the first search, by a deeper one and then by a solve, as far as is called for.
    pub(super) fn run(
        &self,
        mut found: ReviewedPosition,
        query: Query,
        mut search: impl FnMut(&Query) -> ReviewedPosition,
    ) -> ReviewedPosition {
        // A limit on time or nodes is the most that a position may take, and it has been spent.
        let is_bounded = Query { level: None, ..query }.has_limit();
        if is_bounded || found.verdict.exact().is_some() {
            return found;
        }
        let empties = found.position.empties().len();
        let is_next_exact = self.next.verdict.exact().is_some();
        let can_solve = is_next_exact && empties <= query.exact_from + EXTRA_EMPTIES;
        // Only the move played has a second score. Just before the solved positions, where
        // estimates are at their worst, a better move can be underrated with no jump to show it.
        let is_horizon = can_solve && empties == query.exact_from + 1;

        if let Some(Level::Depth(depth)) = query.level
            && (is_horizon || self.jump(&found) >= if is_next_exact { STEP } else { LARGE_JUMP })
        {
            let level = Level::Depth(depth.saturating_add(EXTRA_DEPTH));
            found = search(&Query { level: Some(level), ..query });
        }
        let is_doubtful = match is_horizon {
            true => self.jump(&found).max(self.loss(&found)) >= STEP,
            false => self.jump(&found) >= LARGE_JUMP,
        };
        if can_solve && is_doubtful && found.verdict.exact().is_none() {
            found = search(&Query { exact_from: empties, ..query });
        }
        found
    }

    fn score_of_played(&self, found: &ReviewedPosition) -> Eval {
        found.line(self.played).map_or(found.verdict, |line| line.verdict).eval()
    }

    fn jump(&self, found: &ReviewedPosition) -> Eval {
        (self.score_of_played(found) + self.next.verdict.eval()).abs()
    }

    fn loss(&self, found: &ReviewedPosition) -> Eval {
        found.verdict.eval() - self.score_of_played(found)
    }
}

#[cfg(test)]
mod tests {
    use antumbra_core::board::testing::{played, seeded};
    use antumbra_core::board::{Discs, Verdict};
    use antumbra_core::engine::{Engine, Options, Stop};

    use super::*;

    /// The level and exact empties of each re-search, if every search scores the move played at 0
    /// and the best move at `loss`.
    fn searches(query: Query, empties: usize, loss: i32, next: Verdict) -> Vec<(String, usize)> {
        let position = played(&mut seeded(1), empties);
        let mut engine = Engine::new(&Options { hash_mb: 1, ..Options::default() }).unwrap();
        let shallow = Query::at(Level::Depth(1));
        let mut lines = engine.analyze(position, &shallow, &Stop::new(), |_| {}).lines;
        lines[0].verdict = Verdict::Estimate(Eval::ZERO);
        let (mv, verdict) = (lines[0].mv, Verdict::Estimate(Eval::whole(loss)));
        let found = ReviewedPosition { ply: 0, position, verdict, lines };
        let next = &ReviewedPosition { verdict: next, ..found.clone() };
        let mut asked = Vec::new();
        Research { played: mv, next }.run(found.clone(), query, |query| {
            asked.push((query.level.unwrap().to_string(), query.exact_from));
            found.clone()
        });
        asked
    }

    #[test]
    fn a_jump_calls_for_a_deeper_search_and_then_for_a_solve_if_one_is_in_reach() {
        let query = Query { exact_from: 22, ..Query::at(Level::Depth(12)) };
        let proven = |discs| Verdict::Proven(Discs::new(discs).unwrap());
        let estimate = |discs| Verdict::Estimate(Eval::whole(discs));
        for (empties, loss, next, expected) in [
            (40, 10, estimate(3), &[][..]),
            (40, 0, estimate(-4), &[("16", 22)]),
            (23, 0, proven(0), &[("16", 22)]),
            (23, 0, proven(2), &[("16", 22), ("12", 23)]),
            (23, 2, proven(0), &[("16", 22), ("12", 23)]),
            (24, 8, proven(0), &[]),
            (24, 0, proven(2), &[("16", 22)]),
            (24, 0, proven(-4), &[("16", 22), ("12", 24)]),
            (25, 0, proven(8), &[("16", 22)]),
            (52, 0, proven(-64), &[("16", 22)]),
        ] {
            let asked = searches(query, empties, loss, next);
            let asked = Vec::from_iter(asked.iter().map(|(level, exact)| (&**level, *exact)));
            assert_eq!(asked, expected, "{empties} empties, loss {loss}, then {next}");
        }
        assert_eq!(searches(Query { nodes: Some(9), ..query }, 23, 0, proven(8)), []);
    }
}
