//! The memory and threads that searches run on.

use std::io;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::Duration;

use super::analysis::{Analysis, BoundTest, Bounds, Line};
use super::budget::Budget;
use super::control::{SearchControl, SearchStatus};
use super::counters::{Counters, Tier};
use super::datagen::DatagenSearch;
use super::helper_pool::{HelperPool, Helpers};
use super::monitor::SearchMonitor;
use super::move_list::TtMoves;
use super::params::SearchParams;
use super::plan::SearchPlan;
use super::root::RootSearch;
use super::selectivity::Selectivity;
use super::split_point::SplitPoints;
use super::stop::Stop;
use super::thread_data::ThreadData;
use super::tt::TranspositionTable;
use super::worker::{SearchState, Worker};
use crate::board::kernel::with_kernel;
use crate::board::{Bitboard, Board, Discs, Move, Simd, Verdict};
use crate::eval::{Layers, LazyNetwork, Network};
use crate::memory::Pages;

/// A helper wakes only once a search has shown that it will outlast the waking.
const NODES_PER_HELPER: u64 = 2000;
const DEPTH_FOR_HELPERS: u32 = 16;

/// What lasts from one search to the next: the network, the tables and the threads.
pub struct Searcher {
    simd: Simd,
    network: LazyNetwork,
    pub(crate) params: SearchParams,
    status: Arc<SearchStatus>,
    tt: Arc<TranspositionTable>,
    /// Emptied for each small search, so that a low level never plays on a deeper one's results.
    small_tt: Arc<TranspositionTable>,
    threads: usize,
    /// That of the calling thread.
    thread_data: Pages<ThreadData>,
    helpers: HelperPool,
    pub(super) counters: Counters,
}

impl Searcher {
    pub fn new(
        simd: Simd,
        network: Option<Network>,
        hash_mb: usize,
        threads: NonZeroUsize,
    ) -> io::Result<Searcher> {
        let (tt, small_tt) = (TranspositionTable::new(hash_mb)?, TranspositionTable::new(1)?);
        let threads = if cfg!(feature = "threads") { threads.get() } else { 1 };
        Ok(Searcher {
            simd,
            network: network
                .map_or_else(LazyNetwork::built_in, |it| Ok(LazyNetwork::Loaded(it)))?,
            params: SearchParams::DEFAULT,
            status: Arc::default(),
            tt: tt.into(),
            small_tt: small_tt.into(),
            threads,
            thread_data: Pages::zeroed(1)?,
            helpers: HelperPool::default(),
            counters: Counters::new(threads),
        })
    }

    pub(crate) fn helper_cpu(&self) -> Duration {
        self.helpers.cpu_time
    }

    pub(crate) fn network(&self) -> &Network {
        self.network.get()
    }

    pub(crate) fn monitor(&self) -> SearchMonitor {
        let (status, tt) = (Arc::clone(&self.status), Arc::clone(&self.tt));
        SearchMonitor { status, tt, network: self.network().clone() }
    }

    pub(crate) fn forget(&mut self) {
        self.tt.forget();
    }

    /// Searches `board`, and tells `progress` of each draft but the last, which it returns.
    pub(crate) fn search(
        &mut self,
        board: Board,
        plan: SearchPlan,
        stop: &Stop,
        progress: &mut dyn FnMut(&Analysis),
    ) -> Analysis {
        if !board.moves().is_empty() {
            return with_kernel!(self.simd, kernel => self.run(kernel, board, plan, stop, progress));
        }
        if board.is_over() {
            self.status.reset();
            let verdict = Verdict::Proven(board.final_score());
            return Analysis { nodes: 1, ..Analysis::new(Vec::new(), verdict, 0) };
        }
        let plan = SearchPlan { best: 1, include: None, exclude: Bitboard::EMPTY, ..plan };
        after_pass(
            &self.search(board.pass(), plan, stop, &mut |found| progress(&after_pass(found))),
        )
    }

