//! The opening book of the Antumbra Othello engine, as bytes. The `antumbra` crate reads them.
#![no_std]

/// The book, in the packed format.
pub static BOOK: &[u8] = include_bytes!("antumbra.book");

/// The named openings, one on each line: moves from the standard start, a space and a name.
pub static OPENINGS: &str = include_str!("openings.txt");
