//! Growing a book: each worker takes tasks from the schedule until a limit is reached.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{iter, thread};

use super::builder::BookBuilder;
use super::edits::EditedBook;
use super::frontier::{BatchLimits, Target, is_unresolved};
use super::schedule::{GrowthJob, Schedule, Task};
use crate::board::Board;
use crate::book::error::Error;
use crate::book::graph::BookGraph;
use crate::book::leaf_search::LeafSearch;
use crate::game::Game;
use crate::pool::SearchPool;

/// How long an idle worker waits before it looks for a task again.
const IDLE_WAIT: Duration = Duration::from_millis(5);
/// An extension goes on for this many positions, while the transposition table holds its search.
const EXTENSION_PLIES: usize = 2;

impl BookBuilder<'_> {
    /// Adds `line`, and does the `jobs` from its end, until `count` positions are new or nothing
    /// is left to find out.
    pub fn grow<S: LeafSearch>(
        &self,
        pool: &mut SearchPool<S>,
        line: Game,
        jobs: &[GrowthJob],
        count: u64,
        mut tick: impl FnMut(),
    ) -> Result<(), Error> {
        let schedule = Mutex::new(Schedule::new(line.position().board(), jobs, self.level));
        let growth = Growth { builder: self, count, threads: pool.threads(), schedule };
        self.learn(pool, iter::once(line), &mut tick)?;
        self.state().book = EditedBook::load(self.store)?;
        let is_done = AtomicBool::new(false);
        let turns = iter::repeat(()).take_while(|()| !is_done.load(Ordering::Relaxed));
        self.run(pool, turns, tick, |searcher, ()| match growth.next_task(searcher)? {
            Some(task) => growth.work(task, searcher),
            None => {
                is_done.store(true, Ordering::Relaxed);
                Ok(())
            }
        })
    }
}

struct Growth<'a> {
    builder: &'a BookBuilder<'a>,
    count: u64,
    threads: usize,
    /// It is locked before the builder's state.
    schedule: Mutex<Schedule>,
}

impl Growth<'_> {
    fn schedule(&self) -> MutexGuard<'_, Schedule> {
        self.schedule.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// How many more tasks may begin, if each adds a position.
    fn room(&self, schedule: &Schedule) -> usize {
        let left = self.count.saturating_sub(self.builder.added());
        usize::try_from(left).unwrap_or(usize::MAX).saturating_sub(schedule.in_hand())
    }

    /// Waits for a task, unless there will be no more.
    fn next_task(&self, searcher: &mut impl LeafSearch) -> Result<Option<Task>, Error> {
        let stop = self.builder.stop;
        while !stop.is_raised() {
            let mut schedule = self.schedule();
            let limits = BatchLimits { least: 2 * self.threads, most: self.room(&schedule), stop };
            if limits.most > 0 {
                let book = &mut self.builder.state().book;
                book.back_up()?;
                if let Some(task) = schedule.next_task(book, searcher, limits)? {
                    return Ok(Some(task));
                }
            }
            if schedule.in_hand() == 0 {
                break;
            }
            // What the other workers are searching may open new lines.
            drop(schedule);
            thread::sleep(IDLE_WAIT);
        }
        Ok(None)
    }

    fn work(&self, mut task: Task, searcher: &mut impl LeafSearch) -> Result<(), Error> {
        for plies in 1.. {
            let Target { board, leaf_depth } = task.target;
            let depth = task.job.depth(self.builder.level, leaf_depth);
            let least_depth = if task.job == GrowthJob::Deepen { depth } else { 0 };
            let nodes = self.builder.add(board, depth, least_depth, searcher)?;
            let goes_on = task.job == GrowthJob::Extend && plies < EXTENSION_PLIES;
            let next = if goes_on { self.best_leaf(board)? } else { None };
            let mut schedule = self.schedule();
            schedule.finish(task, nodes);
            match next {
                Some(next) if self.room(&schedule) > 0 && schedule.reserve(next.board) => {
                    task.target = next
                }
                _ => break,
            }
        }
        Ok(())
    }

    /// The position after the best move, if that is the leaf and is worth adding.
    fn best_leaf(&self, board: Board) -> Result<Option<Target>, Error> {
        let book = &self.builder.state().book;
        let edges = book.edges(board, book.entry(board)?.and_then(|entry| entry.leaf))?;
        let best = edges.best().filter(|best| !best.is_link && is_unresolved(board, best));
        Ok(best.map(|best| Target::new(board.after(best.mv))))
    }
}
