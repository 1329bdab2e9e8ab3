//! A silent match between two built-in engines, which gates new weights in training.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use super::config::{BuiltinConfig, EngineConfig, EngineKind};
use super::error::ArenaError;
use super::openings::Openings;
use super::plan::MatchPlan;
use super::rules::{Limit, Rules};
use super::runner::Runner;
use super::schedule::Schedule;
use super::scoreboard::Scoreboard;
use super::stats::{MatchStats, Sprt, SprtDecision};
use antumbra_core::engine::{Options, Query, Stop};
use antumbra_core::shard::Shard;
use antumbra_train::rounds::GateResult;

/// Equal nodes, rather than equal depth, make the match judge the pruning too.
const GATE_NODES: u64 = 10_000;
const GATE_SPRT: Sprt = Sprt { elo0: 0.0, elo1: 15.0 };

/// Whether the first of two weights files passes an SPRT against the second within `games`.
pub(crate) fn gate(
    files: [PathBuf; 2],
    games: u32,
    seed: u64,
    options: &Options,
) -> Result<GateResult, ArenaError> {
    let setups = files.map(|path| BuiltinConfig {
        options: Options {
            threads: NonZeroUsize::MIN,
            hash_mb: 4,
            weights: Some(path),
            ..options.clone()
        },
        query: Query { nodes: Some(GATE_NODES), ..Query::default() },
    });
    let (stats, decision) =
        duel(setups, games, Some(GATE_SPRT), seed, options.threads, &Stop::new())?;
    let verdict = match decision {
        Some(SprtDecision::H1) => "passed",
        Some(SprtDecision::H0) => "failed",
        None => "undecided",
    };
    let text =
        format!("{stats}; SPRT of {} against {} Elo {verdict}", GATE_SPRT.elo0, GATE_SPRT.elo1);
    Ok(GateResult { is_accepted: decision == Some(SprtDecision::H1), text })
}

/// Plays two set-ups of the built-in engine against each other, from generated openings, and
/// gives the first one's results, with the SPRT's decision if it made one within `games`.
/// Each should have one thread; `concurrency` games run at once.
///
/// With no time limit in the queries, the result depends only on the set-ups, `games` and `seed`.
fn duel(
    setups: [BuiltinConfig; 2],
    games: u32,
    sprt: Option<Sprt>,
    seed: u64,
    concurrency: NonZeroUsize,
    stop: &Stop,
) -> Result<(MatchStats, Option<SprtDecision>), ArenaError> {
    let named = ["the first engine", "the second engine"].into_iter().zip(setups);
    let config = |(name, setup): (&str, _)| EngineConfig {
        name: name.into(),
        kind: EngineKind::Builtin(Box::new(setup)),
    };
    let plan = MatchPlan {
        engines: named.map(config).collect(),
        schedule: Schedule { engines: 2, gauntlet: false, games: games.min(Schedule::MAX_GAMES) },
        // A paused or busy machine must not decide a game.
        rules: Rules { timeout: std::time::Duration::MAX, ..Rules::new(Limit::Level) },
        seed,
        sprt,
        shard: Shard::WHOLE,
        concurrency,
    };
    let mut scoreboard = Scoreboard::new(plan.schedule, plan.shard, sprt);
    Runner::new(&plan, Openings::generated(seed)?, stop)?
        .run::<ArenaError>(&mut scoreboard, |_| Ok(()))?;
    scoreboard
        .is_complete()
        .then(|| (scoreboard.standings().stats_of(0), scoreboard.standings().decision))
        .ok_or(ArenaError::Interrupted)
}

#[cfg(test)]
mod tests {
    use super::*;
    use antumbra_core::engine::Level;

    fn play(
        levels: [Level; 2],
        seed: u64,
        concurrency: usize,
        stop: &Stop,
    ) -> Result<MatchStats, ArenaError> {
        let options = Options { threads: NonZeroUsize::MIN, hash_mb: 1, ..Options::default() };
        let setups =
            levels.map(|level| BuiltinConfig { options: options.clone(), query: Query::at(level) });
        Ok(duel(setups, 40, None, seed, NonZeroUsize::new(concurrency).unwrap(), stop)?.0)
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
