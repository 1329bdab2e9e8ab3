//! A board as a picture, for notebooks.

use antumbra_core::board::{Move, Square};
use antumbra_core::game::Game;

const CELL: usize = 36;
const MARGIN: usize = 20;

/// Dots mark the legal moves, and a red one the last move.
pub(crate) fn draw(game: &Game) -> String {
    let (position, side) = (game.position(), 8 * CELL);
    let (size, middle) = (side + MARGIN + 1, |line: usize| MARGIN + CELL * line + CELL / 2);
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{size}' height='{size}' \
         viewBox='0 0 {size} {size}' role='img' font-family='sans-serif' font-size='13' \
         text-anchor='middle'><title>{position}</title>\
         <rect x='{MARGIN}' y='{MARGIN}' width='{side}' height='{side}' fill='#17704a'/>"
    );
    for (line, letter) in ('a'..='h').enumerate() {
        let (at, edge) = (middle(line), MARGIN + CELL * line);
        svg += &format!(
            "<path d='M{edge} {MARGIN}v{side}M{MARGIN} {edge}h{side}' stroke='#0b432b'/>\
             <text x='{at}' y='14' fill='#888'>{letter}</text>\
             <text x='9' y='{}' fill='#888'>{}</text>",
            at + 5,
            line + 1
        );
    }
    let mut circle = |square: Square, radius: usize, fill: &str| {
        let (x, y) = (middle(square.column()), middle(square.row()));
        svg += &format!("<circle cx='{x}' cy='{y}' r='{radius}' fill='{fill}'/>");
    };
    for (square, color) in
        Square::ALL.into_iter().filter_map(|at| Some((at, position.disc_at(at)?)))
    {
        circle(square, 15, ["#0a0a0a", "#fafafa"][color.index()]);
    }
    position.legal_squares().for_each(|square| circle(square, 4, "#0b432b"));
    if let Some(Move::Play(square)) = game.turns().last().map(|turn| turn.mv) {
        circle(square, 3, "#e5484d");
    }
    svg + "</svg>"
}
