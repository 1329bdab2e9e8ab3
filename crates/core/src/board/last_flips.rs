//! Counting the flips of the last move of a game, where no disc has to be turned.

use super::bitboard::Bitboard;
use super::kernel::diagonals;
use super::square::Square;

/// The discs that `mover` turns by playing `square`, if every other square is filled.
#[inline(always)]
pub(crate) fn last_flips(mover: Bitboard, square: Square) -> usize {
    let (column, row) = (square.column(), square.row());
    let (by_column, by_row) = (&FLIPS[column], &FLIPS[row]);
    // Multiplying gathers a diagonal into the top byte. Squares off its ends count as the
    // opponent's, which does no harm, as nothing beyond them closes a run.
    let gather =
        |line: u64| usize::from(((mover.0 & line).wrapping_mul(Bitboard::COLUMN_A.0) >> 56) as u8);
    let [falling, rising] = diagonals(square);
    let across = by_column[usize::from((mover.0 >> (8 * row)) as u8)];
    let down = by_row[usize::from(mover.column(column))];
    usize::from(across + down + by_column[gather(falling)] + by_column[gather(rising)])
}

/// The flips along a full line, by the place of the move and then by the mover's discs.
static FLIPS: [[u8; 256]; 8] = {
    let (mut table, mut at) = ([[0; 256]; 8], 0);
    while at < 8 * 256 {
        let (place, discs) = (at / 256, at % 256);
        let (above, below) = (discs >> (place + 1), discs % (1 << place));
        if above != 0 {
            table[place][discs] += above.trailing_zeros() as u8;
        }
        if below != 0 {
            table[place][discs] += (place as u32 - 1 - below.ilog2()) as u8;
        }
        at += 1;
    }
    table
};

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::kernel::{Kernel, Portable};
    use crate::board::testing::{scattered, seeded};

    #[test]
    fn the_count_is_that_of_the_discs_turned() {
        let mut rng = seeded(13);
        for _ in 0..5000 {
            let board = scattered(&mut rng, 1);
            let square = board.empties().lowest();
            assert_eq!(last_flips(board.mover, square), Portable.flips(board, square).len());
        }
    }
}
