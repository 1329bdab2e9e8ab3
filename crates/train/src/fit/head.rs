//! A head in floating point, and its Adam update.

use antumbra_core::board::Square;
use antumbra_core::eval::blocks::BLOCKS;
use antumbra_core::eval::output::OUTPUT_DISC;
use antumbra_core::eval::parameters::{
    ACTIVATIONS, EMPTIES_PER_HEAD, HIDDEN, Head, LANE_ZERO, LOGIT_ONE,
};
use bytemuck::{Pod, Zeroable};

use super::floats::clamp;
use super::quantise::{BYTE_LIMIT, FloatGroup, SCALE, from_byte, round, to_byte};

/// The output is in this many discs, which keeps its weights near the size of the others.
pub(super) const OUTPUT_UNIT: f32 = 16.0;
const OUTPUT_SCALE: f32 = OUTPUT_UNIT * OUTPUT_DISC as f32;
/// The same for a logit.
pub(super) const LOGIT_UNIT: f32 = SCALE * SCALE / LOGIT_ONE as f32;

pub(super) type FloatAccumulator = [FloatGroup; BLOCKS];

/// A [`Head`] in floating point. Its gradient and Adam's moments take the same form.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct FloatHead {
    pub(super) accumulator_bias: [FloatAccumulator; EMPTIES_PER_HEAD],
    pub(super) hidden: [[f32; ACTIVATIONS]; HIDDEN],
    pub(super) hidden_bias: [[f32; HIDDEN]; EMPTIES_PER_HEAD],
    pub(super) output: [[f32; HIDDEN]; 3],
    pub(super) policy: [[f32; ACTIVATIONS]; Square::ALL.len()],
    pub(super) policy_bias: [f32; Square::ALL.len()],
    pub(super) uncertainty: [f32; ACTIVATIONS],
    pub(super) uncertainty_bias: [f32; EMPTIES_PER_HEAD],
    padding: [f32; 16 - EMPTIES_PER_HEAD],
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

/// Sets each of `to` from the value in the same place of `from`.
#[inline(always)]
fn convert<A: Copy, B>(to: &mut [B], from: &[A], change: impl Fn(A) -> B) {
    for (to, &from) in to.iter_mut().zip(from) {
        *to = change(from);
    }
}

impl FloatHead {
    #[inline(always)]
    pub(super) fn quantised(&self) -> Head {
        let times = |scale: f32| move |weight: f32| round(weight * scale);
        let (mut head, mut by_unit) = (Head::zeroed(), [[0; ACTIVATIONS]; HIDDEN]);
        convert(
            head.accumulator_bias.as_flattened_mut().as_flattened_mut(),
            self.accumulator_bias.as_flattened().as_flattened(),
            |bias| LANE_ZERO.wrapping_add_signed(to_byte(bias)),
        );
        convert(by_unit.as_flattened_mut(), self.hidden.as_flattened(), to_byte);
        for (unit, weights) in by_unit.iter().enumerate() {
            for (quads, &quad) in head.hidden.iter_mut().zip(weights.as_chunks().0) {
                quads[unit] = quad;
            }
        }
        let sum = times(SCALE * SCALE);
        convert(head.hidden_bias.as_flattened_mut(), self.hidden_bias.as_flattened(), sum);
        convert(head.output.as_flattened_mut(), self.output.as_flattened(), times(OUTPUT_SCALE));
        convert(head.policy.as_flattened_mut(), self.policy.as_flattened(), to_byte);
        convert(&mut head.policy_bias, &self.policy_bias, sum);
        convert(&mut head.uncertainty, &self.uncertainty, to_byte);
        convert(&mut head.uncertainty_bias, &self.uncertainty_bias, sum);
        head
    }

    pub(super) fn from_quantised(head: &Head) -> FloatHead {
        let divide = |scale: f32| move |weight: i32| weight as f32 / scale;
        let lane = |bias: u8| from_byte(bias.wrapping_sub(LANE_ZERO) as i8);
        FloatHead {
            accumulator_bias: head.accumulator_bias.map(|bias| bias.map(|block| block.map(lane))),
            hidden: std::array::from_fn(|unit| {
                std::array::from_fn(|at| from_byte(head.hidden[at / 4][unit][at % 4]))
            }),
            hidden_bias: head.hidden_bias.map(|biases| biases.map(divide(SCALE * SCALE))),
            output: head.output.map(|weights| weights.map(divide(OUTPUT_SCALE))),
            policy: head.policy.map(|weights| weights.map(from_byte)),
            policy_bias: head.policy_bias.map(divide(SCALE * SCALE)),
            uncertainty: head.uncertainty.map(from_byte),
            uncertainty_bias: head.uncertainty_bias.map(divide(SCALE * SCALE)),
            padding: Zeroable::zeroed(),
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
