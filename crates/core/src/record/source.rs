//! A stream of bytes in any common encoding, seen as a window of text.

use std::io::{self, Read};

use encoding_rs::{Decoder, Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::error::{Error, ErrorKind, RECORD_LIMIT};
use super::text::{clean, decode};

const CHUNK: usize = 1 << 16;

/// Decoded text with `\n` for every kind of line end. It holds little more than one record.
pub(super) struct TextSource<R> {
    input: R,
    /// `None` for UTF-8 and Latin-1.
    utf16: Option<Decoder>,
    undecoded: Vec<u8>,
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
    /// Reads `head`, the first bytes of the stream, and then `input`. Fails if they are not text.
    pub(super) fn new(head: &[u8], input: R) -> Result<TextSource<R>, Error> {
        let encoding = encoding_of(head)?;
        let mut source = TextSource {
            input,
            utf16: (encoding != UTF_8).then(|| encoding.new_decoder_without_bom_handling()),
            undecoded: head.to_vec(),
            window: String::new(),
            start: 0,
            lines_read: 0,
            breaks_behind: 0,
            after_return: false,
            cleans: false,
            ended: false,
        };
        source.decode();
        Ok(source)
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
        loop {
            let found = end(self.text());
            let length = found.unwrap_or(self.text().len());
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
        let mut used = bytes.len();
        if let Some(decoder) = &mut self.utf16 {
            let mut text = String::with_capacity(bytes.len() * 2 + 16);
            used = decoder.decode_to_string(&bytes, &mut text, self.ended).1;
            self.append(&text);
        } else {
            used -= if self.ended { 0 } else { unfinished_character(&bytes) };
            self.append(&decode(&bytes[..used]));
        }
        bytes.drain(..used);
        self.undecoded = bytes;
    }

    fn append(&mut self, text: &str) {
        let text = if self.cleans { clean(text) } else { text.into() };
        for c in text.chars() {
            match c {
                '\n' if self.after_return => {}
                '\r' | '\u{2028}' | '\u{2029}' => self.window.push('\n'),
                // Files joined with `cat` have these marks of a start and an end anywhere.
                '\u{feff}' | '\u{1a}' => {}
                _ => self.window.push(c),
            }
            self.after_return = c == '\r';
        }
    }
}

/// How many bytes at the end are the start of a UTF-8 character.
fn unfinished_character(bytes: &[u8]) -> usize {
    let unfinished = |&length: &usize| {
        str::from_utf8(&bytes[bytes.len() - length..])
            .is_err_and(|error| error.valid_up_to() == 0 && error.error_len().is_none())
    };
    (1..=bytes.len().min(3)).find(unfinished).unwrap_or(0)
}

fn encoding_of(head: &[u8]) -> Result<&'static Encoding, Error> {
    let refuse = |what: &str| Err(Error::malformed(what));
    match head {
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => {
            refuse("this is UTF-32 text: save it as UTF-8")
        }
        [b'P', b'K', 3, 4, ..] => {
            refuse("this is a zip archive or a workbook: unpack it, or save the sheet as CSV")
        }
        [0x1f, 0x8b, ..]
        | [0xfd, b'7', b'z', b'X', b'Z', ..]
        | [b'B', b'Z', b'h', b'1'..=b'9', ..] => refuse("this file is compressed: unpack it first"),
        [b'{', b'\\', b'r', b't', b'f', ..] => refuse("this is rich text: save it as plain text"),
        [0xff, 0xfe, ..] | [1..=255, 0, 1..=255, 0, ..] => Ok(UTF_16LE),
        [0xfe, 0xff, ..] | [0, 1..=255, 0, 1..=255, ..] => Ok(UTF_16BE),
        _ if head.contains(&0) => refuse("this is neither text nor a WTHOR file of games"),
        _ => Ok(UTF_8),
    }
}
