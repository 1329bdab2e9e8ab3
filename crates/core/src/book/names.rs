//! The names of well-known openings.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::board::{Board, Position};
use crate::game::Game;
use crate::record;

/// A named line from the standard start.
pub struct NamedOpening {
    /// Its name, such as `Tiger`.
    pub name: &'static str,
    /// Its moves.
    pub line: Game,
}

struct NameIndex {
    openings: Vec<NamedOpening>,
    /// Every canonical board on a line, with its name if the line ends there.
    boards: HashMap<Board, Option<&'static str>>,
}

static INDEX: LazyLock<NameIndex> = LazyLock::new(|| {
    let rows = antumbra_book::OPENINGS.lines();
    let openings = Vec::from_iter(rows.filter_map(|row| {
        let (moves, name) = row.split_once(' ')?;
        let line = record::parse(moves).expect("the named lines are legal").game;
        Some(NamedOpening { name: name.trim(), line })
    }));
    let key = |position: Position| position.board().canonical().0;
    let on_lines =
        openings.iter().flat_map(|it| it.line.turns()).map(|turn| (key(turn.before), None));
    let ends = openings.iter().map(|it| (key(it.line.position()), Some(it.name)));
    NameIndex { boards: on_lines.chain(ends).collect(), openings }
});

/// Every named opening.
pub fn all() -> &'static [NamedOpening] {
    &INDEX.openings
}

/// The name of a position, under any symmetry and any order of moves.
pub fn of_position(position: Position) -> Option<&'static str> {
    *INDEX.boards.get(&position.board().canonical().0)?
}

/// The name of the latest position of a game that has one.
pub fn of_game(game: &Game) -> Option<&'static str> {
    let earlier = game.turns().iter().rev().map(|turn| turn.before);
    [game.position()].into_iter().chain(earlier).find_map(of_position)
}

/// The opening of this name, in any case and with any punctuation.
pub fn find(name: &str) -> Option<&'static NamedOpening> {
    let letters = |text: &str| text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let wanted = letters(name);
    let wanted = wanted.strip_suffix("opening").unwrap_or(&wanted);
    all().iter().find(|opening| letters(opening.name) == wanted)
}

/// Whether a named line passes through a board.
pub fn is_on_a_line(board: Board) -> bool {
    INDEX.boards.contains_key(&board.canonical().0)
}
