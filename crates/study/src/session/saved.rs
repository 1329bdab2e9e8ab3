//! The stored form of a game, for any serde format.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use antumbra_core::board::{Color, IllegalMove, ParseMoveError, Square};
use antumbra_core::engine::{Level, LevelError};
use antumbra_core::game::Game;
use antumbra_core::record::{self, Format, Record};
use serde::{Deserialize, Serialize};

use super::attribution::Attribution;
use super::state::{GameState, Players};
use crate::stored::StoredError;

/// A stored game. The last fields are required, so that a file cut short is never taken for a
/// shorter game. A reader of games knows that `undone` comes last.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedGame {
    version: i64,
    /// Milliseconds since 1970.
    saved: u64,
    person: Person,
    level: String,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    adaptive: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    unrated: bool,
    start: String,
    #[serde(default, rename = "dealt")]
    given_moves: usize,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    resigned: Option<Side>,
    #[serde(flatten)]
    attribution: Attribution,
    /// The game with its variations and comments, as SGF, if it has any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    tree: Option<String>,
    /// Those on the board.
    moves: String,
    undone: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Side {
    Black,
    White,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Person {
    Black,
    White,
    Both,
    /// The game was played elsewhere.
    Neither,
}

/// Which part of a stored game makes no sense.
#[derive(Debug, thiserror::Error)]
pub(super) enum RestoreError {
    /// The start position, or the tree.
    #[error(transparent)]
    Start(#[from] record::Error),
    /// The name of a square.
    #[error(transparent)]
    Square(#[from] ParseMoveError),
    /// A move.
    #[error(transparent)]
    Move(#[from] IllegalMove),
    /// The level.
    #[error(transparent)]
    Level(#[from] LevelError),
}

impl SavedGame {
    /// The latest version, which added resignations, other people's games, variations, comments and
    /// levels. A game with none of those is written as version 1, so that earlier releases open it.
    pub const VERSION: i64 = 2;

    /// The stored form of `state`, saved at `time`.
    pub fn new(state: &GameState, time: SystemTime) -> SavedGame {
        let moves: Vec<_> = state.line().squares().map(|(_, at)| at.to_string()).collect();
        let (moves, undone) = moves.split_at(state.played());
        let is_new_level = state.is_adaptive || matches!(state.recorded_level(), Level::Novice(_));
        let tree = state.is_annotated().then(|| {
            let mut record = Record::new(state.main().clone());
            record.set_tree(state.tree.clone());
            // On one line, as every key is.
            Format::Sgf.text(&record).replace('\n', "")
        });
        let is_plain = state.resigned.is_none()
            && state.attribution.is_none()
            && tree.is_none()
            && !is_new_level;
        SavedGame {
            version: if is_plain { 1 } else { SavedGame::VERSION },
            saved: time.duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as u64,
            person: match state.players {
                Players::Person(Color::Black) => Person::Black,
                Players::Person(Color::White) => Person::White,
                Players::Two if state.attribution.is_some() => Person::Neither,
                Players::Two => Person::Both,
            },
            level: state.recorded_level().to_string(),
            adaptive: state.is_adaptive,
            unrated: state.is_unrated,
            start: state.game().start().to_string(),
            given_moves: state.given_moves,
            resigned: state.resigned.map(|color| [Side::Black, Side::White][color.index()]),
            attribution: state.attribution.clone().unwrap_or_default(),
            tree,
            moves: moves.join(" "),
            undone: undone.join(" "),
        }
    }

    /// The game, and when it was saved.
    pub fn open(self) -> Result<(GameState, SystemTime), StoredError> {
        let state = self.restore().map_err(|error| StoredError::Damaged(error.to_string()))?;
        Ok((state, UNIX_EPOCH + Duration::from_millis(self.saved)))
    }

    /// The game, where it was left. A finished game opens at its end, unless that was in a variation.
    pub(super) fn restore(&self) -> Result<GameState, RestoreError> {
        let mut line = Game::new(record::parse(&self.start)?.game.start());
        for name in self.moves.split_whitespace().chain(self.undone.split_whitespace()) {
            line.play(name.parse::<Square>()?.into())?;
        }
        let players = match self.person {
            Person::Black => Players::Person(Color::Black),
            Person::White => Players::Person(Color::White),
            Person::Both | Person::Neither => Players::Two,
        };
        let record = self.tree.as_ref().map(record::parse).transpose()?;
        let record = record.filter(|it| it.game.start() == line.start());
        let main = record.as_ref().map_or(&line, |record| &record.game);
        let mut state = GameState::new(main.clone(), players, Level::FIRST_ADAPTIVE);
        (state.level, state.is_adaptive) = match self.level.parse()? {
            Level::Adaptive => (state.level, true),
            level => (level, self.adaptive),
        };
        (state.given_moves, state.is_unrated) =
            (self.given_moves.min(state.length()), self.unrated);
        record.into_iter().for_each(|record| state.tree = record.whole_tree());
        let resigned = self.resigned.map(|side| Color::BOTH[side as usize]);
        state.resigned = resigned.filter(|_| !state.is_finished());
        state.attribution = (self.person == Person::Neither).then(|| self.attribution.clone());
        state.follow(&line.path());
        state.goto(self.moves.split_whitespace().count());
        if state.is_finished() && state.branch_point().is_none() {
            state.return_to_game();
        }
        Ok(state)
    }
}
