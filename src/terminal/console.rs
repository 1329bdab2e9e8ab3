//! Reading what is typed, and writing the replies.

use std::collections::VecDeque;
use std::io::{self, IsTerminal, Write};

use anstream::adapter::strip_str;
use antumbra_core::board::Bitboard;
use rustyline::error::ReadlineError;
use rustyline::history::MemHistory;
use rustyline::{CompletionType, Config, Editor};

use super::appearance::{Appearance, Capabilities};
use super::completion::LineHelper;
use crate::system::interrupt::CtrlC;
use crate::system::lines::{LINE_LIMIT, Line};

/// The lines of standard input.
pub(crate) type Input = Box<dyn Iterator<Item = io::Result<Line>>>;

/// What came of reading at a prompt.
pub(super) enum ReadResult {
    /// A line, or several that were pasted at once.
    Text(String),
    /// Something that cannot be used, and why.
    Invalid(&'static str),
    CtrlC,
    End,
}

pub(super) struct Console {
    pub(super) caps: Capabilities,
    /// Whether somebody is there to answer questions.
    pub(super) interactive: bool,
    /// The squares that Tab offers.
    pub(super) legal: Bitboard,
    editor: Option<Editor<LineHelper, MemHistory>>,
    input: Input,
    unread: VecDeque<String>,
    ctrl_c: CtrlC,
}

impl Console {
    pub(super) fn open(input: Input) -> anyhow::Result<Console> {
        let caps = Capabilities::detect();
        let interactive = caps.terminal && io::stdin().is_terminal();
        let config = Config::builder().completion_type(CompletionType::List).auto_add_history(true);
        let edits = interactive && caps.cursor;
        let editor =
            edits.then(|| Editor::with_history(config.build(), MemHistory::new())).transpose()?;
        // Making the editor installs a handler of its own, so this must come after.
        let ctrl_c = CtrlC::catch_key()?;
        Ok(Console {
            caps,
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

    pub(super) fn read(&mut self, prompt: &str, appearance: &Appearance) -> io::Result<ReadResult> {
        const TOO_LONG: ReadResult = ReadResult::Invalid("That is longer than the limit of 1 MiB.");
        if let Some(line) = self.unread.pop_front() {
            return Ok(ReadResult::Text(line));
        }
        // Line editing moves the cursor, which makes a screen reader repeat itself.
        if let Some(editor) = self.editor.as_mut().filter(|_| appearance.caps.cursor) {
            self.ctrl_c.stop();
            editor.set_helper(Some(LineHelper { legal: self.legal, prompt: prompt.to_owned() }));
            return match editor.readline(&strip_str(prompt).to_string()) {
                Ok(text) if text.len() > LINE_LIMIT => Ok(TOO_LONG),
                Ok(text) => Ok(ReadResult::Text(text)),
                Err(ReadlineError::Interrupted) => Ok(ReadResult::CtrlC),
                Err(ReadlineError::Eof) => Ok(ReadResult::End),
                Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                    Ok(ReadResult::Invalid("That was not UTF-8 text. Please type it again."))
                }
                Err(error) => Err(io::Error::other(error)),
            };
        }
        if self.interactive {
            write(prompt)?;
        }
        self.ctrl_c.release();
        Ok(match self.input.next().transpose()? {
            Some(Line::Whole(line)) => ReadResult::Text(line),
            Some(Line::TooLong(_)) => TOO_LONG,
            None => ReadResult::End,
        })
    }
}

pub(super) fn write(text: &str) -> io::Result<()> {
    // Only a Windows console needs this stream, to be told that escape codes are coming.
    let mut out = anstream::AutoStream::always(io::stdout().lock());
    out.write_all(text.as_bytes())?;
    out.flush()
}
