//! Adding searched positions to a book, on many threads, with a save now and then.

use std::collections::{HashSet, VecDeque};
use std::sync::{Mutex, MutexGuard, PoisonError, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use super::draft::Draft;
use super::frontier::{frontier, is_open};
use super::graph::{self, Graph};
use super::{BookStore, Error, Leaf};
use crate::board::{Bitboard, Board};
use crate::game::Game;
use crate::search::Stop;

/// The depth of the built-in book.
#[doc(hidden)]
pub const DEFAULT_DEPTH: u8 = 16;
/// A kill loses no more than this much work.
const SAVE_EVERY: Duration = Duration::from_secs(30);
const TICK: Duration = Duration::from_millis(50);
/// A new line is followed for this many positions, while the table still holds its search.
const RUN: usize = 4;

/// One thread's search.
#[doc(hidden)]
pub trait Scout: Send {
    /// The best move that is not on one of the `linked` squares, unless `stop` cut the search short.
    fn best_leaf(&mut self, board: Board, linked: Bitboard, depth: u8, stop: &Stop)
    -> Option<Leaf>;
}

/// A book that is being added to.
#[doc(hidden)]
pub struct Grower<'a> {
    shelf: &'a BookStore,
    depth: u8,
    stop: &'a Stop,
    site: Mutex<Site>,
}

/// What the threads share.
struct Site {
    draft: Draft,
    added: u64,
    /// What is left of the latest frontier.
    queue: VecDeque<Board>,
    /// The canonical boards that threads are growing the book by.
    taken: HashSet<Board>,
    /// The positions that lost their leaves to another process's work.
    gaps: Vec<Board>,
}

/// A position to be put in the book, with the squares to leave out of its search, if it needs one.
type Task = (Board, Option<Bitboard>);

