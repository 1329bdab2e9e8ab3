//! Results and discs lost over many games: in time, and by phase, colour and opening.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use antumbra_core::board::Color;
use antumbra_core::engine::{Level, Query};
use antumbra_core::record::{Ending, Record};
use schemars::JsonSchema;
use serde::Serialize;

use crate::filter::{Date, Sides};
use crate::ladder::{self, Rating};
use crate::players::{PERSON, UNRATED, machine_level};
use crate::results::Results;
use crate::review::{PhaseTotals, Review, ReviewOptions};

/// The most periods that the games are divided into.
const MAX_PERIODS: usize = 8;

/// A review that is quick enough for hundreds of games, unless `limits` has any.
pub fn quick_review(limits: Query) -> ReviewOptions {
    let quick = Query { exact_from: 14, ..Query::at(Level::Depth(8)) };
    ReviewOptions::new(limits.or(quick))
}

/// One side of one game.
#[derive(Clone)]
struct Appearance {
    /// Which game it is of.
    game: usize,
    name: Option<String>,
    color: Color,
    date: Option<Date>,
    opening: Option<&'static str>,
    result: Option<Ending>,
    /// The opponent's rating, if that was a level.
    against: Option<f64>,
    /// Moves played and discs lost, in each phase.
    phases: PhaseTotals,
}

#[derive(Default)]
pub struct Stats {
    appearances: Vec<Appearance>,
    games: usize,
}

/// Some games, for the player.
#[derive(Debug, Serialize, JsonSchema)]
pub struct StatsRow {
    pub name: String,
    #[serde(flatten)]
    pub results: Results,
    /// The mean final margin.
    pub margin: Option<f64>,
    /// The discs lost a move.
    pub loss: Option<f64>,
}

/// The discs lost a move in each phase.
#[derive(Debug, Serialize, JsonSchema)]
pub struct PhaseLosses {
    pub opening: Option<f64>,
    pub midgame: Option<f64>,
    pub endgame: Option<f64>,
}

/// A rating from games against the levels, on a scale where `dawn` is 0.
#[derive(Debug, Serialize, JsonSchema)]
pub struct RatingJson {
    pub elo: i32,
    /// The 95% margin.
    pub margin: i32,
    pub games: usize,
    /// The level that is nearest in strength.
    pub level: String,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct StatsReport {
    /// All the games. Its `name` says whose they are.
    #[serde(flatten)]
    pub total: StatsRow,
    pub rating: Option<RatingJson>,
    pub phases: PhaseLosses,
    pub colors: Vec<StatsRow>,
    /// The commonest first.
    pub openings: Vec<StatsRow>,
    /// The earliest first.
    pub periods: Vec<StatsRow>,
}

impl Stats {
    pub fn add(&mut self, record: &Record, sides: Sides, review: &Review) {
        self.games += 1;
        for color in Color::BOTH.into_iter().filter(|color| sides[color.index()]) {
            let level = machine_level(record, !color);
            // A handicap or a set-up position says nothing of strength.
            let is_fair = record.game.start().empties().len() == 60
                && record.event.as_deref() != Some(UNRATED);
            self.appearances.push(Appearance {
                game: self.games,
                name: record.player(color).map(str::to_owned),
                color,
                date: Date::of(record),
                opening: review.opening(),
                result: record.result(),
                against: level.filter(|_| is_fair).and_then(ladder::rating),
                phases: PhaseTotals::of(review, color),
            });
        }
    }

    pub fn games(&self) -> usize {
        self.games
    }

