//! The games of several arguments as one stream, each with its place.

use std::fmt;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::input;
use antumbra_core::record::{Record, printable};

/// Where a game came from. It prints as `games.pgn: game 3`.
#[derive(Clone, Debug)]
pub(super) struct Origin {
    pub(super) file: String,
    /// Its place in the file, from 1. Bad games count.
    pub(super) number: u64,
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: game {}", printable(&self.file), self.number)
    }
}

pub(super) type Entry = anyhow::Result<(Origin, Record)>;

/// Every game of the files or, with `only`, the one at that place in each.
pub(super) fn entries(files: Vec<PathBuf>, only: Option<u64>) -> impl Iterator<Item = Entry> {
    files.into_iter().flat_map(move |file| {
        let mut state = Some(input::games(file));
        std::iter::from_fn(move || {
            let mut games = match state.take()? {
                Ok(games) => games,
                Err(error) => return Some(Err(error)),
            };
            let entry = next(&mut games, only);
            state = only.is_none().then_some(Ok(games));
            entry
        })
    })
}

fn next(games: &mut input::Games, only: Option<u64>) -> Option<Entry> {
    let file = games.name().unwrap_or_default().to_owned();
    while let Some(game) = games.next() {
        let number = games.game_number();
        let spoils_file = game.as_ref().is_err_and(|error| error.game().is_none());
        if spoils_file || only.is_none_or(|wanted| wanted == number) {
            return Some(game.map(|record| (Origin { file, number }, record)).map_err(Into::into));
        }
    }
    let (file, wanted, count) = (printable(&file), only?, games.game_number());
    Some(Err(anyhow::anyhow!("{file}: there is no game {wanted}; the last is game {count}")))
}

/// A progress bar on a terminal, unless somebody may be typing the games there.
pub(super) fn progress_bar(files: &[PathBuf], template: &str) -> anyhow::Result<ProgressBar> {
    let typed = files.iter().any(|file| file == "-") && io::stdin().is_terminal();
    let bar = if typed { ProgressBar::hidden() } else { ProgressBar::new(0) };
    bar.set_style(ProgressStyle::with_template(template)?);
    bar.enable_steady_tick(Duration::from_millis(200));
    Ok(bar)
}
