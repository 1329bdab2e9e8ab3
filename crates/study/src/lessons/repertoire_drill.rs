//! Being asked for the moves of a repertoire, the most pressing first.

use std::collections::{HashSet, VecDeque};
use std::time::SystemTime;

use antumbra_core::board::{Board, Color, Eval, Move, Symmetry};
use antumbra_core::engine::{Analysis, Level, Query};
use antumbra_core::game::Game;

use super::lesson::{Lesson, LessonKind, LessonOutput, Tone};
use super::repertoire::Repertoire;
use crate::progress::{Progress, Standing};
use crate::wording::{count, either};

/// The loss at which the engine thinks a move of the repertoire poor.
const POOR: Eval = Eval::whole(4);
const CHECK_LEVEL: Level = Level::Depth(12);

/// A line, and the turn of it whose move is asked for.
#[derive(Clone)]
struct DrillQuestion {
    line: usize,
    ply: usize,
    standing: Standing,
    /// Whether it was missed earlier in this run. Then its answer is not stored.
    is_retry: bool,
}

pub(crate) struct RepertoireDrill {
    repertoire: Repertoire,
    queue: VecDeque<DrillQuestion>,
    current: Option<DrillQuestion>,
    /// The right move that the engine is checking.
    checked: Option<Move>,
}

impl RepertoireDrill {
    /// `None` if the repertoire never has a choice to ask about.
    pub(crate) fn new(
        repertoire: Repertoire,
        progress: &Progress,
        now: SystemTime,
    ) -> Option<RepertoireDrill> {
        let (mut seen, mut questions) = (HashSet::<Board>::new(), Vec::new());
        for (line, (color, game)) in repertoire.lines.iter().enumerate() {
            for (ply, position) in game.turns().iter().map(|turn| turn.before).enumerate() {
                if position.side_to_move() == *color
                    && position.legal_squares().len() > 1
                    && seen.insert(position.canonical_board())
                {
                    let standing = progress.standing(repertoire.question(position), now);
                    questions.push(DrillQuestion { line, ply, standing, is_retry: false });
                }
            }
        }
        if questions.iter().any(|it| it.standing != Standing::Resting) {
            questions.retain(|it| it.standing != Standing::Resting);
        }
        // Apart from the misses, a line is asked in its order.
        questions.sort_by_key(|it| it.standing != Standing::Missed);
        let queue = Some(VecDeque::from(questions)).filter(|queue| !queue.is_empty())?;
        Some(RepertoireDrill { repertoire, queue, current: None, checked: None })
    }

    fn introduction(&self) -> String {
        let positions = count(self.queue.len(), "position");
        match self.queue.front().map(|it| it.standing) {
            Some(Standing::Resting) => {
                format!("Nothing is due today, so here is the whole repertoire: {positions}.")
            }
            _ => format!("Your repertoire has {positions} to ask today."),
        }
    }

    /// If `mv` is the mirror image of the line's move, turns the line to match.
    fn follow(&mut self, question: &DrillQuestion, mv: Move) {
        let (_, game) = &mut self.repertoire.lines[question.line];
        let turn = game.turns()[question.ply];
        let fits = |&it: &Symmetry| {
            turn.before.transformed(it) == turn.before && it.of_move(turn.mv) == mv
        };
        if let Some(symmetry) = Symmetry::ALL.into_iter().find(fits) {
            let rest = Vec::from_iter(
                game.turns()[question.ply..].iter().map(|it| symmetry.of_move(it.mv)),
            );
            game.truncate(question.ply);
            let _ = rest.into_iter().try_for_each(|mv| game.play(mv));
        }
    }

    fn line(&self, question: &DrillQuestion) -> &(Color, Game) {
        &self.repertoire.lines[question.line]
    }
}

impl Lesson for RepertoireDrill {
    fn kind(&self) -> LessonKind {
        LessonKind::Drill
    }

    fn pose(&mut self, out: &mut LessonOutput) -> bool {
        if self.current.is_none() {
            out.say(Tone::Note, self.introduction());
        }
        let Some(question) = self.queue.pop_front() else { return false };
        let (color, mut game) = self.line(&question).clone();
        game.truncate(question.ply);
        match game.turns().strip_prefix(out.board.turns()) {
            Some(turns @ [_, ..]) if self.current.is_some() => {
                out.play(&Vec::from_iter(turns.iter().map(|it| it.mv)))
            }
            _ => out.set_up(game),
        }
        let again = match question.standing {
            _ if question.is_retry => "Again, one that you missed. ",
            Standing::Missed => "You missed this one last time. ",
            _ => "",
        };
        out.say(Tone::Question, format!("{again}What do you play as {color}?"));
        self.current = Some(question);
        true
    }

    fn answer(&mut self, mv: Option<Move>, out: &mut LessonOutput) {
        let (Some(question), position) = (self.current.clone(), out.board.position()) else {
            return;
        };
        let right = mv.filter(|&mv| self.repertoire.is_right(position, mv));
        out.grade(
            Some(self.repertoire.question(position)).filter(|_| !question.is_retry),
            right.is_some(),
        );
        right.into_iter().for_each(|mv| self.follow(&question, mv));
        let own = self.line(&question).1.turns()[question.ply].mv;
        match right {
            Some(mv) => out.say(Tone::Right, format!("Right: {mv}.")),
            None => {
                let is_other = |it: &Move| {
                    position.play(*it).map(|it| it.canonical_board())
                        != position.play(own).map(|it| it.canonical_board())
                };
                let others = position
                    .legal_moves()
                    .filter(|&it| self.repertoire.is_right(position, it))
                    .filter(is_other);
                let wrong = mv.map(|mv| format!(", not {mv}")).unwrap_or_default();
                out.say(
                    Tone::Wrong,
                    format!(
                        "Your repertoire has {}{wrong}.",
                        either([own].into_iter().chain(others))
                    ),
                );
                self.queue.push_back(DrillQuestion { is_retry: true, ..question });
            }
        }
        let mv = right.unwrap_or(own);
        self.checked = Some(mv);
        out.search = Some((position, Query { include: Some(mv), ..Query::at(CHECK_LEVEL) }));
    }

    fn analysed(&mut self, found: &Analysis, out: &mut LessonOutput) {
        let Some(mv) = self.checked.take() else { return };
        if let (Some(best), Some(line)) = (found.best(), found.line(mv))
            && best.verdict.eval() - line.verdict.eval() >= POOR
        {
            let loss = (best.verdict.eval() - line.verdict.eval()).discs();
            out.say(
                Tone::Note,
                format!(
                    "The engine thinks {mv} is poor: {} is about {loss:.0} discs better.",
                    best.mv
                ),
            );
        }
        out.play(&[mv]);
        out.wait(false);
    }
}
