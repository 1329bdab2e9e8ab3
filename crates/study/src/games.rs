//! Games from whatever people give: any format, a saved game, or the name of an opening.

use std::io::Read;

use antumbra_core::board::{Move, Position};
use antumbra_core::book::names;
use antumbra_core::game::Game;
use antumbra_core::record::{self, Format, Reader, Record, clean};

use crate::session::SavedGame;
use crate::stored;

/// A reader of every format, saved games included.
pub fn reader<R: Read>(input: R) -> Reader<R> {
    with_saves(Reader::new(input))
}

/// Makes a reader take saved games too.
pub fn with_saves<R: Read>(reader: Reader<R>) -> Reader<R> {
    reader.with_saves(read_save)
}

/// The game at a place in the input, counted from 1, or an error that ends the input before it.
pub fn numbered<R: Read>(
    games: &mut Reader<R>,
    number: u64,
) -> Option<Result<Record, record::Error>> {
    loop {
        let game = games.next()?;
        if games.game_number() == number || game.as_ref().is_err_and(|error| error.game().is_none())
        {
            return Some(game);
        }
    }
}

/// The line that a word stands for: `start`, or the name of an opening. No text is the start too.
pub fn named(text: &str) -> Option<Game> {
    match text.trim() {
        text if text.is_empty() || text.eq_ignore_ascii_case("start") => Some(Game::default()),
        text => names::find(text).map(|opening| opening.line.clone()),
    }
}

/// The moves of the line that a word stands for, as a reader takes them.
pub fn named_transcript(text: &str) -> Option<String> {
    let line = named(text).filter(|_| !text.trim().is_empty())?;
    Some(Format::Transcript.text(&Record::new(line)))
}

/// The one game or position that a text stands for.
pub fn parse(text: &str) -> Result<Record, record::Error> {
    named(text).map_or_else(|| reader(text.as_bytes()).lone(), |game| Ok(Record::new(game)))
}

/// The move that a text names, or in words why it cannot be played.
pub fn legal_move(position: Position, text: &str) -> Result<Move, String> {
    let mv: Move =
        clean(text).trim().parse().map_err(|why| format!("{text:?} is no move: {why}"))?;
    let side = position.side_to_move();
    position.play(mv).map(|_| mv).map_err(|why| format!("{side} cannot play {mv}: {why}"))
}

fn read_save(text: &str) -> Result<Record, String> {
    let open = || stored::from_toml::<SavedGame>(stored::table(text)?, SavedGame::VERSION)?.open();
    let (state, time) = open().map_err(|error| format!("cannot use the saved game: {error}"))?;
    Ok(state.to_played_record(time))
}
