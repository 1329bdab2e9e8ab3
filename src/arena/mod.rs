//! Matches between engines: their processes, the referee and the statistics.

mod archive;
mod builtin;
mod cpu;
mod entrant;
#[cfg(any(test, fuzzing))]
pub(crate) mod fuzz;
mod gtp;
mod json;
mod label;
mod ledger;
mod nboard;
mod openings;
mod player;
mod process;
mod referee;
mod rules;
mod runner;
mod schedule;
mod spec;
mod stats;
mod table;
pub(crate) mod text;
mod wire;

use std::io;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

pub(crate) use archive::{Archive, merge};
pub(crate) use builtin::Setup;
pub(crate) use entrant::{Entrant, External, Kind, Protocol};
pub(crate) use json::{game_json, summary_json};
pub(crate) use label::Header;
pub(crate) use ledger::{Ledger, Standings};
pub(crate) use openings::Openings;
pub(crate) use referee::Played;
pub(crate) use rules::{Limit, Rules};
pub(crate) use runner::{Event, Runner};
pub(crate) use schedule::{Schedule, Shard};
pub(crate) use spec::Spec;
pub(crate) use stats::{Sprt, Tally};

use antumbra_core::engine::{EngineError, Stop};

/// Everything about a match but its openings.
#[derive(Clone, Debug)]
pub(crate) struct Plan {
    /// As many as the schedule has engines.
    pub(crate) entrants: Vec<Entrant>,
    pub(crate) schedule: Schedule,
    pub(crate) rules: Rules,
    pub(crate) seed: u64,
    /// Only for two engines.
    pub(crate) sprt: Option<Sprt>,
    pub(crate) shard: Shard,
    pub(crate) concurrency: NonZeroUsize,
}

impl Plan {
    pub(crate) fn names(&self) -> Vec<String> {
        self.entrants.iter().map(|entrant| entrant.name.clone()).collect()
    }
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum ArenaError {
    #[error("{name} cannot play: {cause}")]
    Start { name: String, cause: String },
    #[error("the match was interrupted")]
    Interrupted,
    #[error("cannot start a thread")]
    Thread(#[source] io::Error),
    #[error(transparent)]
    Engine(#[from] EngineError),
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: String },
    #[error(transparent)]
    Record(#[from] antumbra_core::record::Error),
    #[error("{0}")]
    Merge(&'static str),
}

impl ArenaError {
    fn in_file(path: &Path) -> impl Fn(io::Error) -> ArenaError {
        |error| ArenaError::File { path: path.to_owned(), cause: error.to_string() }
    }
}

/// Plays two set-ups of the built-in engine against each other, from generated openings, and
/// gives the first one's results. Each should have one thread; `concurrency` games run at once.
///
/// With no time limit in the queries, the tally depends only on the set-ups, `games` and `seed`.
pub(crate) fn duel(
    setups: [Setup; 2],
    games: u32,
    seed: u64,
    concurrency: NonZeroUsize,
    stop: &Stop,
) -> Result<Tally, ArenaError> {
    let named = ["the first engine", "the second engine"].into_iter().zip(setups);
    let entrant =
        |(name, setup): (&str, _)| Entrant { name: name.into(), kind: Kind::Builtin(setup) };
    let plan = Plan {
        entrants: named.map(entrant).collect(),
        schedule: Schedule { engines: 2, gauntlet: false, games: games.min(Schedule::MOST_GAMES) },
        // A paused or busy machine must not decide a game.
        rules: Rules { timeout: std::time::Duration::MAX, ..Rules::new(Limit::Level) },
        seed,
        sprt: None,
        shard: Shard::WHOLE,
        concurrency,
    };
    let mut ledger = Ledger::new(plan.schedule, plan.shard, None);
    Runner::new(&plan, Openings::generated(seed)?, stop)?
        .run::<ArenaError>(&mut ledger, |_| Ok(()))?;
    ledger.is_complete().then(|| ledger.standings().tally_of(0)).ok_or(ArenaError::Interrupted)
}

#[cfg(test)]
mod tests {
    use super::*;
    use antumbra_core::engine::{Level, Options, Query};

    fn play(
        levels: [Level; 2],
        seed: u64,
        tables: usize,
        stop: &Stop,
    ) -> Result<Tally, ArenaError> {
        let options = Options { threads: NonZeroUsize::MIN, hash_mb: 1, ..Options::default() };
        let setups =
            levels.map(|level| Setup { options: options.clone(), query: Query::at(level) });
        duel(setups, 40, seed, NonZeroUsize::new(tables).unwrap(), stop)
    }

    #[test]
    fn a_duel_repeats_for_a_seed_at_any_concurrency() {
        let tally = |seed, tables| play([Level::Dusk, Level::Dawn], seed, tables, &Stop::new());
        let first = tally(1, 1).unwrap();
        assert!(first.games() == 40 && first.wins > first.losses, "{first}");
        assert_eq!(tally(1, 3).unwrap(), first);
        assert_ne!(tally(2, 1).unwrap(), first);
    }

    #[test]
    fn an_engine_splits_every_pair_with_its_twin() {
        let tally = play([Level::Depth(1); 2], 1, 2, &Stop::new()).unwrap();
        assert_eq!((tally.pairs, tally.mean_margin()), ([0, 0, 20, 0, 0], Some(0.0)));
    }

    #[test]
    fn a_stopped_duel_has_no_result() {
        let stop = Stop::new();
        stop.raise();
        assert!(matches!(play([Level::EXACT; 2], 1, 1, &stop), Err(ArenaError::Interrupted)));
    }
}
