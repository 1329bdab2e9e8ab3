//! One move of a reviewed game, and the discs that it lost.

use std::fmt;

use antumbra_core::board::{Color, Eval, Square, Verdict};
use antumbra_core::engine::Line;
use antumbra_core::game::Game;

use super::position::ReviewedPosition;

/// The least loss that counts as a mistake: the step between two final scores.
const MISTAKE: Eval = Eval::whole(2);

/// A move that was played, compared with the best one.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ReviewedMove {
    /// Its number, from 1. Passes are not counted.
    pub number: usize,
    /// Its index in [`Game::turns`], which counts passes.
    pub ply: usize,
    /// The side that played it.
    pub color: Color,
    /// The square played.
    pub played: Square,
    /// The best line, scored for the mover. If no move is better, it starts with the move played.
    pub best: Line,
    /// The best move's score less this move's, both from one search.
    pub loss: Loss,
    /// The score after the move, for Black.
    pub score: Verdict,
    /// The empty squares before it.
    #[doc(hidden)]
    pub empties: usize,
    /// Whether it is its side's first move to a position that the engine's book lacks. No score
    /// comes from the book.
    #[doc(hidden)]
    pub leaves_book: bool,
}

impl ReviewedMove {
    /// The move between two consecutive positions of `game`, unless it is a pass.
    pub(super) fn between(
        game: &Game,
        before: &ReviewedPosition,
        after: &ReviewedPosition,
        leaves_book: bool,
    ) -> Option<ReviewedMove> {
        let mv = game.turns().get(before.ply)?.mv;
        let played = before.line(mv)?;
        let gain = |line: &Line| sum_as_shown([line.verdict.eval(), -played.verdict.eval()]);
        let best = before.lines.first().filter(|line| gain(line) > Eval::ZERO).unwrap_or(played);
        let proven = |verdict: Verdict| verdict.exact().is_some();
        Some(ReviewedMove {
            number: game.moves_before(before.ply + 1),
            ply: before.ply,
            color: before.position.side_to_move(),
            played: mv.square()?,
            best: best.clone(),
            loss: Loss {
                discs: gain(best),
                exact: proven(before.verdict) && proven(played.verdict),
            },
            score: after.for_black(),
            empties: before.position.empties().len(),
            leaves_book,
        })
    }

    /// Whether it lost 2 discs or more.
    pub fn is_mistake(&self) -> bool {
        self.loss.discs >= MISTAKE
    }

    /// Whether the best move, the loss and the score are all proven.
    pub fn is_exact(&self) -> bool {
        self.loss.exact && self.score.exact().is_some()
    }

    pub(crate) fn phase(&self) -> Phase {
        match self.empties {
            41.. => Phase::Opening,
            21.. => Phase::Midgame,
            _ => Phase::Endgame,
        }
    }
}

/// The sum of scores that are each rounded to two decimals first, so that printed figures add up.
pub(super) fn sum_as_shown(scores: impl IntoIterator<Item = Eval>) -> Eval {
    let hundredths: f64 = scores.into_iter().map(|score| (score.discs() * 100.0).round()).sum();
    // A total can pass the 128 discs at which `from_discs` stops.
    let discs = hundredths / 100.0;
    Eval::whole(discs.trunc() as i32) + Eval::from_discs(discs.fract())
}

/// A third of an ordinary game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Phase {
    Opening,
    Midgame,
    Endgame,
}

/// Discs lost against the best play. It prints as `4` when it is exact, and `3.75` when not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Loss {
    /// How many; never negative.
    pub discs: Eval,
    /// Whether that number is proven.
    pub exact: bool,
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{:.*}", if self.exact { 0 } else { 2 }, self.discs.discs()))
    }
}
