//! The last few empties: no table and no sorting, only parity ordering.

use std::hint::select_unpredictable;

use super::parity::{lone_squares, odd_quadrants, quadrant_of};
use super::stability_cutoff::has_stability_cutoff;
use super::window::{STEP, WORST, opponent_alpha};
use crate::board::kernel::outlined;
use crate::board::{Bitboard, Board, Discs, Square, last_flips};
use crate::eval::Layers;
use crate::search::counters::Tier;
use crate::search::worker::Worker;

/// Narrows `moves` by each preference that leaves any, and takes the first.
#[inline(always)]
fn first_choice(mut moves: Bitboard, preferences: [Bitboard; 3]) -> Option<Square> {
    for preferred in preferences {
        moves = select_unpredictable((moves & preferred).is_empty(), moves, moves & preferred);
    }
    moves.first()
}

impl<K: Layers> Worker<'_, K> {
    #[inline(always)]
    pub(super) fn solve_last(&mut self, board: Board, alpha: Discs) -> Discs {
        let _tier = self.counters.enter(Tier::Last);
        outlined!(self.kernel, || {
            let (moves, odd) = (self.kernel.moves(board), odd_quadrants(board.empties()));
            match board.empties().len() {
                0 => board.final_score(),
                1 => self.solve_1(board, board.empties().lowest()),
                2 => self.solve_2(board, pair(board.empties()), alpha),
                3 => self.solve_3(board, odd, alpha),
                4 => self.solve_few::<4>(board, moves, odd, alpha),
                _ => self.solve_few::<5>(board, moves, odd, alpha),
            }
        })
    }

    #[inline(always)]
    pub(super) fn solve_5(&mut self, board: Board, moves: Bitboard, alpha: Discs) -> Discs {
        self.solve_few::<5>(board, moves, odd_quadrants(board.empties()), alpha)
    }

    /// The search with four or five empties.
    #[inline(always)]
    fn solve_few<const EMPTIES: usize>(
        &mut self,
        board: Board,
        moves: Bitboard,
        odd: Bitboard,
        alpha: Discs,
    ) -> Discs {
        let (_tier, this) = (self.counters.enter(Tier::Last), self);
        outlined!(this.kernel, |this, board, moves, odd, alpha| this
            .few_node::<EMPTIES>(board, moves, odd, alpha))
    }

    #[inline(always)]
    fn few_node<const EMPTIES: usize>(
        &mut self,
        board: Board,
        mut moves: Bitboard,
        odd: Bitboard,
        alpha: Discs,
    ) -> Discs {
        self.count_node();
        if moves.is_empty() {
            return match self.kernel.moves(board.pass()) {
                Bitboard::EMPTY => board.final_score(),
                replies => {
                    -self.solve_few::<EMPTIES>(board.pass(), replies, odd, opponent_alpha(alpha))
                }
            };
        }
        if EMPTIES == 5
            && has_stability_cutoff(self.kernel, self.params(), self.counters, board, moves, alpha)
        {
            return alpha + STEP;
        }
        let preferences = [lone_squares(board.empties()), odd, Bitboard::CORNERS];
        let mut best = WORST;
        while let Some(square) = first_choice(moves, preferences) {
            moves ^= square.bit();
            let (next, odd) = (self.kernel.play(board, square), odd ^ quadrant_of(square));
            best = best.max(-match EMPTIES {
                5 => self.solve_few::<4>(next, self.kernel.moves(next), odd, opponent_alpha(alpha)),
                _ => self.solve_3(next, odd, opponent_alpha(alpha)),
            });
            if best > alpha {
                break;
            }
        }
        best
    }

    /// With so few empties, trying each is quicker than finding the legal ones.
    #[inline(always)]
    fn solve_3(&mut self, board: Board, odd: Bitboard, alpha: Discs) -> Discs {
        self.count_node();
        // A square alone in its quadrant goes first.
        let empties = board.empties();
        let first = (empties & odd).lowest();
        let [second, third] = pair(empties ^ first.bit());
        let orders = [[first, second, third], [second, first, third], [third, first, second]];
        self.either_side(
            board,
            alpha,
            #[inline(always)]
            |this, board, alpha| {
                let mut best = WORST;
                for &[square, second, third] in &orders {
                    if let Some(next) = this.try_square(board, square) {
                        best =
                            best.max(-this.solve_2(next, [second, third], opponent_alpha(alpha)));
                        if best > alpha {
                            break;
                        }
                    }
                }
                best
            },
        )
    }

    #[inline(always)]
    fn solve_2(&mut self, board: Board, [first, second]: [Square; 2], alpha: Discs) -> Discs {
        self.count_node();
        self.either_side(
            board,
            alpha,
            #[inline(always)]
            |this, board, alpha| {
                let mut best = WORST;
                if let Some(next) = this.try_square(board, first) {
                    best = -this.solve_1(next, second);
                }
                if best <= alpha
                    && let Some(next) = this.try_square(board, second)
                {
                    best = best.max(-this.solve_1(next, first));
                }
                best
            },
        )
    }

    /// Runs `search` for the mover or, if that finds no move and gives `WORST`, for the opponent.
    #[inline(always)]
    fn either_side(
        &mut self,
        board: Board,
        alpha: Discs,
        search: impl Fn(&mut Self, Board, Discs) -> Discs,
    ) -> Discs {
        match search(self, board, alpha) {
            WORST => match search(self, board.pass(), opponent_alpha(alpha)) {
                WORST => board.final_score(),
                score => -score,
            },
            score => score,
        }
    }

    #[inline(always)]
    fn try_square(&self, board: Board, square: Square) -> Option<Board> {
        // This test is settled long before the flips are, so a wrong guess about it costs less.
        if (square.neighbours() & board.opponent).is_empty() {
            return None;
        }
        let flips = self.kernel.flips(board, square);
        if flips.is_empty() { None } else { Some(board.apply(square, flips)) }
    }

    /// The final score, with only `square` empty.
    #[inline(always)]
    fn solve_1(&mut self, board: Board, square: Square) -> Discs {
        self.count_node();
        let own = board.mover.len();
        let discs = match last_flips(board.mover, square) {
            0 => match last_flips(board.opponent, square) {
                0 => own + usize::from(own >= 32),
                lost => own - lost,
            },
            won => own + won + 1,
        };
        Discs::of(2 * discs as i32 - 64)
    }
}

/// The squares of a set of two.
#[inline(always)]
fn pair(squares: Bitboard) -> [Square; 2] {
    [squares.lowest(), Bitboard(squares.0 & squares.0.wrapping_sub(1)).lowest()]
}
