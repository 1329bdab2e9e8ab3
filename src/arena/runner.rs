//! Running a match's games, side by side.

use std::sync::Arc;

use super::ledger::{Ledger, Standings};
use super::openings::Openings;
use super::player::Steward;
use super::referee::Played;
use super::table::Table;
use super::{ArenaError, Plan};
use antumbra_core::engine::Stop;
use antumbra_core::pool::{PoolEvent, SearchPool};

/// What a running match tells its caller, on the calling thread.
pub(crate) enum Event<'a> {
    /// A game has just ended.
    Ended(&'a Played),
    /// A game has entered the standings, which it does in the order of the schedule.
    Counted(&'a Played, &'a Standings),
}

/// A match whose engines have all started.
pub(crate) struct Runner<'a> {
    plan: &'a Plan,
    openings: Openings,
    table: Table<'a>,
    steward: Arc<Steward>,
}

impl<'a> Runner<'a> {
    /// Starts the engines. Raising `stop` abandons the games in progress, and ends the match.
    pub(crate) fn new(
        plan: &'a Plan,
        openings: Openings,
        stop: &Stop,
    ) -> Result<Runner<'a>, ArenaError> {
        let steward = Arc::new(Steward::new(stop));
        let mut table = Table::new(plan, openings.set_ups(), steward.clone());
        table.start_all()?;
        Ok(Runner { plan, openings, table, steward })
    }

    /// Plays the games that the ledger lacks, until it is complete or the match is stopped.
    pub(crate) fn run<E: From<ArenaError>>(
        self,
        ledger: &mut Ledger,
        mut listen: impl FnMut(Event<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        let Runner { plan, mut openings, table, steward } = self;
        let unplayed = plan.schedule.fixtures(plan.shard).filter(ledger.unplayed());
        let jobs = unplayed.take_while(|_| !steward.is_ending());
        let jobs = jobs.map(|fixture| (fixture, openings.get(fixture.round)));
        let siblings: Vec<_> = (1..plan.concurrency.get()).map(|_| table.sibling()).collect();
        let mut pool = SearchPool::from_iter([table].into_iter().chain(siblings));
        let play = |table: &mut Table<'a>, (fixture, opening)| {
            table.play(fixture, opening).inspect_err(|_| steward.end())
        };
        let mut result = Ok(());
        // Whatever happens, keep listening: built-in searches are stopped only from here.
        pool.run(jobs, play, |event| {
            match event {
                PoolEvent::Tick | PoolEvent::Done(Err(ArenaError::Interrupted)) => {}
                _ if result.is_err() => {}
                PoolEvent::Done(Ok(played)) => result = enter(played, ledger, &mut listen),
                PoolEvent::Done(Err(error)) => result = Err(error.into()),
                PoolEvent::SpawnFailed(error) => result = Err(ArenaError::Thread(error.0).into()),
            }
            if result.is_err() || ledger.is_complete() {
                steward.end();
            }
            steward.tick();
        });
        result
    }
}

fn enter<E>(
    played: Played,
    ledger: &mut Ledger,
    listen: &mut impl FnMut(Event<'_>) -> Result<(), E>,
) -> Result<(), E> {
    if ledger.is_complete() {
        return Ok(());
    }
    listen(Event::Ended(&played))?;
    ledger.enter(played);
    while let Some(played) = ledger.count_next() {
        listen(Event::Counted(&played, ledger.standings()))?;
    }
    Ok(())
}
