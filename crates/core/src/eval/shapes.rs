//! The patterns that the network sees, and the blocks of the board that each one feeds.

use self::Alphabet::{Discs, Joint};
use super::blocks::block_of;
use crate::board::Square::{self, *};
use crate::board::{Bitboard, Symmetry};

/// No shape feeds more blocks.
pub const MAX_WIDTH: usize = 8;

/// What a shape tells apart on each of its squares.
#[derive(Clone, Copy)]
pub(super) enum Alphabet {
    /// Empty, the mover's or the opponent's.
    Discs,
    /// Empty and legal for neither side, for the mover, for the opponent or for both; then the
    /// mover's disc, and the opponent's.
    Joint,
}

impl Alphabet {
    pub(super) const fn radix(self) -> usize {
        match self {
            Discs => 3,
            Joint => 6,
        }
    }
}

/// A shape's alphabet, its squares, and the strips that it feeds, by a square in each of their blocks.
type Definition = (Alphabet, &'static [Square], &'static [[Square; 2]]);

/// The longest come first and the joint ones last, so that like indexes share a vector.
const DEFINITIONS: &[Definition] = &[
    (Discs, &[A1, B1, C1, D1, E1, F1, G1, H1, B2, G2], &[[A1, C1], [H1, F1]]),
    (Discs, &[A1, B1, C1, A2, B2, C2, A3, B3, C3], &[[A1, C1], [A3, C3]]),
    (Discs, &[A1, B1, C1, D1, E1, A2, B2, C2, D2, E2], &[[A1, C1]]),
    (Discs, &[A2, B2, C2, D2, E2, F2, G2, H2], &[[A2, C2], [H2, F2]]),
    (Discs, &[A3, B3, C3, D3, E3, F3, G3, H3], &[[A3, C3], [H3, F3]]),
    (Discs, &[A4, B4, C4, D4, E4, F4, G4, H4], &[[A4, C4], [H4, F4]]),
    (Discs, &[A1, B2, C3, D4, E5, F6, G7, H8], &[[A1, C1], [A3, C3], [H8, F8], [H6, F6]]),
    (Discs, &[B1, C2, D3, E4, F5, G6, H7], &[[B1, C2], [H7, G6]]),
    (Discs, &[C1, D2, E3, F4, G5, H6], &[[C1, D3], [H6, F5]]),
    (Discs, &[D1, E2, F3, G4, H5], &[[E2, F3], [G4, F3]]),
    (Discs, &[C1, D1, E1, F1, C2, D2, E2, F2], &[[C1, C3], [F1, F3]]),
    (Joint, &[A1, B1, C1, D1, B2, C2], &[[A1, C1]]),
    (Joint, &[C1, D1, C2, D2, C3, D3], &[[C1, C3]]),
    (Joint, &[B1, C1, D1, E1, F1, G1], &[[A1, C1], [H1, F1]]),
];

/// A list of squares with its table, which has a row for each way of filling them.
#[derive(Clone, Copy)]
pub struct Shape {
    pub(super) squares: &'static [Square],
    pub(super) alphabet: Alphabet,
    /// How many blocks it feeds. A row has a group of lanes for each.
    pub width: usize,
    /// A square in each of those blocks.
    anchors: &'static [Square],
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

const fn image(squares: &[Square], symmetry: Symmetry) -> Bitboard {
    let (mut set, mut at) = (0, 0);
    while at < squares.len() {
        set |= symmetry.square(squares[at]).bit().0;
        at += 1;
    }
    Bitboard(set)
}

impl Shape {
    const fn new(
        alphabet: Alphabet,
        squares: &'static [Square],
        anchors: &'static [Square],
        start: usize,
    ) -> Shape {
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
        Shape { squares, alphabet, width: anchors.len(), anchors, mirror, start }
    }

    /// The rows of its table.
    pub const fn rows(&self) -> usize {
        self.alphabet.radix().pow(self.squares.len() as u32)
    }

    /// The rows in a weights file, where an index and its mirror image share one.
    pub const fn stored_rows(&self) -> usize {
        let (mut free, mut at) = (0, 0);
        while at < self.squares.len() {
            free += (self.mirrored(self.squares[at]).index() >= self.squares[at].index()) as u32;
            at += 1;
        }
        (self.rows() + self.alphabet.radix().pow(free)) / 2
    }

    const fn mirrored(&self, square: Square) -> Square {
        if let Some(mirror) = self.mirror { mirror.square(square) } else { square }
    }

    /// Each stored row's index and that of its mirror image, which is no smaller, in file order.
    pub fn index_pairs(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let (radix, mut images) = (self.alphabet.radix(), vec![0]);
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
        let mut free: Vec<_> = self.anchors.iter().map(|&at| Some(block_of(at))).collect();
        std::array::from_fn(|group| {
            let Some(&anchor) = self.anchors.get(group) else { return group };
            let image = block_of(self.mirrored(anchor));
            let place = free.iter_mut().position(|it| it.take_if(|it| *it == image).is_some());
            place.expect("a shape feeds the mirror image of each of its blocks")
        })
    }
}

pub const SHAPES: [Shape; DEFINITIONS.len()] = {
    let (mut shapes, mut start, mut at) = ([Shape::new(Discs, &[], &[], 0); _], 0, 0);
    while at < DEFINITIONS.len() {
        let (alphabet, squares, strips) = DEFINITIONS[at];
        shapes[at] = Shape::new(alphabet, squares, strips.as_flattened(), start);
        start += shapes[at].rows() * shapes[at].width;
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
            while group < anchors.len() {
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

/// The patterns, shape by shape.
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
