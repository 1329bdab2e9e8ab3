//! One batch of gradient descent. All its samples share a head, which so stays in the cache.
//!
//! Rows learn from each sample at once, by plain descent. The head learns from the batch, by Adam.

use bytemuck::Zeroable;

use super::embedding::{Embedding, SOURCES, Uses};
use super::floats::Floats;
use super::model::{BYTE_LIMIT, FloatHead, LANE_SCALE, OUTPUT_UNIT, Row};
use antumbra_core::board::{Board, Eval};
use antumbra_core::eval::weights::{EMPTIES_PER_HEAD, GROUP, HIDDEN, LANES};

pub(super) const BATCH: usize = 128;

/// Errors beyond this many discs backprop no harder (Huber loss).
const HUBER_DISCS: f32 = 6.0;

/// How fast a row learns, and how fast it is drawn to zero, each time that it is used.
#[derive(Clone, Copy)]
pub(super) struct RowRate {
    pub(super) gain: f32,
    pub(super) decay: f32,
}

/// Adam's running means for one head.
#[derive(Clone, Copy, Zeroable)]
pub(super) struct Moments {
    mean: FloatHead,
    square: FloatHead,
    /// How much of `square` comes from real gradients, rather than from its starting zeros.
    warmth: f32,
}

pub(super) struct Step<'a> {
    pub(super) embedding: &'a Embedding,
    pub(super) rows: &'a mut [Row],
    pub(super) row_rates: &'a [RowRate],
    pub(super) head: &'a mut FloatHead,
    pub(super) moments: &'a mut Moments,
    pub(super) row_rate: f32,
    pub(super) head_rate: f32,
}

/// The memory that a step works in.
#[derive(Zeroable)]
#[repr(C, align(64))]
pub(super) struct Activations {
    gradient: FloatHead,
    /// The hidden weights as they will be rounded, by lane.
    by_lane: [[f32; HIDDEN]; LANES],
    lanes: [[f32; LANES]; BATCH],
    unit_gradients: [[f32; HIDDEN]; BATCH],
}

