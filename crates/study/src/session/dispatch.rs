//! From a command, or the answer to a task, to the rule that handles it.

use antumbra_core::board::Move;

use super::command::Command;
use super::event::{Event, Refusal};
use super::machine::{Pending, Session};
use super::task::{Answer, Task, TaskId};
use crate::coach::Explanation;
use crate::lessons::{PuzzleSet, RepertoireDrill, Tutorial};

impl Session {
    /// Carries out a command, and returns what came of it. It never blocks.
    pub fn apply(&mut self, command: Command) -> Vec<Event> {
        if let Err(refusal) = self.dispatch(command) {
            self.events.push(Event::Refused(refusal));
        }
        std::mem::take(&mut self.events)
    }

    fn dispatch(&mut self, command: Command) -> Result<(), Refusal> {
        let busy = matches!(
            self.pending,
            Some(Pending::Move(_) | Pending::Opening(_) | Pending::Coach(..))
        );
        let in_lesson = self.lesson.is_some();
        match command {
            Command::Answer(id, answer) => self.answer(id, answer)?,
            Command::SetLevel(level) => self.set_level(level),
            Command::SetCoach(on) => self.coach = on,
            Command::SetEval(on) => {
                self.eval = on;
                self.score_moves();
            }
            Command::SetBranching(on) => self.branches = on,
            Command::StopLesson => self.stop_lesson(),

            Command::Play(mv) if in_lesson => self.answer_question(Some(mv))?,
            Command::Hint(_) if in_lesson => self.answer_question(None)?,
            Command::Next if in_lesson => self.next_question(),
            _ if in_lesson && self.is_waiting() => return Err(Refusal::Answered),
            _ if in_lesson => return Err(Refusal::InLesson),

            // These cancel any task.
            Command::NewGame(players) => self.new_game(players.unwrap_or(self.own_players)),
            Command::NewGameAt(players, level) => {
                self.state.set_level(level, self.adaptive);
                self.new_game(players);
            }
            Command::ShowLine(squares) => self.show_line(&squares)?,
            Command::Open(state) => self.begin(*state, true),
            Command::Reopen(state) => {
                self.begin(*state.clone(), false);
                self.stored = Some(*state);
            }
            Command::Undo => self.undo()?,
            Command::Redo => self.goto(self.state.redo_target().ok_or(Refusal::NothingToRedo)?)?,
            Command::Goto(moves) => self.goto(moves)?,
            Command::Return => self.return_to_game(),
            Command::Variation(number) => self.show_variation(number)?,
            Command::Drop => self.drop_variation()?,
            Command::Swap => self.swap()?,
            Command::Resign => self.resign()?,

            // These would race with the machine's move, or leave it unplayed.
            _ if busy => return Err(Refusal::Busy),
            Command::Play(Move::Play(square)) => self.play(square)?,
            Command::Play(Move::Pass) => self.pass()?,
            Command::Try(square) => self.try_move(square)?,
            Command::PlayLine(squares) => self.play_line(&squares)?,
            Command::Next if self.is_paused => self.reply(None),
            Command::Next => {
                self.goto(self.state.played() + 1).map_err(|_| Refusal::NothingToRedo)?
            }
            Command::Go => self.go()?,
            Command::Keep => self.keep_variation()?,
            Command::Comment(text) => self.comment(&text),
            Command::Hint(moves) => self.hint(moves)?,
            Command::Why(subject) => self.why(subject)?,
            Command::Review => self.review()?,
            Command::StartDrill { color, opening } => self.start_drill(color, opening)?,
            Command::StartRepertoire { repertoire, progress, now } => {
                self.start_lesson(
                    RepertoireDrill::new(repertoire, &progress, now)
                        .ok_or(Refusal::EmptyRepertoire)?,
                );
            }
            Command::StartPuzzles(search) => self.think(Task::Puzzles(search), Pending::Puzzles),
            Command::StartTutorial => self.start_lesson(Tutorial::default()),
        }
        Ok(())
    }

    fn answer(&mut self, id: TaskId, answer: Answer) -> Result<(), Refusal> {
        let Some(purpose) = self.pending.take_if(|_| id == self.task) else { return Ok(()) };
        match (purpose, answer) {
            (Pending::Move(streak), Answer::Move(Move::Play(square))) => {
                self.place(square, streak)?;
                self.reply(streak);
            }
            (Pending::Hint, Answer::Analyze { analysis, .. }) => {
                self.events.push(Event::Hint(analysis.lines))
            }
            (Pending::Scores, Answer::Analyze { analysis, .. }) => {
                self.events.push(Event::Scores(analysis.lines))
            }
            (Pending::Coach(before, played), Answer::Analyze { analysis, stopped }) => {
                if !stopped {
                    self.coach(before, played, &analysis);
                }
                if !self.is_paused {
                    self.reply(None);
                }
            }
            (Pending::Why(before, played), Answer::Analyze { analysis, .. }) => {
                self.events
                    .extend(Explanation::new(before, played, &analysis).map(Event::Explanation));
            }
            (Pending::Lesson, Answer::Analyze { analysis, .. }) => {
                self.in_lesson(|lesson, out| lesson.analysed(&analysis, out));
            }
            (Pending::Puzzles, Answer::Puzzles(puzzles)) if puzzles.is_empty() => {
                return Err(Refusal::NoPuzzles);
            }
            (Pending::Puzzles, Answer::Puzzles(puzzles)) => {
                self.start_lesson(PuzzleSet::new(puzzles))
            }
            (Pending::Review, Answer::Review(review)) => self.events.push(Event::Review(review)),
            (Pending::Opening(players), Answer::Opening(line)) => self.begin_new(players, line),
            // An answer of the wrong kind ends its task, so that the session cannot stay busy.
            _ => self.cancel_task(),
        }
        Ok(())
    }
}
