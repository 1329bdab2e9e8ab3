//! What the readers of other programs' books share: a counted run of positions, some of them odd.
//!
//! These formats have no checksums, and their own programs leave odd entries in them. So an odd
//! entry is skipped and counted, and only a file of the wrong length is refused.

use std::io::{self, BufRead, ErrorKind};

use super::entry::{self, BookEntry, BookValue, Leaf};
use super::error::{BookFault, EntryFault, Error};
use super::graph::BookGraph;
use super::in_memory::MemoryBook;
use crate::board::{Board, Discs, Square};

/// The scores that Edax and Egaroucid leave on a move that they have not valued.
const UNVALUED: [i8; 2] = [-127, -126];

/// Another program's book.
pub struct ImportedBook {
    /// Its positions, and the forced passes between them.
    pub book: MemoryBook,
    /// How many distinct positions came from the file.
    pub positions: usize,
    /// What was left out.
    pub skipped: Skipped,
}

/// The odd entries of an imported book.
#[derive(Clone, Copy, Debug, Default)]
pub struct Skipped {
    /// Positions with no value, or with two discs on a square.
    pub positions: u64,
    /// Moves that are illegal or have an impossible score. Their positions are kept.
    pub moves: u64,
    /// The index of the first position with either fault.
    first: Option<(usize, EntryFault)>,
}

impl Skipped {
    /// The first fault, as `position 7 has an illegal move`.
    pub fn first_fault(&self) -> Option<String> {
        self.first.map(|(at, fault)| format!("position {} {fault}", at + 1))
    }
}

/// A move as a file has it: still to be checked.
#[derive(Clone, Copy)]
pub(super) struct RawMove {
    pub(super) square: u8,
    pub(super) score: i8,
    pub(super) depth: u8,
}

/// A position as a file has it.
pub(super) struct RawPosition {
    pub(super) board: Board,
    pub(super) score: i16,
    pub(super) depth: u8,
    pub(super) leaf: RawMove,
    pub(super) links: Vec<RawMove>,
}

/// The entries read so far.
#[derive(Default)]
pub(super) struct Importer {
    entries: Vec<BookEntry>,
    /// The links that are better than their position's leaf, each with that canonical board.
    links: Vec<(Board, Leaf)>,
    skipped: Skipped,
}

/// The first `N` bytes of a book.
pub(super) fn read_header<const N: usize>(input: &mut impl BufRead) -> Result<[u8; N], BookFault> {
    let mut header = [0; N];
    input.read_exact(&mut header).map_err(|error| truncated(error, "its header".into()))?;
    Ok(header)
}

fn truncated(error: io::Error, place: String) -> BookFault {
    if error.kind() == ErrorKind::UnexpectedEof {
        BookFault::Truncated(place)
    } else {
        error.into()
    }
}

impl Importer {
    /// Reads `count` positions, which must end the input. The whole file has `size` bytes, if that
    /// is known, and needs at least `min_size`.
    pub(super) fn read<R: BufRead>(
        mut input: R,
        count: u64,
        (size, min_size): (Option<u64>, u64),
        read_position: impl Fn(&mut R) -> io::Result<RawPosition>,
    ) -> Result<Importer, BookFault> {
        let mut importer = Importer::default();
        if let Some(size) = size {
            if size < min_size {
                return Err(BookFault::WrongSize { count, size });
            }
            let room = importer.entries.try_reserve_exact(count as usize);
            room.map_err(|_| BookFault::Memory(count))?;
        }
        for at in 0..count as usize {
            let position = read_position(&mut input)
                .map_err(|error| truncated(error, format!("position {}", at + 1)))?;
            let room = importer.entries.try_reserve(1);
            let room = room.and(importer.links.try_reserve(position.links.len()));
            room.map_err(|_| BookFault::Memory(count))?;
            if let Err(fault) = importer.add(at, &position) {
                importer.skipped.positions += 1;
                importer.skipped.first.get_or_insert((at, fault));
            }
        }
        match importer.skipped.first {
            _ if !input.fill_buf()?.is_empty() => Err(BookFault::TrailingData(count)),
            Some((at, fault)) if importer.entries.is_empty() => Err(fault.at(at)),
            _ => Ok(importer),
        }
    }

    fn add(&mut self, at: usize, position: &RawPosition) -> Result<(), EntryFault> {
        let board = entry::validate(position.board)?;
        let value = value(position.score, position.depth)?;
        let mut check = |mv: RawMove| {
            mv.check(board).unwrap_or_else(|fault| {
                self.skipped.moves += 1;
                self.skipped.first.get_or_insert((at, fault));
                None
            })
        };
        let own = BookEntry { board, value, leaf: check(position.leaf) };
        let symmetry = board.canonical().1;
        for link in position.links.iter().filter_map(|&link| check(link)) {
            if own.leaf.is_none_or(|leaf| link.value > leaf.value) {
                let linked = BookEntry { leaf: Some(link), ..own }.transformed(symmetry);
                self.links.extend(linked.leaf.map(|link| (linked.board, link)));
            }
        }
        self.entries.push(own.transformed(symmetry));
        Ok(())
    }

    /// Indexes the positions, and joins them up.
    pub(super) fn finish(self) -> Result<ImportedBook, Error> {
        let mut book = MemoryBook::new(self.entries)?;
        let positions = book.len();
        book.link_passes()?;
        for (board, link) in self.links {
            // A link to a position that the file lacks is a move that leaves the book.
            if book.entry(board.after(link.mv))?.is_none() {
                book.offer_leaf(board, link);
            }
        }
        Ok(ImportedBook { book, positions, skipped: self.skipped })
    }
}

impl RawMove {
    /// The move and its value, if it has both.
    fn check(self, board: Board) -> Result<Option<Leaf>, EntryFault> {
        // Each program has its own numbers beyond the board for "no move".
        if usize::from(self.square) >= Square::ALL.len() && UNVALUED.contains(&self.score) {
            return Ok(None);
        }
        let mv = entry::move_from_byte(board, self.square)?;
        let mv = mv.filter(|_| !UNVALUED.contains(&self.score));
        mv.map(|mv| Ok(Leaf { mv, value: value(self.score.into(), self.depth)? })).transpose()
    }
}

fn value(score: i16, depth: u8) -> Result<BookValue, EntryFault> {
    let discs = Discs::new(score.into()).ok_or(EntryFault::Value)?;
    Ok(BookValue::estimate(discs.into(), depth))
}
