//! One's own lines, for each colour.

use std::collections::{HashMap, HashSet};
use std::io::Read;

use antumbra_core::board::{Board, Color, Move, Position};
use antumbra_core::game::Game;
use antumbra_core::record::{Reader, Record};

use crate::filter::Sides;
use crate::players::PERSON;
use crate::progress::Question;

/// The lines that are kept. A drill of more would take years.
const MAX_LINES: usize = 50_000;

#[derive(Clone, Debug, Default)]
pub struct Repertoire {
    pub(super) lines: Vec<(Color, Game)>,
    /// The canonical boards that the right moves lead to, by the canonical board before them.
    answers: HashMap<Board, HashSet<Board>>,
}

#[derive(Debug, thiserror::Error)]
#[error("a repertoire may have up to {MAX_LINES} lines")]
pub struct TooManyLines;

impl Repertoire {
    /// The lines of an input, for one colour or else as [`Repertoire::add`] decides.
    pub fn read(games: Reader<impl Read>, color: Option<Color>) -> Result<Repertoire, String> {
        let (mut repertoire, sides) =
            (Repertoire::default(), Color::BOTH.map(|it| color != Some(!it)));
        let place = games.name().map(|name| format!("{name}: ")).unwrap_or_default();
        for record in games {
            let record = record.map_err(|error| error.to_string())?;
            repertoire.add(&record, sides).map_err(|why| format!("{place}{why}"))?;
        }
        Ok(repertoire)
    }

    /// Adds a record's game and variations. They are for the one of
    /// `sides`. If that is both, they are for the side named `You`, or else for the side that makes
    /// the game's last move.
    pub fn add(&mut self, record: &Record, sides: Sides) -> Result<(), TooManyLines> {
        let named = Color::BOTH.into_iter().find(|&color| record.player(color) == Some(PERSON));
        let color = match sides {
            [true, true] => named.or(record.game.squares().last().map(|(color, _)| color)),
            [black, _] => Some(if black { Color::Black } else { Color::White }),
        };
        let Some(color) = color else {
            return Ok(());
        };
        for path in record.whole_tree().lines() {
            let line = Game::along(record.game.start(), &path);
            for turn in line.turns().iter().filter(|turn| turn.before.side_to_move() == color) {
                let answers = self.answers.entry(turn.before.canonical_board()).or_default();
                answers.extend(turn.before.play(turn.mv).map(Position::canonical_board));
            }
            self.lines.push((color, line));
            if self.lines.len() > MAX_LINES {
                return Err(TooManyLines);
            }
        }
        Ok(())
    }

    /// The question in a position. It is known by its answer, so a changed move is asked anew.
    pub(super) fn question(&self, position: Position) -> Question {
        let right = position.legal_moves().filter(|&mv| self.is_right(position, mv));
        let answer = right
            .filter_map(|mv| position.play(mv).ok())
            .min_by_key(|after| after.canonical_board());
        Question::Repertoire(answer.unwrap_or(position))
    }

    /// Whether it has a move for a position.
    pub(super) fn is_right(&self, position: Position, mv: Move) -> bool {
        let answers = self.answers.get(&position.canonical_board());
        answers
            .zip(position.play(mv).ok())
            .is_some_and(|(answers, after)| answers.contains(&after.canonical_board()))
    }
}
