//! A head in floating point: its forward pass, its backward pass, and its Adam update.

use std::array::from_fn;

use antumbra_core::board::Eval;
use antumbra_core::eval::output::OUTPUT_DISC;
use antumbra_core::eval::parameters::{
    ACTIVATIONS, BLOCK_LANES, EMPTIES_PER_HEAD, HIDDEN, Head, LANE_MAX,
};
use antumbra_core::eval::shapes::BLOCKS;
use bytemuck::{Pod, Zeroable};

use super::floats::{Floats, clamp, sum};
use super::quantise::{BYTE_LIMIT, FloatGroup, SCALE, from_byte, quantise, to_byte};

/// The output is in this many discs, which keeps its weights near the size of the others.
const OUTPUT_UNIT: f32 = 16.0;
const OUTPUT_SCALE: f32 = OUTPUT_UNIT * OUTPUT_DISC as f32;
/// Huber loss: errors beyond this many discs pull no harder.
pub(super) const HUBER_DISCS: f32 = 6.0;
/// The gradients are those of `LOSS_SCALE * huber(error)`, where `huber(e) = e² / 2` near zero.
pub(super) const LOSS_SCALE: f32 = 1.0 / (OUTPUT_UNIT * HUBER_DISCS);

pub(super) type FloatAccumulator = [FloatGroup; BLOCKS];

/// A [`Head`] in floating point. Its gradient and Adam's moments take the same form.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct FloatHead {
    pub(super) accumulator_bias: [FloatAccumulator; EMPTIES_PER_HEAD],
    pub(super) hidden: [[f32; ACTIVATIONS]; HIDDEN],
    pub(super) hidden_bias: [[f32; HIDDEN]; EMPTIES_PER_HEAD],
    pub(super) output: [[f32; HIDDEN]; 3],
}

/// Adam's running means for one head.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct AdamState {
    mean: FloatHead,
    square: FloatHead,
    /// `1 - β₂ᵗ`, for the bias correction.
    warmth: f32,
    padding: [f32; 15],
}

/// What the backward pass needs from the forward pass of one sample.
pub(super) struct ForwardPass {
    /// The empties, within the head's phase.
    step: usize,
    clipped: FloatAccumulator,
    activations: [f32; ACTIVATIONS],
    units: [f32; HIDDEN],
    pub(super) discs: f32,
}

/// A head, with its hidden weights also by activation, for the forward pass.
pub(super) struct PreparedHead {
    head: FloatHead,
    by_activation: [[f32; HIDDEN]; ACTIVATIONS],
}

impl FloatHead {
    pub(super) fn quantised(&self) -> Head {
        let round =
            |scale: f32| move |row: [f32; HIDDEN]| row.map(|it| (it * scale).round() as i32);
        Head {
            accumulator_bias: self
                .accumulator_bias
                .each_ref()
                .map(|bias| bias.each_ref().map(quantise)),
            hidden: from_fn(|quad| {
                from_fn(|unit| from_fn(|at| to_byte(self.hidden[unit][4 * quad + at])))
            }),
            hidden_bias: self.hidden_bias.map(round(SCALE * SCALE)),
            output: self.output.map(round(OUTPUT_SCALE)),
        }
    }

    pub(super) fn from_quantised(head: &Head) -> FloatHead {
        let divide = |scale: f32| move |row: [i32; HIDDEN]| row.map(|it| it as f32 / scale);
        FloatHead {
            accumulator_bias: head
                .accumulator_bias
                .map(|bias| bias.map(|group| group.map(from_byte))),
            hidden: from_fn(|unit| from_fn(|at| from_byte(head.hidden[at / 4][unit][at % 4]))),
            hidden_bias: head.hidden_bias.map(divide(SCALE * SCALE)),
            output: head.output.map(divide(OUTPUT_SCALE)),
        }
    }

    /// One step of Adam, with β₁ = 0.9 and β₂ = 0.998.
    #[inline(always)]
    pub(super) fn adam(&mut self, state: &mut AdamState, gradient: &FloatHead, learning_rate: f32) {
        const COUNT: usize = size_of::<FloatHead>() / size_of::<f32>();
        let flat = bytemuck::cast_mut::<FloatHead, [f32; COUNT]>;
        let AdamState { mean, square, warmth, .. } = state;
        *warmth += (1.0 - *warmth) * 0.002;
        let rate = learning_rate * warmth.sqrt();
        let (weights, mean, square) = (flat(self), flat(mean), flat(square));
        let gradient: &[f32; COUNT] = bytemuck::cast_ref(gradient);
        for at in 0..COUNT {
            // The small additions keep the means of dead weights from going subnormal, and slow.
            mean[at] += (gradient[at] + 1e-12 - mean[at]) * 0.1;
            square[at] += (gradient[at] * gradient[at] + 1e-8 - square[at]) * 0.002;
            weights[at] =
                clamp(weights[at] - rate * mean[at] / square[at].sqrt(), -BYTE_LIMIT, BYTE_LIMIT);
        }
    }
}

const HALF: usize = BLOCK_LANES / 2;
const CLIP: f32 = LANE_MAX as f32 / SCALE;

