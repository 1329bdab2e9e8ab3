//! A labelled position.

use antumbra_core::board::{Bitboard, Board, Eval, Square};
use bytemuck::{Pod, Zeroable};

/// A position whose mover has a move, with its labels. Scores are for the mover.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, packed(2))]
pub struct Sample {
    mover: u64,
    opponent: u64,
    /// The training target, in 128ths of a disc.
    target: i16,
    /// The best square that the search found.
    best: u8,
    /// The depth of that search; the empties, if it was exact.
    depth: u8,
    /// That search's own score, from which the target can be blended again.
    search_score: i16,
}

impl Sample {
    /// A sample whose target is its search's score.
    pub(crate) fn new(board: Board, score: Eval, best: Square, depth: u32) -> Sample {
        let (mover, opponent, score) = (board.mover.0, board.opponent.0, score.units() as i16);
        Sample {
            mover,
            opponent,
            target: score,
            best: best as u8,
            depth: depth as u8,
            search_score: score,
        }
    }

    pub(crate) fn with_target(self, target: Eval) -> Sample {
        Sample { target: target.units() as i16, ..self }
    }

    pub(crate) fn with_search_score(self, score: Eval) -> Sample {
        Sample { search_score: score.units() as i16, ..self }
    }

    pub(crate) fn board(self) -> Board {
        Board { mover: Bitboard(self.mover), opponent: Bitboard(self.opponent) }
    }

    pub(crate) fn target(self) -> Eval {
        Eval::from_units(self.target.into())
    }

    pub(crate) fn search_score(self) -> Eval {
        Eval::from_units(self.search_score.into())
    }

    pub(crate) fn best(self) -> Square {
        Square::wrapping(self.best.into())
    }

    pub(crate) fn depth(self) -> u32 {
        self.depth.into()
    }

    pub(crate) fn empties(self) -> usize {
        self.board().empties().len()
    }

    pub(crate) fn is_sound(self) -> bool {
        self.mover & self.opponent == 0
            && usize::from(self.best) < Square::ALL.len()
            && self.target().abs().max(self.search_score().abs()) <= Eval::MAX
            && self.board().moves().contains(self.best())
    }
}
