//! Scores and lines as the commands write them in JSON.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::Value;

use crate::board::{Eval, Move};

/// A number of discs: an integer if it is whole, and otherwise to two decimals.
pub(crate) fn discs(eval: Eval) -> Value {
    let discs = (eval.discs() * 100.0).round() / 100.0;
    if discs.fract() == 0.0 { (discs as i64).into() } else { discs.into() }
}

/// A line of play, as `["f5", "pass"]`.
pub(crate) fn moves(line: &[Move]) -> Vec<String> {
    line.iter().map(Move::to_string).collect()
}

/// Writes one object on one line, in one piece.
pub(crate) fn write_line(out: &mut dyn Write, object: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(object)?;
    line.push(b'\n');
    out.write_all(&line)
}
