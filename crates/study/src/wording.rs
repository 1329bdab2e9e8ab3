//! Counts, lines and paths, as messages give them.

use std::error::Error;
use std::fmt::Display;
use std::path::Path;

use antumbra_core::board::{Color, Move, Position, Square, Verdict};
use antumbra_core::record::printable;

/// `1 move` or `2 moves`.
pub fn count(number: impl Display, noun: &str) -> String {
    let before_y = noun.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e', 'o', 'u']));
    let is_sibilant = ["s", "x", "ch", "sh"].iter().any(|end| noun.ends_with(end));
    match (number.to_string().as_str(), before_y) {
        ("1", _) => format!("1 {noun}"),
        (number, Some(stem)) => format!("{number} {stem}ies"),
        (number, None) => format!("{number} {noun}{}", if is_sibilant { "es" } else { "s" }),
    }
}

/// A line of play, as `f5 pass d6`.
pub fn spaced(line: &[Move]) -> String {
    Vec::from_iter(line.iter().map(Move::to_string)).join(" ")
}

/// `a`, `a and b`, or `a, b and c`.
pub fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    joined(items, "and")
}

/// `a`, `a or b`, or `a, b or c`.
pub fn either(items: impl IntoIterator<Item = impl Display>) -> String {
    joined(items, "or")
}

fn joined(items: impl IntoIterator<Item = impl Display>, word: &str) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, others)) if !others.is_empty() => {
            format!("{} {word} {last}", others.join(", "))
        }
        _ => items.concat(),
    }
}

/// A score as a player reads it: whole if it is proven, and otherwise to a tenth of a disc.
pub fn score(verdict: Verdict) -> String {
    match verdict {
        Verdict::Proven(discs) => discs.to_string(),
        other => tenths(other.eval().discs()),
    }
}

/// Discs to one decimal place, [`signed`].
pub fn tenths(discs: f64) -> String {
    signed(discs, 1)
}

/// A figure to so many decimal places, with its sign, and never as -0.0.
pub fn signed(figure: f64, places: u8) -> String {
    let scale = 10f64.powi(places.into());
    format!("{:+.*}", places.into(), (figure * scale).round() / scale + 0.0)
}

/// A board in rows, with row 1 on top, and then the counts and whose turn it is.
pub fn diagram(position: Position) -> String {
    let sign = |&square: &Square| position.disc_at(square).map_or(".", |it| ["X", "O"][it.index()]);
    let rows = Square::ALL.chunks(8).zip(1..).map(|(row, number)| {
        format!("{number} {}\n", Vec::from_iter(row.iter().map(sign)).join(" "))
    });
    let [black, white] = Color::BOTH.map(|color| position.discs(color).len());
    let state = match position.side_to_move() {
        _ if position.is_over() => "game over".to_owned(),
        side if position.must_pass() => format!("{side} must pass"),
        side => format!("{side} to move"),
    };
    let rows: String = rows.collect();
    format!("  A B C D E F G H\n{rows}Black (X) {black}, White (O) {white}; {state}")
}

/// An error and its causes, on one line.
pub fn with_causes(error: &dyn Error) -> String {
    let causes = std::iter::successors(Some(error), |&error| error.source());
    Vec::from_iter(causes.map(ToString::to_string)).join(": ")
}

/// A path, with nothing left in it that could steer a terminal.
pub fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy()).into_owned()
}

#[cfg(test)]
mod tests {
    use super::{count, signed};

    #[test]
    fn only_one_is_singular() {
        let counts = [count(1, "loss"), count(0, "loss"), count(2, "empty"), count(1.5, "disc")];
        assert_eq!(counts, ["1 loss", "0 losses", "2 empties", "1.5 discs"]);
        let plurals = ["day", "key", "ply", "match", "index"].map(|noun| count(3, noun));
        assert_eq!(plurals, ["3 days", "3 keys", "3 plies", "3 matches", "3 indexes"]);
    }

    #[test]
    fn a_figure_that_rounds_to_zero_has_no_minus() {
        let figures = [-0.004, -0.0, -0.006, 1.5, f64::NEG_INFINITY].map(|it| signed(it, 2));
        assert_eq!(figures, ["+0.00", "+0.00", "-0.01", "+1.50", "-inf"]);
    }
}
