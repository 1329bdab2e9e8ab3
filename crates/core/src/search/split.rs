//! Asking of several moves whether any beats a score, on as many threads as are free.
//!
//! Once its first move has failed, a large node is posted on its thread's own list. Idle threads
//! take moves from the deepest node posted anywhere. There is no lock that all must pass.

use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

use super::control::{Aborted, Apart, Searched};
use super::moves::Candidate;
use super::selectivity::Draft;

use super::worker::{Worker, opposite};
use crate::board::{Bitboard, Eval, Square};
use crate::eval::Layers;

/// What a scouting of several moves found.
#[derive(Clone, Copy)]
pub(super) struct Scouted {
    /// The best bound found. If it is above alpha, `square` is the move that has it.
    pub(super) score: Eval,
    pub(super) square: Square,
    /// The moves shown to be no better than alpha.
    pub(super) refuted: Bitboard,
}

impl Scouted {
    pub(super) const NOTHING: Scouted =
        Scouted { score: Eval::whole(-66), square: Square::A1, refuted: Bitboard::EMPTY };

    #[inline(always)]
    pub(super) fn note(&mut self, square: Square, score: Eval, alpha: Eval) {
        if score > self.score {
            (self.score, self.square) = (score, square);
        }
        if score <= alpha {
            self.refuted |= square.bit();
        }
    }
}

/// A node whose moves any thread may take.
pub(super) struct Split {
    parent: Option<Arc<Split>>,
    alpha: Eval,
    draft: Draft,
    moves: Box<[(Candidate, OnceLock<Eval>)]>,
    taken: AtomicUsize,
    /// Threads other than the owner that are working here.
    guests: AtomicUsize,
    cut: AtomicBool,
}

impl Split {
    #[inline(always)]
    fn lineage(&self) -> impl Iterator<Item = &Split> {
        std::iter::successors(Some(self), |split| split.parent.as_deref())
    }

    /// Whether this node, or one above it, has been cut off.
    #[inline(always)]
    pub(super) fn is_moot(&self) -> bool {
        self.lineage().any(|split| split.cut.load(Relaxed))
    }

    fn is_open(&self) -> bool {
        self.taken.load(Relaxed) < self.moves.len() && !self.is_moot()
    }
}

/// The nodes that one thread has posted, outermost first.
type Posted = Vec<Arc<Split>>;

pub(super) struct Crew(Box<[Apart<Mutex<Posted>>]>);

impl Crew {
    pub(super) fn new(threads: usize) -> Crew {
        Crew((0..threads).map(|_| Apart::default()).collect())
    }

    fn posted(&self, seat: usize) -> MutexGuard<'_, Posted> {
        self.0[seat].0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The deepest node with moves left, of those below `under` if that is given.
    fn find_work(&self, under: Option<&Split>) -> Option<Arc<Split>> {
        let is_below =
            |split: &Split| under.is_none_or(|top| split.lineage().any(|at| std::ptr::eq(at, top)));
        let offers = self.0.iter().filter_map(|posted| {
            let posted = posted.0.try_lock().ok()?;
            posted.iter().find(|split| split.is_open() && is_below(split)).cloned()
        });
        offers.max_by_key(|split| split.draft.depth)
    }
}

