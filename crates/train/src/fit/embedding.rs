//! Which stored rows a board uses, and how their groups are moved.

use antumbra_core::board::{Board, Symmetry};
use antumbra_core::eval::Layers;
use antumbra_core::eval::features::Indexer;
use antumbra_core::eval::shapes::{Fold, SLOTS, folds};
use antumbra_core::eval::source;

/// For each symmetry, its patterns. A fold's twist includes the symmetry itself.
pub(super) type Uses = [[Fold; SLOTS]; 8];

pub(super) struct Embedding {
    indexer: Box<Indexer>,
    folds: Vec<Fold>,
}

impl Embedding {
    pub(super) fn new() -> Embedding {
        Embedding { indexer: Indexer::new(), folds: folds() }
    }

    #[inline(always)]
    pub(super) fn uses(&self, kernel: impl Layers, board: Board) -> Uses {
        let features =
            self.indexer.features(kernel, board, kernel.moves(board), kernel.moves(board.pass()));
        let mut uses = [[self.folds[0]; SLOTS]; 8];
        for (symmetry, uses) in Symmetry::ALL.into_iter().zip(&mut uses) {
            for (slot, used) in uses.iter_mut().enumerate() {
                let Fold { row, twist } = self.folds[features.row(symmetry, slot)];
                *used = Fold { row, twist: symmetry.after(twist) };
            }
        }
        uses
    }
}

/// For each twist, the stored group that lands in each place.
pub(super) const SOURCES: [[u8; 8]; 8] = {
    let (mut sources, mut at) = ([[0; 8]; 8], 0);
    while at < 64 {
        sources[at / 8][at % 8] = source(Symmetry::ALL[at / 8], at % 8) as u8;
        at += 1;
    }
    sources
};
