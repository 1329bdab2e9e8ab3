//! Parallel search: the young brothers wait concept (YBWC).
//!
//! Once its first move has failed low, a large node becomes a split point, on its thread's own
//! list. Idle threads take moves from the deepest one on any list, so there is no global lock.
//! A fail high stops every thread below the split point.

use std::sync::Arc;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};
use std::time::Duration;

use super::control::{Aborted, SearchResult};
use super::counters::Tier;
use super::move_list::{MoveLoop, ScoredMove};
use super::selectivity::Draft;
use super::split_point::SplitPoint;
use super::worker::Worker;
use crate::board::Eval;
use crate::eval::Layers;

/// With a core to itself, an idle thread looks for work this often, and then naps between looks.
const IDLE_SPINS: u32 = 500;
const IDLE_NAP: Duration = Duration::from_micros(50);

impl<K: Layers> Worker<'_, K> {
    /// Finishes the move loop over `moves`, with whatever threads are idle.
    #[inline(never)]
    pub(super) fn split(
        &mut self,
        mut found: MoveLoop,
        moves: &[ScoredMove],
        alpha: Eval,
        draft: Draft,
    ) -> SearchResult<MoveLoop> {
        let split = Arc::new(SplitPoint::new(self.split_point.clone(), moves, alpha, draft));
        self.shared.split_points.of_thread(self.thread_id).push(Arc::clone(&split));
        self.work_on(&split);
        self.shared.split_points.of_thread(self.thread_id).pop();
        // Helpful master: only work below this node is sure to end no later than the node itself.
        self.idle_loop(Some(&split), |_| split.helpers.load(Acquire) > 0 && !split.is_cut_off());

        let mut is_complete = true;
        for (mv, score) in &split.moves {
            match score.get() {
                Some(&score) => found.update(mv.square, score, alpha),
                None => is_complete = false,
            }
        }
        if found.score > alpha || is_complete { Ok(found) } else { Err(Aborted) }
    }

    /// Searches moves of `split` until none is left or wanted.
    fn work_on(&mut self, split: &Arc<SplitPoint>) {
        let outer = self.split_point.replace(Arc::clone(split));
        while self.poll().is_ok()
            && let Some((mv, result)) = split.moves.get(split.taken.fetch_add(1, AcqRel))
            && let Ok(score) = self.search_move(mv, split.alpha, split.draft)
        {
            if *result.get_or_init(|| score) > split.alpha {
                split.cutoff.store(true, Release);
            }
        }
        self.split_point = outer;
    }

    /// A helper thread's idle loop, which lasts until the search ends.
    pub(super) fn help(&mut self) {
        self.data.reset();
        self.idle_loop(None, |worker| !worker.shared.control.is_halted());
        self.flush_nodes();
    }

    fn idle_loop(&mut self, under: Option<&SplitPoint>, wanted: impl Fn(&Self) -> bool) {
        // With more threads than cores, an idle one takes its time from one that works.
        let oversubscription = self.shared.split_points.oversubscription;
        let (spins, nap) =
            (IDLE_SPINS / oversubscription.saturating_pow(2), IDLE_NAP * oversubscription);
        let (mut idle_rounds, _tier) = (0, self.counters.enter(Tier::Waiting));
        let idle = &self.shared.split_points.idle.0;
        let stop_waiting = |rounds: &mut u32| {
            if std::mem::take(rounds) > 0 {
                idle.fetch_sub(1, Relaxed);
            }
        };
        while wanted(self) {
            if let Some(split) = self.shared.split_points.find_work(under) {
                stop_waiting(&mut idle_rounds);
                split.helpers.fetch_add(1, AcqRel);
                self.work_on(&split);
                split.helpers.fetch_sub(1, AcqRel);
                continue;
            }
            if idle_rounds == 0 {
                idle.fetch_add(1, Relaxed);
            }
            idle_rounds = idle_rounds.saturating_add(1);
            if idle_rounds <= spins {
                (0..16).for_each(|_| std::hint::spin_loop());
                std::thread::yield_now();
            } else {
                std::thread::sleep(nap);
            }
        }
        stop_waiting(&mut idle_rounds);
        // The owner must see the result behind a cutoff that it has seen.
        std::sync::atomic::fence(Acquire);
    }
}
