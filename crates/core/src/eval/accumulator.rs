//! The accumulator: 32 lanes for each of the board's 16 blocks of 2x2 squares. Each pattern's row has
//! a group of lanes for each block that the pattern feeds, and adds it there.
//!
//! Unlike a chess NNUE's, it is summed afresh at each evaluation: the flips of one move change many
//! patterns, and an update would have to read both the old row and the new one of each.

use bytemuck::Zeroable;

use super::blocks::Strip;
use super::features::Features;
use super::layers::Layers;
use super::parameters::{Accumulator, Group};
use super::shapes::{MAX_WIDTH, PATTERNS, Pattern, SHAPES, Shape, TABLE_GROUPS};

/// Every shape's table, with a row for each index, mirror images included.
#[derive(Zeroable)]
#[repr(C, align(128))]
pub struct PatternTables([Group; TABLE_GROUPS]);

/// One shape's table, lent for writing.
pub struct TableMut<'a> {
    groups: &'a mut [Group],
    width: usize,
    mirrored_groups: [usize; MAX_WIDTH],
}

impl TableMut<'_> {
    /// Writes group `at` of the stored row for a pair from `Shape::index_pairs`.
    #[inline(always)]
    pub fn set(&mut self, (index, image): (usize, usize), at: usize, group: Group) {
        self.groups[index * self.width + at] = group;
        if image != index {
            self.groups[image * self.width + self.mirrored_groups[at]] = group;
        }
    }
}

/// Repeats a block for each pattern, as a constant, so that the accumulator can stay in registers.
macro_rules! for_each_pattern {
    ($at:ident => $body:block) => {
        const { assert!(PATTERNS.len() <= 80) };
        for_each_pattern!($at => $body, eights 0 1 2 3 4 5 6 7 8 9)
    };
    ($at:ident => $body:block, eights $($high:literal)*) => {{
        $(for_each_pattern!($at => $body, $high, 0 1 2 3 4 5 6 7);)*
    }};
    ($at:ident => $body:block, $high:literal, $($low:literal)*) => {$({
        const $at: usize = 8 * $high + $low;
        $body
    })*};
}

impl PatternTables {
    /// The table of each shape in turn.
    pub fn tables_mut(&mut self) -> impl Iterator<Item = TableMut<'_>> {
        SHAPES.iter().scan(&mut self.0[..], |rest, shape| {
            let groups = rest.split_off_mut(..shape.rows() * shape.width)?;
            Some(TableMut { groups, width: shape.width, mirrored_groups: shape.mirrored_groups() })
        })
    }

    /// Adds each pattern's row to `bias`, in wrapping bytes.
    #[inline(always)]
    pub fn accumulate(
        &self,
        kernel: impl Layers,
        features: &Features,
        bias: &Accumulator,
    ) -> Accumulator {
        let mut sums = kernel.begin_sums(bias);
        for_each_pattern!(AT => {
            for (strip, groups) in self.strips::<AT>(features) {
                kernel.add_strip(&mut sums, strip, groups);
            }
        });
        kernel.finish_sums(sums)
    }

    /// Asks for the rows that `accumulate` will read.
    #[inline(always)]
    pub fn prefetch(&self, kernel: impl Layers, features: &Features) {
        for_each_pattern!(AT => {
            for (_, groups) in self.strips::<AT>(features) {
                kernel.prefetch(groups);
            }
        });
    }

    /// The row of `PATTERNS[AT]`, if there is one, strip by strip.
    #[inline(always)]
    fn strips<const AT: usize>(
        &self,
        features: &Features,
    ) -> impl Iterator<Item = (Strip, &[Group; 2])> {
        let Pattern { shape, blocks, .. } = const { &PATTERNS[AT % PATTERNS.len()] };
        let Shape { start, width, .. } = SHAPES[*shape];
        let row = &self.0[start + features.index(AT % PATTERNS.len()) * width..][..width];
        let strips = blocks.as_chunks().0.iter().map(|&[outer, inner]| Strip::new(outer, inner));
        let count = if AT < PATTERNS.len() { width / 2 } else { 0 };
        strips.take(count).zip(row.as_chunks().0)
    }
}
