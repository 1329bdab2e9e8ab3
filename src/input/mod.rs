//! Finding and streaming the games that a command's arguments name.

mod argument;
mod boards;
mod errors;
mod folders;
mod proof_jobs;
mod selection;
mod stream;

pub(crate) use argument::{games, is_interactive, names_a_file, position};
pub(crate) use boards::escape_boards;
pub(crate) use errors::{AlreadyReported, InputErrors};
pub(crate) use folders::expand_folders;
pub(crate) use proof_jobs::proof_jobs;
pub(crate) use selection::{ChosenGame, Selection, check_filter};
pub(crate) use stream::{InputGame, Origin, stream_games};
