//! One searched position of a reviewed game.

use antumbra_core::board::{Eval, Move, Position, Verdict};
use antumbra_core::engine::Line;

/// A position of a game, with its score and those of its moves.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ReviewedPosition {
    /// The number of turns before it, passes included.
    pub ply: usize,
    /// The position.
    pub position: Position,
    /// Its score, for the side to move.
    pub verdict: Verdict,
    /// At least the best move and the move played, from one search and best first. It is empty
    /// when the game is over.
    pub lines: Vec<Line>,
}

impl ReviewedPosition {
    /// The score of the position, for Black.
    #[doc(hidden)]
    pub fn for_black(&self) -> Verdict {
        self.position.side_to_move().for_black(self.verdict)
    }

    pub(super) fn line(&self, mv: Move) -> Option<&Line> {
        self.lines.iter().find(|line| line.mv == mv)
    }

    /// Rounds every estimate to a tenth of a disc.
    pub(super) fn round_to_tenths(&mut self) {
        let verdicts = self.lines.iter_mut().map(|line| &mut line.verdict);
        for verdict in verdicts.chain([&mut self.verdict]) {
            if let Verdict::Estimate(eval) = verdict {
                *eval = Eval::from_discs((eval.discs() * 10.0).round() / 10.0);
            }
        }
    }

    /// The position one turn earlier, where `mv` was forced. Negamax scores it with no search.
    pub(super) fn before_forced(&self, position: Position, mv: Move) -> ReviewedPosition {
        let rest = self.lines.first().map_or(&[][..], |line| &line.pv);
        let line = Line::new(mv, -self.verdict, [&[mv], rest].concat());
        ReviewedPosition { ply: self.ply - 1, position, verdict: line.verdict, lines: vec![line] }
    }
}
