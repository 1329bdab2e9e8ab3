//! Choosing moves, analysing positions and solving endings.
//!
//! Calls block. To stay responsive, run them on a thread and keep a clone of their [`Stop`].

#[cfg(feature = "threads")]
#[doc(hidden)]
pub mod batch;
#[doc(hidden)]
pub mod bench;
mod book_play;
mod casual;
mod error;
mod leaf_search;
mod level;
mod limits;
mod openings;
mod options;
mod player;
mod query;
mod skill;
mod variety;

pub use crate::eval::{Network, WeightsError};
pub use crate::search::{Analysis, Bounds, Line, Stop};
#[doc(hidden)]
pub use casual::at_sight;
pub use error::EngineError;
pub use level::{Level, LevelError};
#[doc(hidden)]
pub use openings::{OpeningCriteria, OpeningGenerator};
pub use options::Options;
pub use player::{Choice, Engine};
pub use query::Query;
