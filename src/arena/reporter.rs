//! What a match shows as it runs.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::json::{game_json, summary_json};
use super::referee::FinishedGame;
use super::scoreboard::{Scoreboard, Standings};
use super::text;
use crate::system::output::ignore_broken_pipe;
use antumbra_study::wording::count;

pub(super) struct MatchReporter {
    names: Vec<String>,
    json: bool,
    /// Whether the games and the logs of forfeits are kept in a file.
    has_file: bool,
    bar: ProgressBar,
}

impl MatchReporter {
    pub(super) fn new(names: Vec<String>, json: bool, has_file: bool) -> MatchReporter {
        MatchReporter { names, json, has_file, bar: ProgressBar::hidden() }
    }

    /// Prints words for people, where they cannot spoil the JSON.
    pub(super) fn announce(&self, words: &str) -> io::Result<()> {
        if !self.json {
            return self.print(&format!("{words}\n"));
        }
        self.warn(words);
        Ok(())
    }

    fn print(&self, line: &impl Display) -> io::Result<()> {
        let written = self.bar.suspend(|| writeln!(io::stdout(), "{line}"));
        if self.has_file { ignore_broken_pipe(written) } else { written }
    }

    pub(super) fn warn(&self, words: &str) {
        // The match is worth more than its commentary.
        let _ = self.bar.suspend(|| writeln!(io::stderr(), "{words}"));
    }

    pub(super) fn start(&mut self, standings: &Standings) -> anyhow::Result<()> {
        if standings.games() > 0 {
            self.announce(&format!("Resuming after {}", count(standings.games(), "game")))?;
        }
        // A test has no known length.
        let template = match standings.sprt {
            Some(_) => "{spinner} {pos} played in {elapsed}  {wide_msg}",
            None => "{bar:16} {pos}/{len}, {eta} left  {wide_msg}",
        };
        self.bar = ProgressBar::new(standings.planned.into())
            .with_style(ProgressStyle::with_template(template)?)
            .with_finish(ProgressFinish::AndClear)
            .with_position(standings.games().into());
        self.bar.reset_eta();
        if !self.bar.is_hidden() {
            self.bar.enable_steady_tick(Duration::from_secs(1));
        }
        self.bar.set_message(text::running(standings));
        Ok(())
    }

    pub(super) fn game(&self, played: &FinishedGame, standings: &Standings) -> anyhow::Result<()> {
        let forfeit = text::forfeit(played, &self.names);
        if self.json {
            self.print(&game_json(played, &self.names))?;
        } else if forfeit.is_some() || self.bar.is_hidden() || !io::stdout().is_terminal() {
            self.print(&text::game(played, &self.names))?;
        }
        if let Some(log) = forfeit.filter(|_| !self.has_file && !self.json) {
            self.warn(&log);
        }
        if !self.bar.is_hidden() {
            self.bar.set_position(standings.games().into());
            self.bar.set_message(text::running(standings));
        }
        Ok(())
    }

    /// Counts the games that still wait, prints the summary, and says whether none is missing.
    pub(super) fn finish(&mut self, scoreboard: &mut Scoreboard) -> anyhow::Result<bool> {
        std::mem::replace(&mut self.bar, ProgressBar::hidden()).finish_and_clear();
        while let Some(played) = scoreboard.count_past_gaps() {
            if self.json {
                self.game(&played, scoreboard.standings())?;
            }
        }
        if self.json {
            self.print(&summary_json(scoreboard.standings(), &self.names))?;
        } else {
            self.print(&format!("\n{}", text::summary(scoreboard.standings(), &self.names)))?;
        }
        Ok(scoreboard.is_complete())
    }
}
