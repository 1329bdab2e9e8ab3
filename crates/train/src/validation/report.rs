//! How well a network does on a validation set.

use std::fmt;

use antumbra_core::board::Simd;
use antumbra_core::engine::Network;

use super::set::PHASES;
use crate::accuracy::RmsError;
use crate::sample::Sample;

#[derive(Clone, Copy, Default)]
struct PhaseReport {
    error: RmsError,
    best_moves: usize,
    /// Of the labels that are not exact.
    least_depth: Option<u32>,
}

/// A network's error and best-move rate on a validation set, by phase, with no search.
#[derive(Default)]
pub struct ValidationReport([PhaseReport; PHASES.len()]);

impl ValidationReport {
    pub fn of(network: &Network, set: &[Sample]) -> ValidationReport {
        let (mut report, simd) = (ValidationReport::default(), Simd::default());
        for best_moves in set.chunk_by(|a, b| a.board() == b.board()) {
            let first = best_moves[0];
            let (board, empties) = (first.board(), first.empties());
            let Some(at) = PHASES.iter().position(|it| it.empties.contains(&empties)) else {
                continue;
            };
            let phase = &mut report.0[at];
            phase.error.add(network.static_eval_of(board, simd) - first.target());
            let choice =
                board.moves().min_by_key(|&at| network.static_eval_of(board.play(at), simd));
            phase.best_moves += usize::from(best_moves.iter().any(|it| Some(it.best()) == choice));
            let depth = Some(first.depth()).filter(|&depth| (depth as usize) < empties);
            phase.least_depth = phase.least_depth.into_iter().chain(depth).min();
        }
        report
    }

    /// Whether no position of the set was in any phase.
    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|phase| phase.error.count == 0)
    }
}

impl fmt::Display for ValidationReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "validation:  empties  labels    positions  RMS error  best move")?;
        for (phase, report) in PHASES.iter().zip(self.0).filter(|(_, it)| it.error.count > 0) {
            let PhaseReport { error, best_moves, least_depth } = report;
            let labels = least_depth.map_or("exact".to_owned(), |depth| format!("depth {depth}"));
            let (first, last, count) = (phase.empties.start(), phase.empties.end(), error.count);
            let (error, rate) = (error.discs(), 100.0 * best_moves as f64 / count as f64);
            write!(f, "\n{first:>17}-{last}  {labels:8}{count:>11}{error:>11.3}{rate:>10.1}%")?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::super::set::built_in;
    use super::*;

    #[test]
    fn the_built_in_set_covers_every_phase_with_deep_labels() {
        let report = ValidationReport::of(&Network::built_in(), &built_in());
        for (phase, PhaseReport { error, best_moves, .. }) in PHASES.iter().zip(report.0) {
            assert!(error.count > 80 * phase.jobs && 2 * best_moves > error.count, "{report}");
        }
        assert_eq!(report.0.map(|it| it.least_depth), [None, None, None, None, Some(20), Some(18)]);
    }
}
