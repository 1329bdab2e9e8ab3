//! A session's tasks and their answers, as they cross between the page and the worker.

use std::time::SystemTime;

use antumbra_core::board::{Eval, Move, Position, Square, Verdict};
use antumbra_core::engine::{Analysis, Level, Line, Query};
use antumbra_core::game::Game;
use antumbra_study::filter::Sides;
use antumbra_study::lessons::{Difficulty, Puzzle, PuzzleGame, PuzzleSearch};
use antumbra_study::progress::Progress;
use antumbra_study::session::{Answer, Task};
use serde::{Deserialize, Serialize};

use crate::text::Text;

#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub(crate) enum TaskJson {
    Move(SearchJson),
    Analyze(SearchJson),
    Check(SearchJson),
    Puzzles {
        games: Vec<(Text<Game>, Sides, usize, String)>,
        self_play: bool,
        count: usize,
        progress: Progress,
        now: SystemTime,
    },
}

#[derive(Serialize, Deserialize)]
pub(crate) struct SearchJson {
    position: Text<Position>,
    level: Option<Text<Level>>,
    /// `None` for all, which no number in JavaScript is large enough to say.
    best: Option<usize>,
    include: Option<Text<Move>>,
    exact_from: usize,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub(crate) enum AnswerJson {
    Move { mv: Text<Move> },
    Analyze { lines: Vec<LineJson>, depth: u32, stopped: bool },
    Puzzles { puzzles: Vec<PuzzleParts> },
}

#[derive(Serialize, Deserialize)]
pub(crate) struct LineJson {
    #[serde(rename = "move")]
    mv: Text<Move>,
    score: f64,
    exact: bool,
    pv: Vec<Text<Move>>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct PuzzleParts {
    position: Text<Position>,
    solution: Vec<LineJson>,
    played: Option<(Text<Square>, f64)>,
    difficulty: Text<Difficulty>,
    source: String,
}

impl SearchJson {
    fn new(position: Position, query: Query) -> SearchJson {
        SearchJson {
            position: Text(position),
            level: query.level.map(Text),
            best: Some(query.best).filter(|&best| best != Query::ALL),
            include: query.include.map(Text),
            exact_from: query.exact_from,
        }
    }

    fn task(self, kind: fn(Position, Query) -> Task) -> Task {
        let (level, include) = (self.level.map(|it| it.0), self.include.map(|it| it.0));
        let best = self.best.unwrap_or(Query::ALL);
        kind(
            self.position.0,
            Query { level, best, include, exact_from: self.exact_from, ..Query::default() },
        )
    }
}

impl TaskJson {
    /// `None` for the tasks that the app never asks a session for.
    pub(crate) fn new(task: Task) -> Option<TaskJson> {
        Some(match task {
            Task::Move(position, query) => TaskJson::Move(SearchJson::new(position, query)),
            Task::Analyze(position, query) => TaskJson::Analyze(SearchJson::new(position, query)),
            Task::Check(position, query) => TaskJson::Check(SearchJson::new(position, query)),
            Task::Puzzles(PuzzleSearch { games, self_play, count, progress, now, .. }) => {
                let games = games
                    .into_iter()
                    .map(|it| (Text(it.game), it.sides, it.given_moves, it.name))
                    .collect();
                TaskJson::Puzzles { games, self_play, count, progress, now }
            }
            Task::Review(..) | Task::Opening => return None,
        })
    }
}

impl From<TaskJson> for Task {
    fn from(task: TaskJson) -> Task {
        match task {
            TaskJson::Move(search) => search.task(Task::Move),
            TaskJson::Analyze(search) => search.task(Task::Analyze),
            TaskJson::Check(search) => search.task(Task::Check),
            TaskJson::Puzzles { games, self_play, count, progress, now } => {
                let game = |(Text(game), sides, given_moves, name)| PuzzleGame {
                    game,
                    sides,
                    given_moves,
                    name,
                };
                let games = games.into_iter().map(game).collect();
                Task::Puzzles(PuzzleSearch {
                    games,
                    self_play,
                    count,
                    difficulty: None,
                    progress,
                    now,
                })
            }
        }
    }
}

impl From<Line> for LineJson {
    fn from(Line { mv, verdict, pv, .. }: Line) -> LineJson {
        let pv = pv.into_iter().map(Text).collect();
        LineJson {
            mv: Text(mv),
            score: verdict.eval().discs(),
            exact: verdict.exact().is_some(),
            pv,
        }
    }
}

impl From<LineJson> for Line {
    fn from(line: LineJson) -> Line {
        let eval = Eval::from_discs(line.score);
        let verdict =
            if line.exact { Verdict::Proven(eval.even_floor()) } else { Verdict::Estimate(eval) };
        Line::new(line.mv.0, verdict, line.pv.into_iter().map(|it| it.0).collect())
    }
}

pub(crate) fn converted<A: Into<B>, B>(items: Vec<A>) -> Vec<B> {
    items.into_iter().map(A::into).collect()
}

impl From<Puzzle> for PuzzleParts {
    fn from(Puzzle { position, solution, played, difficulty, source }: Puzzle) -> PuzzleParts {
        let played = played.map(|(square, loss)| (Text(square), loss.discs()));
        PuzzleParts {
            position: Text(position),
            solution: converted(solution),
            played,
            difficulty: Text(difficulty),
            source,
        }
    }
}

impl From<PuzzleParts> for Puzzle {
    fn from(PuzzleParts { position, solution, played, difficulty, source }: PuzzleParts) -> Puzzle {
        let played = played.map(|(square, loss)| (square.0, Eval::from_discs(loss)));
        Puzzle {
            position: position.0,
            solution: converted(solution),
            played,
            difficulty: difficulty.0,
            source,
        }
    }
}

impl AnswerJson {
    /// `None` for the answers to tasks that never cross.
    pub(crate) fn new(answer: Answer) -> Option<AnswerJson> {
        Some(match answer {
            Answer::Move(mv) => AnswerJson::Move { mv: Text(mv) },
            Answer::Analyze { analysis, stopped } => AnswerJson::Analyze {
                depth: analysis.depth,
                lines: converted(analysis.lines),
                stopped,
            },
            Answer::Puzzles(puzzles) => AnswerJson::Puzzles { puzzles: converted(puzzles) },
            Answer::Review(_) | Answer::Opening(_) => return None,
        })
    }
}

impl From<AnswerJson> for Answer {
    fn from(answer: AnswerJson) -> Answer {
        match answer {
            AnswerJson::Move { mv } => Answer::Move(mv.0),
            AnswerJson::Analyze { lines, depth, stopped } => {
                let lines: Vec<Line> = converted(lines);
                let verdict =
                    lines.first().map_or(Verdict::Estimate(Eval::ZERO), |line| line.verdict);
                Answer::Analyze { analysis: Analysis::new(lines, verdict, depth), stopped }
            }
            AnswerJson::Puzzles { puzzles } => Answer::Puzzles(converted(puzzles)),
        }
    }
}
