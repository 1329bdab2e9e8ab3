//! The settings of a whole match.

use std::num::NonZeroUsize;

use super::config::EngineConfig;
use super::rules::Rules;
use super::schedule::Schedule;
use super::stats::Sprt;
use antumbra_core::shard::Shard;

/// Everything about a match but its openings.
#[derive(Clone, Debug)]
pub(crate) struct MatchPlan {
    /// As many as the schedule has engines.
    pub(crate) engines: Vec<EngineConfig>,
    pub(crate) schedule: Schedule,
    pub(crate) rules: Rules,
    pub(crate) seed: u64,
    /// Only for two engines.
    pub(crate) sprt: Option<Sprt>,
    pub(crate) shard: Shard,
    pub(crate) concurrency: NonZeroUsize,
}

impl MatchPlan {
    pub(crate) fn names(&self) -> Vec<String> {
        self.engines.iter().map(|config| config.name.clone()).collect()
    }
}
