//! The checkpoint of `solve`: the answers so far, and the top of the tree of the solve under way.

mod file;

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::Context;

use crate::report;
use antumbra_core::board::Position;
use antumbra_core::engine::{Analysis, Engine, Query, Stop};
use antumbra_core::pool::SpawnError;
use antumbra_core::search::SearchMonitor;
use antumbra_core::storage;
use antumbra_study::solve::is_small;
use antumbra_study::wording::shown;
use file::Question;
pub(crate) use file::SolveLog;

/// The entries that are kept of a solve. They take 6 MB.
const MAX_ENTRIES: usize = 1 << 18;

pub(crate) struct Checkpoint {
    path: PathBuf,
    state: Mutex<CheckpointState>,
    _claim: File,
}

struct CheckpointState {
    log: SolveLog,
    /// The large solve under way. Small ones are only worth keeping whole.
    running: Option<(Question, Position, SearchMonitor)>,
}

impl CheckpointState {
    fn take_snapshot(&mut self) {
        if let Some((question, position, monitor)) = &self.running {
            self.log
                .unfinished
                .insert(question.clone(), monitor.snapshot(position.board(), MAX_ENTRIES));
        }
    }
}

impl Checkpoint {
    /// Goes on from the file at `path`, or begins one there.
    pub(crate) fn open(path: &Path) -> anyhow::Result<Checkpoint> {
        let open = || {
            let start = storage::check_kind(path, "a checkpoint of a solve", |it, _| {
                it.starts_with(file::MAGIC)
            })?;
            let claim = storage::claim(&storage::lock_path(path)?, File::options().create(true))?;
            let _claim = claim.context("another solve is using it")?;
            let log = if start.is_empty() { SolveLog::default() } else { SolveLog::load(path)? };
            let state = Mutex::new(CheckpointState { log, running: None });
            anyhow::Ok(Checkpoint { path: path.to_owned(), state, _claim })
        };
        open().with_context(|| format!("cannot use the checkpoint {}", shown(path)))
    }

    /// As [`Engine::analyze`] for an exact solve, but with none of the work that is kept here.
    pub(crate) fn analyze(
        &self,
        engine: &mut Engine,
        position: Position,
        query: &Query,
        stop: &Stop,
        progress: impl FnMut(&Analysis),
    ) -> Analysis {
        let (question, is_large) = (Question::new(position, query), !is_small(position, query));
        let mut state = self.state();
        if let Some(known) = state.log.solved.get(&question) {
            return known.clone();
        }
        if is_large {
            let monitor = engine.monitor();
            let related =
                state.log.unfinished.iter().filter(|(it, _)| it.position == question.position);
            related.for_each(|(_, entries)| monitor.restore(entries));
            state.running = Some((question.clone(), position, monitor));
        }
        drop(state);

        let found = engine.analyze(position, query, stop, progress);
        let mut state = self.state();
        if stop.is_raised() {
            state.take_snapshot();
        } else if found.best().is_some() && found.verdict.is_decided() {
            state.log.unfinished.remove(&question);
            state
                .log
                .solved
                .insert(question, Analysis::new(found.lines.clone(), found.verdict, found.depth));
        }
        state.running.take_if(|_| is_large);
        found
    }

    /// Does `work`, with a save after each `interval` and another at the end.
    pub(crate) fn saving_during(
        &self,
        interval: Duration,
        work: impl FnOnce() -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let (working, ended) = mpsc::channel::<()>();
        let save_often = move || {
            while ended.recv_timeout(interval) == Err(RecvTimeoutError::Timeout) {
                // A full disk may be cleared long before the solve ends.
                self.save().unwrap_or_else(|error| log::warn!("{error:#}"));
            }
        };
        let outcome = std::thread::scope(|scope| {
            let _working = working;
            std::thread::Builder::new().spawn_scoped(scope, save_often).map_err(SpawnError)?;
            work()
        });
        self.save().and(outcome)
    }

    fn save(&self) -> anyhow::Result<()> {
        let mut state = self.state();
        state.take_snapshot();
        let name = shown(&self.path);
        state.log.save(&self.path).with_context(|| format!("cannot save the checkpoint {name}"))?;
        if let Some(progress) = state.running.as_ref().and_then(|(.., monitor)| monitor.progress())
        {
            log::info!("saved {name}: {} is done", report::solve::share_done(progress));
        }
        Ok(())
    }

    fn state(&self) -> MutexGuard<'_, CheckpointState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
