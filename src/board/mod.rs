//! Squares, discs, positions and scores.

mod bitboard;
mod discs;
pub(crate) mod kernel;
mod last_flips;
mod perft;
mod position;
mod score;
mod square;
pub(crate) mod stability;
mod symmetry;
#[cfg(test)]
pub(crate) mod testing;

pub use bitboard::Bitboard;
pub(crate) use discs::Board;
pub use kernel::{Simd, SimdError};
pub(crate) use last_flips::last_flips;
pub(crate) use perft::perft;
pub use position::{Color, IllegalMove, Position, PositionError};
pub use score::{Discs, Eval, Percent, Verdict};
pub use square::{Move, ParseMoveError, Square};
pub use symmetry::Symmetry;
