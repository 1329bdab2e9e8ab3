//! The search along the best line, where the score itself is wanted.

use super::control::Searched;
use super::midgame::blended;
use super::moves::{Hints, MoveList};
use super::selectivity::Draft;
use super::table::Entry;
use super::worker::Worker;
use crate::board::{Board, Eval, Square};
use crate::eval::Layers;

impl<K: Layers> Worker<'_, K> {
    /// The score, if it lies strictly between `alpha` and `beta`; otherwise a bound beyond them.
    pub(super) fn principal(
        &mut self,
        board: Board,
        alpha: Eval,
        beta: Eval,
        draft: Draft,
    ) -> Searched<Eval> {
        self.kernel.call(
            #[inline(always)]
            move || self.principal_node(board, alpha, beta, draft),
        )
    }

    #[inline(always)]
    fn principal_node(
        &mut self,
        board: Board,
        alpha: Eval,
        beta: Eval,
        draft: Draft,
    ) -> Searched<Eval> {
        let moves = self.kernel.moves(board);
        self.nodes += 1;
        if moves.is_empty() {
            return match self.kernel.moves(board.pass()).is_empty() {
                true => Ok(board.final_score().into()),
                false => Ok(-self.principal(board.pass(), -beta, -alpha, draft)?),
            };
        }
        if draft.depth == 0 {
            return Ok(self.evaluate(board));
        }
        let to_the_end = draft.depth >= board.empties().len() as u32;
        if draft.depth == 1 && !to_the_end {
            let mut best = -Eval::INFINITY;
            for square in moves {
                best = best.max(-self.leaf(self.kernel.play(board, square)));
            }
            return Ok(blended(best, self.evaluate(board)));
        }
        self.poll()?;
        let entry = self.shared.table.probe(board);
        if let Some(Entry { lower, upper, .. }) =
            entry.filter(|entry| to_the_end && entry.draft >= draft)
        {
            if lower >= beta || lower == upper {
                return Ok(lower);
            }
            if upper <= alpha {
                return Ok(upper);
            }
        }

        let (hints, mut list) = (Hints::of(entry), MoveList::new());
        if to_the_end {
            self.list_ending(&mut list, board, moves);
            self.order_ending(&mut list, alpha, hints)?;
        } else {
            self.evaluate_moves(&mut list, board, moves, Eval::INFINITY);
            self.order_midgame(&mut list, alpha, draft.depth, hints)?;
        }
        let (score, square) = self.best_of(&mut list, alpha, beta, draft)?;
        self.shared.table.store(board, Entry::new(score, (alpha, beta), draft, square));
        Ok(score)
    }

    /// Scores the first move, and then only those that a null window shows to be better.
    #[inline(always)]
    fn best_of(
        &mut self,
        list: &mut MoveList,
        alpha: Eval,
        beta: Eval,
        draft: Draft,
    ) -> Searched<(Eval, Square)> {
        let mut challenger = list.remove(0);
        let (mut best, mut best_square) = (-Eval::INFINITY, challenger.square);
        loop {
            let score = -self.principal(challenger.next, -beta, -alpha.max(best), draft.next())?;
            if score > best {
                (best, best_square) = (score, challenger.square);
            }
            if best >= beta {
                break;
            }
            let found = self.scout(best_square, list, alpha.max(best), draft)?;
            let beaten = found.score > alpha.max(best) && found.score < beta;
            let Some(at) = list.iter().position(|other| beaten && other.square == found.square)
            else {
                if found.score > best {
                    (best, best_square) = (found.score, found.square);
                }
                break;
            };
            challenger = list.remove(at);
            list.retain(|other| !found.refuted.contains(other.square));
        }
        Ok((best, best_square))
    }

    /// The score, found with windows that widen around `guess`.
    pub(super) fn aspire(&mut self, board: Board, guess: Eval, draft: Draft) -> Searched<Eval> {
        let to_the_end = draft.depth >= board.empties().len() as u32;
        let guess = guess.clamp(-Eval::MAX, Eval::MAX);
        let guess = if to_the_end { (guess + Eval::whole(1)).even_floor().into() } else { guess };
        let mut width = Eval::whole(1);
        let (mut alpha, mut beta) = (guess - width, guess + width);
        loop {
            let score =
                self.principal(board, alpha.max(-Eval::INFINITY), beta.min(Eval::INFINITY), draft)?;
            // Selective searches can disagree with each other, so the window only ever grows.
            if score <= alpha {
                alpha = score - width;
            } else if score >= beta {
                beta = score + width;
            } else {
                return Ok(score);
            }
            width = if to_the_end { width } else { width.percent(150) };
        }
    }
}
