//! A book on disk: sorted entries in blocks, and an index with each block's checksum.
//!
//! | Bytes | Meaning |
//! |---|---|
//! | 8 | `ANTUBOOK` |
//! | 4 | Version |
//! | 4 | 1 if the values were backed up over the built-in book, or else 0 |
//! | 8 | Number of positions |
//! | 23 a position | Its canonical board, then its value and leaf |
//! | 20 a block | Its first board and its CRC-32 |
//! | 4 | CRC-32 of the header and the index |

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use super::entry::{self, BOARD_BYTES, Entry, field};
use super::error::{Error, Fault, Flaw};
use super::{edax, packed};
use crate::board::Board;

pub(super) const MAGIC: &[u8; 8] = b"ANTUBOOK";
const VERSION: u32 = 1;
const HEADER_BYTES: usize = 24;
const ENTRY_BYTES: usize = BOARD_BYTES + Entry::FACT_BYTES;
const INDEX_BYTES: usize = BOARD_BYTES + 4;
const BLOCK_ENTRIES: usize = 128;
/// A book this small is read and checked whole, in a few milliseconds and megabytes.
const SMALL: usize = 100_000;

pub(super) struct BookFile {
    pub(super) path: PathBuf,
    pub(super) over_built_in: bool,
    body: Body,
}

enum Body {
    Loaded(Vec<Entry>),
    OnDisk(Blocks),
}

impl BookFile {
    pub(super) fn open(path: &Path) -> Result<BookFile, Error> {
        BookFile::open_loading(path, SMALL)
    }

    /// Opens a file, and reads it whole if it has at most `small` positions.
    pub(super) fn open_loading(path: &Path, small: usize) -> Result<BookFile, Error> {
        let (body, over_built_in) = read(path, small).map_err(|it| Error::reading(path, it))?;
        Ok(BookFile { path: path.to_owned(), over_built_in, body })
    }

    pub(super) fn len(&self) -> usize {
        match &self.body {
            Body::Loaded(entries) => entries.len(),
            Body::OnDisk(blocks) => blocks.count,
        }
    }

    pub(super) fn find(&self, key: Board) -> Result<Option<Entry>, Error> {
        match &self.body {
            Body::Loaded(entries) => Ok(entry::search(entries, key)),
            Body::OnDisk(blocks) => blocks.find(key).map_err(|it| Error::reading(&self.path, it)),
        }
    }

    /// Every entry, in order.
    pub(super) fn entries(&self) -> Box<dyn Iterator<Item = Result<Entry, Error>> + '_> {
        match &self.body {
            Body::Loaded(entries) => Box::new(entries.iter().copied().map(Ok)),
            Body::OnDisk(blocks) => {
                Box::new(blocks.entries().map(|it| it.map_err(|it| Error::reading(&self.path, it))))
            }
        }
    }
}

fn read(path: &Path, small: usize) -> Result<(Body, bool), Fault> {
    // Opening a pipe could wait for ever.
    if !path.metadata()?.is_file() {
        return Err(Fault::NotAFile);
    }
    let (mut file, mut header) = (File::open(path)?, Vec::new());
    (&mut file).take(HEADER_BYTES as u64).read_to_end(&mut header)?;
    match &header[..header.len().min(MAGIC.len())] {
        magic if magic == packed::MAGIC => {
            file.read_to_end(&mut header)?;
            return Ok((Body::Loaded(packed::read(&header)?), false));
        }
        magic if magic == edax::MAGIC => return Err(Fault::FromEdax),
        magic if !MAGIC.starts_with(magic) => return Err(Fault::NotABook),
        _ if header.len() < HEADER_BYTES => return Err(Fault::Truncated("its header".into())),
        _ => {}
    }
    let found = u32::from_le_bytes(field(&header, 8));
    if found != VERSION {
        return Err(Fault::Version { found, known: VERSION });
    }
    let blocks = Blocks::open(file, &header)?;
    let body = match blocks.count <= small {
        true => Body::Loaded(blocks.entries().collect::<Result<_, _>>()?),
        false => Body::OnDisk(blocks),
    };
    Ok((body, header[12] & 1 == 1))
}

struct Blocks {
    file: Mutex<File>,
    count: usize,
    index: Vec<[u8; INDEX_BYTES]>,
}

