//! What a book stores for one position, and its encoding.

use std::ops::Neg;

use super::error::EntryFault;
use crate::board::{Bitboard, Board, Eval, Move, Position, Square, Symmetry, Verdict};

/// A score for the side to move, and the depth of the search behind it. Values are ordered by score,
/// then proven above estimated, then by depth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct BookValue {
    /// An [`Eval`], narrowed so that millions of entries fit in memory.
    units: i16,
    proven: bool,
    depth: u8,
}

// Files hold scores in these units.
const _: () = assert!(Eval::UNITS_PER_DISC == 128);
/// This bit of the depth's byte marks a proven value.
const PROVEN: u8 = 0x80;

impl BookValue {
    pub(crate) fn new(verdict: Verdict, depth: u32) -> BookValue {
        let units = verdict.eval().clamp(-Eval::MAX, Eval::MAX).units() as i16;
        BookValue { units, proven: verdict.exact().is_some(), depth: depth.min(64) as u8 }
    }

    pub(super) fn estimate(score: Eval, depth: u8) -> BookValue {
        BookValue::new(Verdict::Estimate(score), depth.into())
    }

    pub(super) fn score(self) -> Eval {
        Eval::from_units(self.units.into())
    }

    pub(super) fn depth(self) -> u8 {
        self.depth
    }

    pub(super) fn is_proven(self) -> bool {
        self.proven
    }

    /// Whether a search to `depth` would know better.
    pub(super) fn is_shallower_than(self, depth: u8) -> bool {
        !self.proven && self.depth < depth
    }

    pub(super) fn verdict(self) -> Verdict {
        match self.proven {
            true => Verdict::Proven(self.score().even_floor()),
            false => Verdict::Estimate(self.score()),
        }
    }

    pub(super) fn to_bytes(self) -> [u8; 3] {
        let [low, high] = self.units.to_le_bytes();
        [low, high, self.depth | if self.proven { PROVEN } else { 0 }]
    }

    pub(super) fn from_bytes([low, high, depth]: [u8; 3]) -> Result<BookValue, EntryFault> {
        let units = i16::from_le_bytes([low, high]);
        let value = BookValue { units, proven: depth & PROVEN != 0, depth: depth & !PROVEN };
        (-Eval::MAX..=Eval::MAX).contains(&value.score()).then_some(value).ok_or(EntryFault::Value)
    }
}

impl Neg for BookValue {
    type Output = BookValue;

    fn neg(self) -> BookValue {
        BookValue { units: -self.units, ..self }
    }
}

/// The best move that left the book when its position was last searched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Leaf {
    pub(crate) value: BookValue,
    pub(crate) mv: Move,
}

/// One position of a book.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct BookEntry {
    pub(super) board: Board,
    /// The negamax value: the best of the leaf and of the moves that stay in the book.
    pub(super) value: BookValue,
    pub(super) leaf: Option<Leaf>,
}

impl BookEntry {
    /// The size of an entry without its board: its value, and its leaf's move and value.
    pub(super) const PAYLOAD_BYTES: usize = 7;

    pub(super) fn transformed(self, symmetry: Symmetry) -> BookEntry {
        let leaf = self.leaf.map(|leaf| Leaf { mv: symmetry.of_move(leaf.mv), ..leaf });
        BookEntry { board: self.board.transformed(symmetry), leaf, ..self }
    }

    /// The entry as it is stored: in the least of its eight symmetric forms.
    pub(super) fn canonical(self) -> BookEntry {
        self.transformed(self.board.canonical().1)
    }

    pub(super) fn payload(self) -> [u8; BookEntry::PAYLOAD_BYTES] {
        let [a, b, c] = self.value.to_bytes();
        let [d, e, f] = self.leaf.map_or([0; 3], |leaf| leaf.value.to_bytes());
        [a, b, c, move_to_byte(self.leaf.map(|leaf| leaf.mv)), d, e, f]
    }

    pub(super) fn from_payload(
        board: Board,
        payload: [u8; BookEntry::PAYLOAD_BYTES],
    ) -> Result<BookEntry, EntryFault> {
        let [a, b, c, mv, d, e, f] = payload;
        let value = BookValue::from_bytes([d, e, f])?;
        let leaf = move_from_byte(validate(board)?, mv)?.map(|mv| Leaf { mv, value });
        Ok(BookEntry { board, value: BookValue::from_bytes([a, b, c])?, leaf })
    }
}

/// The entry for `key`, among entries sorted by board.
pub(super) fn binary_search(entries: &[BookEntry], key: Board) -> Option<BookEntry> {
    entries.binary_search_by_key(&key, |entry| entry.board).ok().map(|at| entries[at])
}

// Edax numbers moves in the same way.
const PASS: u8 = 64;
const NO_MOVE: u8 = 65;
/// How many bytes stand for a move, or for none.
pub(super) const MOVE_CODES: u64 = NO_MOVE as u64 + 1;

pub(super) fn move_to_byte(mv: Option<Move>) -> u8 {
    mv.map_or(NO_MOVE, |mv| mv.square().map_or(PASS, |square| square as u8))
}

/// A move that must be legal on `board`, or none.
pub(super) fn move_from_byte(board: Board, byte: u8) -> Result<Option<Move>, EntryFault> {
    match (byte, Square::ALL.get(usize::from(byte))) {
        (_, Some(&square)) if board.moves().contains(square) => Ok(Some(square.into())),
        (PASS, _) if board.must_pass() => Ok(Some(Move::Pass)),
        (NO_MOVE, _) => Ok(None),
        _ => Err(EntryFault::IllegalMove),
    }
}

/// The board after a move that must be legal. Its flips show that at less cost than all the moves do.
pub(super) fn after_byte(board: Board, byte: u8) -> Result<Board, EntryFault> {
    let mv = match Square::ALL.get(usize::from(byte)) {
        Some(&square) => square.into(),
        None => move_from_byte(board, byte)?.ok_or(EntryFault::IllegalMove)?,
    };
    Ok(Position::of_board(board).play(mv).map_err(|_| EntryFault::IllegalMove)?.board())
}

pub(super) const BOARD_BYTES: usize = 16;

pub(super) fn board_to_bytes(board: Board) -> [u8; BOARD_BYTES] {
    (u128::from(board.opponent.0) << 64 | u128::from(board.mover.0)).to_le_bytes()
}

pub(super) fn board_from_bytes(bytes: [u8; BOARD_BYTES]) -> Board {
    let bits = u128::from_le_bytes(bytes);
    Board { mover: Bitboard(bits as u64), opponent: Bitboard((bits >> 64) as u64) }
}

/// The board, unless a square has two discs.
pub(super) fn validate(board: Board) -> Result<Board, EntryFault> {
    (board.mover & board.opponent).is_empty().then_some(board).ok_or(EntryFault::Overlap)
}

/// The `N` bytes from `start`, which the caller knows to be there.
pub(super) fn field<const N: usize>(bytes: &[u8], start: usize) -> [u8; N] {
    std::array::from_fn(|at| bytes[start + at])
}
