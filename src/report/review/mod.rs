//! Reviews as text and as a web page.

pub(crate) mod averages;
mod graph;
mod page;
mod text;

pub(crate) use graph::GraphStyle;
pub(crate) use page::ReviewPage;
pub(crate) use text::{write, write_summary};
