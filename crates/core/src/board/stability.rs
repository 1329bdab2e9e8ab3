//! Discs that can never be turned again.

use super::bitboard::{Bitboard, INNER_COLUMNS};
use super::kernel::Lanes;

const COLUMN_A: u64 = Bitboard::COLUMN_A.0;
const END_ROWS: u64 = 0xff00_0000_0000_00ff;
/// Each step finds the discs that lean on those before. A fourth finds too few to pay.
const GROWTH_STEPS: usize = 3;

/// The stable discs of `own`, in each lane. It may miss some, but never errs.
#[inline(always)]
pub(crate) fn stable_discs<L: Lanes>(own: L, filled: L) -> L {
    // A disc is safe along a line that is full, or that ends at it, or where a stable friend adjoins it.
    let [across, down, rising, falling] = full_lines(filled);
    let (across, down) = (across | !INNER_COLUMNS, down | END_ROWS);
    let (rising, falling) = (rising | Bitboard::EDGES.0, falling | Bitboard::EDGES.0);
    let mut stable = own & across & down & rising & falling | runs_from_corners(own);
    for _ in 0..GROWTH_STEPS {
        stable = own
            & (across | stable << 1 | stable >> 1)
            & (down | stable << 8 | stable >> 8)
            & (rising | stable << 7 | stable >> 7)
            & (falling | stable << 9 | stable >> 9);
    }
    stable
}

/// At least the first four discs of each run along an edge from a corner.
#[inline(always)]
fn runs_from_corners<L: Lanes>(own: L) -> L {
    let (corners, rows) = (own & Bitboard::CORNERS.0, own & END_ROWS);
    // Eastwards, a carry runs the whole way.
    let east = rows & !rows.wrapping_add(END_ROWS & COLUMN_A);
    let (mut west, mut south, mut north) = (corners & COLUMN_A << 7, corners, corners);
    let mut passable = [own; 3];
    for stride in [1, 2] {
        let [to_west, to_south, to_north] = passable;
        west = west | to_west & west >> stride;
        south = south | to_south & south << (8 * stride);
        north = north | to_north & north >> (8 * stride);
        passable = [to_west & own >> 1, to_south & own << 8, to_north & own >> 8];
    }
    east | west | south | north
}

/// For steps of 1, 8, 7 and 9, the squares whose whole line is filled.
#[inline(always)]
fn full_lines<L: Lanes>(filled: L) -> [L; 4] {
    let (mut rows, mut columns) = (filled, filled);
    for stride in [4, 2, 1] {
        rows = rows & rows >> stride;
        columns = columns & (columns << (8 * stride) | columns >> (64 - 8 * stride));
    }
    let rows = rows & COLUMN_A;
    // Empty squares spread along each diagonal, in doubling strides that stop at the sides.
    let (mut rising, mut falling) = (!filled, !filled);
    for (stride, left) in [(1, 0x7f), (2, 0x3f), (4, 0x0f)] {
        let (left, right) = (COLUMN_A * left, (COLUMN_A * left) << stride);
        rising = rising | rising << (7 * stride) & left | rising >> (7 * stride) & right;
        falling = falling | falling << (9 * stride) & right | falling >> (9 * stride) & left;
    }
    [(rows << 8).wrapping_sub(rows), columns, !rising, !falling]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Board;
    use crate::board::testing::{scattered, seeded, set_up};

    fn of_opponent(board: Board) -> Bitboard {
        Bitboard(stable_discs(board.opponent.0, !board.empties().0))
    }

    /// Whether `discs` keep their owner in every line of play.
    fn survive(board: Board, discs: Bitboard) -> bool {
        [board, board.pass()].into_iter().all(|board| {
            board.moves().all(|square| {
                let next = board.play(square);
                ((board.opponent ^ next.mover) & discs).is_empty() && survive(next, discs)
            })
        })
    }

    #[test]
    fn stable_discs_survive_every_continuation() {
        let mut rng = seeded(1);
        for round in 0..2000 {
            // Long runs are rare unless one side has most of the discs.
            let Board { mover, opponent } = scattered(&mut rng, 5);
            let given = if round % 2 == 0 {
                Bitboard::EMPTY
            } else {
                mover & scattered(&mut rng, 48).empties()
            };
            let board = Board { mover: mover ^ given, opponent: opponent | given };
            let stable = of_opponent(board);
            assert_eq!(stable & board.opponent, stable);
            assert!(survive(board, stable), "{board:?}");
        }
    }

    #[test]
    fn a_corner_triangle_is_stable_and_a_loose_disc_is_not() {
        let triangle = "OOOO----OOO-----OO------O---------------------------------------";
        let loose = "OOOO----OOO-----OO------O----------OX-----------------------O--- X";
        for symmetry in crate::board::Symmetry::ALL {
            let [triangle, loose] =
                [triangle, loose].map(|it| set_up(it).transformed(symmetry).board());
            assert_eq!(of_opponent(loose), triangle.mover);
        }
    }
}
