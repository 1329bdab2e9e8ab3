//! `save` and `load`.

use std::fs::File;
use std::io;
use std::path::{self, Path, PathBuf};
use std::time::SystemTime;

use antumbra_core::record::{self, Format, Reader};
use antumbra_core::storage;
use antumbra_study::games;

use super::action;
use super::app::App;
use super::console::ReadResult;
use crate::saves::game_store;

impl App {
    pub(super) fn save(&mut self, typed: &str) -> io::Result<()> {
        let path = parse_path(typed);
        let name = path.display();
        let format = path.extension().and_then(|end| end.to_str()?.parse().ok());
        let format = format.unwrap_or(Format::Ggf);
        if let Err(error) = storage::check(&path) {
            return self.ui.say(format!("Cannot save to {name}: {error}."));
        }
        if path.exists() && self.ui.console.interactive && self.last_export.as_ref() != Some(&path)
        {
            let question =
                format!("{} exists. Replace it? (y/n) ", record::printable(&name.to_string()));
            let yes = |text: &str| ["y", "yes"].contains(&&*action::normalize(text));
            if !matches!(self.ui.read(&question)?, ReadResult::Text(text) if yes(&text)) {
                return self.ui.say("Not saved.");
            }
        }
        let (state, now) = (self.session.state(), SystemTime::now());
        let holds_tree = matches!(format, Format::Pgn | Format::Sgf);
        let record = if holds_tree { state.to_annotated_record(now) } else { state.to_record(now) };
        let left_out = match state.is_annotated() {
            true if holds_tree => "",
            true => {
                " It has the moves on the board. Only .pgn and .sgf keep variations and comments."
            }
            false if state.game() != state.main() => {
                " It has only the moves on the board: type return first for the whole game."
            }
            false => "",
        };
        match storage::save(&path, |out| format.write(&record, out)) {
            Ok(()) => {
                self.last_export = Some(path.clone());
                self.ui.say(format!("Saved the game to {name}, as {format}.{left_out}"))
            }
            Err(error) => self.ui.say(format!("Cannot save to {name}: {error}.")),
        }
    }

    /// Loads a file's first game or, with a number after its name, that one.
    pub(super) fn load(&mut self, typed: &str) -> io::Result<()> {
        let numbered = action::with_number(typed).filter(|_| !parse_path(typed).exists());
        let (path, number) =
            numbered.map_or((parse_path(typed), None), |(name, it)| (parse_path(name), Some(it)));
        let name = path.display();
        match game_store::read(&path) {
            _ if !path.is_file() || number.is_some_and(|it| it != 1) => {}
            Ok(Some((state, _))) => return self.open(state, None, &format!("Loaded {name}.")),
            Err(error) if game_store::has_game_extension(&path) => {
                return self.ui.say(format!("Cannot load {name}: {error}."));
            }
            _ => {}
        }
        let found = self.read_games(&path).and_then(|mut games| {
            let wanted = number.unwrap_or(1).into();
            let record = match (games::numbered(&mut games, wanted), games.game_number()) {
                (Some(record), _) => record.map_err(|error| error.to_string())?,
                (None, 0) => return Err(format!("{name}: it holds no game")),
                (None, last) => {
                    return Err(format!(
                        "{name}: there is no game {wanted}; the last is game {last}"
                    ));
                }
            };
            Ok((record, games.next().is_some()))
        });
        match found {
            Ok((record, has_more)) => {
                let which = match number {
                    Some(number) => format!("game {number} of "),
                    None if has_more => "the first game of ".to_owned(),
                    None => String::new(),
                };
                let state = self.session.import(record);
                self.open(state, None, &format!("Loaded {which}{name}."))
            }
            Err(why) => self.ui.say(format!("Cannot load {why}.")),
        }
    }

    /// The games of a file. An error begins with its name.
    pub(super) fn read_games(&self, path: &Path) -> Result<Reader<File>, String> {
        if path.exists() && !path.is_file() {
            return Err(format!("{}: it is not an ordinary file", path.display()));
        }
        let reader = Reader::open(path).map_err(|error| error.to_string())?;
        Ok(games::with_saves(reader).with_encoding(self.encoding))
    }
}

/// A path as people type it, or as a terminal pastes a dropped file: quoted, escaped, or under `~`.
pub(super) fn parse_path(typed: &str) -> PathBuf {
    let quoted = typed.starts_with(['"', '\'']) || cfg!(unix) && typed.contains('\\');
    let name = match shell_words::split(typed).as_deref() {
        _ if Path::new(typed).exists() => return typed.into(),
        Ok([word]) if quoted && cfg!(unix) => word.clone(),
        _ if quoted => typed.trim_matches(['"', '\'']).to_owned(),
        _ => typed.trim_matches('"').to_owned(),
    };
    let below_home = name.strip_prefix('~').and_then(|rest| rest.strip_prefix(path::is_separator));
    match (below_home, std::env::home_dir()) {
        (Some(below), Some(home)) => home.join(below),
        _ => name.into(),
    }
}
