//! Adding games to a book on a thread of its own, while the session goes on.

use std::io;
use std::num::NonZeroUsize;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::Context;

use antumbra_core::book::{self, Book, BookStore, DEFAULT_DEPTH, Grower};
use antumbra_core::engine::{Engine, Level, Options, Stop};
use antumbra_core::game::Game;

/// Shallower values would spoil the built-in ones, and deeper ones would take minutes a game.
const DEPTHS: [u8; 2] = [12, 18];
const HASH_MB: usize = 16;
/// How long learning may go on after the session. A game takes a few seconds.
const GRACE: Duration = Duration::from_secs(10);

/// A game and its depth, or `None` for the end of the session.
type Lesson = Option<(Game, u8)>;

/// The session's end of the learning.
pub(crate) struct Learner {
    lessons: Sender<Lesson>,
    /// The book after each game, or why it could not be added.
    news: Receiver<anyhow::Result<Book>>,
}

/// The thread itself, which the process should wait for.
pub(crate) struct Learning {
    lessons: Sender<Lesson>,
    stop: Stop,
    thread: JoinHandle<()>,
}

impl Learner {
    /// `damage` is what keeps the shelf's book from being used, and is the first news.
    pub(crate) fn start(
        shelf: BookStore,
        damage: Option<book::Error>,
        options: &Options,
    ) -> io::Result<(Learner, Learning)> {
        let options = Options {
            threads: NonZeroUsize::MIN,
            hash_mb: options.hash_mb.min(HASH_MB),
            book: Book::default(),
            ..options.clone()
        };
        let ((lessons, queue), (tell, news)) = (mpsc::channel(), mpsc::channel());
        if let Some(damage) = damage {
            let _ = tell.send(Err(anyhow::Error::new(damage).context("Own book ignored")));
        }
        let stop = Stop::new();
        let ending = stop.clone();
        let thread = thread::Builder::new().name("learner".to_owned()).spawn(move || {
            while let Ok(Some((game, depth))) = queue.recv() {
                let learned = learn(&shelf, &options, game, depth, &ending).context("Not learned");
                let _ = tell.send(learned.inspect_err(|error| log::warn!("{error:#}")));
            }
        })?;
        Ok((Learner { lessons: lessons.clone(), news }, Learning { lessons, stop, thread }))
    }

    /// Queues a game, to be searched at about `level`.
    pub(super) fn learn(&self, game: &Game, level: Option<Level>) {
        let depth = match level {
            Some(Level::Depth(depth)) => depth.clamp(DEPTHS[0], DEPTHS[1]),
            _ => DEFAULT_DEPTH,
        };
        if !game.turns().is_empty() {
            let _ = self.lessons.send(Some((game.clone(), depth)));
        }
    }

    pub(super) fn news(&self) -> Option<anyhow::Result<Book>> {
        self.news.try_recv().ok()
    }
}

fn learn(
    shelf: &BookStore,
    options: &Options,
    game: Game,
    depth: u8,
    ending: &Stop,
) -> anyhow::Result<Book> {
    // A failure raises this one, and must not stop the next game.
    let stop = Stop::new();
    let pass_on = || {
        if ending.is_raised() {
            stop.raise();
        }
    };
    pass_on();
    let grower = Grower::open(shelf, depth, &stop)?;
    grower.learn(&mut [Engine::new(options)?], std::iter::once(game), pass_on)?;
    log::info!("learned {} positions at depth {depth}", grower.added());
    Ok(shelf.open()?)
}

impl Learning {
    /// Lets the queued games be learned. If that takes too long, what is done is saved.
    pub(crate) fn finish(self) {
        let _ = self.lessons.send(None);
        let start = Instant::now();
        // Saving can wait for another process, so even that has its limit.
        while !self.thread.is_finished() && start.elapsed() < 2 * GRACE {
            if start.elapsed() > GRACE {
                self.stop.raise();
            }
            thread::sleep(Duration::from_millis(1));
        }
    }
}
