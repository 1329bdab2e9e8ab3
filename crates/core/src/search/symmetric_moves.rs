//! Root moves that are symmetric to each other, as all four first moves are.

use super::analysis::Line;
use crate::board::{Board, Move, Symmetry};

/// Gives each line's images its score, and its place. They are equally good, but a selective search
/// meets their replies in another order, and so scores them a little differently.
pub(super) fn equalize(board: Board, lines: &mut [Line]) {
    let mut settled = 0;
    while let Some(model) = lines.get(settled).filter(|_| settled + 1 < lines.len()).cloned() {
        settled += 1;
        for symmetry in Symmetry::ALL.into_iter().filter(|&it| board.transformed(it) == board) {
            let image = |&mv: &Move| symmetry.of_move(mv);
            let mv = image(&model.mv);
            if let Some(place) = lines[settled..].iter().position(|line| line.mv == mv) {
                lines[settled..=settled + place].rotate_right(1);
                lines[settled] = Line { mv, pv: model.pv.iter().map(image).collect(), ..model };
                settled += 1;
            }
        }
    }
}
