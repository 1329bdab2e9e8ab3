//! Reading another program's book, whose format is told from its first bytes.

use std::io::{BufRead, Read};
use std::path::Path;

use super::error::{BookFault, Error};
use super::importer::{ImportedBook, Importer};
use super::magic::{EDAX_MAGIC, EGAROUCID_MAGIC, PACKED_MAGIC, SORTED_MAGIC};
use super::{edax, egaroucid};

/// Reads Edax's or Egaroucid's book, of `size` bytes if that is known. Errors name `path`.
///
/// A level says too little about selectivity, so no value is taken as proven.
pub fn import(input: impl BufRead, size: Option<u64>, path: &Path) -> Result<ImportedBook, Error> {
    read(input, size).map_err(|fault| Error::reading(path, fault))?.finish()
}

fn read(mut input: impl BufRead, size: Option<u64>) -> Result<Importer, BookFault> {
    let mut magic = Vec::new();
    input.by_ref().take(EDAX_MAGIC.len() as u64).read_to_end(&mut magic)?;
    let input = magic.as_slice().chain(input);
    // A file that ends within a magic string is a truncated book.
    if EDAX_MAGIC.starts_with(&magic) {
        edax::read(input, size)
    } else if EGAROUCID_MAGIC.starts_with(&magic) {
        egaroucid::read(input, size)
    } else if magic == SORTED_MAGIC || magic == PACKED_MAGIC {
        Err(BookFault::AlreadyOurs)
    } else {
        Err(BookFault::NotImportable)
    }
}