impl Step<'_> {
    /// Learns from `batch`, and returns the sum of its squared errors, in discs.
    #[inline(always)]
    pub(super) fn learn(
        &mut self,
        kernel: impl Floats,
        batch: &[(Board, Eval)],
        activations: &mut Activations,
    ) -> f32 {
        activations.gradient = FloatHead::zeroed();
        for (unit, weights) in self.head.hidden.iter().enumerate() {
            for (lane, weight) in weights.iter().enumerate() {
                activations.by_lane[lane][unit] =
                    (weight * LANE_SCALE).round_ties_even() / LANE_SCALE;
            }
        }
        let mut squares = 0.0;
        let mut ahead = self.embedding.uses(kernel, batch[0].0);
        for (at, &(board, label)) in batch.iter().enumerate() {
            let uses = ahead;
            ahead = self.embedding.uses(kernel, batch[(at + 1) % batch.len()].0);
            let ply = board.empties().len() % EMPTIES_PER_HEAD;
            let sums = self.sum_rows(kernel, &uses, ply);
            let (error, backprop) = self.through_head(kernel, &sums, ply, label, activations, at);
            self.update_rows(kernel, &uses, &backprop, &ahead);
            squares += error * error;
        }
        for (unit, gradient) in activations.gradient.hidden.iter_mut().enumerate() {
            let mut sum = [0.0; LANES];
            for (lanes, units) in
                activations.lanes.iter().zip(&activations.unit_gradients).take(batch.len())
            {
                kernel.add_scaled(&mut sum, lanes, units[unit]);
            }
            *gradient = sum;
        }
        self.adam(&activations.gradient);
        squares
    }

    #[inline(always)]
    fn sum_rows(&self, kernel: impl Floats, uses: &Uses, ply: usize) -> [f32; LANES] {
        let mut total: Row = bytemuck::cast(self.head.lane_bias[ply]);
        for uses in uses {
            let mut sum = [[0.0; GROUP]; 8];
            for used in uses {
                let (row, sources) = (&self.rows[used.row as usize], &SOURCES[used.twist.index()]);
                for group in 0..8 {
                    kernel.add_scaled(&mut sum[group], &row[usize::from(sources[group] % 8)], 1.0);
                }
            }
            // In play, each symmetry is summed in saturating bytes.
            for (total, sum) in total.as_flattened_mut().iter_mut().zip(sum.as_flattened()) {
                *total += limited(*sum, -1.0, BYTE_LIMIT);
            }
        }
        bytemuck::cast(total)
    }

    /// Runs the head forwards and back. Returns the error in discs, and the gradient of the sums.
    #[inline(always)]
    fn through_head(
        &self,
        kernel: impl Floats,
        sums: &[f32; LANES],
        ply: usize,
        label: Eval,
        activations: &mut Activations,
        at: usize,
    ) -> (f32, Row) {
        // 1 for the lanes that are squared, and 0 for the others.
        const SQUARED: [f32; LANES] = bytemuck::must_cast([[0.0_f32, 1.0]; LANES / 2]);
        let (lanes, mut slopes) = (&mut activations.lanes[at], [0.0; LANES]);
        for lane in 0..LANES {
            let clipped = limited(sums[lane], 0.0, BYTE_LIMIT);
            // In play, the square is rounded down.
            let squared = (clipped * clipped * LANE_SCALE).floor() / LANE_SCALE;
            lanes[lane] = SQUARED[lane].mul_add(squared - clipped, clipped);
            let slope = SQUARED[lane].mul_add(2.0 * clipped - 1.0, 1.0);
            slopes[lane] = if clipped == sums[lane] { slope } else { 0.0 };
        }
        // Four chains of sums hide the latency of an addition.
        let mut chains = [self.head.hidden_bias[ply], [0.0; HIDDEN], [0.0; HIDDEN], [0.0; HIDDEN]];
        for (lanes, weights) in
            lanes.as_chunks::<4>().0.iter().zip(activations.by_lane.as_chunks::<4>().0)
        {
            for chain in 0..4 {
                kernel.add_scaled(&mut chains[chain], &weights[chain], lanes[chain]);
            }
        }
        let [direct, linear, square] = &self.head.output;
        let (mut terms, mut parts, mut unit_slopes) =
            ([[0.0; HIDDEN]; 3], [0.0; HIDDEN], [0.0; HIDDEN]);
        for unit in 0..HIDDEN {
            let sum = (chains[0][unit] + chains[1][unit]) + (chains[2][unit] + chains[3][unit]);
            let clipped = limited(sum, 0.0, 1.0);
            (terms[0][unit], terms[1][unit], terms[2][unit]) = (sum, clipped, clipped * clipped);
            parts[unit] = direct[unit] * sum + (linear[unit] + square[unit] * clipped) * clipped;
            let inside = linear[unit] + 2.0 * square[unit] * clipped;
            unit_slopes[unit] = direct[unit] + if clipped == sum { inside } else { 0.0 };
        }
        for half in [16, 8, 4, 2, 1] {
            for unit in 0..half {
                parts[unit] += parts[unit + half];
            }
        }
        let error = parts[0] * OUTPUT_UNIT - label.discs() as f32;
        let force = limited(error / HUBER_DISCS, -1.0, 1.0);

        let (gradient, units) = (&mut activations.gradient, &mut activations.unit_gradients[at]);
        for (gradient, terms) in gradient.output.iter_mut().zip(&terms) {
            kernel.add_scaled(gradient, terms, force);
        }
        *units = [0.0; HIDDEN];
        kernel.add_scaled(units, &unit_slopes, force);
        kernel.add_scaled(&mut gradient.hidden_bias[ply], units, 1.0);
        let mut backprop = [0.0; LANES];
        for (weights, &unit) in self.head.hidden.iter().zip(&*units) {
            kernel.add_scaled(&mut backprop, weights, unit);
        }
        for lane in 0..LANES {
            backprop[lane] *= slopes[lane];
        }
        kernel.add_scaled(&mut gradient.lane_bias[ply], &backprop, 1.0);
        (error, bytemuck::cast(backprop))
    }

    /// Moves the rows against their gradient, while those of the next sample are fetched.
    #[inline(always)]
    fn update_rows(&mut self, kernel: impl Floats, uses: &Uses, backprop: &Row, ahead: &Uses) {
        for (used, next) in uses.as_flattened().iter().zip(ahead.as_flattened()) {
            for group in &self.rows[next.row as usize] {
                kernel.prefetch(group);
            }
            let learning_rate = self.row_rates[used.row as usize];
            let (step, shrink) =
                (-self.row_rate * learning_rate.gain, -self.row_rate * learning_rate.decay);
            let (row, sources) = (&mut self.rows[used.row as usize], &SOURCES[used.twist.index()]);
            for group in 0..8 {
                let lanes = &mut row[usize::from(sources[group] % 8)];
                *lanes =
                    kernel.mul_add(backprop[group], step, kernel.mul_add(*lanes, shrink, *lanes));
            }
        }
    }

    #[inline(always)]
    fn adam(&mut self, gradient: &FloatHead) {
        const COUNT: usize = size_of::<FloatHead>() / size_of::<f32>();
        let flat = bytemuck::cast_mut::<FloatHead, [f32; COUNT]>;
        let Moments { mean, square, warmth } = self.moments;
        *warmth += (1.0 - *warmth) * 0.002;
        let rate = self.head_rate * warmth.sqrt();
        let (weights, mean, square) = (flat(self.head), flat(mean), flat(square));
        let gradient: &[f32; COUNT] = bytemuck::cast_ref(gradient);
        for at in 0..COUNT {
            // The small additions keep the means of dead weights from going subnormal, and slow.
            mean[at] += (gradient[at] + 1e-12 - mean[at]) * 0.1;
            square[at] += (gradient[at] * gradient[at] + 1e-8 - square[at]) * 0.002;
            weights[at] -= rate * mean[at] / square[at].sqrt();
        }
        for weight in self.head.hidden.as_flattened_mut() {
            *weight = limited(*weight, -BYTE_LIMIT, BYTE_LIMIT);
        }
    }
}

/// A clamp that compiles to two instructions, as it need not care for NaN.
#[inline(always)]
fn limited(value: f32, low: f32, high: f32) -> f32 {
    let raised = if value > low { value } else { low };
    if raised < high { raised } else { high }
}
