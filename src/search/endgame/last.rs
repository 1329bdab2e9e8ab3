//! The last few empties: no table and no sorting, only odd quadrants first.

use super::{WORST, opposite};
use crate::board::kernel::Kernel;
use crate::board::{Bitboard, Board, Discs, Square};
use crate::eval::Layers;
use crate::search::worker::Worker;

pub(super) const MOST_EMPTIES: usize = 6;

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

/// Defines the search for one number of empties, on top of the search for one fewer.
macro_rules! tier {
    ($name:ident, $node:ident, $stability:literal, |$this:ident, $next:ident, $odd:ident, $alpha:ident| $child:expr) => {
        #[inline(always)]
        fn $name(&mut self, board: Board, moves: Bitboard, odd: Bitboard, alpha: Discs) -> Discs {
            self.kernel.call(
                #[inline(always)]
                move || self.$node(board, moves, odd, alpha),
            )
        }

        #[inline(always)]
        fn $node(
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
                    replies => -self.$name(board.pass(), replies, odd, opposite(alpha)),
                };
            }
            if $stability && let Some(score) = self.stability_cut(board, alpha) {
                return score;
            }
            let mut best = WORST;
            while let Some(square) = first_choice(moves, odd) {
                moves ^= square.bit();
                let ($this, $odd, $alpha) =
                    (&mut *self, odd ^ quadrant_of(square), opposite(alpha));
                let $next = $this.kernel.play(board, square);
                best = best.max(-$child);
                if best > alpha {
                    break;
                }
            }
            best
        }
    };
}

#[inline(always)]
fn first_choice(moves: Bitboard, odd: Bitboard) -> Option<Square> {
    let preferred = moves & odd;
    let moves = std::hint::select_unpredictable(preferred.is_empty(), moves, preferred);
    let corners = moves & Bitboard::CORNERS;
    std::hint::select_unpredictable(corners.is_empty(), moves, corners).first()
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
                    2 => self.two(board, alpha),
                    3 => self.three(board, moves, odd, alpha),
                    4 => self.four(board, moves, odd, alpha),
                    5 => self.five(board, moves, odd, alpha),
                    _ => self.six(board, moves, odd, alpha),
                }
            },
        )
    }

    #[inline(always)]
    pub(super) fn last_six(&mut self, board: Board, moves: Bitboard, alpha: Discs) -> Discs {
        self.six(board, moves, odd_quadrants(board.empties()), alpha)
    }

    tier!(six, six_node, true, |this, next, odd, alpha| this.five(
        next,
        this.kernel.moves(next),
        odd,
        alpha
    ));
    tier!(five, five_node, true, |this, next, odd, alpha| this.four(
        next,
        this.kernel.moves(next),
        odd,
        alpha
    ));
    tier!(four, four_node, true, |this, next, odd, alpha| this.three(
        next,
        this.kernel.moves(next),
        odd,
        alpha
    ));
    tier!(three, three_node, false, |this, next, _odd, alpha| this.two(next, alpha));

    #[inline(always)]
    fn two(&mut self, board: Board, alpha: Discs) -> Discs {
        self.nodes += 1;
        let empties = board.empties();
        let squares = (empties.lowest(), Bitboard(empties.0 & (empties.0 - 1)).lowest());
        if let Some(score) = self.play_two(board, squares, alpha) {
            return score;
        }
        match self.play_two(board.pass(), squares, opposite(alpha)) {
            Some(score) => -score,
            None => board.final_score(),
        }
    }

    /// The answer with two empties, unless the mover can play neither.
    #[inline(always)]
    fn play_two(
        &mut self,
        board: Board,
        (first, second): (Square, Square),
        alpha: Discs,
    ) -> Option<Discs> {
        let mut best = None;
        let flips = self.kernel.flips(board, first);
        if !flips.is_empty() {
            best = Some(-self.one(board.apply(first, flips), second));
            if best > Some(alpha) {
                return best;
            }
        }
        let flips = self.kernel.flips(board, second);
        if !flips.is_empty() {
            best = best.max(Some(-self.one(board.apply(second, flips), first)));
        }
        best
    }

    #[inline(always)]
    fn one(&mut self, board: Board, square: Square) -> Discs {
        self.nodes += 1;
        last_move(self.kernel, board, square)
    }
}

/// The final score, with only `square` empty.
#[inline(always)]
fn last_move(kernel: impl Kernel, board: Board, square: Square) -> Discs {
    let own = board.mover.len() as i32;
    let won = kernel.flips(board, square).len() as i32;
    let discs = if won > 0 {
        own + won + 1
    } else {
        let lost = kernel.flips(board.pass(), square).len() as i32;
        own - lost + i32::from(lost == 0 && own >= 32)
    };
    Discs::of(2 * discs - 64)
}
