//! The closing lines of a run.

use std::io::{self, Write};
use std::time::Duration;

use indicatif::HumanCount;

use super::Solution;
use antumbra_core::board::{Discs, Verdict};
use antumbra_study::wording::count;

/// The totals of a run.
#[derive(Default)]
pub(super) struct Tally {
    pub(super) positions: u64,
    pub(super) mismatched: u64,
    checked: u64,
    nodes: u64,
    /// The positions that list every move, with sums over them.
    graded: u32,
    unproven: u32,
    best_moves: u32,
    loss: f64,
    error: f64,
}

impl Tally {
    pub(super) fn add(&mut self, Solution { problem, found, mismatches, interrupted }: &Solution) {
        let listing = &problem.listing;
        let is_proven = matches!(found.verdict, Verdict::Proven(_) | Verdict::Outcome(_));
        self.positions += 1;
        self.nodes += found.nodes;
        self.checked += u64::from(listing.has_claims() && is_proven);
        self.mismatched += u64::from(!mismatches.is_empty());
        let has_margin = !interrupted && !matches!(found.verdict, Verdict::Outcome(_));
        if let Some((loss, error)) = listing.grade(found).filter(|_| has_margin) {
            self.graded += 1;
            self.unproven += u32::from(!is_proven);
            self.best_moves += u32::from(loss == Discs::ZERO);
            self.loss += f64::from(loss.get());
            self.error += error.discs().abs();
        }
    }

    pub(super) fn write(&self, out: &mut dyn Write, elapsed: Duration) -> io::Result<()> {
        let Tally { positions, checked, mismatched, graded, .. } = *self;
        if positions == 0 {
            return Ok(());
        }
        let (seconds, positions) = (elapsed.as_secs_f64(), count(positions, "position"));
        let (nodes, speed) = (HumanCount(self.nodes), self.nodes as f64 / seconds.max(1e-6) / 1e6);
        write!(out, "{positions}, {} in {seconds:.3} s", count(nodes, "node"))?;
        write!(out, " ({speed:.1} million nodes/s)")?;
        if checked > 0 {
            write!(out, "; {} of {checked} match the file", checked.saturating_sub(mismatched))?;
        }
        writeln!(out)?;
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
