//! One thread's part in a search.

use std::sync::Arc;

use super::control::{Aborted, Control, Searched};
use super::scratch::Scratch;
use super::selectivity::Draft;
use super::split::{Crew, Split};
use super::table::Table;
use crate::board::stability::Stability;
use crate::board::{Bitboard, Board, Eval};
use crate::eval::{Layers, Network};

/// Nodes between looks at the clock: a fraction of a millisecond.
const ACCOUNTING_PERIOD: u64 = 1024;

/// What the threads of a search share.
#[derive(Clone, Copy)]
pub(super) struct Shared<'a> {
    pub(super) network: &'a Network,
    pub(super) stability: &'a Stability,
    pub(super) table: &'a Table,
    pub(super) control: &'a Control,
    pub(super) crew: &'a Crew,
}

pub(super) struct Worker<'a, K> {
    pub(super) kernel: K,
    pub(super) shared: Shared<'a>,
    pub(super) scratch: &'a mut Scratch,
    /// This thread's place in the crew.
    pub(super) seat: usize,
    /// Positions entered since the last accounting.
    pub(super) nodes: u64,
    /// The innermost shared node that this thread is working under.
    pub(super) split: Option<Arc<Split>>,
}

impl<'a, K: Layers> Worker<'a, K> {
    pub(super) fn new(
        kernel: K,
        shared: Shared<'a>,
        scratch: &'a mut Scratch,
        seat: usize,
    ) -> Self {
        Worker { kernel, shared, scratch, seat, nodes: 0, split: None }
    }

    pub(super) fn account(&mut self) {
        self.shared.control.account(std::mem::take(&mut self.nodes));
    }

    /// Fails if the work in hand is no longer wanted.
    #[inline(always)]
    pub(super) fn poll(&mut self) -> Searched<()> {
        if self.nodes >= ACCOUNTING_PERIOD {
            self.account();
        }
        let moot = self.split.as_deref().is_some_and(Split::is_moot);
        if moot || self.shared.control.is_halted() { Err(Aborted) } else { Ok(()) }
    }

    /// Answers whether the score is above `alpha`, with a bound on that side of it.
    #[inline(always)]
    pub(super) fn probe(&mut self, board: Board, alpha: Eval, draft: Draft) -> Searched<Eval> {
        if draft.depth >= board.empties().len() as u32 {
            Ok(self.endgame(board, alpha.even_floor(), draft.selectivity)?.into())
        } else {
            self.midgame(board, alpha, draft.depth)
        }
    }

    /// Enters a position and gives its score with no look-ahead.
    #[inline(always)]
    pub(super) fn leaf(&mut self, board: Board) -> Eval {
        self.nodes += 1;
        self.evaluate(board)
    }

    /// The score of a position with no look-ahead.
    #[inline(always)]
    pub(super) fn evaluate(&mut self, board: Board) -> Eval {
        match self.scratch.evaluations.get(board) {
            Some(eval) => eval,
            None => self.kernel.call_with(
                self,
                board,
                (),
                (),
                #[inline(always)]
                |this, board, (), ()| this.evaluate_afresh(board),
            ),
        }
    }

    #[inline(always)]
    fn evaluate_afresh(&mut self, board: Board) -> Eval {
        let eval = match self.kernel.moves(board) {
            Bitboard::EMPTY if self.kernel.moves(board.pass()).is_empty() => {
                board.final_score().into()
            }
            Bitboard::EMPTY => -self.evaluate(board.pass()),
            moves => self.shared.network.evaluate(self.kernel, board, moves),
        };
        self.scratch.evaluations.put(board, eval);
        eval
    }
}

/// The null window at `alpha`, as the opponent sees it.
#[inline(always)]
pub(super) fn opposite(alpha: Eval) -> Eval {
    -alpha - Eval::UNIT
}
