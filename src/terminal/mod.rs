//! The typed game, on a terminal or a pipe.

mod coach;
mod command;
mod console;
mod draw;
mod drill;
mod files;
#[cfg(any(test, fuzzing))]
pub(crate) mod fuzz;
mod keeping;
mod kept;
mod look;
mod menu;
mod pages;
mod paste;
mod saves;
mod session;
mod settings;
mod table;
mod think;
mod turns;
mod words;

use std::collections::HashSet;
use std::path::Path;
use std::time::Duration;

use anyhow::Context;
use rand::SeedableRng;

pub(crate) use console::Input;
pub(crate) use look::Abilities;
pub(crate) use settings::{Settings, Theme};

use crate::system::home;
use antumbra_core::board::{Bitboard, Color, Position, Square};
use antumbra_core::engine::OpeningGenerator;
use antumbra_core::engine::{Engine, Level, Options, Query};
use antumbra_core::game::Game;
use antumbra_core::record::{self, Record};
use console::Console;
use saves::Saves;
use session::{Flow, Session};
use table::{Players, Table};
use think::Thinker;

/// How each new game of a run starts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Opening {
    /// Black begins on d4 and e5.
    pub(crate) mirrored: bool,
    /// The first moves are dealt: a random line that favours neither side.
    pub(crate) random: bool,
    /// The corners that the person is given.
    pub(crate) handicap: usize,
    /// The person's colour. In pass and play, it says who has the handicap.
    pub(crate) color: Option<Color>,
}

impl Opening {
    fn game(self, players: Players) -> Game {
        let mut discs = Color::BOTH.map(|color| Position::START.discs(color));
        if self.mirrored {
            discs.reverse();
        }
        let favoured = players.machine().map(|machine| !machine).or(self.color);
        let corners = [Square::A1, Square::H8, Square::H1, Square::A8].into_iter();
        discs[favoured.unwrap_or(Color::Black).index()] |=
            corners.take(self.handicap).collect::<Bitboard>();
        Game::new(Position::new(discs[0], discs[1], Color::Black).unwrap_or(Position::START))
    }
}

/// What the command line asks for.
#[derive(Clone, Debug)]
pub(crate) struct Request {
    pub(crate) opening: Opening,
    pub(crate) two_players: bool,
    pub(crate) resume: bool,
    /// The game to start from.
    pub(crate) game: Option<Record>,
    /// The level and the limits that were given.
    pub(crate) query: Query,
}

impl Request {
    fn players(&self) -> Option<Players> {
        if self.two_players { Some(Players::Two) } else { self.opening.color.map(Players::Person) }
    }
}

/// Plays until the person leaves. `adjust` lays this run's options over the stored settings.
pub(crate) fn run(
    request: Request,
    adjust: impl FnOnce(&mut Settings),
    options: Options,
    input: Input,
) -> anyhow::Result<()> {
    let engine = Engine::new(&options)?;
    let rng = options.seed.map_or_else(SeedableRng::from_os_rng, SeedableRng::seed_from_u64);
    let dealer = request.opening.random.then(|| OpeningGenerator::new(options)).transpose()?;
    let home = home::folder();
    let (mut settings, notice) = home.as_deref().map(keeping::stored_settings).unwrap_or_default();
    adjust(&mut settings);
    let limits = request.query;
    let limits_alone = limits.level.is_none() && limits.has_limit();
    let level = limits.level.or(limits_alone.then_some(Level::Eclipse));
    let players = request.players().unwrap_or(Players::Person(Color::Black));
    let console = Console::open(input)?;
    let mut session = Session {
        thinker: Thinker { engine, ctrl_c: console.ctrl_c() },
        console,
        settings,
        opening: request.opening,
        dealer,
        rng,
        limits,
        limits_alone,
        table: Table::new(Game::default(), players, level.unwrap_or(settings.level)),
        begun: false,
        passes: 0,
        pasted: None,
        notices: notice.into_iter().collect(),
        home,
        slot: None,
        kept: false,
        warned: false,
        reported: HashSet::new(),
        written: None,
    };
    if start(&mut session, request)? == Flow::Continue {
        session.converse()?;
    }
    Ok(())
}

/// Puts the first game on the table.
fn start(session: &mut Session, request: Request) -> std::io::Result<Flow> {
    let players = request.players();
    if request.resume {
        match session.fetch(None) {
            Ok((mut game, slot)) => {
                game.table.players = players.unwrap_or(game.table.players);
                // Limits last for one run, so they must not change the level that is saved.
                game.table.level = request.query.level.unwrap_or(game.table.level);
                session.adopt(game.table, slot, &format!("Resumed game {}.", game.number))?;
            }
            Err(why) => {
                session.notices.push(why);
                session.new_game(None)?;
            }
        }
    } else if let Some(game) = request.game {
        session.adopt(session.table_for(game), None, "Set up the position.")?;
    } else if session.console.interactive
        && players.is_none()
        && request.opening == Opening::default()
    {
        return session.menu();
    } else {
        session.new_game(None)?;
    }
    Ok(Flow::Continue)
}

/// The latest game played here, finished or not. `warn` hears of each file that will not open.
pub(crate) fn latest_game(mut warn: impl FnMut(&str)) -> anyhow::Result<Record> {
    let home = home::folder().context("there is no home folder: set ANTUMBRA_HOME")?;
    let games =
        Saves::in_home(&home).list(|path, fault| warn(&record::printable(&fault.deal_with(path))));
    let played = games.into_iter().find_map(|game| played(game.table, game.time));
    played.with_context(|| format!("no game has been played in {} yet", home.display()))
}

/// The game in one of the home folder's files, if `path` is named as one and a move was played.
pub(crate) fn saved_game(path: &Path) -> Result<Option<Record>, kept::Fault> {
    let saved = if saves::is_named_as_one(path) { saves::read(path)? } else { None };
    Ok(saved.and_then(|(table, time)| played(table, time)))
}

fn played(table: Table, saved: Duration) -> Option<Record> {
    (table.played() > 0).then(|| files::to_record(&table, std::time::UNIX_EPOCH + saved))
}
