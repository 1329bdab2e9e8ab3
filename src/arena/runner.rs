//! Running a match's games, side by side.

use std::sync::Arc;

use super::error::ArenaError;
use super::openings::Openings;
use super::plan::MatchPlan;
use super::referee::FinishedGame;
use super::scoreboard::{Scoreboard, Standings};
use super::watchdog::Watchdog;
use super::worker::MatchWorker;
use antumbra_core::engine::Stop;
use antumbra_core::pool::{PoolEvent, SearchPool};

/// What a running match tells its caller, on the calling thread.
pub(crate) enum MatchEvent<'a> {
    /// A game has just ended.
    Ended(&'a FinishedGame),
    /// A game has entered the standings, which it does in the order of the schedule.
    Counted(&'a FinishedGame, &'a Standings),
}

/// A match whose engines have all started.
pub(crate) struct Runner<'a> {
    plan: &'a MatchPlan,
    openings: Openings,
    worker: MatchWorker<'a>,
    watchdog: Arc<Watchdog>,
}

impl<'a> Runner<'a> {
    /// Starts the engines. Raising `stop` abandons the games in progress, and ends the match.
    pub(crate) fn new(
        plan: &'a MatchPlan,
        openings: Openings,
        stop: &Stop,
    ) -> Result<Runner<'a>, ArenaError> {
        let watchdog = Arc::new(Watchdog::new(stop));
        let mut worker = MatchWorker::new(plan, openings.setup_positions(), watchdog.clone());
        worker.start_all()?;
        Ok(Runner { plan, openings, worker, watchdog })
    }

    /// Plays the games that the scoreboard lacks, until it is complete or the match is stopped.
    pub(crate) fn run<E: From<ArenaError>>(
        self,
        scoreboard: &mut Scoreboard,
        mut listen: impl FnMut(MatchEvent<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        let Runner { plan, mut openings, worker, watchdog } = self;
        let unplayed = plan.schedule.games_of(plan.shard).filter(scoreboard.unplayed());
        let jobs = unplayed.take_while(|_| !watchdog.is_ending());
        let jobs = jobs.map(|scheduled| (scheduled, openings.get(scheduled.round)));
        let siblings: Vec<_> = (1..plan.concurrency.get()).map(|_| worker.sibling()).collect();
        let mut pool = SearchPool::from_iter([worker].into_iter().chain(siblings));
        let play = |worker: &mut MatchWorker<'a>, (scheduled, opening)| {
            worker.play(scheduled, opening).inspect_err(|_| watchdog.end())
        };
        let mut result = Ok(());
        // Whatever happens, keep listening: built-in searches are stopped only from here.
        pool.run(jobs, play, |event| {
            match event {
                PoolEvent::Tick | PoolEvent::Done(Err(ArenaError::Interrupted)) => {}
                _ if result.is_err() => {}
                PoolEvent::Done(Ok(played)) => {
                    result = record_game(played, scoreboard, &mut listen)
                }
                PoolEvent::Done(Err(error)) => result = Err(error.into()),
                PoolEvent::SpawnFailed(error) => result = Err(ArenaError::Thread(error.0).into()),
            }
            if result.is_err() || scoreboard.is_complete() {
                watchdog.end();
            }
            watchdog.tick();
        });
        result
    }
}

fn record_game<E>(
    played: FinishedGame,
    scoreboard: &mut Scoreboard,
    listen: &mut impl FnMut(MatchEvent<'_>) -> Result<(), E>,
) -> Result<(), E> {
    if scoreboard.is_complete() {
        return Ok(());
    }
    listen(MatchEvent::Ended(&played))?;
    scoreboard.add(played);
    while let Some(played) = scoreboard.count_next() {
        listen(MatchEvent::Counted(&played, scoreboard.standings()))?;
    }
    Ok(())
}
