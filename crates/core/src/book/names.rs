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
    /// The canonical board at the end of each line.
    names: HashMap<Board, &'static str>,
    /// The lines that pass through each canonical board or end there, as places in `openings`.
    lines: HashMap<Board, Vec<usize>>,
}

static INDEX: LazyLock<NameIndex> = LazyLock::new(|| {
    let rows = antumbra_book::OPENINGS.lines();
    let openings = Vec::from_iter(rows.filter_map(|row| {
        let (moves, name) = row.split_once(' ')?;
        let line = record::parse(moves).expect("the named lines are legal").game;
        Some(NamedOpening { name: name.trim(), line })
    }));
    let key = Position::canonical_board;
    let names = openings.iter().map(|it| (key(it.line.position()), it.name)).collect();
    let mut lines = HashMap::<_, Vec<_>>::new();
    for (at, NamedOpening { line, .. }) in openings.iter().enumerate() {
        for position in line.positions() {
            lines.entry(key(position)).or_default().push(at);
        }
    }
    NameIndex { openings, names, lines }
});

/// Every named opening.
pub fn all() -> &'static [NamedOpening] {
    &INDEX.openings
}

/// The name of a position, under any symmetry and any order of moves.
pub fn of_position(position: Position) -> Option<&'static str> {
    INDEX.names.get(&position.canonical_board()).copied()
}

/// The name of the latest position of a game that has one.
pub fn of_game(game: &Game) -> Option<&'static str> {
    game.positions().rev().find_map(of_position)
}

/// The opening of this name, in any case and with any punctuation.
pub fn find(name: &str) -> Option<&'static NamedOpening> {
    let letters = |text: &str| text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let wanted = letters(name);
    let wanted = wanted.strip_suffix("opening").unwrap_or(&wanted);
    all().iter().find(|opening| letters(opening.name) == wanted)
}

/// The named openings that pass through a board, or end there.
pub fn through(board: Board) -> impl Iterator<Item = &'static NamedOpening> {
    INDEX.lines.get(&board.canonical().0).into_iter().flatten().map(|&at| &INDEX.openings[at])
}
