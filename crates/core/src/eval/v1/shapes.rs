//! The patterns that the network sees, and how their symmetric copies share weights.

use crate::board::Square::{self, *};
use crate::board::{Bitboard, Symmetry};

/// Shapes over the discs. A shape that is its own mirror image lies on the board four times,
/// any other eight times.
const DISC_SHAPES: [&[Square]; 11] = [
    &[A1, B1, C1, D1, A2, B2, C2, D2],
    &[A2, B2, C2, D2, E2, F2, G2, H2],
    &[A3, B3, C3, D3, E3, F3, G3, H3],
    &[A4, B4, C4, D4, E4, F4, G4, H4],
    &[A1, B2, C3, D4, E5, F6, G7, H8],
    &[B1, C2, D3, E4, F5, G6, H7],
    &[C1, D2, E3, F4, G5, H6],
    &[D1, E2, F3, G4, H5],
    &[C1, D1, E1, F1, C2, D2, E2, F2],
    &[A1, B1, C1, A2, B2, C2, A3, B3, C3],
    &[A1, B1, C1, D1, E1, F1, G1, H1, B2, G2],
];

/// An eighth of the board, over which each side's legal moves are read.
const OCTANT: &[Square] = &[A1, B1, C1, D1, B2, C2, D2, C3, D3];

/// Each symmetry has this many patterns: the mover's moves, the opponent's, and then discs.
pub(crate) const SLOTS: usize = 8;
pub(super) const MOVE_SLOTS: usize = 2;

/// A shape with its table of rows.
#[derive(Clone, Copy)]
pub(super) struct V1Shape {
    pub(super) squares: &'static [Square],
    /// The states of one square.
    pub(super) radix: usize,
    /// The first row of its table.
    pub(super) start: usize,
    /// The reflection that maps the shape onto itself in another order.
    mirror: Option<Symmetry>,
}

impl V1Shape {
    const fn new(squares: &'static [Square], radix: usize, start: usize) -> V1Shape {
        let (mut mirror, mut at) = (None, 0);
        while at < 8 {
            let symmetry = Symmetry::ALL[at];
            let (mut set, mut moved, mut place) = (0, false, 0);
            while place < squares.len() {
                set |= squares[place].bit().0;
                moved |= symmetry.square(squares[place]).index() != squares[place].index();
                place += 1;
            }
            if symmetry.is_reflection() && moved && symmetry.bitboard(Bitboard(set)).0 == set {
                mirror = Some(symmetry);
            }
            at += 1;
        }
        V1Shape { squares, radix, start, mirror }
    }

    const fn end(&self) -> usize {
        self.start + self.radix.pow(self.squares.len() as u32)
    }

    /// For each index, the index of the same pattern read through `symmetry`.
    fn reindexed(&self, symmetry: Symmetry) -> Vec<usize> {
        let mut indexes = vec![0];
        for &square in self.squares {
            let place =
                self.squares.iter().take_while(|&&at| at != symmetry.square(square)).count();
            let weight = self.radix.pow(place as u32);
            for at in 0..indexes.len() * (self.radix - 1) {
                indexes.push(indexes[at] + weight);
            }
        }
        indexes
    }
}

const SHAPES: [V1Shape; MOVE_SLOTS + DISC_SHAPES.len()] = {
    let mut shapes = [V1Shape::new(OCTANT, 2, 0); _];
    let mut at = 1;
    while at < shapes.len() {
        let (squares, radix) =
            if at < MOVE_SLOTS { (OCTANT, 2) } else { (DISC_SHAPES[at - MOVE_SLOTS], 3) };
        shapes[at] = V1Shape::new(squares, radix, shapes[at - 1].end());
        at += 1;
    }
    shapes
};

/// The shape in each slot of each symmetry. Four copies cover a mirrored shape, so two such
/// shapes share a slot: one takes the rotations and the other the reflections.
pub(super) static LAYOUT: [[V1Shape; SLOTS]; 8] = {
    let mut layout = [[SHAPES[0]; SLOTS]; 8];
    let (mut slot, mut shape) = (0, 0);
    while slot < SLOTS {
        let shared = SHAPES[shape].mirror.is_some();
        assert!(!shared || SHAPES[shape + 1].mirror.is_some());
        let mut at = 0;
        while at < 8 {
            layout[at][slot] =
                SHAPES[shape + (shared && Symmetry::ALL[at].is_reflection()) as usize];
            at += 1;
        }
        (slot, shape) = (slot + 1, shape + 1 + shared as usize);
    }
    assert!(shape == SHAPES.len());
    layout
};

/// Rows in memory. There is room for any 16-bit index into the last table, and so into every
/// table, which lets the compiler drop the bounds checks.
pub(super) const TABLE_ROWS: usize = SHAPES[SHAPES.len() - 1].start + (1 << 16);

/// Where the weights of a pattern are stored. A pattern and its mirror image share a row.
#[derive(Clone, Copy)]
pub struct RowPlace {
    pub row: u32,
    /// Group `g` of the stored row is group `symmetry.after(g)` of the pattern's.
    pub symmetry: Symmetry,
}

/// The place of every pattern of every shape, in table order.
pub(crate) fn row_places() -> Vec<RowPlace> {
    let (mut row_places, mut rows) = (Vec::<RowPlace>::with_capacity(TABLE_ROWS), 0);
    for shape in &SHAPES {
        let symmetry = shape.mirror.unwrap_or(Symmetry::IDENTITY);
        for (index, mirrored) in shape.reindexed(symmetry).into_iter().enumerate() {
            if mirrored < index {
                row_places.push(RowPlace { row: row_places[shape.start + mirrored].row, symmetry });
            } else {
                row_places.push(RowPlace { row: rows, symmetry: Symmetry::IDENTITY });
                rows += 1;
            }
        }
    }
    row_places
}

/// Rows in a weights file: one for each pattern, counting mirror images once.
pub(crate) const STORED_ROWS: usize = {
    let (mut rows, mut at) = (0, 0);
    while at < SHAPES.len() {
        let V1Shape { squares, radix, mirror, .. } = SHAPES[at];
        let (mut free, mut place) = (0, 0);
        while place < squares.len() {
            let image = if let Some(mirror) = mirror {
                mirror.square(squares[place])
            } else {
                squares[place]
            };
            free += (image.index() >= squares[place].index()) as u32;
            place += 1;
        }
        rows += (radix.pow(squares.len() as u32) + radix.pow(free)) / 2;
        at += 1;
    }
    rows
};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_stored_row_serves_one_pattern_and_at_most_its_mirror_image() {
        let mut uses = vec![0; STORED_ROWS];
        row_places().iter().for_each(|place| uses[place.row as usize] += 1);
        assert!(uses.iter().all(|uses| (1..=2).contains(uses)));
    }
}
