//! Choosing games by their players, date, event and opening.

use std::cmp::Ordering;
use std::collections::HashMap;
use std::str::FromStr;

use antumbra_core::board::{Color, Position};
use antumbra_core::record::{Record, calendar_date, clean, printable};

use crate::wording::{count, either, list};

/// The most names that a message lists.
const NAMES_LISTED: usize = 5;
/// The most names that are remembered.
const MAX_NAMES: usize = 100_000;

/// Which games are wanted. Every condition that is given must hold.
#[derive(Clone, Debug, Default)]
pub struct GameFilter {
    pub player: Option<NamePattern>,
    /// The player's side. With only an opponent named, it is the side against them.
    pub color: Option<Color>,
    pub opponent: Option<NamePattern>,
    pub since: Option<Date>,
    pub until: Option<Date>,
    /// Words that the event has.
    pub event: Option<String>,
    /// A position that the game reaches, under any symmetry.
    pub opening: Option<Position>,
    /// Whether it has met a game that is wanted, once it has met any.
    has_passed_one: Option<bool>,
    /// A date that could not be compared.
    unreadable_date: Option<String>,
}

/// The sides of a game that are of interest, by [`Color::index`].
pub type Sides = [bool; 2];

impl GameFilter {
    /// The sides that the player may have had, if the game is wanted. With no name given, that is both.
    pub fn sides(&mut self, record: &Record) -> Option<Sides> {
        let [player, opponent] = [&mut self.player, &mut self.opponent].map(|pattern| {
            Color::BOTH
                .map(|color| pattern.as_mut().is_none_or(|it| it.matches(record.player(color))))
        });
        let sides = Color::BOTH.map(|color| {
            player[color.index()]
                && opponent[(!color).index()]
                && self.color.is_none_or(|it| it == color)
        });
        let passes = sides.contains(&true)
            && self.is_in_time(record)
            && self.is_at_event(record)
            && self.is_in_opening(record);
        if self.since.as_ref().or(self.until.as_ref()).is_some() && Date::of(record).is_none() {
            self.unreadable_date = self.unreadable_date.take().or(record.date.clone());
        }
        *self.has_passed_one.get_or_insert_default() |= passes;
        passes.then_some(sides)
    }

    /// What a person should know about the games that it has met.
    pub fn warnings(&self) -> Vec<String> {
        let date = |date: &String| {
            format!(
                "games with a date such as {} are left out: its year must come first",
                quoted(date)
            )
        };
        let none = (self.has_passed_one == Some(false))
            .then(|| "no game passes all the filters".to_owned());
        self.patterns()
            .filter_map(NamePattern::ambiguity)
            .chain(self.unreadable_date.as_ref().map(date))
            .chain(none)
            .collect()
    }

    fn is_in_time(&self, record: &Record) -> bool {
        let limits = [(&self.since, Ordering::Less), (&self.until, Ordering::Greater)];
        limits.into_iter().all(|(limit, beyond)| {
            limit
                .as_ref()
                .is_none_or(|limit| Date::of(record).is_some_and(|it| it.compare(limit) != beyond))
        })
    }

    fn is_at_event(&self, record: &Record) -> bool {
        self.event.as_ref().is_none_or(|wanted| {
            let event = words(record.event.as_ref().or(record.place.as_ref()).map_or("", |it| it));
            words(wanted).iter().all(|word| event.iter().any(|own| own.contains(word)))
        })
    }

    fn is_in_opening(&self, record: &Record) -> bool {
        self.opening.is_none_or(|wanted| {
            let (game, key) = (&record.game, wanted.canonical_board());
            game.positions()
                .any(|it| it.empties().len() == key.empties().len() && it.canonical_board() == key)
        })
    }

    /// The names that were asked for.
    pub fn patterns(&self) -> impl Iterator<Item = &NamePattern> {
        self.player.iter().chain(&self.opponent)
    }
}

/// A year, perhaps with its month, and then perhaps with its day.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Date(Vec<String>);

impl Date {
    pub fn of(record: &Record) -> Option<Date> {
        calendar_date(record.date.as_ref()?).map(Date)
    }

