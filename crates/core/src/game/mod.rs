//! A game in progress: its history, passes, clocks and outcome.

mod clock;
mod history;
mod outcome;
mod tree;

pub use clock::{Clock, TimeControl};
pub use history::{Game, Turn};
pub use outcome::Outcome;
#[doc(hidden)]
pub use tree::MoveTree;
