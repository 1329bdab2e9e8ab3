//! The public handle to a loaded network.

use std::fmt;
use std::panic::UnwindSafe;
use std::sync::{Arc, LazyLock, OnceLock};

use super::evaluator::Evaluator;
use super::weights::{Weights, WeightsError, WeightsRef};
use crate::board::kernel::{outlined, with_kernel};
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
    ///
    /// # Panics
    ///
    /// If the system has no memory for it. [`Engine::new`](crate::engine::Engine::new) returns
    /// an error instead.
    pub fn built_in() -> Network {
        LazyNetwork::built_in().expect("no memory for the network").get().clone()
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
        let weights = weights.as_ref();
        Ok(Network(Arc::new(Evaluator::reserve(weights)?.prepare(weights))))
    }

    /// As [`Network::open`], but engines that load the same file get the same network.
    #[cfg(feature = "fs")]
    pub(crate) fn open_shared(path: &std::path::Path) -> Result<Network, WeightsError> {
        use std::path::PathBuf;
        use std::sync::{Mutex, PoisonError, Weak};
        use std::time::SystemTime;

        // A cache that keeps nothing alive. A pipe can be read only once, so its name is enough.
        type Loaded = ((PathBuf, Option<(u64, Option<SystemTime>)>), Weak<Evaluator>);
        static LOADED: Mutex<Vec<Loaded>> = Mutex::new(Vec::new());
        let mut loaded = LOADED.lock().unwrap_or_else(PoisonError::into_inner);
        let file = Some(path.metadata()?).filter(|file| file.is_file());
        let key = (std::path::absolute(path)?, file.map(|file| (file.len(), file.modified().ok())));
        loaded.retain(|(_, network)| network.strong_count() > 0);
        if let Some(known) = loaded.iter().find(|it| it.0 == key).and_then(|it| it.1.upgrade()) {
            return Ok(Network(known));
        }
        let network = Network::open(path)?;
        loaded.push((key, Arc::downgrade(&network.0)));
        Ok(network)
    }

    /// The static evaluation: the expected final margin for the side to move, with no search.
    ///
    /// A forced pass is made first, and a finished game gets its true score.
    pub fn static_eval(&self, position: Position) -> Eval {
        self.static_eval_of(position.board(), Simd::default())
    }

    #[doc(hidden)]
    pub fn static_eval_of(&self, board: Board, simd: Simd) -> Eval {
        with_kernel!(simd, kernel => outlined!(kernel, || self.0.static_eval(kernel, board)))
    }
}

type Unpack = Box<dyn FnOnce() -> Network + Send + UnwindSafe>;

/// A network that has its memory, but may not be unpacked yet. So an engine is quick to make, and
/// its first search cannot fail.
pub(crate) enum LazyNetwork {
    BuiltIn(&'static LazyLock<Network, Unpack>),
    Loaded(Network),
}

impl LazyNetwork {
    pub(crate) fn built_in() -> std::io::Result<LazyNetwork> {
        static SHARED: OnceLock<LazyLock<Network, Unpack>> = OnceLock::new();
        if let Some(shared) = SHARED.get() {
            return Ok(LazyNetwork::BuiltIn(shared));
        }
        let weights = WeightsRef::built_in();
        let memory = Evaluator::reserve(weights)?;
        let unpack: Unpack = Box::new(move || Network(Arc::new(memory.prepare(weights))));
        Ok(LazyNetwork::BuiltIn(SHARED.get_or_init(|| LazyLock::new(unpack))))
    }

    pub(crate) fn get(&self) -> &Network {
        match self {
            LazyNetwork::BuiltIn(network) => network,
            LazyNetwork::Loaded(network) => network,
        }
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
