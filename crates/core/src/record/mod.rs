//! Reading and writing games and positions.
//!
//! [`Reader`] streams the games of a file, [`parse`] reads one pasted game or position, and both
//! tell the format from the content. [`Format`] writes.
//!
//! ```
//! # use antumbra_core as antumbra;
//! use antumbra::record::{self, Format};
//!
//! let record = record::parse("1. F5 d6 2. C3")?;
//! assert_eq!(Format::Transcript.text(&record), "f5d6c3\n");
//! # Ok::<(), antumbra::record::Error>(())
//! ```

mod annotations;
mod board;
mod cells;
mod container;
mod contents;
mod csv;
mod diagram;
mod egaroucid;
mod encoding;
mod error;
mod fields;
mod format;
mod ggf;
mod json;
mod labels;
mod lines;
mod model;
mod moves;
mod parsing;
mod pgn;
mod pgn_tree;
mod quest;
mod reader;
mod saves;
mod sgf;
mod signed;
mod source;
mod stream;
mod tagged;
#[cfg(test)]
mod tests;
mod text;
mod unfinished;
mod wthor;
mod wthor_names;
mod zip;

#[doc(hidden)]
pub use contents::EXTENSIONS;
#[doc(hidden)]
pub use encoding::decode;
pub use encoding::{Encoding, ParseEncodingError};
pub use error::{Error, ErrorKind};
#[doc(hidden)]
pub use fields::{calendar_date, timestamp};
pub use format::{Format, ParseFormatError};
#[doc(hidden)]
pub use ggf::parse_ggf;
#[doc(hidden)]
pub use lines::resembles_game;
pub use model::{Ending, Note, Reason, Record};
#[doc(hidden)]
pub use moves::upper_case;
#[doc(hidden)]
pub use parsing::caseless;
pub use reader::{Reader, parse};
#[doc(hidden)]
pub use text::{clean, printable};
#[doc(hidden)]
pub use unfinished::is_unfinished;
