//! Reading lines from a stream that may hold any bytes, in bounded memory.

use std::io::{self, BufRead, Read};

/// The most bytes that a line may hold, not counting its ending.
pub(crate) const LINE_LIMIT: usize = 1 << 20;

/// How much of an overlong line is kept.
const HEAD: usize = 64;

/// One line, without its LF or CRLF. Bytes that are not UTF-8 have become U+FFFD.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Line {
    Whole(String),
    /// The first few bytes of a line that is over [`LINE_LIMIT`].
    TooLong(String),
}

impl Line {
    /// As much of the line as was kept.
    pub(crate) fn text(&self) -> &str {
        let (Line::Whole(text) | Line::TooLong(text)) = self;
        text
    }
}

/// The lines of a stream. The last needs no ending, and a byte-order mark is dropped.
///
/// An overlong line is reported as soon as it passes the limit, even if it never ends.
pub(crate) struct Lines<R> {
    source: R,
    inside_long_line: bool,
}

impl<R: BufRead> Lines<R> {
    pub(crate) fn new(source: R) -> Lines<R> {
        Lines { source, inside_long_line: false }
    }

    pub(crate) fn source_mut(&mut self) -> &mut R {
        &mut self.source
    }

    fn read(&mut self) -> io::Result<Option<Line>> {
        if std::mem::take(&mut self.inside_long_line) {
            self.source.skip_until(b'\n')?;
        }
        let mut bytes = Vec::new();
        let most = (LINE_LIMIT + "\r\n".len()) as u64;
        if self.source.by_ref().take(most).read_until(b'\n', &mut bytes)? == 0 {
            return Ok(None);
        }
        let line = bytes.strip_suffix(b"\n").unwrap_or(&bytes);
        let line = line.strip_suffix(b"\r").unwrap_or(line);
        let text = |bytes| String::from_utf8_lossy(bytes).trim_start_matches('\u{feff}').to_owned();
        if line.len() > LINE_LIMIT {
            self.inside_long_line = !bytes.ends_with(b"\n");
            return Ok(Some(Line::TooLong(text(&line[..HEAD]))));
        }
        Ok(Some(Line::Whole(text(line))))
    }
}

impl<R: BufRead> Iterator for Lines<R> {
    type Item = io::Result<Line>;

    fn next(&mut self) -> Option<io::Result<Line>> {
        self.read().transpose()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bytes: &[u8]) -> Vec<Line> {
        Lines::new(bytes).map(Result::unwrap).collect()
    }

    #[test]
    fn endings_marks_and_stray_bytes_are_tidied() {
        let lines = ["one", "", "t\u{fffd}o", "last"].map(|text| Line::Whole(text.to_owned()));
        assert_eq!(read(b"\xef\xbb\xbfone\r\n\nt\xffo\nlast"), lines);
    }

    #[test]
    fn only_the_overlong_line_is_lost() {
        for ending in ["\n", "\r\n"] {
            for length in [LINE_LIMIT, LINE_LIMIT + 1, LINE_LIMIT + 2, 3 * LINE_LIMIT] {
                let long = "x".repeat(length);
                let first = match length {
                    LINE_LIMIT => Line::Whole(long.clone()),
                    _ => Line::TooLong("x".repeat(HEAD)),
                };
                let lines = read(format!("{long}{ending}next{ending}").as_bytes());
                assert!(lines == [first, Line::Whole("next".to_owned())], "{length} {ending:?}");
            }
        }
    }

    #[test]
    fn a_line_that_never_ends_is_still_reported() {
        let mut lines = Lines::new(io::BufReader::new(io::repeat(b'x')));
        assert!(matches!(lines.next(), Some(Ok(Line::TooLong(_)))));
    }
}
