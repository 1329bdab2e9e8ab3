//! What `book show` knows of a position: the book's moves, their names, and their results in games.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use antumbra_core::board::{Move, Position, Symmetry, Verdict};
use antumbra_core::book::{Book, BookMove, Error, names};
use antumbra_core::game::Game;
use antumbra_core::record::Record;

use crate::results::Results;

/// A position, and the moves that a book or some games have there.
pub struct BookListing<'a> {
    /// The position.
    pub position: Position,
    /// The latest opening name on the way to it.
    pub name: Option<&'static str>,
    /// Its value for the side to move, if the book holds it.
    pub value: Option<Verdict>,
    book: &'a Book,
    book_moves: Vec<BookMove>,
    played: BTreeMap<Move, Results>,
}

/// A move that is in the book, in the games, or in both.
pub struct ListedMove {
    /// The move.
    pub mv: Move,
    /// What the book knows of it.
    pub in_book: Option<BookMove>,
    /// The name of the position after it.
    pub name: Option<&'static str>,
    /// The move and the book's best play after it.
    pub pv: Vec<Move>,
    /// How the games with this move ended, for its player.
    pub results: Results,
}

impl<'a> BookListing<'a> {
    /// Probes the book at the end of `line`.
    pub fn new(book: &'a Book, line: &Game) -> Result<BookListing<'a>, Error> {
        let (position, name) = (line.position(), names::of_game(line));
        let (book_moves, value) = (book.moves(position)?, book.value(position)?);
        Ok(BookListing { position, name, value, book, book_moves, played: BTreeMap::new() })
    }

    /// Counts the move that a game made in the position, or in any symmetric form of it.
    pub fn add_game(&mut self, record: &Record) {
        let (board, turns) = (self.position.board(), record.game.turns().iter());
        for turn in turns.filter(|turn| turn.before.empties().len() == board.empties().len()) {
            let matches = |&it: &Symmetry| turn.before.board().transformed(it) == board;
            let Some(symmetry) = Symmetry::ALL.into_iter().find(matches) else { continue };
            let results = self.played.entry(symmetry.of_move(turn.mv)).or_default();
            results.add(record.result(), turn.before.side_to_move());
        }
    }

    /// The book's moves, best first, and then those that only the games have, commonest first.
    pub fn moves(&self) -> Vec<ListedMove> {
        let listed = |mv: Move, in_book| ListedMove {
            mv,
            in_book,
            name: self.position.play(mv).ok().and_then(names::of_position),
            pv: self.book.line(self.position, mv),
            results: self.played.get(&mv).copied().unwrap_or_default(),
        };
        let is_new = |mv: &&Move| self.book_moves.iter().all(|known| known.mv != **mv);
        let mut others =
            Vec::from_iter(self.played.keys().filter(is_new).map(|&mv| listed(mv, None)));
        others.sort_by_key(|other| Reverse(other.results.games));
        self.book_moves.iter().map(|&known| listed(known.mv, Some(known))).chain(others).collect()
    }
}
