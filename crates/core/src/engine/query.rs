//! What to search for, and for how long.

use std::time::Duration;

use super::level::Level;
use crate::board::{Bitboard, Eval, Move, Position, Square};
use crate::game::Clock;

/// The limits and aims of one search. The first limit reached ends it.
///
/// With no level, any other limit bounds the search alone. With no limit at all, the level is
/// [`Level::Eclipse`]. Later releases may add fields, so end a literal with `..Query::default()`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Query {
    /// The level.
    pub level: Option<Level>,
    /// The most time to take.
    pub move_time: Option<Duration>,
    /// The most positions to enter. It may be overrun by one small ending.
    pub nodes: Option<u64>,
    /// The mover's clock. The engine takes a share of it.
    pub clock: Option<Clock>,
    /// The part of the clock that is never planned for, since the move must still reach the
    /// referee; 60 ms by default.
    pub move_overhead: Duration,
    /// How many of the best moves to score; 1 by default.
    pub best: usize,
    /// A move to score as well, if it is legal, even when it is not among the best.
    pub include: Option<Move>,
    /// Squares that the search is not to consider, unless that would leave none.
    pub exclude: Bitboard,
    /// Solve exactly with this many empties or fewer, even where the level would not.
    ///
    /// ```
    /// # use antumbra_core as antumbra;
    /// use antumbra::board::Discs;
    /// use antumbra::engine::{Engine, Level, Options, Query, Stop};
    ///
    /// let board = "--OX-OO---OOOO-X-OOOO-OX-OOOOOXXXOOXXOXX-OOOOOOXXOXX-O-XO--XXXXX X";
    /// let position = antumbra::record::parse(board)?.game.position();
    /// let query = Query { exact_from: 16, ..Query::at(Level::Depth(1)) };
    /// let found = Engine::new(&Options::default())?.analyze(position, &query, &Stop::new(), |_| {});
    /// assert_eq!(found.verdict.exact(), Discs::new(32));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub exact_from: usize,
    /// In a solve, prove only whether each move wins, draws or loses.
    pub win_loss_draw: bool,
    /// What a draw in the book is worth to Black, when a move is chosen from it.
    pub contempt: Eval,
    /// In a solve, report progress within an iteration too, whenever a bound is proven.
    #[doc(hidden)]
    pub report_bounds: bool,
}

impl Default for Query {
    fn default() -> Query {
        Query {
            level: None,
            move_time: None,
            nodes: None,
            clock: None,
            move_overhead: Duration::from_millis(60),
            best: 1,
            include: None,
            exclude: Bitboard::EMPTY,
            exact_from: 0,
            win_loss_draw: false,
            contempt: Eval::ZERO,
            report_bounds: false,
        }
    }
}

impl Query {
    /// The value of `best` that scores every move.
    pub const ALL: usize = 64;

    /// The best move at `level`, with no other limit.
    pub fn at(level: Level) -> Query {
        Query { level: Some(level), ..Query::default() }
    }

    /// This query, with only `squares` considered at the root. If none of them is legal, all are.
    ///
    /// ```
    /// # use antumbra_core as antumbra;
    /// use antumbra::board::Square;
    /// use antumbra::engine::{Engine, Level, Options, Query, Stop};
    ///
    /// let position = antumbra::record::parse("f5")?.game.position();
    /// let query = Query::at(Level::Depth(6)).only([Square::F4]);
    /// let found = Engine::new(&Options::default())?.analyze(position, &query, &Stop::new(), |_| {});
    /// assert_eq!(found.lines[0].mv, Square::F4.into());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn only(self, squares: impl IntoIterator<Item = Square>) -> Query {
        Query { exclude: !Bitboard::from_iter(squares), ..self }
    }

    /// The legal squares that are not excluded, or all of them if that leaves none.
    pub(super) fn allowed(&self, position: Position) -> Bitboard {
        let allowed = position.legal_squares() & !self.exclude;
        if allowed.is_empty() { position.legal_squares() } else { allowed }
    }

    /// Whether a level, time, node count or clock has been given.
    #[doc(hidden)]
    pub fn has_limit(&self) -> bool {
        self.level.is_some()
            || self.move_time.is_some()
            || self.nodes.is_some()
            || self.clock.is_some()
    }

    /// This query if it has a limit, or else `default`.
    #[doc(hidden)]
    pub fn or(self, default: Query) -> Query {
        if self.has_limit() { self } else { default }
    }
}
