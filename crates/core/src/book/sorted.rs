//! The sorted format: entries sorted by board, in blocks, and an index with each block's checksum.
//!
//! | Bytes | Meaning |
//! |---|---|
//! | 8 | `ANTUBOOK` |
//! | 4 | Version |
//! | 1 | 1 if the values were backed up over the built-in book, or else 0 |
//! | 3 | That book's [`Edition`], or else 0 |
//! | 8 | Number of positions |
//! | 23 a position | Its canonical board, then its value and leaf |
//! | 20 a block | Its first board and its CRC-32 |
//! | 4 | CRC-32 of the header and the index |

use std::io::{self, Read, Seek, SeekFrom, Write};
use std::sync::{Mutex, PoisonError};

use super::entry::{self, BOARD_BYTES, BookEntry, field};
use super::error::{BookFault, EntryFault, Error};
use super::magic::SORTED_MAGIC;
use crate::board::Board;

const VERSION: u32 = 1;
pub(super) const HEADER_BYTES: usize = 24;
const ENTRY_BYTES: usize = BOARD_BYTES + BookEntry::PAYLOAD_BYTES;
const INDEX_BYTES: usize = BOARD_BYTES + 4;
const BLOCK_ENTRIES: usize = 128;

/// Which built-in book a file lies over: the start of that book's checksum, or 0 for release 0.1.0's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Edition([u8; 3]);

impl Edition {
    pub(super) fn of_checksum([a, b, c, _]: [u8; 4]) -> Edition {
        Edition([a | 1, b, c])
    }
}

/// A file, or a copy of one in memory.
pub(super) trait RandomAccess: Read + Seek + Send {}

impl<T: Read + Seek + Send> RandomAccess for T {}

/// A book of which only the index is loaded. Each probe reads and checks one block.
pub(super) struct BlockReader {
    file: Mutex<Box<dyn RandomAccess>>,
    pub(super) count: usize,
    pub(super) base: Option<Edition>,
    index: Vec<[u8; INDEX_BYTES]>,
}

impl BlockReader {
    /// Reads the index of a file that starts with `header`.
    pub(super) fn open(
        mut file: Box<dyn RandomAccess>,
        header: &[u8],
    ) -> Result<BlockReader, BookFault> {
        if header.len() < HEADER_BYTES {
            return Err(BookFault::Truncated("its header".into()));
        }
        let found = u32::from_le_bytes(field(header, 8));
        if found != VERSION {
            return Err(BookFault::Version { found, known: VERSION });
        }
        let (count, size) = (u64::from_le_bytes(field(header, 16)), file.seek(SeekFrom::End(0))?);
        let blocks = count.div_ceil(BLOCK_ENTRIES as u64);
        let start = HEADER_BYTES as u128 + u128::from(count) * ENTRY_BYTES as u128;
        if start + u128::from(blocks) * INDEX_BYTES as u128 + 4 != size.into() {
            return Err(BookFault::WrongSize { count, size });
        }
        let index = bytemuck::try_zeroed_vec(blocks as usize);
        let mut index: Vec<[u8; INDEX_BYTES]> = index.map_err(|()| BookFault::Memory(count))?;
        let mut checksum = [0; 4];
        file.seek(SeekFrom::Start(start as u64))?;
        file.read_exact(index.as_flattened_mut())?;
        file.read_exact(&mut checksum)?;
        if index_checksum(header, index.as_flattened()) != checksum {
            return Err(BookFault::Checksum("its header or index".into()));
        }
        let base = (header[12] & 1 == 1).then(|| Edition(field(header, 13)));
        Ok(BlockReader { file: Mutex::new(file), count: count as usize, base, index })
    }

