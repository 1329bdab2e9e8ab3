//! The opening tree of many games, and a report on one player's openings.

mod listing;
mod players;
mod report;
mod tree;

pub use listing::ListedGame;
pub use players::{PlayerGames, PlayerList};
pub use report::{Habit, PlayerJson, PlayerReport, SideReport};
pub use tree::{Branch, Explorer, MAX_BRANCHES, OpeningTree, TooManyBranches};
