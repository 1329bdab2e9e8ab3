//! The menu that a terminal starts with.

use std::io;

use super::command::{self, Command};
use super::console::{self, Typed};
use super::session::{Flow, Session};
use super::settings::Name;
use super::table::Players;
use super::{pages, paste, words};
use antumbra_core::board::Color;
use antumbra_study::wording::count;

/// The unfinished games that the menu shows.
const SHOWN: usize = 5;

impl Session {
    /// Asks until a game is on the table, or the person leaves.
    pub(super) fn menu(&mut self) -> io::Result<Flow> {
        self.show_menu()?;
        while !self.begun {
            let Some(line) = self.ask("Choose")? else { return Ok(Flow::Quit) };
            match command::plain(&line).trim_end_matches('.') {
                "" => self.new_game(None)?,
                "1" | "resume" => self.choose_saved_game()?,
                "2" | "vs" | "machine" | "vs machine" => self.choose_opponent()?,
                "3" | "two" | "pass and play" => self.new_game(Some(Players::Two))?,
                "4" => self.list_settings()?,
                "5" => self.say(pages::RULES)?,
                "menu" => self.show_menu()?,
                _ => match command::parse(&line) {
                    Some(Ok(Command::Quit)) => return Ok(Flow::Quit),
                    Some(Ok(command)) if needs_a_game(&command) => {
                        self.console.unread(&line);
                        self.new_game(None)?;
                    }
                    None if !paste::begins(&line) && command::suggestion(&line).is_none() => {
                        self.show_menu()?;
                        let typed = words::quoted(line.trim(), &self.look());
                        self.say(format!("{typed} is not on the menu."))?;
                    }
                    _ => _ = self.obey(&line)?,
                },
            }
        }
        Ok(Flow::Continue)
    }

    fn show_menu(&mut self) -> io::Result<()> {
        let (games, look) = (self.unfinished(), self.look());
        let title = match look.can.unicode {
            true => {
                let [sun, moon] = Color::BOTH.map(|color| look.disc(color, None));
                format!("\n {sun} {} {moon}  Othello\n\n", look.bold("A N T U M B R A"))
            }
            false => "Antumbra: Othello\n\n".to_owned(),
        };
        let item = |number: u8, name: &str, about: &str| {
            let about = if look.settings.screen_reader {
                format!(": {about}")
            } else {
                format!("{:1$}{about}", "", 16 - name.len())
            };
            format!("  {}  {}{about}\n", look.tinted(Color::Black, number), look.bold(name))
        };
        let listed =
            games.iter().take(SHOWN).map(|game| format!("       {}\n", words::saved_game(game)));
        let page = [
            title,
            item(1, "Resume", &count(games.len(), "unfinished game")),
            listed.collect(),
            item(2, "Vs machine", "choose a level and a colour"),
            item(3, "Pass and play", "two people at one keyboard"),
            item(4, "Settings", "marks, sound, theme, screen reader, coach"),
            item(5, "Rules", "how to play, with strategy tips"),
        ];
        console::write(&(page.concat() + "\n"))?;
        self.say(format!(
            "Type a number, or press Enter to start at once.\n{} Moves are typed as squares, such as d3.",
            words::players(&self.table, &look),
        ))
    }

    /// An answer, or `None` after Ctrl-C or the end of input.
    fn ask(&mut self, question: &str) -> io::Result<Option<String>> {
        loop {
            let prompt = format!("{}> ", self.look().bold(question));
            match self.read(&prompt)? {
                Typed::Text(text) => return Ok(Some(text)),
                Typed::Unusable(why) => self.say(why)?,
                Typed::CtrlC | Typed::End => return Ok(None),
            }
        }
    }

    /// An answer to one of the menu's own questions, or `None` to go back to the menu.
    fn follow_up(&mut self, question: &str) -> io::Result<Option<String>> {
        let answer = self.ask(question)?;
        if let Some(text) = &answer
            && command::parse(text) == Some(Ok(Command::Quit))
        {
            self.console.unread(text);
            return Ok(None);
        }
        Ok(answer.as_deref().map(command::plain))
    }

    fn choose_saved_game(&mut self) -> io::Result<()> {
        let games = self.unfinished();
        let [latest, _, ..] = &games[..] else { return self.resume(None) };
        for game in &games {
            self.say(format!("  {}", words::saved_game(game)))?;
        }
        while !self.begun
            && let Some(answer) = self.follow_up(&format!("Which game? [{}]", latest.number))?
        {
            match answer.trim_start_matches("game").trim().parse() {
                Ok(number) => self.resume(Some(number))?,
                Err(_) if answer.is_empty() => self.resume(Some(latest.number))?,
                Err(_) => self.say("Type a game's number, or press Enter for the latest.")?,
            }
        }
        Ok(())
    }

    fn choose_opponent(&mut self) -> io::Result<()> {
        self.say(pages::LEVELS)?;
        loop {
            let Some(level) = self.follow_up(&format!("Level? [{}]", self.table.level))? else {
                return Ok(());
            };
            if level.is_empty() || self.set(Name::Level, &level)? {
                break;
            }
        }
        let [black, white] = Color::BOTH.map(|color| self.look().full_name(color));
        self.say(format!("{black} moves first, and {white} second."))?;
        while let Some(answer) = self.follow_up("Your colour, black or white? [black]")? {
            if let Some(color) =
                command::color(&answer).or(answer.is_empty().then_some(Color::Black))
            {
                return self.new_game(Some(Players::Person(color)));
            }
        }
        Ok(())
    }
}

fn needs_a_game(command: &Command) -> bool {
    use Command::*;
    !matches!(
        command,
        New(_) | Levels | Games | Resume(_) | Load(_) | Settings | Set(..) | Rules | Help
    )
}
