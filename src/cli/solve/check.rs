//! Comparing results with the scores that a file lists.

use std::io::{self, Write};
use std::time::Duration;

use indicatif::HumanCount;

use super::Solution;
use crate::board::{Discs, Eval, Move, Position, Verdict};
use crate::engine::Analysis;
use crate::record::Record;

/// What a file claims about a position, for the side to move.
pub(super) struct Listing {
    /// The scores of some moves, or of all.
    moves: Vec<(Move, Discs)>,
    /// Whether no legal move is missing.
    complete: bool,
    /// The score of the position itself.
    value: Option<Discs>,
}

impl Listing {
    pub(super) fn of(record: &Record, position: Position) -> Listing {
        let is_last = position == record.game.position();
        let moves = if is_last { record.move_scores.clone() } else { Vec::new() };
        let listed = |square| moves.iter().any(|&(mv, _)| mv == Move::Play(square));
        let complete = !moves.is_empty() && position.legal_squares().all(listed);
        let stored =
            record.perfect_play.filter(|&(empties, _)| empties == position.empties().len());
        let value = stored.map(|(_, margin)| position.side_to_move().for_black(margin));
        Listing { moves, complete, value }
    }

    fn best(&self) -> Option<(Move, Discs)> {
        self.moves.iter().copied().max_by_key(|&(_, score)| score)
    }

    fn score(&self, mv: Move) -> Option<Discs> {
        self.moves.iter().find(|&&(listed, _)| listed == mv).map(|&(_, score)| score)
    }

    /// A move that needs a search of its own. When the best move is not listed and beats every
    /// one that is, the list may be wrong, or only short.
    pub(super) fn open_question(&self, found: &Analysis) -> Option<Move> {
        let (mv, score) = self.best()?;
        let listed = found.lines.iter().any(|line| self.score(line.mv).is_some());
        (!listed && contradicts(found.verdict, score)).then_some(mv)
    }

    /// Each way in which a proven result differs from the file.
    pub(super) fn mismatches(&self, found: &Analysis) -> Vec<String> {
        let value = self.value.filter(|&value| contradicts(found.verdict, value));
        let value = value.map(|value| format!("stored as {value}, but proven {}", found.verdict));
        let moves = self.moves.iter().filter_map(|&(mv, score)| {
            match found.lines.iter().find(|line| line.mv == mv) {
                Some(line) => contradicts(line.verdict, score)
                    .then(|| format!("{mv} is listed as {score}, but proven {}", line.verdict)),
                None => (contradicts(found.verdict, score) && found.verdict.eval() < score.into())
                    .then(|| {
                        format!("{mv} is listed as {score}, but the best is {}", found.verdict)
                    }),
            }
        });
        value.into_iter().chain(moves).collect()
    }

    /// What the move found loses, and how far the score is out, if every move is listed.
    fn grade(&self, found: &Analysis) -> Option<(Discs, Eval)> {
        let (_, best) = self.best().filter(|_| self.complete)?;
        Some((best - self.score(found.best()?.mv)?, found.verdict.eval() - best.into()))
    }
}

fn is_proven(verdict: Verdict) -> bool {
    matches!(verdict, Verdict::Proven(_) | Verdict::Outcome(_))
}

fn contradicts(verdict: Verdict, listed: Discs) -> bool {
    match verdict {
        Verdict::Proven(discs) => discs != listed,
        Verdict::Outcome(outcome) => outcome != listed.cmp(&Discs::ZERO),
        _ => false,
    }
}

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
        let has_claims = listing.value.is_some() || !listing.moves.is_empty();
        self.positions += 1;
        self.nodes += found.nodes;
        self.checked += u64::from(has_claims && is_proven(found.verdict));
        self.mismatched += u64::from(!mismatches.is_empty());
        let has_margin = !interrupted && !matches!(found.verdict, Verdict::Outcome(_));
        if let Some((loss, error)) = listing.grade(found).filter(|_| has_margin) {
            self.graded += 1;
            self.unproven += u32::from(!is_proven(found.verdict));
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
        let (seconds, plural) = (elapsed.as_secs_f64(), if positions == 1 { "" } else { "s" });
        let (nodes, speed) = (HumanCount(self.nodes), self.nodes as f64 / seconds.max(1e-6) / 1e6);
        write!(out, "{positions} position{plural}, {nodes} nodes in {seconds:.3} s")?;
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
