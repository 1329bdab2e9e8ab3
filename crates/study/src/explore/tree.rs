//! What was played after a position, merged across symmetries and transpositions.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::ops::Range;

use antumbra_core::board::{Board, Move, Position, Square};
use antumbra_core::book::{Book, names};
use antumbra_core::game::Game;
use antumbra_core::record::Record;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Number;

use crate::json;
use crate::results::Results;

/// The most moves in a tree. Transpositions repeat whole branches, so a deep one can be vast.
pub const MAX_BRANCHES: usize = 500_000;
/// Probing the packed book for this many moves takes about as long as unpacking it.
const MANY_MOVES: usize = 2500;

/// A position, and what was played after it.
#[derive(Debug, Serialize, JsonSchema)]
pub struct OpeningTree {
    pub position: String,
    pub name: Option<&'static str>,
    /// The games that reached it.
    pub games: u32,
    pub moves: Vec<Branch>,
}

/// A move, with the results for its player.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Branch {
    #[serde(rename = "move", serialize_with = "json::as_text")]
    #[schemars(with = "String")]
    pub mv: Move,
    #[serde(flatten)]
    pub results: Results,
    pub margin: Option<f64>,
    /// The book's value.
    pub score: Option<Number>,
    pub name: Option<&'static str>,
    /// The commonest first.
    pub moves: Vec<Branch>,
}

#[derive(Debug, thiserror::Error)]
#[error("the tree has more than {MAX_BRANCHES} moves")]
pub struct TooManyBranches;

/// Counts moves by position. Its memory grows with the positions in its plies, not with the games.
pub struct Explorer {
    line: Game,
    root: Board,
    /// The empties of the positions whose moves are counted.
    empties: Range<usize>,
    plies: usize,
    games: u32,
    /// By the canonical boards before and after the move.
    moves: HashMap<(Board, Board), Results>,
}

impl Explorer {
    pub fn new(line: &Game, plies: usize) -> Explorer {
        let end = line.position().empties().len() + 1;
        Explorer {
            line: line.clone(),
            root: line.position().canonical_board(),
            empties: end.saturating_sub(plies.max(1))..end,
            plies,
            games: 0,
            moves: HashMap::new(),
        }
    }

    /// Counts a game, and says whether it reached the line's position.
    pub fn add(&mut self, record: &Record) -> bool {
        let (game, result) = (&record.game, record.result());
        let is_root = |position: Position| {
            position.empties().len() + 1 == self.empties.end
                && position.canonical_board() == self.root
        };
        let mut is_reached = is_root(game.position());
        for turn in
            game.turns().iter().filter(|it| self.empties.contains(&it.before.empties().len()))
        {
            is_reached |= is_root(turn.before);
            let after = turn.before.play(turn.mv).unwrap_or(turn.before);
            let results = self
                .moves
                .entry((turn.before.canonical_board(), after.canonical_board()))
                .or_default();
            results.add(result, turn.before.side_to_move());
        }
        self.games += u32::from(is_reached);
        is_reached
    }

    pub fn games(&self) -> u32 {
        self.games
    }

    pub(super) fn line(&self) -> &Game {
        &self.line
    }

    /// The tree of the moves that were played in at least `min_games` games.
    pub fn tree(&self, book: &Book, min_games: u32) -> Result<OpeningTree, TooManyBranches> {
        if self.moves.values().filter(|it| it.games >= min_games).count() > MANY_MOVES {
            book.unpack();
        }
        let position = self.line.position();
        Ok(OpeningTree {
            position: position.to_string(),
            name: names::of_game(&self.line),
            games: self.games,
            moves: self.branches(position, self.plies, book, min_games, &mut { MAX_BRANCHES })?,
        })
    }

    /// The moves played in a position, commonest first. Of symmetric ones, f5 or the first stands for all.
    pub(super) fn played(&self, position: Position) -> Vec<(Move, Position, Results)> {
        let mut legal = Vec::from_iter(position.legal_moves());
        legal.sort_by_key(|&mv| mv != Square::F5.into());
        let (before, mut played) =
            (position.canonical_board(), Vec::<(Move, Position, Results)>::new());
        for (mv, after) in legal.into_iter().filter_map(|mv| Some((mv, position.play(mv).ok()?))) {
            let reached = after.canonical_board();
            if let Some(&results) = self.moves.get(&(before, reached))
                && played.iter().all(|other| other.1.canonical_board() != reached)
            {
                played.push((mv, after, results));
            }
        }
        played.sort_by_key(|it| Reverse(it.2.games));
        played
    }

    fn branches(
        &self,
        position: Position,
        plies: usize,
        book: &Book,
        min_games: u32,
        room: &mut usize,
    ) -> Result<Vec<Branch>, TooManyBranches> {
        let mut played = if plies == 0 { Vec::new() } else { self.played(position) };
        played.retain(|it| it.2.games >= min_games);
        *room = room.checked_sub(played.len()).ok_or(TooManyBranches)?;
        let known = if played.is_empty() { Vec::new() } else { book.moves_or_warn(position) };
        let branch = |(mv, after, results): (Move, Position, Results)| {
            Ok(Branch {
                mv,
                results,
                margin: results.margin(),
                score: known.iter().find(|it| it.mv == mv).map(|it| json::discs(it.verdict.eval())),
                name: names::of_position(after),
                moves: self.branches(after, plies - 1, book, min_games, room)?,
            })
        };
        played.into_iter().map(branch).collect()
    }
}
