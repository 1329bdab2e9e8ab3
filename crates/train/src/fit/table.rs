//! The gradient and the update of one shape's table.
//!
//! A batch touches few of the rows, so only those are visited. Each learns by RMSprop, with one
//! second moment for the whole row. Its weight decay is made up when it is next touched.

use std::ops::Range;

use antumbra_core::eval::accumulator::TableMut;
use antumbra_core::eval::features::Features;
use antumbra_core::eval::parameters::BLOCK_LANES;
use antumbra_core::eval::shapes::{MAX_WIDTH, PATTERNS, SHAPES};
use bytemuck::{Pod, Zeroable};

use super::backward::{AccumulatorGradient, GRADIENT_ONE, GroupGradient};
use super::floats::{Floats, sum};
use super::quantise::{FloatGroup, quantise};

/// The share of the second moment that each step replaces.
pub(super) const MOMENT_RATE: f32 = 0.002;
/// About the gradient of one sample, which keeps a rare row from taking a large step on it.
const EPSILON: f32 = 0.02;
/// Rows are fetched this many ahead of their update.
const LOOKAHEAD: usize = 8;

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

/// A [`GroupGradient`] on a cache line of its own.
#[derive(Clone, Copy, Zeroable)]
#[repr(align(64))]
pub(super) struct GradientSum(pub(super) GroupGradient);

/// Sums a batch's gradients by the stored rows of one table.
pub(super) struct TableTrainer {
    width: usize,
    patterns: Range<usize>,
    /// For each stored row, its index and that of its mirror image.
    index_pairs: Vec<(usize, usize)>,
    /// For each index, `2 * stored row + whether it is the mirror image`.
    stored_rows: Vec<u32>,
    /// By copy and by whether it is mirrored, the block that each stored group is added to.
    blocks: [[[u8; MAX_WIDTH]; 2]; 8],
    /// The stored rows that the batch used.
    touched: Vec<u32>,
    /// By stored row, its place in `touched`, or `u32::MAX`.
    places: Vec<u32>,
    /// By sample and then by copy, `2 * place + whether it is mirrored`.
    uses: Vec<u32>,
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
        let mut blocks = [[[0; MAX_WIDTH]; 2]; 8];
        for (blocks, pattern) in blocks.iter_mut().zip(&PATTERNS[first..end]) {
            blocks[0] = pattern.blocks.map(|block| block as u8);
            blocks[1] = shape.mirrored_groups().map(|group| pattern.blocks[group] as u8);
        }
        TableTrainer {
            width: shape.width,
            patterns: first..end,
            places: vec![u32::MAX; index_pairs.len()],
            index_pairs,
            stored_rows,
            blocks,
            touched: Vec::new(),
            uses: Vec::new(),
        }
    }

    /// Gives each row that the batch used a place.
    #[inline(always)]
    fn list_uses(&mut self, features: &[Features]) {
        self.touched.iter().for_each(|&row| self.places[row as usize] = u32::MAX);
        self.uses.clear();
        for features in features {
            self.uses.extend(self.patterns.clone().map(|at| self.stored_rows[features.index(at)]));
        }
        self.touched.resize(self.uses.len(), 0);
        // Whether a row is new cannot be predicted, so nothing branches on it.
        let mut count = 0;
        for used in &mut self.uses {
            let place = &mut self.places[*used as usize / 2];
            self.touched[count as usize] = *used / 2;
            let is_new = *place == u32::MAX;
            *place = count.min(*place);
            *used = 2 * *place + *used % 2;
            count += u32::from(is_new);
        }
        self.touched.truncate(count as usize);
    }

    /// Sets `sums` to the gradient of each row that the batch used, and returns those rows.
    #[inline(always)]
    pub(super) fn sum_gradients(
        &mut self,
        features: &[Features],
        gradients: &[AccumulatorGradient],
        sums: &mut Vec<GradientSum>,
    ) -> &[u32] {
        self.list_uses(features);
        sums.clear();
        sums.resize(self.touched.len() * self.width, GradientSum::zeroed());
        for (uses, gradient) in self.uses.chunks(self.patterns.len()).zip(gradients) {
            for (&used, blocks) in uses.iter().zip(&self.blocks) {
                let row = &mut sums[used as usize / 2 * self.width..][..self.width];
                for (sum, &block) in row.iter_mut().zip(&blocks[used as usize % 2]) {
                    let mut lanes = gradient[usize::from(block) % gradient.len()];
                    for (lane, sum) in lanes.iter_mut().zip(sum.0) {
                        *lane = lane.saturating_add(sum);
                    }
                    sum.0 = lanes;
                }
            }
        }
        &self.touched
    }

    /// Moves each row of `table` against its part of `sums`.
    #[inline(always)]
    pub(super) fn update(
        &self,
        kernel: impl Floats,
        table: &mut TableWeights,
        sums: &[GradientSum],
        update: RowUpdate,
    ) {
        for (at, gradient) in sums.chunks(self.width).enumerate() {
            if let Some(&ahead) = self.touched.get(at + LOOKAHEAD) {
                table.prefetch(kernel, ahead as usize, self.width);
                kernel.prefetch(&self.index_pairs[ahead as usize]);
            }
            let row = self.touched[at] as usize;
            table.update(kernel, row, self.index_pairs[row], gradient, update);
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
    fn prefetch(&self, kernel: impl Floats, row: usize, width: usize) {
        kernel.prefetch(&self.states[row]);
        for line in self.groups[row * width..][..width].as_flattened().as_chunks::<16>().0 {
            kernel.prefetch(line);
        }
    }

    #[inline(always)]
    fn update(
        &mut self,
        kernel: impl Floats,
        row: usize,
        index_pair: (usize, usize),
        gradient: &[GradientSum],
        update: RowUpdate,
    ) {
        let mut squares = [0.0; 16];
        for group in gradient {
            for lanes in kernel.to_floats(&group.0).as_chunks::<16>().0 {
                squares = kernel.mul_add(*lanes, *lanes, squares);
            }
        }
        let state = &mut self.states[row];
        let idle =
            update.step.wrapping_sub(std::mem::replace(&mut state.last_step, update.step)) as f32;
        // 1 / (1 + x + x² / 2) stands in for exp(-x), which would differ between platforms.
        let fade = |x: f32| 1.0 / (1.0 + x * (1.0 + 0.5 * x));
        let mean_square =
            sum(squares) / ((gradient.len() * BLOCK_LANES) as f32 * GRADIENT_ONE * GRADIENT_ONE);
        state.second_moment =
            state.second_moment * fade(MOMENT_RATE * idle) + MOMENT_RATE * mean_square + 1e-12;
        let rate = update.learning_rate
            / (GRADIENT_ONE * ((state.second_moment * update.bias_correction).sqrt() + EPSILON));
        let keep = fade(update.weight_decay * idle);

        let groups = &mut self.groups[row * gradient.len()..][..gradient.len()];
        for (at, (group, gradient)) in groups.iter_mut().zip(gradient).enumerate() {
            let mut moved = [0.0; BLOCK_LANES];
            kernel.add_scaled(&mut moved, group, keep);
            kernel.add_scaled(&mut moved, &kernel.to_floats(&gradient.0), -rate);
            *group = moved;
            self.quantised.set(index_pair, at, quantise(&moved));
        }
    }
}
