//! Board strings among the arguments.

use std::ffi::OsString;

/// Makes board strings safe from the parser of options, so that no command has to allow values
/// that begin with a hyphen. A board gets a space in front, and takes in a side to move that was
/// left outside its quotes.
pub(crate) fn escape_boards(arguments: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut arguments = arguments.peekable();
    let mut escaped = Vec::new();
    while let Some(argument) = arguments.next() {
        let text = argument.to_str().unwrap_or_default();
        let head = text.bytes().take(16).filter(|b| b"-.*XOxoBWbw01 ".contains(b)).count();
        // A board starts with cells, give or take a typo. Only one that could pass for an option,
        // or that lacks its side to move, needs a change.
        if head < 13 || text.len() < 40 || !text.starts_with('-') && text.len() != 64 {
            escaped.push(argument);
            continue;
        }
        let is_side = |next: &OsString| {
            ["X", "O", "*", "B", "W"].iter().any(|s| next.eq_ignore_ascii_case(s))
        };
        let side = arguments.next_if(|next| text.len() == 64 && is_side(next)).unwrap_or_default();
        escaped.push(format!(" {text} {}", side.display()).trim_end().into());
    }
    escaped
}
