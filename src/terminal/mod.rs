//! The typed game, on a terminal or a pipe: a front end for [`Session`].
//!
//! `repl` reads lines, `action` parses them, and `app` sends the commands and shows the events. The
//! rules of play are all the session's.

mod action;
mod app;
mod appearance;
mod autosave;
mod completion;
mod console;
mod draw;
mod files;
#[cfg(any(test, fuzzing))]
pub(crate) mod fuzz;
mod handlers;
mod help;
mod lessons;
mod menu;
mod messages;
mod paste;
mod progress;
mod repl;
mod ui;

use std::io;

use antumbra_core::board::Color;
use antumbra_core::engine::{Engine, Level, OpeningGenerator, Options, Query};
use antumbra_core::record::{Encoding, Record};
use antumbra_study::session::{Players, Session, SessionConfig, StartOptions, Worker};
use antumbra_study::settings::Settings;
use rand::TryRngCore;
use rand::rngs::OsRng;

pub(crate) use appearance::Capabilities;
pub(crate) use console::Input;
pub(crate) use lessons::LessonRequest;

use crate::system::home;
use app::App;
use autosave::Autosave;
use console::Console;
use repl::Flow;
use ui::Ui;

/// What the command line asks for.
#[derive(Clone, Debug, Default)]
pub(crate) struct PlayOptions {
    pub(crate) start: StartOptions,
    /// The players, if an option chose them.
    pub(crate) players: Option<Players>,
    pub(crate) resume: bool,
    /// The game to start from.
    pub(crate) game: Option<Record>,
    /// The level and the limits that were given.
    pub(crate) limits: Query,
    /// That of the files to load, if it is not to be guessed.
    pub(crate) encoding: Option<Encoding>,
    /// A lesson to give, and no game.
    pub(crate) lesson: Option<LessonRequest>,
}

/// Plays until the person leaves. `adjust` lays this run's options over the stored settings.
pub(crate) fn run(
    play: PlayOptions,
    adjust: impl FnOnce(&mut Settings),
    options: Options,
    input: Input,
) -> anyhow::Result<()> {
    let engine = Engine::new(&options)?;
    let seed = options.seed.map_or_else(|| OsRng.try_next_u64(), Ok)?;
    let openings = play.start.random.then(|| OpeningGenerator::new(options)).transpose()?;
    let (mut autosave, mut notices) = (Autosave::new(home::folder()), Vec::new());
    let mut settings = autosave.load_settings(&mut notices);
    adjust(&mut settings);
    let adaptive = autosave.load_progress(&mut notices).adaptive();
    let session = Session::new(SessionConfig {
        players: play.players.unwrap_or(Players::Person(Color::Black)),
        start: play.start,
        limits: play.limits,
        settings,
        adaptive,
        book: engine.book().clone(),
        seed,
    });
    let ui = Ui { console: Console::open(input)?, settings, notices, reserved_rows: 0 };
    let mut app = App::new(session, Worker::new(engine, openings), ui, autosave);
    app.encoding = play.encoding;
    if start_first_game(&mut app, play, adaptive)? == Flow::Continue {
        app.repl()?;
    }
    Ok(())
}

fn start_first_game(app: &mut App, play: PlayOptions, adaptive: Level) -> io::Result<Flow> {
    let is_unspecified = play.players.is_none() && play.start == StartOptions::default();
    if let Some(lesson) = play.lesson {
        app.start_lesson(lesson)?;
    } else if play.resume {
        match app.autosave.load_game(None, &mut app.ui.notices) {
            Ok((mut game, slot)) => {
                game.state.set_players(play.players.unwrap_or(game.state.players));
                // Limits last for one run, so they must not change the level that is saved.
                play.limits
                    .level
                    .into_iter()
                    .for_each(|level| game.state.set_level(level, adaptive));
                app.open_stored(game, slot)?;
            }
            Err(why) => {
                app.ui.notices.push(why);
                app.new_game(None)?;
            }
        }
    } else if let Some(record) = play.game {
        let mut state = app.session.import(record);
        if let Some(players) = play.players.filter(|_| state.attribution().is_some()) {
            state.set_players(players);
        }
        app.open(state, None, "Set up the position.")?;
    } else if app.ui.console.interactive && is_unspecified {
        return app.menu();
    } else {
        app.new_game(None)?;
    }
    Ok(Flow::Continue)
}
