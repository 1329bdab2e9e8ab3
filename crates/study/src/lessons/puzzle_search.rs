//! Finding puzzles: in games, or by self-play.

use std::cmp::Reverse;
use std::time::SystemTime;

use antumbra_core::board::{Color, Eval, Move, Position};
use antumbra_core::engine::{Engine, Level, Line, Query, Stop};
use antumbra_core::game::{Game, Turn};
use antumbra_core::record::Record;

use super::puzzle::{Difficulty, ENDING_EMPTIES, Puzzle};
use crate::filter::Sides;
use crate::players::PERSON;
use crate::progress::{Progress, Question, Standing};

/// The puzzles of one sitting, unless another number is asked for.
pub const PUZZLES: usize = 10;
/// A quick search first looks for moves that lose this much.
const SUSPECT_LOSS: Eval = Eval::whole(2);
/// The most puzzles to pose from one game, while other games are left.
const PER_GAME: usize = 3;
/// Self-play is between levels that miss things, but keep their games close.
const SELF_PLAY_LEVEL: Level = Level::Skill(8);
/// It gives up after so many games for each puzzle wanted.
const SELF_PLAY_GAMES: usize = 20;

/// A game, and whose mistakes in it are wanted.
#[derive(Clone, Debug)]
pub struct PuzzleGame {
    pub game: Game,
    pub sides: Sides,
    /// The first moves, which nobody chose.
    pub given_moves: usize,
    /// What the game is called.
    pub name: String,
}

impl PuzzleGame {
    /// Of both sides, only the person's is taken, if they had one. With no names, it is called `place`.
    pub fn new(record: Record, sides: Sides, place: String) -> PuzzleGame {
        let persons = Color::BOTH.map(|color| record.player(color) == Some(PERSON));
        let sides = if sides == [true; 2] && persons.contains(&true) { persons } else { sides };
        let name = match Color::BOTH.map(|color| record.player(color)) {
            [Some("Black"), Some("White")] => place,
            [Some(PERSON), Some(other)] | [Some(other), Some(PERSON)] => {
                format!("your game against {other}")
            }
            [Some(black), Some(white)] => format!("{black} against {white}"),
            _ => place,
        };
        PuzzleGame { game: record.game, sides, given_moves: record.given_moves, name }
    }
}

/// The puzzles of one game, in the order of play.
pub fn puzzles_in(engine: &mut Engine, source: &PuzzleGame, stop: &Stop) -> Vec<Puzzle> {
    let turns = source.game.turns().iter().filter(|turn| turn.mv != Move::Pass);
    let puzzle = |(turn, number): (&Turn, usize)| {
        let (position, square) = (turn.before, turn.mv.square()?);
        let is_wanted =
            source.sides[position.side_to_move().index()] && number > source.given_moves;
        (is_wanted && !stop.is_raised() && is_suspect(engine, position, turn.mv, stop))
            .then_some(())?;
        let source = format!("{}, move {number}", source.name);
        Some(Puzzle { source, ..Puzzle::at(engine, position, Some(square), stop)? })
    };
    turns.zip(1..).filter_map(puzzle).collect()
}

/// Whether the move may have missed a clear best one.
fn is_suspect(engine: &mut Engine, position: Position, mv: Move, stop: &Stop) -> bool {
    engine.forget();
    let query = Query { best: 2, include: Some(mv), exact_from: 16, ..Query::at(Level::Depth(10)) };
    let found = engine.analyze(position, &query, stop, |_| {});
    let loss = |line: &Line| found.verdict.eval() - line.verdict.eval();
    let is_clear = position.empties().len() <= ENDING_EMPTIES
        || found.lines.get(1).is_some_and(|it| loss(it) >= SUSPECT_LOSS);
    is_clear && found.lines.iter().any(|line| line.mv == mv && loss(line) >= SUSPECT_LOSS)
}

