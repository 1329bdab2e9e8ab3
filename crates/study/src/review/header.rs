//! What a report says about a game, apart from its moves.

use std::fmt;
use std::path::Path;

use antumbra_core::board::Color;
use antumbra_core::record::{Reason, Record, printable};

/// Where a reviewed game came from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum GameSource {
    /// The file at this path.
    File(String),
    /// Text that is in no file: `stdin` or `argument`.
    Text(String),
    /// The latest game played here.
    Latest,
    /// The games played here.
    Own,
}

impl GameSource {
    /// The file's path, or a word for any other source.
    pub fn name(&self) -> &str {
        match self {
            GameSource::File(name) | GameSource::Text(name) => name,
            GameSource::Latest => "latest",
            GameSource::Own => "your games",
        }
    }

    /// Where its game `number` is, in words.
    pub fn place(&self, number: u64) -> String {
        match self {
            GameSource::Text(_) => format!("game {number}"),
            GameSource::Latest => "the latest game played".to_owned(),
            GameSource::Own => format!("game {number} of your games"),
            // A page gets passed around, so it names no folder.
            GameSource::File(file) => {
                let name = Path::new(file).file_name().unwrap_or_default();
                format!("game {number} of {}", name.display())
            }
        }
    }
}

/// A game's players, result and source. It prints on two lines that are safe for a terminal.
#[derive(Clone, Debug)]
pub struct GameHeader {
    pub(super) source: GameSource,
    /// The game's place in its file, from 1.
    pub(super) number: u64,
    pub(super) players: [Option<String>; 2],
    pub(super) event: Option<String>,
    pub(super) date: Option<String>,
    /// `34-30`, or how the game stopped early.
    pub result: String,
}

impl GameHeader {
    /// The header of game `number` of `source`.
    pub fn new(record: &Record, source: GameSource, number: u64) -> GameHeader {
        GameHeader {
            source,
            number,
            players: record.players.clone(),
            event: record.event.clone().or_else(|| record.place.clone()),
            date: record.date.clone(),
            result: result(record),
        }
    }

    /// A player's name, or else the colour's.
    pub fn name(&self, color: Color) -> String {
        let name = self.players[color.index()].as_deref();
        name.map_or_else(|| color.to_string(), |name| printable(name).into_owned())
    }

    /// The players.
    #[doc(hidden)]
    pub fn title(&self) -> String {
        Color::BOTH.map(|color| self.name(color)).join(" against ")
    }

    /// The event, the date and the file.
    pub fn about(&self) -> String {
        let place = self.source.place(self.number);
        // GGS adds the time of day after an underscore.
        let day = self.date.as_deref().and_then(|date| date.split('_').next());
        let parts = [self.event.as_deref(), day, Some(&place)];
        printable(&parts.into_iter().flatten().collect::<Vec<_>>().join(", ")).into_owned()
    }
}

fn result(record: &Record) -> String {
    if let Some(outcome) = record.game.outcome() {
        return outcome.to_string();
    }
    match record.ending.map(|ending| (ending.winner, ending.reason)) {
        Some((Some(winner), Some(Reason::Resignation))) => format!("{} resigned", !winner),
        Some((Some(winner), Some(Reason::Timeout))) => format!("{} lost on time", !winner),
        Some((Some(winner), _)) => format!("awarded to {winner}"),
        Some((None, _)) => "given as drawn".to_owned(),
        None => "unfinished".to_owned(),
    }
}

impl fmt::Display for GameHeader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [black, white] = Color::BOTH.map(|color| match self.players[color.index()] {
            Some(_) => format!("{} ({color})", self.name(color)),
            None => color.to_string(),
        });
        write!(f, "{black} against {white}: {}\n{}", self.result, self.about())
    }
}
