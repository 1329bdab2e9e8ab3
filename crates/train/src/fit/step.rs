//! One step of gradient descent, on every thread.
//!
//! First each head runs its own samples forwards and back, and then each table gathers its rows'
//! gradients. No two tasks write to the same weights, so the result is the same on any number of
//! threads.

use std::io;

use antumbra_core::board::kernel::{Kernel, with_kernel};
use antumbra_core::board::{Board, Eval, Simd};
use antumbra_core::eval::accumulator::PatternTables;
use antumbra_core::eval::features::{Features, Indexer};
use antumbra_core::eval::parameters::EMPTIES_PER_HEAD;
use antumbra_core::eval::shapes::SHAPES;
use antumbra_core::memory::Pages;
use bytemuck::Zeroable;
use rayon::prelude::*;

use super::floats::Floats;
use super::head::{AdamState, FloatAccumulator, FloatHead, PreparedHead};
use super::model::{Model, ModelState};
use super::quantise::{from_byte, quantise};
use super::table::{MOMENT_RATE, RowUpdate, TableTrainer, TableWeights};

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
    accumulator_gradients: [FloatAccumulator; MAX_BATCH],
    features: [Features; MAX_BATCH],
    indexer: Indexer,
    /// The rows as play will see them.
    quantised: PatternTables,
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
    samples: &'a [(Board, Eval)],
    features: &'a mut [Features],
    accumulator_gradients: &'a mut [FloatAccumulator],
}

impl Trainer {
    pub(super) fn new(model: &mut Model, simd: Simd) -> io::Result<Trainer> {
        let mut memory = Pages::<TrainerMemory>::zeroed(1)?;
        memory[0].indexer.prepare();
        for (mut table, shape) in
            table_weights(model.state_mut(), &mut memory[0].quantised).zip(SHAPES)
        {
            for (pair, row) in shape.index_pairs().zip(table.groups.chunks(shape.width)) {
                table.quantised.set(pair, &Vec::from_iter(row.iter().map(quantise)));
            }
        }
        Ok(Trainer { simd, memory, tables: (0..SHAPES.len()).map(TableTrainer::new).collect() })
    }

    /// Learns from `batch`, and returns the sum of its squared errors, in discs.
    pub(super) fn step(
        &mut self,
        model: &mut Model,
        batch: &mut [(Board, Eval)],
        rates: Rates,
    ) -> f64 {
        let state = model.state_mut();
        state.steps = state.steps.wrapping_add(1);
        state.positions_seen += batch.len() as u64;
        batch.sort_by_key(|(board, _)| board.empties().len());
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
        mut batch: &[(Board, Eval)],
        learning_rate: f32,
    ) -> f64 {
        let TrainerMemory { accumulator_gradients, features, indexer, quantised } =
            &mut self.memory[0];
        let (mut features, mut gradients) = (&mut features[..], &mut accumulator_gradients[..]);
        let tasks = state.heads.iter_mut().zip(&mut state.adam).enumerate().filter_map(
            |(number, (head, adam))| {
                let count = batch.partition_point(|(board, _)| {
                    board.empties().len() / EMPTIES_PER_HEAD <= number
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
        let run = |task: HeadTask| {
            with_kernel!(simd, kernel => kernel.call(
                #[inline(always)]
                || task.run(kernel, indexer, quantised, learning_rate)
            ))
        };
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
            with_kernel!(simd, kernel => kernel.call(
                #[inline(always)]
                || trainer.for_each_gradient(
                    kernel,
                    features,
                    gradients,
                    #[inline(always)]
                    |trainer, row, ahead, gradient| {
                        table.prefetch(kernel, ahead, gradient.len());
                        kernel.prefetch(&trainer.index_pairs[ahead]);
                        table.update(kernel, row, trainer.index_pairs[row], gradient, update);
                    },
                )
            ));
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
        for (features, &(board, _)) in self.features.iter_mut().zip(self.samples) {
            *features =
                indexer.features(kernel, board, kernel.moves(board), kernel.moves(board.pass()));
        }
        let rounded = self.head.quantised();
        let head = PreparedHead::new(FloatHead::from_quantised(&rounded));
        let (mut gradient, mut squares) = (FloatHead::zeroed(), 0.0);
        for (at, &(board, target)) in self.samples.iter().enumerate() {
            let step = board.empties().len() % EMPTIES_PER_HEAD;
            let bytes =
                tables.accumulate(kernel, &self.features[at], &rounded.accumulator_bias[step]);
            let mut accumulator = FloatAccumulator::zeroed();
            for (lane, &byte) in accumulator.as_flattened_mut().iter_mut().zip(bytes.as_flattened())
            {
                *lane = from_byte(byte);
            }
            let pass = head.forward(kernel, &accumulator, step);
            head.backward(
                kernel,
                &pass,
                target,
                &mut gradient,
                &mut self.accumulator_gradients[at],
            );
            let error = pass.discs - target.discs() as f32;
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
