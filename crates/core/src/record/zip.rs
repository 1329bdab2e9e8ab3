//! Zip archives, whose members are unpacked as they are read.

use std::io::{self, Read};
use std::panic::RefUnwindSafe;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use flate2::CrcReader;
use flate2::read::DeflateDecoder;
use rawzip::{CompressionMethod, RangeReader, ReaderAt, ZipArchiveEntryWayfinder, ZipLocator};

use super::encoding::decode;
use super::error::Error;

type Storage = Arc<dyn ReaderAt + Send + Sync + RefUnwindSafe>;

pub(super) struct ZipArchive {
    archive: rawzip::ZipArchive<Storage>,
    /// The files that are not hidden, by name.
    pub(super) members: Vec<ZipMember>,
}

pub(super) struct ZipMember {
    pub(super) path: PathBuf,
    place: ZipArchiveEntryWayfinder,
    /// `None` if it is encrypted.
    method: Option<CompressionMethod>,
    crc: u32,
}

impl ZipArchive {
    /// The directory of an archive is at its end. So one that is not in a file at `path` is first
    /// copied, still packed, to where it can be read out of order.
    pub(super) fn open(stream: impl Read, path: Option<&Path>) -> Result<ZipArchive, Error> {
        let (storage, length) = storage(stream, path)?;
        let mut buffer = vec![0; rawzip::MAX_CENTRAL_DIRECTORY_RECORD_SIZE];
        let archive = ZipLocator::new().locate_in_reader(storage, &mut buffer, length);
        let archive = archive.map_err(|(_, error)| damaged(error))?;
        let (mut entries, mut members) = (archive.entries(&mut buffer), Vec::new());
        while let Some(entry) = entries.next_entry().map_err(damaged)? {
            let name = decode(entry.file_path().as_ref()).into_owned();
            if name == "[Content_Types].xml" || name == "META-INF/manifest.xml" {
                return Err(Error::malformed(
                    "this is a workbook or a document: save it as CSV or as plain text",
                ));
            }
            let is_hidden = name.split('/').any(|part| part.starts_with('.') && part != ".");
            members.extend((!entry.is_dir() && !is_hidden).then(|| ZipMember {
                path: name.into(),
                place: entry.wayfinder(),
                method: (!entry.flags().is_encrypted()).then(|| entry.compression_method()),
                crc: entry.crc32(),
            }));
        }
        // Members that shared their bytes could make a small archive last for ever.
        let sizes = members.iter().map(|member| u128::from(member.place.compressed_size_hint()));
        if sizes.sum::<u128>() > length.into() {
            return Err(damaged("its members overlap"));
        }
        members.sort_by(|a, b| a.path.cmp(&b.path));
        Ok(ZipArchive { archive, members })
    }

    pub(super) fn read(&self, member: &ZipMember) -> io::Result<MemberReader> {
        let entry = self.archive.get_entry(member.place).map_err(io::Error::other)?;
        let (start, end) = entry.compressed_data_range();
        let packed = RangeReader::new(self.archive.get_ref().clone(), start..end);
        let unpacked: Bytes = match member.method {
            Some(CompressionMethod::STORE) => Box::new(packed),
            Some(CompressionMethod::DEFLATE) => Box::new(DeflateDecoder::new(packed)),
            Some(_) => {
                return Err(io::Error::other("it is not packed by deflate: unpack it first"));
            }
            None => return Err(io::Error::other("it is encrypted: unpack it first")),
        };
        Ok(MemberReader { unpacked: CrcReader::new(unpacked), crc: member.crc })
    }
}

fn damaged(why: impl std::fmt::Display) -> Error {
    Error::malformed(format!("the zip archive is damaged or cut short ({why})"))
}

#[cfg(feature = "fs")]
fn storage(mut stream: impl Read, path: Option<&Path>) -> io::Result<(Storage, u64)> {
    let file = match path.filter(|path| path.is_file()) {
        Some(path) => std::fs::File::open(path)?,
        None => {
            let mut copy = tempfile::tempfile()?;
            io::copy(&mut stream, &mut copy)?;
            copy
        }
    };
    let length = file.metadata()?.len();
    Ok((Arc::new(rawzip::FileReader::from(file)), length))
}

#[cfg(not(feature = "fs"))]
fn storage(mut stream: impl Read, _: Option<&Path>) -> io::Result<(Storage, u64)> {
    let mut bytes = Vec::new();
    let length = stream.read_to_end(&mut bytes)?;
    Ok((Arc::new(bytes), length as u64))
}

type Bytes = Box<dyn Read + Send + Sync + RefUnwindSafe + std::panic::UnwindSafe>;

/// A member's bytes, which end in an error if their checksum is wrong.
pub(super) struct MemberReader {
    unpacked: CrcReader<Bytes>,
    crc: u32,
}

impl Read for MemberReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.unpacked.read(buffer)? {
            0 if !buffer.is_empty() && self.unpacked.crc().sum() != self.crc => {
                Err(io::Error::other("it is damaged: its checksum is wrong"))
            }
            count => Ok(count),
        }
    }
}
