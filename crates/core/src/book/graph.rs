//! The moves between a book's positions, and the one rule by which values are backed up.

use arrayvec::ArrayVec;

use super::Error;
use super::entry::{Entry, Leaf, Value};
use crate::board::{Bitboard, Board, Move, Square, Verdict};

/// A move with a known value.
#[derive(Clone, Copy)]
pub(super) struct Known {
    pub(super) mv: Move,
    pub(super) next: Board,
    /// For the mover.
    pub(super) value: Value,
    /// Whether it leads to a position of the book, rather than being the leaf.
    pub(super) is_link: bool,
}

/// The moves of one position.
pub(super) struct Options {
    pub(super) known: Vec<Known>,
    /// Whether some moves leave the book, and the best of them is not known. That is so once the
    /// leaf's own position has been added.
    pub(super) needs_search: bool,
}

impl Options {
    pub(super) fn links(&self) -> impl Iterator<Item = &Known> {
        self.known.iter().filter(|option| option.is_link)
    }

    pub(super) fn linked_squares(&self) -> Bitboard {
        self.links().filter_map(|link| link.mv.square()).collect()
    }

    pub(super) fn leaf(&self) -> Option<&Known> {
        self.known.iter().find(|option| !option.is_link)
    }

    /// The best value. It is proven only if no other move could still turn out better.
    pub(super) fn value(&self) -> Option<Value> {
        let values = || self.known.iter().map(|option| option.value);
        let best = values().max()?;
        let doubt = values().filter(|value| !value.is_proven()).map(Value::depth).min();
        Some(match doubt.or(self.needs_search.then_some(best.depth())) {
            Some(depth) if best.is_proven() => Value::estimate(best.score(), depth),
            _ => best,
        })
    }
}

/// Anything that holds entries.
pub(super) trait Graph {
    /// The entry of a canonical board.
    fn find(&self, key: Board) -> Result<Option<Entry>, Error>;

    /// The entry of any board, turned to match it.
    fn entry(&self, board: Board) -> Result<Option<Entry>, Error> {
        let (key, symmetry) = board.canonical();
        Ok(self.find(key)?.map(|entry| entry.transformed(symmetry.inverse())))
    }

    /// The moves of `board`, if `leaf` is its leaf.
    fn options(&self, board: Board, leaf: Option<Leaf>) -> Result<Options, Error> {
        // In a symmetrical position, the leaf stands for its images too.
        let leaf = leaf.map(|leaf| (board.after(leaf.mv).canonical().0, leaf.value));
        let (mut known, mut leaves, mut has_leaf) = (Vec::new(), false, false);
        for (mv, next) in children(board) {
            let key = next.canonical().0;
            if let Some(entry) = self.find(key)? {
                known.push(Known { mv, next, value: -entry.value, is_link: true });
            } else if let Some((_, value)) = leaf.filter(|&(end, _)| end == key) {
                known.push(Known { mv, next, value, is_link: false });
                has_leaf = true;
            } else {
                leaves = true;
            }
        }
        Ok(Options { known, needs_search: leaves && !has_leaf })
    }

    /// The value that `board` should have, unless nothing is known of its moves.
    fn backed_up(&self, board: Board, leaf: Option<Leaf>) -> Result<Option<Value>, Error> {
        if board.is_over() {
            return Ok(Some(Value::new(Verdict::Proven(board.final_score()), 0)));
        }
        Ok(self.options(board, leaf)?.value())
    }

    /// Of two leaves of one board, the one that still leaves the book, or else the surer.
    fn better_leaf(&self, board: Board, leaves: [Option<Leaf>; 2]) -> Result<Option<Leaf>, Error> {
        let mut best = None;
        for leaf in leaves.into_iter().flatten() {
            let leaves_book = self.entry(board.after(leaf.mv))?.is_none();
            best = best.max(Some((leaves_book, leaf.value.is_proven(), leaf.value.depth(), leaf)));
        }
        Ok(best.map(|(.., leaf)| leaf))
    }
}

/// Each legal move, a forced pass too, with the board after it.
pub(super) fn children(board: Board) -> impl Iterator<Item = (Move, Board)> {
    let moves = board.moves().map(Move::Play).chain(board.must_pass().then_some(Move::Pass));
    moves.map(move |mv| (mv, board.after(mv)))
}

/// A key by which every board sorts before those that lead to it.
pub(super) fn height(board: Board) -> u8 {
    2 * board.empties().len() as u8 + u8::from(board.moves().is_empty())
}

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

/// What a move on `from` may have turned in one direction, given the mover's discs after it.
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
