//! A fixed piece of work, whose node count is the signature of the search and the weights.

use std::num::NonZeroUsize;
use std::time::Duration;

use super::error::EngineError;
use super::level::Level;
use super::options::Options;
use super::player::Engine;
use super::query::Query;
use crate::board::{Move, Position};
use crate::eval::Network;
use crate::search::{self, Stop};

/// Nodes searched, and the time that they took.
#[derive(Clone, Copy, Debug, Default)]
#[doc(hidden)]
pub struct BenchPart {
    #[doc(hidden)]
    pub nodes: u64,
    #[doc(hidden)]
    pub time: Duration,
}

#[doc(hidden)]
pub struct Bench {
    #[doc(hidden)]
    pub midgame: BenchPart,
    #[doc(hidden)]
    pub endgame: BenchPart,
}

/// Plays a game from each first reply: at level 12, and then exactly from 20 empties.
///
/// The threads and the table are fixed, since the count depends on them.
#[doc(hidden)]
pub fn bench(options: &Options) -> Result<Bench, EngineError> {
    let mut engine =
        Engine::new(&Options { threads: NonZeroUsize::MIN, hash_mb: 16, ..options.clone() })?;
    let query = Query { exact_from: 20, ..Query::at(Level::Depth(12)) };
    let mut bench = Bench { midgame: BenchPart::default(), endgame: BenchPart::default() };
    let after = |position: Position| {
        position.legal_squares().filter_map(move |at| position.play(Move::Play(at)).ok())
    };
    for mut position in after(Position::START).take(1).flat_map(after) {
        while !position.is_over() {
            engine.forget();
            let choice = engine.choose(position, &query, &Stop::new(), |_| {});
            let is_solved = position.empties().len() <= query.exact_from;
            let work = if is_solved { &mut bench.endgame } else { &mut bench.midgame };
            (work.nodes, work.time) = (work.nodes + choice.nodes, work.time + choice.elapsed);
            position = position.play(choice.mv).expect("the engine's moves are legal");
        }
    }
    Ok(bench)
}

/// The names of the search's basic operations, each with its time in nanoseconds.
#[doc(hidden)]
pub fn microbench(options: &Options) -> Result<Vec<(&'static str, f64)>, EngineError> {
    let network = options.load_network()?.unwrap_or_else(Network::built_in);
    search::microbench(options.simd, &network, options.hash_mb)
        .map_err(|source| EngineError::Memory { megabytes: options.hash_mb, source })
}
