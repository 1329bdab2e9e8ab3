//! The null-window search that stops short of the end of the game.

use super::control::Searched;
use super::moves::{Candidate, Hints, MoveList, sort};
use super::probcut::{Forecast, beyond};
use super::selectivity::Draft;
use super::split::Scouted;
use super::table::Entry;
use super::worker::{Worker, opposite};
use crate::board::{Bitboard, Board, Eval, Square};
use crate::eval::Layers;

/// ProbCut's margins, in hundredths of the usual error. With reductions to skim the poor moves,
/// bolder margins lose matches at equal nodes.
const CAUTION: i32 = 170;
const STANDING_CAUTION: i32 = 220;
const LAST_PLY_CAUTION: i32 = 130;

/// Each reply that a move allows makes its search dearer, which is worth this much of its score.
const REPLY_COST: Eval = Eval::whole(1).percent(25);
const MOST_REDUCTION: u32 = 4;
/// The share of the last ply's score that comes from the evaluation before its move.
const STANDING_EIGHTHS: i32 = 3;

impl<K: Layers> Worker<'_, K> {
    /// Answers whether the score at `depth`, which is below the empties, is above `alpha`.
    #[inline(always)]
    pub(super) fn midgame(&mut self, board: Board, alpha: Eval, depth: u32) -> Searched<Eval> {
        if depth == 0 {
            return Ok(self.leaf(board));
        }
        self.kernel.call_with(
            self,
            board,
            alpha,
            depth,
            #[inline(always)]
            |this, board, alpha, depth| this.midgame_node(board, alpha, depth),
        )
    }

    #[inline(always)]
    fn midgame_node(&mut self, board: Board, alpha: Eval, depth: u32) -> Searched<Eval> {
        self.nodes += 1;
        let moves = self.kernel.moves(board);
        if moves.is_empty() {
            return match self.kernel.moves(board.pass()) {
                Bitboard::EMPTY => Ok(board.final_score().into()),
                _ => Ok(-self.midgame(board.pass(), opposite(alpha), depth)?),
            };
        }
        if depth == 1 {
            return Ok(self.last_ply(board, moves, alpha));
        }
        self.poll()?;
        let draft = Draft::midgame(depth);
        if let Some(score) =
            self.shared.table.probe(board).and_then(|entry| entry.settles(alpha, draft))
        {
            return Ok(score);
        }
        if let Some(score) = self.prob_cut(board, alpha, forecast(depth))? {
            return Ok(score);
        }
        let Scouted { score, square, .. } =
            self.search_midgame_moves(board, moves, alpha, draft)?;
        self.shared
            .table
            .store(board, Entry::new(score, (alpha, alpha + Eval::UNIT), draft, square));
        Ok(score)
    }

    #[inline(always)]
    fn search_midgame_moves(
        &mut self,
        board: Board,
        mut moves: Bitboard,
        alpha: Eval,
        draft: Draft,
    ) -> Searched<Scouted> {
        // ProbCut's search may have left a move in the table. That one usually ends the search,
        // which saves evaluating the others.
        let hints = Hints::of(self.shared.table.probe(board));
        let mut found = Scouted::NOTHING;
        if let Some(square) = hints.best() {
            let score =
                -self.midgame(self.kernel.play(board, square), opposite(alpha), draft.depth - 1)?;
            found.note(square, score, alpha);
            moves ^= square.bit();
        }
        if found.score > alpha {
            return Ok(found);
        }
        let margin = self.standing_margin(
            board.empties().len() as u32 - 1,
            alpha,
            forecast(draft.depth - 1),
        );
        let mut list = MoveList::new();
        if let Some((square, score)) = self.evaluate_moves(&mut list, board, moves, alpha + margin)
        {
            found.note(square, score - margin, alpha);
            return Ok(found);
        }
        self.order_midgame(&mut list, alpha, draft.depth, hints)?;
        self.scout_after(found, &list, alpha, draft)
    }

    #[inline(always)]
    fn last_ply(&mut self, board: Board, moves: Bitboard, alpha: Eval) -> Eval {
        let deviation = self.shared.network.spread.between(board.empties().len() as u32, 0, 1);
        let standing = self.evaluate(board);
        if let Some(score) = beyond(standing, alpha, deviation.percent(LAST_PLY_CAUTION)) {
            return score;
        }
        let mut list = MoveList::new();
        let best = match self.evaluate_moves(&mut list, board, moves, unblended(alpha, standing)) {
            Some((_, score)) => score,
            None => list.iter().fold(-Eval::INFINITY, |best, candidate| best.max(candidate.merit)),
        };
        blended(best, standing)
    }

    /// Lists `moves` with their evaluations, unless one is above `enough`: then it returns that.
    /// They are tried in the order of their recent success.
    #[inline(always)]
    pub(super) fn evaluate_moves(
        &mut self,
        list: &mut MoveList,
        board: Board,
        mut moves: Bitboard,
        enough: Eval,
    ) -> Option<(Square, Eval)> {
        let standing = self.evaluate(board);
        while let Some(square) = self.scratch.history.most_promising(board, moves) {
            moves ^= square.bit();
            let next = self.kernel.play(board, square);
            let score = -self.leaf(next);
            self.scratch.history.record(board, square, score - standing);
            if score > enough {
                return Some((square, score));
            }
            list.push(Candidate { merit: score, ..Candidate::new(square, next) });
        }
        None
    }

    /// Sorts evaluated moves, after a deeper look if `depth` is large, and reduces the poor ones.
    #[inline(always)]
    pub(super) fn order_midgame(
        &mut self,
        list: &mut MoveList,
        alpha: Eval,
        depth: u32,
        hints: Hints,
    ) -> Searched<()> {
        let Some(first) = list.first() else { return Ok(()) };
        let deviation =
            self.shared.network.spread.between(first.next.empties().len() as u32 + 1, 0, depth);
        let look = depth.saturating_sub(7) / 3;
        for candidate in list.iter_mut() {
            if depth > 2 {
                self.shared.table.prefetch(self.kernel, candidate.next);
            }
            if look > 0 && candidate.merit + deviation + deviation > alpha {
                candidate.merit = -self.principal(
                    candidate.next,
                    -Eval::INFINITY,
                    Eval::INFINITY,
                    Draft::midgame(look),
                )?;
            }
            candidate.reduction = reduction(alpha - candidate.merit, deviation, depth) as u8;
            let replies = self.kernel.moves(candidate.next).len() as i32;
            candidate.merit =
                candidate.merit - REPLY_COST.times(replies) + hints.bonus(candidate.square);
        }
        sort(list);
        list[0].reduction = 0;
        Ok(())
    }
}

