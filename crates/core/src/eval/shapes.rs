//! The patterns that the network sees, and the blocks of the board that each one feeds.

use crate::board::Square::{self, *};
use crate::board::{Bitboard, Symmetry};

/// The board is cut into blocks of 2x2 squares, numbered as squares are.
pub const BLOCKS: usize = 16;
/// No shape crosses more blocks.
pub const MAX_WIDTH: usize = 8;

/// What a shape tells apart on each of its squares.
#[derive(Clone, Copy)]
pub(super) struct Alphabet {
    pub(super) radix: usize,
    /// A square's digit is the sum of these over the planes that hold it: all discs, the
    /// opponent's discs, the mover's legal moves, and the opponent's.
    pub(super) plane_weights: [u16; 4],
}

/// Empty, the mover's or the opponent's.
const DISCS: Alphabet = Alphabet { radix: 3, plane_weights: [1, 1, 0, 0] };
/// Either disc, or empty and legal for neither side, for one, for the other or for both.
const JOINT: Alphabet = Alphabet { radix: 6, plane_weights: [4, 1, 1, 2] };

/// Shapes that read legal moves come last, so that their indexes share a vector.
const DEFINITIONS: [(Alphabet, &[Square]); 13] = [
    (DISCS, &[B1, C2, D3, E4, F5, G6, H7]),
    (DISCS, &[D1, E2, F3, G4, H5]),
    (DISCS, &[C1, D2, E3, F4, G5, H6]),
    (DISCS, &[A1, B2, C3, D4, E5, F6, G7, H8]),
    (DISCS, &[A1, B1, C1, D1, E1, F1, G1, H1, B2, G2]),
    (DISCS, &[A2, B2, C2, D2, E2, F2, G2, H2]),
    (DISCS, &[A3, B3, C3, D3, E3, F3, G3, H3]),
    (DISCS, &[A4, B4, C4, D4, E4, F4, G4, H4]),
    (DISCS, &[A1, B1, C1, A2, B2, C2, A3, B3, C3]),
    (DISCS, &[A1, B1, C1, D1, A2, B2, C2, D2]),
    (DISCS, &[C1, D1, E1, F1, C2, D2, E2, F2]),
    (JOINT, &[A1, B1, C1, D1, B2, C2]),
    (JOINT, &[C1, D1, C2, D2, C3, D3]),
];

/// A list of squares with its table, which has a row for each way of filling them.
#[derive(Clone, Copy)]
pub struct Shape {
    pub(super) squares: &'static [Square],
    pub(super) alphabet: Alphabet,
    /// How many blocks it crosses. A row has a group of lanes for each.
    pub width: usize,
    /// A square in each of those blocks.
    anchors: [Square; MAX_WIDTH],
    /// The symmetry that maps the shape onto itself in another order.
    mirror: Option<Symmetry>,
    /// Where its table begins, in groups.
    pub start: usize,
}

/// One copy of a shape on the board.
#[derive(Clone, Copy)]
pub struct Pattern {
    /// Its place in [`SHAPES`].
    pub shape: usize,
    pub(super) symmetry: Symmetry,
    /// The block that each group of its row is added to.
    pub blocks: [usize; MAX_WIDTH],
}

const fn block_of(square: Square) -> usize {
    square.row() / 2 * 4 + square.column() / 2
}

const fn image(squares: &[Square], symmetry: Symmetry) -> Bitboard {
    let (mut set, mut at) = (0, 0);
    while at < squares.len() {
        set |= symmetry.square(squares[at]).bit().0;
        at += 1;
    }
    Bitboard(set)
}

impl Shape {
    const fn new(alphabet: Alphabet, squares: &'static [Square], start: usize) -> Shape {
        let (mut anchors, mut width, mut seen, mut at) = ([A1; MAX_WIDTH], 0, [false; BLOCKS], 0);
        while at < squares.len() {
            if !seen[block_of(squares[at])] {
                (seen[block_of(squares[at])], anchors[width]) = (true, squares[at]);
                width += 1;
            }
            at += 1;
        }
        let (mut mirror, mut at) = (None, 0);
        while at < 8 * squares.len() {
            let (symmetry, square) = (Symmetry::ALL[at % 8], squares[at / 8]);
            if image(squares, symmetry).0 == image(squares, Symmetry::IDENTITY).0
                && symmetry.square(square).index() != square.index()
            {
                mirror = Some(symmetry);
            }
            at += 1;
        }
        Shape { squares, alphabet, width, anchors, mirror, start }
    }

