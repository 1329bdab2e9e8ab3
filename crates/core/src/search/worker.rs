//! One thread's part in a search.

use std::sync::Arc;

use super::control::{Aborted, SearchControl, SearchResult};
use super::counters::{Attempt, ThreadCounters, Tier};
use super::params::SearchParams;
use super::selectivity::Draft;
use super::split_point::{SplitPoint, SplitPoints};
use super::thread_data::{ActivationSlot, ThreadData};
use super::tt::TranspositionTable;
use crate::board::kernel::outlined;
use crate::board::{Bitboard, Board, Eval};
use crate::eval::{Evaluator, Layers, Network, Policy, Prediction};

/// Nodes between looks at the clock: a fraction of a millisecond.
const POLL_INTERVAL: u64 = 1024;

/// What the threads of a search share.
pub(super) struct SearchState {
    pub(super) network: Network,
    pub(super) tt: Arc<TranspositionTable>,
    pub(super) control: SearchControl,
    pub(super) split_points: SplitPoints,
    pub(super) params: SearchParams,
    pub(super) counters: Arc<[ThreadCounters]>,
}

impl SearchState {
    pub(super) fn shared(&self) -> SharedState<'_> {
        let SearchState { network, tt, control, split_points, params, counters } = self;
        SharedState { network: &network.0, tt, control, split_points, params, counters }
    }
}

/// A [`SearchState`], with each part one pointer away.
#[derive(Clone, Copy)]
pub(super) struct SharedState<'a> {
    pub(super) network: &'a Evaluator,
    pub(super) tt: &'a TranspositionTable,
    pub(super) control: &'a SearchControl,
    pub(super) split_points: &'a SplitPoints,
    pub(super) params: &'a SearchParams,
    pub(super) counters: &'a [ThreadCounters],
}

pub(super) struct Worker<'a, K> {
    pub(super) kernel: K,
    pub(super) shared: SharedState<'a>,
    pub(super) data: &'a mut ThreadData,
    pub(super) counters: &'a ThreadCounters,
    /// 0 for the main thread.
    pub(super) thread_id: usize,
    /// Positions entered since the last `flush_nodes`.
    pub(super) nodes: u64,
    /// The innermost split point that this thread is working under.
    pub(super) split_point: Option<Arc<SplitPoint>>,
}

impl<'a, K: Layers> Worker<'a, K> {
    pub(super) fn new(
        kernel: K,
        shared: SharedState<'a>,
        data: &'a mut ThreadData,
        thread_id: usize,
    ) -> Self {
        let counters = &shared.counters[thread_id];
        Worker { kernel, shared, data, counters, thread_id, nodes: 0, split_point: None }
    }

    /// The parameters, which the compiler can fold unless they are tunable.
    #[inline(always)]
    pub(super) fn params(&self) -> &'a SearchParams {
        if SearchParams::ARE_TUNABLE { self.shared.params } else { &SearchParams::DEFAULT }
    }

    #[inline(always)]
    pub(super) fn count_node(&mut self) {
        self.nodes += 1;
        self.counters.count_node();
    }

    pub(super) fn flush_nodes(&mut self) {
        self.shared.control.add_nodes(std::mem::take(&mut self.nodes));
    }

    /// Fails if the search has ended, or a split point above has been cut off.
    #[inline(always)]
    pub(super) fn poll(&mut self) -> SearchResult<()> {
        if self.nodes >= POLL_INTERVAL {
            self.flush_nodes();
        }
        let is_cut_off = self.split_point.as_deref().is_some_and(SplitPoint::is_cut_off);
        if is_cut_off || self.shared.control.is_halted() { Err(Aborted) } else { Ok(()) }
    }

    /// A fail-soft search with the window `(alpha, alpha + 1)`: a bound on one side of `alpha`.
    #[inline(always)]
    pub(super) fn null_window_search(
        &mut self,
        board: Board,
        alpha: Eval,
        draft: Draft,
    ) -> SearchResult<Eval> {
        if draft.reaches_end(board) {
            Ok(self.endgame(board, alpha.even_floor(), draft.selectivity)?.into())
        } else {
            self.midgame(board, alpha, draft.depth)
        }
    }

    /// Counts a node, and returns its prediction.
    #[inline(always)]
    pub(super) fn leaf(&mut self, board: Board) -> Prediction {
        self.count_node();
        self.predict(board)
    }

    /// The static evaluation and its uncertainty, through the cache.
    #[inline(always)]
    pub(super) fn predict(&mut self, board: Board) -> Prediction {
        match self.counters.counted(Attempt::EvalCache, self.data.eval_cache.get(board)) {
            Some(prediction) => prediction,
            None => self.evaluate(board),
        }
    }

    /// The policy over `moves`, which are all the legal ones, through the cache.
    #[inline(always)]
    pub(super) fn policy(&mut self, board: Board, moves: Bitboard) -> Policy {
        if let Some(policy) = self.data.policy_cache.get(board) {
            return policy;
        }
        let (_tier, this) = (self.counters.enter(Tier::Network), self);
        outlined!(this.kernel, |this, board, moves| {
            let slot = ActivationSlot::of(board);
            if !this.data.activation_cache.holds(slot) {
                this.evaluate(board);
            }
            let activations = this.data.activation_cache.get(slot);
            let policy = this.shared.network.policy(this.kernel, board, moves, activations);
            this.data.policy_cache.put(board, policy);
            policy
        })
    }

    /// Runs the network, and fills both caches.
    #[inline(always)]
    fn evaluate(&mut self, board: Board) -> Prediction {
        let (_tier, this) = (self.counters.enter(Tier::Network), self);
        outlined!(this.kernel, |this, board| {
            let activations = this.data.activation_cache.claim(ActivationSlot::of(board));
            let prediction = this.shared.network.evaluate(this.kernel, board, activations);
            this.data.eval_cache.put(board, prediction);
            prediction
        })
    }
}

/// The lower end of the null window at `alpha`, from the opponent's side.
#[inline(always)]
pub(super) fn opponent_alpha(alpha: Eval) -> Eval {
    -alpha - Eval::UNIT
}
