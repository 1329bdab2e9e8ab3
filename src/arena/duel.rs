//! A silent match between two built-in engines, which gates new weights in training.

use std::num::NonZeroUsize;

use super::config::{BuiltinConfig, EngineConfig, EngineKind};
use super::error::ArenaError;
use super::openings::Openings;
use super::plan::MatchPlan;
use super::rules::{Limit, Rules};
use super::runner::Runner;
use super::schedule::{Schedule, Shard};
use super::scoreboard::Scoreboard;
use super::stats::MatchStats;
use antumbra_core::engine::Stop;

/// Plays two set-ups of the built-in engine against each other, from generated openings, and
/// gives the first one's results. Each should have one thread; `concurrency` games run at once.
///
/// With no time limit in the queries, the result depends only on the set-ups, `games` and `seed`.
pub(crate) fn duel(
    setups: [BuiltinConfig; 2],
    games: u32,
    seed: u64,
    concurrency: NonZeroUsize,
    stop: &Stop,
) -> Result<MatchStats, ArenaError> {
    let named = ["the first engine", "the second engine"].into_iter().zip(setups);
    let config = |(name, setup): (&str, _)| EngineConfig {
        name: name.into(),
        kind: EngineKind::Builtin(setup),
    };
    let plan = MatchPlan {
        engines: named.map(config).collect(),
        schedule: Schedule { engines: 2, gauntlet: false, games: games.min(Schedule::MAX_GAMES) },
        // A paused or busy machine must not decide a game.
        rules: Rules { timeout: std::time::Duration::MAX, ..Rules::new(Limit::Level) },
        seed,
        sprt: None,
        shard: Shard::WHOLE,
        concurrency,
    };
    let mut scoreboard = Scoreboard::new(plan.schedule, plan.shard, None);
    Runner::new(&plan, Openings::generated(seed)?, stop)?
        .run::<ArenaError>(&mut scoreboard, |_| Ok(()))?;
    scoreboard
        .is_complete()
        .then(|| scoreboard.standings().stats_of(0))
        .ok_or(ArenaError::Interrupted)
}

#[cfg(test)]
mod tests {
    use super::*;
    use antumbra_core::engine::{Level, Options, Query};

    fn play(
        levels: [Level; 2],
        seed: u64,
        concurrency: usize,
        stop: &Stop,
    ) -> Result<MatchStats, ArenaError> {
        let options = Options { threads: NonZeroUsize::MIN, hash_mb: 1, ..Options::default() };
        let setups =
            levels.map(|level| BuiltinConfig { options: options.clone(), query: Query::at(level) });
        duel(setups, 40, seed, NonZeroUsize::new(concurrency).unwrap(), stop)
    }

    #[test]
    fn a_duel_repeats_for_a_seed_at_any_concurrency() {
        let stats =
            |seed, concurrency| play([Level::Dusk, Level::Dawn], seed, concurrency, &Stop::new());
        let first = stats(1, 1).unwrap();
        assert!(first.games() == 40 && first.wins > first.losses, "{first}");
        assert_eq!(stats(1, 3).unwrap(), first);
        assert_ne!(stats(2, 1).unwrap(), first);
    }

    #[test]
    fn an_engine_splits_every_pair_with_its_twin() {
        let stats = play([Level::Depth(1); 2], 1, 2, &Stop::new()).unwrap();
        assert_eq!((stats.pairs, stats.mean_margin()), ([0, 0, 20, 0, 0], Some(0.0)));
    }

    #[test]
    fn a_stopped_duel_has_no_result() {
        let stop = Stop::new();
        stop.raise();
        assert!(matches!(play([Level::EXACT; 2], 1, 1, &stop), Err(ArenaError::Interrupted)));
    }
}