impl PreparedHead {
    #[inline(always)]
    pub(super) fn new(head: FloatHead) -> PreparedHead {
        let mut by_activation = [[0.0; HIDDEN]; ACTIVATIONS];
        for (unit, weights) in head.hidden.iter().enumerate() {
            for (by_unit, &weight) in by_activation.iter_mut().zip(weights) {
                by_unit[unit] = weight;
            }
        }
        PreparedHead { head, by_activation }
    }

    /// From an accumulator that already holds its bias, to the score.
    #[inline(always)]
    pub(super) fn forward(
        &self,
        kernel: impl Floats,
        accumulator: &FloatAccumulator,
        step: usize,
    ) -> ForwardPass {
        let (mut clipped, mut products) = (*accumulator, [[0.0; HALF]; BLOCKS]);
        for (lanes, products) in clipped.iter_mut().zip(&mut products) {
            for lane in lanes.iter_mut() {
                *lane = clamp(*lane, 0.0, CLIP);
            }
            for at in 0..HALF {
                products[at] = lanes[at] * lanes[HALF + at];
            }
        }
        let mut activations = [0.0; ACTIVATIONS];
        for (activation, pair) in
            activations.iter_mut().zip(products.as_flattened().as_chunks::<2>().0)
        {
            *activation = pair[0] + pair[1];
        }
        // Four chains of sums hide the latency of an addition.
        let mut chains = [self.head.hidden_bias[step], [0.0; HIDDEN], [0.0; HIDDEN], [0.0; HIDDEN]];
        for (quad, weights) in
            activations.as_chunks::<4>().0.iter().zip(self.by_activation.as_chunks::<4>().0)
        {
            for chain in 0..4 {
                kernel.add_scaled(&mut chains[chain], &weights[chain], quad[chain]);
            }
        }
        let [direct, linear, square] = &self.head.output;
        let (mut units, mut terms) = ([0.0; HIDDEN], [0.0; HIDDEN]);
        for at in 0..HIDDEN {
            units[at] = (chains[0][at] + chains[1][at]) + (chains[2][at] + chains[3][at]);
            let unit = clamp(units[at], 0.0, 1.0);
            terms[at] = direct[at] * units[at] + (linear[at] + square[at] * unit) * unit;
        }
        ForwardPass { step, clipped, activations, units, discs: sum(terms) * OUTPUT_UNIT }
    }

    /// Adds one sample's part to the head's `gradient`, and sets that of its accumulator.
    #[inline(always)]
    pub(super) fn backward(
        &self,
        kernel: impl Floats,
        pass: &ForwardPass,
        target: Eval,
        gradient: &mut FloatHead,
        accumulator_gradient: &mut FloatAccumulator,
    ) {
        let error = clamp(pass.discs - target.discs() as f32, -HUBER_DISCS, HUBER_DISCS);
        let output_gradient = error * (OUTPUT_UNIT * LOSS_SCALE);
        let [direct, linear, square] = &self.head.output;
        let mut unit_gradients = [0.0; HIDDEN];
        for at in 0..HIDDEN {
            let (raw, unit) = (pass.units[at], clamp(pass.units[at], 0.0, 1.0));
            gradient.output[0][at] += output_gradient * raw;
            gradient.output[1][at] += output_gradient * unit;
            gradient.output[2][at] += output_gradient * unit * unit;
            let inside = if unit == raw { linear[at] + 2.0 * square[at] * unit } else { 0.0 };
            unit_gradients[at] = output_gradient * (direct[at] + inside);
        }
        kernel.add_scaled(&mut gradient.hidden_bias[pass.step], &unit_gradients, 1.0);

        // Half of the activations at a time, so that they and their gradients fit the registers.
        let mut activation_gradients = [[0.0; ACTIVATIONS / 2]; 2];
        for (half, activations) in
            pass.activations.as_chunks::<{ ACTIVATIONS / 2 }>().0.iter().enumerate()
        {
            let mut sums = [0.0; ACTIVATIONS / 2];
            for (weights, &unit) in self.head.hidden.iter().zip(&unit_gradients) {
                kernel.add_scaled(&mut sums, &weights.as_chunks().0[half], unit);
            }
            activation_gradients[half] = sums;
            for (weights, &unit) in gradient.hidden.iter_mut().zip(&unit_gradients) {
                kernel.add_scaled(&mut weights.as_chunks_mut().0[half], activations, unit);
            }
        }
        let mut product_gradients = [[0.0; 2]; ACTIVATIONS];
        for (pair, &gradient) in
            product_gradients.iter_mut().zip(activation_gradients.as_flattened())
        {
            *pair = [gradient; 2];
        }
        let products = product_gradients.as_flattened().as_chunks::<HALF>().0;
        let inside = |lane: f32, slope: f32| if (lane > 0.0) & (lane < CLIP) { slope } else { 0.0 };
        for (block, out) in accumulator_gradient.iter_mut().enumerate() {
            let (lanes, products) = (&pass.clipped[block], &products[block]);
            for at in 0..HALF {
                out[at] = inside(lanes[at], products[at] * lanes[HALF + at]);
                out[HALF + at] = inside(lanes[HALF + at], products[at] * lanes[at]);
            }
            kernel.add_scaled(&mut gradient.accumulator_bias[pass.step][block], out, 1.0);
        }
    }
}
