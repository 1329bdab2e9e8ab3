//! Discs with their colours, and the side to move.

use std::fmt;
use std::ops::Not;

use super::bitboard::Bitboard;
use super::kernel::{Kernel, Portable};
use super::relative_board::Board;
use super::score::Discs;
use super::square::{Move, Square};
use super::symmetry::Symmetry;

/// A side. `!color` is the other one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Color {
    /// Moves first.
    Black,
    /// Moves second.
    White,
}

impl Color {
    /// Black, then White.
    pub const BOTH: [Color; 2] = [Color::Black, Color::White];

    /// The place of this colour in [`Color::BOTH`].
    pub const fn index(self) -> usize {
        self as usize
    }

    /// `black` or `white`.
    #[doc(hidden)]
    pub const fn name(self) -> &'static str {
        ["black", "white"][self.index()]
    }

    /// `B` or `W`, as in GGF and SGF.
    #[doc(hidden)]
    pub const fn letter(self) -> &'static str {
        ["B", "W"][self.index()]
    }

    /// Turns a score for this side into a score for Black, or the reverse.
    pub fn for_black<S: std::ops::Neg<Output = S>>(self, score: S) -> S {
        if self == Color::Black { score } else { -score }
    }
}

impl Not for Color {
    type Output = Color;

    fn not(self) -> Color {
        Color::BOTH[1 - self.index()]
    }
}

/// Writes `Black` or `White`.
impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["Black", "White"][self.index()])
    }
}

/// The discs on the board and the side to move. It need not be one that a game can reach.
///
/// ```
/// # use antumbra_core as antumbra;
/// use antumbra::board::{Color, Position, Square};
///
/// let position = Position::START.play(Square::F5.into())?;
/// assert_eq!(position.side_to_move(), Color::White);
/// assert_eq!(position.legal_squares().len(), 3);
/// # Ok::<(), antumbra::board::IllegalMove>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    board: Board,
    side: Color,
}

impl Position {
    /// The standard start: Black on e4 and d5, White on d4 and e5, Black to move.
    pub const START: Position = Position {
        board: Board {
            mover: Bitboard(Square::E4.bit().0 | Square::D5.bit().0),
            opponent: Bitboard(Square::D4.bit().0 | Square::E5.bit().0),
        },
        side: Color::Black,
    };

    /// A set-up position. Fails if a square holds both colours.
    pub fn new(black: Bitboard, white: Bitboard, side: Color) -> Result<Position, PositionError> {
        if let Some(square) = (black & white).first() {
            return Err(PositionError::Overlap(square));
        }
        let board = Board { mover: black, opponent: white };
        Ok(Position { board: if side == Color::Black { board } else { board.pass() }, side })
    }

    /// The position in which Black is the mover of a board whose discs do not overlap.
    #[doc(hidden)]
    pub fn of_board(board: Board) -> Position {
        debug_assert!((board.mover & board.opponent).is_empty());
        Position { board, side: Color::Black }
    }

    #[doc(hidden)]
    pub fn board(self) -> Board {
        self.board
    }

    /// What it shares with its symmetric forms, and with those in which the colours are swapped.
    #[doc(hidden)]
    pub fn canonical_board(self) -> Board {
        self.board.canonical().0
    }

    /// Whose turn it is, even if that side must pass.
    pub fn side_to_move(self) -> Color {
        self.side
    }

    /// The same discs, with `side` to move.
    pub fn with_side_to_move(self, side: Color) -> Position {
        if side == self.side { self } else { Position { board: self.board.pass(), side } }
    }

    /// The discs of one colour.
    pub fn discs(self, color: Color) -> Bitboard {
        self.with_side_to_move(color).board.mover
    }

    /// The squares with no disc.
    pub fn empties(self) -> Bitboard {
        self.board.empties()
    }

    /// The colour of the disc on `square`, if there is one.
    pub fn disc_at(self, square: Square) -> Option<Color> {
        Color::BOTH.into_iter().find(|&color| self.discs(color).contains(square))
    }

    /// The squares that the side to move may play.
    pub fn legal_squares(self) -> Bitboard {
        self.board.moves()
    }

    /// The discs that playing `square` would turn; none if the move is illegal.
    pub fn flips(self, square: Square) -> Bitboard {
        if self.empties().contains(square) {
            Portable.flips(self.board, square)
        } else {
            Bitboard::EMPTY
        }
    }

