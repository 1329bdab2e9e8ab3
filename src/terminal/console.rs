//! Reading what is typed, and writing the replies.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::io::{self, IsTerminal, Write};

use anstream::adapter::strip_str;
use clap::ValueEnum;
use rustyline::completion::{Completer, FilenameCompleter, Pair};
use rustyline::error::ReadlineError;
use rustyline::history::MemHistory;
use rustyline::{CompletionType, Config, Context, Editor};

use super::command;
use super::look::{Abilities, Look};
use super::settings::{self, Name};
use crate::system::interrupt::CtrlC;
use crate::system::lines::{LINE_LIMIT, Line};
use antumbra_core::board::Bitboard;

/// The lines of standard input.
pub(crate) type Input = Box<dyn Iterator<Item = io::Result<Line>>>;

pub(super) enum Typed {
    /// A line, or several that were pasted at once.
    Text(String),
    /// Something that cannot be used, and why.
    Unusable(&'static str),
    CtrlC,
    End,
}

pub(super) struct Console {
    pub(super) can: Abilities,
    /// Whether somebody is there to answer questions.
    pub(super) interactive: bool,
    /// The squares that Tab offers.
    pub(super) legal: Bitboard,
    editor: Option<Editor<Assistant, MemHistory>>,
    input: Input,
    unread: VecDeque<String>,
    ctrl_c: CtrlC,
}

impl Console {
    pub(super) fn open(input: Input) -> anyhow::Result<Console> {
        let can = Abilities::detect();
        let interactive = can.terminal && io::stdin().is_terminal();
        let config = Config::builder().completion_type(CompletionType::List).auto_add_history(true);
        let edits = interactive && can.cursor;
        let editor =
            edits.then(|| Editor::with_history(config.build(), MemHistory::new())).transpose()?;
        // Making the editor installs a handler of its own, so this must come after.
        let ctrl_c = CtrlC::catch()?;
        Ok(Console {
            can,
            interactive,
            legal: Bitboard::EMPTY,
            editor,
            input,
            unread: VecDeque::new(),
            ctrl_c,
        })
    }

    pub(super) fn ctrl_c(&self) -> CtrlC {
        self.ctrl_c.clone()
    }

    /// The terminal's columns and rows.
    pub(super) fn size(&mut self) -> Option<(usize, usize)> {
        self.editor.as_mut()?.dimensions().map(|(columns, rows)| (columns.into(), rows.into()))
    }

    /// Puts lines back, to be read next.
    pub(super) fn unread(&mut self, text: &str) {
        text.lines().rev().for_each(|line| self.unread.push_front(line.to_owned()));
    }

    pub(super) fn read(&mut self, prompt: &str, look: &Look) -> io::Result<Typed> {
        const TOO_LONG: Typed = Typed::Unusable("That is longer than the limit of 1 MiB.");
        if let Some(line) = self.unread.pop_front() {
            return Ok(Typed::Text(line));
        }
        // Line editing moves the cursor, which makes a screen reader repeat itself.
        if let Some(editor) = self.editor.as_mut().filter(|_| look.can.cursor) {
            self.ctrl_c.stop();
            editor.set_helper(Some(Assistant { legal: self.legal, prompt: prompt.to_owned() }));
            return match editor.readline(&strip_str(prompt).to_string()) {
                Ok(text) if text.len() > LINE_LIMIT => Ok(TOO_LONG),
                Ok(text) => Ok(Typed::Text(text)),
                Err(ReadlineError::Interrupted) => Ok(Typed::CtrlC),
                Err(ReadlineError::Eof) => Ok(Typed::End),
                Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                    Ok(Typed::Unusable("That was not UTF-8 text. Please type it again."))
                }
                Err(error) => Err(io::Error::other(error)),
            };
        }
        if self.interactive {
            write(prompt)?;
        }
        self.ctrl_c.release();
        Ok(match self.input.next().transpose()? {
            Some(Line::Whole(line)) => Typed::Text(line),
            Some(Line::TooLong(_)) => TOO_LONG,
            None => Typed::End,
        })
    }
}

pub(super) fn write(text: &str) -> io::Result<()> {
    // Only a Windows console needs this stream, to be told that escape codes are coming.
    let mut out = anstream::AutoStream::always(io::stdout().lock());
    out.write_all(text.as_bytes())?;
    out.flush()
}

/// The columns that text takes, leaving out its colours.
pub(super) fn width(text: &str) -> usize {
    strip_str(text).map(|part| part.chars().count()).sum()
}

/// Breaks long lines between words, so that they fit `columns`.
pub(super) fn wrapped(text: &str, columns: usize) -> String {
    let mut out = String::new();
    for line in text.lines() {
        let mut used = 0;
        for (index, word) in line.split(' ').enumerate() {
            let width = width(word);
            let fits = index == 0 || used + 1 + width <= columns;
            let gap = if index == 0 {
                ""
            } else if fits {
                " "
            } else {
                "\n"
            };
            used = if fits { used + gap.len() + width } else { width };
            out.extend([gap, word]);
        }
        out.push('\n');
    }
    out
}

/// Completes words, and colours the prompt.
struct Assistant {
    legal: Bitboard,
    prompt: String,
}

impl Completer for Assistant {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        at: usize,
        _: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        let start = line[..at].rfind(' ').map_or(0, |space| space + 1);
        let before = command::plain(&line[..start]);
        let owned = |words: &[&str]| words.iter().map(|&word| word.to_owned()).collect::<Vec<_>>();
        let words = match before.split_whitespace().collect::<Vec<_>>()[..] {
            [] => {
                self.legal.map(|square| square.to_string()).chain(owned(command::NAMES)).collect()
            }
            ["save" | "load", ..] => return FilenameCompleter::new().complete_path(line, at),
            ["new"] => owned(&["black", "white", "two"]),
            ["level"] => Name::Level.values(),
            ["set"] => Name::value_variants().iter().map(settings::word).collect(),
            ["set", name] => Name::parse(name).map(Name::values).unwrap_or_default(),
            _ => Vec::new(),
        };
        let typed = command::plain(&line[start..at]);
        let matches = words.into_iter().filter(|word| word.starts_with(&typed));
        Ok((start, matches.map(|word| Pair { display: word.clone(), replacement: word }).collect()))
    }
}

impl rustyline::hint::Hinter for Assistant {
    type Hint = String;
}

impl rustyline::highlight::Highlighter for Assistant {
    fn highlight_prompt<'b, 's: 'b, 'p: 'b>(&'s self, plain: &'p str, own: bool) -> Cow<'b, str> {
        Cow::Borrowed(if own { &self.prompt } else { plain })
    }
}

impl rustyline::validate::Validator for Assistant {}

impl rustyline::Helper for Assistant {}
