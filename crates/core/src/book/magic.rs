//! The first eight bytes of each book format, which tell the formats apart.

/// The sorted format, in which books are saved.
pub(super) const SORTED_MAGIC: &[u8; 8] = b"ANTUBOOK";
/// The packed format of the built-in book.
pub const PACKED_MAGIC: &[u8; 8] = b"ANTUPACK";
/// Edax's `book.dat`.
pub const EDAX_MAGIC: &[u8; 8] = b"XADEKOOB";
/// Egaroucid's `.egbk3`, which begins with the program's name, backwards.
pub(super) const EGAROUCID_MAGIC: &[u8; 8] = b"DICUORAG";
