//! Text as people type it, and as it is safe to show.

use std::borrow::Cow;

/// Undoes what keyboards, phones and word processors do to ASCII: full-width characters, odd
/// spaces, curly quotes and long dashes become plain, and invisible marks such as a BOM go.
#[doc(hidden)]
pub fn clean(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return Cow::Borrowed(text);
    }
    let mut plain = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\u{ff01}'..='\u{ff5e}' => plain.push(char::from((u32::from(c) - 0xfee0) as u8)),
            '\u{feff}' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' => {}
            _ if is_bidi_control(c) => {}
            '\u{2010}'..='\u{2013}' | '\u{2212}' => plain.push('-'),
            '\u{2014}' | '\u{2015}' => plain.push_str("--"),
            '\u{2026}' => plain.push_str("..."),
            '\u{2018}' | '\u{2019}' => plain.push('\''),
            '\u{201c}'..='\u{201e}' => plain.push('"'),
            '\u{3001}' => plain.push(','),
            '\u{3002}' => plain.push('.'),
            _ if c.is_whitespace() && !c.is_ascii() => plain.push(' '),
            _ => plain.push(c),
        }
    }
    Cow::Owned(plain)
}

/// Somebody's text, on one line and unable to steer a terminal: line breaks and tabs become
/// spaces, and other control characters become U+FFFD.
#[doc(hidden)]
pub fn printable(text: &str) -> Cow<'_, str> {
    let steers = |c: char| c.is_control() || is_bidi_control(c) || "\u{2028}\u{2029}".contains(c);
    if !text.contains(steers) {
        return Cow::Borrowed(text);
    }
    let stand_in = |c: char| if c.is_whitespace() { ' ' } else { char::REPLACEMENT_CHARACTER };
    text.chars().map(|c| if steers(c) { stand_in(c) } else { c }).collect()
}

fn is_bidi_control(c: char) -> bool {
    matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The start of `text`, short enough to quote in a message.
pub(super) fn excerpt(text: &str) -> String {
    let line = text.trim().lines().next().unwrap_or_default();
    match line.char_indices().nth(24) {
        Some((end, _)) => format!("{}...", &line[..end]),
        None => line.to_owned(),
    }
}

/// The value of a tag, unless it is one of the ways to say that nothing is known.
pub(super) fn known_value(value: &str) -> Option<String> {
    let value = value.trim();
    (!matches!(value, "" | "?" | "???" | "-" | "????.??.??")).then(|| value.to_owned())
}

/// Whether a line holds a word, as opposed to moves, numbers and signs.
pub(super) fn has_word(line: &str) -> bool {
    // One character may be a word in scripts other than Latin, and takes two bytes or more.
    line.split(|c: char| !c.is_alphabetic()).any(|word| word.len() >= 3)
}
