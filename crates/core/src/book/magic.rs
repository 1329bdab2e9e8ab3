//! The first eight bytes of each book format. Each reader knows the others', to name a mix-up.

/// The sorted format, in which books are saved.
pub(super) const SORTED_MAGIC: &[u8; 8] = b"ANTUBOOK";
/// The packed format of the built-in book.
pub const PACKED_MAGIC: &[u8; 8] = b"ANTUPACK";
/// Edax's `book.dat`.
pub const EDAX_MAGIC: &[u8; 8] = b"XADEKOOB";
