//! The backward pass and the update of one shape's table.
//!
//! A batch touches few of the rows, so only those are visited. Each learns by RMSprop, with one
//! second moment for the whole row. Its weight decay is made up when it is next touched.

use std::ops::Range;

use antumbra_core::eval::accumulator::TableMut;
use antumbra_core::eval::features::Features;
use antumbra_core::eval::parameters::BLOCK_LANES;
use antumbra_core::eval::shapes::{MAX_WIDTH, PATTERNS, SHAPES};
use bytemuck::{Pod, Zeroable};

use super::floats::{Floats, sum};
use super::head::FloatAccumulator;
use super::quantise::{FloatGroup, quantise};

/// The share of the second moment that each step replaces.
pub(super) const MOMENT_RATE: f32 = 0.002;
/// About the gradient of one sample, which keeps a rare row from taking a large step on it.
const EPSILON: f32 = 0.02;
/// Rows are fetched this many ahead of their update.
const LOOKAHEAD: usize = 4;

/// The optimiser's state for one stored row.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct RowState {
    second_moment: f32,
    last_step: u32,
}

/// The optimiser's settings for one step.
#[derive(Clone, Copy)]
pub(super) struct RowUpdate {
    pub(super) step: u32,
    pub(super) learning_rate: f32,
    /// The share of a weight that one step takes away.
    pub(super) weight_decay: f32,
    /// `1 / (1 - βᵗ)`.
    pub(super) bias_correction: f32,
}

/// Sorts a batch's uses of one table by stored row.
pub(super) struct TableTrainer {
    width: usize,
    patterns: Range<usize>,
    /// For each stored row, its index and that of its mirror image.
    pub(super) index_pairs: Vec<(usize, usize)>,
    /// For each index, `2 * stored row + whether it is the mirror image`.
    stored_rows: Vec<u32>,
    /// By `2 * copy + is mirrored`, the block that each stored group is added to.
    blocks: [[u8; MAX_WIDTH]; 16],
    /// By stored row: first a count, and then the end of its part of `uses`. Zero between batches.
    ends: Vec<u32>,
    touched: Vec<u32>,
    /// `16 * sample + 2 * copy + is mirrored`, grouped by row in the order of `touched`.
    uses: Vec<u32>,
    used_rows: Vec<u32>,
}

impl TableTrainer {
    pub(super) fn new(number: usize) -> TableTrainer {
        let shape = &SHAPES[number];
        let [first, end] =
            [number, number + 1].map(|it| PATTERNS.partition_point(|p| p.shape < it));
        let index_pairs: Vec<_> = shape.index_pairs().collect();
        let mut stored_rows = vec![0; shape.rows()];
        for (row, &(index, image)) in (0..).zip(&index_pairs) {
            (stored_rows[image], stored_rows[index]) = (2 * row + 1, 2 * row);
        }
        let mut blocks = [[0; MAX_WIDTH]; 16];
        for (copy, pattern) in PATTERNS[first..end].iter().enumerate() {
            blocks[2 * copy] = pattern.blocks.map(|block| block as u8);
            blocks[2 * copy + 1] = shape.mirrored_groups().map(|group| pattern.blocks[group] as u8);
        }
        TableTrainer {
            width: shape.width,
            patterns: first..end,
            ends: vec![0; index_pairs.len()],
            index_pairs,
            stored_rows,
            blocks,
            touched: Vec::new(),
            uses: Vec::new(),
            used_rows: Vec::new(),
        }
    }

    /// A counting sort of the batch's uses.
    #[inline(always)]
    fn sort_uses(&mut self, features: &[Features]) {
        self.used_rows.clear();
        for features in features {
            self.used_rows
                .extend(self.patterns.clone().map(|at| self.stored_rows[features.index(at)]));
        }
        self.touched.resize(self.used_rows.len(), 0);
        let mut touched = 0;
        for stored in &self.used_rows {
            let count = &mut self.ends[*stored as usize / 2];
            self.touched[touched] = stored / 2;
            touched += usize::from(*count == 0);
            *count += 1;
        }
        self.touched.truncate(touched);
        let mut start = 0;
        for &row in &self.touched {
            start += std::mem::replace(&mut self.ends[row as usize], start);
        }
        self.uses.resize(self.used_rows.len(), 0);
        for (sample, stored_rows) in (0..).zip(self.used_rows.chunks(self.patterns.len())) {
            for (copy, stored) in (0..).zip(stored_rows) {
                let end = &mut self.ends[*stored as usize / 2];
                self.uses[*end as usize] = 16 * sample + 2 * copy + stored % 2;
                *end += 1;
            }
        }
    }

