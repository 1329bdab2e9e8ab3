//! Squares, discs, positions and scores.

mod bitboard;
mod discs;
#[doc(hidden)]
pub mod kernel;
mod last_flips;
mod perft;
mod position;
mod score;
mod square;
pub(crate) mod stability;
mod symmetry;
#[cfg(any(test, feature = "testing"))]
#[doc(hidden)]
pub mod testing;

pub use bitboard::Bitboard;
#[doc(hidden)]
pub use discs::Board;
pub use kernel::{Simd, SimdError};
pub(crate) use last_flips::last_flips;
#[doc(hidden)]
pub use perft::perft;
pub use position::{Color, IllegalMove, Position, PositionError};
pub use score::{Discs, Eval, Percent, Verdict};
pub use square::{Move, ParseMoveError, Square};
pub use symmetry::Symmetry;
