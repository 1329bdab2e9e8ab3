//! What the GUI's table of hints holds. It keeps the rows of the last two depth tokens, and ranks
//! them together, so a move that has dropped out of the best few can still head it.

use std::collections::BTreeMap;

use antumbra_core::board::{Eval, Move};
use antumbra_core::engine::Analysis;

use super::reply;

#[derive(Default)]
pub(super) struct HintTable {
    /// Each move's latest value, with its token.
    rows: BTreeMap<Move, (Eval, String)>,
    token: String,
}

impl HintTable {
    /// Follows the GUI as it reads an iteration.
    pub(super) fn add(&mut self, found: &Analysis) {
        let token = reply::depth_token(found);
        if token != self.token {
            self.rows.retain(|_, (_, old)| *old == self.token);
        }
        self.rows.extend(found.lines.iter().map(|it| (it.mv, (it.verdict.eval(), token.clone()))));
        self.token = token;
    }

    /// Whether a row of an earlier iteration would be shown as a best move, after the `last`.
    pub(super) fn is_misleading(&self, last: &Analysis) -> bool {
        let mut stale = self.rows.iter().filter(|(mv, _)| last.line(**mv).is_none());
        last.best().is_some_and(|best| stale.any(|(_, (value, _))| *value >= best.verdict.eval()))
    }
}
