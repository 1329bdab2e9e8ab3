//! Game review: what each move lost, and the reports that show it.

mod graph;
mod judgement;
mod search;
mod text;

pub(crate) use graph::Graph;
pub(crate) use judgement::Review;
pub(crate) use search::{Finding, Plan, backwards};
