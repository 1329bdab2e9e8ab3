//! Adding searched positions to a book: by drop-out expansion, or from games.

mod builder;
mod dropout;
mod edits;

pub use builder::BookBuilder;
