//! Squares and moves.

use std::fmt;
use std::str::FromStr;

macro_rules! squares {
    ($($name:ident),* $(,)?) => {
        /// One of the 64 squares. Columns run a to h from the left, rows 1 to 8 from the top.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr(u8)]
        pub enum Square {
            $(#[doc = concat!("The square ", stringify!($name), ".")] $name),*
        }

        impl Square {
            /// Every square, in the order a1, b1, … h8.
            pub const ALL: [Square; 64] = [$(Square::$name),*];

            /// The square numbered by the low six bits of `index`.
            #[inline(always)]
            #[doc(hidden)]
            pub const fn wrapping(index: u32) -> Square {
                // Unlike a look-up in `ALL`, this match compiles to no load.
                match index % 64 {
                    $(index if index == Square::$name as u32 => Square::$name,)*
                    _ => unreachable!(),
                }
            }
        }
    };
}

squares! {
    A1, B1, C1, D1, E1, F1, G1, H1,
    A2, B2, C2, D2, E2, F2, G2, H2,
    A3, B3, C3, D3, E3, F3, G3, H3,
    A4, B4, C4, D4, E4, F4, G4, H4,
    A5, B5, C5, D5, E5, F5, G5, H5,
    A6, B6, C6, D6, E6, F6, G6, H6,
    A7, B7, C7, D7, E7, F7, G7, H7,
    A8, B8, C8, D8, E8, F8, G8, H8,
}

impl Square {
    /// The square in a column and a row, both counted from 0; `None` off the board.
    pub const fn at(column: usize, row: usize) -> Option<Square> {
        if column < 8 && row < 8 { Some(Square::ALL[row * 8 + column]) } else { None }
    }

    /// The place of this square in [`Square::ALL`].
    #[inline(always)]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The column, from 0 (a) to 7 (h).
    pub const fn column(self) -> usize {
        self.index() % 8
    }

    /// The row, from 0 (row 1) to 7 (row 8).
    pub const fn row(self) -> usize {
        self.index() / 8
    }
}

/// Writes `f5`; the alternate form, `{:#}`, writes `F5`.
impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let first = if f.alternate() { b'A' } else { b'a' };
        let name = [first + self.column() as u8, b'1' + self.row() as u8];
        f.pad(str::from_utf8(&name).map_err(|_| fmt::Error)?)
    }
}

/// Reads a column letter, in either case, and a row digit.
impl FromStr for Square {
    type Err = ParseMoveError;

    fn from_str(text: &str) -> Result<Square, ParseMoveError> {
        let &[column, row] = text.as_bytes() else { return Err(ParseMoveError) };
        let column = column.to_ascii_lowercase().wrapping_sub(b'a');
        Square::at(column.into(), row.wrapping_sub(b'1').into()).ok_or(ParseMoveError)
    }
}

/// One turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Move {
    /// Put a disc on this square.
    Play(Square),
    /// Give up the turn, for want of a square to play.
    Pass,
}

impl Move {
    /// The square played, or `None` for a pass.
    pub const fn square(self) -> Option<Square> {
        match self {
            Move::Play(square) => Some(square),
            Move::Pass => None,
        }
    }
}

impl From<Square> for Move {
    fn from(square: Square) -> Move {
        Move::Play(square)
    }
}

/// Writes `f5` or `pass`; the alternate form, `{:#}`, writes `F5` or `pass`.
impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Move::Play(square) => square.fmt(f),
            Move::Pass => f.pad("pass"),
        }
    }
}

/// Reads a square, or `pass`, `pa`, `ps` or `--`, in any case.
impl FromStr for Move {
    type Err = ParseMoveError;

    fn from_str(text: &str) -> Result<Move, ParseMoveError> {
        if ["pass", "pa", "ps", "--"].iter().any(|word| text.eq_ignore_ascii_case(word)) {
            return Ok(Move::Pass);
        }
        text.parse().map(Move::Play)
    }
}

/// The text does not name a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a square is a column from a to h and a row from 1 to 8, such as f5")]
#[non_exhaustive]
pub struct ParseMoveError;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_round_trip_in_either_case() {
        for (index, square) in Square::ALL.into_iter().enumerate() {
            assert_eq!(Square::wrapping(index as u32), square);
            assert_eq!(format!("{square}").parse(), Ok(square));
            assert_eq!(format!("{square:#}"), format!("{square:?}"));
            assert_eq!(format!("{square:#}").parse(), Ok(Move::Play(square)));
        }
    }

    #[test]
    fn squares_off_the_board_are_refused() {
        for text in ["", "a", "a0", "a9", "i1", "a10", "\u{e9}", "1a"] {
            assert_eq!(text.parse::<Move>(), Err(ParseMoveError), "{text}");
        }
    }
}
