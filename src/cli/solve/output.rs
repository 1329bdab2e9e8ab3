//! A solved position, as a row of a table or as JSON.

use std::cmp::Ordering;
use std::io::{self, Write};

use super::Solution;
use antumbra_core::board::{Discs, Percent, Verdict};
use antumbra_core::engine::{Analysis, Bounds};
use antumbra_study::json::{self, Report};
use antumbra_study::wording::spaced;

pub(super) fn table(out: &mut dyn Write, solution: &Solution, is_first: bool) -> io::Result<()> {
    let Solution { problem, found, .. } = solution;
    if is_first {
        writeln!(out, "   #  Empties  Side   Move     Score          Nodes   Seconds  Line")?;
    }
    let (number, side) = (problem.origin.number, problem.position.side_to_move());
    let mv = found.best().map_or("-".to_owned(), |line| line.mv.to_string());
    let line = found.best().map_or("the game is over".to_owned(), |line| spaced(&line.pv));
    let (empties, seconds) = (problem.position.empties().len(), found.elapsed.as_secs_f64());
    let Analysis { verdict, nodes, .. } = found;
    writeln!(
        out,
        "{number:>4}  {empties:>7}  {side}  {mv:<4}  {verdict:>8}  {nodes:>13}  {seconds:>8.3}  {line}"
    )?;
    for line in found.lines.iter().skip(1) {
        writeln!(out, "{:22}{:<4}  {:>8}{:27}{}", "", line.mv, line.verdict, "", spaced(&line.pv))?;
    }
    Ok(())
}

pub(super) fn json(out: &mut dyn Write, solution: &Solution, all_moves: bool) -> io::Result<()> {
    json::write_line(out, &Report::new(solution.problem.position, &solution.found, all_moves))
}

/// What an unfinished search knows: `best move a2 +38 at 95% confidence, proven +36 or more`.
pub(super) fn progress(found: &Analysis) -> String {
    let Some(line) = found.best() else { return "the game is over".to_owned() };
    let likely = |discs, confidence: Percent| format!("{discs} at {confidence} confidence");
    let score = match found.verdict {
        Verdict::Estimate(eval) => format!("{eval} at depth {}", found.depth),
        Verdict::Likely { discs, confidence } => likely(discs, confidence),
        Verdict::Outcome(Ordering::Greater) => "proven +2 or more".to_owned(),
        Verdict::Outcome(Ordering::Less) => "proven -2 or less".to_owned(),
        Verdict::Outcome(Ordering::Equal) => "proven +0".to_owned(),
        Verdict::Proven(discs) => format!("proven {discs}"),
        other => other.to_string(),
    };
    let bound = match found.bounds {
        bounds if bounds == Bounds::of(found.verdict) => String::new(),
        Bounds { lower, upper: Discs::MAX, .. } => format!(", proven {lower} or more"),
        Bounds { upper, .. } => format!(", proven {upper} or less"),
    };
    format!("best move {} {score}{bound}", line.mv)
}
