//! How a game ended.

use std::cmp::Ordering;
use std::fmt;

use crate::board::{Color, Discs, Position};

/// The result of a finished game.
///
/// It prints as Black's score, then White's, with the empties going to the winner: `64-0`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome(Discs);

impl Outcome {
    /// The result at `position`, if neither side can move.
    pub fn of(position: Position) -> Option<Outcome> {
        position.with_side_to_move(Color::Black).final_score().map(Outcome)
    }

    /// By how much `color` won; negative if it lost.
    pub fn margin(self, color: Color) -> Discs {
        color.for_black(self.0)
    }

    /// The share of the 64 squares that `color` scores.
    pub fn points(self, color: Color) -> u32 {
        (32 + self.margin(color).get() / 2).unsigned_abs()
    }

    /// The winner, or `None` for a draw.
    pub fn winner(self) -> Option<Color> {
        match self.0.cmp(&Discs::ZERO) {
            Ordering::Greater => Some(Color::Black),
            Ordering::Less => Some(Color::White),
            Ordering::Equal => None,
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.points(Color::Black), self.points(Color::White))
    }
}
