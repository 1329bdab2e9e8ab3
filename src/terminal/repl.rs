//! The prompt: reading lines, and turning each into an action.

use std::io;

use antumbra_core::record;
use antumbra_study::session::Command;

use super::action::{self, Action};
use super::app::App;
use super::console::ReadResult;
use super::lessons::LessonRequest;
use super::{help, messages, paste};

#[derive(PartialEq, Eq)]
pub(super) enum Flow {
    Continue,
    Quit,
}

impl App {
    /// Takes commands until the person leaves.
    pub(super) fn repl(&mut self) -> io::Result<()> {
        let mut leaving = false;
        while self.started || self.session.lesson().is_some() {
            let was_leaving = std::mem::take(&mut leaving);
            match self.prompt()? {
                typed if self.session.lesson().is_some() => {
                    self.execute_in_lesson(typed)?
                        .map(|action| self.execute(action))
                        .transpose()?;
                }
                ReadResult::Text(text) if self.session.is_waiting() && plays_on(&text) => {
                    self.send(Command::Next)?
                }
                ReadResult::Text(text) if self.execute_line(&text)? == Flow::Quit => break,
                ReadResult::Text(_) => {}
                ReadResult::Invalid(why) => self.ui.say(why)?,
                ReadResult::CtrlC if !was_leaving => {
                    leaving = true;
                    self.ui.say("To leave, type quit or press Ctrl-C again.")?;
                }
                ReadResult::CtrlC | ReadResult::End => break,
            }
        }
        self.ui.flush_notices()?;
        if self.autosave.is_resumable() && self.ui.console.interactive {
            self.ui.say("The game is saved. To go on with it, run: antumbra play --resume")?;
        }
        Ok(())
    }

    fn prompt(&mut self) -> io::Result<ReadResult> {
        let (appearance, position) = (self.ui.appearance(), self.session.shown().position());
        let side = position.side_to_move();
        let prompt = match (self.session.lesson(), self.session.is_waiting()) {
            (Some(_), true) => "Press Enter to go on> ".to_owned(),
            (Some(kind), false) => format!("{}> ", messages::lesson_name(kind)),
            (None, true) => "Type undo to take it back, or press Enter to play on> ".to_owned(),
            _ if self.session.state().is_over() => "> ".to_owned(),
            _ if appearance.caps.unicode => {
                appearance.tinted(side, format!("{} › ", appearance.glyph(side)))
            }
            _ => appearance.tinted(side, format!("{side}> ")),
        };
        self.ui.console.legal = position.legal_squares();
        self.ui.read(&prompt)
    }

    /// Acts on a line, or on several that were pasted at once.
    pub(super) fn execute_line(&mut self, text: &str) -> io::Result<Flow> {
        let text = text.trim();
        if record::clean(text).trim().is_empty() || text.starts_with('#') && !text.contains('\n') {
            return Ok(Flow::Continue);
        }
        let earlier = self.last_paste.take();
        match action::parse(text) {
            _ if text.contains('\n') => match is_script(text) {
                true => self.ui.console.unread(text),
                false => self.paste(format!("{text}\n"), None)?,
            },
            Some(Ok(action)) => return self.execute(action),
            Some(Err(usage)) => self.ui.say(usage)?,
            None if paste::is_start(text) => {
                let text = self.read_paste(text)?;
                self.paste(text, earlier)?;
            }
            None => {
                let quoted = messages::quoted(text, &self.ui.appearance());
                let advice = match action::suggestion(text) {
                    Some(name) => format!("Did you mean {name}?"),
                    None => "Type a square, such as d3, or help.".to_owned(),
                };
                self.ui.say(format!("{quoted} is not a move or a command. {advice}"))?;
            }
        }
        Ok(Flow::Continue)
    }

    fn execute(&mut self, action: Action) -> io::Result<Flow> {
        let position = self.session.shown().position();
        match action {
            Action::Session(Command::NewGame(players)) => self.new_game(players),
            Action::Session(command @ Command::Comment(_)) => {
                self.send(command).and_then(|()| self.show_comment())
            }
            Action::Session(command) => self.send(command),
            Action::Moves if self.session.shown().is_over() => self.ui.say(messages::NO_MOVES),
            Action::Moves => self.ui.say(messages::legal_moves(position)),
            Action::Board => self.show_board(),
            Action::Square(square) => self.ui.say(messages::square(position, square)),
            Action::Row(row) => self.ui.say(messages::row(position, row)),
            Action::Column(column) => self.ui.say(messages::column(position, column)),
            Action::History => self.show_history(),
            Action::Drill(color, opening) => self.start_drill(color, &opening),
            Action::Puzzles => self.start_lesson(LessonRequest::OwnPuzzles),
            Action::Variations => self.list_variations(),
            Action::ShowComment => self.show_comment(),
            Action::Levels => self.list_levels(),
            Action::Games => self.list_games(),
            Action::Resume(number) => self.resume(number),
            Action::Save(file) => self.save(&file),
            Action::Load(file) => self.load(&file),
            Action::Settings => self.list_settings(),
            Action::Set(key, value) => self.set_and_confirm(key, &value),
            Action::Rules => self.ui.say(help::RULES),
            Action::Help => self.ui.say(help::HELP),
            Action::StudyHelp => self.ui.say(help::STUDY),
            Action::Quit => return Ok(Flow::Quit),
        }?;
        Ok(Flow::Continue)
    }
}

/// Whether a line declines the coach's offer. A move does too, but is not played: the person has
/// not seen the reply.
fn plays_on(text: &str) -> bool {
    ["", "no", "n"].contains(&&*action::normalize(text))
        || matches!(action::parse(text), Some(Ok(Action::Session(Command::Play(_)))))
}

/// Whether pasted lines are to be executed one by one, rather than read as one game.
fn is_script(text: &str) -> bool {
    let mut actions = text.lines().filter_map(|line| action::parse(line)?.ok()).peekable();
    actions.peek().is_some()
        && (actions.any(|action| !matches!(action, Action::Session(Command::Play(_))))
            || record::parse(text).is_err())
}