impl Blocks {
    fn open(mut file: File, header: &[u8]) -> Result<Blocks, Fault> {
        let (count, size) = (u64::from_le_bytes(field(header, 16)), file.metadata()?.len());
        let blocks = count.div_ceil(BLOCK_ENTRIES as u64);
        let start = HEADER_BYTES as u128 + u128::from(count) * ENTRY_BYTES as u128;
        if start + u128::from(blocks) * INDEX_BYTES as u128 + 4 != size.into() {
            return Err(Fault::WrongSize { count, size });
        }
        let index = bytemuck::try_zeroed_vec(blocks as usize);
        let mut index: Vec<[u8; INDEX_BYTES]> = index.map_err(|()| Fault::Memory(count))?;
        let mut checksum = [0; 4];
        file.seek(SeekFrom::Start(start as u64))?;
        file.read_exact(index.as_flattened_mut())?;
        file.read_exact(&mut checksum)?;
        if seal(header, index.as_flattened()) != checksum {
            return Err(Fault::Checksum("its header or index".into()));
        }
        Ok(Blocks { file: Mutex::new(file), count: count as usize, index })
    }

    fn read(&self, block: usize) -> Result<Vec<[u8; ENTRY_BYTES]>, Fault> {
        let first = block * BLOCK_ENTRIES;
        let start = HEADER_BYTES as u64 + first as u64 * ENTRY_BYTES as u64;
        let mut records = vec![[0; ENTRY_BYTES]; BLOCK_ENTRIES.min(self.count - first)];
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(start))?;
        file.read_exact(records.as_flattened_mut())?;
        if crc32fast::hash(records.as_flattened()).to_le_bytes() != self.index[block][BOARD_BYTES..]
        {
            return Err(Fault::Checksum(format!("the block at byte {start}")));
        }
        Ok(records)
    }

    fn find(&self, key: Board) -> Result<Option<Entry>, Fault> {
        let after = self.index.partition_point(|first| board(first) <= key);
        let Some(block) = after.checked_sub(1) else { return Ok(None) };
        let records = self.read(block)?;
        let found = records.binary_search_by_key(&key, |record| board(record)).ok();
        found.map(|at| decode(&records[at], block * BLOCK_ENTRIES + at)).transpose()
    }

    fn entries(&self) -> impl Iterator<Item = Result<Entry, Fault>> {
        let (mut records, mut last) = (Vec::new(), None);
        (0..self.count).map(move |at| {
            if at % BLOCK_ENTRIES == 0 || records.is_empty() {
                records.clear();
                records = self.read(at / BLOCK_ENTRIES)?;
            }
            let entry = decode(&records[at % BLOCK_ENTRIES], at)?;
            let in_order = last.replace(entry.board) < Some(entry.board);
            if in_order { Ok(entry) } else { Err(Flaw::Order.at(at)) }
        })
    }
}

fn board(record: &[u8]) -> Board {
    entry::board_from_bytes(field(record, 0))
}

fn decode(record: &[u8], index: usize) -> Result<Entry, Fault> {
    Entry::from_facts(board(record), field(record, BOARD_BYTES)).map_err(|flaw| flaw.at(index))
}

fn seal(header: &[u8], index: &[u8]) -> [u8; 4] {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(header);
    hasher.update(index);
    hasher.finalize().to_le_bytes()
}

/// A file's bytes with its index made to fit, as a fuzzer could not. A wrong size is left alone.
#[cfg(any(test, fuzzing, feature = "testing"))]
#[doc(hidden)]
pub fn sealed(bytes: &[u8]) -> Vec<u8> {
    let Some((header, rest)) = bytes.split_at_checked(HEADER_BYTES) else { return bytes.to_vec() };
    let size = (u64::from_le_bytes(field(header, 16)) as usize).saturating_mul(ENTRY_BYTES);
    let Some(entries) = rest.get(..size) else { return bytes.to_vec() };
    let index = Vec::from_iter(entries.chunks(BLOCK_ENTRIES * ENTRY_BYTES).flat_map(index_entry));
    [header, entries, &index, &seal(header, &index)].concat()
}

fn index_entry(block: &[u8]) -> impl Iterator<Item = u8> {
    block[..BOARD_BYTES].iter().copied().chain(crc32fast::hash(block).to_le_bytes())
}

/// Writes `count` canonical entries, which must be in order.
pub(super) fn write(
    out: &mut dyn Write,
    over_built_in: bool,
    count: usize,
    mut entries: impl Iterator<Item = Result<Entry, Error>>,
) -> io::Result<()> {
    let [version, flags] = [VERSION, over_built_in.into()].map(u32::to_le_bytes);
    let header = [&MAGIC[..], &version, &flags, &(count as u64).to_le_bytes()].concat();
    out.write_all(&header)?;
    let (mut index, mut block, mut written) = (Vec::new(), Vec::new(), 0);
    loop {
        block.clear();
        for entry in entries.by_ref().take(BLOCK_ENTRIES) {
            let entry = entry.map_err(io::Error::other)?;
            block.extend(entry::board_to_bytes(entry.board));
            block.extend(entry.facts());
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
    out.write_all(&seal(&header, &index))
}
