//! The text of GoGui's rules and analysis extensions.

use antumbra_core::board::{Color, Move, Position, Square};
use antumbra_core::engine::Analysis;
use antumbra_core::game::Outcome;

pub(super) const ANALYZE_COMMANDS: &str = "\
gfx/Score Every Move/antumbra-hints
gfx/Best Move/antumbra-hints 1
string/Show Board/showboard";

fn row(position: Position, row: usize) -> impl Iterator<Item = &'static str> {
    let squares = Square::ALL.into_iter().filter(move |square| square.row() == row);
    squares.map(move |square| position.disc_at(square).map_or(".", |disc| ["X", "O"][disc.index()]))
}

fn spaced(words: impl Iterator<Item = impl ToString>) -> String {
    words.map(|word| word.to_string()).collect::<Vec<_>>().join(" ")
}

/// The board for GoGui, which wants row 8 first.
pub(super) fn board(position: Position) -> String {
    (0..8).rev().map(|at| row(position, at).collect()).collect::<Vec<String>>().join("\n")
}

/// Empty only when the game is over, which is how GoGui learns of the end.
pub(super) fn legal_moves(position: Position) -> String {
    if position.must_pass() {
        return Move::Pass.to_string();
    }
    spaced(position.legal_squares().map(|square| format!("{square:#}")))
}

pub(super) fn final_result(outcome: Option<Outcome>) -> String {
    let Some(outcome) = outcome else { return "The game is not over.".to_owned() };
    match outcome.winner() {
        Some(side) => format!("{side} wins {}-{}.", outcome.points(side), outcome.points(!side)),
        None => format!("Draw, {outcome}."),
    }
}

/// GoGui shows the first number beside its white stone.
pub(super) fn captured_count(position: Position) -> String {
    spaced([Color::White, Color::Black].into_iter().map(|color| position.discs(color).len()))
}

/// Each score on its square, in whole discs so that it fits, and the best line in the status bar.
pub(super) fn hints(position: Position, found: &Analysis) -> String {
    let Some(best) = found.best() else {
        return format!("TEXT {}", final_result(Outcome::of(position)));
    };
    let labels = found.lines.iter().filter_map(|line| {
        Some(format!("{:#} {:+}", line.mv.square()?, line.verdict.eval().discs().round() as i32))
    });
    let line = spaced(best.pv.iter().map(|mv| format!("{mv:#}")));
    let side = position.side_to_move();
    let text = format!("TEXT {side} {} at depth {}: {line}", best.verdict, found.depth);
    if position.must_pass() { text } else { format!("LABEL {}\n{text}", spaced(labels)) }
}
