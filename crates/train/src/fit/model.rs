//! The network in floating point, and its rounding to integers.

use std::io;

use bytemuck::{Pod, Zeroable};
use rand::Rng;

use antumbra_core::eval::shapes::STORED_ROWS;
use antumbra_core::eval::weights::{
    EMPTIES_PER_HEAD, GROUP, HEADS, HIDDEN, Head, LANE_ONE, LANES, OUTPUT_DISC,
};
use antumbra_core::eval::{ProbCutModel, Weights};
use antumbra_core::memory::Pages;

/// The output is in this many discs, which keeps its weights near the size of the others.
pub(super) const OUTPUT_UNIT: f32 = 16.0;
pub(super) const LANE_SCALE: f32 = LANE_ONE as f32;
const SUM_SCALE: f32 = (LANE_ONE * LANE_ONE) as f32;
const OUTPUT_SCALE: f32 = OUTPUT_UNIT * OUTPUT_DISC as f32;
/// The largest size of a weight that is stored in a byte.
pub(super) const BYTE_LIMIT: f32 = 127.0 / LANE_SCALE;

pub(super) type Row = [[f32; GROUP]; 8];

/// A [`Head`] in floating point. Its gradient and moments take the same form.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct FloatHead {
    pub(super) lane_bias: [[f32; LANES]; EMPTIES_PER_HEAD],
    pub(super) hidden: [[f32; LANES]; HIDDEN],
    pub(super) hidden_bias: [[f32; HIDDEN]; EMPTIES_PER_HEAD],
    pub(super) output: [[f32; HIDDEN]; 3],
}

pub struct Model {
    pub(super) rows: Pages<Row>,
    pub(super) heads: Vec<FloatHead>,
    probcut: ProbCutModel,
}

impl Model {
    /// A network that knows nothing.
    pub fn random(rng: &mut impl Rng) -> io::Result<Model> {
        let mut scatter =
            |values: &mut [f32], size: f32| values.fill_with(|| rng.random_range(-size..size));
        let mut rows = Pages::<Row>::zeroed(STORED_ROWS)?;
        scatter(bytemuck::cast_slice_mut(&mut rows), 0.02);
        // Heads that start alike agree from the start on what each lane means.
        let mut head = FloatHead::zeroed();
        head.lane_bias.as_flattened_mut().fill(0.3);
        scatter(head.hidden.as_flattened_mut(), 0.15);
        head.hidden_bias.as_flattened_mut().fill(0.2);
        scatter(head.output[1..].as_flattened_mut(), 0.2);
        Ok(Model { rows, heads: vec![head; HEADS], probcut: ProbCutModel::UNCALIBRATED })
    }

    pub fn from_weights(weights: &Weights) -> io::Result<Model> {
        let mut rows = Pages::<Row>::zeroed(STORED_ROWS)?;
        for (row, stored) in rows.iter_mut().zip(&weights.rows) {
            *row = stored.map(|group| group.map(|lane| f32::from(lane) / LANE_SCALE));
        }
        Ok(Model {
            rows,
            heads: weights.heads.iter().map(widened).collect(),
            probcut: weights.probcut,
        })
    }

    pub fn to_weights(&self) -> Box<Weights> {
        let mut weights: Box<Weights> = bytemuck::zeroed_box();
        for (stored, row) in weights.rows.iter_mut().zip(self.rows.iter()) {
            *stored = row.map(|group| group.map(to_byte));
        }
        for (stored, head) in weights.heads.iter_mut().zip(&self.heads) {
            *stored = rounded(head);
        }
        weights.probcut = self.probcut;
        weights
    }
}

#[inline(always)]
fn to_byte(weight: f32) -> i8 {
    (weight * LANE_SCALE).round_ties_even() as i8
}

fn rounded(head: &FloatHead) -> Head {
    use std::array::from_fn;
    let lane_bias = |bias: [f32; LANES]| {
        from_fn(|odd| from_fn(|at| (bias[2 * at + odd] * LANE_SCALE).round() as i16))
    };
    Head {
        lane_bias: head.lane_bias.map(lane_bias),
        hidden: from_fn(|quad| {
            from_fn(|unit| from_fn(|at| to_byte(head.hidden[unit][4 * quad + at])))
        }),
        hidden_bias: head
            .hidden_bias
            .map(|bias| bias.map(|bias| (bias * SUM_SCALE).round() as i32)),
        output: head
            .output
            .map(|weights| weights.map(|weight| (weight * OUTPUT_SCALE).round() as i32)),
    }
}

fn widened(head: &Head) -> FloatHead {
    use std::array::from_fn;
    FloatHead {
        lane_bias: head
            .lane_bias
            .map(|bias| from_fn(|at| f32::from(bias[at % 2][at / 2]) / LANE_SCALE)),
        hidden: from_fn(|unit| {
            from_fn(|at| f32::from(head.hidden[at / 4][unit][at % 4]) / LANE_SCALE)
        }),
        hidden_bias: head.hidden_bias.map(|bias| bias.map(|bias| bias as f32 / SUM_SCALE)),
        output: head.output.map(|weights| weights.map(|weight| weight as f32 / OUTPUT_SCALE)),
    }
}
