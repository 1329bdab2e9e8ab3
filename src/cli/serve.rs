//! What `antumbra nboard`, `antumbra gtp` and bare `antumbra` share.

use std::io::{self, BufReader, Stdin};

use super::options::EngineArgs;
use crate::protocol::{ControllerInput, EngineDriver, Learner, Protocol};
use crate::system::lines::Lines;

/// The options of both protocols.
#[derive(Clone, Copy, clap::Args)]
pub(super) struct ServeArgs {
    /// Under NBoard or GTP, think on the opponent's time
    #[arg(long)]
    ponder: bool,
}

impl ServeArgs {
    /// Options may come before the command or after it.
    pub(super) fn or(self, other: ServeArgs) -> ServeArgs {
        ServeArgs { ponder: self.ponder || other.ponder }
    }
}

pub(super) fn stdin_lines() -> Lines<BufReader<Stdin>> {
    Lines::new(BufReader::new(io::stdin()))
}

pub(super) fn run(
    protocol: Protocol,
    args: ServeArgs,
    engine: &EngineArgs,
    input: impl ControllerInput,
) -> anyhow::Result<()> {
    let (options, damage) = engine.options_with_book()?;
    log::info!(
        "Antumbra {} speaks {protocol:?}, on the {} path",
        env!("CARGO_PKG_VERSION"),
        options.simd
    );
    let store = engine.book_store().filter(|_| protocol == Protocol::NBoard);
    let learning = store.map(|store| Learner::start(store, damage, &options)).transpose()?;
    let (learner, learning) = learning.unzip();
    let served =
        protocol.serve(EngineDriver::new(options, engine.query(), args.ponder)?, learner, input);
    if let Some(learning) = learning {
        learning.finish();
    }
    Ok(served?)
}
