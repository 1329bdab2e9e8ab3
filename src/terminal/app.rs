//! The front end's core: it sends commands to the session, and handles the events that come back.

use std::collections::VecDeque;
use std::io;
use std::path::PathBuf;

use antumbra_core::engine::Line;
use antumbra_core::game::{Game, Turn};
use antumbra_core::record::Encoding;
use antumbra_core::record::{Format, Record};
use antumbra_study::drill::DrillEvent;
use antumbra_study::review::Review;
use antumbra_study::session::{Command, Event, GameState, Players, Session, Worker};

use super::autosave::Autosave;
use super::game_store::SaveSlot;
use super::ui::Ui;
use super::{console, messages, progress};
use crate::report::{self, review::GraphStyle};

/// One run of the typed game. The modules above this one add its commands.
pub(super) struct App {
    pub(super) session: Session,
    pub(super) ui: Ui,
    pub(super) autosave: Autosave,
    worker: Worker,
    /// Whether a game has been shown yet.
    pub(super) started: bool,
    /// Where the game that is about to start came from, as its greeting says.
    headline: String,
    /// The last line's paste, which this line may continue.
    pub(super) last_paste: Option<String>,
    /// The file that `save` last wrote.
    pub(super) last_export: Option<PathBuf>,
    /// That of the files to load, if it is not to be guessed.
    pub(super) encoding: Option<Encoding>,
}

impl App {
    pub(super) fn new(session: Session, worker: Worker, ui: Ui, autosave: Autosave) -> App {
        App {
            session,
            ui,
            autosave,
            worker,
            started: false,
            headline: String::new(),
            last_paste: None,
            encoding: None,
            last_export: None,
        }
    }

    pub(super) fn new_game(&mut self, players: Option<Players>) -> io::Result<()> {
        self.switch_game(Command::NewGame(players), None, "New game.")
    }

    /// Opens another game, to be saved in `slot` or else in a new file.
    pub(super) fn open(
        &mut self,
        state: GameState,
        slot: Option<SaveSlot>,
        headline: &str,
    ) -> io::Result<()> {
        self.switch_game(Command::Open(state), slot, headline)
    }

    fn switch_game(
        &mut self,
        command: Command,
        slot: Option<SaveSlot>,
        headline: &str,
    ) -> io::Result<()> {
        self.last_export = None;
        self.headline = headline.to_owned();
        self.autosave.switch_slot(slot, &mut self.ui.notices);
        self.send(command)
    }

    /// Sends a command, and handles all that follows from it, the machine's replies included.
    pub(super) fn send(&mut self, command: Command) -> io::Result<()> {
        let mut events = VecDeque::from(self.session.apply(command));
        while let Some(event) = events.pop_front() {
            let appearance = self.ui.appearance();
            match event {
                Event::Think(id, task) => {
                    let ctrl_c = self.ui.console.ctrl_c();
                    let answer = progress::run(&mut self.worker, &task, &ctrl_c, &appearance);
                    events.extend(self.session.apply(Command::Answer(id, answer)));
                }
                Event::Save { state, fork } => {
                    self.autosave.save_game(&state, fork, &mut self.ui.notices);
                }
                Event::Started(state) => self.greet(&state)?,
                Event::Position(state) => self.ui.show(&state)?,
                Event::Moved { state, streak } => self.show_move(&state, &streak)?,
                Event::Navigated(state) => self.ui.say(messages::place_in_line(&state))?,
                Event::Swapped(state) => {
                    self.ui.notices.push(messages::players(&state, &appearance))
                }
                Event::Hint(lines) => self.show_hint(&lines)?,
                Event::Coach(remark) => self.ui.notices.push(messages::remark(remark)),
                Event::Review(review) => self.show_review(&review)?,
                Event::Drill(event) => self.show_drill(event)?,
                Event::Refused(refusal) => self.ui.say(messages::refusal(refusal))?,
            }
        }
        Ok(())
    }

    fn greet(&mut self, state: &GameState) -> io::Result<()> {
        let appearance = self.ui.appearance();
        let mut greeting = format!("{} {}", self.headline, messages::players(state, &appearance));
        if !std::mem::replace(&mut self.started, true) {
            greeting += "\nTo move, type a column and a row, such as d3. Type help for more.";
        }
        if !appearance.draws_on_screen() {
            return self.ui.say(greeting);
        }
        self.ui.notices.insert(0, greeting);
        Ok(())
    }

    fn show_move(&mut self, state: &GameState, streak: &[Turn]) -> io::Result<()> {
        // A screen shows only the last board, so its status line must tell of every pass.
        let turns =
            if self.ui.appearance().draws_on_screen() { streak } else { state.last_turns() };
        self.ui.show_turns(state, turns, &[])?;
        let rings = self.ui.settings.sound && !state.is_machines_turn();
        if rings { console::write("\x07") } else { Ok(()) }
    }

    fn show_hint(&mut self, lines: &[Line]) -> io::Result<()> {
        if !self.ui.settings.screen_reader {
            let state = self.session.state();
            self.ui.show_turns(state, state.last_turns(), lines)?;
        }
        self.ui.say(messages::hints(lines))
    }

    fn show_review(&mut self, review: &Review) -> io::Result<()> {
        let graph =
            if self.ui.appearance().caps.unicode { GraphStyle::Blocks } else { GraphStyle::Ascii };
        let mut text = Vec::new();
        match self.ui.settings.screen_reader {
            true => report::review::write_summary(&mut text, review)?,
            false => report::review::write(&mut text, review, graph)?,
        }
        self.ui.say(String::from_utf8_lossy(&text))
    }

    fn show_drill(&mut self, event: DrillEvent) -> io::Result<()> {
        let text = match event {
            DrillEvent::Question { seen, .. } => {
                let state = self.session.shown();
                return match seen {
                    0 if !self.ui.settings.screen_reader => self.ui.show(&state),
                    _ => self.ui.show_turns(&state, &state.game().turns()[seen..], &[]),
                };
            }
            DrillEvent::Started { color, opening } => {
                let is_start = opening == Game::default();
                let moves = Format::Transcript.text(&Record::new(opening));
                let from = if is_start { "the start" } else { moves.trim() };
                format!(
                    "Drill for {color}, from {from}. Type the book's move, hint to be told it, or stop."
                )
            }
            DrillEvent::Right(entry) => format!("Right: {}.", messages::book_move(&entry)),
            DrillEvent::Missed { right, played, entry } => {
                let wrong =
                    entry.as_ref().map(messages::book_move).or(played.map(|mv| mv.to_string()));
                let wrong = wrong.map(|wrong| format!(", not {wrong}")).unwrap_or_default();
                let right = messages::list(right.iter().map(messages::book_move));
                format!("The book had {right}{wrong}.")
            }
            DrillEvent::Retry => "Again, one that you missed.".to_owned(),
            DrillEvent::LineDone => "That line is done. Here is another.".to_owned(),
            DrillEvent::Ended { right, asked } => {
                format!("The drill is over: {right} right of {asked}. Back to the game.")
            }
        };
        self.ui.notify(text)
    }
}
