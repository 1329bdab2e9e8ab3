//! From a board to the index of each pattern.

use bytemuck::{Pod, Zeroable};

use super::shapes::{Alphabet, PATTERNS, SHAPES};
use crate::board::kernel::Kernel;
use crate::board::{Bitboard, Board};

/// The patterns that see only discs. They come first.
const DISC_PATTERNS: usize = {
    let mut count = 0;
    while matches!(SHAPES[PATTERNS[count].shape].alphabet, Alphabet::Discs) {
        count += 1;
    }
    count
};
/// Indexes are computed side by side, one in each 16-bit lane.
pub(super) const DISC_LANES: usize = DISC_PATTERNS.next_multiple_of(16);
const JOINT_LANES: usize = (PATTERNS.len() - DISC_PATTERNS).next_multiple_of(8);
pub(super) const INDEX_LANES: usize = (DISC_LANES + JOINT_LANES).next_multiple_of(32);

pub(super) const fn lane_of(pattern: usize) -> usize {
    if pattern < DISC_PATTERNS { pattern } else { pattern - DISC_PATTERNS + DISC_LANES }
}

/// The index of each pattern.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Features([u16; INDEX_LANES]);

impl Features {
    /// The index of `PATTERNS[pattern]`.
    #[inline(always)]
    pub fn index(&self, pattern: usize) -> usize {
        self.0[lane_of(pattern)].into()
    }
}

/// For each byte of a bitboard, its place values in each lane.
pub(super) type ByteTable<const N: usize> = [[[u16; N]; 256]; 8];

/// An index is a sum over squares, so eight vector additions read a whole bitboard, and nothing
/// has to be updated incrementally.
#[derive(Zeroable)]
#[repr(C, align(64))]
pub struct Indexer {
    discs: ByteTable<DISC_LANES>,
    joint: ByteTable<JOINT_LANES>,
}

impl Indexer {
    /// Fills in a zeroed indexer.
    pub fn prepare(&mut self) {
        fill(&mut self.discs, 0..DISC_PATTERNS);
        fill(&mut self.joint, DISC_PATTERNS..PATTERNS.len());
    }

    /// `moves` are the mover's legal squares, and `replies` the opponent's.
    #[inline(always)]
    pub(super) fn features(
        &self,
        kernel: impl Kernel,
        board: Board,
        moves: Bitboard,
        replies: Bitboard,
    ) -> Features {
        let (mut discs, mut joint) = ([0; DISC_LANES], [0; JOINT_LANES]);
        add_plane(kernel, &mut discs, &self.discs, !board.empties());
        add_plane(kernel, &mut discs, &self.discs, board.opponent);
        // The three bits of a joint digit, from the highest.
        for plane in [!board.empties(), replies, moves | board.opponent] {
            let higher = joint;
            kernel.add_indexes(&mut joint, &higher);
            add_plane(kernel, &mut joint, &self.joint, plane);
        }
        let mut features = Features::zeroed();
        features.0[..DISC_LANES].copy_from_slice(&discs);
        features.0[DISC_LANES..][..JOINT_LANES].copy_from_slice(&joint);
        features
    }
}

fn fill<const N: usize>(table: &mut ByteTable<N>, patterns: std::ops::Range<usize>) {
    for (lane, pattern) in PATTERNS[patterns].iter().enumerate() {
        let shape = &SHAPES[pattern.shape];
        for (place, &square) in (0..).zip(shape.squares) {
            let square = pattern.symmetry.square(square);
            let value = shape.alphabet.radix().pow(place) as u16;
            table[square.row()][1 << square.column()][lane] = value;
        }
    }
    complete(table);
}

/// Sums the entries of single squares into those of every byte.
pub(super) fn complete<const N: usize>(table: &mut ByteTable<N>) {
    for by_byte in table {
        for byte in 1..256_usize {
            let (rest, lowest) = (by_byte[byte & (byte - 1)], by_byte[byte & byte.wrapping_neg()]);
            by_byte[byte] = std::array::from_fn(|lane| rest[lane] + lowest[lane]);
        }
    }
}

/// Adds the place value of each square of `plane` to the indexes.
#[inline(always)]
pub(super) fn add_plane<const N: usize>(
    kernel: impl Kernel,
    indexes: &mut [u16; N],
    table: &ByteTable<N>,
    plane: Bitboard,
) {
    for (by_byte, byte) in table.iter().zip(plane.0.to_le_bytes()) {
        kernel.add_indexes(indexes, &by_byte[usize::from(byte)]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Simd;
    use crate::board::kernel::with_kernel;
    use crate::board::testing::{scattered, seeded};
    use crate::eval::Layers;

    #[test]
    fn indexes_equal_those_read_square_by_square() {
        let (mut indexer, mut rng) = (bytemuck::zeroed_box::<Indexer>(), seeded(5));
        indexer.prepare();
        for (empties, simd) in (0..60).flat_map(|it| Simd::available().map(move |simd| (it, simd)))
        {
            let board = scattered(&mut rng, empties);
            let (moves, replies) = (board.moves(), board.pass().moves());
            let features = with_kernel!(simd, k => k.features(&indexer, board, moves, replies));
            for (at, pattern) in PATTERNS.iter().enumerate() {
                let (squares, radix) =
                    (SHAPES[pattern.shape].squares, SHAPES[pattern.shape].alphabet.radix());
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
