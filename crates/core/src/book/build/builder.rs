//! Searching new positions for a book on a pool of threads, with a save now and then.

use std::collections::{HashSet, VecDeque};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{io, iter, thread};

use super::dropout::{frontier, is_unresolved};
use super::edits::EditedBook;
use crate::board::{Bitboard, Board};
use crate::book::error::Error;
use crate::book::graph::{self, BookGraph, Edge};
use crate::book::leaf_search::LeafSearch;
use crate::book::parents::parents;
use crate::book::store::BookStore;
use crate::game::Game;
use crate::pool::{PoolEvent, SearchPool, SpawnError};
use crate::search::Stop;

/// A kill loses no more than this much work.
const SAVE_INTERVAL: Duration = Duration::from_secs(30);
/// How long an idle worker waits before it looks at the frontier again.
const IDLE_WAIT: Duration = Duration::from_millis(5);
/// A new line is followed for this many positions, while the transposition table holds its search.
const FOLLOW_PLIES: usize = 4;

/// A book that is being added to.
///
/// Each method that searches calls its `tick` often, on the calling thread, and saves before it
/// returns. A failure raises the stop.
pub struct BookBuilder<'a> {
    store: &'a BookStore,
    depth: u8,
    stop: &'a Stop,
    state: Mutex<BuildState>,
}

/// What the workers share.
struct BuildState {
    book: EditedBook,
    added: u64,
    /// What is left of the latest frontier.
    queue: VecDeque<Board>,
    /// The canonical boards that workers are adding.
    reserved: HashSet<Board>,
    /// The positions whose leaves another process has added to the book, and which need new ones.
    missing_leaves: Vec<Board>,
}

/// A position to be put in the book, with the squares to leave out of its search, if it needs one.
type LeafJob = (Board, Option<Bitboard>);