    fn run<K: Layers>(
        &mut self,
        kernel: K,
        board: Board,
        plan: SearchPlan,
        stop: &Stop,
        progress: &mut dyn FnMut(&Analysis),
    ) -> Analysis {
        let is_small = plan.is_small(board.empties().len() as u32);
        let tt = if is_small { &self.small_tt } else { &self.tt };
        if is_small {
            tt.forget()
        } else {
            tt.begin_search()
        }
        let threads = if is_small || plan.budget.is_hurried() { 1 } else { self.threads };
        let state = self.state(tt, threads, plan.budget, stop);
        let found = self.lead(kernel, &state, |main, helpers| {
            let mut root = RootSearch::new(main, board, plan);
            root.deepen(&mut |root, depth| {
                let so_far = root.report();
                progress(&so_far);
                let earned = (so_far.nodes / NODES_PER_HELPER) as usize;
                helpers.wake(if depth >= DEPTH_FOR_HELPERS { threads } else { earned });
            });
            root.report()
        });
        Analysis { nodes: state.control.nodes(), ..found }
    }

    /// Whether the result is above the even `alpha`, by null windows alone. `None` if it is stopped.
    pub(crate) fn test_bound(
        &mut self,
        board: Board,
        alpha: Discs,
        selectivity: Selectivity,
        stop: &Stop,
    ) -> Option<BoundTest> {
        self.tt.begin_search();
        let (threads, empties) = (self.threads, board.empties().len() as u32);
        let state = self.state(&self.tt, threads, Budget::default(), stop);
        let score = with_kernel!(self.simd, kernel => self.lead(kernel, &state, |main, helpers| {
            helpers.wake(if empties >= DEPTH_FOR_HELPERS { threads } else { 0 });
            let score = selectivity.steps(empties).try_fold(alpha, |_, step| main.endgame(board, alpha, step));
            main.flush_nodes();
            score.ok()
        }))?;
        Some(BoundTest {
            bounds: match score > alpha {
                true => Bounds::new(score, Discs::MAX),
                false => Bounds::new(Discs::MIN, score),
            },
            best: TtMoves::of(self.tt.probe(board)).best(),
            nodes: state.control.nodes(),
            elapsed: state.control.elapsed(),
        })
    }

    /// Lends a single-threaded search with no limits and no reports, for making training data.
    pub fn with_datagen<R>(&mut self, work: impl FnOnce(&mut dyn DatagenSearch) -> R) -> R {
        self.tt.forget();
        let state = self.state(&self.tt, 1, Budget::default(), &Stop::new());
        with_kernel!(self.simd, kernel => self.lead(kernel, &state, |main, _| work(main)))
    }

    fn state(
        &self,
        tt: &Arc<TranspositionTable>,
        threads: usize,
        budget: Budget,
        stop: &Stop,
    ) -> Arc<SearchState> {
        Arc::new(SearchState {
            // First, so that the time to unpack the network counts against the budget.
            control: SearchControl::new(budget, stop.clone(), Arc::clone(&self.status)),
            network: self.network.get().clone(),
            tt: Arc::clone(tt),
            split_points: SplitPoints::new(threads),
            params: self.params,
            counters: Arc::clone(&self.counters.0),
        })
    }

    /// Does `work` as the main thread of a search. Its helpers have left when this returns.
    fn lead<K: Layers, R>(
        &mut self,
        kernel: K,
        state: &Arc<SearchState>,
        work: impl FnOnce(&mut Worker<K>, &mut Helpers) -> R,
    ) -> R {
        let mut main = Worker::new(kernel, state.shared(), &mut self.thread_data[0], 0);
        main.data.reset();
        let _tier = main.counters.enter(Tier::Pv);
        work(&mut main, &mut Helpers::new(&mut self.helpers, self.simd, state))
    }
}

/// The analysis of a position whose mover must pass, from that of the position after the pass.
fn after_pass(reply: &Analysis) -> Analysis {
    let replies = reply.best().into_iter().flat_map(|line| line.pv.iter().copied());
    let pv = [Move::Pass].into_iter().chain(replies).collect();
    let verdict = -reply.verdict;
    let bounds = reply.bounds.negated();
    Analysis { lines: vec![Line { mv: Move::Pass, verdict, pv }], verdict, bounds, ..*reply }
}
