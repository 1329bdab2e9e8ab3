//! One step of gradient descent, on every thread.
//!
//! First each head runs its own samples forwards and back, and then each table gathers its rows'
//! gradients. No two tasks write to the same weights, so the result is the same on any number of
//! threads.

use std::cell::RefCell;
use std::io;

use antumbra_core::board::Simd;
use antumbra_core::board::kernel::{outlined, with_kernel};
use antumbra_core::eval::accumulator::PatternTables;
use antumbra_core::eval::features::{Features, Indexer};
use antumbra_core::eval::parameters::EMPTIES_PER_HEAD;
use antumbra_core::eval::shapes::SHAPES;
use antumbra_core::memory::Pages;
use bytemuck::Zeroable;
use rayon::prelude::*;

use super::backward::{AccumulatorGradient, Example, HeadPass};
use super::floats::Floats;
use super::head::{AdamState, FloatHead};
use super::model::{Model, ModelState};
use super::quantise::quantise;
use super::table::{GradientSum, MOMENT_RATE, RowUpdate, TableTrainer, TableWeights};

pub(super) const MAX_BATCH: usize = 2048;

#[derive(Clone, Copy)]
pub(super) struct Rates {
    pub(super) rows: f32,
    pub(super) heads: f32,
    pub(super) weight_decay: f32,
}

#[derive(Zeroable)]
#[repr(C)]
struct TrainerMemory {
    accumulator_gradients: [AccumulatorGradient; MAX_BATCH],
    features: [Features; MAX_BATCH],
    indexer: Indexer,
    /// The rows as play will see them.
    quantised: PatternTables,
}

thread_local! {
    /// The tables of one thread share this, so that it stays in the cache.
    static SUMS: RefCell<Vec<GradientSum>> = const { RefCell::new(Vec::new()) };
}

/// What a fit needs beside the model.
pub(super) struct Trainer {
    simd: Simd,
    memory: Pages<TrainerMemory>,
    tables: Vec<TableTrainer>,
}

/// The samples of a batch that share a head, with their places in the trainer's memory.
struct HeadTask<'a> {
    head: &'a mut FloatHead,
    adam: &'a mut AdamState,
    samples: &'a [Example],
    features: &'a mut [Features],
    accumulator_gradients: &'a mut [AccumulatorGradient],
}

impl Trainer {
    pub(super) fn new(model: &mut Model, simd: Simd) -> io::Result<Trainer> {
        let mut memory = Pages::<TrainerMemory>::zeroed(1)?;
        memory[0].indexer.prepare();
        for (mut table, shape) in
            table_weights(model.state_mut(), &mut memory[0].quantised).zip(SHAPES)
        {
            for (pair, row) in shape.index_pairs().zip(table.groups.chunks(shape.width)) {
                for (at, group) in row.iter().enumerate() {
                    table.quantised.set(pair, at, quantise(group));
                }
            }
        }
        Ok(Trainer { simd, memory, tables: (0..SHAPES.len()).map(TableTrainer::new).collect() })
    }

    /// Learns from `batch`, and returns the sum of its squared errors, in discs.
    pub(super) fn step(&mut self, model: &mut Model, batch: &mut [Example], rates: Rates) -> f64 {
        let state = model.state_mut();
        state.steps = state.steps.wrapping_add(1);
        state.positions_seen += batch.len() as u64;
        batch.sort_by_key(|example| example.board.empties().len());
        let squares = self.train_heads(state, batch, rates.heads);
        let warmth = (MOMENT_RATE * state.steps as f32).clamp(MOMENT_RATE, 1.0);
        let update = RowUpdate {
            step: state.steps,
            learning_rate: rates.rows,
            weight_decay: rates.weight_decay,
            bias_correction: 1.0 / warmth,
        };
        self.train_tables(state, batch.len(), update);
        squares
    }

