//! The options that choose games, which several commands share.

use std::io::{self, Write};
use std::path::PathBuf;

use antumbra_core::board::Color;
use antumbra_core::book::names;
use antumbra_core::game::Game;
use antumbra_core::record::Encoding;
use antumbra_study::filter::{Date, GameFilter, NamePattern};
use antumbra_study::games;
use antumbra_study::players::PERSON;
use antumbra_study::review::GameSource;
use antumbra_study::wording::list;
use clap::ValueEnum;

use crate::input::{self, Origin, Selection};
use crate::saves;

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Filters")]
pub(super) struct FilterArgs {
    /// Only this player's games; whole words of the name are enough, in any case
    #[arg(long, value_name = "NAME")]
    pub(super) player: Option<NamePattern>,
    /// Only those in which the player had this side
    #[arg(long = "as", value_name = "COLOR", ignore_case = true)]
    side: Option<Side>,
    /// Only those against this player
    #[arg(long, value_name = "NAME")]
    opponent: Option<NamePattern>,
    /// Only those of this year, month or day, or later, as in 2024 or 2024-03-11
    #[arg(long, value_name = "DATE")]
    since: Option<Date>,
    /// Only those of this year, month or day, or earlier
    #[arg(long, value_name = "DATE")]
    until: Option<Date>,
    /// Only those of an event with these words in its name
    #[arg(long, value_name = "WORDS")]
    event: Option<String>,
    /// Only those that reach this opening, given by its name or its moves
    #[arg(long, value_name = "OPENING", value_parser = line)]
    opening: Option<Game>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(super) enum Side {
    #[value(alias = "sol")]
    Black,
    #[value(alias = "luna")]
    White,
}

impl From<Side> for Color {
    fn from(side: Side) -> Color {
        Color::BOTH[side as usize]
    }
}

/// An opening's name, or moves.
pub(super) fn line(text: &str) -> Result<Game, String> {
    games::parse(text).map(|record| record.game).map_err(|error| {
        match text.contains(|c: char| c.is_ascii_digit()) {
            true => error.to_string(),
            false => {
                format!("expected moves, or one of {}", list(names::all().iter().map(|it| it.name)))
            }
        }
    })
}

impl FilterArgs {
    pub(super) fn filter(&self) -> GameFilter {
        let mut filter = GameFilter::default();
        (filter.player, filter.opponent) = (self.player.clone(), self.opponent.clone());
        (filter.since, filter.until, filter.event) =
            (self.since.clone(), self.until.clone(), self.event.clone());
        (filter.color, filter.opening) =
            (self.side.map(Color::from), self.opening.as_ref().map(Game::position));
        filter
    }

    pub(super) fn select(
        &self,
        files: &[PathBuf],
        encoding: Option<Encoding>,
    ) -> anyhow::Result<Selection> {
        Ok(Selection::new(input::expand_folders(files)?, self.filter(), encoding))
    }

    /// As [`FilterArgs::select`], but with no files it takes the games played here, earliest first.
    pub(super) fn select_or_own(
        &self,
        files: &[PathBuf],
        encoding: Option<Encoding>,
    ) -> anyhow::Result<Selection> {
        if !files.is_empty() {
            return self.select(files, encoding);
        }
        let mut filter = self.filter();
        if filter.color.is_some() && filter.player.is_none() {
            filter.player = format!("={PERSON}").parse().ok();
        }
        let mut selection = Selection::new(Vec::new(), filter, encoding);
        let place = |(number, record): (u32, _)| {
            (Origin { source: GameSource::Own, number: number.into() }, record)
        };
        selection.stored = saves::own_games(warn).into_iter().rev().map(place).collect();
        Ok(selection)
    }
}

pub(super) fn warn(warning: &str) {
    let _ = writeln!(io::stderr(), "warning: {warning}");
}
