//! Reading a file of games for the page, and exploring its openings.

use antumbra_core::board::Color;
use antumbra_core::book::Book;
use antumbra_core::game::Game;
use antumbra_core::record::{Format, Record};
use antumbra_study::explore::Explorer;
use antumbra_study::filter::GameFilter;
use antumbra_study::games;
use antumbra_study::review::{GameHeader, GameSource};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::text::Text;

/// The games that the explorer lists in a position.
const LISTED: usize = 20;

fn listed(record: &Record, name: &str, number: u64) -> Value {
    let header = GameHeader::new(record, GameSource::File(name.to_owned()), number);
    json!({"title": header.title(), "result": header.result, "about": header.about(), "text": Format::Pgn.text(record)})
}

/// Calls `visit` with each game and its number, and returns a sentence about any that were bad.
/// It is an error if none was good.
fn each_game(
    file: &[u8],
    name: &str,
    mut visit: impl FnMut(Record, u64),
) -> Result<Option<String>, String> {
    let (mut reader, mut first_error, mut bad) = (games::reader(file).with_name(name), None, 0);
    let mut has_game = false;
    while let Some(game) = reader.next() {
        has_game |= game.is_ok();
        bad += usize::from(game.is_err());
        match game {
            Ok(record) => visit(record, reader.game_number()),
            Err(error) => _ = first_error.get_or_insert_with(|| error.to_string()),
        }
    }
    match first_error {
        None if !has_game => Err(format!("{name} holds no game")),
        Some(error) if !has_game => Err(error),
        error => Ok(error.map(|error| format!("{bad} could not be read, the first being {error}"))),
    }
}

/// The first `limit` games, as PGN, and how many there are.
pub(crate) fn read(file: &[u8], name: &str, limit: usize) -> Result<Value, String> {
    let named = str::from_utf8(file).ok().and_then(games::named_transcript);
    let (file, mut games, mut total) =
        (named.as_ref().map_or(file, |it| it.as_bytes()), Vec::new(), 0);
    let warning = each_game(file, name, |record, number| {
        games.extend((total < limit).then(|| listed(&record, name, number)));
        total += 1;
    })?;
    Ok(json!({"games": games, "total": total, "warning": warning}))
}

#[derive(Deserialize)]
pub(crate) struct ExploreRequest {
    name: String,
    line: Text<Game>,
    /// Empty for everybody.
    player: String,
    color: Option<Text<Color>>,
}

/// The moves played after a line, and some of the games.
pub(crate) fn explore(file: &[u8], request: &ExploreRequest, book: &Book) -> Result<Value, String> {
    let (mut explorer, mut filter, mut games) =
        (Explorer::new(&request.line.0, 1), GameFilter::default(), Vec::new());
    (filter.player, filter.color) = (request.player.parse().ok(), request.color.map(|it| it.0));
    let warning = each_game(file, &request.name, |record, number| {
        if filter.sides(&record).is_some() && explorer.add(&record) && games.len() < LISTED {
            games.push(listed(&record, &request.name, number));
        }
    })?;
    let warning = filter
        .patterns()
        .find_map(|it| it.failure())
        .or(filter.warnings().into_iter().next())
        .or(warning);
    Ok(
        json!({"tree": explorer.tree(book, 1).map_err(|error| error.to_string())?, "games": games, "warning": warning}),
    )
}
