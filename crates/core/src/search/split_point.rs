//! Split points: the nodes whose moves several threads search at once. `ybwc` uses them.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, OnceLock, PoisonError};

use super::control::CachePadded;
use super::move_list::ScoredMove;
use super::selectivity::Draft;
use crate::board::Eval;

/// A node whose moves any thread may take.
pub(super) struct SplitPoint {
    parent: Option<Arc<SplitPoint>>,
    pub(super) alpha: Eval,
    pub(super) draft: Draft,
    /// Each move, and its score once it has been searched.
    pub(super) moves: Box<[(ScoredMove, OnceLock<Eval>)]>,
    /// The index of the next move to search.
    pub(super) taken: AtomicUsize,
    /// Threads other than the owner that are working here.
    pub(super) helpers: AtomicUsize,
    pub(super) cutoff: AtomicBool,
}

impl SplitPoint {
    pub(super) fn new(
        parent: Option<Arc<SplitPoint>>,
        moves: &[ScoredMove],
        alpha: Eval,
        draft: Draft,
    ) -> SplitPoint {
        SplitPoint {
            parent,
            alpha,
            draft,
            moves: moves.iter().map(|&mv| (mv, OnceLock::new())).collect(),
            taken: AtomicUsize::new(0),
            helpers: AtomicUsize::new(0),
            cutoff: AtomicBool::new(false),
        }
    }

    #[inline(always)]
    fn ancestors(&self) -> impl Iterator<Item = &SplitPoint> {
        std::iter::successors(Some(self), |split| split.parent.as_deref())
    }

    /// Whether this node, or one above it, has been cut off.
    #[inline(always)]
    pub(super) fn is_cut_off(&self) -> bool {
        self.ancestors().any(|split| split.cutoff.load(Relaxed))
    }

    fn is_open(&self) -> bool {
        self.taken.load(Relaxed) < self.moves.len() && !self.is_cut_off()
    }
}

/// The split points that one thread owns, outermost first.
type SplitStack = Vec<Arc<SplitPoint>>;

/// Every thread's split points.
pub(super) struct SplitPoints {
    stacks: Box<[CachePadded<Mutex<SplitStack>>]>,
    /// How many threads are looking for work.
    pub(super) idle: CachePadded<AtomicUsize>,
    /// How many threads share each core.
    pub(super) oversubscription: u32,
}

impl SplitPoints {
    pub(super) fn new(threads: usize) -> SplitPoints {
        // Asking the system reads several files.
        static CORES: LazyLock<usize> =
            LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));
        SplitPoints {
            stacks: (0..threads).map(|_| CachePadded::default()).collect(),
            idle: CachePadded::default(),
            oversubscription: if threads > 1 { threads.div_ceil(*CORES) as u32 } else { 1 },
        }
    }

    #[inline(always)]
    pub(super) fn threads(&self) -> usize {
        self.stacks.len()
    }

    #[inline(always)]
    pub(super) fn has_idle_thread(&self) -> bool {
        self.idle.0.load(Relaxed) > 0
    }

    pub(super) fn of_thread(&self, thread_id: usize) -> MutexGuard<'_, SplitStack> {
        self.stacks[thread_id].0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The deepest node with moves left, of those below `under` if that is given.
    pub(super) fn find_work(&self, under: Option<&SplitPoint>) -> Option<Arc<SplitPoint>> {
        let is_below = |split: &SplitPoint| {
            under.is_none_or(|top| split.ancestors().any(|at| std::ptr::eq(at, top)))
        };
        let offers = self.stacks.iter().filter_map(|stack| {
            let stack = stack.0.try_lock().ok()?;
            stack.iter().find(|split| split.is_open() && is_below(split)).cloned()
        });
        offers.max_by_key(|split| split.draft.depth)
    }
}
