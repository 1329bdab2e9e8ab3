//! Who plays in some games.

use std::cmp::Reverse;
use std::collections::HashMap;

use antumbra_core::board::Color;
use antumbra_core::record::Record;
use schemars::JsonSchema;
use serde::Serialize;

use crate::results::Results;

#[derive(Default)]
pub struct PlayerList(HashMap<String, Results>);

/// One player's results.
#[derive(Debug, Serialize, JsonSchema)]
pub struct PlayerGames {
    pub name: String,
    #[serde(flatten)]
    pub results: Results,
}

impl PlayerList {
    pub fn add(&mut self, record: &Record) {
        for color in Color::BOTH {
            if let Some(name) = record.player(color) {
                self.0.entry(name.to_owned()).or_default().add(record.result(), color);
            }
        }
    }

    /// Those with the most games first.
    pub fn players(self) -> Vec<PlayerGames> {
        let mut players = Vec::from_iter(self.0);
        players.sort_by(|a, b| (Reverse(a.1.games), &a.0).cmp(&(Reverse(b.1.games), &b.0)));
        players.into_iter().map(|(name, results)| PlayerGames { name, results }).collect()
    }
}
