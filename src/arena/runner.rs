//! Running a match's games, side by side.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread;

use super::ledger::{Ledger, Standings};
use super::openings::Openings;
use super::player::Steward;
use super::referee::Played;
use super::schedule::Fixture;
use super::table::Table;
use super::{ArenaError, Plan};
use antumbra_core::engine::Stop;
use antumbra_core::game::Game;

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
        let queue = Mutex::new(unplayed.map(|fixture| (fixture, openings.get(fixture.round))));
        let mut tables: Vec<_> = (1..plan.concurrency.get()).map(|_| table.sibling()).collect();
        tables.insert(0, table);
        let (sender, games) = mpsc::channel();
        let mut result = Ok(());
        thread::scope(|scope| {
            for table in tables {
                let (queue, steward, results) = (&queue, &steward, sender.clone());
                let work = move || serve(table, queue, steward, &results);
                if let Err(error) = antumbra_core::search::thread().spawn_scoped(scope, work) {
                    let _ = sender.send(Err(ArenaError::Thread(error)));
                }
            }
            drop(sender);
            // Whatever happens, keep listening: built-in searches are stopped only from here.
            loop {
                match games.recv_timeout(Steward::TICK) {
                    Err(RecvTimeoutError::Disconnected) => break,
                    Err(RecvTimeoutError::Timeout) | Ok(Err(ArenaError::Interrupted)) => {}
                    Ok(_) if result.is_err() => {}
                    Ok(Ok(played)) => result = enter(played, ledger, &mut listen),
                    Ok(Err(error)) => result = Err(error.into()),
                }
                if result.is_err() || ledger.is_complete() {
                    steward.end();
                }
                steward.tick();
            }
        });
        result
    }
}

fn serve(
    mut table: Table<'_>,
    queue: &Mutex<impl Iterator<Item = (Fixture, Game)>>,
    steward: &Steward,
    results: &Sender<Result<Played, ArenaError>>,
) {
    while !steward.is_ending() {
        let Some((fixture, opening)) = queue.lock().ok().and_then(|mut queue| queue.next()) else {
            return;
        };
        let played = table.play(fixture, opening);
        let failed = played.is_err();
        if results.send(played).is_err() || failed {
            return;
        }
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