    /// Calls `visit` with each stored row that the batch used, a row that is soon to follow, and
    /// the row's gradient.
    #[inline(always)]
    pub(super) fn for_each_gradient(
        &mut self,
        kernel: impl Floats,
        features: &[Features],
        accumulator_gradients: &[FloatAccumulator],
        mut visit: impl FnMut(&TableTrainer, usize, usize, &[FloatGroup]),
    ) {
        self.sort_uses(features);
        let (mut start, mut gradient) = (0, [[0.0; BLOCK_LANES]; MAX_WIDTH]);
        for at in 0..self.touched.len() {
            let row = self.touched[at] as usize;
            let end = std::mem::take(&mut self.ends[row]) as usize;
            for (group, gradient) in gradient.iter_mut().enumerate().take(self.width) {
                let mut sum = [0.0; BLOCK_LANES];
                for &used in &self.uses[start..end] {
                    let blocks = &accumulator_gradients[used as usize / 16];
                    let block = usize::from(self.blocks[used as usize % 16][group]);
                    kernel.add_scaled(&mut sum, &blocks[block % blocks.len()], 1.0);
                }
                *gradient = sum;
            }
            let ahead = self.touched.get(at + LOOKAHEAD).map_or(row, |&row| row as usize);
            visit(self, row, ahead, &gradient[..self.width]);
            start = end;
        }
    }
}

/// One shape's float rows, their optimiser state, and their rounded copy.
pub(super) struct TableWeights<'a> {
    pub(super) groups: &'a mut [FloatGroup],
    pub(super) states: &'a mut [RowState],
    pub(super) quantised: TableMut<'a>,
}

impl TableWeights<'_> {
    #[inline(always)]
    pub(super) fn prefetch(&self, kernel: impl Floats, row: usize, width: usize) {
        kernel.prefetch(&self.states[row]);
        for line in self.groups[row * width..][..width].as_flattened().as_chunks::<16>().0 {
            kernel.prefetch(line);
        }
    }

    #[inline(always)]
    pub(super) fn update(
        &mut self,
        kernel: impl Floats,
        row: usize,
        index_pair: (usize, usize),
        gradient: &[FloatGroup],
        update: RowUpdate,
    ) {
        let mut squares = [0.0; 16];
        for lanes in gradient.as_flattened().as_chunks::<16>().0 {
            for at in 0..16 {
                squares[at] += lanes[at] * lanes[at];
            }
        }
        let state = &mut self.states[row];
        let idle =
            update.step.wrapping_sub(std::mem::replace(&mut state.last_step, update.step)) as f32;
        // 1 / (1 + x + x² / 2) stands in for exp(-x), which would differ between platforms.
        let fade = |x: f32| 1.0 / (1.0 + x * (1.0 + 0.5 * x));
        let mean_square = sum(squares) / gradient.as_flattened().len() as f32;
        state.second_moment =
            state.second_moment * fade(MOMENT_RATE * idle) + MOMENT_RATE * mean_square + 1e-12;
        let rate = update.learning_rate
            / ((state.second_moment * update.bias_correction).sqrt() + EPSILON);
        let keep = fade(update.weight_decay * idle);

        let mut quantised = [[0; BLOCK_LANES]; MAX_WIDTH];
        let groups = &mut self.groups[row * gradient.len()..][..gradient.len()];
        for ((group, gradient), quantised) in groups.iter_mut().zip(gradient).zip(&mut quantised) {
            let mut moved = [0.0; BLOCK_LANES];
            kernel.add_scaled(&mut moved, group, keep);
            kernel.add_scaled(&mut moved, gradient, -rate);
            (*group, *quantised) = (moved, quantise(&moved));
        }
        self.quantised.set(index_pair, &quantised[..gradient.len()]);
    }
}
