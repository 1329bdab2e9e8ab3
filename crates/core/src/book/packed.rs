//! The small form of a book, as the built-in one is kept: trees of moves, at 9 bytes a position.
//!
//! After `ANTUPACK` and a version of 4 bytes come the trees, and last a CRC-32 of all before it.
//! A tree is a board and its node. A node is a value and a leaf, then a move and a node for each
//! child that no earlier node led to, then the byte for no move.

use std::collections::HashSet;
use std::io::{self, Write};

use super::Whole;
use super::entry::{self, Entry, field};
use super::error::{Fault, Flaw};
use super::graph::{self, Graph};
use crate::board::Board;

#[doc(hidden)]
pub const MAGIC: &[u8; 8] = b"ANTUPACK";
const VERSION: u32 = 1;
const HEADER_BYTES: usize = 12;

#[doc(hidden)]
pub fn write(book: &Whole, out: &mut dyn Write) -> io::Result<()> {
    let (mut bytes, mut done) = ([&MAGIC[..], &VERSION.to_le_bytes()].concat(), HashSet::new());
    for root in book.children_first().rev() {
        if done.insert(root.board) {
            bytes.extend(entry::board_to_bytes(root.board));
            write_node(book, root, &mut done, &mut bytes)?;
        }
    }
    out.write_all(&bytes)?;
    out.write_all(&crc32fast::hash(&bytes).to_le_bytes())
}

fn write_node(
    book: &Whole,
    node: Entry,
    done: &mut HashSet<Board>,
    bytes: &mut Vec<u8>,
) -> io::Result<()> {
    bytes.extend(node.facts());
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

/// The canonical entries of a file that starts with [`MAGIC`], in order.
pub(super) fn read(bytes: &[u8]) -> Result<Vec<Entry>, Fault> {
    let (body, checksum) = (bytes.split_last_chunk())
        .filter(|(body, _)| body.len() >= HEADER_BYTES)
        .ok_or_else(|| Fault::Truncated("its header".into()))?;
    let found = u32::from_le_bytes(field(body, MAGIC.len()));
    if found != VERSION {
        return Err(Fault::Version { found, known: VERSION });
    }
    if crc32fast::hash(body).to_le_bytes() != *checksum {
        return Err(Fault::Checksum("the file".into()));
    }
    let (mut entries, most) = (Vec::new(), body.len() / (Entry::FACT_BYTES + 2));
    entries.try_reserve_exact(most).map_err(|_| Fault::Memory(most as u64))?;
    let mut reader = Reader { rest: &body[HEADER_BYTES..], entries };
    while !reader.rest.is_empty() {
        let root = entry::board_from_bytes(reader.take()?);
        reader.node(root)?;
    }
    let mut entries = reader.entries;
    entries.sort_unstable_by_key(|entry| entry.board);
    match entries.windows(2).position(|pair| pair[0].board == pair[1].board) {
        Some(at) => Err(Flaw::Order.at(at)),
        None => Ok(entries),
    }
}

struct Reader<'a> {
    rest: &'a [u8],
    entries: Vec<Entry>,
}

impl Reader<'_> {
    fn take<const N: usize>(&mut self) -> Result<[u8; N], Fault> {
        let short = || Fault::Truncated(format!("position {}", self.entries.len() + 1));
        let (bytes, rest) = self.rest.split_first_chunk().ok_or_else(short)?;
        self.rest = rest;
        Ok(*bytes)
    }

    /// Only legal moves are followed, so this goes no deeper than a game is long.
    fn node(&mut self, board: Board) -> Result<(), Fault> {
        let at = self.entries.len();
        let entry = Entry::from_facts(board, self.take()?).map_err(|flaw| flaw.at(at))?;
        self.entries.push(entry.canonical());
        while let Some(mv) = entry::move_from_byte(board, self.take::<1>()?[0]).transpose() {
            self.node(board.after(mv.map_err(|flaw| flaw.at(at))?))?;
        }
        Ok(())
    }
}
