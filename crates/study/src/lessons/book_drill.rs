//! Learning an opening by being asked for the book's moves.

use std::collections::VecDeque;

use antumbra_core::board::{Color, Eval, Move};
use antumbra_core::book::{Book, BookMove, MovePolicy};
use antumbra_core::game::Game;
use antumbra_core::record::{Format, Record};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::lesson::{Lesson, LessonKind, LessonOutput, Tone};
use crate::wording::list;

/// An answer is right if it is this close to the best.
const TOLERANCE: Eval = Eval::whole(1);
/// The other side also tries the inferior replies that people play.
const REPLIES: MovePolicy = MovePolicy { spread: Eval::whole(6), contempt: Eval::ZERO };
/// The questions in one line, before those that were missed come back.
const QUESTIONS_PER_LINE: usize = 6;

/// It asks line after line, until it is stopped.
pub(crate) struct BookDrill {
    book: Book,
    color: Color,
    /// The moves that every line begins with.
    opening: Game,
    rng: Xoshiro256PlusPlus,
    has_begun: bool,
    /// The new questions that this line may still ask, the open one included; 0 during retries.
    remaining: usize,
    /// The positions to be asked again, oldest first.
    missed: VecDeque<Game>,
}

impl BookDrill {
    /// `None` if the book has nothing to ask `color` after `opening`.
    pub(crate) fn new(
        book: Book,
        color: Color,
        opening: Game,
        rng: Xoshiro256PlusPlus,
    ) -> Option<BookDrill> {
        let missed = VecDeque::new();
        let mut drill =
            BookDrill { book, color, opening, rng, has_begun: false, remaining: 0, missed };
        drill.advance(drill.opening.clone()).map(|_| drill)
    }

    /// The question that follows `mv`, unless the line or the book has ended.
    fn continue_line(&mut self, mut game: Game, mv: Move) -> Option<Game> {
        self.remaining = self.remaining.checked_sub(1)?;
        game.play(mv).ok()?;
        self.advance(game).filter(|_| self.remaining > 0)
    }

    /// Plays book moves until the drilled side has a choice, unless the book ends first.
    fn advance(&mut self, mut game: Game) -> Option<Game> {
        loop {
            let position = game.position();
            let mut moves = self.book.moves_or_warn(position);
            if position.side_to_move() == self.color && position.legal_squares().len() > 1 {
                return (!moves.is_empty()).then_some(game);
            }
            moves.retain(|known| !known.leaves_book);
            game.play(REPLIES.pick(position, &moves, &mut self.rng)?.mv).ok()?;
        }
    }
}

fn valued(known: &BookMove) -> String {
    format!("{} ({})", known.mv, known.verdict)
}

impl Lesson for BookDrill {
    fn kind(&self) -> LessonKind {
        LessonKind::Drill
    }

    fn pose(&mut self, out: &mut LessonOutput) -> bool {
        if !std::mem::replace(&mut self.has_begun, true) {
            let moves = Format::Transcript.text(&Record::new(self.opening.clone()));
            let from = if self.opening == Game::default() { "the start" } else { moves.trim() };
            let how = "Type the book's move, hint to be told it, or stop.";
            out.say(Tone::Question, format!("Drill for {}, from {from}. {how}", self.color));
        }
        self.remaining = QUESTIONS_PER_LINE;
        self.advance(self.opening.clone()).map(|game| out.set_up(game)).is_some()
    }

    fn answer(&mut self, played: Option<Move>, out: &mut LessonOutput) {
        let mut moves = self.book.moves_or_warn(out.board.position());
        let Some(&best) = moves.first() else { return out.wait(false) };
        let entry = moves.iter().copied().find(|known| Some(known.mv) == played);
        moves.retain(|known| best.verdict.eval() - known.verdict.eval() <= TOLERANCE);
        let right = entry.filter(|entry| moves.contains(entry));
        out.grade(None, right.is_some());
        match right {
            Some(entry) => out.say(Tone::Right, format!("Right: {}.", valued(&entry))),
            None => {
                self.missed.push_back(out.board.clone());
                let wrong = entry.as_ref().map(valued).or(played.map(|mv| mv.to_string()));
                let wrong = wrong.map(|wrong| format!(", not {wrong}")).unwrap_or_default();
                out.say(
                    Tone::Wrong,
                    format!("The book had {}{wrong}.", list(moves.iter().map(valued))),
                );
            }
        }
        if let Some(game) = self.continue_line(out.board.clone(), right.unwrap_or(best).mv) {
            out.play(&Vec::from_iter(
                game.turns()[out.board.turns().len()..].iter().map(|turn| turn.mv),
            ));
        } else if let Some(game) = self.missed.pop_front() {
            self.remaining = 0;
            out.say(Tone::Note, "Again, one that you missed.");
            out.set_up(game);
        } else {
            out.say(Tone::Note, "That line is done. Here is another.");
            out.wait(false);
        }
    }
}
