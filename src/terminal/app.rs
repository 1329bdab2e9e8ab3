//! The front end's core: it sends commands to the session, and handles the events that come back.

use std::collections::VecDeque;
use std::io;
use std::path::PathBuf;

use antumbra_core::engine::Line;
use antumbra_core::game::Turn;
use antumbra_core::record::Encoding;
use antumbra_study::coach::Remark;
use antumbra_study::lessons::{LessonEvent, LessonKind};
use antumbra_study::progress::ProgressChange;
use antumbra_study::review::Review;
use antumbra_study::session::{Command, Event, GameState, Players, Refusal, Session, Worker};

use super::autosave::Autosave;
use super::ui::Ui;
use super::{console, draw, messages, progress};
use crate::report::{self, style::TextStyle};
use crate::saves::game_store::SaveSlot;

/// The rows that a lesson's or the coach's words may take under the board.
const LESSON_ROWS: usize = 3;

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
        self.switch_game(Command::Open(Box::new(state)), slot, headline)
    }

    pub(super) fn switch_game(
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
                // A lesson that was asked for on the command line has no game behind it.
                Event::Position(_) if !self.started => {}
                Event::Position(state) => self.ui.show(&state)?,
                Event::Moved { state, streak } => self.show_move(&state, &streak)?,
                Event::Navigated(state) => self.ui.notify(messages::place_in_line(&state))?,
                Event::Branched => self.ui.notify(messages::BRANCHED)?,
                Event::Returned { left_at } => self.ui.notify(messages::returned(left_at))?,
                Event::Kept => {
                    self.ui.say("This is now the game, and the old one is a variation.")?
                }
                Event::Swapped(state) => {
                    self.ui.notices.push(messages::players(&state, &appearance))
                }
                Event::Hint(lines) => self.show_hint(&lines)?,
                Event::Scores(_) if !self.started => {}
                Event::Scores(lines) => self.show_scores(&lines)?,
                Event::Coach { remark, explains_loss } => {
                    self.make_room_for_remark(&remark)?;
                    self.ui.notify(remark.to_string())?;
                    explains_loss.then(|| self.ui.notify(Remark::DISCS_LOST)).transpose()?;
                }
                Event::TakeBackOffered
                    if self.session.is_waiting() && self.ui.console.interactive => {}
                // Only a person can be waited for.
                Event::TakeBackOffered => {
                    self.ui.notify("Type undo to take it back.")?;
                    events.extend(
                        self.session
                            .is_waiting()
                            .then(|| self.session.apply(Command::Next))
                            .into_iter()
                            .flatten(),
                    );
                }
                Event::Explanation(explanation) => self.ui.say(explanation.to_string())?,
                Event::Review(review) => self.show_review(&review)?,
                Event::Lesson(LessonEvent::Waiting { is_worth_a_look }) => {
                    if !(is_worth_a_look && self.ui.console.interactive) {
                        events.extend(self.session.apply(Command::Next));
                    }
                }
                Event::Lesson(event) => self.show_lesson(event)?,
                Event::Progress(change) => self.save_progress(change),
                Event::Refused(Refusal::EmptyRepertoire) if !self.started => {
                    return Err(io::Error::other("the repertoire has no move to ask about"));
                }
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

    /// Draws a smaller board, if a remark on a mistake would push the top of this one off the screen.
    fn make_room_for_remark(&mut self, remark: &Remark) -> io::Result<()> {
        let had_panel = draw::has_panel(&self.ui.appearance());
        self.ui.reserved_rows = LESSON_ROWS;
        let shrinks = had_panel
            && !draw::has_panel(&self.ui.appearance())
            && matches!(remark, Remark::Mistake(_));
        let shown = if shrinks { self.ui.show(self.session.state()) } else { Ok(()) };
        self.ui.reserved_rows = 0;
        shown
    }

    fn show_hint(&mut self, lines: &[Line]) -> io::Result<()> {
        if !self.ui.settings.screen_reader {
            self.show_on_board(lines)?;
        }
        if !draw::has_panel(&self.ui.appearance()) {
            lines.iter().try_for_each(|line| self.ui.say(messages::expected_play(line)))?;
        }
        self.ui.say(messages::scores("Best moves", lines))
    }

    fn show_scores(&mut self, lines: &[Line]) -> io::Result<()> {
        match self.ui.appearance() {
            appearance if draw::has_panel(&appearance) => self.show_on_board(lines),
            _ => self.ui.say(messages::scores("Scores", lines)),
        }
    }

    fn show_on_board(&mut self, lines: &[Line]) -> io::Result<()> {
        let state = self.session.state();
        self.ui.show_turns(state, state.last_turns(), lines)
    }

    fn show_review(&mut self, review: &Review) -> io::Result<()> {
        let style =
            TextStyle::new(self.ui.settings.screen_reader, self.ui.appearance().caps.unicode);
        let mut text = Vec::new();
        report::review::write(&mut text, review, style)?;
        self.ui.say(String::from_utf8_lossy(&text))
    }

    fn show_lesson(&mut self, event: LessonEvent) -> io::Result<()> {
        match event {
            LessonEvent::Board { game, seen } => {
                let is_wordy = self.session.lesson() != Some(LessonKind::Drill);
                self.ui.reserved_rows = LESSON_ROWS;
                let state = GameState::new(game, Players::Two, self.session.state().level());
                match (seen, self.ui.settings.screen_reader) {
                    (0, true) if state.game().turns().is_empty() && is_wordy => {
                        self.ui.read_out(&state)?
                    }
                    (0, false) if state.game().turns().len() > 2 => return self.ui.show(&state),
                    _ => {}
                }
                self.ui.show_turns(&state, &state.game().turns()[seen..], &[])
            }
            LessonEvent::Say(_, text) => self.ui.notify(text),
            LessonEvent::Waiting { .. } => Ok(()),
            LessonEvent::Ended { kind, right, asked } => {
                self.ui.reserved_rows = 0;
                let back = if self.started { " Back to the game." } else { "" };
                self.ui.notify(messages::lesson_ended(kind, right, asked) + back)
            }
        }
    }

    fn save_progress(&mut self, change: ProgressChange) {
        self.autosave.save_progress(change, &mut self.ui.notices);
        if let ProgressChange::Adaptive(level) = change {
            self.ui
                .notices
                .push(format!("Your next game is against {}.", messages::level_name(level)));
        }
    }
}
