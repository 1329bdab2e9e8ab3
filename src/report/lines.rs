//! Lines of play in the last column of a table.

use std::io::{self, Write};

use terminal_size::{Width, terminal_size_of};

use antumbra_core::board::Move;
use antumbra_study::wording::spaced;

/// The least room that is worth wrapping a line into.
const MIN_COLUMNS: usize = 12;

/// Writes a row that ends with `line`. On a terminal, what does not fit goes below, in the same
/// column. Anywhere else each row stays one line, for the programs that read it.
pub(super) fn write_row(out: &mut dyn Write, start: &str, line: &[Move]) -> io::Result<()> {
    write_text(out, start, &spaced(line))
}

/// As [`write_row`], for any words.
pub(super) fn write_text(out: &mut dyn Write, start: &str, text: &str) -> io::Result<()> {
    let room = terminal_size_of(io::stdout()).map(|(Width(all), _)| usize::from(all));
    let room = room.and_then(|all| all.checked_sub(start.len())).filter(|&it| it >= MIN_COLUMNS);
    let indent = format!("\n{:1$}", "", start.len());
    writeln!(out, "{start}{}", textwrap::wrap(text, room.unwrap_or(usize::MAX)).join(&indent))
}
