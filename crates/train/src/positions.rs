//! The file of labelled positions: a magic string, a version, the bytes of each [`Sample`], and a
//! CRC-32 of those bytes. Numbers are little-endian.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};

use antumbra_core::storage;
use anyhow::{Context, bail, ensure};

use crate::files::writing;
use crate::sample::Sample;

pub const MAGIC: &[u8; 12] = b"ANTUMBRA-POS";
const VERSION: u32 = 2;
const HEADER_BYTES: usize = MAGIC.len() + size_of_val(&VERSION);
/// A version 1 record is a sample without its last field, the search score.
const V1_RECORD_BYTES: usize = 20;

/// A file that has been checked from end to end. Its samples stay on the disk.
pub(crate) struct PositionsFile {
    path: PathBuf,
    record_bytes: usize,
    pub(crate) len: usize,
    pub(crate) checksum: u32,
}

pub fn save(path: &Path, samples: &[Sample]) -> anyhow::Result<()> {
    save_all(path, [Ok(samples)])
}

/// Saves runs of samples end to end, with only one in memory at a time.
pub(crate) fn save_all(
    path: &Path,
    runs: impl IntoIterator<Item = anyhow::Result<impl AsRef<[Sample]>>>,
) -> anyhow::Result<()> {
    let runs = runs.into_iter().map(|run| run.map_err(io::Error::other));
    writing(path, storage::save_with_checksum(path, MAGIC, VERSION, runs))
}

pub fn load(path: &Path) -> anyhow::Result<Vec<Sample>> {
    let file = PositionsFile::open(path)?;
    file.read(0..file.len)
}

/// The samples of a sound file of the present version.
pub(crate) fn parse_trusted(file: &[u8]) -> Vec<Sample> {
    bytemuck::pod_collect_to_vec(&file[HEADER_BYTES..file.len() - size_of::<u32>()])
}

impl PositionsFile {
    pub(crate) fn open(path: &Path) -> anyhow::Result<PositionsFile> {
        PositionsFile::check(path).with_context(|| cannot_read(path))
    }

    fn check(path: &Path) -> anyhow::Result<PositionsFile> {
        let mut file = storage::open_checked(path, MAGIC, VERSION, "a file of training positions")?;
        let record_bytes = if file.version == 1 { V1_RECORD_BYTES } else { size_of::<Sample>() };
        let body = usize::try_from(file.len)?;
        ensure!(body.is_multiple_of(record_bytes), "it is damaged: its size is wrong");
        let (len, mut unsound) = (body / record_bytes, None);
        let mut buffer = vec![0; record_bytes << 14];
        for first in (0..len).step_by(1 << 14) {
            let bytes = &mut buffer[..record_bytes * (len - first).min(1 << 14)];
            file.read(bytes)?;
            let mut samples = bytes.chunks(record_bytes).map(decode);
            unsound = unsound.or_else(|| Some(first + samples.position(|it| !it.is_sound())?));
        }
        let checksum = file.finish()?;
        if let Some(at) = unsound {
            bail!("position {} is not a legal one", at + 1);
        }
        Ok(PositionsFile { path: path.to_owned(), record_bytes, len, checksum })
    }

    /// Version 1 has none, so its targets cannot be blended again.
    pub(crate) fn has_search_scores(&self) -> bool {
        self.record_bytes != V1_RECORD_BYTES
    }

    pub(crate) fn read(&self, range: Range<usize>) -> anyhow::Result<Vec<Sample>> {
        let read = || -> io::Result<Vec<Sample>> {
            let mut file = File::open(&self.path)?;
            file.seek(SeekFrom::Start((HEADER_BYTES + range.start * self.record_bytes) as u64))?;
            let mut bytes = vec![0; range.len() * self.record_bytes];
            file.read_exact(&mut bytes)?;
            Ok(bytes.chunks(self.record_bytes).map(decode).collect())
        };
        read().with_context(|| cannot_read(&self.path))
    }
}

fn cannot_read(path: &Path) -> String {
    format!("cannot read the positions in {}", path.display())
}

/// In version 1, the target stands in for the search score.
fn decode(record: &[u8]) -> Sample {
    bytemuck::try_pod_read_unaligned(record).unwrap_or_else(|_| {
        let mut bytes = [0; size_of::<Sample>()];
        bytes[..V1_RECORD_BYTES].copy_from_slice(record);
        let sample: Sample = bytemuck::cast(bytes);
        sample.with_search_score(sample.target())
    })
}

#[cfg(test)]
mod tests {
    use antumbra_core::board::{Eval, Position, Square};

    use super::*;

    /// The start, with +1.5 for d3 at depth 4.
    const VERSION_1: &[u8] = b"ANTUMBRA-POS\x01\0\0\0\0\0\0\x10\x08\0\0\0\0\0\0\x08\x10\0\0\0\xc0\0\x13\x04\x01\x65\x3b\xbc";
    /// The same search, with a target of -1.
    const VERSION_2: &[u8] = b"ANTUMBRA-POS\x02\0\0\0\0\0\0\x10\x08\0\0\0\0\0\0\x08\x10\0\0\0\x80\xff\x13\x04\xc0\0\xfc\x10\xdc\x6b";

    #[test]
    fn each_version_opens_and_damage_is_named() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("one.pos");
        let open = |bytes: &[u8]| {
            std::fs::write(&path, bytes).unwrap();
            load(&path).map_err(|error| format!("{error:#}"))
        };
        let sample = Sample::new(Position::START.board(), Eval::from_discs(1.5), Square::D3, 4);
        for (file, expected) in
            [(VERSION_1, sample), (VERSION_2, sample.with_target(Eval::whole(-1)))]
        {
            assert_eq!(open(file), Ok(vec![expected]));
            for length in 0..file.len() {
                assert!(open(&file[..length]).unwrap_err().contains("one.pos"), "{length}");
            }
            let mut altered = file.to_vec();
            altered[32] ^= 1;
            assert!(open(&altered).unwrap_err().ends_with("its checksum is wrong"));
        }
        save(&path, &[sample, sample.with_target(Eval::whole(65))]).unwrap();
        assert!(
            format!("{:#}", load(&path).unwrap_err()).ends_with("position 2 is not a legal one")
        );
    }
}
