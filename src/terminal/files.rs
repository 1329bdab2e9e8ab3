//! `save` and `load`.

use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::console::Typed;
use super::session::Session;
use super::table::{Players, Table};
use super::{command, saves};
use antumbra_core::board::Color;
use antumbra_core::record::{self, Format, Reader, Record};
use antumbra_core::storage;

/// How the machine's name begins in a record.
const MACHINE: &str = "Antumbra";

impl Session {
    pub(super) fn save(&mut self, typed: &str) -> io::Result<()> {
        let path = path(typed);
        let name = path.display();
        let format = path.extension().and_then(|end| end.to_str()?.parse().ok());
        let format = format.unwrap_or(Format::Ggf);
        if let Err(error) = storage::check(&path) {
            return self.say(format!("Cannot save to {name}: {error}."));
        }
        if path.exists() && self.console.interactive && self.written.as_ref() != Some(&path) {
            let question =
                format!("{} exists. Replace it? (y/n) ", record::printable(&name.to_string()));
            let yes = |text: &str| ["y", "yes"].contains(&&*command::plain(text));
            if !matches!(self.read(&question)?, Typed::Text(text) if yes(&text)) {
                return self.say("Not saved.");
            }
        }
        match storage::save(&path, |out| {
            format.write(&to_record(&self.table, SystemTime::now()), out)
        }) {
            Ok(()) => {
                self.written = Some(path.clone());
                self.say(format!("Saved the game to {name}, as {format}."))
            }
            Err(error) => self.say(format!("Cannot save to {name}: {error}.")),
        }
    }

    pub(super) fn load(&mut self, typed: &str) -> io::Result<()> {
        let path = path(typed);
        let name = path.display();
        if path.exists() && !path.is_file() {
            return self.say(format!("Cannot load {name}: it is not an ordinary file."));
        }
        match saves::read(&path) {
            Ok(Some((table, _))) => return self.adopt(table, None, &format!("Loaded {name}.")),
            Err(fault) if saves::is_named_as_one(&path) => {
                return self.say(format!("Cannot load {name}: {fault}."));
            }
            _ => {}
        }
        let games =
            Reader::open(&path).and_then(|mut games| Ok((games.next().transpose()?, games)));
        match games {
            Ok((Some(record), mut games)) => {
                let which = if games.next().is_some() { "the first game of " } else { "" };
                self.adopt(self.table_for(record), None, &format!("Loaded {which}{name}."))
            }
            Ok((None, _)) => self.say(format!("Cannot load {name}: it holds no game.")),
            Err(error) => self.say(format!("Cannot load {error}.")),
        }
    }

    /// The players stay as they are, unless the record says which side the machine had.
    pub(super) fn table_for(&self, record: Record) -> Table {
        let by_machine = |color| record.player(color).is_some_and(|name| name.starts_with(MACHINE));
        let players = match Color::BOTH.map(by_machine) {
            _ if self.table.players == Players::Two => Players::Two,
            [true, false] => Players::Person(Color::White),
            [false, true] => Players::Person(Color::Black),
            _ => self.table.players,
        };
        let mut table = Table::new(record.game, players, self.table.level);
        table.dealt = record.given_moves;
        table
    }
}

/// The game on the board, with its players and its date.
pub(super) fn to_record(table: &Table, time: SystemTime) -> Record {
    let name = |color| match table.players {
        Players::Person(person) if person == color => "You".to_owned(),
        Players::Person(_) => format!("{MACHINE} {}", table.level),
        Players::Two => format!("{color}"),
    };
    let mut record = Record::new(table.game().clone());
    record.players = Color::BOTH.map(|color| Some(name(color)));
    record.date = Some(record::timestamp(time));
    record.given_moves = table.dealt;
    record
}

/// A path as people type it, or as a terminal pastes a dropped file: quoted, escaped, or under `~`.
fn path(typed: &str) -> PathBuf {
    let quoted = typed.starts_with(['"', '\'']) || cfg!(unix) && typed.contains('\\');
    let name = match shell_words::split(typed).as_deref() {
        _ if Path::new(typed).exists() => return typed.into(),
        Ok([word]) if quoted && cfg!(unix) => word.clone(),
        _ => typed.trim_matches('"').to_owned(),
    };
    match (name.strip_prefix("~/"), std::env::home_dir()) {
        (Some(below), Some(home)) => home.join(below),
        _ => name.into(),
    }
}
