//! How much of a search to the end is done, read from the table while the search runs.
//!
//! A proof of a score is a tree in which one side tries one move, and the other all. This walks
//! the top of the tree that the last iteration predicts, and weighs each branch by its likely cost.

use super::endgame::window::{STEP, opponent_alpha};
use super::move_list::TtMoves;
use super::selectivity::{Draft, Selectivity};
use super::tt::TranspositionTable;
use crate::board::{Board, Discs, Eval, Percent, Simd};
use crate::eval::Network;

/// Each empty multiplies the cost of a proof by about this.
const BRANCHING: f64 = 2.8;
/// A lead of this many discs over the bound divides that cost by `e`.
const LEAD_SCALE: f64 = 4.5;
/// A branch with less than this share of the whole is not looked into.
const LEAST_SHARE: f64 = 2e-4;

/// What a search expects to show of one position: that its score is above `alpha`, or is not.
#[derive(Clone, Copy)]
pub(super) struct Goal {
    board: Board,
    alpha: Discs,
    is_above: bool,
}

impl Goal {
    pub(super) fn at_least(board: Board, score: Discs) -> Goal {
        Goal { board, alpha: score - STEP, is_above: true }
    }

    pub(super) fn at_most(board: Board, score: Discs) -> Goal {
        Goal { board, alpha: score, is_above: false }
    }

    fn after(self, board: Board) -> Goal {
        Goal { board, alpha: opponent_alpha(self.alpha), is_above: !self.is_above }
    }

    fn children(self) -> Vec<Goal> {
        self.board.legal_moves().map(|mv| self.after(self.board.after(mv))).collect()
    }
}

/// The goals of one iteration.
#[derive(Clone)]
pub(super) struct Goals {
    pub(super) selectivity: Selectivity,
    pub(super) goals: Vec<Goal>,
}

/// How far the running iteration has come.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct IterationProgress {
    /// That of the iteration; 100 in the exact one.
    pub confidence: Percent,
    /// An estimate from 0 to 1. It falls if the score turns out to be another.
    pub share_done: f64,
}

impl Goals {
    pub(super) fn progress(&self, tt: &TranspositionTable, network: &Network) -> IterationProgress {
        let walk = ProgressWalk { tt, network, selectivity: self.selectivity };
        let share_done = walk.share_of_all(&self.goals, 1.0);
        IterationProgress { confidence: self.selectivity.confidence(), share_done }
    }
}

struct ProgressWalk<'a> {
    tt: &'a TranspositionTable,
    network: &'a Network,
    selectivity: Selectivity,
}

impl ProgressWalk<'_> {
    /// The share done of `goals`, which together are `weight` of the whole.
    fn share_of_all(&self, goals: &[Goal], weight: f64) -> f64 {
        let costs = Vec::from_iter(goals.iter().map(|&goal| self.cost(goal)));
        let total: f64 = costs.iter().sum();
        let left = |(&goal, cost): (&Goal, f64)| {
            cost / total * (1.0 - self.share(goal, weight * cost / total))
        };
        (1.0 - goals.iter().zip(costs).map(left).sum::<f64>()).clamp(0.0, 1.0)
    }

    fn share(&self, goal: Goal, weight: f64) -> f64 {
        let Goal { board, alpha, is_above } = goal;
        let draft = Draft::ending(board, self.selectivity);
        if board.moves().is_empty() {
            return self.share_of_all(&goal.children(), weight);
        }
        let Some(entry) = self.tt.probe(board) else { return 0.0 };
        match TtMoves::of(Some(entry)).best() {
            _ if entry.cutoff(alpha.into(), draft).is_some() => 1.0,
            _ if weight < LEAST_SHARE => 0.0,
            _ if !is_above => self.share_of_all(&goal.children(), weight),
            best => best.map_or(0.0, |square| self.share(goal.after(board.play(square)), weight)),
        }
    }

    /// `BRANCHING^empties * exp(-lead / LEAD_SCALE)` where one move will do, and else the sum over the moves.
    fn cost(&self, goal: Goal) -> f64 {
        if !goal.is_above && !goal.board.is_over() {
            return goal.children().into_iter().map(|child| self.cost(child)).sum();
        }
        let lead = self.network.static_eval_of(goal.board, Simd::default()) - goal.alpha.into();
        BRANCHING.powi(goal.board.empties().len() as i32)
            * (-lead.max(Eval::ZERO).discs() / LEAD_SCALE).exp()
    }
}
