//! What an engine is made with.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::error::EngineError;
use crate::board::{Eval, Simd};
use crate::book::{self, Book};
use crate::eval::Network;
use crate::search::SearchParams;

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
    /// A network that is already loaded, which engines can share. It overrides `weights`.
    pub network: Option<Network>,
    /// The book to choose moves from; by default, none. [`Book::built_in`] suits most games.
    pub book: Book,
    /// How far below the best a book move may be, early in the game. At zero, it is a best one.
    pub book_spread: Eval,
    /// The search's parameters. Only a build with the feature `tune` reads them.
    #[doc(hidden)]
    pub params: SearchParams,
    /// Stands for later fields. Unlike `#[non_exhaustive]`, it allows struct update syntax.
    #[doc(hidden)]
    pub reserved: (),
}

impl Options {
    /// The network that these options ask for, unless that is the built-in one.
    pub(super) fn load_network(&self) -> Result<Option<Network>, EngineError> {
        let (None, Some(path)) = (&self.network, &self.weights) else {
            return Ok(self.network.clone());
        };
        #[cfg(feature = "fs")]
        let loaded = Network::open_shared(path);
        #[cfg(not(feature = "fs"))]
        let loaded = Err(std::io::Error::from(std::io::ErrorKind::Unsupported).into());
        loaded.map(Some).map_err(|source| EngineError::Weights { path: path.clone(), source })
    }

    /// A generator from the seed or, without one, from the system.
    pub(super) fn rng(&self) -> Xoshiro256PlusPlus {
        #[cfg(feature = "clock")]
        let unseeded = Xoshiro256PlusPlus::from_os_rng;
        #[cfg(not(feature = "clock"))]
        let unseeded = || Xoshiro256PlusPlus::seed_from_u64(0);
        self.seed.map_or_else(unseeded, Xoshiro256PlusPlus::seed_from_u64)
    }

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
            network: None,
            book: Book::default(),
            book_spread: book::DEFAULT_SPREAD,
            params: SearchParams::DEFAULT,
            reserved: (),
        }
    }
}
