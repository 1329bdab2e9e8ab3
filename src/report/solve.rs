//! A solved position, as a row of a table, and a solve in progress.

use std::cmp::Ordering;
use std::io::{self, Write};

use super::lines;
use antumbra_core::board::{Discs, Percent, Position, Verdict};
use antumbra_core::engine::{Analysis, Bounds, Line};
use antumbra_core::search::IterationProgress;

/// Writes the position at place `number` of its file. The first row comes with the header.
pub(crate) fn write_row(
    out: &mut dyn Write,
    number: u64,
    position: Position,
    analysis: &Analysis,
    is_first: bool,
) -> io::Result<()> {
    if is_first {
        writeln!(out, "   #  Empties  Side   Move     Score          Nodes   Seconds  Line")?;
    }
    let side = position.side_to_move();
    let mv = analysis.best().map_or("-".to_owned(), |line| line.mv.to_string());
    let (empties, seconds) = (position.empties().len(), analysis.elapsed.as_secs_f64());
    let Analysis { verdict, nodes, .. } = analysis;
    let start = format!(
        "{number:>4}  {empties:>7}  {side}  {mv:<4}  {verdict:>8}  {nodes:>13}  {seconds:>8.3}  "
    );
    match analysis.best() {
        Some(best) => lines::write_row(out, &start, &best.pv)?,
        None => writeln!(out, "{start}the game is over")?,
    }
    for Line { mv, verdict, pv, .. } in analysis.lines.iter().skip(1) {
        lines::write_row(out, &format!("{:22}{mv:<4}  {verdict:>8}{:27}", "", ""), pv)?;
    }
    Ok(())
}

/// What an unfinished search knows: `best move a2 +38 at 95% confidence, proven +36 or more`.
pub(crate) fn progress(analysis: &Analysis) -> String {
    let Some(line) = analysis.best() else { return "the game is over".to_owned() };
    let likely = |discs, confidence: Percent| format!("{discs} at {confidence} confidence");
    let score = match analysis.verdict {
        Verdict::Estimate(eval) => format!("{eval} at depth {}", analysis.depth),
        Verdict::Likely { discs, confidence } => likely(discs, confidence),
        Verdict::Outcome(Ordering::Greater) => "proven +2 or more".to_owned(),
        Verdict::Outcome(Ordering::Less) => "proven -2 or less".to_owned(),
        Verdict::Outcome(Ordering::Equal) => "proven +0".to_owned(),
        Verdict::Proven(discs) => format!("proven {discs}"),
        other => other.to_string(),
    };
    let bound = match analysis.bounds {
        bounds if bounds == Bounds::of(analysis.verdict) => String::new(),
        Bounds { lower, upper: Discs::MAX, .. } => format!(", proven {lower} or more"),
        Bounds { upper, .. } => format!(", proven {upper} or less"),
    };
    format!("best move {} {score}{bound}", line.mv)
}

/// `35% of the proof`, or `35% of the search at 95% confidence`.
pub(crate) fn share_done(
    IterationProgress { confidence, share_done }: IterationProgress,
) -> String {
    let percent = (100.0 * share_done).floor().min(99.0);
    match confidence.get() {
        100 => format!("{percent}% of the proof"),
        _ => format!("{percent}% of the search at {confidence} confidence"),
    }
}
