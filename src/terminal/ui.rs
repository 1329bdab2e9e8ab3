//! Showing text and boards, in the way that the settings and the terminal call for.

use std::io;

use antumbra_core::engine::Line;
use antumbra_core::game::Turn;
use antumbra_core::record;
use antumbra_study::session::GameState;
use antumbra_study::settings::Settings;
use textwrap::{WordSeparator, WordSplitter, WrapAlgorithm};

use super::appearance::Appearance;
use super::console::{self, Console, ReadResult};
use super::{draw, messages};

pub(super) struct Ui {
    pub(super) console: Console,
    /// The stored settings, under this run's options.
    pub(super) settings: Settings,
    /// What is to be said before the next prompt, where no board can scroll it away.
    pub(super) notices: Vec<String>,
    /// The rows that the board must leave free for them, beyond the usual one.
    pub(super) reserved_rows: usize,
}

impl Ui {
    pub(super) fn appearance(&mut self) -> Appearance {
        let appearance = Appearance::new(self.console.caps, self.settings, self.console.size());
        Appearance { rows: appearance.rows.saturating_sub(self.reserved_rows), ..appearance }
    }

    /// Writes lines that may quote anybody's text.
    pub(super) fn say(&mut self, text: impl AsRef<str>) -> io::Result<()> {
        let appearance = self.appearance();
        let lines = text.as_ref().lines().map(|line| record::printable(line) + "\n");
        let text: String = lines.collect();
        if !appearance.draws_on_screen() {
            return console::write(&text);
        }
        // Only at spaces, so that a path or a score such as 33-31 stays whole.
        let wrapping = textwrap::Options::new(appearance.columns)
            .word_separator(WordSeparator::AsciiSpace)
            .word_splitter(WordSplitter::NoHyphenation)
            .wrap_algorithm(WrapAlgorithm::FirstFit)
            .break_words(false);
        console::write(&textwrap::fill(&text, wrapping))
    }

    /// Says this now or, on a screen, after the board that would scroll it away.
    pub(super) fn notify(&mut self, text: impl Into<String>) -> io::Result<()> {
        self.notices.push(text.into());
        if self.appearance().draws_on_screen() { Ok(()) } else { self.flush_notices() }
    }

    pub(super) fn flush_notices(&mut self) -> io::Result<()> {
        std::mem::take(&mut self.notices).into_iter().try_for_each(|notice| self.say(notice))
    }

    pub(super) fn read(&mut self, prompt: &str) -> io::Result<ReadResult> {
        self.flush_notices()?;
        let appearance = self.appearance();
        self.console.read(prompt, &appearance)
    }

    /// Shows the board with `hints` on it, and a status line that tells of `turns`.
    pub(super) fn show_turns(
        &mut self,
        state: &GameState,
        turns: &[Turn],
        hints: &[Line],
    ) -> io::Result<()> {
        let appearance = self.appearance();
        if !self.settings.screen_reader {
            console::write(&draw::board(state, hints, &appearance))?;
        }
        self.say(messages::status(state, turns, &appearance))
    }

    /// Reads out every row.
    pub(super) fn read_out(&mut self, state: &GameState) -> io::Result<()> {
        (0..8).try_for_each(|row| self.say(messages::row(state.position(), row)))
    }

    /// Shows the game as it stands.
    pub(super) fn show(&mut self, state: &GameState) -> io::Result<()> {
        self.show_turns(state, state.last_turns(), &[])
    }
}
