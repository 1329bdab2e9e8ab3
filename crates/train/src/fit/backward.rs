//! The gradient of one sample's loss, from the outputs back to the accumulator.
//!
//! ```text
//! error = score - target
//! loss = value_weight(empties) * huber(error)
//!      + UNCERTAINTY_WEIGHT * (uncertainty - |error| / Uncertainty::DISCS)² / 2
//!      + POLICY_WEIGHT * (Z_LOSS * mean(logits)² / 2 - ln(softmax(logits)[best move]))
//! ```
//!
//! The second term takes the error as given. The forward pass is the one that play uses, in integers.

use antumbra_core::board::{Bitboard, Board, Eval, Square};
use antumbra_core::eval::Uncertainty;
use antumbra_core::eval::blocks::BLOCKS;
use antumbra_core::eval::parameters::{
    ACTIVATIONS, Accumulator, Activations, BLOCK_LANES, EMPTIES_PER_HEAD, HIDDEN, Head, LANE_MAX,
    LANE_ZERO, LOGIT_ONE,
};
use bytemuck::{cast_mut, cast_ref};

use super::floats::{Floats, clamp, sum};
use super::head::{FloatHead, LOGIT_UNIT, OUTPUT_UNIT};
use super::quantise::{SCALE, round};

/// Huber loss: errors beyond this many discs pull no harder. Near zero, `huber(e) = e² / 2`.
pub(super) const HUBER_DISCS: f32 = 8.0;
pub(super) const POLICY_WEIGHT: f32 = 0.04;
/// Cross-entropy ignores what the logits have in common, which would drift until their weights saturate.
pub(super) const Z_LOSS: f32 = 0.003;
pub(super) const UNCERTAINTY_WEIGHT: f32 = 0.02;
/// What 1.0 is in a [`GroupGradient`].
pub(super) const GRADIENT_ONE: f32 = 4096.0;
/// A lane that comes this close to wrapping is pushed back, with this gradient.
const WRAP_MARGIN: u8 = 20;
const WRAP_GRADIENT: f32 = 0.004;

/// The gradient of a block's lanes. In 16 bits, those of a whole batch stay in the cache.
pub(super) type GroupGradient = [i16; BLOCK_LANES];
pub(super) type AccumulatorGradient = [GroupGradient; BLOCKS];

/// A sample as a batch has it, after its random symmetry.
#[derive(Clone, Copy)]
pub(super) struct Example {
    pub(super) board: Board,
    pub(super) target: Eval,
    pub(super) best: Square,
}

/// Errors are smaller early in a game, where they matter no less, and the last empties are solved in play.
#[inline(always)]
pub(super) fn value_weight(empties: usize) -> f32 {
    clamp(empties as f32 / 24.0, 0.2, 1.6) / 96.0
}

/// One head during one batch.
pub(super) struct HeadPass<'a> {
    pub(super) head: &'a FloatHead,
    pub(super) rounded: &'a Head,
    pub(super) gradient: &'a mut FloatHead,
}

