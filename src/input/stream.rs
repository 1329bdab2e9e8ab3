//! The games of several arguments as one stream, each with its place.

use std::fmt;
use std::path::{Path, PathBuf};

use super::argument;
use antumbra_core::record::{Encoding, Record, printable};
use antumbra_study::review::GameSource;

/// Where a game came from. It prints as `games.pgn: game 3`.
#[derive(Clone, Debug)]
pub(crate) struct Origin {
    pub(crate) source: GameSource,
    /// Its place in the file, from 1. Bad games count.
    pub(crate) number: u64,
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: game {}", printable(self.source.name()), self.number)
    }
}

/// A game with its origin, or why it could not be read.
pub(crate) type InputGame = anyhow::Result<(Origin, Record)>;

/// Every game of the files or, with `only`, the one at that place in each.
pub(crate) fn stream_games(
    files: Vec<PathBuf>,
    only: Option<u64>,
    encoding: Option<Encoding>,
) -> impl Iterator<Item = InputGame> {
    files.into_iter().flat_map(move |file| {
        let mut state = Some(
            argument::games(&file, encoding)
                .map(|games| games.interactive(argument::is_interactive(&file))),
        );
        let is_file = file != Path::new("-") && file.exists();
        std::iter::from_fn(move || {
            let mut games = match state.take()? {
                Ok(games) => games,
                Err(error) => return Some(Err(error)),
            };
            let game = next_wanted(&mut games, is_file, only);
            state = only.is_none().then_some(Ok(games));
            game
        })
    })
}

fn next_wanted(games: &mut argument::Games, is_file: bool, only: Option<u64>) -> Option<InputGame> {
    let file = games.name().unwrap_or_default().to_owned();
    let game = match only {
        Some(wanted) => antumbra_study::games::numbered(games, wanted),
        None => games.next(),
    };
    if let Some(game) = game {
        let source = if is_file { GameSource::File(file) } else { GameSource::Text(file) };
        let origin = Origin { source, number: games.game_number() };
        return Some(game.map(|record| (origin, record)).map_err(Into::into));
    }
    let (file, wanted, count) = (printable(&file), only?, games.game_number());
    Some(Err(anyhow::anyhow!("{file}: there is no game {wanted}; the last is game {count}")))
}
