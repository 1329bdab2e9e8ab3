//! From bytes to text.

use std::borrow::Cow;
use std::str::FromStr;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// An encoding of text. It parses from a name that browsers know, such as `shift_jis` or `latin2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(pub(super) &'static encoding_rs::Encoding);

impl FromStr for Encoding {
    type Err = ParseEncodingError;

    fn from_str(name: &str) -> Result<Encoding, ParseEncodingError> {
        let found = encoding_rs::Encoding::for_label_no_replacement(name.as_bytes());
        found.map(Encoding).ok_or(ParseEncodingError)
    }
}

/// The text does not name an [`Encoding`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected an encoding such as utf-8, shift_jis, euc-jp, gbk, latin1 or windows-1250")]
#[non_exhaustive]
pub struct ParseEncodingError;

/// Decodes whole lines. Files that were joined may differ in encoding, so a line of UTF-8 is always
/// that. Any other is in the encoding that an SGF game has declared, or else in the likeliest.
#[doc(hidden)]
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    decode_more(bytes, &mut None)
}

/// As [`decode`], after earlier lines that may have `declared` an encoding.
pub(super) fn decode_more<'a>(bytes: &'a [u8], declared: &mut Option<Encoding>) -> Cow<'a, str> {
    if let Ok(text) = str::from_utf8(bytes) {
        *declared = text.rfind("CA[").map_or(*declared, |at| sgf_charset(&bytes[at..]));
        return text.into();
    }
    let lines = || bytes.split_inclusive(|byte| b"\r\n".contains(byte));
    let legacy = Vec::from_iter(lines().filter(|line| str::from_utf8(line).is_err()));
    let (guess, mut text) = (likeliest(&legacy.concat()), String::new());
    for line in lines() {
        let at = line.windows(3).position(|three| three == b"CA[");
        *declared = at.map_or(*declared, |at| sgf_charset(&line[at..]));
        let encoding = declared.map_or(guess, |it| it.0);
        text += &str::from_utf8(line).map_or_else(|_| encoding.decode(line).0, Cow::from);
    }
    text.into()
}

fn likeliest(bytes: &[u8]) -> &'static encoding_rs::Encoding {
    // A name is too short to tell by itself, so the detector is given a country. Old Othello files
    // are Western or Japanese, and Western text never has two of Shift-JIS's lead bytes like this.
    let is_kanji = |pair: &[u8]| (0x81..0xa0).contains(&pair[0]) && pair[1] >= 0x40;
    let is_name = |four: &[u8]| four.chunks(2).all(is_kanji) && four[0] != four[1];
    let country = if bytes.windows(4).any(is_name) { b"jp" } else { b"fr" };
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, false);
    detector.guess(Some(country), Utf8Detection::Deny)
}

/// What `CA[...]` names, unless that is Unicode: an editor may have saved the file otherwise.
fn sgf_charset(property: &[u8]) -> Option<Encoding> {
    let name = property.split(|byte| b"[]".contains(byte)).nth(1)?;
    let encoding = encoding_rs::Encoding::for_label(name)?;
    (encoding.output_encoding() != encoding_rs::UTF_8).then_some(Encoding(encoding))
}
