//! The packed format, which the built-in book uses: trees of moves, at 9 bytes a position.
//!
//! After `ANTUPACK` and a version of 4 bytes come the trees, and last a CRC-32 of all before it.
//! A tree is a board and its node. A node is a value and a leaf, then a move and a node for each
//! child that no earlier node led to, then the byte for no move.

use std::collections::HashSet;
use std::io::{self, Write};

use super::entry::{self, BookEntry, field};
use super::error::{BookFault, EntryFault};
use super::graph::{self, BookGraph};
use super::magic::PACKED_MAGIC;
use crate::board::Board;

const VERSION: u32 = 1;
const HEADER_BYTES: usize = 12;

/// Writes a book. `parents_first` has all its entries, each before those that it leads to.
pub(super) fn write(
    book: &impl BookGraph,
    parents_first: impl Iterator<Item = BookEntry>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let (mut bytes, mut done) =
        ([&PACKED_MAGIC[..], &VERSION.to_le_bytes()].concat(), HashSet::new());
    for root in parents_first {
        if done.insert(root.board) {
            bytes.extend(entry::board_to_bytes(root.board));
            write_node(book, root, &mut done, &mut bytes)?;
        }
    }
    out.write_all(&bytes)?;
    out.write_all(&crc32fast::hash(&bytes).to_le_bytes())
}

fn write_node(
    book: &impl BookGraph,
    node: BookEntry,
    done: &mut HashSet<Board>,
    bytes: &mut Vec<u8>,
) -> io::Result<()> {
    bytes.extend(node.payload());
    for (mv, next) in graph::children(node.board) {
        if let Some(child) = book.entry(next).map_err(io::Error::other)?
            && done.insert(next.canonical().0)
        {
            bytes.push(entry::move_to_byte(Some(mv)));
            write_node(book, child, done, bytes)?;
        }
    }
    bytes.push(entry::move_to_byte(None));
    Ok(())
}

/// The canonical entries of a file that starts with [`PACKED_MAGIC`], in order.
pub(super) fn read(bytes: &[u8]) -> Result<Vec<BookEntry>, BookFault> {
    let (body, checksum) = (bytes.split_last_chunk())
        .filter(|(body, _)| body.len() >= HEADER_BYTES)
        .ok_or_else(|| BookFault::Truncated("its header".into()))?;
    let found = u32::from_le_bytes(field(body, PACKED_MAGIC.len()));
    if found != VERSION {
        return Err(BookFault::Version { found, known: VERSION });
    }
    if crc32fast::hash(body).to_le_bytes() != *checksum {
        return Err(BookFault::Checksum("the file".into()));
    }
    let (mut entries, most) = (Vec::new(), body.len() / (BookEntry::PAYLOAD_BYTES + 2));
    entries.try_reserve_exact(most).map_err(|_| BookFault::Memory(most as u64))?;
    let mut reader = TreeReader { rest: &body[HEADER_BYTES..], entries };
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
