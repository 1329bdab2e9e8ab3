//! What a person has learned, for spaced repetition, and how far `adaptive` has climbed.

use std::collections::BTreeMap;
use std::time::{Duration, SystemTime};

use antumbra_core::board::Position;
use antumbra_core::engine::Level;
use antumbra_core::record::timestamp;
use serde::{Deserialize, Serialize};

use crate::filter::Date;

/// After so many right answers in a row, the days until a question comes back.
const INTERVALS: [u64; 7] = [0, 1, 3, 7, 21, 60, 180];
/// What is right at first sight starts here.
const KNOWN: u8 = 2;
const DAY: Duration = Duration::from_secs(86_400);

/// The stored form, for any serde format.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    version: i64,
    /// The level that `adaptive` plays next.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    adaptive: Option<String>,
    /// By the position after the right move, under any symmetry.
    #[serde(default)]
    repertoire: BTreeMap<String, Card>,
    /// By position, as it was posed.
    #[serde(default)]
    puzzles: BTreeMap<String, Card>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Card {
    /// The right answers in a row, as an index of the intervals.
    streak: u8,
    /// The day on which it comes back, such as `2026-03-11`, in UTC. A puzzle that was never missed does not.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    due: Option<Day>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Serialize, Deserialize)]
#[serde(try_from = "String")]
struct Day(String);

impl TryFrom<String> for Day {
    type Error = String;

    fn try_from(text: String) -> Result<Day, String> {
        let day = text.parse::<Date>().map(|date| Day(date.to_string()));
        day.map_err(|why| format!("due = {text:?}: {why}"))
    }
}

/// A question that can come back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    Repertoire(Position),
    Puzzle(Position),
}

/// How a question stands, the most pressing first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    /// Its last answer was wrong.
    Missed,
    Due,
    New,
    Resting,
}

/// Something to store. A store applies it to what it then holds, so two runs lose nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProgressChange {
    Answered { question: Question, is_right: bool },
    Adaptive(Level),
}

impl Default for Progress {
    fn default() -> Progress {
        let (adaptive, repertoire, puzzles) = Default::default();
        Progress { version: Progress::VERSION, adaptive, repertoire, puzzles }
    }
}

fn day(time: SystemTime) -> Day {
    Day(timestamp(time)[.."2026-03-11".len()].to_owned())
}

impl Question {
    fn key(self) -> String {
        match self {
            Question::Puzzle(position) => position.to_string(),
            Question::Repertoire(position) => {
                Position::of_board(position.canonical_board()).to_string()
            }
        }
    }
}

impl Progress {
    pub const VERSION: i64 = 1;

    /// The level that `adaptive` plays next.
    pub fn adaptive(&self) -> Level {
        let level = self.adaptive.as_ref().and_then(|name| name.parse().ok());
        level.filter(|&level| level != Level::Adaptive).unwrap_or(Level::FIRST_ADAPTIVE)
    }

    pub fn standing(&self, question: Question, now: SystemTime) -> Standing {
        let cards = match question {
            Question::Repertoire(_) => &self.repertoire,
            Question::Puzzle(_) => &self.puzzles,
        };
        match cards.get(&question.key()) {
            None => Standing::New,
            Some(Card { streak: 0, .. }) => Standing::Missed,
            Some(Card { due: Some(due), .. }) if *due <= day(now) => Standing::Due,
            Some(_) => Standing::Resting,
        }
    }

    /// The puzzles that have come back.
    pub fn due_puzzles(&self, now: SystemTime) -> Vec<Position> {
        let positions =
            self.puzzles.keys().filter_map(|key| antumbra_core::record::parse(key).ok());
        let positions = positions.map(|record| record.game.position());
        positions.filter(|&it| self.standing(Question::Puzzle(it), now) <= Standing::Due).collect()
    }

    pub fn apply(&mut self, change: ProgressChange, now: SystemTime) {
        let (question, is_right) = match change {
            ProgressChange::Adaptive(level) => return self.adaptive = Some(level.to_string()),
            ProgressChange::Answered { question, is_right } => (question, is_right),
        };
        let standing = self.standing(question, now);
        let (cards, is_puzzle) = match question {
            Question::Repertoire(_) => (&mut self.repertoire, false),
            Question::Puzzle(_) => (&mut self.puzzles, true),
        };
        let card = cards.entry(question.key()).or_insert(Card { streak: KNOWN, due: None });
        match standing {
            _ if !is_right => card.streak = 0,
            // Knowing it early proves nothing.
            Standing::Resting => return,
            Standing::New if is_puzzle => return,
            Standing::New => {}
            Standing::Missed | Standing::Due => card.streak = card.streak.saturating_add(1),
        }
        let days = INTERVALS[usize::from(card.streak).min(INTERVALS.len() - 1)];
        card.due = Some(day(now + DAY * days as u32));
    }
}

#[cfg(test)]
mod tests {
    use antumbra_core::board::testing::after;

    use super::*;

    fn on(day: u32) -> SystemTime {
        SystemTime::UNIX_EPOCH + DAY * day
    }

    #[test]
    fn a_miss_comes_back_at_growing_intervals_until_it_is_missed_again() {
        let (mut progress, question) = (Progress::default(), Question::Repertoire(after("f5")));
        let mut asked = Vec::new();
        for day in 0..40 {
            if progress.standing(Question::Repertoire(after("d3")), on(day)) != Standing::Resting {
                asked.push(day);
            }
            progress.apply(ProgressChange::Answered { question, is_right: day % 20 != 0 }, on(day));
        }
        assert_eq!(asked, [0, 1, 2, 5, 12, 21, 22, 25, 32]);
    }

    #[test]
    fn only_a_puzzle_that_was_missed_comes_back() {
        let mut progress = Progress::default();
        for (moves, is_right) in [("f5", true), ("f5d6", false)] {
            progress.apply(
                ProgressChange::Answered { question: Question::Puzzle(after(moves)), is_right },
                on(0),
            );
        }
        assert_eq!(progress.due_puzzles(on(1000)), [after("f5d6")]);
    }
}
