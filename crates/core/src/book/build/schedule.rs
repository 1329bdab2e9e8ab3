//! Sharing the search between the jobs of growth, and their tasks between workers.

use std::collections::{HashSet, VecDeque};

use super::builder::greatest_depth;
use super::critical_tree::{LeafWork, critical_leaves};
use super::frontier::{BatchLimits, Target, TargetBatch};
use super::popularity::popular_positions;
use crate::board::Board;
use crate::book::error::Error;
use crate::book::graph::BookGraph;
use crate::book::leaf_search::LeafSearch;
use crate::book::names;

/// A queue whose walk found nothing waits until the others have searched this many nodes for each visit.
const IDLE_NODES_PER_VISIT: u64 = 2000;

/// A way to improve a book. Those that are chosen get equal shares of the search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GrowthJob {
    /// Adding the positions after the leaves that decide the root and the named openings.
    Extend,
    /// Searching those leaves more deeply.
    Deepen,
    /// Adding the positions that people are likeliest to reach.
    Widen,
}

impl GrowthJob {
    /// Every job.
    pub const ALL: [GrowthJob; 3] = [GrowthJob::Extend, GrowthJob::Deepen, GrowthJob::Widen];

    /// How deeply it searches at `level`, where a leaf of `leaf_depth` is being replaced.
    pub(super) fn depth(self, level: u8, leaf_depth: u8) -> u8 {
        let depth = match self {
            GrowthJob::Extend => level + level / 3,
            GrowthJob::Deepen => (leaf_depth + level.div_ceil(5)).max(level),
            GrowthJob::Widen => level,
        };
        depth.min(greatest_depth(level))
    }
}

/// One job's work from some roots.
struct Queue {
    job: GrowthJob,
    roots: Vec<Board>,
    /// How many queues share the job.
    sharers: u64,
    targets: VecDeque<Target>,
    /// Its nodes so far, times `sharers`.
    usage: u64,
}

/// A target that a worker has reserved.
#[derive(Clone, Copy)]
pub(super) struct Task {
    pub(super) job: GrowthJob,
    pub(super) target: Target,
    queue: usize,
}

pub(super) struct Schedule {
    level: u8,
    queues: Vec<Queue>,
    /// The canonical boards that workers have in hand.
    reserved: HashSet<Board>,
}

impl Schedule {
    /// The root has half of the extending and deepening, and the named openings below it the rest.
    pub(super) fn new(root: Board, jobs: &[GrowthJob], level: u8) -> Schedule {
        let named = Vec::from_iter(names::through(root).map(|it| it.line.position().board()));
        let mut queues = Vec::new();
        for job in GrowthJob::ALL.into_iter().filter(|job| jobs.contains(job)) {
            let mut groups = vec![vec![root]];
            groups.extend((job != GrowthJob::Widen && !named.is_empty()).then(|| named.clone()));
            let sharers = groups.len() as u64;
            let queue = |roots| Queue { job, roots, sharers, targets: VecDeque::new(), usage: 0 };
            queues.extend(groups.into_iter().map(queue));
        }
        Schedule { level, queues, reserved: HashSet::new() }
    }

    /// How many tasks are in hand.
    pub(super) fn in_hand(&self) -> usize {
        self.reserved.len()
    }

    /// Reserves a board, unless another worker has it.
    pub(super) fn reserve(&mut self, board: Board) -> bool {
        self.reserved.insert(board.canonical().0)
    }

    /// Releases a task's board, and charges its queue.
    pub(super) fn finish(&mut self, task: Task, nodes: u64) {
        self.reserved.remove(&task.target.board.canonical().0);
        self.queues[task.queue].usage += nodes * self.queues[task.queue].sharers;
    }

    /// The next task of the queue that has had least, which walks the book if it has run out.
    pub(super) fn next_task(
        &mut self,
        book: &impl BookGraph,
        player: &mut impl LeafSearch,
        limits: BatchLimits,
    ) -> Result<Option<Task>, Error> {
        let mut order = Vec::from_iter(0..self.queues.len());
        order.sort_by_key(|&at| self.queues[at].usage);
        let most_usage = order.last().map_or(0, |&at| self.queues[at].usage);
        for at in order {
            if let Some(task) = self.reserve_next(at) {
                return Ok(Some(task));
            }
            let TargetBatch { targets, visits } =
                self.walk(&self.queues[at], book, player, limits)?;
            self.queues[at].targets = targets.into();
            if let Some(task) = self.reserve_next(at) {
                return Ok(Some(task));
            }
            self.queues[at].usage = most_usage + visits as u64 * IDLE_NODES_PER_VISIT;
        }
        Ok(None)
    }

    fn reserve_next(&mut self, queue: usize) -> Option<Task> {
        while let Some(target) = self.queues[queue].targets.pop_front() {
            if self.reserve(target.board) {
                return Some(Task { job: self.queues[queue].job, target, queue });
            }
        }
        None
    }

    fn walk(
        &self,
        Queue { job, roots, .. }: &Queue,
        book: &impl BookGraph,
        player: &mut impl LeafSearch,
        limits: BatchLimits,
    ) -> Result<TargetBatch, Error> {
        let deepen = LeafWork::Deepen { level: self.level, most: greatest_depth(self.level) };
        match job {
            GrowthJob::Extend => critical_leaves(book, roots, LeafWork::Extend, limits),
            GrowthJob::Deepen => critical_leaves(book, roots, deepen, limits),
            GrowthJob::Widen => popular_positions(book, roots[0], player, limits),
        }
    }
}
