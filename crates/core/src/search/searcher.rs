//! The memory and threads that searches run on.

use std::io;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;
use std::time::Duration;

use super::analysis::{Analysis, Bounds, Line};
use super::budget::Budget;
use super::control::{NodeCounter, SearchControl};
use super::counters::{Counters, Tier};
use super::datagen::DatagenSearch;
use super::params::SearchParams;
use super::plan::SearchPlan;
use super::root::RootSearch;
use super::split_point::SplitPoints;
use super::stop::Stop;
use super::thread_data::ThreadData;
use super::tt::TranspositionTable;
use super::worker::{SharedState, Worker};
use crate::board::kernel::with_kernel;
use crate::board::stability::Stability;
use crate::board::{Bitboard, Board, Move, Simd, Verdict};
use crate::eval::{Layers, LazyNetwork, Network};
use crate::memory::Pages;

/// A helper starts only once a search has shown that it will outlast the starting.
const NODES_PER_HELPER: u64 = 2000;
const DEPTH_FOR_HELPERS: u32 = 16;

/// A thread to search on. Its stack holds one line of play, with the split points that it joins on the way.
pub fn thread() -> thread::Builder {
    thread::Builder::new().stack_size(8 << 20)
}

/// What lasts from one search to the next: the network, the tables and each thread's data.
pub struct Searcher {
    simd: Simd,
    network: LazyNetwork,
    pub(crate) params: SearchParams,
    pub(crate) nodes: NodeCounter,
    tt: TranspositionTable,
    /// Emptied for each small search, so that a low level never plays on a deeper one's results.
    small_tt: TranspositionTable,
    thread_data: Pages<ThreadData>,
    pub(super) counters: Counters,
    /// The CPU time of every helper so far, in nanoseconds.
    helper_cpu: AtomicU64,
}

impl Searcher {
    pub fn new(
        simd: Simd,
        network: Option<Network>,
        hash_mb: usize,
        threads: NonZeroUsize,
    ) -> io::Result<Searcher> {
        let (tt, small_tt) = (TranspositionTable::new(hash_mb)?, TranspositionTable::new(1)?);
        Ok(Searcher {
            simd,
            network: network
                .map_or_else(LazyNetwork::built_in, |it| Ok(LazyNetwork::Loaded(it)))?,
            params: SearchParams::DEFAULT,
            nodes: NodeCounter::default(),
            tt,
            small_tt,
            thread_data: Pages::zeroed(if cfg!(feature = "threads") { threads.get() } else { 1 })?,
            counters: Counters::new(threads.get()),
            helper_cpu: AtomicU64::new(0),
        })
    }

    pub(crate) fn helper_cpu(&self) -> Duration {
        Duration::from_nanos(self.helper_cpu.load(Ordering::Relaxed))
    }

    pub(crate) fn network(&self) -> &Network {
        self.network.get()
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
        let control = SearchControl::new(plan.budget, stop.clone(), self.nodes.clone());
        if !board.moves().is_empty() {
            return with_kernel!(self.simd, kernel => self.run(kernel, board, plan, &control, progress));
        }
        if board.is_over() {
            let verdict = Verdict::Proven(board.final_score());
            return Analysis {
                lines: Vec::new(),
                verdict,
                bounds: Bounds::of(verdict),
                depth: 0,
                nodes: 1,
                elapsed: control.elapsed(),
            };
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
        control: &SearchControl,
        progress: &mut dyn FnMut(&Analysis),
    ) -> Analysis {
        let is_small = plan.is_small(board.empties().len() as u32);
        let tt = if is_small { &mut self.small_tt } else { &mut self.tt };
        if is_small {
            tt.forget()
        } else {
            tt.begin_search()
        }
        let threads = if is_small || plan.budget.is_hurried() { 1 } else { self.thread_data.len() };
        let network = &*self.network.get().0;
        let split_points = SplitPoints::new(threads);
        let shared = SharedState {
            network,
            stability: Stability::shared(),
            tt,
            control,
            split_points: &split_points,
            params: &self.params,
            counters: &self.counters.0,
        };
        let mut workers = (self.thread_data[..threads].iter_mut().enumerate())
            .map(|(thread_id, data)| Worker::new(kernel, shared, data, thread_id));
        let mut main = workers.next().expect("there is at least one thread");
        main.data.reset();
        let _tier = main.counters.enter(Tier::Pv);
        let helper_cpu = &self.helper_cpu;
        let mut found = thread::scope(|scope| {
            let _halt = HaltOnDrop(control);
            let mut root = RootSearch::new(&mut main, board, plan);
            root.deepen(&mut |root, depth| {
                let so_far = root.report();
                progress(&so_far);
                let earned = so_far.nodes / NODES_PER_HELPER;
                let wanted = if depth >= DEPTH_FOR_HELPERS { threads } else { earned as usize };
                let started = threads - 1 - workers.len();
                for mut helper in workers.by_ref().take(wanted.saturating_sub(started)) {
                    // If the system has no thread to spare, the others do its share.
                    drop(thread().spawn_scoped(scope, move || {
                        helper.help();
                        helper_cpu
                            .fetch_add(thread_cpu_time().as_nanos() as u64, Ordering::Relaxed);
                    }));
                }
            });
            root.report()
        });
        found.nodes = control.nodes();
        found
    }

    /// Lends a single-threaded search with no limits and no reports, for making training data.
    pub fn with_datagen<R>(&mut self, work: impl FnOnce(&mut dyn DatagenSearch) -> R) -> R {
        self.tt.forget();
        let control = SearchControl::new(Budget::default(), Stop::new(), self.nodes.clone());
        let network = &*self.network.get().0;
        let (stability, split_points) = (Stability::shared(), &SplitPoints::new(1));
        let shared = SharedState {
            network,
            stability,
            tt: &self.tt,
            control: &control,
            split_points,
            params: &self.params,
            counters: &self.counters.0,
        };
        let thread_data = &mut self.thread_data[0];
        thread_data.reset();
        with_kernel!(self.simd, kernel => work(&mut Worker::new(kernel, shared, thread_data, 0)))
    }
}

fn thread_cpu_time() -> Duration {
    #[cfg(feature = "threads")]
    if let Ok(time) = cpu_time::ThreadTime::try_now() {
        return time.as_duration();
    }
    Duration::ZERO
}

/// Stops the helpers when the main thread leaves, even by a panic in a progress callback.
struct HaltOnDrop<'a>(&'a SearchControl);

impl Drop for HaltOnDrop<'_> {
    fn drop(&mut self) {
        self.0.halt();
    }
}

/// The analysis of a position whose mover must pass, from that of the position after the pass.
fn after_pass(reply: &Analysis) -> Analysis {
    let replies = reply.best().into_iter().flat_map(|line| line.pv.iter().copied());
    let pv = [Move::Pass].into_iter().chain(replies).collect();
    let verdict = -reply.verdict;
    let bounds = Bounds { lower: -reply.bounds.upper, upper: -reply.bounds.lower };
    Analysis { lines: vec![Line { mv: Move::Pass, verdict, pv }], verdict, bounds, ..*reply }
}
