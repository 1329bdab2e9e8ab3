//! Counts, lines and paths, as messages give them.

use std::fmt::Display;
use std::path::Path;

use antumbra_core::board::Move;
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

/// A path, with nothing left in it that could steer a terminal.
pub fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy()).into_owned()
}

#[cfg(test)]
mod tests {
    use super::count;

    #[test]
    fn only_one_is_singular() {
        let counts = [count(1, "loss"), count(0, "loss"), count(2, "empty"), count(1.5, "disc")];
        assert_eq!(counts, ["1 loss", "0 losses", "2 empties", "1.5 discs"]);
        let plurals = ["day", "key", "ply", "match", "index"].map(|noun| count(3, noun));
        assert_eq!(plurals, ["3 days", "3 keys", "3 plies", "3 matches", "3 indexes"]);
    }
}