impl<'a> BookBuilder<'a> {
    /// Fails now, not after the work, if the book is damaged or its folder cannot be written.
    pub fn open(store: &'a BookStore, depth: u8, stop: &'a Stop) -> Result<BookBuilder<'a>, Error> {
        let book = EditedBook::new(store.open()?);
        store.lock()?;
        let (queue, reserved, missing_leaves) = Default::default();
        let state = BuildState { book, added: 0, queue, reserved, missing_leaves };
        Ok(BookBuilder { store, depth, stop, state: Mutex::new(state) })
    }

    /// How many positions are new.
    pub fn added(&self) -> u64 {
        self.state().added
    }

    /// Adds every position of the games, and searches again those that were searched less deeply.
    pub fn learn<S: LeafSearch>(
        &self,
        pool: &mut SearchPool<S>,
        games: impl Iterator<Item = Game> + Send,
        tick: impl FnMut(),
    ) -> Result<(), Error> {
        self.run(pool, games, tick, |searcher, game| {
            // From the end, each position needs one search, and finds the later ones in the table.
            let earlier = game.turns().iter().rev().map(|turn| turn.before);
            let positions = [game.position()].into_iter().chain(earlier);
            let mut unfinished = positions.filter(|position| !position.is_over());
            unfinished.try_for_each(|position| self.add(position.board(), searcher, true))
        })
    }

    /// Searches positions whose leaves are missing, as they may be after a merge.
    pub fn repair<S: LeafSearch>(
        &self,
        pool: &mut SearchPool<S>,
        boards: impl Iterator<Item = Board> + Send,
    ) -> Result<(), Error> {
        self.run(pool, boards, || {}, |searcher, board| self.add(board, searcher, true))
    }

    /// Adds `line`, and grows the book from its end by drop-out expansion, until `count` positions
    /// are new or every value is proven.
    pub fn grow<S: LeafSearch>(
        &self,
        pool: &mut SearchPool<S>,
        line: Game,
        count: u64,
        mut tick: impl FnMut(),
    ) -> Result<(), Error> {
        let (root, at_least) = (line.position().board(), 2 * pool.threads());
        self.learn(pool, iter::once(line), &mut tick)?;
        let boards = iter::from_fn(|| self.next_to_expand(root, count, at_least).transpose());
        self.run(pool, boards, tick, |searcher, board| self.follow(board?, count, searcher))
    }

    /// Reserves the cheapest position of the frontier, waiting for one if need be.
    fn next_to_expand(
        &self,
        root: Board,
        count: u64,
        at_least: usize,
    ) -> Result<Option<Board>, Error> {
        while !self.stop.is_raised() {
            let mut state = self.state();
            let board = state.reserve_cheapest(root, count, at_least)?;
            if board.is_some() || state.reserved.is_empty() {
                return Ok(board);
            }
            // What the other workers are searching may open new lines.
            drop(state);
            thread::sleep(IDLE_WAIT);
        }
        Ok(None)
    }

    /// Adds a position that this worker has reserved, and the best play after it.
    fn follow(
        &self,
        mut board: Board,
        count: u64,
        searcher: &mut impl LeafSearch,
    ) -> Result<(), Error> {
        for left in (0..FOLLOW_PLIES).rev() {
            self.add(board, searcher, false)?;
            let mut state = self.state();
            state.reserved.remove(&board.canonical().0);
            let leaf = state.book.entry(board)?.and_then(|entry| entry.leaf);
            let edges = state.book.edges(board, leaf)?;
            let best = edges.valued.iter().max_by_key(|edge| edge.value);
            let best = best.filter(|best| left > 0 && !best.is_link && is_unresolved(board, best));
            match best.map(|best| board.after(best.mv)) {
                Some(next) if state.reserve(next, count) => board = next,
                _ => break,
            }
        }
        Ok(())
    }

    /// Puts a position in the book, and finds new leaves for those whose leaf it was. With
    /// `deepen`, a leaf from a shallower search is replaced too.
    fn add(&self, board: Board, searcher: &mut impl LeafSearch, deepen: bool) -> Result<(), Error> {
        let mut depth = if deepen { self.depth } else { 0 };
        // Another thread may add the position after a leaf while that is being searched for.
        while !self.stop.is_raised() {
            let jobs = self.state().jobs(board, std::mem::take(&mut depth))?;
            let mut search = |(board, linked): LeafJob| match linked {
                Some(linked) => {
                    Some((board, Some(searcher.best_leaf(board, linked, self.depth, self.stop)?)))
                }
                None => Some((board, None)),
            };
            let found: Option<Vec<_>> = jobs.into_iter().map(&mut search).collect();
            let Some(found) = found.filter(|found| !found.is_empty()) else { break };
            // All or nothing, so that a stop leaves no position without its leaf.
            let mut state = self.state();
            for (board, leaf) in found.into_iter().rev() {
                state.added += u64::from(state.book.entry(board)?.is_none());
                state.book.put(board, leaf)?;
            }
        }
        Ok(())
    }

    /// Does the jobs, and then finds new leaves wherever another process has added the old ones.
    fn run<S: LeafSearch, J>(
        &self,
        pool: &mut SearchPool<S>,
        jobs: impl Iterator<Item = J> + Send,
        mut tick: impl FnMut(),
        work: impl Fn(&mut S, J) -> Result<(), Error> + Sync,
    ) -> Result<(), Error> {
        self.run_and_save(pool, jobs, &mut tick, work)?;
        while !self.stop.is_raised() && !self.state().missing_leaves.is_empty() {
            let boards = iter::from_fn(|| self.state().missing_leaves.pop());
            let add = |searcher: &mut S, board| self.add(board, searcher, false);
            self.run_and_save(pool, boards, &mut tick, add)?;
        }
        Ok(())
    }

    /// Does the jobs until the stop, and saves on the way and at the end.
    fn run_and_save<S: LeafSearch, J>(
        &self,
        pool: &mut SearchPool<S>,
        mut jobs: impl Iterator<Item = J> + Send,
        mut tick: impl FnMut(),
        work: impl Fn(&mut S, J) -> Result<(), Error> + Sync,
    ) -> Result<(), Error> {
        let jobs = iter::from_fn(|| if self.stop.is_raised() { None } else { jobs.next() });
        let save = || self.state().save(self.store);
        let (mut outcome, mut saved) = (Ok(()), Instant::now());
        pool.run(jobs, work, |event| {
            match event {
                _ if outcome.is_err() => return,
                PoolEvent::Done(result) => outcome = result,
                PoolEvent::SpawnFailed(SpawnError(error)) => {
                    let error = io::Error::other(format!("no thread can be started: {error}"));
                    outcome = Err(Error::writing(self.store.path(), error));
                }
                PoolEvent::Tick => {}
            }
            if outcome.is_ok() && saved.elapsed() >= SAVE_INTERVAL {
                (outcome, saved) = (save(), Instant::now());
            }
            if outcome.is_err() {
                self.stop.raise();
            } else if !self.stop.is_raised() {
                tick();
            }
        });
        // What was found before a failure is kept too.
        outcome.and(save())
    }

    fn state(&self) -> MutexGuard<'_, BuildState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl BuildState {
    fn save(&mut self, store: &BookStore) -> Result<(), Error> {
        self.missing_leaves.extend(self.book.save(store)?);
        Ok(())
    }

    /// Reserves a position for this worker, unless another has it or enough are on their way.
    fn reserve(&mut self, board: Board, count: u64) -> bool {
        self.has_room(count) && self.reserved.insert(board.canonical().0)
    }

    fn has_room(&self, count: u64) -> bool {
        self.added + (self.reserved.len() as u64) < count
    }

    /// Reserves the next position of the queue, which is refilled from the frontier once if need be.
    fn reserve_cheapest(
        &mut self,
        root: Board,
        count: u64,
        at_least: usize,
    ) -> Result<Option<Board>, Error> {
        for refill in [false, true] {
            if !self.has_room(count) {
                break;
            } else if refill {
                self.book.back_up()?;
                self.queue = frontier(&self.book, root, at_least)?;
            }
            while let Some(board) = self.queue.pop_front() {
                if self.reserve(board, count) {
                    return Ok(Some(board));
                }
            }
        }
        Ok(None)
    }

    /// The searches needed to put `board` in the book with a leaf of at least `depth`: first for
    /// each parent whose leaf it was, and last for itself.
    fn jobs(&self, board: Board, depth: u8) -> Result<Vec<LeafJob>, Error> {
        let key = board.canonical().0;
        let (mut jobs, mut seen) = (Vec::new(), HashSet::new());
        for parent in parents(board) {
            let Some(entry) = self.book.entry(parent)? else { continue };
            let edges = self.book.edges(parent, entry.leaf)?;
            let leads_here = |next: Board| next.canonical().0 == key;
            let moves_here = graph::children(parent).filter(|&(_, next)| leads_here(next));
            let here: Bitboard = moves_here.filter_map(|(mv, _)| mv.square()).collect();
            let linked = edges.linked_squares() | here;
            let has_leaf = edges.leaf().is_some_and(|leaf| !leads_here(parent.after(leaf.mv)));
            let has_more = !(parent.moves() & !linked).is_empty();
            if !has_leaf && has_more && seen.insert(parent.canonical().0) {
                jobs.push((parent, Some(linked)));
            }
        }
        let entry = self.book.entry(board)?;
        let edges = self.book.edges(board, entry.and_then(|entry| entry.leaf))?;
        let is_shallow = |leaf: &Edge| !leaf.value.is_proven() && leaf.value.depth() < depth;
        if edges.needs_search || edges.leaf().is_some_and(is_shallow) {
            jobs.push((board, Some(edges.linked_squares())));
        } else if entry.is_none() {
            jobs.push((board, None));
        }
        Ok(jobs)
    }
}
