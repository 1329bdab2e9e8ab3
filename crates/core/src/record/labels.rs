//! What is said of a game in words: in lines such as `Black: North`, as Sensei writes them, or in
//! the columns of a table.

use super::error::Error;
use super::model::{Ending, Record};
use super::text::{clean, known_value};
use super::{fields, moves};
use crate::board::{Color, Discs};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Label {
    Player(Color),
    Discs(Color),
    Date,
    Event,
    Place,
    Round,
    Result,
    Variant,
    Notes,
}

impl Label {
    pub(super) fn named(name: &str) -> Option<Label> {
        Some(match name.to_lowercase().replace(|c: char| !c.is_alphabetic(), "").as_str() {
            "black" | "blackplayer" | "blackname" | "playerblack" => Label::Player(Color::Black),
            "white" | "whiteplayer" | "whitename" | "playerwhite" => Label::Player(Color::White),
            "blackdisks" | "blackdiscs" => Label::Discs(Color::Black),
            "whitedisks" | "whitediscs" => Label::Discs(Color::White),
            "date" | "year" => Label::Date,
            "event" | "tournament" => Label::Event,
            "site" | "place" => Label::Place,
            "round" => Label::Round,
            "result" => Label::Result,
            "variant" => Label::Variant,
            "notes" | "note" | "memo" => Label::Notes,
            _ => return None,
        })
    }

    pub(super) fn apply(self, record: &mut Record, value: &str) -> Result<(), Error> {
        match self {
            Label::Player(color) => record.players[color.index()] = known_value(value),
            Label::Discs(color) => {
                let count = fields::number(value).filter(|count| (0.0..=64.0).contains(count));
                let margin = count.and_then(|count| Discs::new(2 * count as i32 - 64));
                let ending = margin.map(|margin| Ending::by_margin(color.for_black(margin)));
                record.set_ending(record.ending.or(ending));
            }
            Label::Date => record.date = known_value(value).filter(|date| date != "0"),
            Label::Event => record.event = known_value(value),
            Label::Place => record.place = known_value(value),
            Label::Round => record.round = known_value(value),
            Label::Result => {
                record.set_ending(moves::whole_result(value).flatten().or(record.ending))
            }
            Label::Variant => fields::variant(record, value)?,
            Label::Notes => {}
        }
        Ok(())
    }
}

/// The label and the value of a line. `Round 3: f5d6` is a title with its game, and has none.
pub(super) fn labelled(line: &str) -> Option<(Label, String)> {
    let line = line.trim().trim_matches([',', ';', '"']);
    let (name, value) = line.split_once([':', '\u{ff1a}']).filter(|(name, _)| name.len() < 64)?;
    let label = Label::named(&clean(name)).filter(|_| !name.contains(char::is_numeric))?;
    // A name may look like a move or two, but more are a game, such as a player's opening.
    let mut game = Record::default();
    let _ = moves::replay(&mut game, clean(value).trim(), moves::MoveListStyle::Line);
    (label == Label::Notes || game.game.turns().len() < 3).then(|| (label, value.trim().to_owned()))
}
