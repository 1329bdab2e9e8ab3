//! Adding searched positions to a book: by growth, or from games.

mod edits;

mod builder;

mod frontier;

mod critical_tree;

mod popularity;

mod schedule;

mod growth;

pub use builder::BookBuilder;
pub use schedule::GrowthJob;
