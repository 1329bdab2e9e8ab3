//! A session, with its events as the page takes them.

use std::time::SystemTime;

use antumbra_core::book::Book;
use antumbra_core::engine::Query;
use antumbra_study::coach::Remark;
use antumbra_study::lessons::{LessonEvent, LessonKind, Tone};
use antumbra_study::progress::{Progress, ProgressChange};
use antumbra_study::session::{
    Event, Players, Refusal, SavedGame, Session, SessionConfig, StartOptions, TaskId,
};
use antumbra_study::settings::Settings;
use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;
use serde_json::{Value, json};

use crate::command::{CommandJson, Surroundings};
use crate::task::{AnswerJson, LineJson, TaskJson, converted};
use crate::text::Text;
use crate::view;

pub(crate) struct Table {
    session: Session,
    task: TaskId,
    rng: Xoshiro256PlusPlus,
}

impl Table {
    pub(crate) fn new(seed: u64, progress: &Progress) -> Table {
        let session = Session::new(SessionConfig {
            players: Players::Two,
            start: StartOptions::default(),
            limits: Query::default(),
            settings: Settings::default(),
            adaptive: progress.adaptive(),
            book: Book::default(),
            seed,
        });
        Table { session, task: TaskId::default(), rng: Xoshiro256PlusPlus::seed_from_u64(seed) }
    }

    /// The events, and what is then on the board.
    pub(crate) fn apply(
        &mut self,
        command: CommandJson,
        mut progress: Progress,
        now: SystemTime,
    ) -> Result<Value, String> {
        let command = command
            .command(&self.session, &Surroundings { progress: &progress, now, task: self.task })?;
        let events = self.session.apply(command).into_iter();
        let events =
            Vec::from_iter(events.filter_map(|event| self.event(event, &mut progress, now)));
        let lesson = self.session.lesson().map(|kind| match kind {
            LessonKind::Drill => "drill",
            LessonKind::Puzzles => "puzzles",
            LessonKind::Tutorial => "tutorial",
        });
        Ok(json!({
            "events": events,
            "view": view::game(&self.session.shown()),
            "lesson": lesson,
            "isWaiting": self.session.is_waiting(),
            "isThinking": self.session.is_thinking(),
        }))
    }

    /// `None` for an event that the view tells all about.
    fn event(&mut self, event: Event, progress: &mut Progress, now: SystemTime) -> Option<Value> {
        let say = |tone: &str, text: String| json!({"type": "say", "tone": tone, "text": text});
        Some(match event {
            Event::Save { state, fork } => {
                let saved = SavedGame::new(&state, now);
                json!({"type": "save", "saved": saved, "fork": fork})
            }
            Event::Started(_) => json!({"type": "started"}),
            Event::Moved { state, .. } => {
                json!({"type": "moved", "turns": view::turns(state.last_turns())})
            }
            Event::Lesson(LessonEvent::Board { game, seen }) => {
                json!({"type": if seen == 0 { "setUp" } else { "moved" }, "turns": view::turns(&game.turns()[seen..])})
            }
            Event::Lesson(LessonEvent::Say(tone, text)) => say(tone_name(tone), text),
            Event::Lesson(LessonEvent::Waiting { is_worth_a_look }) => {
                json!({"type": "waiting", "isWorthALook": is_worth_a_look})
            }
            Event::Lesson(LessonEvent::Ended { right, asked, .. }) => {
                json!({"type": "ended", "right": right, "asked": asked})
            }
            Event::Hint(lines) => json!({"type": "hint", "lines": converted::<_, LineJson>(lines)}),
            Event::Coach { remark: remark @ Remark::WellFound(_), .. } => {
                say("right", remark.to_string())
            }
            Event::Coach { remark, explains_loss } => say(
                "wrong",
                format!("{remark} {}", if explains_loss { Remark::DISCS_LOST } else { "" })
                    .trim_end()
                    .to_owned(),
            ),
            Event::Explanation(explanation) => say("note", explanation.to_string()),
            Event::Progress(change) => {
                progress.apply(change, now);
                let level = if let ProgressChange::Adaptive(level) = change {
                    Some(Text(level))
                } else {
                    None
                };
                json!({"type": "progress", "progress": progress, "nextLevel": level})
            }
            Event::Think(id, task) => {
                self.task = id;
                let answer = task.answer_at_sight(&mut self.rng).and_then(AnswerJson::new);
                json!({"type": "think", "task": TaskJson::new(task)?, "answer": answer})
            }
            Event::Refused(refusal @ Refusal::Illegal(..)) => say("note", refusal_text(refusal)),
            Event::Refused(refusal) => json!({"type": "refused", "text": refusal_text(refusal)}),
            _ => return None,
        })
    }
}

fn tone_name(tone: Tone) -> &'static str {
    match tone {
        Tone::Question => "question",
        Tone::Right => "right",
        Tone::Wrong => "wrong",
        Tone::Note => "note",
    }
}

/// The page offers no command that would be refused for any other reason, except in a race.
fn refusal_text(refusal: Refusal) -> String {
    match refusal {
        Refusal::Illegal(why, _) => format!("That cannot be played: {why}."),
        Refusal::EmptyRepertoire => "The repertoire has no move to ask about.".into(),
        Refusal::NoPuzzles => "There is no new puzzle in those games, and none is due.".into(),
        Refusal::Busy => "The machine is still thinking.".into(),
        _ => "That is not possible here.".into(),
    }
}
