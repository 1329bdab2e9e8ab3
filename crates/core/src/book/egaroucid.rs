//! Importing Egaroucid's `.egbk3`. Numbers are little-endian.
//!
//! | Bytes | Header |
//! |---|---|
//! | 9 | `DICUORAGE` |
//! | 1 | The version, 3 |
//! | 4 | The number of positions |
//!
//! | Bytes | Each position |
//! |---|---|
//! | 16 | The mover's discs, then the opponent's |
//! | 2 | The value, in discs for the mover, and its level |
//! | 4 | A count of lines, which is dropped |
//! | 3 | The leaf's value, square and level |
//!
//! Egaroucid numbers squares from h8, so read from a1, a board and its leaf are both rotated by
//! 180 degrees. A book counts that as the same position.

use std::io::{self, BufRead};

use super::entry::{self, field};
use super::error::BookFault;
use super::importer::{self, Importer, RawMove, RawPosition};

const VERSION: u8 = 3;
const HEADER_BYTES: usize = 14;
const POSITION_BYTES: usize = 25;
/// The highest level of a search. A value that a person typed has a higher one.
const MAX_LEVEL: i8 = 60;

/// Reads a book of `size` bytes, if that is known.
pub(super) fn read(mut input: impl BufRead, size: Option<u64>) -> Result<Importer, BookFault> {
    let header: [u8; HEADER_BYTES] = importer::read_header(&mut input)?;
    if header[9] != VERSION {
        return Err(BookFault::Version { found: header[9].into(), known: VERSION.into() });
    }
    let count = u64::from(u32::from_le_bytes(field(&header, 10)));
    let min_size = HEADER_BYTES as u64 + count * POSITION_BYTES as u64;
    Importer::read(input, count, (size, min_size), read_position)
}

fn read_position(input: &mut impl BufRead) -> io::Result<RawPosition> {
    let mut bytes = [0; POSITION_BYTES];
    input.read_exact(&mut bytes)?;
    // An unknown level is -1.
    let [depth, leaf_depth] = [17, 24].map(|at| (bytes[at] as i8).clamp(0, MAX_LEVEL) as u8);
    let (score, mut leaf_score) = (bytes[16] as i8, bytes[22] as i8);
    // Egaroucid backs up values without its leaves, which are mostly from a quick search. Such a
    // leaf must not outrank the move that a deeper search found best.
    if leaf_depth < depth {
        leaf_score = leaf_score.min(score);
    }
    Ok(RawPosition {
        board: entry::board_from_bytes(field(&bytes, 0)),
        score: score.into(),
        depth,
        leaf: RawMove { square: bytes[23], score: leaf_score, depth: leaf_depth },
        links: Vec::new(),
    })
}