    /// Every legal move: the squares in order, or a pass if that is forced.
    pub fn legal_moves(self) -> impl Iterator<Item = Move> {
        self.board.legal_moves()
    }

    /// Whether the side to move has no square to play, while the other side has one.
    pub fn must_pass(self) -> bool {
        self.board.must_pass()
    }

    /// Whether neither side can move.
    pub fn is_over(self) -> bool {
        self.board.is_over()
    }

    /// The result for the side to move, empties to the winner; `None` before the end.
    pub fn final_score(self) -> Option<Discs> {
        self.is_over().then(|| self.board.final_score())
    }

    /// The position after a move by the side to move. A pass is never inferred here.
    pub fn play(self, mv: Move) -> Result<Position, IllegalMove> {
        let flips = mv.square().map_or(Bitboard::EMPTY, |square| self.flips(square));
        let board = match mv {
            Move::Play(square) if !flips.is_empty() => self.board.apply(square, flips),
            Move::Pass if self.must_pass() => self.board.pass(),
            _ => return Err(self.objection_to(mv)),
        };
        Ok(Position { board, side: !self.side })
    }

    fn objection_to(self, mv: Move) -> IllegalMove {
        match mv {
            _ if self.is_over() => IllegalMove::GameOver,
            Move::Pass => IllegalMove::NeedlessPass,
            Move::Play(square) if !self.empties().contains(square) => IllegalMove::Taken(square),
            Move::Play(square) if !self.board.opponent.neighbours().contains(square) => {
                IllegalMove::NotAdjacent(square)
            }
            Move::Play(square) => IllegalMove::NoLine(square),
        }
    }

    /// This position, rotated or reflected.
    pub fn transformed(self, symmetry: Symmetry) -> Position {
        Position { board: self.board.transformed(symmetry), side: self.side }
    }
}

/// Writes the board string: 64 of `X` (Black), `O` and `-`, a space, and the side to move.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = |disc: Option<Color>| disc.map_or('-', |color| ['X', 'O'][color.index()]);
        let squares: String = Square::ALL.iter().map(|&at| letter(self.disc_at(at))).collect();
        write!(f, "{squares} {}", letter(Some(self.side)))
    }
}

/// Why a move cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The square holds a disc.
    #[error("{0} is taken")]
    Taken(Square),
    /// No opposing disc is beside the square.
    #[error("{0} touches no opposing disc")]
    NotAdjacent(Square),
    /// The move would turn no disc.
    #[error("no line of opposing discs from {0} ends in a disc of the mover's")]
    NoLine(Square),
    /// The mover has a square to play.
    #[error("a pass is not allowed while there is a legal move")]
    NeedlessPass,
    /// The other side is to move, and has a square to play.
    #[error("it is not {0}'s turn")]
    OutOfTurn(Color),
    /// Neither side can move.
    #[error("the game is over")]
    GameOver,
}

/// Why two sets of discs are not a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PositionError {
    /// A square is in both sets.
    #[error("{0} holds both a black and a white disc")]
    Overlap(Square),
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::testing::after;

    #[test]
    fn a_refused_move_says_why() {
        use Square::*;
        let refusal = |mv: Move| Position::START.play(mv).unwrap_err();
        assert_eq!(refusal(D4.into()), IllegalMove::Taken(D4));
        assert_eq!(refusal(A1.into()), IllegalMove::NotAdjacent(A1));
        assert_eq!(refusal(C3.into()), IllegalMove::NoLine(C3));
        assert_eq!(refusal(Move::Pass), IllegalMove::NeedlessPass);
    }

    #[test]
    fn a_wipe_out_gives_the_empties_to_the_winner() {
        let end = after("d3c3b3d2e1d6d7e3f4");
        assert_eq!(end.side_to_move(), Color::White);
        assert_eq!(end.final_score(), Some(Discs::MIN));
        assert_eq!(end.play(Move::Pass), Err(IllegalMove::GameOver));
    }

    #[test]
    fn the_board_string_starts_at_a1() {
        assert_eq!(
            after("f5d6c3d3c4").to_string(),
            "------------------XO------XXX------OXX-----O-------------------- O"
        );
    }
}