/// The score of the last ply, from the evaluation of its best move and that of the position itself.
/// The two err differently, and the greatest of several errors is too high, so a blend beats either.
#[inline(always)]
pub(super) fn blended(best: Eval, standing: Eval) -> Eval {
    let sum = best.times(8 - STANDING_EIGHTHS) + standing.times(STANDING_EIGHTHS);
    Eval::from_units(sum.units().div_euclid(8))
}

/// The most that the best move can score without the blend being above `alpha`.
#[inline(always)]
fn unblended(alpha: Eval, standing: Eval) -> Eval {
    let sum = (alpha + Eval::UNIT).times(8) - Eval::UNIT - standing.times(STANDING_EIGHTHS);
    Eval::from_units(sum.units().div_euclid(8 - STANDING_EIGHTHS))
}

/// The shallow search is about two fifths as deep, and ends with the same side to move.
#[inline(always)]
fn forecast(depth: u32) -> Forecast {
    let shallow = if depth < 4 { 0 } else { depth / 5 * 2 + depth % 2 };
    Forecast { shallow, deep: depth, caution: CAUTION, standing_caution: STANDING_CAUTION }
}

/// A move that falls short of the bound by the usual error loses about two fifths of its depth.
#[inline(always)]
fn reduction(shortfall: Eval, deviation: Eval, depth: u32) -> u32 {
    let hundredths = (shortfall.units() * 100 / deviation.units().max(1) + 30).max(0) as u32;
    (hundredths * (depth + 2) / 300).min(depth - 2).min(MOST_REDUCTION)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bound_on_a_move_is_exactly_that_on_its_blend() {
        let scores = || (-40..40).map(Eval::from_units);
        for (alpha, standing) in scores().flat_map(|alpha| scores().map(move |it| (alpha, it))) {
            let most = unblended(alpha, standing);
            assert!(
                blended(most, standing) <= alpha && blended(most + Eval::UNIT, standing) > alpha
            );
        }
    }
}
