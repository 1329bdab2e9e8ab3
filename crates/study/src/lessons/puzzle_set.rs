//! Posing puzzles: a wrong answer is refuted, and an ending is played out against the best defence.

use antumbra_core::board::{Move, Position};
use antumbra_core::engine::{Analysis, Query};
use antumbra_core::game::Game;

use super::lesson::{Lesson, LessonKind, LessonOutput, Tone};
use super::puzzle::Puzzle;
use crate::coach::Comparison;
use crate::progress::Question;
use crate::wording::{either, score, spaced};

pub(crate) struct PuzzleSet {
    puzzles: Vec<Puzzle>,
    /// How many have been posed.
    posed: usize,
    /// The move that is being searched.
    answer: Option<Move>,
    /// Whether the last one posed has its first move right, and is not yet graded.
    is_half_solved: bool,
}

impl PuzzleSet {
    pub(crate) fn new(puzzles: Vec<Puzzle>) -> PuzzleSet {
        PuzzleSet { puzzles, posed: 0, answer: None, is_half_solved: false }
    }

    fn puzzle(&self) -> &Puzzle {
        &self.puzzles[self.posed - 1]
    }

    fn grade(&mut self, is_right: bool, out: &mut LessonOutput) {
        self.is_half_solved = false;
        out.grade(Some(Question::Puzzle(self.puzzle().position)), is_right);
    }

    fn finish(&mut self, is_right: bool, text: String, out: &mut LessonOutput) {
        self.grade(is_right, out);
        out.say(if is_right { Tone::Right } else { Tone::Wrong }, text);
        out.wait(!is_right);
    }

    /// Plays a right move of an ending and the best defence, which is the start of its proven line.
    fn defend(&mut self, position: Position, line: &[Move], out: &mut LessonOutput) {
        // Passes are in the line, so the person's turns are at even places.
        let turn = (2..line.len()).step_by(2).find(|&at| line[at] != Move::Pass);
        out.play(&line[..turn.unwrap_or(line.len())]);
        let margin = score(self.puzzle().verdict());
        match turn {
            None => {
                self.finish(true, format!("Solved: {margin} for {}.", position.side_to_move()), out)
            }
            Some(_) if self.is_half_solved => out.say(Tone::Right, "Right. Go on."),
            Some(_) => {
                self.is_half_solved = true;
                out.say(
                    Tone::Right,
                    format!(
                        "Right: {}. Now play it out to {margin}, or skip to the next.",
                        line[0]
                    ),
                );
            }
        }
    }
}

impl Lesson for PuzzleSet {
    fn kind(&self) -> LessonKind {
        LessonKind::Puzzles
    }

    fn pose(&mut self, out: &mut LessonOutput) -> bool {
        self.leave(out);
        let Some(puzzle) = self.puzzles.get(self.posed) else { return false };
        self.posed += 1;
        let aim = match puzzle.verdict().exact().map(|discs| discs.get()) {
            Some(1..) => "Find the best win",
            Some(0) => "Find the draw",
            Some(_) => "Lose by the least",
            None => "Find the best move",
        };
        let Puzzle { position, difficulty, source, .. } = puzzle;
        let (posed, count, side) = (self.posed, self.puzzles.len(), position.side_to_move());
        out.set_up(Game::new(*position));
        out.say(
            Tone::Question,
            format!("Puzzle {posed} of {count} ({difficulty}), from {source}. {aim} for {side}."),
        );
        true
    }

    fn answer(&mut self, mv: Option<Move>, out: &mut LessonOutput) {
        let (puzzle, position) = (self.puzzle(), out.board.position());
        let is_first = position == puzzle.position;
        match puzzle.solution.iter().find(|line| is_first && Some(line.mv) == mv).cloned() {
            Some(line) if puzzle.is_exact() => self.defend(position, &line.pv, out),
            Some(line) => {
                let played = puzzle.played.map(|(square, _)| format!(" The game had {square}."));
                let text = format!(
                    "Right: {} ({}).{}",
                    line.mv,
                    score(line.verdict),
                    played.unwrap_or_default()
                );
                out.play(&[line.mv]);
                self.finish(true, text, out);
            }
            None => {
                self.answer = mv;
                out.search = Some((position, Query { include: mv, ..Puzzle::query() }));
            }
        }
    }

    fn analysed(&mut self, found: &Analysis, out: &mut LessonOutput) {
        let (puzzle, position) = (self.puzzle(), out.board.position());
        let is_first = position == puzzle.position;
        let right =
            if is_first { puzzle.solution.clone() } else { Vec::from_iter(found.best().cloned()) };
        let Some(best) = right.first() else { return };
        let solution = either(right.iter().map(|line| line.mv));
        let solution = format!("The best is {solution} ({}).", score(best.verdict));
        match found.lines.iter().find(|line| Some(line.mv) == self.answer) {
            Some(line) if !is_first && line.verdict == best.verdict => {
                self.defend(position, &line.pv, out)
            }
            Some(line) => {
                let shown = &line.pv[..line.pv.len().min(2)];
                out.play(shown);
                let why = Comparison::new(position, line, best).sentence("loses");
                self.finish(
                    false,
                    format!("No: {why} The board shows {}. {solution}", spaced(shown)),
                    out,
                );
            }
            None => {
                out.play(&[best.mv]);
                self.finish(false, solution, out);
            }
        }
    }

    fn leave(&mut self, out: &mut LessonOutput) {
        if self.is_half_solved {
            self.grade(true, out);
        }
    }
}
