//! A position in which one move is clearly best.

use std::fmt;
use std::str::FromStr;

use antumbra_core::board::{Eval, Move, Position, Square, Verdict};
use antumbra_core::engine::{Analysis, Engine, Level, Line, Query, Stop};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Number;

use crate::json;

/// Puzzles with up to so many empties are proven.
pub(super) const ENDING_EMPTIES: usize = 20;
/// The search behind the others.
const MIDGAME_LEVEL: Level = Level::Depth(16);
/// What every other move must lose: in an ending, unless it changes the outcome, and before one.
const ENDING_GAP: Eval = Eval::whole(4);
const MIDGAME_GAP: Eval = Eval::whole(5);
/// The most moves that may be equally right.
const MAX_SOLUTIONS: usize = 3;

/// How deep a search must be before it keeps to the solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Difficulty {
    /// One or two moves.
    Easy,
    /// Up to five.
    Medium,
    Hard,
}

impl Difficulty {
    pub const ALL: [Difficulty; 3] = [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard];
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["easy", "medium", "hard"][*self as usize])
    }
}

impl FromStr for Difficulty {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Difficulty, &'static str> {
        let found =
            Difficulty::ALL.into_iter().find(|it| text.eq_ignore_ascii_case(&it.to_string()));
        found.ok_or("the difficulty is easy, medium or hard")
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub position: Position,
    /// Every move that is as good as the best.
    pub solution: Vec<Line>,
    /// The move that was played in the game, and what it lost.
    pub played: Option<(Square, Eval)>,
    pub difficulty: Difficulty,
    /// Where it comes from, in words.
    pub source: String,
}

impl Puzzle {
    /// The search that decides which moves are right.
    pub(super) fn query() -> Query {
        Query { exact_from: ENDING_EMPTIES, ..Query::at(MIDGAME_LEVEL) }
    }

    /// The puzzle in a position, if its best move is clear and is not the one `played`.
    pub(super) fn at(
        engine: &mut Engine,
        position: Position,
        played: Option<Square>,
        stop: &Stop,
    ) -> Option<Puzzle> {
        let is_ending = position.empties().len() <= ENDING_EMPTIES;
        let best = if is_ending { MAX_SOLUTIONS + 1 } else { 2 };
        let query = Query { best, include: played.map(Move::Play), ..Puzzle::query() };
        let mut choices = Vec::new();
        engine.forget();
        let found = engine.analyze(position, &query, stop, |so_far| {
            choices.extend(so_far.best().map(|line| (so_far.depth, line.mv)));
        });
        let solution = clear_best(&found).filter(|_| !stop.is_raised())?;
        let is_right = |mv: Move| solution.iter().any(|line| line.mv == mv);
        let loss = |square: Square| {
            let line =
                found.lines.iter().find(|line| line.mv == square.into() && !is_right(line.mv))?;
            Some((square, found.verdict.eval() - line.verdict.eval()))
        };
        let played = played.map_or(Some(None), |square| loss(square).map(Some))?;
        let difficulty = match choices.iter().rfind(|choice| !is_right(choice.1)) {
            None | Some((..=1, _)) => Difficulty::Easy,
            Some((..=4, _)) => Difficulty::Medium,
            Some(_) => Difficulty::Hard,
        };
        Some(Puzzle { position, solution, played, difficulty, source: String::new() })
    }

    pub fn verdict(&self) -> Verdict {
        self.solution[0].verdict
    }

    pub fn is_exact(&self) -> bool {
        self.verdict().exact().is_some()
    }
}

/// The best lines, if they are clearly better than the next.
fn clear_best(found: &Analysis) -> Option<Vec<Line>> {
    let best = found.verdict.eval();
    let is_exact = found.verdict.exact().is_some();
    let count = if is_exact {
        found.lines.iter().take_while(|it| it.verdict.eval() == best).count()
    } else {
        1
    };
    let next = found.lines.get(count).filter(|_| count <= MAX_SOLUTIONS)?.verdict.eval();
    let changes_outcome = best.cmp(&Eval::ZERO) != next.cmp(&Eval::ZERO);
    let is_clear = match is_exact {
        true => best - next >= ENDING_GAP || changes_outcome,
        false => best - next >= MIDGAME_GAP,
    };
    is_clear.then(|| found.lines[..count].to_vec())
}

/// A puzzle as `puzzles --json` writes it.
#[derive(Serialize, JsonSchema)]
pub struct PuzzleJson {
    position: String,
    solution: Vec<String>,
    score: Number,
    played: Option<String>,
    loss: Option<Number>,
    exact: bool,
    pv: Vec<String>,
    difficulty: Difficulty,
    source: String,
}

impl From<&Puzzle> for PuzzleJson {
    fn from(puzzle: &Puzzle) -> PuzzleJson {
        PuzzleJson {
            position: puzzle.position.to_string(),
            solution: puzzle.solution.iter().map(|line| line.mv.to_string()).collect(),
            score: json::discs(puzzle.verdict().eval()),
            played: puzzle.played.map(|(square, _)| square.to_string()),
            loss: puzzle.played.map(|(_, loss)| json::discs(loss)),
            exact: puzzle.is_exact(),
            pv: json::moves(&puzzle.solution[0].pv),
            difficulty: puzzle.difficulty,
            source: puzzle.source.clone(),
        }
    }
}
