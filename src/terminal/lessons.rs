//! Starting a drill, puzzles or the tutorial, and the prompt while one runs.

use std::io;
use std::path::Path;
use std::time::SystemTime;

use antumbra_core::board::Color;
use antumbra_core::book::names;
use antumbra_study::games;
use antumbra_study::lessons::{PUZZLES, PuzzleGame, PuzzleSearch, Repertoire};
use antumbra_study::session::{Command, Refusal};
use antumbra_study::wording::list;

use super::action::{self, Action};
use super::app::App;
use super::console::ReadResult;
use super::{files, game_store, messages};

#[derive(Clone, Debug)]
pub(crate) enum LessonRequest {
    Repertoire(Repertoire),
    /// With the person's progress in place of the search's own.
    Puzzles(PuzzleSearch),
    /// From the person's own games, or else from self-play.
    OwnPuzzles,
    Tutorial,
}

impl App {
    pub(super) fn start_lesson(&mut self, request: LessonRequest) -> io::Result<()> {
        let (progress, now) =
            (self.autosave.load_progress(&mut self.ui.notices), SystemTime::now());
        let command = match request {
            LessonRequest::Repertoire(repertoire) => {
                Command::StartRepertoire { repertoire, progress, now }
            }
            LessonRequest::Puzzles(search) => {
                Command::StartPuzzles(PuzzleSearch { progress, now, ..search })
            }
            LessonRequest::OwnPuzzles => {
                let own = game_store::own_records(self.autosave.games(&mut self.ui.notices));
                let games = own
                    .map(|(number, it)| PuzzleGame::new(it, [true; 2], format!("game {number}")))
                    .collect();
                Command::StartPuzzles(PuzzleSearch {
                    games,
                    self_play: true,
                    count: PUZZLES,
                    difficulty: None,
                    progress,
                    now,
                })
            }
            LessonRequest::Tutorial => Command::StartTutorial,
        };
        self.send(command)
    }

    /// Drills a file's lines, or the book's after an opening.
    pub(super) fn start_drill(&mut self, color: Option<Color>, text: &str) -> io::Result<()> {
        let path = files::parse_path(text);
        match games::parse(text).map(|record| record.game) {
            Ok(opening) if !path.is_file() => self.send(Command::StartDrill { color, opening }),
            _ if path.exists() || path.extension().is_some_and(|it| it.len() > 2) => {
                match self.read_repertoire(&path, color) {
                    Ok(repertoire) => self.start_lesson(LessonRequest::Repertoire(repertoire)),
                    Err(why) => self.ui.say(format!("Cannot drill {why}.")),
                }
            }
            Err(error) if text.contains(|c: char| c.is_ascii_digit()) => {
                self.ui.say(format!("Cannot drill that: {error}."))
            }
            _ => self.ui.say(format!(
                "No opening has that name. Type its moves, or one of these: {}.",
                list(names::all().iter().map(|opening| opening.name))
            )),
        }
    }

    fn read_repertoire(&self, path: &Path, color: Option<Color>) -> Result<Repertoire, String> {
        let (mut repertoire, sides) =
            (Repertoire::default(), Color::BOTH.map(|it| color != Some(!it)));
        for record in self.read_games(path)? {
            repertoire
                .add(&record.map_err(|error| error.to_string())?, sides)
                .map_err(|why| format!("{}: {why}", path.display()))?;
        }
        Ok(repertoire)
    }

    /// Acts on a line that was typed in a lesson, and returns any action that is the terminal's own.
    pub(super) fn execute_in_lesson(&mut self, typed: ReadResult) -> io::Result<Option<Action>> {
        let text = match typed {
            ReadResult::Text(text) if action::normalize(&text) != "stop" => text,
            ReadResult::Invalid(why) => return self.ui.say(why).map(|()| None),
            _ => return self.send(Command::StopLesson).map(|()| None),
        };
        match action::parse(&text).and_then(Result::ok) {
            None if text.trim().is_empty() && self.session.is_waiting() => self.send(Command::Next),
            // These end the lesson, and are then read again at the game's prompt.
            Some(
                Action::Quit
                | Action::Session(Command::NewGame(_) | Command::StartTutorial)
                | Action::Drill(..)
                | Action::Puzzles,
            ) => {
                self.ui.console.unread(&text);
                self.send(Command::StopLesson)
            }
            Some(Action::Session(command)) => self.send(command),
            Some(action) if action.is_board_query() => return Ok(Some(action)),
            // A script may press Enter where a terminal would have waited.
            None if text.trim().is_empty() && !self.ui.console.interactive => Ok(()),
            _ if self.session.is_waiting() => self.ui.say(messages::refusal(Refusal::Answered)),
            _ => self.ui.say(messages::refusal(Refusal::InLesson)),
        }
        .map(|()| None)
    }
}
