//! The games that a command's files and filters choose.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use antumbra_core::record::{Encoding, Record};
use antumbra_core::shard::Shard;
use antumbra_study::filter::{GameFilter, Sides};

use super::stream::{Origin, stream_games};

/// A game that passed the filters, with the sides that the player may have had.
pub(crate) struct ChosenGame {
    pub(crate) origin: Origin,
    pub(crate) record: Record,
    pub(crate) sides: Sides,
}

/// Its copies share what the filter has seen.
#[derive(Clone)]
pub(crate) struct Selection {
    /// Games that have been read already, which come first.
    pub(crate) stored: Vec<(Origin, Record)>,
    pub(crate) files: Vec<PathBuf>,
    /// The place of the one game to take from each file.
    pub(crate) only: Option<u64>,
    /// The share to take of the games that pass, and of the errors among them.
    pub(crate) shard: Shard,
    encoding: Option<Encoding>,
    filter: Arc<Mutex<GameFilter>>,
}

impl Selection {
    pub(crate) fn new(
        files: Vec<PathBuf>,
        filter: GameFilter,
        encoding: Option<Encoding>,
    ) -> Selection {
        Selection {
            stored: Vec::new(),
            files,
            only: None,
            shard: Shard::WHOLE,
            encoding,
            filter: Arc::new(Mutex::new(filter)),
        }
    }

    /// The games, and every error met on the way.
    pub(crate) fn games(&self) -> impl Iterator<Item = anyhow::Result<ChosenGame>> + use<> {
        let Selection { stored, files, only, shard, encoding, filter } = self.clone();
        let choose = move |(origin, record): (Origin, Record)| {
            let sides = filter.lock().unwrap_or_else(PoisonError::into_inner).sides(&record)?;
            Some(ChosenGame { origin, record, sides })
        };
        let all = stored.into_iter().map(Ok).chain(stream_games(files, only, encoding));
        shard.filter(all.filter_map(move |game| game.map(&choose).transpose()))
    }

    /// The filter, with all that it has seen so far.
    pub(crate) fn filter(&self) -> GameFilter {
        self.filter.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

/// Once the games are read: fails if a name matched nobody, and gives any warnings.
pub(crate) fn check_filter(filter: &GameFilter) -> anyhow::Result<()> {
    if let Some(failure) = filter.patterns().find_map(|name| name.failure()) {
        anyhow::bail!(failure);
    }
    filter.warnings().iter().for_each(|warning| log::warn!("{warning}"));
    Ok(())
}
