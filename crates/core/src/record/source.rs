//! A stream of bytes in any common encoding, seen as a window of text.

use std::io::{self, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::encoding::{Encoding, decode_more};
use super::error::{Error, ErrorKind, RECORD_LIMIT};
use super::text::clean;

pub(super) const CHUNK: usize = 1 << 16;

/// Decoded text with `\n` for every kind of line end. It holds little more than one record.
pub(super) struct TextSource<R> {
    input: DecodeReaderBytes<R, Vec<u8>>,
    /// Whether the writer may be waiting for an answer before it writes more.
    is_interactive: bool,
    undecoded: Vec<u8>,
    declared: Option<Encoding>,
    window: String,
    /// Where the unread text begins in `window`.
    start: usize,
    lines_read: u64,
    /// The line ends since the last visible character that was consumed.
    breaks_behind: usize,
    after_return: bool,
    cleans: bool,
    ended: bool,
}

impl<R: Read> TextSource<R> {
    pub(super) fn new(input: R, encoding: Option<Encoding>, is_interactive: bool) -> TextSource<R> {
        let mut decoder = DecodeReaderBytesBuilder::new();
        decoder.encoding(encoding.map(|it| it.0)).bom_override(true).utf8_passthru(true);
        TextSource {
            input: decoder.build(input),
            is_interactive,
            undecoded: Vec::new(),
            declared: None,
            window: String::new(),
            start: 0,
            lines_read: 0,
            breaks_behind: 0,
            after_return: false,
            cleans: false,
            ended: false,
        }
    }

    /// Whether the line at `offset` may never come, unless what is before it is answered first.
    pub(super) fn pauses_at(&self, offset: usize) -> bool {
        self.is_interactive && offset == self.text().len() && self.undecoded.is_empty()
    }

    /// The unread text that has arrived so far.
    pub(super) fn text(&self) -> &str {
        &self.window[self.start..]
    }

    pub(super) fn lines_read(&self) -> u64 {
        self.lines_read
    }

    /// Whether a blank line lies just behind.
    pub(super) fn after_blank(&self) -> bool {
        self.breaks_behind > 1
    }

    pub(super) fn consume(&mut self, length: usize) {
        let breaks = |text: &str| text.bytes().filter(|&byte| byte == b'\n').count();
        let text = &self.window[self.start..][..length];
        let visible = text.trim_end().len();
        let earlier = if visible == 0 { self.breaks_behind } else { 0 };
        self.breaks_behind = earlier.saturating_add(breaks(&text[visible..]));
        self.lines_read += breaks(text) as u64;
        self.start += length;
    }

    /// From here on, cleans all text, names included: for a file whose very syntax is full-width.
    /// Says whether that is a change.
    pub(super) fn clean_all(&mut self) -> bool {
        if self.cleans {
            return false;
        }
        self.window = clean(self.text()).into_owned();
        (self.start, self.cleans) = (0, true);
        true
    }

    /// Reads until `end` finds where the record ends, or the input does, and returns its length.
    pub(super) fn frame(&mut self, end: impl Fn(&str) -> Option<usize>) -> Result<usize, Error> {
        self.frame_or_pause(end, |_| false)
    }

    /// As `frame`, but a record that `may_be_whole` also ends where the writer pauses.
    pub(super) fn frame_or_pause(
        &mut self,
        end: impl Fn(&str) -> Option<usize>,
        may_be_whole: impl Fn(&str) -> bool,
    ) -> Result<usize, Error> {
        loop {
            let all = self.text().len();
            let paused = || (self.pauses_at(all) && may_be_whole(self.text())).then_some(all);
            let found = end(self.text()).or_else(paused);
            let length = found.unwrap_or(all);
            // The end may show only in what follows it, so look a little beyond the limit.
            let slack = if found.is_some() || self.ended { 0 } else { CHUNK };
            if length > RECORD_LIMIT + slack {
                return Err(ErrorKind::TooLong.into());
            }
            if found.is_some() || self.ended {
                return Ok(length);
            }
            self.fill()?;
        }
    }

    /// The length of the line at `offset`, with its line end; 0 at the end of the input.
    pub(super) fn line_at(&mut self, offset: usize) -> Result<usize, Error> {
        let end = self.frame(|text| Some(offset + text[offset..].find('\n')? + 1))?;
        Ok(end - offset)
    }

    /// Reads until `length` bytes are in view, or one whole line, or the input ends.
    pub(super) fn peek(&mut self, length: usize) -> io::Result<&str> {
        while !self.ended && self.text().len() < length && !self.text().contains('\n') {
            self.fill()?;
        }
        Ok(&self.text()[..self.text().floor_char_boundary(length)])
    }

    /// Drops text up to the place that `find` finds, which needs at most 64 bytes to tell.
    pub(super) fn skip_to(&mut self, find: impl Fn(&str) -> Option<usize>) -> io::Result<()> {
        loop {
            let text = self.text();
            if let Some(place) = find(text).or(self.ended.then_some(text.len())) {
                self.consume(place);
                return Ok(());
            }
            self.consume(text.floor_char_boundary(text.len().saturating_sub(64)));
            self.fill()?;
        }
    }

    fn fill(&mut self) -> io::Result<()> {
        self.window.drain(..self.start);
        self.start = 0;
        let kept = self.undecoded.len();
        self.undecoded.resize(kept + CHUNK, 0);
        let count = loop {
            match self.input.read(&mut self.undecoded[kept..]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => break result,
            }
        };
        self.undecoded.truncate(kept + count.as_ref().unwrap_or(&0));
        self.ended = count? == 0;
        self.decode();
        Ok(())
    }

    fn decode(&mut self) {
        let mut bytes = std::mem::take(&mut self.undecoded);
        let after_last = |is_end: fn(&u8) -> bool| bytes.iter().rposition(is_end).map(|at| at + 1);
        let lines = after_last(|byte| b"\r\n".contains(byte)).unwrap_or(0);
        let whole = match &bytes[lines..] {
            rest if self.ended || rest.is_ascii() => bytes.len(),
            rest if rest.len() < CHUNK => lines,
            // In any encoding, these bytes are whole characters.
            _ => after_last(|&byte| byte < b'0').filter(|&at| at > lines).unwrap_or(bytes.len()),
        };
        let text = decode_more(&bytes[..whole], &mut self.declared);
        self.append(&text);
        bytes.drain(..whole);
        self.undecoded = bytes;
    }

    fn append(&mut self, text: &str) {
        let text = if self.cleans { clean(text) } else { text.into() };
        for c in text.chars() {
            match c {
                '\n' if self.after_return => {}
                '\u{2028}' | '\u{2029}' if ends_in_a_value(&self.window) => self.window.push(' '),
                '\r' | '\u{2028}' | '\u{2029}' => self.window.push('\n'),
                // Files joined with `cat` have these marks of a start and an end anywhere.
                '\u{feff}' | '\u{1a}' => {}
                _ => self.window.push(c),
            }
            self.after_return = c == '\r';
        }
    }
}

/// Whether a bracket or a quote is open at the end of the last line.
fn ends_in_a_value(text: &str) -> bool {
    let tail = &text[text.ceil_char_boundary(text.len().saturating_sub(1024))..];
    let line = tail.rsplit('\n').next().unwrap_or_default();
    line.rfind('[') > line.rfind(']') || line.matches('"').count() % 2 == 1
}
