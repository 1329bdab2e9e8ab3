//! From a board to the index of each pattern.

use bytemuck::Zeroable;

use super::shapes::{LAYOUT, MOVE_SLOTS, SLOTS};
use crate::board::kernel::Portable;
use crate::board::{Bitboard, Board, Symmetry};
use crate::eval::features::{ByteTable, add_plane, complete};

const DISC_PATTERNS: usize = (SLOTS - MOVE_SLOTS) * 8;

/// The index of each pattern, by slot and then by symmetry.
#[repr(align(64))]
pub struct V1Features([u16; SLOTS * 8]);

impl V1Features {
    /// The row in memory of one pattern.
    #[inline(always)]
    pub(crate) fn row(&self, symmetry: Symmetry, slot: usize) -> usize {
        LAYOUT[symmetry.index()][slot].start + usize::from(self.0[slot * 8 + symmetry.index()])
    }
}

/// What each byte of a bitboard adds to each index. An index is a sum over squares, so eight
/// vector additions read a whole bitboard, and nothing has to be kept up to date between moves.
#[derive(Zeroable)]
#[repr(C, align(64))]
pub struct V1Indexer {
    discs: [[[u16; DISC_PATTERNS]; 256]; 8],
    moves: [[[u16; 8]; 256]; 8],
}

impl V1Indexer {
    /// Fills in a zeroed indexer.
    pub(super) fn prepare(&mut self) {
        fill(&mut self.discs, MOVE_SLOTS);
        fill(&mut self.moves, 0);
    }

    /// `moves` are the mover's legal squares, and `replies` the opponent's.
    #[inline(always)]
    pub(crate) fn features(&self, board: Board, moves: Bitboard, replies: Bitboard) -> V1Features {
        let mut features = V1Features([0; _]);
        features.0[..8].copy_from_slice(&read(&self.moves, [moves]));
        features.0[8..16].copy_from_slice(&read(&self.moves, [replies]));
        // A square's digit is 0 if empty, 1 if the mover's and 2 if the opponent's.
        features.0[16..].copy_from_slice(&read(&self.discs, [!board.empties(), board.opponent]));
        features
    }
}

#[inline(always)]
fn read<const N: usize, const SETS: usize>(
    table: &ByteTable<N>,
    sets: [Bitboard; SETS],
) -> [u16; N] {
    let mut sum = [0_u16; N];
    for set in sets {
        add_plane(Portable, &mut sum, table, set);
    }
    sum
}

fn fill<const N: usize>(table: &mut ByteTable<N>, first_slot: usize) {
    for pattern in 0..N {
        let symmetry = Symmetry::ALL[pattern % 8];
        let shape = &LAYOUT[symmetry.index()][first_slot + pattern / 8];
        for (place, &square) in (0..).zip(shape.squares) {
            let square = symmetry.square(square);
            table[square.row()][1 << square.column()][pattern] = shape.radix.pow(place) as u16;
        }
    }
    complete(table);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::testing::{scattered, seeded};

    #[test]
    fn indexes_equal_those_read_square_by_square() {
        let (mut indexer, mut rng) = (bytemuck::zeroed_box::<V1Indexer>(), seeded(5));
        indexer.prepare();
        for empties in 0..60 {
            let board = scattered(&mut rng, empties);
            let moves = [board.moves(), board.pass().moves()];
            let features = indexer.features(board, moves[0], moves[1]);
            for (symmetry, slot) in (0..8 * SLOTS).map(|at| (Symmetry::ALL[at % 8], at / 8)) {
                let shape = &LAYOUT[symmetry.index()][slot];
                let digit = |square| match moves.get(slot) {
                    Some(moves) => usize::from(moves.contains(square)),
                    None if board.opponent.contains(square) => 2,
                    None => usize::from(board.mover.contains(square)),
                };
                let digits = shape.squares.iter().rev().map(|&at| digit(symmetry.square(at)));
                let index = digits.fold(0, |index, digit| index * shape.radix + digit);
                assert_eq!(features.row(symmetry, slot), shape.start + index);
            }
        }
    }
}
