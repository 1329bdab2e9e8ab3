//! Game review: what each move lost, and the reports that show it.

mod averages;
mod graph;
mod heading;
mod json;
mod judgement;
mod page;
mod search;
mod text;

pub(crate) use averages::Averages;
pub(crate) use graph::Graph;
pub(crate) use heading::Heading;
pub(crate) use judgement::Review;
pub(crate) use page::Page;
pub(crate) use search::{Finding, Plan, backwards};
