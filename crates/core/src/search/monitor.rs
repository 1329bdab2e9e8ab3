//! Watching a long search from another thread.

use std::sync::Arc;

use super::control::SearchStatus;
use super::progress::IterationProgress;
use super::snapshot::SavedEntry;
use super::tt::TranspositionTable;
use crate::board::Board;
use crate::eval::Network;

/// A view of a searcher, whatever it is doing. It keeps the searcher's table in memory.
#[derive(Clone)]
pub struct SearchMonitor {
    pub(super) status: Arc<SearchStatus>,
    pub(super) tt: Arc<TranspositionTable>,
    pub(super) network: Network,
}

impl SearchMonitor {
    /// Those of the latest search.
    pub fn nodes(&self) -> u64 {
        self.status.nodes()
    }

    /// It is known in a search to the end whose query has `report_bounds`.
    pub fn progress(&self) -> Option<IterationProgress> {
        let goals = self.status.goals().clone()?;
        Some(goals.progress(&self.tt, &self.network))
    }

    /// Up to `limit` of the entries that cost most to find, of those that may lie below `root`.
    pub fn snapshot(&self, root: Board, limit: usize) -> Vec<SavedEntry> {
        self.tt.snapshot(root, limit)
    }

    /// Gives the next search a snapshot to go on from.
    pub fn restore(&self, snapshot: &[SavedEntry]) {
        self.tt.restore(snapshot);
    }
}
