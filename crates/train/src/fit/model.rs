//! The network in floating point with its optimiser's state, and the checkpoint that holds both.
//!
//! A checkpoint is a magic string, a version, the bytes of [`ModelState`], and their CRC-32.

use std::io;
use std::path::Path;

use antumbra_core::eval::parameters::{ARCHITECTURE, HEADS, Parameters};
use antumbra_core::eval::shapes::{SHAPES, STORED_GROUPS};
use antumbra_core::eval::{ProbCutModel, Weights};
use antumbra_core::memory::Pages;
use antumbra_core::storage;
use anyhow::{Context, ensure};
use bytemuck::{Pod, Zeroable};
use rand::Rng;

use super::head::{AdamState, FloatAccumulator, FloatHead};
use super::quantise::{FloatGroup, from_byte, quantise};
use super::table::RowState;
use crate::files::writing;

pub const CHECKPOINT_MAGIC: &[u8; 12] = b"ANTUMBRA-FIT";
const VERSION: u32 = 1;

const STORED_ROWS: usize = {
    let (mut rows, mut at) = (0, 0);
    while at < SHAPES.len() {
        (rows, at) = (rows + SHAPES[at].stored_rows(), at + 1);
    }
    rows
};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct ModelState {
    architecture: [u8; 16],
    pub(super) positions_seen: u64,
    /// The optimiser's steps, over every fit so far.
    pub(super) steps: u32,
    /// A hash of the settings and files of the latest fit.
    pub(super) fit_id: u32,
    /// How many of that fit's windows are done.
    pub(super) windows_done: u32,
    pub(super) probcut: ProbCutModel,
    padding: [u8; 92 - size_of::<ProbCutModel>()],
    pub(super) heads: [FloatHead; HEADS],
    pub(super) adam: [AdamState; HEADS],
    /// Shape by shape, as in a weights file.
    pub(super) groups: [FloatGroup; STORED_GROUPS],
    pub(super) row_states: [RowState; STORED_ROWS.next_multiple_of(8)],
}

pub struct Model(Pages<ModelState>);

impl Model {
    fn zeroed() -> io::Result<Model> {
        let mut model = Model(Pages::zeroed(1)?);
        model.state_mut().architecture = ARCHITECTURE;
        Ok(model)
    }

    pub(super) fn state(&self) -> &ModelState {
        &self.0[0]
    }

    pub(super) fn state_mut(&mut self) -> &mut ModelState {
        &mut self.0[0]
    }

    /// A network that knows nothing.
    pub fn random(rng: &mut impl Rng) -> io::Result<Model> {
        let mut model = Model::zeroed()?;
        let state = model.state_mut();
        let mut fill = |values: &mut [f32], low: f32, high: f32| {
            values.fill_with(|| rng.random_range(low..high))
        };
        // Large tables have rows that no game reaches. Left at zero, those cost nothing to store.
        let mut groups = &mut state.groups[..];
        for shape in SHAPES {
            let table =
                groups.split_off_mut(..shape.stored_rows() * shape.width).unwrap_or_default();
            if shape.rows() < 10_000 {
                fill(table.as_flattened_mut(), -0.03, 0.03);
            }
        }
        // Heads that start alike agree from the start on what each lane means.
        let (mut head, mut bias) = (FloatHead::zeroed(), FloatAccumulator::zeroed());
        fill(bias.as_flattened_mut(), 0.3, 0.5);
        head.accumulator_bias.fill(bias);
        fill(head.hidden.as_flattened_mut(), -0.15, 0.15);
        head.hidden_bias.as_flattened_mut().fill(0.2);
        fill(head.output[1..].as_flattened_mut(), -0.2, 0.2);
        head.uncertainty_bias.fill(1.0);
        state.heads.fill(head);
        state.probcut = ProbCutModel::UNCALIBRATED;
        Ok(model)
    }

    /// A model that starts from rounded weights, with a new optimiser.
    pub(super) fn from_parameters(parameters: &Parameters) -> io::Result<Model> {
        let mut model = Model::zeroed()?;
        let state = model.state_mut();
        for (group, stored) in state.groups.iter_mut().zip(&parameters.groups) {
            *group = stored.map(from_byte);
        }
        for (head, stored) in state.heads.iter_mut().zip(&parameters.heads) {
            *head = FloatHead::from_quantised(stored);
        }
        (state.positions_seen, state.probcut) = (parameters.positions_seen, parameters.probcut);
        Ok(model)
    }

    pub fn to_weights(&self) -> Weights {
        let (state, mut parameters) = (self.state(), bytemuck::zeroed_box::<Parameters>());
        for (stored, group) in parameters.groups.iter_mut().zip(&state.groups) {
            *stored = quantise(group);
        }
        for (stored, head) in parameters.heads.iter_mut().zip(&state.heads) {
            *stored = head.quantised();
        }
        parameters.architecture = ARCHITECTURE;
        (parameters.positions_seen, parameters.probcut) = (state.positions_seen, state.probcut);
        Weights::V2(parameters)
    }

    pub(super) fn save(&self, path: &Path) -> anyhow::Result<()> {
        let body = bytemuck::bytes_of(self.state());
        writing(path, storage::save_with_checksum(path, CHECKPOINT_MAGIC, VERSION, [Ok(body)]))
    }

    pub fn load(path: &Path) -> anyhow::Result<Model> {
        Model::read(path)
            .with_context(|| format!("cannot use the checkpoint in {}", path.display()))
    }

    fn read(path: &Path) -> anyhow::Result<Model> {
        let mut file =
            storage::open_checked(path, CHECKPOINT_MAGIC, VERSION, "a checkpoint of a fit")?;
        ensure!(
            file.len == size_of::<ModelState>() as u64,
            "it is damaged, or of another network: its size is wrong"
        );
        let mut model = Model::zeroed()?;
        file.read(bytemuck::bytes_of_mut(model.state_mut()))?;
        file.finish()?;
        ensure!(model.state().architecture == ARCHITECTURE, "it is of another network");
        Ok(model)
    }
}
