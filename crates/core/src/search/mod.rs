//! Searching the game tree.
//!
//! `root` deepens step by step. `principal` finds scores along the best line, and `midgame` and
//! `endgame` answer the null-window questions beside it, sharing them among threads by `split`.

mod budget;
mod control;
mod endgame;
mod images;
mod line;
mod midgame;
mod moves;
mod plan;
mod principal;
mod probcut;
mod quick;
mod report;
mod root;
mod scratch;
mod searcher;
mod selectivity;
mod split;
mod stop;
mod table;
#[cfg(test)]
mod tests;
mod worker;

pub(crate) use budget::Budget;
pub use endgame::{Attempt, Trial};
pub(crate) use plan::Plan;
pub use quick::Quick;
pub use report::{Analysis, Bounds, Line};
pub use searcher::{Searcher, thread};
pub use stop::Stop;
