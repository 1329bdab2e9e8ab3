//! Searching the game tree. `docs/search.md` explains the whole.
//!
//! `root` does iterative deepening, and `aspiration` and `pvs` find scores along the principal
//! variation. `midgame` and `endgame` are the null-window searches beside it. All three share
//! `move_loop`, which reduces late moves (LMR) and splits a node between threads (`ybwc`).

mod analysis;
mod aspiration;
mod blend;
mod budget;
mod control;
mod counters;
mod datagen;
mod endgame;
mod frontier;
mod helper_pool;
mod lmr;
mod microbench;
mod midgame;
mod monitor;
mod move_list;
mod move_loop;
mod params;
mod plan;
mod policy_pruning;
mod probcut;
mod progress;
mod pv;
mod pvs;
mod root;
mod searcher;
mod selectivity;
mod snapshot;
mod split_point;
mod stop;
mod symmetric_moves;
#[cfg(test)]
mod tests;
mod thread_data;
mod tt;
mod worker;
mod ybwc;

pub use analysis::{Analysis, BoundTest, Bounds, Line};
pub(crate) use budget::Budget;
pub use datagen::{DatagenSearch, MoveScores};
pub use endgame::window::{STEP, opponent_alpha};
pub use endgame::{MoveCost, OrderingSample};
pub use helper_pool::thread;
pub(crate) use microbench::microbench;
pub use monitor::SearchMonitor;
pub use params::{Param, ParamEffect, SearchParams};
pub(crate) use plan::SearchPlan;
pub use progress::IterationProgress;
pub use searcher::Searcher;
pub use selectivity::Selectivity;
pub use snapshot::SavedEntry;
pub use stop::Stop;
