//! Book learning: adding games to a book on a thread of its own, while the session goes on.

use std::io;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::Context;

use antumbra_core::book::{self, Book, BookBuilder, BookStore, DEFAULT_DEPTH};
use antumbra_core::engine::batch::engine_pool;
use antumbra_core::engine::{Level, Options, Stop};
use antumbra_core::game::Game;
use antumbra_study::wording::count;

/// Shallower values would be worth little, and deeper ones would take minutes a game.
const DEPTH_RANGE: [u8; 2] = [12, DEFAULT_DEPTH];
const HASH_MB: usize = 16;
/// How long learning may go on after the session. A game takes a few seconds.
const SHUTDOWN_GRACE: Duration = Duration::from_secs(8);
/// How long the last save may then take, since it can wait for another process. The process is
/// to be gone within ten seconds.
const SAVE_GRACE: Duration = Duration::from_millis(1500);

/// A game and its depth, or `None` for the end of the session.
type LearnJob = Option<(Game, u8)>;

/// The session's handle to the learner's thread.
pub(crate) struct Learner {
    jobs: Sender<LearnJob>,
    /// The book after each game, or why it could not be added.
    results: Receiver<anyhow::Result<Book>>,
    /// How many games are queued, or only partly learned.
    pending: Arc<AtomicUsize>,
}

/// The thread itself, which the process should wait for.
pub(crate) struct LearnerThread {
    jobs: Sender<LearnJob>,
    stop: Stop,
    thread: JoinHandle<()>,
    pending: Arc<AtomicUsize>,
}

impl Learner {
    /// `damage` is what keeps the store's book from being used, and is the first result.
    pub(crate) fn start(
        store: BookStore,
        damage: Option<book::Error>,
        options: &Options,
    ) -> io::Result<(Learner, LearnerThread)> {
        let options = Options {
            threads: NonZeroUsize::MIN,
            hash_mb: options.hash_mb.min(HASH_MB),
            book: Book::default(),
            ..options.clone()
        };
        let ((jobs, queue), (reply, results)) = (mpsc::channel(), mpsc::channel());
        if let Some(damage) = damage {
            let _ = reply.send(Err(anyhow::Error::new(damage).context("Own book ignored")));
        }
        let (stop, pending) = (Stop::new(), Arc::new(AtomicUsize::new(0)));
        let (shutdown, left) = (stop.clone(), pending.clone());
        let thread = thread::Builder::new().name("learner".to_owned()).spawn(move || {
            while let Ok(Some((game, depth))) = queue.recv() {
                let learned =
                    learn(&store, &options, game, depth, &shutdown).context("Not learned");
                let _ = reply.send(learned.inspect_err(|error| log::warn!("{error:#}")));
                if shutdown.is_raised() {
                    break;
                }
                left.fetch_sub(1, Ordering::Relaxed);
            }
        })?;
        let learner = Learner { jobs: jobs.clone(), results, pending: pending.clone() };
        Ok((learner, LearnerThread { jobs, stop, thread, pending }))
    }

    /// Queues a game, to be searched at about `level`.
    pub(super) fn learn(&self, game: &Game, level: Option<Level>) {
        let depth = match level {
            Some(Level::Depth(depth)) => depth.clamp(DEPTH_RANGE[0], DEPTH_RANGE[1]),
            _ => DEFAULT_DEPTH,
        };
        if !game.turns().is_empty() {
            self.pending.fetch_add(1, Ordering::Relaxed);
            let _ = self.jobs.send(Some((game.clone(), depth)));
        }
    }

    /// The outcome of the next game that is done, without waiting.
    pub(super) fn try_result(&self) -> Option<anyhow::Result<Book>> {
        self.results.try_recv().ok()
    }
}

fn learn(
    store: &BookStore,
    options: &Options,
    game: Game,
    depth: u8,
    shutdown: &Stop,
) -> anyhow::Result<Book> {
    // A failure raises this one, and must not stop the next game.
    let stop = Stop::new();
    let forward_stop = || {
        if shutdown.is_raised() {
            stop.raise();
        }
    };
    forward_stop();
    let builder = BookBuilder::open(store, depth, &stop)?;
    builder.learn(&mut engine_pool(options)?, std::iter::once(game), forward_stop)?;
    log::info!("learned {} positions at depth {depth}", builder.added());
    Ok(store.open()?)
}

impl LearnerThread {
    /// Lets the queued games be learned. If that takes too long, what is done is saved, and a
    /// warning counts the rest.
    pub(crate) fn finish(self) {
        let _ = self.jobs.send(None);
        self.wait(SHUTDOWN_GRACE);
        self.stop.raise();
        self.wait(SAVE_GRACE);
        let left = self.pending.load(Ordering::Relaxed);
        if left > 0 {
            let games = count(left, "game");
            log::warn!("the session ended with {games} not learned; use `antumbra book learn`");
        }
    }

    fn wait(&self, limit: Duration) {
        let start = Instant::now();
        while !self.thread.is_finished() && start.elapsed() < limit {
            thread::sleep(Duration::from_millis(1));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stop_leaves_the_rest_of_the_queue_untouched() {
        let folder = tempfile::tempdir().unwrap();
        let store = BookStore::at(&folder.path().join("book"));
        let (learner, thread) = Learner::start(store, None, &Options::default()).unwrap();
        let game = antumbra_core::record::parse("f5d6").unwrap().game;
        thread.stop.raise();
        (0..100).for_each(|_| learner.learn(&game, None));
        thread.jobs.send(None).unwrap();
        thread.thread.join().unwrap();
        assert_eq!(learner.results.iter().count(), 1);
        assert_eq!(learner.pending.load(Ordering::Relaxed), 100);
    }
}
