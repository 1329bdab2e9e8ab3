//! The closing lines of `solve`.

use std::io::{self, Write};
use std::time::Duration;

use indicatif::HumanCount;

use antumbra_core::board::{Discs, Verdict};
use antumbra_study::solve::Solution;
use antumbra_study::wording::count;

/// The totals of a run.
#[derive(Default)]
pub(crate) struct SolveTotals {
    pub(crate) positions: u64,
    pub(crate) mismatched: u64,
    checked: u64,
    nodes: u64,
    /// The positions that list every move, with sums over them.
    graded: u32,
    unproven: u32,
    best_moves: u32,
    loss: f64,
    error: f64,
}

impl SolveTotals {
    pub(crate) fn add(
        &mut self,
        Solution { problem, analysis, mismatches, interrupted }: &Solution,
    ) {
        let expected = &problem.expected;
        let is_proven = analysis.verdict.is_decided();
        self.positions += 1;
        self.nodes += analysis.nodes;
        self.checked += u64::from(!expected.is_empty() && is_proven);
        self.mismatched += u64::from(!mismatches.is_empty());
        let has_margin = !interrupted && !matches!(analysis.verdict, Verdict::Outcome(_));
        if let Some((loss, error)) = expected.grade(analysis).filter(|_| has_margin) {
            self.graded += 1;
            self.unproven += u32::from(!is_proven);
            self.best_moves += u32::from(loss == Discs::ZERO);
            self.loss += f64::from(loss.get());
            self.error += error.discs().abs();
        }
    }

    pub(crate) fn write(&self, out: &mut dyn Write, elapsed: Duration) -> io::Result<()> {
        let SolveTotals { positions, checked, mismatched, graded, .. } = *self;
        if positions == 0 {
            return Ok(());
        }
        let (seconds, positions) = (elapsed.as_secs_f64(), count(positions, "position"));
        let (nodes, speed) = (HumanCount(self.nodes), self.nodes as f64 / seconds.max(1e-6) / 1e6);
        let mut totals = format!(
            "{positions}, {} in {seconds:.3} s ({speed:.1} million nodes/s)",
            count(nodes, "node")
        );
        if checked > 0 {
            totals +=
                &format!("; {} of {checked} match the file", checked.saturating_sub(mismatched));
        }
        super::lines::write_text(out, "", &totals)?;
        if self.unproven > 0 {
            let mean = |sum: f64| sum / f64::from(graded);
            let share = 100.0 * mean(self.best_moves.into());
            let (loss, error) = (mean(self.loss), mean(self.error));
            writeln!(
                out,
                "Best move in {share:.1}% of {graded}, mean loss {loss:.2} discs, \
                 mean score error {error:.2} discs"
            )?;
        }
        Ok(())
    }
}
