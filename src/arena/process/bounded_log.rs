//! A log of bounded size.

use std::collections::VecDeque;

/// The start and the end of a stream: how trouble began, and how it ended.
pub(super) struct BoundedLog {
    head: Vec<u8>,
    tail: VecDeque<u8>,
    /// The most that each of the two holds.
    half: usize,
    total: usize,
}

impl BoundedLog {
    pub(super) fn new(capacity: usize) -> BoundedLog {
        BoundedLog { head: Vec::new(), tail: VecDeque::new(), half: capacity / 2, total: 0 }
    }

    pub(super) fn push(&mut self, bytes: &[u8]) {
        self.total += bytes.len();
        let (head, rest) = bytes.split_at(bytes.len().min(self.half - self.head.len()));
        self.head.extend(head);
        self.tail.extend(&rest[rest.len().saturating_sub(self.half)..]);
        self.tail.drain(..self.tail.len().saturating_sub(self.half));
    }

    /// How many bytes have been pushed, kept or not.
    pub(super) fn total(&self) -> usize {
        self.total
    }

    pub(super) fn clear(&mut self) {
        self.head.clear();
        self.tail.clear();
        self.total = 0;
    }

    pub(super) fn text(&self) -> String {
        let mut bytes = self.head.clone();
        let lost = self.total - self.head.len() - self.tail.len();
        if lost > 0 {
            bytes.extend(format!("\n({lost} bytes left out)\n").bytes());
        }
        bytes.extend(&self.tail);
        String::from_utf8_lossy(&bytes).into_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_middle_is_lost() {
        let mut log = BoundedLog::new(6);
        log.push(b"ab");
        log.push(b"cdef");
        assert_eq!(log.text(), "abcdef");
        log.push(b"ghijk");
        log.push(b"l");
        assert_eq!(log.text(), "abc\n(6 bytes left out)\njkl");
    }
}
