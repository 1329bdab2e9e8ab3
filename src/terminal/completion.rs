//! Tab completion, for the line editor.

use std::borrow::Cow;

use antumbra_core::board::Bitboard;
use antumbra_study::settings::SettingKey;
use rustyline::Context;
use rustyline::completion::{Completer, FilenameCompleter, Pair};

use super::action;

/// Completes words, and colours the prompt.
pub(super) struct LineHelper {
    pub(super) legal: Bitboard,
    pub(super) prompt: String,
}

impl Completer for LineHelper {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        at: usize,
        _: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        let start = line[..at].rfind(' ').map_or(0, |space| space + 1);
        let before = action::normalize(&line[..start]);
        let owned = |words: &[&str]| words.iter().map(|&word| word.to_owned()).collect::<Vec<_>>();
        let words = match before.split_whitespace().collect::<Vec<_>>()[..] {
            [] => self.legal.map(|square| square.to_string()).chain(owned(action::NAMES)).collect(),
            ["save" | "load" | "drill", ..] => {
                return FilenameCompleter::new().complete_path(line, at);
            }
            ["help"] => owned(&["study"]),
            ["new"] => owned(&["black", "white", "two"]),
            ["set"] => SettingKey::ALL.map(|key| key.to_string()).to_vec(),
            ["set", name] | [name] => {
                SettingKey::parse(name).map(SettingKey::values).unwrap_or_default()
            }
            _ => Vec::new(),
        };
        let typed = action::normalize(&line[start..at]);
        let matches = words.into_iter().filter(|word| word.starts_with(&typed));
        Ok((start, matches.map(|word| Pair { display: word.clone(), replacement: word }).collect()))
    }
}

impl rustyline::hint::Hinter for LineHelper {
    type Hint = String;
}

impl rustyline::highlight::Highlighter for LineHelper {
    fn highlight_prompt<'b, 's: 'b, 'p: 'b>(&'s self, plain: &'p str, own: bool) -> Cow<'b, str> {
        Cow::Borrowed(if own { &self.prompt } else { plain })
    }
}

impl rustyline::validate::Validator for LineHelper {}

impl rustyline::Helper for LineHelper {}
