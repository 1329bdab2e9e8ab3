//! The table that `analyze` prints, depth by depth.

use std::io::{self, Write};

use super::lines;
use antumbra_core::board::Position;
use antumbra_core::engine::{Analysis, Line};
use antumbra_core::game::Outcome;

/// Writes the side to move and the names of the columns, or the result of a finished game.
pub(crate) fn write_header(out: &mut dyn Write, position: Position) -> io::Result<()> {
    if let Some(outcome) = Outcome::of(position) {
        return writeln!(out, "The game is over: {outcome}.");
    }
    writeln!(out, "{} to move, {} empty", position.side_to_move(), position.empties().len())?;
    writeln!(out, "Depth  Move     Score          Nodes   Seconds  Line")
}

/// Writes a row for each move of one iteration.
pub(crate) fn write_rows(out: &mut dyn Write, found: &Analysis) -> io::Result<()> {
    let mut depth = found.depth.to_string();
    let mut cost = format!("{:>13}  {:>8.3}", found.nodes, found.elapsed.as_secs_f64());
    for line in &found.lines {
        let Line { mv, verdict, pv, .. } = line;
        lines::write_row(out, &format!("{depth:>5}  {mv:<4}  {verdict:>8}  {cost:23}  "), pv)?;
        depth.clear();
        cost.clear();
    }
    Ok(())
}