    /// Its first so many parts.
    pub fn truncated(&self, parts: usize) -> Date {
        Date(self.0.iter().take(parts).cloned().collect())
    }

    /// Compares as far as both are known, so a game of 2024 is since any day of that year.
    fn compare(&self, other: &Date) -> Ordering {
        self.truncated(other.0.len()).cmp(&other.truncated(self.0.len()))
    }
}

impl std::fmt::Display for Date {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(&self.0.join("-"))
    }
}

impl FromStr for Date {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Date, &'static str> {
        let in_range =
            |(part, most): (&String, u8)| part.parse().is_ok_and(|it| (1..=most).contains(&it));
        let parts = calendar_date(text).filter(|it| it[1..].iter().zip([12, 31]).all(in_range));
        parts
            .map(Date)
            .ok_or("expected a date with its year first, such as 2024, 2024-03 or 2024-03-11")
    }
}

/// Words of a name, in any order and case. After `=` they are the whole name. It remembers the
/// names that it has met, to tell afterwards what it matched.
#[derive(Clone, Debug)]
pub struct NamePattern {
    text: String,
    words: Vec<String>,
    seen: HashMap<String, bool>,
}

impl FromStr for NamePattern {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<NamePattern, &'static str> {
        let words = words(text.trim_start_matches('='));
        match words.is_empty() {
            true => Err("expected a name"),
            false => Ok(NamePattern { text: text.to_owned(), words, seen: HashMap::new() }),
        }
    }
}

impl NamePattern {
    fn matches(&mut self, name: Option<&str>) -> bool {
        let Some(name) = name else { return false };
        if let Some(&matches) = self.seen.get(name) {
            return matches;
        }
        let own = words(name);
        let matches = match self.text.starts_with('=') {
            true => own == self.words,
            false => self.words.iter().all(|word| own.contains(word)),
        };
        if self.seen.len() < MAX_NAMES || matches {
            self.seen.insert(name.to_owned(), matches);
        }
        matches
    }

    /// The people matched so far. Two spellings with the same words are one.
    pub fn matched(&self) -> Vec<&str> {
        let mut names = Vec::from_iter(self.seen.iter().filter(|it| *it.1).map(|it| it.0.as_str()));
        names.sort_by_cached_key(|&name| (words(name), name));
        names.dedup_by_key(|name| words(name));
        names
    }

    /// If nobody matched, a sentence that says so and suggests near names.
    pub fn failure(&self) -> Option<String> {
        self.matched().is_empty().then_some(())?;
        let likeness = |name: &str| {
            let own = words(name);
            let nearest = |word: &String| {
                let like = |it: &String| {
                    if it.contains(word) { 0.9 } else { strsim::jaro_winkler(word, it) }
                };
                own.iter().map(like).fold(0.0, f64::max)
            };
            self.words.iter().map(nearest).sum::<f64>() / self.words.len() as f64
        };
        let mut near = Vec::from_iter(self.seen.keys().map(|name| (likeness(name), name)));
        near.retain(|it| it.0 > 0.8);
        near.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(b.1)));
        let advice = match near.is_empty() {
            true => "no name there is like it".to_owned(),
            false => {
                format!("did you mean {}?", either(near.iter().take(3).map(|it| quoted(it.1))))
            }
        };
        Some(format!("no game has a player named {}; {advice}", quoted(&self.text)))
    }

    /// If several people matched, a sentence that says so.
    fn ambiguity(&self) -> Option<String> {
        let names = Some(self.matched()).filter(|names| names.len() > 1)?;
        let more = names.len().checked_sub(NAMES_LISTED + 1).map(|more| count(more + 1, "other"));
        let listed = list(names.iter().take(NAMES_LISTED).map(|name| quoted(name)).chain(more));
        Some(format!(
            "{} matches {} players, whose games are all taken: {listed}. Give more of the name, or \
             `=` and the whole of it",
            quoted(&self.text),
            names.len()
        ))
    }
}

fn quoted(name: &str) -> String {
    format!("`{}`", printable(name))
}

/// In lower case, and sorted.
fn words(name: &str) -> Vec<String> {
    let mut words =
        Vec::from_iter(clean(name).replace(',', " ").split_whitespace().map(str::to_lowercase));
    words.sort();
    words
}