impl HeadPass<'_> {
    /// Adds an example's part to the head's gradient, sets that of its `accumulator`, and returns
    /// the error of its score, in discs.
    #[inline(always)]
    pub(super) fn learn(
        &mut self,
        kernel: impl Floats,
        example: &Example,
        accumulator: &Accumulator,
        accumulator_gradient: &mut AccumulatorGradient,
    ) -> f32 {
        let step = example.board.empties().len() % EMPTIES_PER_HEAD;
        let activations = kernel.activate(accumulator);
        let (error, of_units) = self.value(kernel, &activations, example);
        let uncertainty =
            self.rounded.uncertainty_sum(kernel, &activations, step) as f32 / (SCALE * SCALE);
        let of_uncertainty = uncertainty - error.abs() / Uncertainty::DISCS;
        let moves = kernel.moves(example.board);
        let of_logits = self.policy(kernel, &activations, moves, example.best);

        let (mut inputs, mut of_activations) = ([0.0; ACTIVATIONS], [0.0; ACTIVATIONS]);
        for (input, &activation) in inputs.iter_mut().zip(&activations) {
            *input = f32::from(activation) / SCALE;
        }
        for (unit, &slope) in std::hint::black_box(&of_units).iter().enumerate() {
            kernel.add_scaled(&mut of_activations, &self.head.hidden[unit], slope);
            kernel.add_scaled(&mut self.gradient.hidden[unit], &inputs, slope);
        }
        for (square, &slope) in moves.zip(&of_logits) {
            let at = square.index();
            kernel.add_scaled(&mut of_activations, &self.head.policy[at], slope * POLICY_WEIGHT);
            // Adam ignores the scale of a gradient, except of a tiny one.
            kernel.add_scaled(&mut self.gradient.policy[at], &inputs, slope);
            self.gradient.policy_bias[at] += slope;
        }
        kernel.add_scaled(
            &mut of_activations,
            &self.head.uncertainty,
            of_uncertainty * UNCERTAINTY_WEIGHT,
        );
        kernel.add_scaled(&mut self.gradient.uncertainty, &inputs, of_uncertainty);
        self.gradient.uncertainty_bias[step] += of_uncertainty;
        self.lanes(accumulator, step, &of_activations, accumulator_gradient);
        error
    }

    /// The score's error, and the gradient of the hidden units.
    #[inline(always)]
    fn value(
        &mut self,
        kernel: impl Floats,
        activations: &Activations,
        &Example { board, target, .. }: &Example,
    ) -> (f32, [f32; HIDDEN]) {
        let (empties, step) = (board.empties().len(), board.empties().len() % EMPTIES_PER_HEAD);
        let sums = kernel.hidden_layer(std::hint::black_box(activations), &self.rounded.hidden);
        let [direct, linear, square] = &self.head.output;
        let (mut units, mut terms) = ([0.0; HIDDEN], [0.0; HIDDEN]);
        for at in 0..HIDDEN {
            units[at] = sums[at] as f32 / (SCALE * SCALE) + self.head.hidden_bias[step][at];
            let unit = clamp(units[at], 0.0, 1.0);
            terms[at] = direct[at] * units[at] + (linear[at] + square[at] * unit) * unit;
        }
        let error = sum(terms) * OUTPUT_UNIT - target.discs() as f32;
        let of_output =
            clamp(error, -HUBER_DISCS, HUBER_DISCS) * OUTPUT_UNIT * value_weight(empties);
        let (mut of_units, mut clipped, mut squared) = ([0.0; HIDDEN], units, units);
        for at in 0..HIDDEN {
            let unit = clamp(units[at], 0.0, 1.0);
            let inside = if unit == units[at] { linear[at] + 2.0 * square[at] * unit } else { 0.0 };
            of_units[at] = of_output * (direct[at] + inside);
            (clipped[at], squared[at]) = (unit, unit * unit);
        }
        for (gradient, inputs) in self.gradient.output.iter_mut().zip([units, clipped, squared]) {
            kernel.add_scaled(gradient, &inputs, of_output);
        }
        kernel.add_scaled(&mut self.gradient.hidden_bias[step], &of_units, 1.0);
        (error, of_units)
    }

    /// The gradient of the policy's loss, for each of `moves` in turn.
    #[inline(always)]
    fn policy(
        &self,
        kernel: impl Floats,
        activations: &Activations,
        moves: Bitboard,
        best: Square,
    ) -> [f32; Square::ALL.len()] {
        let (mut logits, mut top, mut total) = ([0; Square::ALL.len()], i32::MIN, 0.0);
        for (logit, square) in logits.iter_mut().zip(moves) {
            *logit = self.rounded.logit(kernel, activations, square);
            (top, total) = (top.max(*logit), total + *logit as f32);
        }
        let mut slopes = [0.0; Square::ALL.len()];
        let vectors = slopes.as_chunks_mut::<16>().0.iter_mut().zip(logits.as_chunks::<16>().0);
        for (slopes, logits) in vectors.take(moves.len().div_ceil(16)) {
            for at in 0..16 {
                slopes[at] = exp(logits[at].wrapping_sub(top) as f32 / LOGIT_ONE as f32);
            }
        }
        let scale = LOGIT_UNIT / slopes[..moves.len()].iter().sum::<f32>();
        let of_mean = Z_LOSS * total / (LOGIT_ONE as f32 * moves.len().pow(2) as f32);
        for (slope, square) in slopes.iter_mut().zip(moves) {
            *slope = *slope * scale + LOGIT_UNIT * (of_mean - f32::from(square == best));
        }
        slopes
    }

    /// Back through the products and the clipping.
    #[inline(always)]
    fn lanes(
        &mut self,
        accumulator: &Accumulator,
        step: usize,
        of_activations: &[f32; ACTIVATIONS],
        accumulator_gradient: &mut AccumulatorGradient,
    ) {
        const HALF: usize = BLOCK_LANES / 2;
        const LANES: usize = BLOCKS * BLOCK_LANES;
        // Everything is laid out by lane first, so that the work is one loop, which vectorises.
        let mut partners: [[[u8; HALF]; 2]; BLOCKS] = bytemuck::cast(*accumulator);
        for halves in &mut partners {
            halves.swap(0, 1);
        }
        let mut of_products = [[0.0; 2]; ACTIVATIONS];
        for (pair, &slope) in of_products.iter_mut().zip(of_activations) {
            *pair = [slope / SCALE; 2];
        }
        let mut by_lane = [[[0.0; HALF]; 2]; BLOCKS];
        for (halves, &slopes) in by_lane.iter_mut().zip(of_products.as_flattened().as_chunks().0) {
            *halves = [slopes; 2];
        }
        let (lanes, partners, of_products): (&[u8; LANES], &[u8; LANES], &[f32; LANES]) =
            (cast_ref(accumulator), cast_ref(&partners), cast_ref(&by_lane));
        let gradient: &mut [i16; LANES] = cast_mut(accumulator_gradient);
        let of_bias: &mut [f32; LANES] = cast_mut(&mut self.gradient.accumulator_bias[step]);
        for at in 0..LANES {
            let is_inside = lanes[at].wrapping_sub(LANE_ZERO + 1) < LANE_MAX - 1;
            let partner = partners[at].saturating_sub(LANE_ZERO).min(LANE_MAX);
            let push = i8::from(lanes[at] > !WRAP_MARGIN) - i8::from(lanes[at] < WRAP_MARGIN);
            let slope = of_products[at] * f32::from(if is_inside { partner } else { 0 })
                + f32::from(push) * WRAP_GRADIENT;
            gradient[at] = round(clamp(slope, -1.0, 1.0) * GRADIENT_ONE) as i16;
            of_bias[at] += slope;
        }
    }
}

/// About `eˣ` for `x <= 0`, as `(1 + x / 256)²⁵⁶`. It vectorises, and is the same on every platform.
#[inline(always)]
fn exp(x: f32) -> f32 {
    (0..8).fold(1.0 + clamp(x, -16.0, 0.0) / 256.0, |power, _| power * power)
}
