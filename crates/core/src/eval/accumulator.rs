//! The accumulator: 32 lanes for each of the board's 16 blocks of 2x2 squares. Each pattern's row has
//! a group of lanes for every block that the pattern crosses, and adds it there.
//!
//! Unlike a chess NNUE's, it is summed afresh at each evaluation: the flips of one move change many
//! patterns, and an update would have to read both the old row and the new one of each.

use bytemuck::Zeroable;

use super::features::Features;
use super::layers::Layers;
use super::parameters::{Accumulator, Group};
use super::shapes::{MAX_WIDTH, PATTERNS, SHAPES, TABLE_GROUPS};

/// Every shape's table, with a row for each index, mirror images included.
#[derive(Zeroable)]
#[repr(C, align(128))]
pub struct PatternTables([Group; TABLE_GROUPS]);

/// One shape's table, lent for writing.
pub struct TableMut<'a> {
    groups: &'a mut [Group],
    mirrored_groups: [usize; MAX_WIDTH],
}

impl TableMut<'_> {
    /// Writes a stored row at a pair from `Shape::index_pairs`.
    #[inline(always)]
    pub fn set(&mut self, (index, image): (usize, usize), row: &[Group]) {
        for (at, &group) in row.iter().enumerate() {
            self.groups[index * row.len() + at] = group;
            if image != index {
                self.groups[image * row.len() + self.mirrored_groups[at]] = group;
            }
        }
    }
}

/// Repeats a block for each pattern, as a constant, so that the accumulator can stay in registers.
macro_rules! for_each_pattern {
    ($at:ident => $body:block) => {
        const { assert!(PATTERNS.len() <= 64) };
        for_each_pattern!($at => $body, eights 0 1 2 3 4 5 6 7)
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
        SHAPES.iter().scan((&mut self.0[..], 0), |(rest, taken), shape| {
            rest.split_off_mut(..shape.start - *taken)?;
            let groups = rest.split_off_mut(..shape.rows() * shape.width)?;
            *taken = shape.start + groups.len();
            Some(TableMut { groups, mirrored_groups: shape.mirrored_groups() })
        })
    }

    /// Adds each pattern's row to `bias`, in saturating bytes.
    #[inline(always)]
    pub fn accumulate<K: Layers>(
        &self,
        kernel: K,
        features: &Features,
        bias: &Accumulator,
    ) -> Accumulator {
        let mut sums: K::Accumulator = bytemuck::cast(*bias);
        for_each_pattern!(AT => {
            self.add_row::<AT, K>(kernel, features, &mut sums);
        });
        bytemuck::cast(sums)
    }

    #[inline(always)]
    fn add_row<const AT: usize, K: Layers>(
        &self,
        kernel: K,
        features: &Features,
        sums: &mut K::Accumulator,
    ) {
        let Some(pattern) = (const { if AT < PATTERNS.len() { Some(PATTERNS[AT]) } else { None } })
        else {
            return;
        };
        let (start, width) = (SHAPES[pattern.shape].start, SHAPES[pattern.shape].width);
        let row = &self.0[start + features.index(AT) * width..][..width];
        for (group, &block) in row.iter().zip(&pattern.blocks) {
            kernel.add_group(sums, block, group);
        }
    }
}
