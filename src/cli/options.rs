//! The options that every command shares.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use super::values::{megabytes, param_value, shard, whole_number};
use crate::report::style::TextStyle;
use crate::saves;
use crate::system::home;
use crate::terminal::Capabilities;
use antumbra_core::board::{Eval, Simd};
use antumbra_core::book::{self, Book, BookStore};
use antumbra_core::engine::{Level, Options, Query};
use antumbra_core::record::Encoding;
use antumbra_core::search::{Param, SearchParams};
use antumbra_core::shard::Shard;

/// Options that do not fit together. It is shown with the usage, and the status is 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(super) struct UsageError(pub(super) String);

/// The part of the work that one process does.
#[derive(Clone, Copy, clap::Args)]
pub(super) struct ShardArgs {
    /// Do only share I of N, counted from 1
    #[arg(long, value_name = "I/N", default_value = "1/1", value_parser = shard)]
    pub(super) shard: Shard,
}

/// How a report is printed.
#[derive(Clone, Copy, clap::Args)]
pub(super) struct StyleArgs {
    /// Print JSON, one object a line
    #[arg(long)]
    pub(super) json: bool,
    /// Print sentences, with no table or chart (or --no-screen-reader)
    #[arg(long, overrides_with = "no_screen_reader")]
    screen_reader: bool,
    #[arg(long, hide = true)]
    no_screen_reader: bool,
}

impl StyleArgs {
    /// The style that the options ask for, or else the stored setting.
    pub(super) fn text(self) -> TextStyle {
        let screen_reader =
            self.screen_reader || !self.no_screen_reader && saves::uses_screen_reader();
        StyleArgs { screen_reader, ..self }.given()
    }

    /// The style that the options ask for.
    pub(super) fn given(self) -> TextStyle {
        TextStyle::new(self.screen_reader, Capabilities::detect().unicode)
    }
}

/// The options that make and limit an engine.
#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Engine options")]
pub(super) struct EngineArgs {
    /// dawn, novice1 to novice3, dusk, skill1 to skill10, eclipse, adaptive, or a depth from 1 to 60
    #[arg(short, long, global = true)]
    pub(super) level: Option<Level>,
    /// Search threads [default: every core]
    #[arg(short, long, global = true, value_name = "N", value_parser = whole_number::<u16>(1..=1024))]
    pub(super) threads: Option<u16>,
    /// Size of the transposition table, in MB or as in 2G [default: 128]
    #[arg(long, global = true, value_name = "MB", value_parser = megabytes)]
    pub(super) hash: Option<NonZeroUsize>,
    /// The most time to think about one position
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds)]
    pub(super) move_time: Option<Duration>,
    /// The most positions to enter in one search
    #[arg(long, global = true, value_name = "N", value_parser = whole_number(1..=u64::MAX))]
    pub(super) nodes: Option<u64>,
    /// Use this opening book, in place of the built-in one and your own
    #[arg(long, global = true, value_name = "FILE")]
    pub(super) book: Option<PathBuf>,
    /// Use no opening book
    #[arg(long, global = true)]
    pub(super) no_book: bool,
    /// Vary the opening among moves this close to the best [default: 2.25]
    #[arg(long, global = true, value_name = "DISCS", value_parser = discs)]
    pub(super) book_spread: Option<Eval>,
    /// Make random choices repeatable
    #[arg(long, global = true, value_name = "N", value_parser = whole_number(0..=u64::MAX))]
    pub(super) seed: Option<u64>,
    /// auto, avx512, avx2, neon or portable [default: auto]
    #[arg(long, global = true, value_name = "PATH")]
    pub(super) simd: Option<Simd>,
    /// Evaluate with these weights instead of the built-in ones
    #[arg(long, global = true, value_name = "FILE")]
    pub(super) weights: Option<PathBuf>,
    /// Set a parameter of the search; it may be repeated
    #[arg(long, global = true, value_name = "NAME=N", value_parser = param_value, hide = !SearchParams::ARE_TUNABLE)]
    pub(super) param: Vec<(&'static Param, i32)>,
    /// How files of games are encoded, such as shift_jis [default: guessed]
    #[arg(long, global = true, value_name = "NAME", help_heading = "Options")]
    pub(super) encoding: Option<Encoding>,
}

impl EngineArgs {
    /// An engine with no book.
    pub(super) fn options(&self) -> Options {
        let mut default = Options::default();
        self.param.iter().for_each(|&(param, value)| default.params.set(param, value));
        Options {
            threads: self
                .threads
                .and_then(|n| NonZeroUsize::new(n.into()))
                .unwrap_or(default.threads),
            hash_mb: self.hash.map_or(default.hash_mb, NonZeroUsize::get),
            simd: self.simd.unwrap_or(default.simd),
            seed: self.seed,
            weights: self.weights.clone(),
            book_spread: self.book_spread.unwrap_or(default.book_spread),
            ..default
        }
    }

    /// An engine with its book. If the user's own is damaged, it is left out, and the
    /// damage is logged and returned.
    pub(super) fn options_with_book(&self) -> Result<(Options, Option<book::Error>), book::Error> {
        let (book, damage) = self.book()?;
        if let Some(damage) = &damage {
            log::warn!("{damage}; going on with the built-in book alone");
        }
        Ok((Options { book, ..self.options() }, damage))
    }

    /// The book, and the damage that keeps the user's own out of it. `--book` has to be sound.
    pub(super) fn book(&self) -> Result<(Book, Option<book::Error>), book::Error> {
        Ok(match &self.book {
            _ if self.no_book => (Book::default(), None),
            Some(path) => (Book::open(path)?, None),
            None => match self.book_store().map(|store| store.open()).transpose() {
                Ok(own) => (own.unwrap_or_else(Book::built_in), None),
                Err(damage) => (Book::built_in(), Some(damage)),
            },
        })
    }

    /// Where new positions go, if anywhere.
    pub(super) fn book_store(&self) -> Option<BookStore> {
        let own = || home::folder().map(|home| BookStore::in_home(&home));
        self.book.as_deref().map(BookStore::at).or_else(own).filter(|_| !self.no_book)
    }

    /// Warns if the level is one that only plays.
    pub(super) fn warn_of_playing_level(&self) {
        if let Some(level) = self.level.filter(|level| level.is_casual()) {
            log::warn!(
                "{level} plays weak moves on purpose, so it cannot analyse; searching as eclipse \
                 does. For a shallow search, give a depth, such as --level 2"
            );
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

/// A margin of zero or more, in discs.
pub(super) fn discs(text: &str) -> Result<Eval, &'static str> {
    let discs = text.parse().ok().filter(|discs| (0.0..=128.0).contains(discs));
    discs.map(Eval::from_discs).ok_or("expected a number of discs from 0 to 128, such as 2 or 0.5")
}

/// A time above zero, in seconds.
pub(super) fn seconds(text: &str) -> Result<Duration, String> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero())
        .ok_or_else(|| "expected a number of seconds above zero, such as 2 or 0.5".to_owned())
}
