//! What the results so far prove, backed up to the root by negamax.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use antumbra_core::board::{Board, Discs, Move, Position, Verdict};
use antumbra_core::engine::{Analysis, Bounds, Line};

use super::job::{ProofError, ProofJob};

pub struct ProofTree {
    pub root: Position,
    /// Every position on the line of a result.
    bounds: HashMap<Board, Bounds>,
    nodes: u64,
    elapsed: Duration,
}

/// Each legal move, with the position after it.
pub(super) fn children(position: Position) -> impl Iterator<Item = (Move, Position)> {
    position.legal_moves().filter_map(move |mv| Some((mv, position.play(mv).ok()?)))
}

impl ProofTree {
    pub fn new(root: Position) -> ProofTree {
        ProofTree { root, bounds: HashMap::new(), nodes: 0, elapsed: Duration::ZERO }
    }

    /// Takes a result. It reaches the root at the next [`back_up`](ProofTree::back_up).
    pub fn add(&mut self, result: &ProofJob) -> Result<(), ProofError> {
        if result.root != self.root {
            return Err(ProofError::OtherPosition);
        }
        self.narrow(result.position(), result.proven)?;
        for position in result.path() {
            self.bounds.entry(position.board()).or_insert(Bounds::NONE);
        }
        self.nodes = self.nodes.saturating_add(result.nodes);
        self.elapsed = self.elapsed.saturating_add(result.elapsed);
        Ok(())
    }

    pub fn back_up(&mut self) -> Result<(), ProofError> {
        self.back_up_to(self.root, &mut HashSet::new())
    }

    fn back_up_to(
        &mut self,
        position: Position,
        done: &mut HashSet<Board>,
    ) -> Result<(), ProofError> {
        if !self.holds(position) || position.is_over() || !done.insert(position.board()) {
            return Ok(());
        }
        let mut best = Bounds::new(Discs::MIN, Discs::MIN);
        for (_, child) in children(position) {
            self.back_up_to(child, done)?;
            let Bounds { lower, upper, .. } = self.bounds(child).negated();
            best = Bounds::new(best.lower.max(lower), best.upper.max(upper));
        }
        self.narrow(position, best)
    }

    fn narrow(&mut self, position: Position, more: Bounds) -> Result<(), ProofError> {
        let known = self.bounds(position);
        let both = Bounds::new(known.lower.max(more.lower), known.upper.min(more.upper));
        if both.lower > both.upper {
            return Err(ProofError::Contradiction(position));
        }
        self.bounds.insert(position.board(), both);
        Ok(())
    }

    pub(super) fn holds(&self, position: Position) -> bool {
        self.bounds.contains_key(&position.board())
    }

    /// What is proven of a position, for its side to move.
    pub fn bounds(&self, position: Position) -> Bounds {
        let ended = position.final_score().map(|score| Bounds::new(score, score));
        ended.or(self.bounds.get(&position.board()).copied()).unwrap_or(Bounds::NONE)
    }

    /// The root's score, once it is proven, with the best line as far as the jobs begin. Its nodes
    /// and its time are the sums of theirs.
    pub fn proof(&self) -> Option<Analysis> {
        let Bounds { lower, upper, .. } = self.bounds(self.root);
        let (mut position, mut score, mut pv) =
            (self.root, (lower == upper).then_some(lower)?, Vec::new());
        while let Some((mv, next)) =
            children(position).find(|&(_, next)| -self.bounds(next).upper >= score)
        {
            pv.push(mv);
            (position, score) = (next, -score);
            if !self.holds(next) {
                break;
            }
        }
        let verdict = Verdict::Proven(lower);
        let lines = pv.first().copied().map(|mv| Line::new(mv, verdict, pv));
        let mut proof =
            Analysis::new(Vec::from_iter(lines), verdict, self.root.empties().len() as u32);
        (proof.nodes, proof.elapsed) = (self.nodes, self.elapsed);
        Some(proof)
    }
}
