//! What the page asks of a session.

use std::time::SystemTime;

use antumbra_core::board::{Color, Square};
use antumbra_core::engine::Level;
use antumbra_core::record::Record;
use antumbra_study::lessons::{PuzzleSearch, Repertoire};
use antumbra_study::progress::Progress;
use antumbra_study::session::{Command, GameState, Players, SavedGame, Session, Subject, TaskId};
use antumbra_study::{games, stored};
use serde::Deserialize;
use serde_json::Value;

use crate::task::AnswerJson;
use crate::text::Text;

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub(crate) enum CommandJson {
    /// With no person, it is pass and play.
    NewGame {
        person: Option<Text<Color>>,
        level: Text<Level>,
    },
    Reopen {
        saved: Value,
    },
    /// A game in any format.
    Load {
        text: String,
    },
    Play {
        square: Text<Square>,
    },
    ShowLine {
        squares: Vec<Text<Square>>,
    },
    Undo,
    Redo,
    Goto {
        moves: usize,
    },
    Next,
    Return,
    Variation {
        number: usize,
    },
    Keep,
    Drop,
    Comment {
        text: String,
    },
    Go,
    Resign,
    Hint,
    Why,
    SetCoach {
        on: bool,
    },
    SetBranching {
        on: bool,
    },
    Tutorial,
    Repertoire {
        text: String,
        color: Option<Text<Color>>,
    },
    /// From the games of a text, or else from the person's own.
    Puzzles {
        text: Option<String>,
        saved: Vec<Value>,
    },
    Stop,
    Answer {
        answer: AnswerJson,
    },
}

/// What a command may need beside the session.
pub(crate) struct Surroundings<'a> {
    pub(crate) progress: &'a Progress,
    pub(crate) now: SystemTime,
    /// The session's latest task. The page drops the answer to any other.
    pub(crate) task: TaskId,
}

pub(crate) fn restored(saved: Value) -> Result<(GameState, SystemTime), String> {
    let opened = stored::from_json(saved, SavedGame::VERSION).and_then(SavedGame::open);
    opened.map_err(|error| error.to_string())
}

fn records(text: &str) -> Result<Vec<Record>, String> {
    games::reader(text.as_bytes()).collect::<Result<_, _>>().map_err(|error| error.to_string())
}

impl CommandJson {
    pub(crate) fn command(
        self,
        session: &Session,
        around: &Surroundings,
    ) -> Result<Command, String> {
        let (progress, now) = (|| around.progress.clone(), around.now);
        Ok(match self {
            CommandJson::NewGame { person, level } => {
                let players = person.map_or(Players::Two, |color| Players::Person(color.0));
                Command::NewGameAt(players, level.0)
            }
            CommandJson::Reopen { saved } => Command::Reopen(Box::new(restored(saved)?.0)),
            CommandJson::Load { text } => Command::Open(Box::new(
                session.import(games::parse(&text).map_err(|error| error.to_string())?),
            )),
            CommandJson::Play { square } => Command::Play(square.0.into()),
            CommandJson::ShowLine { squares } => {
                Command::ShowLine(squares.into_iter().map(|it| it.0).collect())
            }
            CommandJson::Undo => Command::Undo,
            CommandJson::Redo => Command::Redo,
            CommandJson::Goto { moves } => Command::Goto(moves),
            CommandJson::Next => Command::Next,
            CommandJson::Return => Command::Return,
            CommandJson::Variation { number } => Command::Variation(number),
            CommandJson::Keep => Command::Keep,
            CommandJson::Drop => Command::Drop,
            CommandJson::Comment { text } => Command::Comment(text),
            CommandJson::Go => Command::Go,
            CommandJson::Resign => Command::Resign,
            CommandJson::Hint => Command::Hint(3),
            CommandJson::Why => Command::Why(Subject::LastMove),
            CommandJson::SetCoach { on } => Command::SetCoach(on),
            CommandJson::SetBranching { on } => Command::SetBranching(on),
            CommandJson::Tutorial => Command::StartTutorial,
            CommandJson::Repertoire { text, color } => {
                let repertoire =
                    Repertoire::read(games::reader(text.as_bytes()), color.map(|it| it.0))?;
                Command::StartRepertoire { repertoire, progress: progress(), now }
            }
            CommandJson::Puzzles { text, saved } => {
                let own = saved
                    .into_iter()
                    .flat_map(restored)
                    .map(|(state, time)| state.to_longest_record(time));
                let (self_play, records) = (
                    text.is_none(),
                    text.map_or_else(|| Ok(own.collect()), |text| records(&text))?,
                );
                let numbered = (1..).zip(records);
                Command::StartPuzzles(PuzzleSearch::of_records(
                    numbered,
                    self_play,
                    progress(),
                    now,
                ))
            }
            CommandJson::Stop => Command::StopLesson,
            CommandJson::Answer { answer } => Command::Answer(around.task, answer.into()),
        })
    }
}
