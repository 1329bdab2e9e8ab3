//! The variations and comments among PGN's moves.

use super::annotations::TreeBuilder;
use super::model::Record;
use super::moves::{self, MoveToken};
use super::text::{clean, printable};
use crate::board::{Move, Square};
use crate::game::{Game, MoveTree};

const COLUMNS: usize = 80;

/// Cleans moves as they were typed, and leaves the words of comments alone.
pub(super) fn clean_moves(line: &str, in_comment: &mut bool) -> String {
    let piece = |piece: &str| {
        let mark = piece.chars().next_back().filter(|&c| is_brace(c));
        let words = &piece[..piece.len() - mark.map_or(0, char::len_utf8)];
        let words = if *in_comment { words.into() } else { clean(words) };
        let mark = mark.map(|c| clean(&c.to_string()).into_owned()).unwrap_or_default();
        *in_comment = if mark.is_empty() { *in_comment } else { mark == "{" };
        format!("{words}{mark}")
    };
    line.split_inclusive(is_brace).map(piece).collect()
}

fn is_brace(c: char) -> bool {
    "{}\u{ff5b}\u{ff5d}".contains(c)
}

/// Adds the variations and comments of `text`, whose main line `record` already has.
pub(super) fn read(record: &mut Record, mut text: &str) {
    let (mut builder, mut opens_word) = (TreeBuilder::new(record), true);
    while let Some(first) = text.chars().next() {
        let mut rest = &text[first.len_utf8()..];
        match first {
            '(' => builder.open(true),
            ')' => builder.close(),
            '{' => {
                let comment;
                (comment, rest) = rest.split_once('}').unwrap_or((rest, ""));
                builder.comment(comment);
            }
            _ => match moves::token(text, true, opens_word) {
                Ok((after, token)) => {
                    rest = after;
                    if let MoveToken::Move(Move::Play(square)) = token {
                        builder.play(square);
                    }
                }
                Err(_) => builder.fail(|line| moves::token_error(line, text)),
            },
        }
        (opens_word, text) = (first.is_whitespace(), rest);
    }
    builder.finish(record);
}

/// The moves of a record that has variations or comments. A line breaks only before a number, so
/// that no reader takes one for another game.
pub(super) fn write(record: &Record) -> String {
    let tree = record.tree.ending_with(&record.game.path());
    let mut writer = MoveWriter { text: String::new(), line_start: 0, is_interrupted: true };
    writer.comment(&tree);
    writer.branches(&tree, Game::new(record.game.start()));
    writer.text.trim_start().to_owned()
}

struct MoveWriter {
    text: String,
    line_start: usize,
    /// Whether the next move needs a number even if it is the second of a pair.
    is_interrupted: bool,
}

impl MoveWriter {
    fn branches(&mut self, node: &MoveTree, mut game: Game) {
        let Some(((first, next), others)) = node.branches().split_first() else { return };
        if game.position().must_pass() {
            self.turn(&mut game, Move::Pass, "");
        }
        let after = self.branch(&game, *first, next, "");
        for (square, other) in others {
            self.is_interrupted = true;
            if let Some(after) = self.branch(&game, *square, other, "(") {
                self.branches(other, after);
                self.text.push(')');
            }
            self.is_interrupted = true;
        }
        after.into_iter().for_each(|after| self.branches(next, after));
    }

    /// Writes one move and its comment, and returns the game after it, unless it is not legal.
    fn branch(&mut self, game: &Game, square: Square, node: &MoveTree, lead: &str) -> Option<Game> {
        let mut game = game.clone();
        self.turn(&mut game, square.into(), lead)?;
        self.comment(node);
        Some(game)
    }

    fn turn(&mut self, game: &mut Game, mv: Move, lead: &str) -> Option<()> {
        let index = game.turns().len();
        game.play(mv).ok()?;
        let number = match (index % 2, std::mem::take(&mut self.is_interrupted)) {
            (0, _) => format!("{}. ", index / 2 + 1),
            (_, true) => format!("{}... ", index / 2 + 1),
            _ => String::new(),
        };
        if !number.is_empty() && self.text.len() - self.line_start > COLUMNS - "(10... a1 a1".len()
        {
            self.text.push('\n');
            self.line_start = self.text.len();
        } else {
            self.text.push(' ');
        }
        let name = mv.square().map_or("--".to_owned(), |square| square.to_string());
        self.text.extend([lead, &number, &name]);
        Some(())
    }

    /// PGN has no escapes, so braces become round brackets.
    fn comment(&mut self, node: &MoveTree) {
        if !node.comment().is_empty() {
            let text = printable(node.comment()).replace(['{', '\u{ff5b}'], "(");
            self.text.extend([" {", &text.replace(['}', '\u{ff5d}'], ")"), "}"]);
            self.is_interrupted = true;
        }
    }
}
