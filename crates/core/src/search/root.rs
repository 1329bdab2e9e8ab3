//! The root: iterative deepening, with MultiPV when several moves are wanted.

use std::cmp::Reverse;

use super::analysis::{Analysis, Bounds, Line};
use super::control::SearchResult;
use super::endgame::window::STEP;
use super::move_list::{MoveList, ScoredMove};
use super::plan::SearchPlan;
use super::progress::{Goal, Goals};
use super::selectivity::{Draft, Selectivity};
use super::symmetric_moves;
use super::worker::Worker;
use crate::board::{Board, Discs, Eval, Move, Square, Verdict};
use crate::eval::Layers;

#[derive(Clone, Copy)]
struct RootMove {
    square: Square,
    next: Board,
    /// From the latest draft that scored this move; a guess for the next one.
    score: Eval,
}

/// A search in progress, of a position whose mover has a square to play.
pub(super) struct RootSearch<'w, 'a, K> {
    worker: &'w mut Worker<'a, K>,
    board: Board,
    plan: SearchPlan,
    empties: u32,
    /// Best first.
    moves: Vec<RootMove>,
    /// The moves asked for, as the last finished draft scored them.
    completed: (Draft, Vec<RootMove>),
    /// The best result that some move is proven to reach.
    lower_bound: Discs,
}

impl<'w, 'a, K: Layers> RootSearch<'w, 'a, K> {
    /// Evaluates every move. This cannot be stopped, so there is always an answer.
    pub(super) fn new(worker: &'w mut Worker<'a, K>, board: Board, plan: SearchPlan) -> Self {
        worker.count_node();
        let moves = (board.moves() & !plan.exclude).map(|square| {
            let next = board.play(square);
            RootMove { square, next, score: -worker.leaf(next).score }
        });
        let mut moves: Vec<RootMove> = moves.collect();
        moves.sort_by_key(|root_move| Reverse(root_move.score));
        let empties = board.empties().len() as u32;
        let completed = (Draft::midgame(1), Vec::new());
        let mut root =
            RootSearch { worker, board, plan, empties, moves, completed, lower_bound: Discs::MIN };
        root.completed.1 = root.wanted();
        root
    }

    /// Iterative deepening: searches draft after draft, calling `between` before each with what is known and its depth.
    pub(super) fn deepen(&mut self, between: &mut dyn FnMut(&mut Self, u32)) {
        let control = self.worker.shared.control;
        let mut instability = 1.0_f32;
        for draft in
            self.plan.drafts(self.empties).into_iter().filter(|&draft| draft > Draft::midgame(1))
        {
            let before = self.moves[0];
            if !control.budget.allows_more(control.elapsed(), instability) {
                return;
            }
            between(self, draft.depth);
            if self.iterate(draft, between).is_err() {
                // A move that has overtaken the best is worth playing, though nothing is proven.
                if self.plan.best == 1
                    && self.plan.include.is_none()
                    && self.moves[0].square != before.square
                {
                    self.completed =
                        (self.completed.0.min(Draft::midgame(self.empties - 1)), self.wanted());
                }
                return;
            }
            self.completed = (draft, self.wanted());
            let changed = self.moves[0].square != before.square;
            let fell = before.score - self.moves[0].score > Eval::whole(1);
            instability =
                (instability * 0.8).max(0.7) + f32::from(changed) * 0.7 + f32::from(fell) * 0.2;
        }
    }

    /// Brings the best moves to the front, in order, and scores them.
    fn iterate(
        &mut self,
        draft: Draft,
        report: &mut dyn FnMut(&mut Self, u32),
    ) -> SearchResult<()> {
        let count = self.plan.best.min(self.moves.len());
        for at in 0..count {
            self.publish_goals(draft);
            self.moves[at].score = self.score(self.moves[at], draft)?;
            self.raise_lower_bound(self.moves[at].score, draft, report);
        }
        self.moves[..count].sort_by_key(|root_move| Reverse(root_move.score));

        let others = self.moves[count..].iter();
        let mut others: MoveList =
            others.map(|other| ScoredMove::new(other.square, other.next)).collect();
        let top = self.score_limit(draft);
        while !others.is_empty() && self.moves[count - 1].score < top {
            self.publish_goals(draft);
            let alpha = self.moves[count - 1].score;
            let found =
                self.worker.search_other_moves(self.moves[0].square, &others, alpha, draft)?;
            let failed_high =
                |other: &RootMove| found.score > alpha && other.square == found.square;
            let Some(at) = self.moves.iter().position(failed_high) else { break };
            others.retain(|other| {
                other.square != found.square && !found.refuted.contains(other.square)
            });
            // It is better, so it goes ahead at once, in case time runs out before its score is in.
            self.moves[at].score = found.score;
            self.moves[count - 1..=at].rotate_right(1);
            self.raise_lower_bound(found.score, draft, report);
            self.publish_goals(draft);
            self.moves[count - 1].score = self.score(self.moves[count - 1], draft)?;
            self.raise_lower_bound(self.moves[count - 1].score, draft, report);
            self.moves[..=count].sort_by_key(|root_move| Reverse(root_move.score));
        }

        if let Some(at) = self.included().filter(|&at| at >= count) {
            // It was shown to be no better, whatever a selective search may say now.
            self.moves[at].score =
                self.score(self.moves[at], draft)?.min(self.moves[count - 1].score);
        }
        Ok(())
    }

