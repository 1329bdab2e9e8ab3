//! Labelled positions, and the file that holds them.
//!
//! The file is a magic string, a version, the bytes of each [`Sample`], and a CRC-32 of those
//! bytes. Numbers are little-endian.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, ensure};
use bytemuck::{Pod, Zeroable};

use super::writing;
use antumbra_core::board::{Bitboard, Board, Eval, Square};
use antumbra_core::storage;

pub const MAGIC: &[u8; 12] = b"ANTUMBRA-POS";
const VERSION: u32 = 1;
const FRAME_BYTES: u64 = 20;

/// A position whose mover has a move, with its label.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, packed(4))]
pub struct Sample {
    mover: u64,
    opponent: u64,
    /// In 128ths of a disc, for the mover.
    score: i16,
    /// The best square that the search found.
    best: u8,
    /// The depth of that search; the empties, if the label is exact.
    depth: u8,
}

impl Sample {
    pub(super) fn new(board: Board, score: Eval, best: Square, depth: u32) -> Sample {
        let (mover, opponent) = (board.mover.0, board.opponent.0);
        Sample {
            mover,
            opponent,
            score: score.units() as i16,
            best: best as u8,
            depth: depth as u8,
        }
    }

    pub(super) fn with_score(self, score: Eval) -> Sample {
        Sample { score: score.units() as i16, ..self }
    }

    pub(super) fn board(self) -> Board {
        Board { mover: Bitboard(self.mover), opponent: Bitboard(self.opponent) }
    }

    pub(super) fn score(self) -> Eval {
        Eval::from_units(self.score.into())
    }

    pub(super) fn best(self) -> Square {
        Square::wrapping(self.best.into())
    }

    pub(super) fn empties(self) -> usize {
        self.board().empties().len()
    }

    fn is_sound(self) -> bool {
        self.mover & self.opponent == 0
            && usize::from(self.best) < Square::ALL.len()
            && (-Eval::MAX..=Eval::MAX).contains(&self.score())
            && self.board().moves().contains(self.best())
    }
}

pub fn save(path: &Path, samples: &[Sample]) -> anyhow::Result<()> {
    writing(path, storage::save_with_checksum(path, MAGIC, VERSION, bytemuck::cast_slice(samples)))
}

pub fn load(path: &Path) -> anyhow::Result<Vec<Sample>> {
    read(path).with_context(|| format!("cannot read the positions in {}", path.display()))
}

fn read(path: &Path) -> anyhow::Result<Vec<Sample>> {
    let mut file = File::open(path)?;
    let size = file.metadata()?.len();
    let (mut magic, mut version, mut checksum) = ([0; MAGIC.len()], [0; 4], [0; 4]);
    let mut header = || -> io::Result<bool> {
        file.read_exact(&mut magic)?;
        file.read_exact(&mut version)?;
        Ok(magic == *MAGIC)
    };
    ensure!(size >= FRAME_BYTES && header()?, "it is not a file of training positions");
    let version = u32::from_le_bytes(version);
    ensure!(
        version == VERSION,
        "its format is version {version}, and this release reads only version {VERSION}"
    );
    let body = usize::try_from(size - FRAME_BYTES)?;
    ensure!(body.is_multiple_of(size_of::<Sample>()), "it is damaged: its size is wrong");
    let mut samples = bytemuck::try_zeroed_vec::<Sample>(body / size_of::<Sample>())
        .map_err(|()| io::Error::from(io::ErrorKind::OutOfMemory))?;
    file.read_exact(bytemuck::cast_slice_mut(&mut samples))?;
    file.read_exact(&mut checksum)?;
    let expected = crc32fast::hash(bytemuck::cast_slice(&samples));
    ensure!(checksum == expected.to_le_bytes(), "it is damaged: its checksum is wrong");
    let unsound = samples.iter().position(|sample| !sample.is_sound());
    ensure!(unsound.is_none(), "position {} is not a legal one", unsound.unwrap_or(0) + 1);
    Ok(samples)
}

#[cfg(test)]
mod tests {
    use super::*;
    use antumbra_core::board::Position;

    /// The start, with +1.5 for d3 at depth 4.
    const VERSION_1: &[u8] = b"ANTUMBRA-POS\x01\0\0\0\0\0\0\x10\x08\0\0\0\0\0\0\x08\x10\0\0\0\xc0\0\x13\x04\x01\x65\x3b\xbc";

    #[test]
    fn version_1_still_opens_and_damage_is_named() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("one.pos");
        let open = |bytes: &[u8]| {
            std::fs::write(&path, bytes).unwrap();
            load(&path).map_err(|error| format!("{error:#}"))
        };
        let expected = Sample::new(Position::START.board(), Eval::from_discs(1.5), Square::D3, 4);
        assert_eq!(open(VERSION_1), Ok(vec![expected]));
        for length in 0..VERSION_1.len() {
            assert!(open(&VERSION_1[..length]).unwrap_err().contains("one.pos"), "{length}");
        }
        save(&path, &[expected, expected.with_score(Eval::whole(65))]).unwrap();
        assert!(
            format!("{:#}", load(&path).unwrap_err()).ends_with("position 2 is not a legal one")
        );
        let mut altered = VERSION_1.to_vec();
        altered[32] ^= 1;
        assert!(open(&altered).unwrap_err().ends_with("its checksum is wrong"));
    }
}
