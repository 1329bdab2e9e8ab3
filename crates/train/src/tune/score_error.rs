//! Judging parameters by how near a search's score comes to a label from stronger play.
//!
//! Every position says something, where a game says one thing for forty searches.

use std::ops::RangeInclusive;
use std::path::Path;

use antumbra_core::board::{Eval, Position};
use antumbra_core::engine::{Engine, Query, Stop};
use anyhow::ensure;

use crate::positions;

/// Earlier positions recur, and later ones are solved.
const EMPTIES: RangeInclusive<usize> = 26..=48;
/// Huber's loss is the squared error up to this many discs, and a straight line beyond.
const HUBER_DISCS: f64 = 4.0;

/// Midgame positions, each with its label. There is at least one.
pub struct LabelledPositions(pub(super) Vec<(Position, Eval)>);

impl LabelledPositions {
    pub fn load(path: &Path) -> anyhow::Result<LabelledPositions> {
        let samples =
            positions::load(path)?.into_iter().filter(|it| EMPTIES.contains(&it.empties()));
        let labelled =
            Vec::from_iter(samples.map(|it| (Position::of_board(it.board()), it.target())));
        let (least, most) = EMPTIES.into_inner();
        ensure!(
            !labelled.is_empty(),
            "{} has no position with {least} to {most} empties",
            path.display()
        );
        Ok(LabelledPositions(labelled))
    }
}

/// The loss of a search that starts with an empty table.
pub(super) fn loss(engine: &mut Engine, query: &Query, (position, label): (Position, Eval)) -> f64 {
    engine.forget();
    let score = engine.analyze(position, query, &Stop::new(), |_| {}).verdict.eval();
    let error = (score - label).abs().discs();
    let near = error.min(HUBER_DISCS);
    near * (2.0 * error - near)
}
