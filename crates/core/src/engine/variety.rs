//! Varying the opening where the book does not: at low levels, at very high ones, and with no book.

use super::level::Level;
use super::player::{Choice, Engine};
use super::query::Query;
use crate::board::{Eval, Position};
use crate::search::{Analysis, Line, Stop};

/// Only a game's first eight moves vary, so play from a match's openings is not affected.
const MIN_EMPTIES: usize = 53;
/// How many of the best moves are candidates. The start has four that are symmetric.
const CANDIDATES: usize = 4;

impl Engine {
    /// As [`Engine::choose`], but a searched move early in the game is picked as a book move is:
    /// at random, within the spread of the best. `progress` hears of one line at a time, and last
    /// of the one that is played.
    #[doc(hidden)]
    pub fn choose_varied(
        &mut self,
        position: Position,
        query: &Query,
        stop: &Stop,
        mut progress: impl FnMut(&Analysis),
    ) -> Choice {
        let policy = self.move_policy(query);
        // The other levels have their own randomness.
        let is_searched = !query.level.is_some_and(Level::is_casual);
        if !is_searched || position.empties().len() < MIN_EMPTIES || policy.spread <= Eval::ZERO {
            return self.choose(position, query, stop, progress);
        }
        let mut last = None;
        let best = self.choose(position, &Query { best: CANDIDATES, ..*query }, stop, |found| {
            progress(&with_only(found, found.best()));
            last = Some(found.clone());
        });
        // A book move has no analysis, and a proven result is not to be given away.
        let Some(found) = last.filter(|found| found.verdict.exact().is_none()) else { return best };
        match policy.pick_by(position, &found.lines, |line| line.verdict.eval(), &mut self.rng) {
            Some(line) if line.mv != best.mv => {
                progress(&with_only(&found, Some(line)));
                Choice { mv: line.mv, verdict: Some(line.verdict), ..best }
            }
            _ => best,
        }
    }
}

fn with_only(found: &Analysis, line: Option<&Line>) -> Analysis {
    Analysis { lines: Vec::from_iter(line.cloned()), ..found.clone() }
}

#[cfg(test)]
mod tests {
    use std::num::NonZeroUsize;

    use super::*;
    use crate::board::testing::{played, seeded};
    use crate::engine::Options;

    #[test]
    fn only_an_early_move_varies_and_only_within_the_spread() {
        let options =
            Options { threads: NonZeroUsize::MIN, hash_mb: 1, seed: Some(1), ..Options::default() };
        let (mut engine, mut rng) = (Engine::new(&options).unwrap(), seeded(1));
        let (query, mut varied) = (Query::at(Level::Depth(1)), 0);
        for empties in (50..60).cycle().take(300) {
            let (position, mut shown) = (played(&mut rng, empties), None);
            let best = engine.choose(position, &query, &Stop::new(), |_| {});
            let show = |found: &Analysis| shown = found.best().map(|line| line.mv);
            let choice = engine.choose_varied(position, &query, &Stop::new(), show);
            let loss = best.verdict.unwrap().eval() - choice.verdict.unwrap().eval();
            let allowed = if empties < 53 { Eval::ZERO } else { options.book_spread };
            assert!(loss <= allowed && shown == Some(choice.mv), "{position}");
            varied += usize::from(loss > Eval::ZERO);
        }
        assert!(varied > 10, "{varied}");
    }
}