    /// The rows of its table.
    pub const fn rows(&self) -> usize {
        self.alphabet.radix.pow(self.squares.len() as u32)
    }

    /// The rows in a weights file, where an index and its mirror image share one.
    pub const fn stored_rows(&self) -> usize {
        let (mut free, mut at) = (0, 0);
        while at < self.squares.len() {
            free += (self.mirrored(self.squares[at]).index() >= self.squares[at].index()) as u32;
            at += 1;
        }
        (self.rows() + self.alphabet.radix.pow(free)) / 2
    }

    const fn mirrored(&self, square: Square) -> Square {
        if let Some(mirror) = self.mirror { mirror.square(square) } else { square }
    }

    /// Each stored row's index and that of its mirror image, which is no smaller, in file order.
    pub fn index_pairs(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let (radix, mut images) = (self.alphabet.radix, vec![0]);
        for &square in self.squares {
            let place = self.squares.iter().take_while(|&&at| at != self.mirrored(square)).count();
            for at in 0..images.len() * (radix - 1) {
                images.push(images[at] + radix.pow(place as u32));
            }
        }
        images.into_iter().enumerate().filter(|(index, image)| index <= image)
    }

    /// For each group of a row, its place in the row of the mirror image.
    pub fn mirrored_groups(&self) -> [usize; MAX_WIDTH] {
        std::array::from_fn(|group| {
            let block = block_of(self.mirrored(self.anchors[group]));
            self.anchors.iter().position(|&other| block_of(other) == block).unwrap_or(group)
        })
    }
}

pub const SHAPES: [Shape; DEFINITIONS.len()] = {
    let (mut shapes, mut start, mut at) = ([Shape::new(DISCS, &[], 0); _], 0_usize, 0);
    while at < DEFINITIONS.len() {
        // Each table begins on a cache line, which holds two groups.
        shapes[at] = Shape::new(DEFINITIONS[at].0, DEFINITIONS[at].1, start.next_multiple_of(2));
        start = shapes[at].start + shapes[at].rows() * shapes[at].width;
        at += 1;
    }
    shapes
};

/// Every distinct copy of every shape, and how many there are.
const COPIES: ([Pattern; 8 * SHAPES.len()], usize) = {
    let unused = Pattern { shape: 0, symmetry: Symmetry::IDENTITY, blocks: [0; _] };
    let (mut patterns, mut count, mut at) = ([unused; 8 * SHAPES.len()], 0, 0);
    while at < patterns.len() {
        let (Shape { squares, anchors, .. }, symmetry) = (SHAPES[at / 8], Symmetry::ALL[at % 8]);
        let mut first = 0;
        while image(squares, Symmetry::ALL[first]).0 != image(squares, symmetry).0 {
            first += 1;
        }
        if first == at % 8 {
            let (mut blocks, mut group) = ([0; MAX_WIDTH], 0);
            while group < MAX_WIDTH {
                blocks[group] = block_of(symmetry.square(anchors[group]));
                group += 1;
            }
            patterns[count] = Pattern { shape: at / 8, symmetry, blocks };
            count += 1;
        }
        at += 1;
    }
    (patterns, count)
};

/// The patterns, shape by shape. Their rows are added in this order.
pub const PATTERNS: [Pattern; COPIES.1] = *COPIES.0.first_chunk().unwrap();

/// The groups in memory. Any 16-bit index fits in every table, which spares the bounds checks.
pub(super) const TABLE_GROUPS: usize = {
    let (mut groups, mut at) = (0, 0);
    while at < SHAPES.len() {
        assert!(SHAPES[at].rows() <= 1 << 16);
        let end = SHAPES[at].start + (SHAPES[at].width << 16);
        (groups, at) = (if end > groups { end } else { groups }, at + 1);
    }
    groups
};

/// The groups in a weights file.
pub const STORED_GROUPS: usize = {
    let (mut groups, mut at) = (0, 0);
    while at < SHAPES.len() {
        (groups, at) = (groups + SHAPES[at].stored_rows() * SHAPES[at].width, at + 1);
    }
    groups
};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_index_belongs_to_exactly_one_stored_row() {
        for shape in SHAPES {
            let mut owners = vec![0; shape.rows()];
            for (index, image) in shape.index_pairs() {
                owners[index] += 1;
                owners[image] += usize::from(image != index);
            }
            assert!(owners.iter().all(|&owners| owners == 1));
            assert_eq!(shape.index_pairs().count(), shape.stored_rows());
        }
    }
}
