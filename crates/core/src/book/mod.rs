//! Opening books: positions up to symmetry, with values backed up by negamax.
//!
//! Each position stores its leaf, which is its best move that leaves the book, and its value. No
//! links are stored: any legal move to another stored position is a book move, so transpositions
//! need no special care.
//!
//! ```
//! # use antumbra_core as antumbra;
//! use antumbra::board::Position;
//! use antumbra::book::Book;
//!
//! let moves = Book::built_in().moves(Position::START)?;
//! assert_eq!(moves.len(), 4);
//! # Ok::<(), antumbra::book::Error>(())
//! ```

// The layers, from the bottom up. A file imports only from those listed before it.
mod error;

mod entry;

mod graph;

mod parents;

mod magic;

mod overlay;

mod packed_v1;

mod packed;

mod sorted;

mod built_in;

mod file;

mod probe;

mod policy;

#[doc(hidden)]
pub mod names;

#[doc(hidden)]
pub mod quality;

mod in_memory;

mod stats;

mod open;

mod leaf_search;

mod importer;

#[doc(hidden)]
pub mod edax;

mod egaroucid;

mod import;

#[cfg(feature = "fs")]
mod store;

#[cfg(all(feature = "fs", feature = "threads"))]
mod build;

#[cfg(any(test, fuzzing, feature = "testing"))]
#[doc(hidden)]
pub mod fuzz;

#[cfg(all(test, feature = "fs", feature = "threads"))]
mod tests;

#[cfg(all(feature = "fs", feature = "threads"))]
#[doc(hidden)]
pub use build::{BookBuilder, GrowthJob};
pub(crate) use entry::{BookValue, Leaf};
pub use error::Error;
#[doc(hidden)]
pub use import::import;
#[doc(hidden)]
pub use importer::{ImportedBook, Skipped};
#[doc(hidden)]
pub use in_memory::MemoryBook;
#[doc(hidden)]
pub use leaf_search::{DEFAULT_DEPTH, FoundLeaf, LeafDepth, LeafSearch};
#[doc(hidden)]
pub use magic::{EDAX_MAGIC, PACKED_MAGIC};
#[doc(hidden)]
pub use policy::{DEFAULT_SPREAD, MovePolicy};
pub use probe::{Book, BookMove};
#[doc(hidden)]
pub use stats::BookStats;
#[cfg(feature = "fs")]
#[doc(hidden)]
pub use store::BookStore;
