//! Antumbra, an Othello engine.
//!
//! [`board`] has squares, positions and scores, [`game`] has the history of a game, [`record`]
//! reads and writes games, [`book`] has opening books, [`engine`] chooses moves, analyses and
//! solves, and [`review`] finds where a game was lost. With `default-features = false`, the command
//! line's dependencies are not built.
//!
//! # Play a game
//!
//! ```
//! use antumbra::board::Color;
//! use antumbra::engine::{Engine, Level, Options, Query, Stop};
//! use antumbra::game::Game;
//!
//! let mut options = Options::default();
//! options.seed = Some(1);
//! let (mut engine, mut game) = (Engine::new(&options)?, Game::default());
//! while game.outcome().is_none() {
//!     let level = match game.position().side_to_move() {
//!         Color::Black => Level::Depth(4),
//!         Color::White => Level::Dawn,
//!     };
//!     let choice = engine.choose(game.position(), &Query::at(level), &Stop::new(), |_| {});
//!     game.play(choice.mv)?;
//! }
//! assert_eq!(game.outcome().and_then(|outcome| outcome.winner()), Some(Color::Black));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Search, with progress and cancellation
//!
//! ```
//! use std::sync::mpsc;
//!
//! use antumbra::board::Position;
//! use antumbra::engine::{Engine, Level, Options, Query, Stop};
//!
//! let (mut engine, stop) = (Engine::new(&Options::default())?, Stop::new());
//! let (sender, progress) = mpsc::channel();
//! let search = std::thread::spawn({
//!     let (stop, endless) = (stop.clone(), Query::at(Level::EXACT));
//!     move || engine.analyze(Position::START, &endless, &stop, |so_far| _ = sender.send(so_far.clone()))
//! });
//! for so_far in progress.iter().take_while(|so_far| so_far.depth < 8) {
//!     println!("depth {}: {}", so_far.depth, so_far.verdict);
//! }
//! stop.raise();
//! assert!(search.join().unwrap().depth >= 8);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Solve
//!
//! ```
//! use antumbra::board::{Discs, Square};
//! use antumbra::engine::{Engine, Level, Options, Query, Stop};
//!
//! let board = "--OX-OO---OOOO-X-OOOO-OX-OOOOOXXXOOXXOXX-OOOOOOXXOXX-O-XO--XXXXX X";
//! let position = antumbra::record::parse(board)?.game.position();
//! let mut engine = Engine::new(&Options::default())?;
//! let found = engine.analyze(position, &Query::at(Level::EXACT), &Stop::new(), |_| {});
//! assert_eq!(found.verdict.exact(), Discs::new(32));
//! assert_eq!(found.best().map(|line| line.mv), Some(Square::G7.into()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Read a file of games
//!
//! ```
//! use antumbra::record::Reader;
//!
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("games.txt");
//! std::fs::write(&path, "f5d6c3\nf5a1\nd3c3b3d2e1d6d7e3f4\n")?;
//! let mut lengths = Vec::new();
//! for record in Reader::open(&path)? {
//!     match record {
//!         Ok(record) => lengths.push(record.game.turns().len()),
//!         // A bad game spoils only itself.
//!         Err(error) => eprintln!("{error}"),
//!     }
//! }
//! assert_eq!(lengths, [3, 9]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[doc(inline)]
pub use antumbra_core::{board, book, engine, game, record};
#[doc(inline)]
pub use antumbra_study::review;

// The layers, from the bottom up. A module imports only from those listed before it.
#[cfg(feature = "cli")]
mod system;

#[cfg(feature = "cli")]
mod saves;

#[cfg(feature = "cli")]
mod report;

#[cfg(feature = "cli")]
mod checkpoint;

#[cfg(feature = "cli")]
mod arena;

#[cfg(feature = "cli")]
mod terminal;

#[cfg(feature = "cli")]
mod input;

#[cfg(feature = "cli")]
mod protocol;

#[cfg(all(feature = "cli", any(test, fuzzing)))]
pub mod fuzz;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
