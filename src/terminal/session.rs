//! One run of the game: reading commands, and showing what comes of them.

use std::collections::HashSet;
use std::io;
use std::path::PathBuf;

use rand_xoshiro::Xoshiro256PlusPlus;

use super::command::{self, Command};
use super::console::{self, Console, Typed};
use super::look::Look;
use super::saves::Slot;
use super::settings::{self, Name, Settings};
use super::table::Table;
use super::think::Thinker;
use super::{Opening, draw, pages, paste, words};
use antumbra_core::board::Move;
use antumbra_core::engine::OpeningGenerator;
use antumbra_core::engine::{Line, Query};
use antumbra_core::game::{Game, Turn};
use antumbra_core::record::{self, Format, Record};

#[derive(PartialEq, Eq)]
pub(super) enum Flow {
    Continue,
    Quit,
}

pub(super) struct Session {
    pub(super) console: Console,
    pub(super) thinker: Thinker,
    /// The stored settings, under this run's options.
    pub(super) settings: Settings,
    pub(super) opening: Opening,
    /// Where each new game's first moves come from, if they are random.
    pub(super) dealer: Option<OpeningGenerator>,
    pub(super) rng: Xoshiro256PlusPlus,
    /// The limits that this run's options put on every search.
    pub(super) limits: Query,
    /// Whether those limits were given with no level, and so take the place of `eclipse`.
    pub(super) limits_alone: bool,
    pub(super) table: Table,
    /// Whether a game has been shown yet.
    pub(super) begun: bool,
    /// The automatic passes since a person last moved. So many typed ones are ignored.
    pub(super) passes: usize,
    /// The last line's paste, which this line may continue.
    pub(super) pasted: Option<String>,
    /// What is to be said before the next prompt, where no board can scroll it away.
    pub(super) notices: Vec<String>,
    pub(super) home: Option<PathBuf>,
    /// The game's file, once it has one.
    pub(super) slot: Option<Slot>,
    /// Whether the last autosave worked.
    pub(super) kept: bool,
    /// Whether a failure to write has been reported.
    pub(super) warned: bool,
    /// The faulty files that have been reported.
    pub(super) reported: HashSet<PathBuf>,
    /// The file that `save` last wrote.
    pub(super) written: Option<PathBuf>,
}

impl Session {
    pub(super) fn look(&mut self) -> Look {
        Look::new(self.console.can, self.settings, self.console.size())
    }

    /// Writes lines that may quote anybody's text.
    pub(super) fn say(&mut self, text: impl AsRef<str>) -> io::Result<()> {
        let look = self.look();
        let lines = text.as_ref().lines().map(|line| record::printable(line) + "\n");
        let text: String = lines.collect();
        match look.draws_on_screen() {
            true => console::write(&console::wrapped(&text, look.columns)),
            false => console::write(&text),
        }
    }

    /// Says this now or, on a screen, after the board that would scroll it away.
    pub(super) fn tell(&mut self, text: impl Into<String>) -> io::Result<()> {
        self.notices.push(text.into());
        if self.look().draws_on_screen() { Ok(()) } else { self.say_notices() }
    }

    fn say_notices(&mut self) -> io::Result<()> {
        std::mem::take(&mut self.notices).into_iter().try_for_each(|notice| self.say(notice))
    }

    pub(super) fn read(&mut self, prompt: &str) -> io::Result<Typed> {
        self.say_notices()?;
        let look = self.look();
        self.console.read(prompt, &look)
    }

    /// Shows the board, and a status line that tells of `turns`.
    pub(super) fn show(&mut self, turns: &[Turn], hints: &[Line]) -> io::Result<()> {
        let look = self.look();
        if !look.settings.screen_reader {
            console::write(&draw::board(&self.table, hints, &look))?;
        }
        self.say(words::status(&self.table, turns, &look))
    }

    /// Shows the game as it stands.
    pub(super) fn show_latest(&mut self, hints: &[Line]) -> io::Result<()> {
        let latest = self.table.latest().to_vec();
        self.show(&latest, hints)
    }

    /// Takes commands until the person leaves.
    pub(super) fn converse(&mut self) -> io::Result<()> {
        let mut leaving = false;
        loop {
            self.console.legal = self.table.position().legal_squares();
            let prompt = self.prompt();
            let was_leaving = std::mem::take(&mut leaving);
            match self.read(&prompt)? {
                Typed::Text(text) if self.obey(&text)? == Flow::Quit => break,
                Typed::Text(_) => {}
                Typed::Unusable(why) => self.say(why)?,
                Typed::CtrlC if !was_leaving => {
                    leaving = true;
                    self.say("To leave, type quit or press Ctrl-C again.")?;
                }
                Typed::CtrlC | Typed::End => break,
            }
        }
        if self.kept && self.console.interactive && !self.table.is_finished() {
            self.say("The game is saved. To go on with it, run: antumbra play --resume")?;
        }
        Ok(())
    }

