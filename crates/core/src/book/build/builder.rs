//! Searching new positions for a book on a pool of threads, with a save now and then.

use std::collections::HashSet;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{io, iter};

use super::edits::EditedBook;
use crate::board::{Bitboard, Board};
use crate::book::error::Error;
use crate::book::file::BookFile;
use crate::book::graph::{self, BookGraph, Edge};
use crate::book::leaf_search::{FoundLeaf, LeafDepth, LeafSearch};
use crate::book::parents::parents;
use crate::book::store::BookStore;
use crate::game::Game;
use crate::pool::{PoolEvent, SearchPool, SpawnError};
use crate::search::Stop;

/// A kill loses no more than this much work.
const SAVE_INTERVAL: Duration = Duration::from_secs(30);

/// A book that is being added to.
///
/// Each method that searches calls its `tick` often, on the calling thread, and saves before it
/// returns. A failure raises the stop.
pub struct BookBuilder<'a> {
    pub(super) store: &'a BookStore,
    pub(super) level: u8,
    pub(super) stop: &'a Stop,
    added: AtomicU64,
    searched_again: AtomicU64,
    state: Mutex<BuildState>,
}

/// What the workers share.
pub(super) struct BuildState {
    pub(super) book: EditedBook,
    /// The positions whose leaves another process has added to the book, and which need new ones.
    missing_leaves: Vec<Board>,
}

/// A position to be put in the book.
struct LeafJob {
    board: Board,
    /// The squares to leave out of its search, if it needs one.
    linked: Option<Bitboard>,
    /// The depth to which it has been searched already, as another position's leaf.
    known_depth: u8,
}

/// No search for a book of this level is deeper.
pub(super) fn greatest_depth(level: u8) -> u8 {
    2 * level
}

