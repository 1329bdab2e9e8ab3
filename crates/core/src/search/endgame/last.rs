//! The last few empties: no table and no sorting, only lone squares and odd quadrants first.

use std::hint::select_unpredictable;

use super::{WORST, opposite};

use crate::board::{Bitboard, Board, Discs, Square, last_flips};
use crate::eval::Layers;
use crate::search::worker::Worker;

pub(super) const MOST_EMPTIES: usize = 5;

const QUADRANTS: [Bitboard; 4] = [
    Bitboard(0x0000_0000_0f0f_0f0f),
    Bitboard(0x0000_0000_f0f0_f0f0),
    Bitboard(0x0f0f_0f0f_0000_0000),
    Bitboard(0xf0f0_f0f0_0000_0000),
];

/// The quadrants with an odd number of empties. Whoever plays there first tends to play last.
#[inline(always)]
pub(super) fn odd_quadrants(empties: Bitboard) -> Bitboard {
    let mut odd = 0;
    for quadrant in QUADRANTS {
        odd |= quadrant.0 * ((quadrant & empties).len() as u64 % 2);
    }
    Bitboard(odd)
}

#[inline(always)]
fn quadrant_of(square: Square) -> Bitboard {
    Bitboard(QUADRANTS[0].0 << (square.index() & 0b100_100))
}

/// The empties that touch no other. Nobody can answer a move there nearby.
#[inline(always)]
pub(super) fn lone_squares(empties: Bitboard) -> Bitboard {
    empties & !empties.neighbours()
}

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
    pub(super) fn last_empties(&mut self, board: Board, alpha: Discs) -> Discs {
        self.kernel.call(
            #[inline(always)]
            move || {
                let (moves, odd) = (self.kernel.moves(board), odd_quadrants(board.empties()));
                match board.empties().len() {
                    0 => board.final_score(),
                    1 => self.one(board, board.empties().lowest()),
                    2 => self.two(board, pair(board.empties()), alpha),
                    3 => self.three(board, odd, alpha),
                    4 => self.few::<4>(board, moves, odd, alpha),
                    _ => self.few::<5>(board, moves, odd, alpha),
                }
            },
        )
    }

    #[inline(always)]
    pub(super) fn last_five(&mut self, board: Board, moves: Bitboard, alpha: Discs) -> Discs {
        self.few::<5>(board, moves, odd_quadrants(board.empties()), alpha)
    }

    /// The search with four or five empties.
    #[inline(always)]
    fn few<const EMPTIES: usize>(
        &mut self,
        board: Board,
        moves: Bitboard,
        odd: Bitboard,
        alpha: Discs,
    ) -> Discs {
        self.kernel.call_with(
            self,
            board,
            (moves, odd),
            alpha,
            #[inline(always)]
            |this, board, (moves, odd), alpha| this.few_node::<EMPTIES>(board, moves, odd, alpha),
        )
    }

    #[inline(always)]
    fn few_node<const EMPTIES: usize>(
        &mut self,
        board: Board,
        mut moves: Bitboard,
        odd: Bitboard,
        alpha: Discs,
    ) -> Discs {
        self.nodes += 1;
        if moves.is_empty() {
            return match self.kernel.moves(board.pass()) {
                Bitboard::EMPTY => board.final_score(),
                replies => -self.few::<EMPTIES>(board.pass(), replies, odd, opposite(alpha)),
            };
        }
        if EMPTIES == 5
            && let Some(score) = self.stability_cut(board, alpha)
        {
            return score;
        }
        let preferences = [lone_squares(board.empties()), odd, Bitboard::CORNERS];
        let mut best = WORST;
        while let Some(square) = first_choice(moves, preferences) {
            moves ^= square.bit();
            let (next, odd) = (self.kernel.play(board, square), odd ^ quadrant_of(square));
            best = best.max(-match EMPTIES {
                5 => self.few::<4>(next, self.kernel.moves(next), odd, opposite(alpha)),
                _ => self.three(next, odd, opposite(alpha)),
            });
            if best > alpha {
                break;
            }
        }
        best
    }

    /// With so few empties, trying each is quicker than finding the legal ones.
    #[inline(always)]
    fn three(&mut self, board: Board, odd: Bitboard, alpha: Discs) -> Discs {
        self.nodes += 1;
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
                        best = best.max(-this.two(next, [second, third], opposite(alpha)));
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
    fn two(&mut self, board: Board, [first, second]: [Square; 2], alpha: Discs) -> Discs {
        self.nodes += 1;
        self.either_side(
            board,
            alpha,
            #[inline(always)]
            |this, board, alpha| {
                let mut best = WORST;
                if let Some(next) = this.try_square(board, first) {
                    best = -this.one(next, second);
                }
                if best <= alpha
                    && let Some(next) = this.try_square(board, second)
                {
                    best = best.max(-this.one(next, first));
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
            WORST => match search(self, board.pass(), opposite(alpha)) {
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
    fn one(&mut self, board: Board, square: Square) -> Discs {
        self.nodes += 1;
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
