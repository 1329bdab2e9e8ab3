//! The options that every command shares.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::value_parser;

use crate::board::Simd;
use crate::engine::{Level, Options, Query};

/// The options that make and limit an engine.
#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Engine options")]
pub(super) struct EngineArgs {
    /// dawn, dusk, skill1 to skill10, eclipse, or a depth from 1 to 60
    #[arg(short, long, global = true)]
    pub(super) level: Option<Level>,
    /// Search threads [default: every core]
    #[arg(short, long, global = true, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub(super) threads: Option<u16>,
    /// Size of the transposition table [default: 128]
    #[arg(long, global = true, value_name = "MB")]
    pub(super) hash: Option<NonZeroUsize>,
    /// The most time to think about one position
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds)]
    pub(super) move_time: Option<Duration>,
    /// The most positions to enter in one search
    #[arg(long, global = true, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    pub(super) nodes: Option<u64>,
    /// Play without an opening book; no level has one yet
    #[arg(long, global = true)]
    no_book: bool,
    /// Make random choices repeatable
    #[arg(long, global = true, value_name = "N")]
    pub(super) seed: Option<u64>,
    /// auto, avx512, avx2, neon or portable [default: auto]
    #[arg(long, global = true, value_name = "PATH")]
    pub(super) simd: Option<Simd>,
    /// Evaluate with these weights instead of the built-in ones
    #[arg(long, global = true, value_name = "FILE")]
    pub(super) weights: Option<PathBuf>,
}

impl EngineArgs {
    pub(super) fn options(&self) -> Options {
        let default = Options::default();
        Options {
            threads: self
                .threads
                .and_then(|n| NonZeroUsize::new(n.into()))
                .unwrap_or(default.threads),
            hash_mb: self.hash.map_or(default.hash_mb, NonZeroUsize::get),
            simd: self.simd.unwrap_or(default.simd),
            seed: self.seed,
            weights: self.weights.clone(),
        }
    }

    /// The limits that were given, and no others.
    pub(super) fn query(&self) -> Query {
        Query {
            level: self.level,
            move_time: self.move_time,
            nodes: self.nodes,
            ..Query::default()
        }
    }
}

/// A time above zero, in seconds.
pub(super) fn seconds(text: &str) -> Result<Duration, String> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero())
        .ok_or_else(|| "expected a number of seconds above zero, such as 2 or 0.5".to_owned())
}
