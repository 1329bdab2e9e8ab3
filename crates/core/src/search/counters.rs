//! Where a search spends its nodes and its time. Only a build with the feature `counters` counts.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::time::Duration;

const IS_COUNTING: bool = cfg!(any(test, feature = "counters"));

/// Reading a clock at each node would cost more than the node, so another thread takes samples.
const SAMPLE_INTERVAL: Duration = Duration::from_micros(500);

/// What a thread is doing.
#[derive(Clone, Copy)]
pub(super) enum Tier {
    /// The first is for a thread that is in no search.
    Pv = 1,
    Midgame,
    Deep,
    Shallow,
    Last,
    Network,
    Waiting,
}

const TIERS: [&str; 8] = ["", "pv", "midgame", "deep", "shallow", "last", "network", "waiting"];

/// Something that a node tries, and that may succeed.
#[derive(Clone, Copy)]
pub(super) enum Attempt {
    TtCutoff,
    /// Of the nodes that fail high, those in which no move failed low first.
    FirstMove,
    ProbCut,
    Stability,
    EvalCache,
}

const ATTEMPTS: [&str; 5] = ["tt cutoff", "first move", "probcut", "stability", "eval cache"];

#[derive(Default)]
struct TierCounts {
    nodes: AtomicU64,
    samples: AtomicU64,
    /// The failures and the successes of each attempt.
    outcomes: [[AtomicU64; 2]; ATTEMPTS.len()],
}

/// One thread's counts.
#[derive(Default)]
#[repr(align(128))]
pub(super) struct ThreadCounters {
    tier: AtomicUsize,
    counts: [TierCounts; TIERS.len()],
}

/// Returns its thread to the outer tier when it is dropped.
pub(super) struct TierGuard<'a> {
    tier: &'a AtomicUsize,
    outer: usize,
}

impl Drop for TierGuard<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        if IS_COUNTING {
            self.tier.store(self.outer, Relaxed);
        }
    }
}

/// Each count has one writer, so this needs no lock.
#[inline(always)]
fn increment(count: &AtomicU64) {
    count.store(count.load(Relaxed) + 1, Relaxed);
}

impl ThreadCounters {
    #[inline(always)]
    pub(super) fn enter(&self, tier: Tier) -> TierGuard<'_> {
        let mut guard = TierGuard { tier: &self.tier, outer: 0 };
        if IS_COUNTING {
            guard.outer = self.tier.load(Relaxed);
            self.tier.store(tier as usize, Relaxed);
        }
        guard
    }

    #[inline(always)]
    pub(super) fn count_node(&self) {
        if IS_COUNTING {
            increment(&self.current().nodes);
        }
    }

    #[inline(always)]
    pub(super) fn count(&self, attempt: Attempt, succeeded: bool) {
        if IS_COUNTING {
            increment(&self.current().outcomes[attempt as usize][usize::from(succeeded)]);
        }
    }

    /// Counts an attempt that succeeded if it `found` something, and passes that on.
    #[inline(always)]
    pub(super) fn counted<T>(&self, attempt: Attempt, found: Option<T>) -> Option<T> {
        self.count(attempt, found.is_some());
        found
    }

    #[inline(always)]
    fn current(&self) -> &TierCounts {
        &self.counts[self.tier.load(Relaxed) % TIERS.len()]
    }
}

/// The counts of all a searcher's threads. They are logged when it is dropped.
pub(super) struct Counters(pub(super) Arc<[ThreadCounters]>);

impl Counters {
    pub(super) fn new(threads: usize) -> Counters {
        let counters = Arc::from_iter((0..threads).map(|_| ThreadCounters::default()));
        if cfg!(feature = "counters") {
            let watched: std::sync::Weak<[ThreadCounters]> = Arc::downgrade(&counters);
            std::thread::spawn(move || {
                while let Some(threads) = watched.upgrade() {
                    threads.iter().for_each(|thread| increment(&thread.current().samples));
                    std::thread::sleep(SAMPLE_INTERVAL);
                }
            });
        }
        Counters(counters)
    }

    fn sum(&self, tier: usize, count: impl Fn(&TierCounts) -> &AtomicU64) -> u64 {
        self.0.iter().map(|thread| count(&thread.counts[tier]).load(Relaxed)).sum()
    }

    pub(super) fn nodes(&self) -> u64 {
        (1..TIERS.len()).map(|tier| self.sum(tier, |it| &it.nodes)).sum()
    }
}

impl Drop for Counters {
    fn drop(&mut self) {
        if IS_COUNTING && self.nodes() > 0 {
            self.to_string().lines().for_each(|line| log::info!("{line}"));
        }
    }
}

/// A row for each tier, with the share of each attempt that succeeded.
impl fmt::Display for Counters {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let share = |part: u64, whole: u64| match whole {
            0 => "-".to_owned(),
            _ => format!("{:.1}%", 100.0 * part as f64 / whole as f64),
        };
        let samples = |tier| self.sum(tier, |it| &it.samples);
        write!(f, "{:8}{:>14}{:>8}", "tier", "nodes", "time")?;
        ATTEMPTS.iter().try_for_each(|name| write!(f, "{name:>12}"))?;
        for (tier, name) in TIERS.iter().enumerate().skip(1) {
            let time = share(samples(tier), (1..TIERS.len()).map(samples).sum());
            write!(f, "\n{name:8}{:14}{time:>8}", self.sum(tier, |it| &it.nodes))?;
            for attempt in 0..ATTEMPTS.len() {
                let [lost, won] = [0, 1].map(|end| self.sum(tier, |it| &it.outcomes[attempt][end]));
                write!(f, "{:>12}", share(won, lost + won))?;
            }
        }
        Ok(())
    }
}