    fn prompt(&mut self) -> String {
        let (look, position) = (self.look(), self.table.position());
        let side = position.side_to_move();
        match look.can.unicode {
            _ if position.is_over() => "> ".to_owned(),
            true => look.tinted(side, format!("{} › ", look.glyph(side))),
            false => look.tinted(side, format!("{side}> ")),
        }
    }

    /// Acts on a line, or on several that were pasted at once.
    pub(super) fn obey(&mut self, text: &str) -> io::Result<Flow> {
        let text = text.trim();
        if record::clean(text).trim().is_empty() || text.starts_with('#') && !text.contains('\n') {
            return Ok(Flow::Continue);
        }
        let earlier = self.pasted.take();
        match command::parse(text) {
            _ if text.contains('\n') => match is_script(text) {
                true => self.console.unread(text),
                false => self.paste(format!("{text}\n"), None)?,
            },
            Some(Ok(command)) => return self.run(command),
            Some(Err(usage)) => self.say(usage)?,
            None if paste::begins(text) => {
                let text = self.gather(text)?;
                self.paste(text, earlier)?;
            }
            None => {
                let quoted = words::quoted(text, &self.look());
                let advice = match command::suggestion(text) {
                    Some(name) => format!("Did you mean {name}?"),
                    None => "Type a square, such as d3, or help.".to_owned(),
                };
                self.say(format!("{quoted} is not a move or a command. {advice}"))?;
            }
        }
        Ok(Flow::Continue)
    }

    pub(super) fn run(&mut self, command: Command) -> io::Result<Flow> {
        let position = self.table.position();
        match command {
            Command::Play(Move::Play(square)) => self.play(square),
            Command::Play(Move::Pass) => self.pass(),
            Command::Undo => self.step(self.table.previous(), "There is no move of yours to undo."),
            Command::Redo => self.step(self.table.next(), "There is no move to redo."),
            Command::Goto(moves) => self.goto(moves),
            Command::New(players) => self.new_game(players),
            Command::Hint(moves) => self.hint(moves),
            Command::Moves => self.say(words::legal_moves(position)),
            Command::Board => self.board(),
            Command::Square(square) => self.say(words::square(position, square)),
            Command::Row(row) => self.say(words::row(position, row)),
            Command::Column(column) => self.say(words::column(position, column)),
            Command::History => self.history(),
            Command::Review => self.review(),
            Command::Drill(color, opening) => self.drill(color, &opening),
            Command::Levels => self.list_levels(),
            Command::Swap => self.swap(),
            Command::Go => self.go(),
            Command::Games => self.list_games(),
            Command::Resume(number) => self.resume(number),
            Command::Save(file) => self.save(&file),
            Command::Load(file) => self.load(&file),
            Command::Settings => self.list_settings(),
            Command::Set(name, value) => self.change(name, &value),
            Command::Rules => self.say(pages::RULES),
            Command::Help => self.say(pages::HELP),
            Command::Quit => return Ok(Flow::Quit),
        }?;
        Ok(Flow::Continue)
    }

    fn board(&mut self) -> io::Result<()> {
        if self.settings.screen_reader {
            let position = self.table.position();
            (0..8).try_for_each(|row| self.say(words::row(position, row)))?;
        }
        self.show_latest(&[])
    }

    fn history(&mut self) -> io::Result<()> {
        let game = self.table.game();
        let text = Format::Transcript.text(&Record::new(game.clone()));
        if *game == Game::default() {
            return self.say("No moves have been played.");
        }
        if self.settings.screen_reader && !game.turns().is_empty() {
            let said = |turn: &Turn| format!("{} {}", turn.before.side_to_move(), turn.mv);
            return self.say(game.turns().iter().map(said).collect::<Vec<_>>().join(", ") + ".");
        }
        // Unwrapped, so that it can be copied as one line.
        console::write(&text)
    }

    fn change(&mut self, name: Name, value: &str) -> io::Result<()> {
        if !self.set(name, value)? {
            return Ok(());
        }
        if self.begun && matches!(name, Name::Marks | Name::Theme | Name::ScreenReader) {
            self.show_latest(&[])?;
        }
        self.say(format!("Set {} to {}.", settings::word(&name), self.settings.get(name)))
    }
}

/// Whether pasted lines are to be obeyed one by one, rather than read as one game.
fn is_script(text: &str) -> bool {
    let mut commands = text.lines().filter_map(|line| command::parse(line)?.ok()).peekable();
    commands.peek().is_some()
        && (commands.any(|command| !matches!(command, Command::Play(_)))
            || record::parse(text).is_err())
}
