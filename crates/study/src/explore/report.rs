//! One player's openings: what they play with each colour, and where they keep going wrong.

use std::cmp::Reverse;
use std::collections::HashSet;

use antumbra_core::board::{Color, Eval, Move};
use antumbra_core::book::{Book, names};
use antumbra_core::engine::{Engine, Level, Query, Stop};
use antumbra_core::game::Game;
use antumbra_core::record::Record;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Number;

use super::tree::{Branch, Explorer, OpeningTree, TooManyBranches};
use crate::filter::Sides;
use crate::json;
use crate::results::Results;

/// How far into the games habits are looked for.
const HABIT_PLIES: usize = 40;
/// The most repeated moves that are searched, for each colour.
const MAX_SEARCHED: usize = 150;
/// The search that judges them, unless other limits are given.
const HABIT_LEVEL: Level = Level::Depth(16);
const MIN_LOSS: Eval = Eval::whole(2);

/// The player's games with each colour.
pub struct PlayerReport {
    sides: [PlayerSide; 2],
}

struct PlayerSide {
    results: Results,
    shown: Explorer,
    deep: Explorer,
}

/// The tree of all the player's games, and the report on each colour.
#[derive(Debug, Serialize, JsonSchema)]
pub struct PlayerJson {
    #[serde(flatten)]
    pub tree: OpeningTree,
    pub player: String,
    pub black: SideReport,
    pub white: SideReport,
}

/// What the player does with one colour. Its results are the player's.
#[derive(Debug, Serialize, JsonSchema)]
pub struct SideReport {
    #[serde(flatten)]
    pub results: Results,
    pub margin: Option<f64>,
    /// Moves with fewer games are left out.
    pub min_games: u32,
    pub moves: Vec<Branch>,
    /// The costliest first, by games times loss.
    pub mistakes: Vec<Habit>,
}

/// A move that the player has made more than once, and that loses discs.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Habit {
    /// The moves before it.
    pub line: Vec<String>,
    pub name: Option<&'static str>,
    #[serde(rename = "move")]
    pub mv: String,
    #[serde(flatten)]
    pub results: Results,
    pub best: String,
    pub loss: Number,
}

impl PlayerReport {
    pub fn new(line: &Game, plies: usize) -> PlayerReport {
        let side = |_| PlayerSide {
            results: Results::default(),
            shown: Explorer::new(line, plies),
            deep: Explorer::new(line, HABIT_PLIES),
        };
        PlayerReport { sides: Color::BOTH.map(side) }
    }

    pub fn add(&mut self, record: &Record, sides: Sides) {
        for color in Color::BOTH.into_iter().filter(|color| sides[color.index()]) {
            let side = &mut self.sides[color.index()];
            side.deep.add(record);
            if side.shown.add(record) {
                side.results.add(record.result(), color);
            }
        }
    }

    /// The games that make a line a usual one with a colour: a twentieth of them, but two of a dozen.
    pub fn usual_games(&self, color: Color) -> u32 {
        let games = self.sides[color.index()].results.games;
        (games / 20).max(if games < 12 { 1 } else { 2 })
    }

    /// The report on one colour. Once `stop` is raised, no more mistakes are looked for.
    pub fn side(
        &self,
        color: Color,
        min_games: u32,
        engine: &mut Engine,
        limits: Query,
        stop: &Stop,
    ) -> Result<SideReport, TooManyBranches> {
        let PlayerSide { results, shown, deep } = &self.sides[color.index()];
        let book: Book = engine.book().clone();
        let query = limits.or(Query::at(HABIT_LEVEL));
        let judge = |(line, mv, results): (Game, Move, Results)| {
            engine.forget();
            let found = engine.analyze(
                line.position(),
                &Query { include: Some(mv), ..query },
                stop,
                |_| {},
            );
            let (best, played) = (found.best()?, found.line(mv)?);
            let loss = best.verdict.eval() - played.verdict.eval();
            let habit = Habit {
                line: line.turns().iter().map(|turn| turn.mv.to_string()).collect(),
                name: names::of_game(&line),
                mv: mv.to_string(),
                results,
                best: best.mv.to_string(),
                loss: json::discs(loss),
            };
            (loss >= MIN_LOSS && !stop.is_raised())
                .then(|| (loss.discs() * f64::from(results.games), habit))
        };
        let mut mistakes = Vec::from_iter(repeated(deep, color).into_iter().filter_map(judge));
        mistakes.sort_by(|a, b| b.0.total_cmp(&a.0));
        Ok(SideReport {
            results: *results,
            margin: results.margin(),
            min_games,
            moves: shown.tree(&book, min_games)?.moves,
            mistakes: mistakes.into_iter().map(|(_, habit)| habit).collect(),
        })
    }
}

/// The moves that `color` chose more than once, commonest first, each with a line that leads to it.
fn repeated(explorer: &Explorer, color: Color) -> Vec<(Game, Move, Results)> {
    let (mut lines, mut seen, mut found) =
        (vec![explorer.line().clone()], HashSet::new(), Vec::new());
    while let Some(line) = lines.pop() {
        let position = line.position();
        if !seen.insert(position.canonical_board()) {
            continue;
        }
        for (mv, _, results) in explorer.played(position).into_iter().rev() {
            if results.games > 1
                && position.side_to_move() == color
                && position.legal_squares().len() > 1
            {
                found.push((line.clone(), mv, results));
            }
            let mut longer = line.clone();
            lines.extend(longer.play(mv).is_ok().then_some(longer));
        }
    }
    found.sort_by_key(|it| Reverse(it.2.games));
    found.truncate(MAX_SEARCHED);
    found
}
