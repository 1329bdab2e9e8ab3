//! The search along the best line, where the score itself is wanted.

use super::control::Searched;
use super::moves::MoveList;
use super::selectivity::Draft;
use super::table::Entry;
use super::worker::Worker;
use crate::board::{Board, Eval};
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
            return Ok(best);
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

        let (hints, mut list) = (entry.map_or([None; 2], |entry| entry.moves), MoveList::new());
        if to_the_end {
            self.order_principal_ending(&mut list, board, moves, alpha, hints)?;
        } else {
            self.order_midgame(&mut list, board, moves, alpha, draft.depth, hints)?;
        }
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
            let found = self.scout(&list, alpha.max(best), draft)?;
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
        self.shared.table.store(board, Entry::new(best, (alpha, beta), draft, best_square));
        Ok(best)
    }

    /// The score, found with windows that widen around `guess`.
    pub(super) fn aspire(&mut self, board: Board, guess: Eval, draft: Draft) -> Searched<Eval> {
        let to_the_end = draft.depth >= board.empties().len() as u32;
        let (guess, mut width) = match to_the_end {
            true => ((guess + Eval::whole(1)).even_floor().into(), Eval::whole(1)),
            false => (guess, Eval::from_units(128)),
        };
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
