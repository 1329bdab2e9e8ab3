//! Merging two sorted streams of entries.

use std::cmp::Ordering;

use super::entry::BookEntry;
use super::error::Error;

/// The entries of both, in order. Where both have a position, `upper` wins.
pub(super) fn overlay(
    upper: impl Iterator<Item = Result<BookEntry, Error>>,
    lower: impl Iterator<Item = Result<BookEntry, Error>>,
) -> impl Iterator<Item = Result<BookEntry, Error>> {
    let (mut upper, mut lower) = (upper.peekable(), lower.peekable());
    std::iter::from_fn(move || {
        let order = match (upper.peek(), lower.peek()) {
            (Some(Ok(upper)), Some(Ok(lower))) => upper.board.cmp(&lower.board),
            (Some(Err(_)), _) | (_, None) => Ordering::Less,
            _ => Ordering::Greater,
        };
        if order.is_eq() {
            lower.next();
        }
        if order.is_le() { upper.next() } else { lower.next() }
    })
}
