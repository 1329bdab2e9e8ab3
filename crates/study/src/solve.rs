//! Solving a position from a file, and checking the result against the file's scores.

use antumbra_core::board::Position;
use antumbra_core::engine::{Analysis, Engine, Level, Query, Stop};
use antumbra_core::record::Record;

use crate::expected_scores::ExpectedScores;

/// Above this many empties, an exact solve can take hours or years.
pub const MAX_PRACTICAL_EMPTIES: usize = 36;

/// Searches up to this size gain less from more threads than from running side by side.
const SMALL_EMPTIES: usize = 20;
const SMALL_DEPTH: u8 = 14;
const SMALL_NODES: u64 = 5_000_000;

/// A position to solve, with the scores that its file lists.
pub struct Problem {
    pub position: Position,
    pub expected: ExpectedScores,
}

/// The result of searching a [`Problem`].
pub struct Solution {
    pub problem: Problem,
    pub analysis: Analysis,
    /// How the listed scores differ from proven ones.
    pub mismatches: Vec<String>,
    /// Whether the search was stopped before its end.
    pub interrupted: bool,
}

impl Problem {
    /// The record's last position or, with `empties`, its first that has at most so many or ends
    /// the game. `None` if the record stops before that.
    pub fn new(record: &Record, empties: Option<usize>) -> Option<Problem> {
        let last = record.game.position();
        let position = match empties {
            None => last,
            Some(empties) => record
                .game
                .positions()
                .find(|position| position.empties().len() <= empties || position.is_over())?,
        };
        Some(Problem { position, expected: ExpectedScores::of(record, position) })
    }

    /// Whether the search is better run on one thread, beside others.
    pub fn is_small(&self, query: &Query) -> bool {
        is_small(self.position, query)
    }

    /// Whether the search is an exact solve that may take hours or years.
    pub fn is_impractical(&self, query: &Query) -> bool {
        is_full_solve(query)
            && self.position.empties().len() > MAX_PRACTICAL_EMPTIES
            && !self.position.is_over()
    }

    /// Searches the position by `analyze`, and compares what is proven with the listed scores.
    pub fn solve(
        self,
        engine: &mut Engine,
        query: &Query,
        stop: &Stop,
        mut analyze: impl FnMut(&mut Engine, Position, &Query) -> Analysis,
    ) -> Solution {
        if !is_full_solve(query) {
            // An estimate must not depend on which positions this engine happened to see first.
            engine.forget();
        }
        let analysis = analyze(engine, self.position, query);
        let interrupted = stop.is_raised();
        let verification = (self.expected.move_to_verify(&analysis))
            .map(|mv| analyze(engine, self.position, &Query { include: Some(mv), ..*query }));
        let mismatches = self.expected.mismatches(verification.as_ref().unwrap_or(&analysis));
        Solution { problem: self, analysis, mismatches, interrupted }
    }
}

/// Whether a search is better run on one thread, beside others.
pub fn is_small(position: Position, query: &Query) -> bool {
    position.empties().len() <= SMALL_EMPTIES
        || matches!(query.level, Some(Level::Depth(..=SMALL_DEPTH)))
        || query.nodes.is_some_and(|nodes| nodes <= SMALL_NODES)
}

/// Whether the query asks for an exact result, however long that takes.
pub fn is_full_solve(query: &Query) -> bool {
    query.level == Some(Level::EXACT) && query.move_time.is_none() && query.nodes.is_none()
}
