//! The packed format, which the built-in book uses. It is probed in place, at about 8 bytes a position.
//!
//! | Bytes | Meaning |
//! |---|---|
//! | 8 | `ANTUPACK` |
//! | 4 | Version |
//! | 3 times 4 | The numbers of positions, of roots and of distinct values |
//! | 16 a root | A board that no other position of the book leads to |
//! | 3 a value | A score and its depth |
//! | 8 a fence | The mover's discs of records 64, 128 and so on |
//! | The rest | A record for each position, sorted by board |
//! | 4 | CRC-32 of all before it |
//!
//! A record has three fields, each of as few bits as the header's numbers allow:
//!
//! ```text
//! origin = parent's record * 66 + move, or positions * 66 + root
//! value  = its place among the values
//! leaf   = its value's place * 66 + move
//! ```
//!
//! So no board is stored but the roots'. A probe is a binary search, first of the fences and then of
//! the records between two of them, which replays each board that it meets.

use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::io::{self, Write};

use super::entry::{self, BOARD_BYTES, BookEntry, BookValue, Leaf, MOVE_CODES, field};
use super::error::{BookFault, EntryFault};
use super::graph;
use super::magic::PACKED_MAGIC;
use super::packed_v1;
use crate::board::Board;

const VERSION: u32 = 2;
const COUNTS_AT: usize = 12;
const HEADER_BYTES: usize = COUNTS_AT + 12;
/// No line is longer than 64 moves and as many passes, so a longer one is a circle.
const MAX_PLIES: u32 = 128;
/// The records from one fence to the next.
const FENCE_SPAN: usize = 64;

/// The bits of each field of a record.
#[derive(Clone, Copy)]
struct Widths([u64; 3]);

impl Widths {
    fn of([positions, roots, values]: [u64; 3]) -> Widths {
        let limits = [positions * MOVE_CODES + roots, values, values * MOVE_CODES];
        Widths(limits.map(|limit| limit.next_power_of_two().ilog2().into()))
    }

    fn record(self) -> u64 {
        self.0.iter().sum()
    }
}

/// A file's parts. Only their sizes have been checked.
pub(super) struct PackedBook<'a> {
    count: usize,
    roots: &'a [[u8; BOARD_BYTES]],
    values: &'a [[u8; 3]],
    fences: &'a [[u8; 8]],
    records: &'a [u8],
    widths: Widths,
}

