//! Version 1 of the packed format, which is only read: trees of moves, at 9 bytes a position.
//!
//! A tree is a board and its node. A node is a value and a leaf, then a move and a node for each
//! child that no earlier node led to, then the byte for no move.

use super::entry::{self, BookEntry};
use super::error::{BookFault, EntryFault};
use crate::board::Board;

/// The canonical entries of the trees, in order.
pub(super) fn read(trees: &[u8]) -> Result<Vec<BookEntry>, BookFault> {
    let (mut entries, most) = (Vec::new(), trees.len() / (BookEntry::PAYLOAD_BYTES + 2));
    entries.try_reserve_exact(most).map_err(|_| BookFault::Memory(most as u64))?;
    let mut reader = TreeReader { rest: trees, entries };
    while !reader.rest.is_empty() {
        let root = entry::board_from_bytes(reader.take()?);
        reader.node(root)?;
    }
    let mut entries = reader.entries;
    entries.sort_unstable_by_key(|entry| entry.board);
    match entries.windows(2).position(|pair| pair[0].board == pair[1].board) {
        Some(at) => Err(EntryFault::Order.at(at)),
        None => Ok(entries),
    }
}

struct TreeReader<'a> {
    rest: &'a [u8],
    entries: Vec<BookEntry>,
}

impl TreeReader<'_> {
    fn take<const N: usize>(&mut self) -> Result<[u8; N], BookFault> {
        let short = || BookFault::Truncated(format!("position {}", self.entries.len() + 1));
        let (bytes, rest) = self.rest.split_first_chunk().ok_or_else(short)?;
        self.rest = rest;
        Ok(*bytes)
    }

    /// Only legal moves are followed, so this goes no deeper than a game is long.
    fn node(&mut self, board: Board) -> Result<(), BookFault> {
        let at = self.entries.len();
        let entry = BookEntry::from_payload(board, self.take()?).map_err(|fault| fault.at(at))?;
        self.entries.push(entry.canonical());
        while let Some(mv) = entry::move_from_byte(board, self.take::<1>()?[0]).transpose() {
            self.node(board.after(mv.map_err(|fault| fault.at(at))?))?;
        }
        Ok(())
    }
}
