//! Comparing results with the scores that a file lists.

use antumbra_core::board::{Discs, Eval, Move, Position, Verdict};
use antumbra_core::engine::Analysis;
use antumbra_core::record::Record;

/// What a file claims about a position, for the side to move.
pub struct ExpectedScores {
    /// The scores of some moves, or of all.
    moves: Vec<(Move, Discs)>,
    /// Whether no legal move is missing.
    complete: bool,
    /// The score of the position itself.
    value: Option<Discs>,
}

impl ExpectedScores {
    /// What `record` says about `position`, which is one of its own.
    pub fn of(record: &Record, position: Position) -> ExpectedScores {
        let is_last = position == record.game.position();
        let moves = if is_last { record.move_scores.clone() } else { Vec::new() };
        let listed = |square| moves.iter().any(|&(mv, _)| mv == Move::Play(square));
        let complete = !moves.is_empty() && position.legal_squares().all(listed);
        let stored =
            record.perfect_play.filter(|&(empties, _)| empties == position.empties().len());
        let value = stored.map(|(_, margin)| position.side_to_move().for_black(margin));
        ExpectedScores { moves, complete, value }
    }

    /// Whether the file gives no score at all.
    pub fn is_empty(&self) -> bool {
        self.value.is_none() && self.moves.is_empty()
    }

    fn best(&self) -> Option<(Move, Discs)> {
        self.moves.iter().copied().max_by_key(|&(_, score)| score)
    }

    fn score(&self, mv: Move) -> Option<Discs> {
        self.moves.iter().find(|&&(listed, _)| listed == mv).map(|&(_, score)| score)
    }

    /// A move that needs a search of its own. When the best move is not listed and beats every
    /// one that is, the list may be wrong, or only short.
    pub fn move_to_verify(&self, found: &Analysis) -> Option<Move> {
        let (mv, score) = self.best()?;
        let listed = found.lines.iter().any(|line| self.score(line.mv).is_some());
        (!listed && contradicts(found.verdict, score)).then_some(mv)
    }

    /// Each way in which a proven result differs from the file.
    pub fn mismatches(&self, found: &Analysis) -> Vec<String> {
        let value = self.value.filter(|&value| contradicts(found.verdict, value));
        let value = value.map(|value| format!("stored as {value}, but proven {}", found.verdict));
        let moves = self.moves.iter().filter_map(|&(mv, score)| match found.line(mv) {
            Some(line) => contradicts(line.verdict, score)
                .then(|| format!("{mv} is listed as {score}, but proven {}", line.verdict)),
            None => (contradicts(found.verdict, score) && found.verdict.eval() < score.into())
                .then(|| format!("{mv} is listed as {score}, but the best is {}", found.verdict)),
        });
        value.into_iter().chain(moves).collect()
    }

    /// What the move found loses, and how far the score is out, if every move is listed.
    pub fn grade(&self, found: &Analysis) -> Option<(Discs, Eval)> {
        let (_, best) = self.best().filter(|_| self.complete)?;
        Some((best - self.score(found.best()?.mv)?, found.verdict.eval() - best.into()))
    }
}

fn contradicts(verdict: Verdict, listed: Discs) -> bool {
    match verdict {
        Verdict::Proven(discs) => discs != listed,
        Verdict::Outcome(outcome) => outcome != listed.cmp(&Discs::ZERO),
        _ => false,
    }
}
