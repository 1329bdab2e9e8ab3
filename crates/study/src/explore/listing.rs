//! One of the games behind a line.

use std::fmt;

use antumbra_core::record::Record;
use schemars::JsonSchema;
use serde::Serialize;

use crate::review::{GameHeader, GameSource};

/// It prints on one line.
#[derive(Debug, Serialize, JsonSchema)]
pub struct ListedGame {
    file: String,
    /// Its place in the file, from 1.
    game: u64,
    black: Option<String>,
    white: Option<String>,
    event: Option<String>,
    date: Option<String>,
    result: String,
    moves: String,
    #[serde(skip)]
    header: GameHeader,
}

impl ListedGame {
    pub fn new(record: &Record, source: GameSource, game: u64) -> ListedGame {
        let (file, header) = (source.name().to_owned(), GameHeader::new(record, source, game));
        let [black, white] = record.players.clone();
        let (event, date, result) =
            (record.event.clone(), record.date.clone(), header.result.clone());
        let moves = record.game.squares().map(|(_, square)| square.to_string()).collect();
        ListedGame { file, game, black, white, event, date, result, moves, header }
    }
}

impl fmt::Display for ListedGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {} ({})", self.header.title(), self.result, self.header.about())
    }
}
