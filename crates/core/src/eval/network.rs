//! The public handle to a loaded network.

use std::fmt;
use std::sync::{Arc, LazyLock};

use super::evaluator::Evaluator;
use super::weights::WeightsRef;
use super::weights::{Weights, WeightsError};
use crate::board::kernel::{Kernel, with_kernel};
use crate::board::{Board, Eval, Position, Simd};

/// The evaluation network, ready for use. A clone is cheap, and shares the weights.
///
/// ```
/// # use antumbra_core as antumbra;
/// use antumbra::board::Position;
/// use antumbra::engine::{Engine, Network, Options};
///
/// # let bytes = antumbra_weights::NETWORK;
/// // `bytes` holds a weights file, such as `antumbra train` writes.
/// let network = Network::from_bytes(bytes)?;
/// assert!(network.static_eval(Position::START).discs().abs() < 4.0);
///
/// let options = Options { network: Some(network), ..Options::default() };
/// let engines = [Engine::new(&options)?, Engine::new(&options)?];
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Network(pub(crate) Arc<Evaluator>);

impl Network {
    /// The network inside the library. It is unpacked at the first call.
    pub fn built_in() -> Network {
        static SHARED: LazyLock<Network> = LazyLock::new(|| {
            let evaluator = Evaluator::new(WeightsRef::built_in());
            Network(Arc::new(evaluator.expect("no memory for the network")))
        });
        SHARED.clone()
    }

    /// Loads the contents of a weights file. Fails if they are damaged, or of a later version.
    pub fn from_bytes(bytes: &[u8]) -> Result<Network, WeightsError> {
        Ok(Network::new(&Weights::read(bytes)?)?)
    }

    /// Loads a weights file. Fails as [`Network::from_bytes`] does, or if it cannot be read.
    #[cfg(feature = "fs")]
    pub fn open(path: impl AsRef<std::path::Path>) -> Result<Network, WeightsError> {
        Ok(Network::new(&Weights::load(path.as_ref())?)?)
    }

    #[doc(hidden)]
    pub fn new(weights: &Weights) -> std::io::Result<Network> {
        Ok(Network(Arc::new(Evaluator::new(weights.as_ref())?)))
    }

    /// The static evaluation: the expected final margin for the side to move, with no search.
    ///
    /// A forced pass is made first, and a finished game gets its true score.
    pub fn static_eval(&self, position: Position) -> Eval {
        self.static_eval_of(position.board(), Simd::default())
    }

    #[doc(hidden)]
    pub fn static_eval_of(&self, board: Board, simd: Simd) -> Eval {
        with_kernel!(simd, kernel => kernel.call(
            #[inline(always)]
            || self.0.static_eval(kernel, board)
        ))
    }
}

/// Two networks are equal if they come from one loading.
impl PartialEq for Network {
    fn eq(&self, other: &Network) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Network {}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Network").finish_non_exhaustive()
    }
}
