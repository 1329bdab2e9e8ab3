//! Telling from its first bytes what a stream holds: text, WTHOR, or an archive of those.

use std::io::{self, Chain, Cursor, Read};

use super::encoding::Encoding;
use super::error::Error;
use super::source::CHUNK;
use super::wthor;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Container {
    /// With its encoding, if that is UTF-16 with no byte-order mark.
    Text(Option<Encoding>),
    Wthor,
    Gzip,
    Zip,
}

/// A whole stream, whose first bytes have been looked at.
pub(super) type Peeked<R> = Chain<Cursor<Vec<u8>>, R>;

pub(super) fn identify<R: Read>(mut input: R) -> Result<(Container, Peeked<R>), Error> {
    let (mut head, mut length) = (vec![0; CHUNK], 0);
    // A short line may be all that its writer sends before it waits for an answer.
    let is_line = |head: &[u8]| head.contains(&b'\n') && head[0] != 0 && !wthor::begins(head);
    while length < wthor::HEADER_BYTES && !is_line(&head[..length]) {
        match input.read(&mut head[length..]) {
            Ok(0) => break,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            count => length += count?,
        }
    }
    head.truncate(length);
    Ok((container_of(&head)?, Cursor::new(head).chain(input)))
}

fn container_of(head: &[u8]) -> Result<Container, Error> {
    let refuse = |what: &str| Err(Error::malformed(what));
    let utf16 = |encoding| Ok(Container::Text(Some(Encoding(encoding))));
    match &head[..head.len().min(wthor::HEADER_BYTES)] {
        start if wthor::begins(start) => Ok(Container::Wthor),
        [0x1f, 0x8b, ..] => Ok(Container::Gzip),
        [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Ok(Container::Zip),
        [0xfd, b'7', b'z', b'X', b'Z', ..]
        | [b'7', b'z', 0xbc, 0xaf, ..]
        | [0x28, 0xb5, 0x2f, 0xfd, ..]
        | [b'B', b'Z', b'h', b'1'..=b'9', ..] => {
            refuse("this file is compressed, but not by gzip or zip: unpack it first")
        }
        _ if head.get(257..263).is_some_and(|magic| magic == b"ustar\0" || magic == b"ustar ") => {
            refuse("this is a tar archive: unpack it first")
        }
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => {
            refuse("this is UTF-32 text: save it as UTF-8")
        }
        [b'{', b'\\', b'r', b't', b'f', ..] => refuse("this is rich text: save it as plain text"),
        [0xff, 0xfe, ..] | [1..=255, 0, 1..=255, 0, ..] => utf16(encoding_rs::UTF_16LE),
        [0xfe, 0xff, ..] | [0, 1..=255, 0, 1..=255, ..] => utf16(encoding_rs::UTF_16BE),
        start if start.contains(&0) => refuse("this is neither text nor a WTHOR file of games"),
        _ => Ok(Container::Text(None)),
    }
}
