//! Retrograde move generation: the boards from which one move leads to a board.

use arrayvec::ArrayVec;

use crate::board::{Bitboard, Board, Square};

/// Every board from which one move leads to `board`.
///
/// Taking moves back finds the transpositions into a position without reading the whole book.
pub(super) fn parents(board: Board) -> Vec<Board> {
    let mut parents = Vec::from_iter(board.pass().must_pass().then_some(board.pass()));
    for square in board.opponent {
        let mut choices = vec![Bitboard::EMPTY];
        for step in [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)] {
            let others = choices.len();
            for flips in possible_flips(board.opponent, square, step) {
                choices.extend_from_within(..others);
                choices.iter_mut().rev().take(others).for_each(|choice| *choice |= flips);
            }
        }
        let before = choices[1..].iter().map(|&flips| Board {
            mover: board.opponent ^ flips ^ square.bit(),
            opponent: board.mover ^ flips,
        });
        parents.extend(before.filter(|before| before.play(square) == board));
    }
    parents
}

/// What a move on `from` may have flipped in one direction, given the mover's discs after it.
fn possible_flips(own: Bitboard, from: Square, step: (isize, isize)) -> ArrayVec<Bitboard, 7> {
    let next = |at: &Square| {
        Square::at(at.column().checked_add_signed(step.0)?, at.row().checked_add_signed(step.1)?)
    };
    let run = std::iter::successors(next(&from), next).take_while(|&at| own.contains(at));
    let mut lines: ArrayVec<Bitboard, 7> = ArrayVec::new();
    for square in run {
        lines.push(lines.last().map_or(square.bit(), |&line| line | square.bit()));
    }
    // The run's last disc has none behind it, so it was there before.
    lines.pop();
    lines
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::testing::{played, seeded};
    use crate::book::graph;

    #[test]
    fn a_board_is_a_child_of_exactly_its_parents() {
        let mut rng = seeded(1);
        for round in 0..300 {
            let board = played(&mut rng, 1 + round % 59).board();
            for (_, child) in graph::children(board).take(3) {
                let parents = parents(child);
                assert!(parents.contains(&board), "{board:?}");
                let leads_here = |&parent| graph::children(parent).any(|(_, next)| next == child);
                assert!(parents.iter().all(leads_here), "{board:?}");
            }
        }
    }
}
