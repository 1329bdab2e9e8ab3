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
mod unfinished;
mod wthor;

pub use error::{Error, ErrorKind};
#[doc(hidden)]
pub use fields::timestamp;
pub use format::{Format, ParseFormatError};
#[doc(hidden)]
pub use ggf::parse_ggf;
#[doc(hidden)]
pub use lines::resembles_game;
pub use model::{Ending, Note, Reason, Record};
#[doc(hidden)]
pub use moves::upper_case;
pub use reader::{Reader, parse};
#[doc(hidden)]
pub use text::{clean, decode, printable};
#[doc(hidden)]
pub use unfinished::is_unfinished;

/// The most bytes that one game may take.
const RECORD_LIMIT: usize = 1 << 20;

/// An ASCII word in any case. nom's own `tag_no_case` panics on a Kelvin sign in place of a `k`.
#[doc(hidden)]
pub fn caseless<'a>(word: &'static str) -> impl Fn(&'a str) -> Parsed<'a, &'a str> {
    move |input| match input.split_at_checked(word.len()) {
        Some((head, rest)) if head.eq_ignore_ascii_case(word) => Ok((rest, head)),
        _ => Err(nom::Err::Error(())),
    }
}

/// What a nom parser over text returns.
type Parsed<'a, T> = nom::IResult<&'a str, T, ()>;
