//! The memory and threads that searches run on.

use std::io;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;

use super::control::Control;
use super::root::Root;
use super::scratch::Scratch;
use super::split::Crew;
use super::table::Table;
use super::worker::{Shared, Worker};
use super::{Analysis, Bounds, Budget, Line, Plan, Quick, Stop};
use crate::board::kernel::with_kernel;
use crate::board::stability::Stability;
use crate::board::{Bitboard, Board, Move, Simd, Verdict};
use crate::eval::{Layers, Network};
use crate::memory::Pages;

/// Helpers start only once a search has shown that it will outlast their starting.
const NODES_BEFORE_HELPERS: u64 = 2000;
const DEPTH_FOR_HELPERS: u32 = 16;

/// A thread to search on. Its stack holds one line of play, with the nodes that it joins on the way.
pub fn thread() -> thread::Builder {
    thread::Builder::new().stack_size(8 << 20)
}

pub struct Searcher {
    simd: Simd,
    /// `None` until the first search, for the built-in network.
    network: Option<Arc<Network>>,
    table: Table,
    /// Emptied for each small search, so that a low level never plays on a deeper one's results.
    small_table: Table,
    scratch: Pages<Scratch>,
    /// The CPU time of every helper so far, in nanoseconds.
    helper_cpu: AtomicU64,
}

impl Searcher {
    pub fn new(
        simd: Simd,
        network: Option<Arc<Network>>,
        hash_mb: usize,
        threads: NonZeroUsize,
    ) -> io::Result<Searcher> {
        let (table, small_table) = (Table::new(hash_mb)?, Table::new(1)?);
        Ok(Searcher {
            simd,
            network,
            table,
            small_table,
            scratch: Pages::zeroed(threads.get())?,
            helper_cpu: AtomicU64::new(0),
        })
    }

    pub(crate) fn helper_cpu(&self) -> Duration {
        Duration::from_nanos(self.helper_cpu.load(Ordering::Relaxed))
    }

    pub(crate) fn forget(&mut self) {
        self.table.forget();
    }

    /// Searches `board`, and tells `progress` of each draft but the last, which it returns.
    pub(crate) fn search(
        &mut self,
        board: Board,
        plan: Plan,
        stop: &Stop,
        progress: &mut dyn FnMut(&Analysis),
    ) -> Analysis {
        let control = Control::new(plan.budget, stop.clone(), Instant::now());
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
        let plan = Plan { best: 1, include: None, exclude: Bitboard::EMPTY, ..plan };
        after_pass(
            &self.search(board.pass(), plan, stop, &mut |found| progress(&after_pass(found))),
        )
    }

    fn run<K: Layers>(
        &mut self,
        kernel: K,
        board: Board,
        plan: Plan,
        control: &Control,
        progress: &mut dyn FnMut(&Analysis),
    ) -> Analysis {
        let is_small = plan.is_small(board.empties().len() as u32);
        let table = if is_small { &mut self.small_table } else { &mut self.table };
        if is_small {
            table.forget()
        } else {
            table.begin_search()
        }
        let threads = if is_small || plan.budget.is_hurried() { 1 } else { self.scratch.len() };
        let network = self.network.get_or_insert_with(Network::built_in);
        let crew = Crew::new(threads);
        let shared =
            Shared { network, stability: Stability::shared(), table, control, crew: &crew };
        let mut workers = self.scratch[..threads].iter_mut().enumerate().map(|(seat, scratch)| {
            scratch.reset();
            Worker::new(kernel, shared, scratch, seat)
        });
        let mut lead = workers.next().expect("there is at least one thread");
        let helper_cpu = &self.helper_cpu;
        let mut found = thread::scope(|scope| {
            let _dismissal = Dismissal(control);
            let mut root = Root::new(&mut lead, board, plan);
            root.deepen(&mut |root, depth| {
                let so_far = root.report();
                progress(&so_far);
                if so_far.nodes >= NODES_BEFORE_HELPERS || depth >= DEPTH_FOR_HELPERS {
                    for mut helper in workers.by_ref() {
                        // If the system has no thread to spare, the others do its share.
                        drop(thread().spawn_scoped(scope, move || {
                            helper.help();
                            let cpu =
                                ThreadTime::try_now().map_or(0, |t| t.as_duration().as_nanos());
                            helper_cpu.fetch_add(cpu as u64, Ordering::Relaxed);
                        }));
                    }
                }
            });
            root.report()
        });
        found.nodes = control.nodes();
        found
    }

    /// Lends a single-threaded search with no limits and no reports, for making training data.
    pub fn with_quick<R>(&mut self, work: impl FnOnce(&mut dyn Quick) -> R) -> R {
        self.table.forget();
        let control = Control::new(Budget::default(), Stop::new(), Instant::now());
        let network = self.network.get_or_insert_with(Network::built_in);
        let (stability, crew) = (Stability::shared(), &Crew::new(1));
        let shared = Shared { network, stability, table: &self.table, control: &control, crew };
        let scratch = &mut self.scratch[0];
        scratch.reset();
        with_kernel!(self.simd, kernel => work(&mut Worker::new(kernel, shared, scratch, 0)))
    }
}

/// Sends the helpers home when the lead leaves, even by a panic in a progress callback.
struct Dismissal<'a>(&'a Control);

impl Drop for Dismissal<'_> {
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
