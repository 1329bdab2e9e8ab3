//! The null-window search that stops short of the end of the game.

use super::control::Searched;
use super::moves::{Candidate, MoveList, sort};
use super::selectivity::Draft;
use super::table::Entry;
use super::worker::{Worker, opposite};
use crate::board::{Bitboard, Board, Eval, Square};
use crate::eval::Layers;

impl<K: Layers> Worker<'_, K> {
    /// Answers whether the score at `depth`, which is below the empties, is above `alpha`.
    #[inline(always)]
    pub(super) fn midgame(&mut self, board: Board, alpha: Eval, depth: u32) -> Searched<Eval> {
        match depth {
            0 => Ok(self.leaf(board)),
            _ => self.kernel.call(
                #[inline(always)]
                move || self.midgame_node(board, alpha, depth),
            ),
        }
    }

    #[inline(always)]
    fn midgame_node(&mut self, board: Board, alpha: Eval, depth: u32) -> Searched<Eval> {
        self.nodes += 1;
        let mut moves = self.kernel.moves(board);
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
        let entry = self.shared.table.probe(board);
        if let Some(score) = entry.and_then(|entry| entry.settles(alpha, draft)) {
            return Ok(score);
        }
        let margin = |deviation: Eval| deviation.percent(130);
        let shallow = if depth < 4 { 0 } else { (depth * 40 / 200) * 2 + depth % 2 };
        if let Some(score) = self.prob_cut(board, alpha, shallow, depth, margin)? {
            return Ok(score);
        }

        // The table's move usually ends the search, which saves evaluating the others.
        let (mut best, mut best_square) = (-Eval::INFINITY, Square::A1);
        let hints = self.shared.table.probe(board).map_or([None; 2], |entry| entry.moves);
        if let Some(square) = hints[0] {
            best = -self.midgame(self.kernel.play(board, square), opposite(alpha), depth - 1)?;
            (best_square, moves) = (square, moves ^ square.bit());
        }
        if best <= alpha {
            let mut list = MoveList::new();
            self.order_midgame(&mut list, board, moves, alpha, depth, hints)?;
            let found = match hints[0] {
                Some(_) => self.scout(&list, alpha, draft)?,
                None => self.scout_eldest_first(&list, alpha, draft)?,
            };
            if found.score > best {
                (best, best_square) = (found.score, found.square);
            }
        }
        self.shared
            .table
            .store(board, Entry::new(best, (alpha, alpha + Eval::UNIT), draft, best_square));
        Ok(best)
    }

    /// One move from the horizon, moves are tried in the order of their recent success.
    #[inline(always)]
    fn last_ply(&mut self, board: Board, mut moves: Bitboard, alpha: Eval) -> Eval {
        let standing = self.evaluate(board);
        let deviation = self.shared.network.spread.between(board.empties().len() as u32, 0, 1);
        let margin = deviation.percent(130);
        if standing - margin > alpha {
            return standing - margin;
        }
        if standing + margin <= alpha {
            return standing + margin;
        }
        let mut best = -Eval::INFINITY;
        while let Some(square) = self.most_promising(board, moves) {
            moves ^= square.bit();
            let score = -self.leaf(self.kernel.play(board, square));
            self.scratch.history.record(board, square, score - standing);
            best = best.max(score);
            if best > alpha {
                break;
            }
        }
        best
    }

    #[inline(always)]
    fn most_promising(&self, board: Board, moves: Bitboard) -> Option<Square> {
        let mut best = i32::MIN;
        for square in moves {
            best = best.max(self.scratch.history.gain(board, square).units() * 64 + square as i32);
        }
        (!moves.is_empty()).then(|| Square::wrapping(best as u32))
    }

    /// Multi-ProbCut: predicts the result at `deep` from the evaluation or a `shallow` search,
    /// if that lies beyond `alpha` by the `margin` for its usual deviation.
    #[inline(always)]
    pub(super) fn prob_cut(
        &mut self,
        board: Board,
        alpha: Eval,
        shallow: u32,
        deep: u32,
        margin: impl Fn(Eval) -> Eval,
    ) -> Searched<Option<Eval>> {
        // Errors grow with the size of the score.
        let widening = 100 + alpha.units().abs() * 100 / Eval::MAX.units();
        let (spread, empties) = (&self.shared.network.spread, board.empties().len() as u32);
        let standing = self.evaluate(board);
        let wide = margin(spread.between(empties, 0, deep)).percent(widening).percent(110);
        if standing - wide > alpha {
            return Ok(Some(standing - wide));
        }
        if standing + wide <= alpha {
            return Ok(Some(standing + wide));
        }
        if shallow == 0 {
            return Ok(None);
        }
        let narrow = margin(spread.between(empties, shallow, deep)).percent(widening);
        // A test that the evaluation expects to fail is not worth making.
        let hopeful = narrow.percent(0);
        let (high, low) = (alpha + narrow, alpha - narrow);
        if standing > alpha + hopeful
            && high < Eval::MAX
            && self.midgame(board, high, shallow)? > high
        {
            return Ok(Some(alpha + Eval::UNIT));
        }
        if standing <= alpha - hopeful
            && low > -Eval::MAX
            && self.midgame(board, low, shallow)? <= low
        {
            return Ok(Some(alpha));
        }
        Ok(None)
    }

    /// Lists `moves`, best first by a look at each, and marks the poor ones for reduction.
    #[inline(always)]
    pub(super) fn order_midgame(
        &mut self,
        list: &mut MoveList,
        board: Board,
        moves: Bitboard,
        alpha: Eval,
        depth: u32,
        hints: [Option<Square>; 2],
    ) -> Searched<()> {
        let standing = self.evaluate(board);
        let deviation = self.shared.network.spread.between(board.empties().len() as u32, 0, depth);
        let look = depth.saturating_sub(7) / 3;
        for square in moves {
            let mut candidate = Candidate::new(square, self.kernel.play(board, square));
            if depth > 2 {
                self.shared.table.prefetch(self.kernel, candidate.next);
            }
            let mut score = -self.leaf(candidate.next);
            self.scratch.history.record(board, square, score - standing);
            if look > 0 && score + deviation + deviation > alpha {
                score = -self.principal(
                    candidate.next,
                    -Eval::INFINITY,
                    Eval::INFINITY,
                    Draft::midgame(look),
                )?;
            }
            let replies = self.kernel.moves(candidate.next).len() as i32;
            candidate.rank = replies * 16 - score.units();
            if hints.contains(&Some(square)) {
                candidate.rank -= if hints[0] == Some(square) { 1 << 20 } else { 128 };
            }
            list.push(candidate);
        }
        sort(list);
        Ok(())
    }
}
