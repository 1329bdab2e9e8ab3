//! Wins, draws and losses over many games.

use std::cmp::Ordering;

use antumbra_core::board::Color;
use antumbra_core::record::Ending;
use schemars::JsonSchema;
use serde::Serialize;

/// How some games ended, for one side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, JsonSchema)]
pub struct Results {
    /// All of them, with a result or not.
    pub games: u32,
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
    #[serde(skip)]
    with_margin: u32,
    #[serde(skip)]
    margins: i64,
}

impl Results {
    pub fn add(&mut self, result: Option<Ending>, side: Color) {
        self.games += 1;
        match result.map(|result| result.outcome_for(side)) {
            Some(Ordering::Greater) => self.wins += 1,
            Some(Ordering::Equal) => self.draws += 1,
            Some(Ordering::Less) => self.losses += 1,
            None => {}
        }
        if let Some(margin) = result.and_then(|result| result.margin) {
            self.with_margin += 1;
            self.margins += i64::from(side.for_black(margin).get());
        }
    }

    /// The same games, for the other side.
    pub fn reversed(self) -> Results {
        Results { wins: self.losses, losses: self.wins, margins: -self.margins, ..self }
    }

    /// The share of the points, in percent.
    pub fn percent(&self) -> Option<f64> {
        let decided = f64::from(self.wins + self.draws + self.losses);
        (decided > 0.0).then(|| 50.0 * f64::from(2 * self.wins + self.draws) / decided)
    }

    /// The mean margin, to two decimals.
    pub fn margin(&self) -> Option<f64> {
        let mean = || (100.0 * self.margins as f64 / f64::from(self.with_margin)).round() / 100.0;
        (self.with_margin > 0).then(|| mean() + 0.0)
    }
}