    /// The report on the sides that were given. Where those are both, it is on the person, or else
    /// on the one player who is in every game, if there is such a one.
    pub fn report(&self) -> StatsReport {
        let mut names = BTreeMap::<&str, usize>::new();
        for name in self.appearances.iter().filter_map(|it| it.name.as_deref()) {
            *names.entry(name).or_default() += 1;
        }
        let in_all = Vec::from_iter(names.iter().filter(|it| *it.1 == self.games).map(|it| *it.0));
        let subject = match in_all[..] {
            _ if names.contains_key(PERSON) && self.appearances.len() > self.games => Some(PERSON),
            [only] => Some(only),
            _ => None,
        };
        let is_subject =
            |it: &&Appearance| subject.is_none_or(|name| it.name.as_deref() == Some(name));
        let sides = Vec::from_iter(self.appearances.iter().filter(is_subject));
        let games = Vec::from_iter(sides.chunk_by(|a, b| a.game == b.game).map(merged));
        let mut own = Vec::from_iter(&games);
        own.sort_by_key(|it| &it.date);
        let others = if sides.len() == 2 * self.games {
            "Both sides, with Black's results"
        } else {
            "The players chosen"
        };
        let mut openings = grouped(&own, |it| Some(it.opening.unwrap_or("Unnamed")));
        openings.sort_by_key(|row| Reverse(row.results.games));
        let [opening, midgame, endgame] = totals(&own).means().map(rounded);
        StatsReport {
            total: row(subject.unwrap_or(others), &own),
            rating: rating(&own),
            phases: PhaseLosses { opening, midgame, endgame },
            colors: grouped(&sides, |it| Some(it.color.to_string())),
            openings,
            periods: periods(&own),
        }
    }
}

/// One game, as the first of its sides had it, with the moves of both.
fn merged(sides: &[&Appearance]) -> Appearance {
    Appearance { phases: totals(sides), ..sides[0].clone() }
}

fn totals(sides: &[&Appearance]) -> PhaseTotals {
    sides.iter().fold(PhaseTotals::default(), |sum, side| sum + side.phases)
}

fn rounded(loss: Option<f64>) -> Option<f64> {
    loss.map(|loss| (100.0 * loss).round() / 100.0)
}

fn row(name: impl ToString, games: &[&Appearance]) -> StatsRow {
    let mut results = Results::default();
    games.iter().for_each(|it| results.add(it.result, it.color));
    let loss = rounded(totals(games).mean());
    StatsRow { name: name.to_string(), results, margin: results.margin(), loss }
}

/// A row for each key, in their order.
fn grouped<K: Ord + ToString>(
    games: &[&Appearance],
    key: impl Fn(&Appearance) -> Option<K>,
) -> Vec<StatsRow> {
    let mut groups = BTreeMap::<K, Vec<&Appearance>>::new();
    for (key, game) in games.iter().filter_map(|&game| Some((key(game)?, game))) {
        groups.entry(key).or_default().push(game);
    }
    groups.into_iter().map(|(key, games)| row(key, &games)).collect()
}

/// By day, month or year, whichever first gives a few rows. Otherwise, by runs of games.
fn periods(games: &[&Appearance]) -> Vec<StatsRow> {
    let by_date = |parts| grouped(games, |it| Some(it.date.as_ref()?.truncated(parts)));
    let dated =
        [3, 2, 1].into_iter().map(by_date).find(|rows| (2..=MAX_PERIODS).contains(&rows.len()));
    dated.filter(|_| games.iter().all(|it| it.date.is_some())).unwrap_or_else(|| {
        let size = games.len().div_ceil(MAX_PERIODS).max(1);
        let run = |(games, first): (&[&Appearance], usize)| match games.len() {
            1 => row(format!("Game {first}"), games),
            length => row(format!("Games {first}-{}", first + length - 1), games),
        };
        games.chunks(size).zip((1..).step_by(size)).map(run).collect()
    })
}

fn rating(games: &[&Appearance]) -> Option<RatingJson> {
    let points = |it: &&Appearance| {
        Some((it.against?, f64::from(it.result?.outcome_for(it.color) as i8 + 1) / 2.0))
    };
    let rated = Vec::from_iter(games.iter().filter_map(points));
    let Rating { elo, margin } = Rating::estimate(&rated)?;
    let [elo_rounded, margin] = [elo, margin].map(|it| (it / 10.0).round() as i32 * 10);
    Some(RatingJson {
        elo: elo_rounded,
        margin,
        games: rated.len(),
        level: ladder::nearest(elo).to_string(),
    })
}
