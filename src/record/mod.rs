//! Reading and writing games and positions.
//!
//! [`Reader`] streams the games of a file, [`parse`] reads one pasted game or position, and both
//! tell the format from the content. [`Format`] writes.
//!
//! ```
//! use antumbra::record::{self, Format};
//!
//! let record = record::parse("1. F5 d6 2. C3")?;
//! assert_eq!(Format::Transcript.text(&record), "f5d6c3\n");
//! # Ok::<(), antumbra::record::Error>(())
//! ```

mod board;
mod diagram;
mod error;
mod fields;
mod format;
mod ggf;
mod lines;
mod model;
mod moves;
mod pgn;
mod quest;
mod reader;
mod sgf;
mod source;
mod stream;
mod table;
mod tagged;
#[cfg(test)]
mod tests;
mod text;
mod wthor;

pub(crate) use diagram::is_unfinished_diagram;
pub use error::{Error, ErrorKind};
pub(crate) use fields::timestamp;
pub use format::{Format, ParseFormatError};
pub use ggf::parse_ggf;
pub(crate) use lines::resembles_game;
pub use model::{Ending, Note, Reason, Record};
pub use reader::{Reader, parse};
pub(crate) use text::{clean, decode, printable};

/// The most bytes that one game may take.
const RECORD_LIMIT: usize = 1 << 20;

/// What a nom parser over text returns.
type Parsed<'a, T> = nom::IResult<&'a str, T, ()>;
