//! Egaroucid's saved games: a JSON object with each position under its number of discs.

use serde_json::Value;

use super::error::Error;
use super::model::{Ending, Record};
use super::moves;
use super::text::known_value;
use crate::board::{Bitboard, Color, Discs, Position, Square};
use crate::game::Game;

/// `None` if the object has no position.
pub(super) fn read(root: &Value) -> Option<Result<Record, Error>> {
    let mut entries = (0..=64).filter_map(|discs: u8| Some((discs, root.get(discs.to_string())?)));
    let first = entries.next().filter(|(_, entry)| entry.get("board_player").is_some())?;
    Some(replay(first, entries).map(|game| {
        let text = |key: &str| known_value(root[key].as_str()?);
        let players = ["black_player", "white_player"].map(text);
        let mut record = Record { players, date: text("date"), ..Record::new(game) };
        // An unknown count is -1.
        let count = |key: &str| root[key].as_u64().filter(|&it| it <= 64).map(|it| it as i32);
        let counts = count("black_discs").zip(count("white_discs"));
        record.set_ending(counts.and_then(|(a, b)| Discs::new(a - b)).map(Ending::by_margin));
        record
    }))
}

type Entry<'a> = (u8, &'a Value);

fn replay<'a>(first: Entry, later: impl Iterator<Item = Entry<'a>>) -> Result<Game, Error> {
    let mut game = Game::new(position(first)?);
    for (discs, entry) in later {
        // Egaroucid counts squares from h8.
        let policy = entry["policy"].as_u64().filter(|&policy| policy < 64);
        let policy =
            policy.ok_or_else(|| moves::not_a_move(&game, &entry["policy"].to_string()))?;
        let number = moves::next_number(&game);
        moves::play(&mut game, None, Square::ALL[63 - policy as usize].into())?;
        let (reached, stored) = (game.position(), position((discs, entry))?);
        if Color::BOTH.iter().any(|&color| reached.discs(color) != stored.discs(color)) {
            let message = format!("the board of {discs} discs does not follow from the move");
            return Err(Error::malformed(message).at_move(number));
        }
    }
    Ok(game)
}

fn position((discs, entry): Entry) -> Result<Position, Error> {
    let bits = |key: &str| Some(Bitboard(entry[key].as_u64()?.reverse_bits()));
    let position = match (bits("board_player"), bits("board_opponent"), entry["player"].as_u64()) {
        (Some(black), Some(white), Some(0)) => Position::new(black, white, Color::Black).ok(),
        (Some(white), Some(black), Some(1)) => Position::new(black, white, Color::White).ok(),
        _ => None,
    };
    position.ok_or_else(|| Error::malformed(format!("the entry \"{discs}\" is not a position")))
}
