//! The menu that a terminal starts with.

use std::io;

use antumbra_core::board::Color;
use antumbra_study::session::{Command, Players};
use antumbra_study::settings::SettingKey;
use antumbra_study::wording::count;

use super::action::{self, Action};
use super::app::App;
use super::console::{self, ReadResult};
use super::repl::Flow;
use super::{help, messages, paste};

/// The unfinished games that the menu shows.
const SHOWN: usize = 5;

impl App {
    /// Asks until a game has started, or the person leaves.
    pub(super) fn menu(&mut self) -> io::Result<Flow> {
        self.show_menu()?;
        while !self.started {
            let Some(line) = self.ask("Choose")? else { return Ok(Flow::Quit) };
            match action::normalize(&line).trim_end_matches('.') {
                "" => self.new_game(None)?,
                "1" | "resume" => self.choose_saved_game()?,
                "2" | "vs" | "machine" | "vs machine" => self.choose_opponent()?,
                "3" | "two" | "pass and play" => self.new_game(Some(Players::Two))?,
                "4" => self.list_settings()?,
                "5" => self.ui.say(help::RULES)?,
                "6" => self.ui.console.unread("tutorial"),
                "7" => self.ui.console.unread("puzzles"),
                "menu" => self.show_menu()?,
                _ => match action::parse(&line) {
                    Some(Ok(Action::Quit)) => return Ok(Flow::Quit),
                    Some(Ok(action)) if needs_a_game(&action) => {
                        self.ui.console.unread(&line);
                        self.new_game(None)?;
                    }
                    None if !paste::is_start(&line) && action::suggestion(&line).is_none() => {
                        self.show_menu()?;
                        let typed = messages::quoted(line.trim(), &self.ui.appearance());
                        self.ui.say(format!("{typed} is not on the menu."))?;
                    }
                    _ => _ = self.execute_line(&line)?,
                },
            }
        }
        Ok(Flow::Continue)
    }

    fn show_menu(&mut self) -> io::Result<()> {
        let (games, appearance) =
            (self.autosave.unfinished(&mut self.ui.notices), self.ui.appearance());
        let title = match appearance.caps.unicode {
            true => {
                let [sun, moon] = Color::BOTH.map(|color| appearance.disc(color, None));
                format!("\n {sun} {} {moon}  Othello\n\n", appearance.bold("A N T U M B R A"))
            }
            false => "Antumbra: Othello\n\n".to_owned(),
        };
        let item = |number: u8, name: &str, about: &str| {
            let about = if appearance.settings.screen_reader {
                format!(": {about}")
            } else {
                format!("{:1$}{about}", "", 16 - name.len())
            };
            format!(
                "  {}  {}{about}\n",
                appearance.tinted(Color::Black, number),
                appearance.bold(name)
            )
        };
        let listed =
            games.iter().take(SHOWN).map(|game| format!("       {}\n", messages::saved_game(game)));
        let page = [
            title,
            item(1, "Resume", &count(games.len(), "unfinished game")),
            listed.collect(),
            item(2, "Vs machine", "choose a level and a colour"),
            item(3, "Pass and play", "two people at one keyboard"),
            item(4, "Settings", "marks, sound, theme, screen reader, coach"),
            item(5, "Rules", "how to play, with strategy tips"),
            item(6, "Tutorial", "the rules and the tips, on the board"),
            item(7, "Puzzles", "the moves that you missed in your games"),
        ];
        console::write(&(page.concat() + "\n"))?;
        self.ui.say(format!(
            "Type a number, or press Enter to start at once.\n{} Moves are typed as squares, such as d3.",
            messages::players(self.session.state(), &appearance),
        ))
    }

    /// An answer, or `None` after Ctrl-C or the end of input.
    fn ask(&mut self, question: &str) -> io::Result<Option<String>> {
        loop {
            let prompt = format!("{}> ", self.ui.appearance().bold(question));
            match self.ui.read(&prompt)? {
                ReadResult::Text(text) => return Ok(Some(text)),
                ReadResult::Invalid(why) => self.ui.say(why)?,
                ReadResult::CtrlC | ReadResult::End => return Ok(None),
            }
        }
    }

    /// An answer to one of the menu's own questions, or `None` to go back to the menu.
    fn follow_up(&mut self, question: &str) -> io::Result<Option<String>> {
        let answer = self.ask(question)?;
        if let Some(text) = &answer
            && matches!(action::parse(text), Some(Ok(Action::Quit)))
        {
            self.ui.console.unread(text);
            return Ok(None);
        }
        Ok(answer.as_deref().map(action::normalize))
    }

    fn choose_saved_game(&mut self) -> io::Result<()> {
        let games = self.autosave.unfinished(&mut self.ui.notices);
        let [latest, _, ..] = &games[..] else { return self.resume(None) };
        for game in &games {
            self.ui.say(format!("  {}", messages::saved_game(game)))?;
        }
        while !self.started
            && let Some(answer) = self.follow_up(&format!("Which game? [{}]", latest.number))?
        {
            match answer.trim_start_matches("game").trim().parse() {
                Ok(number) => self.resume(Some(number))?,
                Err(_) if answer.is_empty() => self.resume(Some(latest.number))?,
                Err(_) => self.ui.say("Type a game's number, or press Enter for the latest.")?,
            }
        }
        Ok(())
    }

    fn choose_opponent(&mut self) -> io::Result<()> {
        self.ui.say(help::LEVELS)?;
        loop {
            let Some(level) =
                self.follow_up(&format!("Level? [{}]", self.session.state().chosen_level()))?
            else {
                return Ok(());
            };
            if level.is_empty() || self.set(SettingKey::Level, &level)? {
                break;
            }
        }
        let [black, white] = Color::BOTH.map(|color| self.ui.appearance().full_name(color));
        self.ui.say(format!("{black} moves first, and {white} second."))?;
        while let Some(answer) = self.follow_up("Your colour, black or white? [black]")? {
            if let Some(color) =
                action::color(&answer).or(answer.is_empty().then_some(Color::Black))
            {
                return self.new_game(Some(Players::Person(color)));
            }
        }
        Ok(())
    }
}

fn needs_a_game(action: &Action) -> bool {
    use Action::*;
    !matches!(
        action,
        Session(Command::NewGame(_))
            | Levels
            | Games
            | Resume(_)
            | Load(_)
            | Settings
            | Set(..)
            | Rules
            | Help
            | StudyHelp
    )
}