/// The puzzles for one sitting.
#[derive(Clone, Debug)]
pub struct PuzzleSearch {
    pub games: Vec<PuzzleGame>,
    /// Whether the games are the person's own. Then every puzzle that is due comes back, and
    /// self-play makes more if the games have none.
    pub self_play: bool,
    pub count: usize,
    pub difficulty: Option<Difficulty>,
    /// Puzzles that are due come first, and those that are solved do not come again.
    pub progress: Progress,
    pub now: SystemTime,
}

impl PuzzleSearch {
    /// The usual sitting, from games that have numbers.
    pub fn of_records(
        records: impl IntoIterator<Item = (u32, Record)>,
        self_play: bool,
        progress: Progress,
        now: SystemTime,
    ) -> PuzzleSearch {
        let game = |(number, record)| PuzzleGame::new(record, [true; 2], format!("game {number}"));
        let games = records.into_iter().map(game).collect();
        PuzzleSearch { games, self_play, count: PUZZLES, difficulty: None, progress, now }
    }

    /// Up to `count` puzzles. Once `stop` is raised, it returns those that it has.
    pub fn run(&self, engine: &mut Engine, stop: &Stop) -> Vec<Puzzle> {
        let again = |position| {
            let source = "one that you missed before".to_owned();
            Some(Puzzle { source, ..Puzzle::at(engine, position, None, stop)? })
        };
        let is_in_games = |&position: &Position| {
            self.games.iter().any(|it| it.game.turns().iter().any(|turn| turn.before == position))
        };
        let due = self
            .progress
            .due_puzzles(self.now)
            .into_iter()
            .filter(|it| self.self_play || is_in_games(it));
        let due = due
            .filter_map(again)
            .filter(|it| self.difficulty.is_none_or(|wanted| wanted == it.difficulty));
        let mut found = Vec::from_iter(due.take(self.count));
        let first_new = found.len();
        self.add(&mut found, self.games.len(), |_, round| self.games[round].clone(), engine, stop);
        if self.self_play && found.len() == first_new {
            let rounds = self.count.saturating_mul(SELF_PLAY_GAMES);
            self.add(&mut found, rounds, |engine, _| self_play(engine), engine, stop);
            found[first_new..].sort_by_key(|it| it.difficulty);
        }
        found
    }

    /// Adds the costliest mistakes of game after game, until there are enough.
    fn add(
        &self,
        found: &mut Vec<Puzzle>,
        games: usize,
        game: impl Fn(&mut Engine, usize) -> PuzzleGame,
        engine: &mut Engine,
        stop: &Stop,
    ) {
        let mut spare = Vec::new();
        for round in 0..games {
            if found.len() >= self.count || stop.is_raised() {
                break;
            }
            let game = game(engine, round);
            let mut puzzles = puzzles_in(engine, &game, stop);
            puzzles.retain(|it| {
                self.is_wanted(it)
                    && found.iter().chain(&spare).all(|old| old.position != it.position)
            });
            puzzles.sort_by_key(|it| Reverse(it.played.map(|(_, loss)| loss)));
            spare.extend(puzzles.split_off(puzzles.len().min(PER_GAME)));
            found.extend(puzzles);
        }
        found.extend(spare);
        found.truncate(self.count);
    }

    fn is_wanted(&self, puzzle: &Puzzle) -> bool {
        self.difficulty.is_none_or(|it| it == puzzle.difficulty)
            && self.progress.standing(Question::Puzzle(puzzle.position), self.now) == Standing::New
    }
}

fn self_play(engine: &mut Engine) -> PuzzleGame {
    let (mut game, query) = (Game::default(), Query::at(SELF_PLAY_LEVEL));
    while game.play(engine.choose(game.position(), &query, &Stop::new(), |_| {}).mv).is_ok() {}
    // Openings repeat from game to game.
    PuzzleGame { game, sides: [true; 2], given_moves: 12, name: "self-play".to_owned() }
}