    fn read_block(&self, block: usize) -> Result<Vec<[u8; ENTRY_BYTES]>, BookFault> {
        let first = block * BLOCK_ENTRIES;
        let start = HEADER_BYTES as u64 + first as u64 * ENTRY_BYTES as u64;
        let mut records = vec![[0; ENTRY_BYTES]; BLOCK_ENTRIES.min(self.count - first)];
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(start))?;
        file.read_exact(records.as_flattened_mut())?;
        if crc32fast::hash(records.as_flattened()).to_le_bytes() != self.index[block][BOARD_BYTES..]
        {
            return Err(BookFault::Checksum(format!("the block at byte {start}")));
        }
        Ok(records)
    }

    pub(super) fn find(&self, key: Board) -> Result<Option<BookEntry>, BookFault> {
        let after = self.index.partition_point(|first| board(first) <= key);
        let Some(block) = after.checked_sub(1) else { return Ok(None) };
        let records = self.read_block(block)?;
        let found = records.binary_search_by_key(&key, |record| board(record)).ok();
        found.map(|at| decode(&records[at], block * BLOCK_ENTRIES + at)).transpose()
    }

    pub(super) fn entries(&self) -> impl Iterator<Item = Result<BookEntry, BookFault>> {
        let (mut records, mut last) = (Vec::new(), None);
        (0..self.count).map(move |at| {
            if at % BLOCK_ENTRIES == 0 || records.is_empty() {
                records.clear();
                records = self.read_block(at / BLOCK_ENTRIES)?;
            }
            let entry = decode(&records[at % BLOCK_ENTRIES], at)?;
            let in_order = last.replace(entry.board) < Some(entry.board);
            if in_order { Ok(entry) } else { Err(EntryFault::Order.at(at)) }
        })
    }
}

fn board(record: &[u8]) -> Board {
    entry::board_from_bytes(field(record, 0))
}

fn decode(record: &[u8], index: usize) -> Result<BookEntry, BookFault> {
    BookEntry::from_payload(board(record), field(record, BOARD_BYTES))
        .map_err(|fault| fault.at(index))
}

fn index_checksum(header: &[u8], index: &[u8]) -> [u8; 4] {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(header);
    hasher.update(index);
    hasher.finalize().to_le_bytes()
}

/// A file's bytes with correct checksums, which a fuzzer cannot guess. A wrong size is left alone.
#[cfg(any(test, fuzzing, feature = "testing"))]
pub fn with_checksums(bytes: &[u8]) -> Vec<u8> {
    let Some((header, rest)) = bytes.split_at_checked(HEADER_BYTES) else { return bytes.to_vec() };
    let size = (u64::from_le_bytes(field(header, 16)) as usize).saturating_mul(ENTRY_BYTES);
    let Some(entries) = rest.get(..size) else { return bytes.to_vec() };
    let index = Vec::from_iter(entries.chunks(BLOCK_ENTRIES * ENTRY_BYTES).flat_map(index_entry));
    [header, entries, &index, &index_checksum(header, &index)].concat()
}

fn index_entry(block: &[u8]) -> impl Iterator<Item = u8> {
    block[..BOARD_BYTES].iter().copied().chain(crc32fast::hash(block).to_le_bytes())
}

/// Writes `count` canonical entries, which must be sorted by board.
pub(super) fn write(
    out: &mut dyn Write,
    base: Option<Edition>,
    count: usize,
    mut entries: impl Iterator<Item = Result<BookEntry, Error>>,
) -> io::Result<()> {
    let base = base.map_or([0; 4], |Edition([a, b, c])| [1, a, b, c]);
    let header =
        [&SORTED_MAGIC[..], &VERSION.to_le_bytes(), &base, &(count as u64).to_le_bytes()].concat();
    out.write_all(&header)?;
    let (mut index, mut block, mut written) = (Vec::new(), Vec::new(), 0);
    loop {
        block.clear();
        for entry in entries.by_ref().take(BLOCK_ENTRIES) {
            let entry = entry.map_err(io::Error::other)?;
            block.extend(entry::board_to_bytes(entry.board));
            block.extend(entry.payload());
            written += 1;
        }
        if block.is_empty() {
            break;
        }
        index.extend(index_entry(&block));
        out.write_all(&block)?;
    }
    if written != count {
        // Failing here keeps the old file, where going on would replace it with a damaged one.
        return Err(io::Error::other(format!("it has {written} positions, not {count}")));
    }
    out.write_all(&index)?;
    out.write_all(&index_checksum(&header, &index))
}