    fn train_heads(
        &mut self,
        state: &mut ModelState,
        mut batch: &[Example],
        learning_rate: f32,
    ) -> f64 {
        let TrainerMemory { accumulator_gradients, features, indexer, quantised } =
            &mut self.memory[0];
        let (mut features, mut gradients) = (&mut features[..], &mut accumulator_gradients[..]);
        let tasks = state.heads.iter_mut().zip(&mut state.adam).enumerate().filter_map(
            |(number, (head, adam))| {
                let count = batch.partition_point(|example| {
                    example.board.empties().len() / EMPTIES_PER_HEAD <= number
                });
                Some(HeadTask {
                    head,
                    adam,
                    samples: batch.split_off(..count).filter(|samples| !samples.is_empty())?,
                    features: features.split_off_mut(..count)?,
                    accumulator_gradients: gradients.split_off_mut(..count)?,
                })
            },
        );
        let (simd, indexer, quantised) = (self.simd, &*indexer, &*quantised);
        let run = |task: HeadTask| with_kernel!(simd, kernel => outlined!(kernel, || task.run(kernel, indexer, quantised, learning_rate)));
        let squares: Vec<f32> =
            Vec::from_iter(tasks).into_par_iter().with_max_len(1).map(run).collect();
        squares.into_iter().map(f64::from).sum()
    }

    fn train_tables(&mut self, state: &mut ModelState, count: usize, update: RowUpdate) {
        let TrainerMemory { accumulator_gradients, features, quantised, .. } = &mut self.memory[0];
        let (simd, features, gradients) =
            (self.simd, &features[..count], &accumulator_gradients[..count]);
        let tasks = Vec::from_iter(self.tables.iter_mut().zip(table_weights(state, quantised)));
        tasks.into_par_iter().with_max_len(1).for_each(|(trainer, mut table)| {
            SUMS.with_borrow_mut(|sums| {
                with_kernel!(simd, kernel => {
                    outlined!(kernel, || _ = trainer.sum_gradients(features, gradients, sums));
                    outlined!(kernel, || trainer.update(kernel, &mut table, sums, update));
                })
            });
        });
    }
}

impl HeadTask<'_> {
    #[inline(always)]
    fn run(
        self,
        kernel: impl Floats,
        indexer: &Indexer,
        tables: &PatternTables,
        learning_rate: f32,
    ) -> f32 {
        for (features, &Example { board, .. }) in self.features.iter_mut().zip(self.samples) {
            *features =
                kernel.features(indexer, board, kernel.moves(board), kernel.moves(board.pass()));
        }
        let rounded = self.head.quantised();
        let (mut gradient, mut squares) = (FloatHead::zeroed(), 0.0);
        let mut pass = HeadPass { head: self.head, rounded: &rounded, gradient: &mut gradient };
        for (at, example) in self.samples.iter().enumerate() {
            if let Some(next) = self.features.get(at + 1) {
                tables.prefetch(kernel, next);
            }
            let bias = &rounded.accumulator_bias[example.board.empties().len() % EMPTIES_PER_HEAD];
            let accumulator = tables.accumulate(kernel, &self.features[at], bias);
            let error =
                pass.learn(kernel, example, &accumulator, &mut self.accumulator_gradients[at]);
            squares += error * error;
        }
        self.head.adam(self.adam, &gradient, learning_rate);
        squares
    }
}

fn table_weights<'a>(
    state: &'a mut ModelState,
    quantised: &'a mut PatternTables,
) -> impl Iterator<Item = TableWeights<'a>> {
    let (mut groups, mut states) = (&mut state.groups[..], &mut state.row_states[..]);
    quantised.tables_mut().zip(SHAPES).filter_map(move |(quantised, shape)| {
        let groups = groups.split_off_mut(..shape.stored_rows() * shape.width)?;
        Some(TableWeights {
            groups,
            states: states.split_off_mut(..shape.stored_rows())?,
            quantised,
        })
    })
}
