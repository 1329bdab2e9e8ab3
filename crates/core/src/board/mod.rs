//! Squares, discs, positions and scores.

mod bitboard;
#[doc(hidden)]
pub mod kernel;
mod last_flips;
mod movegen;
mod perft;
mod position;
mod relative_board;
mod score;
mod square;
pub(crate) mod stability;
mod symmetry;
#[cfg(any(test, feature = "testing"))]
#[doc(hidden)]
pub mod testing;

pub use bitboard::Bitboard;
pub use kernel::{Simd, SimdError};
pub(crate) use last_flips::last_flips;
#[doc(hidden)]
pub use perft::perft;
pub use position::{Color, IllegalMove, Position, PositionError};
#[doc(hidden)]
pub use relative_board::Board;
pub use score::{Discs, Eval, Percent, Verdict};
pub use square::{Move, ParseMoveError, Square};
pub use symmetry::Symmetry;
