//! The engine and its book: which levels play from it, and the searches that grow it.

use std::time::Duration;

use super::{Engine, Level, Query, Stop};
use crate::board::{Bitboard, Board, Color, Position};
use crate::book::{Book, BookMove, Leaf, MovePolicy, Scout, Value};

/// From this level on, play may be as strong as the book can make it.
const STRONG: u32 = 12;
/// A weaker level follows a deeper book for as many moves as it is above this one.
const WEAK: u32 = 4;
/// A level that is more than this above a value's depth trusts its own search instead.
const FAR_DEEPER: u32 = 6;
/// With less than this on the clock, or a thirtieth of it for the move, no search gets that deep.
const HURRY: Duration = Duration::from_secs(120);
/// From here, a search can see the end of the game, and only a proven value is better.
const ENDING: usize = 24;

impl Level {
    /// Whether the level ever plays from the built-in book.
    #[doc(hidden)]
    pub fn uses_built_in_book(self) -> bool {
        matches!(self, Level::Depth(depth) if u32::from(depth) > WEAK) || self == Level::Eclipse
    }
}

impl Query {
    /// Whether this search would know much better than the book what a move is worth.
    #[doc(hidden)]
    pub fn outsearches(&self, position: Position, mv: &BookMove) -> bool {
        let clock = self.clock.map(|clock| clock.available());
        let times = clock.into_iter().chain(self.move_time.map(|time| time.saturating_mul(30)));
        let is_far_deeper = match self.level {
            Some(Level::Depth(depth)) => u32::from(depth) > mv.depth + FAR_DEEPER,
            _ => false,
        };
        mv.verdict.exact().is_none()
            && (position.empties().len() <= ENDING.max(self.exact_from)
                || is_far_deeper && times.min().is_none_or(|time| time >= HURRY))
    }

    /// Whether playing a move from the book would make the level stronger than it says.
    fn is_beneath(&self, position: Position, mv: &BookMove) -> bool {
        let played = 60_u32.saturating_sub(position.empties().len() as u32);
        match self.level {
            Some(Level::Depth(depth)) => {
                let depth = u32::from(depth);
                depth < STRONG.min(mv.depth) && played + WEAK >= depth
            }
            level => level.is_some_and(|level| level != Level::Eclipse),
        }
    }
}

impl Engine {
    /// The book that it plays from.
    #[doc(hidden)]
    pub fn book(&self) -> &Book {
        &self.book
    }

    /// Makes it play from another book, or from a newer state of the same one.
    pub fn set_book(&mut self, book: Book) {
        self.book = book;
    }

    #[doc(hidden)]
    pub fn move_policy(&self, query: &Query) -> MovePolicy {
        MovePolicy { spread: self.book_spread, contempt: query.contempt }
    }

    pub(super) fn book_move(&mut self, position: Position, query: &Query) -> Option<BookMove> {
        let suits =
            |mv: &BookMove| !query.outsearches(position, mv) && !query.is_beneath(position, mv);
        let mut moves = self.book.moves_or_warn(position);
        if !suits(moves.first()?) || !query.exclude.is_empty() {
            return None;
        }
        moves.retain(suits);
        self.move_policy(query).pick(position, &moves, &mut self.rng)
    }
}

impl Scout for Engine {
    fn best_leaf(
        &mut self,
        board: Board,
        linked: Bitboard,
        depth: u8,
        stop: &Stop,
    ) -> Option<Leaf> {
        let position = Position::new(board.mover, board.opponent, Color::Black).ok()?;
        let query = Query { exclude: linked, ..Query::at(Level::Depth(depth)) };
        let found = self.analyze(position, &query, stop, |_| {});
        let best = found.best().filter(|_| !stop.is_raised())?;
        Some(Leaf { mv: best.mv, value: Value::new(best.verdict, found.depth) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::testing::{after, played, seeded};
    use crate::board::{Discs, Eval, Move, Verdict};
    use crate::engine::Options;
    use crate::game::{Clock, TimeControl};

    #[test]
    fn only_the_levels_that_the_book_suits_play_from_it() {
        let options = Options { hash_mb: 1, book: Book::built_in(), ..Options::default() };
        let mut engine = Engine::new(&options).unwrap();
        let mut uses = |moves, query: Query| engine.book_move(after(moves), &query).is_some();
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
