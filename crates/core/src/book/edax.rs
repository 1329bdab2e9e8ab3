//! Importing and exporting Edax's `book.dat`.

use std::io::{self, BufRead, Write};
use std::time::SystemTime;

use super::entry::{self, BookEntry, BookValue, Leaf, field};
use super::error::{BookFault, Error};
use super::graph::BookGraph;
use super::importer::{self, Importer, RawMove, RawPosition};
use super::in_memory::MemoryBook;
use super::leaf_search::{LeafDepth, LeafSearch};
use super::magic::EDAX_MAGIC;
use crate::search::Stop;

const VERSION: [u8; 2] = [4, 5];
const HEADER_BYTES: usize = 42;
/// The size of a position before its links.
const POSITION_BYTES: usize = 40;
const NO_SCORE: i8 = -127;
/// The level at which Edax is always exact.
const EXACT_LEVEL: u8 = 60;
/// Edax's default deviations from the best move when it grows a book: midgame and endgame, in discs.
const DEVIATIONS: [i8; 2] = [2, 1];
/// The deepest search that an export makes for a missing leaf.
const MAX_REPAIR_DEPTH: u8 = 12;

/// Reads a book of `size` bytes, if that is known.
pub(super) fn read(mut input: impl BufRead, size: Option<u64>) -> Result<Importer, BookFault> {
    let header: [u8; HEADER_BYTES] = importer::read_header(&mut input)?;
    if header[8] != VERSION[0] {
        return Err(BookFault::Version { found: header[8].into(), known: VERSION[0].into() });
    }
    let count = declared_count(&header).unwrap_or_default();
    let min_size = HEADER_BYTES as u64 + count * (POSITION_BYTES as u64 + 2);
    Importer::read(input, count, (size, min_size), read_position)
}

fn read_position(input: &mut impl BufRead) -> io::Result<RawPosition> {
    let mut head = [0; POSITION_BYTES];
    input.read_exact(&mut head)?;
    let [link_count, depth] = field(&head, 38);
    let mut read_move = || {
        let mut bytes = [0; 2];
        input.read_exact(&mut bytes)?;
        Ok(RawMove { square: bytes[1], score: bytes[0] as i8, depth })
    };
    let links = (0..link_count).map(|_| read_move()).collect::<io::Result<_>>()?;
    let (board, score) = (entry::board_from_bytes(field(&head, 0)), field(&head, 32));
    Ok(RawPosition { board, score: i16::from_le_bytes(score), depth, leaf: read_move()?, links })
}

/// The number of positions in the book that begins with these bytes, if it is Edax's.
pub fn declared_count(header: &[u8]) -> Option<u64> {
    let is_whole = header.starts_with(EDAX_MAGIC) && header.len() >= HEADER_BYTES;
    is_whole.then(|| u32::from_le_bytes(field(header, 38)).into())
}

/// Writes a book, with its values rounded to whole discs.
///
/// Edax needs a leaf wherever a move leaves the book, so `searcher` finds any that are missing.
pub fn write(
    book: &MemoryBook,
    searcher: &mut impl LeafSearch,
    date: SystemTime,
    out: &mut dyn Write,
) -> io::Result<()> {
    out.write_all(&header(book, date))?;
    for entry in book.entries() {
        let (links, leaf) = moves(book, entry, searcher).map_err(io::Error::other)?;
        let score = i16::from(discs(entry.value));
        let error = i16::from(DEVIATIONS[0]);
        let mut bytes = entry::board_to_bytes(entry.board).to_vec();
        // Wins, draws, losses and lines, which Edax counts for itself.
        bytes.extend([0; 16]);
        bytes.extend([score, score - error, score + error].map(i16::to_le_bytes).as_flattened());
        bytes.extend([links.len() as u8, level(entry.value)]);
        for mv in links.into_iter().map(Some).chain([leaf]) {
            bytes.push(mv.map_or(NO_SCORE, |mv| discs(mv.value)) as u8);
            bytes.push(entry::move_to_byte(mv.map(|mv| mv.mv)));
        }
        out.write_all(&bytes)?;
    }
    Ok(())
}

/// A position's links, best first, and its leaf.
fn moves(
    book: &MemoryBook,
    entry: &BookEntry,
    searcher: &mut impl LeafSearch,
) -> Result<(Vec<Leaf>, Option<Leaf>), Error> {
    let edges = book.edges(entry.board, entry.leaf)?;
    let mut links = Vec::from_iter(edges.links().map(|it| Leaf { mv: it.mv, value: it.value }));
    links.sort_by_key(|link| std::cmp::Reverse(link.value));
    let leaf = match entry.leaf {
        leaf if !edges.needs_search => leaf.filter(|_| edges.leaf().is_some()),
        // Edax too keeps a leaf that has come to lead into the book, until it next links.
        Some(leaf) => links.extract_if(.., |link| link.mv == leaf.mv).next(),
        None => {
            let depth = entry.value.depth().clamp(1, MAX_REPAIR_DEPTH);
            let depth = LeafDepth { level: depth, midgame: depth };
            let found =
                searcher.best_leaf(entry.board, edges.linked_squares(), depth, &Stop::new());
            found.map(|found| found.leaf)
        }
    };
    // The position keeps the value that its parents have for it.
    let is_best = links.first().is_none_or(|link| link.value.score() < entry.value.score());
    let value = |leaf: Leaf| if is_best { entry.value } else { leaf.value.min(entry.value) };
    Ok((links, leaf.map(|leaf| Leaf { value: value(leaf), ..leaf })))
}

fn header(book: &MemoryBook, date: SystemTime) -> Vec<u8> {
    let mut counts = [0_usize; EXACT_LEVEL as usize + 1];
    book.entries().iter().for_each(|entry| counts[usize::from(level(entry.value))] += 1);
    let commonest = (1..counts.len()).max_by_key(|&level| counts[level]).unwrap_or(1);
    let empties = book.entries().iter().map(|entry| entry.board.empties().len()).min();
    let date = humantime::format_rfc3339_seconds(date).to_string();
    let mut date = date.split(|c: char| !c.is_ascii_digit()).map(|it| it.parse().unwrap_or(0_u16));

    let mut bytes = [&EDAX_MAGIC[..], &VERSION].concat();
    bytes.extend(date.next().unwrap_or(0).to_le_bytes());
    // The month, day, hour, minute and second, and a byte of padding.
    bytes.extend([(); 6].map(|()| date.next().unwrap_or(0) as u8));
    let [midgame, ending] = DEVIATIONS.map(|error| error as usize);
    let numbers = [commonest, empties.unwrap_or(60), midgame, ending, 0, book.len()];
    bytes.extend(numbers.map(|number| (number as u32).to_le_bytes()).as_flattened());
    bytes
}

fn level(value: BookValue) -> u8 {
    if value.is_proven() { EXACT_LEVEL } else { value.depth().min(EXACT_LEVEL - 1) }
}

/// Halves go away from zero, so that both sides round a value alike.
fn discs(value: BookValue) -> i8 {
    value.score().discs().round() as i8
}
