//! Aspiration windows: a narrow window around the expected score, widened until the score fits.

use super::control::SearchResult;
use super::selectivity::Draft;
use super::worker::Worker;
use crate::board::{Board, Eval};
use crate::eval::Layers;

impl<K: Layers> Worker<'_, K> {
    /// The score, by PVS in the window `guess ± width`. After a fail, that side of the window
    /// moves to `width` beyond the bound returned. `width` grows by half each time in the midgame.
    /// In an ending it stays one disc, since final scores are even and a wider window is dear.
    pub(super) fn aspiration_search(
        &mut self,
        board: Board,
        guess: Eval,
        draft: Draft,
    ) -> SearchResult<Eval> {
        let to_the_end = draft.reaches_end(board);
        let guess = guess.clamp(-Eval::MAX, Eval::MAX);
        let guess = if to_the_end { guess.nearest_even().into() } else { guess };
        let mut width = if to_the_end { Eval::whole(1) } else { self.params().aspiration_width() };
        let (mut alpha, mut beta) = (guess - width, guess + width);
        loop {
            let score =
                self.pv_search(board, alpha.max(-Eval::INFINITY), beta.min(Eval::INFINITY), draft)?;
            // Selective searches can disagree with each other, so the window only ever grows.
            if score <= alpha {
                alpha = score - width;
            } else if score >= beta {
                beta = score + width;
            } else {
                return Ok(score);
            }
            width = if to_the_end { width } else { width.percent(150) };
        }
    }
}
