//! Running a lesson in place of the game.

use antumbra_core::board::{Color, Move};
use antumbra_core::game::Game;
use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::event::{Event, Refusal};
use super::machine::{Pending, Session};
use super::task::Task;
use crate::lessons::{BookDrill, Lesson, LessonEvent, LessonOutput};

impl Session {
    pub(super) fn start_drill(
        &mut self,
        color: Option<Color>,
        opening: Game,
    ) -> Result<(), Refusal> {
        let color = color.or(self.state.players.person()).unwrap_or(Color::Black);
        let rng = Xoshiro256PlusPlus::from_rng(&mut self.rng);
        let drill = BookDrill::new(self.book.clone(), color, opening, rng);
        self.start_lesson(drill.ok_or(Refusal::NothingToDrill(color))?);
        Ok(())
    }

    pub(super) fn start_lesson(&mut self, lesson: impl Lesson + 'static) {
        self.lesson = Some((Box::new(lesson), LessonOutput::default()));
        self.next_question();
    }

    pub(super) fn next_question(&mut self) {
        self.pending = None;
        let has_more = self.in_lesson(|lesson, out| {
            out.is_waiting = false;
            lesson.pose(out)
        });
        if has_more == Some(false) {
            self.stop_lesson();
        }
    }

    /// Takes a move, or `None` for giving up. An illegal move is no answer at all.
    pub(super) fn answer_question(&mut self, answer: Option<Move>) -> Result<(), Refusal> {
        if self.is_waiting() || self.pending.is_some() {
            return Err(Refusal::Answered);
        }
        let position = self.shown().position();
        answer
            .map(|mv| position.play(mv))
            .transpose()
            .map_err(|why| Refusal::Illegal(why, position))?;
        self.in_lesson(|lesson, out| lesson.answer(answer, out));
        Ok(())
    }

    pub(super) fn stop_lesson(&mut self) {
        self.pending.take_if(|it| matches!(it, Pending::Puzzles));
        self.in_lesson(|lesson, out| lesson.leave(out));
        if let Some((lesson, LessonOutput { right, asked, .. })) = self.lesson.take() {
            self.pending = None;
            self.events.push(Event::Lesson(LessonEvent::Ended {
                kind: lesson.kind(),
                right,
                asked,
            }));
            self.events.push(Event::Position(self.state.clone()));
            self.score_moves();
        }
    }

    /// Lets the lesson take a step, and passes on what it did.
    pub(super) fn in_lesson<T>(
        &mut self,
        step: impl FnOnce(&mut dyn Lesson, &mut LessonOutput) -> T,
    ) -> Option<T> {
        let (lesson, out) = self.lesson.as_mut()?;
        let result = step(lesson.as_mut(), out);
        self.events.extend(out.changes.drain(..).map(Event::Progress));
        self.events.extend(out.events.drain(..).map(Event::Lesson));
        if let Some((position, query)) = out.search.take() {
            self.think(Task::Check(position, query), Pending::Lesson);
        }
        Some(result)
    }
}