impl<'a> PackedBook<'a> {
    /// From a file of the present version, without its checksum.
    pub(super) fn new(body: &'a [u8]) -> Result<PackedBook<'a>, BookFault> {
        let (header, rest) = (body.split_at_checked(HEADER_BYTES))
            .ok_or_else(|| BookFault::Truncated("its header".into()))?;
        let counts = [0, 4, 8].map(|at| u32::from_le_bytes(field(header, COUNTS_AT + at)).into());
        let ([count, roots, values], widths) = (counts, Widths::of(counts));
        let fences = count.saturating_sub(1) / FENCE_SPAN as u64;
        let records = (count * widths.record()).div_ceil(8);
        let sizes = [roots * BOARD_BYTES as u64, values * 3, fences * 8, records];
        if sizes.iter().sum::<u64>() != rest.len() as u64 {
            return Err(BookFault::WrongSize { count, size: body.len() as u64 + 4 });
        }
        let (roots, rest) = rest.split_at(sizes[0] as usize);
        let (values, rest) = rest.split_at(sizes[1] as usize);
        let (fences, records) = rest.split_at(sizes[2] as usize);
        let (roots, values, fences) =
            (roots.as_chunks().0, values.as_chunks().0, fences.as_chunks().0);
        Ok(PackedBook { count: count as usize, roots, values, fences, records, widths })
    }

    fn record(&self, at: usize) -> [u64; 3] {
        let (start, mut bytes) = (at as u64 * self.widths.record(), [0; 16]);
        let rest = &self.records[(start / 8) as usize..];
        let length = rest.len().min(bytes.len());
        bytes[..length].copy_from_slice(&rest[..length]);
        let mut bits = u128::from_le_bytes(bytes) >> (start % 8);
        self.widths.0.map(|width| {
            let number = bits as u64 & ((1 << width) - 1);
            bits >>= width;
            number
        })
    }

    /// The canonical board of a record. `known` remembers boards, unless it is empty.
    fn board(&self, at: usize, known: &mut [Board], plies: u32) -> Result<Board, EntryFault> {
        if let Some(&board) = known.get(at).filter(|&&board| board != Board::default()) {
            return Ok(board);
        }
        let [origin, ..] = self.record(at);
        let board = match origin.checked_sub(self.count as u64 * MOVE_CODES) {
            Some(root) => {
                let root = self.roots.get(root as usize).ok_or(EntryFault::Origin)?;
                entry::validate(entry::board_from_bytes(*root))?
            }
            None if plies == MAX_PLIES => return Err(EntryFault::Origin),
            None => {
                let parent = self.board((origin / MOVE_CODES) as usize, known, plies + 1)?;
                entry::after_byte(parent, (origin % MOVE_CODES) as u8)?
            }
        };
        let board = board.canonical().0;
        known.get_mut(at).into_iter().for_each(|slot| *slot = board);
        Ok(board)
    }

    fn entry(&self, at: usize, board: Board) -> Result<BookEntry, EntryFault> {
        let [_, value, leaf] = self.record(at);
        let value_at = |place: u64| {
            BookValue::from_bytes(*self.values.get(place as usize).ok_or(EntryFault::Value)?)
        };
        let (leaf_value, mv) = (value_at(leaf / MOVE_CODES)?, (leaf % MOVE_CODES) as u8);
        let leaf = entry::move_from_byte(board, mv)?.map(|mv| Leaf { mv, value: leaf_value });
        Ok(BookEntry { board, value: value_at(value)?, leaf })
    }

    /// The entry of a canonical board.
    pub(super) fn find(&self, key: Board) -> Result<Option<BookEntry>, EntryFault> {
        let below = self.fences.partition_point(|&fence| u64::from_le_bytes(fence) < key.mover.0);
        let up_to = self.fences.partition_point(|&fence| u64::from_le_bytes(fence) <= key.mover.0);
        let mut range = below * FENCE_SPAN..self.count.min((up_to + 1) * FENCE_SPAN);
        while !range.is_empty() {
            let at = range.start.midpoint(range.end);
            match self.board(at, &mut [], 0)?.cmp(&key) {
                Ordering::Less => range.start = at + 1,
                Ordering::Greater => range.end = at,
                Ordering::Equal => return self.entry(at, key).map(Some),
            }
        }
        Ok(None)
    }

    /// Every entry, sorted by board.
    pub(super) fn unpack(&self) -> Result<Vec<BookEntry>, BookFault> {
        let (mut boards, mut entries) = (Vec::new(), Vec::<BookEntry>::new());
        (boards.try_reserve_exact(self.count).and(entries.try_reserve_exact(self.count)))
            .map_err(|_| BookFault::Memory(self.count as u64))?;
        boards.resize(self.count, Board::default());
        for at in 0..self.count {
            let entry = self.board(at, &mut boards, 0).and_then(|board| self.entry(at, board));
            let entry = entry.map_err(|fault| fault.at(at))?;
            if entries.last().is_some_and(|last| last.board >= entry.board) {
                return Err(EntryFault::Order.at(at));
            }
            entries.push(entry);
        }
        let wrong = fences(&entries).zip(self.fences).position(|(right, stored)| right != *stored);
        wrong.map_or(Ok(entries), |fence| Err(EntryFault::Order.at((fence + 1) * FENCE_SPAN)))
    }
}

fn fences(entries: &[BookEntry]) -> impl Iterator<Item = [u8; 8]> {
    entries.iter().step_by(FENCE_SPAN).skip(1).map(|entry| entry.board.mover.0.to_le_bytes())
}

/// The canonical entries of a file of any version that starts with [`PACKED_MAGIC`], in order.
pub(super) fn read(bytes: &[u8]) -> Result<Vec<BookEntry>, BookFault> {
    let (body, checksum) = (bytes.split_last_chunk())
        .filter(|(body, _)| body.len() >= COUNTS_AT)
        .ok_or_else(|| BookFault::Truncated("its header".into()))?;
    match u32::from_le_bytes(field(body, PACKED_MAGIC.len())) {
        found @ (0 | 3..) => Err(BookFault::Version { found, known: VERSION }),
        _ if crc32fast::hash(body).to_le_bytes() != *checksum => {
            Err(BookFault::Checksum("the file".into()))
        }
        1 => packed_v1::read(&body[COUNTS_AT..]),
        VERSION => PackedBook::new(body)?.unpack(),
    }
}

/// Writes canonical entries that are sorted by board. `place` finds a board among them.
pub(super) fn write(
    entries: &[BookEntry],
    place: impl Fn(Board) -> Option<usize>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut origins = vec![None; entries.len()];
    for (parent, entry) in (0..).zip(entries) {
        for (mv, next) in graph::children(entry.board) {
            let origin = parent * MOVE_CODES + u64::from(entry::move_to_byte(Some(mv)));
            place(next.canonical().0).into_iter().for_each(|at| origins[at] = Some(origin));
        }
    }
    let leaf_value = |entry: &BookEntry| entry.leaf.map_or(entry.value, |leaf| leaf.value);
    let values = entries.iter().flat_map(|entry| [entry.value, leaf_value(entry)]);
    let values = Vec::from_iter(BTreeSet::from_iter(values));
    let value_place = |value| values.partition_point(|&other| other < value) as u64;

    let root_count = origins.iter().filter(|origin| origin.is_none()).count();
    let counts = [entries.len(), root_count, values.len()].map(|count| count as u32);
    let (widths, mut next_root) =
        (Widths::of(counts.map(u64::from)), entries.len() as u64 * MOVE_CODES);
    let (mut roots, mut records, mut bits, mut held) = (Vec::new(), Vec::new(), 0_u64, 0);
    for (entry, origin) in entries.iter().zip(origins) {
        let origin = origin.unwrap_or_else(|| {
            roots.extend(entry::board_to_bytes(entry.board));
            next_root += 1;
            next_root - 1
        });
        let mv = u64::from(entry::move_to_byte(entry.leaf.map(|leaf| leaf.mv)));
        let fields =
            [origin, value_place(entry.value), value_place(leaf_value(entry)) * MOVE_CODES + mv];
        for (number, width) in fields.into_iter().zip(widths.0) {
            (bits, held) = (bits | number << held, held + width);
            records.extend(&bits.to_le_bytes()[..held as usize / 8]);
            (bits, held) = (bits >> (held / 8 * 8), held % 8);
        }
    }
    records.extend((held > 0).then_some(bits as u8));

    let values = Vec::from_iter(values.iter().flat_map(|value| value.to_bytes()));
    let fences = Vec::from_iter(fences(entries).flatten());
    let (version, counts) = (VERSION.to_le_bytes(), counts.map(u32::to_le_bytes));
    let body =
        [&PACKED_MAGIC[..], &version, counts.as_flattened(), &roots, &values, &fences, &records]
            .concat();
    out.write_all(&body)?;
    out.write_all(&crc32fast::hash(&body).to_le_bytes())
}
