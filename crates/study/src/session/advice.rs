//! What the engine says of the game: hints, scores, the coach, explanations and the review.

use antumbra_core::board::{IllegalMove, Position, Square};
use antumbra_core::engine::{Analysis, Level, Query};

use super::command::Subject;
use super::event::{Event, Refusal};
use super::machine::{Pending, Session};
use super::task::Task;
use crate::coach::{self, Remark};
use crate::review::ReviewOptions;

impl Session {
    pub(super) fn ensure_not_over(&self) -> Result<(), Refusal> {
        match self.state.is_over() {
            true => Err(Refusal::Illegal(IllegalMove::GameOver, self.state.position())),
            false => Ok(()),
        }
    }

    pub(super) fn hint(&mut self, moves: usize) -> Result<(), Refusal> {
        self.ensure_not_over()?;
        // A weak opponent is no reason for weak advice.
        let level = if self.state.level.is_named() { Level::Eclipse } else { self.state.level };
        let query = Query { best: moves, ..self.query(level) };
        self.think(Task::Analyze(self.state.position(), query), Pending::Hint);
        Ok(())
    }

    /// Scores every legal move, if that is on, by a search that is quick enough to follow each step.
    pub(super) fn score_moves(&mut self) {
        if self.eval && !self.state.is_over() && self.pending.is_none() && self.lesson.is_none() {
            let query = Query { best: Query::ALL, exact_from: 18, ..self.query(Level::Depth(12)) };
            self.think(Task::Analyze(self.state.position(), query), Pending::Scores);
        }
    }

    pub(super) fn ask_coach(&mut self, before: Position, played: Square) {
        self.think(Task::Analyze(before, coach::query(played)), Pending::Coach(before, played));
    }

    /// Lets the coach speak. After a mistake, the machine waits.
    pub(super) fn coach(&mut self, before: Position, played: Square, analysis: &Analysis) {
        let Some(remark) = coach::remark(before, played, analysis) else { return };
        let is_mistake = matches!(remark, Remark::Mistake(_));
        self.events.push(Event::Coach { remark, explains_loss: is_mistake && !self.has_coached });
        self.has_coached |= is_mistake;
        self.offers_take_back = is_mistake && !self.state.is_over();
        if self.offers_take_back {
            self.is_paused = self.state.is_machines_turn();
            self.events.push(Event::TakeBackOffered);
        }
    }

    pub(super) fn why(&mut self, subject: Subject) -> Result<(), Refusal> {
        let (state, position) = (&self.state, self.state.position());
        let mut moves =
            state.line().turns().iter().filter_map(|turn| Some((turn.before, turn.mv.square()?)));
        let (before, square) = match subject {
            Subject::LastMove => {
                let before = state.undo_target().or(state.played().checked_sub(1));
                before.and_then(|before| moves.nth(before)).ok_or(Refusal::NothingToReview)?
            }
            Subject::Number(number) => number
                .checked_sub(1)
                .and_then(|before| moves.nth(before))
                .ok_or(Refusal::NoSuchMove(state.length()))?,
            Subject::Square(square) => match position.play(square.into()) {
                Ok(_) => (position, square),
                Err(why) => moves
                    .take(state.played())
                    .find(|it| it.1 == square)
                    .ok_or(Refusal::Illegal(why, position))?,
            },
        };
        self.think(Task::Analyze(before, coach::query(square)), Pending::Why(before, square));
        Ok(())
    }

    pub(super) fn review(&mut self) -> Result<(), Refusal> {
        let skip = self.state.given_moves_of(self.state.game());
        if self.state.played() <= skip {
            return Err(Refusal::NothingToReview);
        }
        let options = ReviewOptions::new(Query { level: None, ..self.limits }).skip(skip);
        self.think(Task::Review(self.state.game().clone(), options), Pending::Review);
        Ok(())
    }
}
