//! Which levels play from the book, and when a search is trusted over it.

use std::time::Duration;

use rand::Rng;

use super::level::Level;
use super::query::Query;
use crate::board::{Eval, Position};
use crate::book::{Book, BookMove, MovePolicy};

/// From this level on, play may be as strong as the book can make it.
const FULL_BOOK_LEVEL: u32 = 12;
/// A weaker level follows a deeper book for the game's first (level - this) moves.
const NO_BOOK_LEVEL: u32 = 4;
/// A level that is more than this above a value's depth trusts its own search instead.
const DEPTH_MARGIN: u32 = 6;
/// With less than this on the clock, or a thirtieth of it for the move, no search gets that deep.
const MIN_CLOCK_TO_SEARCH: Duration = Duration::from_secs(120);
/// With this many empties, a search can see the end of the game, and only a proven value is better.
const ENDGAME_EMPTIES: usize = 24;
/// How far below its position's value the best known move may be, where no leaf vouches for it.
const MAX_SHORTFALL: Eval = Eval::whole(2);

impl Level {
    /// Whether the level ever plays from the built-in book.
    #[doc(hidden)]
    pub fn uses_built_in_book(self) -> bool {
        matches!(self, Level::Depth(depth) if u32::from(depth) > NO_BOOK_LEVEL)
            || self == Level::Eclipse
    }
}

impl Query {
    /// Whether this search would know much better than the book what a move is worth.
    #[doc(hidden)]
    pub fn outsearches(&self, position: Position, mv: &BookMove) -> bool {
        let clock = self.clock.map(|clock| clock.available());
        let times = clock.into_iter().chain(self.move_time.map(|time| time.saturating_mul(30)));
        let is_far_deeper = match self.level {
            Some(Level::Depth(depth)) => u32::from(depth) > mv.depth + DEPTH_MARGIN,
            _ => false,
        };
        mv.verdict.exact().is_none()
            && (position.empties().len() <= ENDGAME_EMPTIES.max(self.exact_from)
                || is_far_deeper && times.min().is_none_or(|time| time >= MIN_CLOCK_TO_SEARCH))
    }

    /// Whether playing a move from the book would make the level stronger than it says.
    fn is_too_weak_for(&self, position: Position, mv: &BookMove) -> bool {
        let played = 60_u32.saturating_sub(position.empties().len() as u32);
        match self.level {
            Some(Level::Depth(depth)) => {
                let depth = u32::from(depth);
                depth < FULL_BOOK_LEVEL.min(mv.depth) && played + NO_BOOK_LEVEL >= depth
            }
            level => level.is_some_and(|level| level != Level::Eclipse),
        }
    }
}

/// A move from the book, if it has one that suits the query.
pub(super) fn book_move(
    book: &Book,
    policy: MovePolicy,
    position: Position,
    query: &Query,
    rng: &mut impl Rng,
) -> Option<BookMove> {
    let suits =
        |mv: &BookMove| !query.outsearches(position, mv) && !query.is_too_weak_for(position, mv);
    let mut moves = book.moves_or_warn(position);
    if !suits(moves.first()?) || !query.exclude.is_empty() {
        return None;
    }
    // An imported position may lack the move behind its value, and have only worse ones.
    let least = book.value(position).ok()?.map(|value| value.eval() - MAX_SHORTFALL);
    if moves.iter().all(|mv| !mv.leaves_book && Some(mv.verdict.eval()) < least) {
        return None;
    }
    moves.retain(suits);
    policy.pick(position, &moves, rng)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::testing::{after, played, seeded};
    use crate::board::{Discs, Move, Verdict};
    use crate::game::{Clock, TimeControl};

    #[test]
    fn only_the_levels_that_the_book_suits_play_from_it() {
        let (book, mut rng) = (Book::built_in(), seeded(1));
        let policy = MovePolicy { spread: Eval::ZERO, contempt: Eval::ZERO };
        let mut uses = |moves, query: Query| {
            book_move(&book, policy, after(moves), &query, &mut rng).is_some()
        };
        let at = |level: &str| Query::at(level.parse().unwrap());
        for level in ["dawn", "dusk", "skill10", "1", "4", "40", "60"] {
            assert!(!uses("f5", at(level)), "{level}");
        }
        for level in ["eclipse", "12", "20"] {
            assert!(uses("f5d6c3d3c4", at(level)), "{level}");
        }
        assert!(uses("f5d6c3", at("8")) && !uses("f5d6c3d3", at("8")));

        let clock = |seconds| TimeControl::new(Duration::from_secs(seconds), Duration::ZERO);
        let [short, long] = [2, 900].map(|seconds| Some(Clock::new(clock(seconds))));
        assert!(uses("f5", Query { clock: long, ..Query::default() }));
        assert!(uses("f5", Query { clock: short, ..at("60") }));
        assert!(!uses("f5", Query { clock: long, ..at("60") }));
    }

    #[test]
    fn an_ending_is_played_from_the_book_only_if_it_is_proven() {
        let ending = played(&mut seeded(3), 20);
        let mv = |verdict| BookMove { mv: Move::Pass, verdict, depth: 20, leaves_book: true };
        assert!(Query::default().outsearches(ending, &mv(Verdict::Estimate(Eval::ZERO))));
        assert!(!Query::at(Level::EXACT).outsearches(ending, &mv(Verdict::Proven(Discs::ZERO))));
    }
}
