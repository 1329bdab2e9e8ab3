//! What the page asks of a session.

use std::time::{SystemTime, UNIX_EPOCH};

use antumbra_core::board::{Color, Square};
use antumbra_core::engine::Level;
use antumbra_core::record::Record;
use antumbra_study::games;
use antumbra_study::lessons::{PUZZLES, PuzzleGame, PuzzleSearch, Repertoire};
use antumbra_study::progress::Progress;
use antumbra_study::session::{Command, GameState, Players, SavedGame, Session, Subject, TaskId};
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

/// A stored game, whose version is checked first, since a later one may have other keys.
pub(crate) fn restored(saved: Value) -> Result<(GameState, SystemTime), String> {
    if let Some(version) = saved["version"].as_i64().filter(|&it| it > SavedGame::VERSION) {
        return Err(format!("its format, version {version}, needs a newer Antumbra"));
    }
    let damaged = |why: String| format!("it is damaged ({why})");
    let saved: SavedGame =
        serde_json::from_value(saved).map_err(|error| damaged(error.to_string()))?;
    Ok((saved.restore().map_err(|error| damaged(error.to_string()))?, UNIX_EPOCH + saved.time()))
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
                let (mut repertoire, sides) = (
                    Repertoire::default(),
                    Color::BOTH.map(|it| color.is_none_or(|own| own.0 == it)),
                );
                records(&text)?
                    .iter()
                    .try_for_each(|it| repertoire.add(it, sides))
                    .map_err(|error| error.to_string())?;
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
                let game =
                    |(record, number)| PuzzleGame::new(record, [true; 2], format!("game {number}"));
                let games = records.into_iter().zip(1_usize..).map(game).collect();
                Command::StartPuzzles(PuzzleSearch {
                    games,
                    self_play,
                    count: PUZZLES,
                    difficulty: None,
                    progress: progress(),
                    now,
                })
            }
            CommandJson::Stop => Command::StopLesson,
            CommandJson::Answer { answer } => Command::Answer(around.task, answer.into()),
        })
    }
}