impl<K: Layers> Worker<'_, K> {
    /// Adds to what has been `found`, by searching `moves` in order until one scores above
    /// `alpha`. `draft` is their parent's.
    ///
    /// If no move has been refuted yet, the first goes alone, since it usually ends the search.
    #[inline(always)]
    pub(super) fn scout_after(
        &mut self,
        mut found: Scouted,
        moves: &[Candidate],
        alpha: Eval,
        draft: Draft,
    ) -> Searched<Scouted> {
        let is_shared =
            self.shared.crew.0.len() > 1 && moves.len() > 1 && is_worth_sharing(&moves[0], draft);
        for (at, candidate) in moves.iter().enumerate() {
            if is_shared && !found.refuted.is_empty() && at + 1 < moves.len() {
                return self.scout_together(found, &moves[at..], alpha, draft);
            }
            found.note(candidate.square, self.scout_move(candidate, alpha, draft)?, alpha);
            if found.score > alpha {
                break;
            }
        }
        Ok(found)
    }

    /// As `scout_after`, for the moves that challenge `leader`, which has set `alpha`.
    #[inline(always)]
    pub(super) fn scout(
        &mut self,
        leader: Square,
        moves: &[Candidate],
        alpha: Eval,
        draft: Draft,
    ) -> Searched<Scouted> {
        self.scout_after(Scouted { refuted: leader.bit(), ..Scouted::NOTHING }, moves, alpha, draft)
    }

    #[inline(always)]
    fn scout_move(&mut self, candidate: &Candidate, alpha: Eval, draft: Draft) -> Searched<Eval> {
        if candidate.reduction > 0 {
            let depth = draft.depth - 1 - u32::from(candidate.reduction);
            let score = -self.midgame(candidate.next, opposite(alpha), depth)?;
            if score <= alpha {
                return Ok(score);
            }
        }
        Ok(-self.probe(candidate.next, opposite(alpha), draft.next())?)
    }

    #[inline(never)]
    fn scout_together(
        &mut self,
        mut found: Scouted,
        moves: &[Candidate],
        alpha: Eval,
        draft: Draft,
    ) -> Searched<Scouted> {
        let split = Arc::new(Split {
            parent: self.split.clone(),
            alpha,
            draft,
            moves: moves.iter().map(|&candidate| (candidate, OnceLock::new())).collect(),
            taken: AtomicUsize::new(0),
            guests: AtomicUsize::new(0),
            cut: AtomicBool::new(false),
        });
        self.shared.crew.posted(self.seat).push(Arc::clone(&split));
        self.work_on(&split);
        self.shared.crew.posted(self.seat).pop();
        // Only work below this node is sure to end no later than the node itself.
        self.help_while(Some(&split), |_| split.guests.load(Acquire) > 0 && !split.is_moot());

        let mut is_whole = true;
        for (candidate, score) in &split.moves {
            match score.get() {
                Some(&score) => found.note(candidate.square, score, alpha),
                None => is_whole = false,
            }
        }
        if found.score > alpha || is_whole { Ok(found) } else { Err(Aborted) }
    }

    /// Searches moves of `split` until none is left or wanted.
    fn work_on(&mut self, split: &Arc<Split>) {
        let outer = self.split.replace(Arc::clone(split));
        while self.poll().is_ok()
            && let Some((candidate, result)) = split.moves.get(split.taken.fetch_add(1, AcqRel))
            && let Ok(score) = self.scout_move(candidate, split.alpha, split.draft)
        {
            if *result.get_or_init(|| score) > split.alpha {
                split.cut.store(true, Release);
            }
        }
        self.split = outer;
    }

    /// The life of a helper thread.
    pub(super) fn help(&mut self) {
        self.help_while(None, |worker| !worker.shared.control.is_halted());
        self.account();
    }

    fn help_while(&mut self, under: Option<&Split>, wanted: impl Fn(&Self) -> bool) {
        let mut idle_rounds = 0;
        while wanted(self) {
            if let Some(split) = self.shared.crew.find_work(under) {
                split.guests.fetch_add(1, AcqRel);
                self.work_on(&split);
                split.guests.fetch_sub(1, AcqRel);
                idle_rounds = 0;
            } else if idle_rounds < 500 {
                idle_rounds += 1;
                (0..16).for_each(|_| std::hint::spin_loop());
                std::thread::yield_now();
            } else {
                std::thread::sleep(Duration::from_micros(50));
            }
        }
        // The owner must see the result behind a cut that it has seen.
        std::sync::atomic::fence(Acquire);
    }
}

/// Posting a node costs a fraction of a microsecond, so its moves should take tens of them.
#[inline(always)]
fn is_worth_sharing(candidate: &Candidate, draft: Draft) -> bool {
    let to_the_end = draft.depth > candidate.next.empties().len() as u32;
    draft.depth >= if to_the_end { 14 } else { 5 }
}
