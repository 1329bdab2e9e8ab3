//! The shallow endgame: the thread's own table, ETC, and the cheapest-looking move first.

use super::stability_cutoff::DiscsToBeat;
use super::tiers::{DEEP_EMPTIES, HEURISTIC_EMPTIES, LAST_EMPTIES};
use super::window::{STEP, WORST, opponent_alpha};
use crate::board::kernel::outlined;
use crate::board::{Bitboard, Board, Discs};
use crate::eval::Layers;

use crate::search::counters::{Attempt, Tier};
use crate::search::worker::Worker;

impl<K: Layers> Worker<'_, K> {
    /// The exact answer for a small ending. It is too quick to need stopping.
    #[inline(always)]
    pub(super) fn shallow_endgame(&mut self, board: Board, alpha: Discs) -> Discs {
        if board.empties().len() <= LAST_EMPTIES {
            return self.solve_last(board, alpha);
        }
        self.shallow_search(board, self.kernel.moves(board), alpha)
    }

    #[inline(always)]
    fn shallow_search(&mut self, board: Board, moves: Bitboard, alpha: Discs) -> Discs {
        match board.empties().len() {
            ..=HEURISTIC_EMPTIES => self.search_up_to::<HEURISTIC_EMPTIES>(board, moves, alpha),
            _ => self.search_up_to::<{ DEEP_EMPTIES as usize - 1 }>(board, moves, alpha),
        }
    }

    /// Each way of ordering has its own copy of the search, and so its own branch history.
    #[inline(always)]
    fn search_up_to<const EMPTIES: usize>(
        &mut self,
        board: Board,
        moves: Bitboard,
        alpha: Discs,
    ) -> Discs {
        let (_tier, this) = (self.counters.enter(Tier::Shallow), self);
        outlined!(this.kernel, |this, board, moves, alpha| this
            .shallow_node::<EMPTIES>(board, moves, alpha))
    }

    #[inline(always)]
    fn shallow_node<const EMPTIES: usize>(
        &mut self,
        board: Board,
        moves: Bitboard,
        alpha: Discs,
    ) -> Discs {
        self.count_node();
        if moves.is_empty() {
            return match self.kernel.moves(board.pass()) {
                Bitboard::EMPTY => board.final_score(),
                replies => {
                    -self.search_up_to::<EMPTIES>(board.pass(), replies, opponent_alpha(alpha))
                }
            };
        }
        let cutoff = self.data.shallow_tt.cutoff(board, alpha);
        if let Some(score) = self.counters.counted(Attempt::TtCutoff, cutoff) {
            return score;
        }

        let (ply, target) = (
            board.empties().len() % self.data.children.len(),
            DiscsToBeat::if_within_reach(self.params(), board, alpha),
        );
        let children = &mut self.data.children[ply];
        let is_cut = children.make::<EMPTIES, _>(self.kernel, board, moves, target).is_break();
        if target.is_some() {
            self.counters.count(Attempt::Stability, is_cut);
        }
        if is_cut {
            return alpha + STEP;
        }
        let mut rank = match EMPTIES {
            HEURISTIC_EMPTIES => {
                children.order_by_heuristic(self.kernel, board.empties(), moves.len())
            }
            _ => children.order_by_model(
                self.kernel,
                self.shared.network.ordering_model(),
                moves.len(),
            ),
        };
        let is_last = EMPTIES == HEURISTIC_EMPTIES && ply == LAST_EMPTIES + 1;
        // Enhanced transposition cutoff (ETC): the table may already know a move that is good enough.
        for at in 0..if is_last { 0 } else { moves.len() } {
            let (next, _) = self.data.children[ply].get(at);
            if let Some(score) = self.data.shallow_tt.cutoff(next, opponent_alpha(alpha))
                && -score > alpha
            {
                return -score;
            }
        }
        let mut best = WORST;
        for tried in 0..moves.len() {
            let (next, replies) = self.data.children[ply].get(rank.child());
            best = best.max(-match EMPTIES {
                _ if is_last => self.solve_5(next, replies, opponent_alpha(alpha)),
                HEURISTIC_EMPTIES => {
                    self.search_up_to::<EMPTIES>(next, replies, opponent_alpha(alpha))
                }
                _ => self.shallow_search(next, replies, opponent_alpha(alpha)),
            });
            if best > alpha {
                self.counters.count(Attempt::FirstMove, tried == 0);
                break;
            }
            rank = self.data.children[ply].after(rank);
        }
        self.data.shallow_tt.store(board, alpha, best);
        best
    }
}
