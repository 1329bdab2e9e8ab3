//! Gathering variations and comments, for PGN and SGF alike.

use super::error::Error;
use super::model::Record;
use crate::board::Square;
use crate::game::{Game, MoveTree};

/// How deep variations may be nested.
pub(super) const MAX_NESTING: usize = 1000;

/// A faulty variation is kept up to its fault, and never spoils the game.
pub(super) struct TreeBuilder {
    tree: MoveTree,
    /// The line being read; `None` after a fault in it.
    line: Option<Game>,
    /// The lines that it is nested in.
    outer: Vec<Option<Game>>,
    /// How many variations are open beyond the limit of nesting.
    too_deep: usize,
    /// A comment before a variation's first move, which is kept with that move.
    opening_comment: Option<String>,
    first_fault: Option<Error>,
}

impl TreeBuilder {
    pub(super) fn new(record: &Record) -> TreeBuilder {
        TreeBuilder {
            tree: MoveTree::default(),
            line: Some(Game::new(record.game.start())),
            outer: Vec::new(),
            too_deep: 0,
            opening_comment: None,
            first_fault: None,
        }
    }

    /// Begins a variation: from here, or in place of the last move.
    pub(super) fn open(&mut self, replaces_last: bool) {
        if self.outer.len() == MAX_NESTING {
            self.too_deep += 1;
            return self.fail(|_| Error::malformed("variations are nested too deep"));
        }
        self.outer.push(self.line.clone());
        if let Some(line) = self.line.as_mut().filter(|_| replaces_last) {
            line.truncate(line.turns_before(line.squares().count().saturating_sub(1)));
            self.opening_comment = Some(String::new());
        }
    }

    pub(super) fn close(&mut self) {
        match self.too_deep.checked_sub(1) {
            Some(left) => self.too_deep = left,
            None => (self.line, self.opening_comment) = (self.outer.pop().flatten(), None),
        }
    }

    pub(super) fn play(&mut self, square: Square) {
        let Some(line) = &mut self.line else { return };
        match super::moves::play(line, None, square.into()) {
            Ok(()) => {
                let comment = self.opening_comment.take().unwrap_or_default();
                self.tree.add(&line.path()).add_comment(&comment);
            }
            Err(error) => self.fail(|_| error),
        }
    }

    pub(super) fn comment(&mut self, text: &str) {
        match (&mut self.opening_comment, &self.line) {
            (Some(comment), _) => comment.extend([" ", text]),
            (None, Some(line)) => self.tree.add(&line.path()).add_comment(text),
            (None, None) => {}
        }
    }

    /// Skips the rest of this variation.
    pub(super) fn fail(&mut self, why: impl FnOnce(&Game) -> Error) {
        if let Some(line) = self.line.take() {
            self.first_fault.get_or_insert_with(|| why(&line));
        }
    }

    pub(super) fn finish(self, record: &mut Record) {
        record.variation_fault = self.first_fault.map(|fault| fault.to_string());
        record.set_tree(self.tree);
    }
}
