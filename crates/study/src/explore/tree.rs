//! What was played after a position, merged across symmetries and transpositions.

use std::cmp::{Ordering, Reverse};
use std::collections::HashMap;
use std::ops::Range;

use antumbra_core::board::{Board, Color, Move, Position, Square};
use antumbra_core::book::{Book, names};
use antumbra_core::game::Game;
use antumbra_core::record::{Ending, Record};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Number;

use crate::json;

/// The most moves in a tree. Transpositions repeat whole branches, so a deep one can be vast.
pub const MAX_BRANCHES: usize = 500_000;

/// How some games ended, for one side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, JsonSchema)]
pub struct Results {
    /// All of them, with a result or not.
    pub games: u32,
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
    #[serde(skip)]
    with_margin: u32,
    #[serde(skip)]
    margins: i64,
}

impl Results {
    pub fn add(&mut self, result: Option<Ending>, side: Color) {
        self.games += 1;
        match result.map(|result| outcome(result, side)) {
            Some(Ordering::Greater) => self.wins += 1,
            Some(Ordering::Equal) => self.draws += 1,
            Some(Ordering::Less) => self.losses += 1,
            None => {}
        }
        if let Some(margin) = result.and_then(|result| result.margin) {
            self.with_margin += 1;
            self.margins += i64::from(side.for_black(margin).get());
        }
    }

    /// The same games, for the other side.
    pub fn reversed(self) -> Results {
        Results { wins: self.losses, losses: self.wins, margins: -self.margins, ..self }
    }

    /// The share of the points, in percent.
    pub fn percent(&self) -> Option<f64> {
        let decided = f64::from(self.wins + self.draws + self.losses);
        (decided > 0.0).then(|| 50.0 * f64::from(2 * self.wins + self.draws) / decided)
    }

    /// The mean margin, to two decimals.
    pub fn margin(&self) -> Option<f64> {
        let mean = || (100.0 * self.margins as f64 / f64::from(self.with_margin)).round() / 100.0;
        (self.with_margin > 0).then(|| mean() + 0.0)
    }
}

/// Whether `side` won, drew or lost.
pub(crate) fn outcome(result: Ending, side: Color) -> Ordering {
    result
        .winner
        .map_or(Ordering::Equal, |it| if it == side { Ordering::Greater } else { Ordering::Less })
}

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
    #[serde(rename = "move")]
    pub mv: String,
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

pub(super) fn key(position: Position) -> Board {
    position.board().canonical().0
}

impl Explorer {
    pub fn new(line: &Game, plies: usize) -> Explorer {
        let end = line.position().empties().len() + 1;
        Explorer {
            line: line.clone(),
            root: key(line.position()),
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
            position.empties().len() + 1 == self.empties.end && key(position) == self.root
        };
        let mut is_reached = is_root(game.position());
        for turn in
            game.turns().iter().filter(|it| self.empties.contains(&it.before.empties().len()))
        {
            is_reached |= is_root(turn.before);
            let after = turn.before.play(turn.mv).unwrap_or(turn.before);
            let results = self.moves.entry((key(turn.before), key(after))).or_default();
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
        let (before, mut played) = (key(position), Vec::<(Move, Position, Results)>::new());
        for (mv, after) in legal.into_iter().filter_map(|mv| Some((mv, position.play(mv).ok()?))) {
            if let Some(&results) = self.moves.get(&(before, key(after)))
                && played.iter().all(|other| key(other.1) != key(after))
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
                mv: mv.to_string(),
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
