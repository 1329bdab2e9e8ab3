//! What an engine is made with.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use crate::board::{Eval, Simd};
use crate::book::{self, Book};

/// The settings that last for an engine's life.
///
/// Later releases may add fields, so end a literal with `..Options::default()`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Options {
    /// Search threads; by default, one for each core.
    pub threads: NonZeroUsize,
    /// The size of the transposition table, in MiB; 128 by default.
    pub hash_mb: usize,
    /// The instruction set; by default, the fastest.
    pub simd: Simd,
    /// With a seed and one thread, everything that no clock limits repeats exactly.
    pub seed: Option<u64>,
    /// A weights file to use in place of the built-in weights.
    pub weights: Option<PathBuf>,
    /// The book to choose moves from; by default, none. [`Book::built_in`] suits most games.
    pub book: Book,
    /// How far below the best a book move may be, early in the game. At zero, it is a best one.
    pub book_spread: Eval,
    /// Stands for later fields. Unlike `#[non_exhaustive]`, it allows struct update syntax.
    #[doc(hidden)]
    pub reserved: (),
}

impl Options {
    /// The settings of one of several engines that divide these threads and this table.
    #[doc(hidden)]
    pub fn for_one_thread(&self) -> Options {
        let hash_mb = (self.hash_mb / self.threads).max(1);
        Options { threads: NonZeroUsize::MIN, hash_mb, ..self.clone() }
    }
}

impl Default for Options {
    fn default() -> Options {
        Options {
            threads: std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN),
            hash_mb: 128,
            simd: Simd::default(),
            seed: None,
            weights: None,
            book: Book::default(),
            book_spread: book::DEFAULT_SPREAD,
            reserved: (),
        }
    }
}
