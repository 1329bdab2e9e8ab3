//! Reviews as text and as a web page.

mod averages;
mod graph;
mod output;
mod page;
mod text;

pub(crate) use output::ReviewOutput;
pub(crate) use text::write;
