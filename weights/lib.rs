//! The weights of the Antumbra Othello engine, as bytes. The `antumbra` crate reads them.
#![no_std]

/// Places a file so that what follows its 16-byte header starts a cache line, and can be read in place.
#[repr(C, align(64))]
struct Aligned<T: ?Sized> {
    padding: [u8; 48],
    file: T,
}

static ALIGNED: &Aligned<[u8]> =
    &Aligned { padding: [0; 48], file: *include_bytes!("antumbra.net") };

/// The evaluation network's weights file.
pub static NETWORK: &[u8] = &ALIGNED.file;

/// The pattern tables that order the moves of small endings.
pub static ORDERING: &[u8] = include_bytes!("ordering.bin");