    /// Tells a monitor what `draft` has to show, if the moves keep their present scores.
    fn publish_goals(&self, draft: Draft) {
        if !self.plan.report_bounds || draft.depth < self.empties {
            return;
        }
        let limit = self.score_limit(draft);
        let (count, mut goals) = (self.plan.best.min(self.moves.len()), Vec::new());
        for (at, root_move) in self.moves.iter().enumerate() {
            let score = self.moves[at.min(count - 1)].score.clamp(-limit, limit);
            let reply = (Eval::whole(1) - score).even_floor();
            goals.extend((score < limit).then_some(Goal::at_least(root_move.next, reply)));
            goals.extend(
                (score > -limit && at < count).then_some(Goal::at_most(root_move.next, reply)),
            );
        }
        *self.worker.shared.control.status.goals() =
            Some(Goals { selectivity: draft.selectivity, goals });
    }

    /// Raises the proven lower bound, if `draft` is a proof that some move reaches `score`.
    fn raise_lower_bound(
        &mut self,
        score: Eval,
        draft: Draft,
        report: &mut dyn FnMut(&mut Self, u32),
    ) {
        // A loss has no lower bound when its margin was not asked for.
        let is_proof = draft.selectivity == Selectivity::Exact
            && (score >= Eval::ZERO || !self.is_outcome(draft));
        if is_proof && score.even_floor() > self.lower_bound {
            self.lower_bound = score.even_floor();
            if self.plan.report_bounds {
                report(self, draft.depth);
            }
        }
    }

    fn score(&mut self, root_move: RootMove, draft: Draft) -> SearchResult<Eval> {
        if self.is_outcome(draft) {
            let disc = Eval::whole(1);
            let score = -self.worker.pv_search(root_move.next, -disc, disc, draft.next())?;
            return Ok(score.clamp(-self.score_limit(draft), self.score_limit(draft)));
        }
        Ok(-self.worker.aspiration_search(root_move.next, -root_move.score, draft.next())?)
    }

    /// The greatest score that a search with this draft tells from a greater one.
    fn score_limit(&self, draft: Draft) -> Eval {
        if self.is_outcome(draft) { STEP.into() } else { Eval::MAX }
    }

    /// Whether `draft` only tells a win from a draw or a loss.
    fn is_outcome(&self, draft: Draft) -> bool {
        self.plan.win_loss_draw && draft.selectivity == Selectivity::Exact
    }

    fn included(&self) -> Option<usize> {
        self.moves.iter().position(|root_move| self.plan.include == Some(root_move.square.into()))
    }

    fn wanted(&self) -> Vec<RootMove> {
        let included = self.included();
        let is_wanted = |&at: &usize| at < self.plan.best || included == Some(at);
        (0..self.moves.len()).filter(is_wanted).map(|at| self.moves[at]).collect()
    }

    /// What the last finished draft found.
    pub(super) fn report(&mut self) -> Analysis {
        let draft = self.completed.0;
        let mut lines: Vec<Line> =
            self.completed.1.clone().iter().map(|best| self.line(best, draft)).collect();
        symmetric_moves::equalize(self.board, &mut lines);
        self.worker.flush_nodes();
        let control = self.worker.shared.control;
        let (nodes, elapsed) = (control.nodes(), control.elapsed());
        let verdict = lines[0].verdict;
        let proven = Bounds::of(verdict);
        let bounds = Bounds { lower: proven.lower.max(self.lower_bound), ..proven };
        Analysis { verdict, bounds, lines, depth: draft.depth, nodes, elapsed }
    }

    fn line(&mut self, root_move: &RootMove, draft: Draft) -> Line {
        let (mv, score) = (Move::Play(root_move.square), root_move.score);
        let verdict = match draft.selectivity {
            _ if self.is_outcome(draft) => Verdict::Outcome(score.cmp(&Eval::ZERO)),
            Selectivity::Exact => Verdict::Proven(score.even_floor()),
            _ if draft.depth < self.empties || self.empties == 1 => Verdict::Estimate(score),
            selective => {
                Verdict::Likely { discs: score.even_floor(), confidence: selective.confidence() }
            }
        };
        let mut pv = vec![mv];
        match verdict {
            Verdict::Proven(discs) => self.worker.extend_proven_pv(&mut pv, root_move.next, -discs),
            _ => self.worker.extend_pv_from_tt(&mut pv, root_move.next, draft.depth - 1),
        }
        Line { mv, verdict, pv }
    }
}
