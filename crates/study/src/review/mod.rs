//! Game review: the best alternative to each move, and the discs that the move lost.
//!
//! [`analyze`] searches every position of a game, and returns a [`Review`].
//!
//! ```
//! # mod antumbra { pub use antumbra_core::*; pub use antumbra_study::review; }
//! use antumbra::board::Color;
//! use antumbra::engine::{Engine, Level, Options, Query, Stop};
//! use antumbra::review::{self, ReviewOptions};
//!
//! // White is wiped out in nine moves.
//! let game = antumbra::record::parse("d3c3b3d2e1d6d7e3f4")?.game;
//! let mut engine = Engine::new(&Options::default())?;
//! let options = ReviewOptions::new(Query::at(Level::Depth(4)));
//! let review = review::analyze(&mut engine, &game, &options, &Stop::new(), |_| {});
//!
//! assert_eq!(review.moves.len(), 9);
//! assert!(review.total_loss(Color::White).discs > review.total_loss(Color::Black).discs);
//! for mistake in review.moves.iter().filter(|reviewed| reviewed.is_mistake()) {
//!     println!("{} lost {}; {} was best", mistake.played, mistake.loss, mistake.best.mv);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod averages;
mod game;
mod header;
mod json;
mod moves;
mod position;
mod research;
mod search;

pub use game::Review;
pub use moves::{Loss, ReviewedMove};
pub use position::ReviewedPosition;
pub use search::{ReviewOptions, analyze};

pub(crate) use averages::PhaseTotals;
#[doc(hidden)]
pub use averages::{AverageLosses, PlayerLosses};
#[doc(hidden)]
pub use game::TurningPoint;
#[doc(hidden)]
pub use header::{GameHeader, GameSource};
#[doc(hidden)]
pub use json::ReviewJson;
