//! `antumbra.Board`.

use antumbra_core::board::{Bitboard, Color, Move, Position, Square};
use antumbra_core::book::names;
use antumbra_core::game::Game;
use antumbra_study::{games, wording};
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyList, PyType};

use crate::errors::{self, MoveError, PositionError, expected};
use crate::svg;

/// A position, with the moves that led to it.
///
/// `position` is a list of moves, a board string and its side to move, a game in any format, or an
/// opening's name. Without it, the board is at the start.
///
/// Boards are equal, and hash alike, if they have the same discs and the same side to move. So copy
/// one before you use it as a key and play on.
#[pyclass(module = "antumbra", eq)]
#[derive(Clone)]
pub(crate) struct Board(Game);

impl PartialEq for Board {
    fn eq(&self, other: &Board) -> bool {
        self.0.position() == other.0.position()
    }
}

#[pymethods]
impl Board {
    #[new]
    #[pyo3(signature = (position = None))]
    fn new(position: Option<&Bound<PyAny>>) -> PyResult<Board> {
        let Some(position) = position else { return Ok(Board(Game::default())) };
        let record = games::parse(&errors::text("a position as text", position)?);
        Ok(Board(record.map_err(|error| PositionError::new_err(error.to_string()))?.game))
    }

    /// The board with these discs, as bits from a1 to h8, and with `side`, by default Black, as the mover.
    #[staticmethod]
    #[pyo3(signature = (mover, opponent, side = None))]
    fn from_bitboards(
        mover: &Bound<PyAny>,
        opponent: &Bound<PyAny>,
        side: Option<&Bound<PyAny>>,
    ) -> PyResult<Board> {
        let [mover, opponent] = [mover, opponent].map(|bits| {
            bits.extract().map(Bitboard).map_err(|_| expected("64 bits, as a whole number", bits))
        });
        let side = side.map(|side| errors::text("'black' or 'white'", side)).transpose()?;
        let side = side.as_deref().unwrap_or("black");
        let position = match side {
            "black" => Position::new(mover?, opponent?, Color::Black),
            "white" => Position::new(opponent?, mover?, Color::White),
            _ => {
                return Err(PositionError::new_err(format!(
                    "the side is black or white, not {side:?}"
                )));
            }
        };
        Ok(Board(Game::new(position.map_err(|error| PositionError::new_err(error.to_string()))?)))
    }

    /// The legal moves: `["pass"]` if that is forced, and none if the game is over.
    #[getter]
    fn legal_moves(&self) -> Vec<String> {
        self.0.position().legal_moves().map(|mv| mv.to_string()).collect()
    }

    /// Plays a move, such as `"f5"` or `"pass"`. A forced pass before it may be left out,
    /// and is then played too, so that it takes two `pop`s to undo.
    ///
    /// Raises `MoveError`, and changes nothing, if it is not legal.
    fn push(&mut self, r#move: &Bound<PyAny>) -> PyResult<()> {
        let (text, position) = (errors::text("a move such as 'f5'", r#move)?, self.0.position());
        let after_pass = position.play(Move::Pass).unwrap_or(position);
        let mv =
            games::legal_move(position, &text).or_else(|_| games::legal_move(after_pass, &text));
        let played = self.0.play(mv.map_err(MoveError::new_err)?);
        played.map_err(|error| MoveError::new_err(error.to_string()))
    }

    /// Takes back the last move or pass, and returns it. Raises `MoveError` if there is none.
    fn pop(&mut self) -> PyResult<String> {
        let turn = self.0.undo().ok_or_else(|| MoveError::new_err("there is no move to take back"));
        Ok(turn?.mv.to_string())
    }

    /// The moves played, passes included.
    #[getter]
    fn moves(&self) -> Vec<String> {
        self.0.turns().iter().map(|turn| turn.mv.to_string()).collect()
    }

    /// Whether neither side can move.
    #[getter]
    fn is_over(&self) -> bool {
        self.0.position().is_over()
    }

    /// The side to move: `"black"` or `"white"`.
    #[getter]
    fn side(&self) -> &'static str {
        self.0.position().side_to_move().name()
    }

    /// The number of black discs.
    #[getter]
    fn black(&self) -> usize {
        self.0.position().discs(Color::Black).len()
    }

    /// The number of white discs.
    #[getter]
    fn white(&self) -> usize {
        self.0.position().discs(Color::White).len()
    }

    /// The number of empty squares.
    #[getter]
    fn empties(&self) -> usize {
        self.0.position().empties().len()
    }

    /// Black's final margin, with the empties going to the winner; `None` until the game is over.
    #[getter]
    fn result(&self) -> Option<i32> {
        self.0.outcome().map(|outcome| outcome.margin(Color::Black).get())
    }

    /// The discs of the side to move. Bit 0 is a1, bit 7 is h1 and bit 63 is h8.
    #[getter]
    fn mover(&self) -> u64 {
        self.0.position().board().mover.0
    }

    /// The discs of the other side, as in `mover`.
    #[getter]
    fn opponent(&self) -> u64 {
        self.0.position().board().opponent.0
    }

    /// The 64 squares and the side to move, as `Board` reads them.
    #[getter]
    fn position(&self) -> String {
        self.0.position().to_string()
    }

    /// The whole game on one line, as `Board` reads it.
    #[getter]
    fn transcript(&self) -> String {
        let start = Some(self.0.start()).filter(|&start| start != Position::START);
        let start = start.map(|start| format!("{start} ")).unwrap_or_default();
        (start + &self.moves().concat()).trim_end().to_owned()
    }

    /// The name of the latest named opening position, if there was one.
    #[getter]
    fn opening(&self) -> Option<&'static str> {
        names::of_game(&self.0)
    }

    /// A board that can be changed without changing this one.
    fn copy(&self) -> Board {
        self.clone()
    }

    /// A picture of the board, in SVG.
    fn svg(&self) -> String {
        svg::draw(&self.0)
    }

    /// Draws the board in a notebook.
    fn _repr_svg_(&self) -> String {
        self.svg()
    }

    /// `board["d4"]` is `"black"`, `"white"` or `None`.
    fn __getitem__(&self, square: &Bound<PyAny>) -> PyResult<Option<&'static str>> {
        const WHAT: &str = "a square from 'a1' to 'h8'";
        let square: Square =
            errors::text(WHAT, square)?.parse().map_err(|_| expected(WHAT, square))?;
        Ok(self.0.position().disc_at(square).map(Color::name))
    }

    /// Gives what each square holds, from a1 to h8.
    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        let discs = Square::ALL.map(|square| self.0.position().disc_at(square).map(Color::name));
        PyList::new(py, discs)?.try_iter()
    }

    fn __hash__(&self) -> u64 {
        self.0.position().board().hash_key()
    }

    fn __str__(&self) -> String {
        wording::diagram(self.0.position())
    }

    fn __repr__(&self) -> String {
        match self.transcript().as_str() {
            "" => "Board()".to_owned(),
            transcript => format!("Board('{transcript}')"),
        }
    }

    /// Makes the board work with `copy` and `pickle`.
    fn __reduce__<'py>(this: &Bound<'py, Board>) -> (Bound<'py, PyType>, (String,)) {
        (this.get_type(), (this.borrow().transcript(),))
    }
}
