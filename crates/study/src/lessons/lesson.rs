//! What every lesson has in common.

use antumbra_core::board::{Move, Position};
use antumbra_core::engine::{Analysis, Query};
use antumbra_core::game::Game;

use crate::progress::{ProgressChange, Question};

/// Something that happened in a lesson.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LessonEvent {
    /// This game is to be on the board. Its first `seen` turns have been shown before.
    Board {
        game: Game,
        seen: usize,
    },
    Say(Tone, String),
    /// The lesson waits to be told to go on. A front end may tell it at once, unless the board is worth a look.
    Waiting {
        is_worth_a_look: bool,
    },
    Ended {
        kind: LessonKind,
        right: usize,
        asked: usize,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LessonKind {
    Drill,
    Puzzles,
    Tutorial,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Question,
    Right,
    Wrong,
    Note,
}

/// The course of one lesson. Its calls never block.
pub(crate) trait Lesson: Send {
    fn kind(&self) -> LessonKind;

    /// Poses the next question, and says whether there was one.
    fn pose(&mut self, out: &mut LessonOutput) -> bool;

    /// Takes a legal move in the position on the board, or `None` for giving up.
    fn answer(&mut self, mv: Option<Move>, out: &mut LessonOutput);

    /// Takes the search that it asked for.
    fn analysed(&mut self, _: &Analysis, _: &mut LessonOutput) {}

    /// Hears that the lesson is being stopped.
    fn leave(&mut self, _: &mut LessonOutput) {}
}

/// What a lesson has done, and where it stands.
#[derive(Default)]
pub(crate) struct LessonOutput {
    pub(crate) board: Game,
    pub(crate) events: Vec<LessonEvent>,
    pub(crate) changes: Vec<ProgressChange>,
    pub(crate) search: Option<(Position, Query)>,
    pub(crate) is_waiting: bool,
    pub(crate) right: usize,
    pub(crate) asked: usize,
}

impl LessonOutput {
    pub(super) fn say(&mut self, tone: Tone, text: impl Into<String>) {
        self.events.push(LessonEvent::Say(tone, text.into()));
    }

    /// Puts another game on the board.
    pub(super) fn set_up(&mut self, game: Game) {
        self.board = game.clone();
        self.events.push(LessonEvent::Board { game, seen: 0 });
    }

    /// Plays moves on the board, and any pass that they force.
    pub(super) fn play(&mut self, moves: &[Move]) {
        let seen = self.board.turns().len();
        let _ = moves.iter().try_for_each(|&mv| self.board.play(mv));
        self.board.pass_if_forced();
        self.events.push(LessonEvent::Board { game: self.board.clone(), seen });
    }

    /// Counts an answer, and has it stored if the question can come back.
    pub(super) fn grade(&mut self, question: Option<Question>, is_right: bool) {
        (self.asked, self.right) = (self.asked + 1, self.right + usize::from(is_right));
        self.changes
            .extend(question.map(|question| ProgressChange::Answered { question, is_right }));
    }

    pub(super) fn wait(&mut self, is_worth_a_look: bool) {
        self.is_waiting = true;
        self.events.push(LessonEvent::Waiting { is_worth_a_look });
    }
}
