//! `save` and `load`.

use std::io;
use std::path::{self, Path, PathBuf};
use std::time::SystemTime;

use antumbra_core::record::{self, Format, Reader};
use antumbra_core::storage;
use antumbra_study::games;

use super::app::App;
use super::console::ReadResult;
use super::{action, game_store};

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
        match storage::save(&path, |out| {
            format.write(&self.session.state().to_record(SystemTime::now()), out)
        }) {
            Ok(()) => {
                self.last_export = Some(path.clone());
                self.ui.say(format!("Saved the game to {name}, as {format}."))
            }
            Err(error) => self.ui.say(format!("Cannot save to {name}: {error}.")),
        }
    }

    pub(super) fn load(&mut self, typed: &str) -> io::Result<()> {
        let path = parse_path(typed);
        let name = path.display();
        if path.exists() && !path.is_file() {
            return self.ui.say(format!("Cannot load {name}: it is not an ordinary file."));
        }
        match game_store::read(&path) {
            Ok(Some((state, _))) => return self.open(state, None, &format!("Loaded {name}.")),
            Err(error) if game_store::has_game_extension(&path) => {
                return self.ui.say(format!("Cannot load {name}: {error}."));
            }
            _ => {}
        }
        let games =
            Reader::open(&path).map(|it| games::with_saves(it).with_encoding(self.encoding));
        let games = games.and_then(|mut games| Ok((games.next().transpose()?, games)));
        match games {
            Ok((Some(record), mut games)) => {
                let which = if games.next().is_some() { "the first game of " } else { "" };
                let state = self.session.import(record);
                self.open(state, None, &format!("Loaded {which}{name}."))
            }
            Ok((None, _)) => self.ui.say(format!("Cannot load {name}: it holds no game.")),
            Err(error) => self.ui.say(format!("Cannot load {error}.")),
        }
    }
}

/// A path as people type it, or as a terminal pastes a dropped file: quoted, escaped, or under `~`.
fn parse_path(typed: &str) -> PathBuf {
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
