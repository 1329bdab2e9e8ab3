//! Adding searched positions to a book: by drop-out expansion, or from games.

mod builder;
mod dropout;
mod edits;
mod parents;

pub use builder::BookBuilder;
