//! From a board to the index of each pattern.

use bytemuck::Zeroable;

use super::shapes::{PATTERNS, SHAPES};
use crate::board::kernel::Kernel;
use crate::board::{Bitboard, Board};

/// Indexes are computed side by side, one in each 16-bit lane. The patterns take the last lanes.
const INDEX_LANES: usize = PATTERNS.len().next_multiple_of(16);
const FIRST_LANE: usize = INDEX_LANES - PATTERNS.len();
/// Only this many lanes, at the end, read legal moves.
const MOVE_LANES: usize = 16;

/// For each plane, what it counts for in each lane.
const PLANE_WEIGHTS: [[u16; INDEX_LANES]; 4] = {
    let (mut weights, mut at) = ([[0; INDEX_LANES]; 4], 0);
    while at < 4 * PATTERNS.len() {
        let (plane, lane) = (at % 4, FIRST_LANE + at / 4);
        weights[plane][lane] = SHAPES[PATTERNS[at / 4].shape].alphabet.plane_weights[plane];
        assert!(plane < 2 || weights[plane][lane] == 0 || lane >= INDEX_LANES - MOVE_LANES);
        at += 1;
    }
    weights
};

/// The index of each pattern.
#[derive(Clone, Copy, Zeroable)]
#[repr(align(64))]
pub struct Features([u16; INDEX_LANES]);

impl Features {
    /// The index of `PATTERNS[pattern]`.
    #[inline(always)]
    pub fn index(&self, pattern: usize) -> usize {
        self.0[FIRST_LANE + pattern].into()
    }
}

/// For each byte of a bitboard, its place values in each lane.
type ByteTable<const N: usize> = [[[u16; N]; 256]; 8];

/// An index is a sum over squares, so eight vector additions read a whole bitboard, and nothing
/// has to be updated incrementally.
#[derive(Zeroable)]
#[repr(C, align(64))]
pub struct Indexer {
    discs: ByteTable<INDEX_LANES>,
    moves: ByteTable<MOVE_LANES>,
}

impl Indexer {
    /// Fills in a zeroed indexer.
    pub fn prepare(&mut self) {
        for (lane, pattern) in (FIRST_LANE..).zip(PATTERNS) {
            let shape = &SHAPES[pattern.shape];
            for (place, &square) in (0..).zip(shape.squares) {
                let square = pattern.symmetry.square(square);
                let value = shape.alphabet.radix.pow(place) as u16;
                self.discs[square.row()][1 << square.column()][lane] = value;
            }
        }
        for (discs, moves) in self.discs.iter_mut().zip(&mut self.moves) {
            for byte in 1..256_usize {
                let (rest, lowest) = (discs[byte & (byte - 1)], discs[byte & byte.wrapping_neg()]);
                discs[byte] = std::array::from_fn(|lane| rest[lane] + lowest[lane]);
                moves[byte].copy_from_slice(&discs[byte][INDEX_LANES - MOVE_LANES..]);
            }
        }
    }

    /// `moves` are the mover's legal squares, and `replies` the opponent's.
    #[inline(always)]
    pub fn features(
        &self,
        kernel: impl Kernel,
        board: Board,
        moves: Bitboard,
        replies: Bitboard,
    ) -> Features {
        let mut indexes = [0; INDEX_LANES];
        add_plane::<0, _>(kernel, &mut indexes, &self.discs, !board.empties());
        add_plane::<1, _>(kernel, &mut indexes, &self.discs, board.opponent);
        add_plane::<2, _>(kernel, &mut indexes, &self.moves, moves);
        add_plane::<3, _>(kernel, &mut indexes, &self.moves, replies);
        Features(indexes)
    }
}

/// Adds one plane's digits to the last `N` indexes.
#[inline(always)]
fn add_plane<const PLANE: usize, const N: usize>(
    kernel: impl Kernel,
    indexes: &mut [u16; INDEX_LANES],
    table: &ByteTable<N>,
    plane: Bitboard,
) {
    let mut sum = [0; N];
    for (by_byte, byte) in table.iter().zip(plane.0.to_le_bytes()) {
        kernel.add_indexes(&mut sum, &by_byte[usize::from(byte)]);
    }
    let first = INDEX_LANES - N;
    for (lane, sum) in sum.into_iter().enumerate() {
        indexes[first + lane] += sum * PLANE_WEIGHTS[PLANE][first + lane];
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::kernel::Portable;
    use crate::board::testing::{scattered, seeded};

    #[test]
    fn indexes_equal_those_read_square_by_square() {
        let (mut indexer, mut rng) = (bytemuck::zeroed_box::<Indexer>(), seeded(5));
        indexer.prepare();
        for empties in 0..60 {
            let board = scattered(&mut rng, empties);
            let (moves, replies) = (board.moves(), board.pass().moves());
            let features = indexer.features(Portable, board, moves, replies);
            for (at, pattern) in PATTERNS.iter().enumerate() {
                let (squares, radix) =
                    (SHAPES[pattern.shape].squares, SHAPES[pattern.shape].alphabet.radix);
                let digit = |square| match radix {
                    _ if board.mover.contains(square) => radix - 2,
                    _ if board.opponent.contains(square) => radix - 1,
                    6 => {
                        usize::from(moves.contains(square))
                            + 2 * usize::from(replies.contains(square))
                    }
                    _ => 0,
                };
                let digits = squares.iter().rev().map(|&at| digit(pattern.symmetry.square(at)));
                assert_eq!(
                    features.index(at),
                    digits.fold(0, |index, digit| index * radix + digit)
                );
            }
        }
    }
}
