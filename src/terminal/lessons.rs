//! Starting a drill, puzzles or the tutorial, and the prompt while one runs.

use std::io;
use std::time::SystemTime;

use antumbra_core::board::Color;
use antumbra_core::book::names;
use antumbra_study::games;
use antumbra_study::lessons::{PuzzleSearch, Repertoire};
use antumbra_study::session::{Command, Refusal};
use antumbra_study::wording::list;

use super::action::{self, Action};
use super::app::App;
use super::console::ReadResult;
use super::{files, messages};
use crate::saves::game_store;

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
                Command::StartPuzzles(PuzzleSearch::of_records(own, true, progress, now))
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
                match self.read_games(&path).and_then(|games| Repertoire::read(games, color)) {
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