impl<'a> Grower<'a> {
    /// Fails now, not after the work, if the book is damaged or its folder cannot be written.
    #[doc(hidden)]
    pub fn open(shelf: &'a BookStore, depth: u8, stop: &'a Stop) -> Result<Grower<'a>, Error> {
        let draft = Draft::new(shelf.open()?);
        shelf.claim()?;
        let (queue, taken, gaps) = Default::default();
        let site = Site { draft, added: 0, queue, taken, gaps };
        Ok(Grower { shelf, depth, stop, site: Mutex::new(site) })
    }

    /// How many positions are new.
    #[doc(hidden)]
    pub fn added(&self) -> u64 {
        self.site().added
    }

    /// Adds every position of the games. `tick` is called often, on this thread.
    #[doc(hidden)]
    pub fn learn(
        &self,
        scouts: &mut [impl Scout],
        games: impl Iterator<Item = Game> + Send,
        tick: impl FnMut(),
    ) -> Result<(), Error> {
        let games = Mutex::new(games.fuse());
        let next = || games.lock().unwrap_or_else(PoisonError::into_inner).next();
        self.run(scouts, tick, |scout| {
            while !self.stop.is_raised()
                && let Some(game) = next()
            {
                // From the end, each position needs one search, and finds the later ones in the table.
                let earlier = game.turns().iter().rev().map(|turn| turn.before);
                for position in [game.position()].into_iter().chain(earlier) {
                    if !position.is_over() {
                        self.add(position.board(), scout, true)?;
                    }
                }
            }
            Ok(())
        })
    }

    /// Grows the book from `root` until `count` positions are new, or nothing is left to find out.
    #[doc(hidden)]
    pub fn grow(
        &self,
        scouts: &mut [impl Scout],
        root: Board,
        count: u64,
        tick: impl FnMut(),
    ) -> Result<(), Error> {
        let least = 2 * scouts.len();
        self.run(scouts, tick, |scout| {
            while !self.stop.is_raised() {
                let mut site = self.site();
                match site.take_cheapest(root, count, least)? {
                    Some(board) => {
                        drop(site);
                        self.follow(board, count, scout)?;
                    }
                    None if site.taken.is_empty() => break,
                    // What the others are searching may open new lines.
                    None => {
                        drop(site);
                        thread::sleep(TICK / 10);
                    }
                }
            }
            Ok(())
        })
    }

    /// Adds a position that this thread has taken, and the best play after it.
    fn follow(&self, mut board: Board, count: u64, scout: &mut impl Scout) -> Result<(), Error> {
        for left in (0..RUN).rev() {
            self.add(board, scout, false)?;
            let mut site = self.site();
            site.taken.remove(&board.canonical().0);
            let leaf = site.draft.entry(board)?.and_then(|entry| entry.leaf);
            let options = site.draft.options(board, leaf)?;
            let best = options.known.iter().max_by_key(|option| option.value);
            match best.filter(|best| left > 0 && !best.is_link && is_open(best)) {
                Some(best) if site.take(best.next, count) => board = best.next,
                _ => break,
            }
        }
        Ok(())
    }

    /// Puts a position in the book, and finds new leaves for those whose leaf it was. With
    /// `deepens`, a leaf from a shallower search is replaced too.
    fn add(&self, board: Board, scout: &mut impl Scout, deepens: bool) -> Result<(), Error> {
        let mut depth = if deepens { self.depth } else { 0 };
        // Another thread may add the position after a leaf while that is being searched for.
        while !self.stop.is_raised() {
            let tasks = self.site().tasks(board, std::mem::take(&mut depth))?;
            let mut search = |(board, linked): Task| match linked {
                Some(linked) => {
                    Some((board, Some(scout.best_leaf(board, linked, self.depth, self.stop)?)))
                }
                None => Some((board, None)),
            };
            let found: Option<Vec<_>> = tasks.into_iter().map(&mut search).collect();
            let Some(found) = found.filter(|found| !found.is_empty()) else { break };
            // All or nothing, so that a stop leaves no position without its leaf.
            let mut site = self.site();
            for (board, leaf) in found.into_iter().rev() {
                site.added += u64::from(site.draft.entry(board)?.is_none());
                site.draft.put(board, leaf)?;
            }
        }
        Ok(())
    }

    /// Runs `work`, and then finds new leaves wherever another process has taken the old ones.
    fn run<S: Scout>(
        &self,
        scouts: &mut [S],
        mut tick: impl FnMut(),
        work: impl Fn(&mut S) -> Result<(), Error> + Sync,
    ) -> Result<(), Error> {
        self.run_saving(scouts, &mut tick, work)?;
        let next_gap = || self.site().gaps.pop();
        while !self.stop.is_raised() && !self.site().gaps.is_empty() {
            self.run_saving(scouts, &mut tick, |scout| {
                std::iter::from_fn(next_gap).try_for_each(|board| self.add(board, scout, false))
            })?;
        }
        Ok(())
    }

    /// Runs `work` for each scout, and saves on the way and at the end.
    fn run_saving<S: Scout>(
        &self,
        scouts: &mut [S],
        mut tick: impl FnMut(),
        work: impl Fn(&mut S) -> Result<(), Error> + Sync,
    ) -> Result<(), Error> {
        let save = || self.site().save(self.shelf);
        let outcome = thread::scope(|scope| {
            let (report, reports) = mpsc::channel();
            let (mut outcome, mut saved, work) = (Ok(()), Instant::now(), &work);
            for (scout, report) in scouts.iter_mut().zip(std::iter::repeat(report)) {
                let started =
                    crate::search::thread().spawn_scoped(scope, move || report.send(work(scout)));
                outcome = outcome.and(started.map(drop));
            }
            let mut outcome = outcome.map_err(|error| {
                Error::writing(
                    self.shelf.path(),
                    std::io::Error::other(format!("no thread can be started: {error}")),
                )
            });
            while outcome.is_ok() && !self.stop.is_raised() {
                match reports.recv_timeout(TICK) {
                    Ok(result) => outcome = result,
                    Err(mpsc::RecvTimeoutError::Timeout) => tick(),
                    Err(mpsc::RecvTimeoutError::Disconnected) => return Ok(()),
                }
                if saved.elapsed() >= SAVE_EVERY {
                    (outcome, saved) = (outcome.and_then(|()| save()), Instant::now());
                }
            }
            self.stop.raise();
            // What was found before a failure is kept too.
            outcome.and(save())
        });
        outcome.and_then(|()| save())
    }

    fn site(&self) -> MutexGuard<'_, Site> {
        self.site.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Site {
    fn save(&mut self, shelf: &BookStore) -> Result<(), Error> {
        self.gaps.extend(self.draft.save(shelf)?);
        Ok(())
    }

    /// Reserves a position for this thread, unless another has it or enough are on their way.
    fn take(&mut self, board: Board, count: u64) -> bool {
        self.has_room(count) && self.taken.insert(board.canonical().0)
    }

    fn has_room(&self, count: u64) -> bool {
        self.added + (self.taken.len() as u64) < count
    }

    fn take_cheapest(
        &mut self,
        root: Board,
        count: u64,
        least: usize,
    ) -> Result<Option<Board>, Error> {
        for is_fresh in [false, true] {
            if !self.has_room(count) {
                break;
            } else if is_fresh {
                self.draft.back_up()?;
                self.queue = frontier(&self.draft, root, least)?;
            }
            while let Some(board) = self.queue.pop_front() {
                if self.take(board, count) {
                    return Ok(Some(board));
                }
            }
        }
        Ok(None)
    }

    /// What is to be done before `board` is in the book with a leaf of at least `depth`: for its
    /// parents, and last for itself.
    fn tasks(&self, board: Board, depth: u8) -> Result<Vec<Task>, Error> {
        let key = board.canonical().0;
        let (mut tasks, mut seen) = (Vec::new(), HashSet::new());
        for parent in graph::parents(board) {
            let Some(entry) = self.draft.entry(parent)? else { continue };
            let options = self.draft.options(parent, entry.leaf)?;
            let leads_here = |next: Board| next.canonical().0 == key;
            let moves_here = graph::children(parent).filter(|&(_, next)| leads_here(next));
            let here: Bitboard = moves_here.filter_map(|(mv, _)| mv.square()).collect();
            let linked = options.linked_squares() | here;
            let has_leaf = options.leaf().is_some_and(|leaf| !leads_here(leaf.next));
            let has_more = !(parent.moves() & !linked).is_empty();
            if !has_leaf && has_more && seen.insert(parent.canonical().0) {
                tasks.push((parent, Some(linked)));
            }
        }
        let entry = self.draft.entry(board)?;
        let options = self.draft.options(board, entry.and_then(|entry| entry.leaf))?;
        let is_shallow =
            |leaf: &graph::Known| !leaf.value.is_proven() && leaf.value.depth() < depth;
        if options.needs_search || options.leaf().is_some_and(is_shallow) {
            tasks.push((board, Some(options.linked_squares())));
        } else if entry.is_none() {
            tasks.push((board, None));
        }
        Ok(tasks)
    }
}