impl<'a> BookBuilder<'a> {
    /// Fails now, not after the work, if the book is damaged or its folder cannot be written.
    pub fn open(store: &'a BookStore, level: u8, stop: &'a Stop) -> Result<BookBuilder<'a>, Error> {
        store.prepare_to_write()?;
        let book = EditedBook::open(store, BookFile::PRELOAD)?;
        store.lock()?;
        let state = Mutex::new(BuildState { book, missing_leaves: Vec::new() });
        let (added, searched_again) = Default::default();
        Ok(BookBuilder { store, level, stop, added, searched_again, state })
    }

    /// How many positions are new.
    pub fn added(&self) -> u64 {
        self.added.load(Ordering::Relaxed)
    }

    /// How many times a position of the book has been given a new leaf.
    pub fn searched_again(&self) -> u64 {
        self.searched_again.load(Ordering::Relaxed)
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
            let mut unfinished = game.positions().rev().filter(|position| !position.is_over());
            unfinished.try_for_each(|position| self.refresh(position.board(), searcher))
        })
    }

    /// Searches positions whose leaves are shallower than the level, or missing, as after a merge.
    pub fn repair<S: LeafSearch>(
        &self,
        pool: &mut SearchPool<S>,
        boards: impl Iterator<Item = Board> + Send,
    ) -> Result<(), Error> {
        self.run(pool, boards, || {}, |searcher, board| self.refresh(board, searcher))
    }

    fn refresh(&self, board: Board, searcher: &mut impl LeafSearch) -> Result<(), Error> {
        self.add(board, self.level, self.level, searcher).map(drop)
    }

    /// Puts a position in the book, and finds new leaves for those whose leaf it was, by searches
    /// to `depth`. A leaf of its own from less than `least_depth` is replaced too. Returns the nodes.
    pub(super) fn add(
        &self,
        board: Board,
        depth: u8,
        mut least_depth: u8,
        searcher: &mut impl LeafSearch,
    ) -> Result<u64, Error> {
        let mut nodes = 0;
        // Another thread may add the position after a leaf while that is being searched for.
        while !self.stop.is_raised() {
            let jobs = self.state().jobs(board, std::mem::take(&mut least_depth))?;
            let mut search = |LeafJob { board, linked, known_depth }| {
                let Some(linked) = linked else { return Some((board, None)) };
                // A deep value must not give way to a shallower one.
                let midgame = depth.max(known_depth).min(greatest_depth(self.level));
                let depth = LeafDepth { level: self.level, midgame };
                Some((board, Some(searcher.best_leaf(board, linked, depth, self.stop)?)))
            };
            let found: Option<Vec<(Board, Option<FoundLeaf>)>> =
                jobs.into_iter().map(&mut search).collect();
            let Some(found) = found.filter(|found| !found.is_empty()) else { break };
            // All or nothing, so that a stop leaves no position without its leaf.
            let mut state = self.state();
            for (board, found) in found.into_iter().rev() {
                let is_new = state.book.entry(board)?.is_none();
                let counter = if is_new { &self.added } else { &self.searched_again };
                counter.fetch_add(1, Ordering::Relaxed);
                state.book.put(board, found.map(|found| found.leaf))?;
                nodes += found.map_or(0, |found| found.nodes);
            }
        }
        Ok(nodes)
    }

    /// Does the jobs, and then finds new leaves wherever another process has added the old ones.
    pub(super) fn run<S: LeafSearch, J>(
        &self,
        pool: &mut SearchPool<S>,
        jobs: impl Iterator<Item = J> + Send,
        mut tick: impl FnMut(),
        work: impl Fn(&mut S, J) -> Result<(), Error> + Sync,
    ) -> Result<(), Error> {
        self.run_and_save(pool, jobs, &mut tick, work)?;
        while !self.stop.is_raised() && !self.state().missing_leaves.is_empty() {
            let boards = iter::from_fn(|| self.state().missing_leaves.pop());
            let add = |searcher: &mut S, board| self.add(board, self.level, 0, searcher).map(drop);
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

    pub(super) fn state(&self) -> MutexGuard<'_, BuildState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl BuildState {
    fn save(&mut self, store: &BookStore) -> Result<(), Error> {
        self.missing_leaves.extend(self.book.save(store)?);
        Ok(())
    }

    /// The searches needed to put `board` in the book with a leaf of at least `depth`: first for
    /// each parent whose leaf it was, and last for itself.
    fn jobs(&self, board: Board, depth: u8) -> Result<Vec<LeafJob>, Error> {
        let key = board.canonical().0;
        let (mut jobs, mut seen, mut known_depth) = (Vec::new(), HashSet::new(), 0);
        for parent in parents(board) {
            let Some(entry) = self.book.entry(parent)? else { continue };
            let edges = self.book.edges(parent, entry.leaf)?;
            let leads_here = |next: Board| next.canonical().0 == key;
            let moves_here = graph::children(parent).filter(|&(_, next)| leads_here(next));
            let here: Bitboard = moves_here.filter_map(|(mv, _)| mv.square()).collect();
            let linked = edges.linked_squares() | here;
            let leaf_here = edges.leaf().filter(|leaf| leads_here(parent.after(leaf.mv)));
            known_depth =
                known_depth.max(leaf_here.map_or(0, |it| it.value.depth().saturating_sub(1)));
            let has_leaf = edges.leaf().is_some() && leaf_here.is_none();
            let has_more = !(parent.moves() & !linked).is_empty();
            if !has_leaf && has_more && seen.insert(parent.canonical().0) {
                jobs.push(LeafJob { board: parent, linked: Some(linked), known_depth: 0 });
            }
        }
        let entry = self.book.entry(board)?;
        let edges = self.book.edges(board, entry.and_then(|entry| entry.leaf))?;
        let is_shallow = |leaf: &Edge| leaf.value.is_shallower_than(depth);
        if edges.needs_search || edges.leaf().is_some_and(is_shallow) {
            jobs.push(LeafJob { board, linked: Some(edges.linked_squares()), known_depth });
        } else if entry.is_none() {
            jobs.push(LeafJob { board, linked: None, known_depth });
        }
        Ok(jobs)
    }
}
