//! The requests that need no engine.

use std::collections::BTreeMap;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use antumbra_core::record::Format;
use antumbra_study::progress::Progress;
use antumbra_study::session::GameState;
use antumbra_study::settings::SettingKey;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::command::{CommandJson, restored};
use crate::table::Table;
use crate::text::Text;
use crate::{files, view};

#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "lowercase")]
enum RulesRequest {
    /// For the session of this name, which begins when it is first used. `now` is in milliseconds since 1970.
    Command {
        table: String,
        command: Box<CommandJson>,
        progress: Option<Progress>,
        now: u64,
    },
    /// Fails unless it can be used.
    Progress {
        progress: Progress,
    },
    View {
        saved: Value,
    },
    Export {
        saved: Value,
        format: Text<Format>,
    },
    Levels,
    Read {
        name: String,
        limit: usize,
    },
}

/// A stored game, wherever the person was in it.
fn at_its_end(saved: Value) -> Result<(GameState, SystemTime), String> {
    let (mut state, time) = restored(saved)?;
    state.return_to_game();
    Ok((state, time))
}

/// The page's sessions.
#[derive(Default)]
pub struct Rules {
    tables: BTreeMap<String, Table>,
}

impl Rules {
    /// Answers a request, which may come with a file.
    pub fn serve(&mut self, request: &str, file: &[u8]) -> Result<Value, String> {
        Ok(
            match serde_json::from_str(request)
                .map_err(|error| format!("it is damaged ({error})"))?
            {
                RulesRequest::Command { table, command, progress, now } => {
                    let progress = progress.unwrap_or_default();
                    let table =
                        self.tables.entry(table).or_insert_with(|| Table::new(now, &progress));
                    table.apply(*command, progress, UNIX_EPOCH + Duration::from_millis(now))?
                }
                RulesRequest::Progress { progress } => json!(progress),
                RulesRequest::View { saved } => view::game(&at_its_end(saved)?.0),
                RulesRequest::Export { saved, format } => {
                    let (state, time) = at_its_end(saved)?;
                    format.0.text(&state.to_played_record(time)).into()
                }
                RulesRequest::Levels => json!(SettingKey::Level.values()),
                RulesRequest::Read { name, limit } => files::read(file, &name, limit)?,
            },
        )
    }
}
