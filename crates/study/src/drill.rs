//! The drill: learning an opening by being asked for the book's moves.

use std::collections::VecDeque;

use antumbra_core::board::{Color, Eval, IllegalMove, Move};
use antumbra_core::book::{Book, BookMove, MovePolicy};
use antumbra_core::game::Game;
use rand_xoshiro::Xoshiro256PlusPlus;

/// An answer is right if it is this close to the best.
const TOLERANCE: Eval = Eval::whole(1);
/// The other side also tries the inferior replies that people play.
const REPLIES: MovePolicy = MovePolicy { spread: Eval::whole(6), contempt: Eval::ZERO };
/// The questions in one line, before those that were missed come back.
const QUESTIONS_PER_LINE: usize = 6;

/// Something that happened in a drill.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DrillEvent {
    /// The drill has begun.
    Started {
        /// The side that is asked.
        color: Color,
        /// The moves that every line begins with.
        opening: Game,
    },
    /// The person is asked for the next move of a line.
    Question {
        /// The line so far.
        game: Game,
        /// How many of its turns the last question had, or 0 if that was from another line.
        seen: usize,
    },
    /// The answer was right.
    Right(BookMove),
    /// The answer was wrong, or the person gave up. The line goes on with the book's best move.
    Missed {
        /// The moves that would have been right, best first.
        right: Vec<BookMove>,
        /// The answer, if there was one.
        played: Option<Move>,
        /// Its entry in the book, if it has one.
        entry: Option<BookMove>,
    },
    /// The next question is one that was missed.
    Retry,
    /// Every question of the line has been answered rightly.
    LineDone,
    /// The drill is over.
    Ended {
        /// The right answers.
        right: usize,
        /// All the answers.
        asked: usize,
    },
}

/// A running drill, which always has a question open.
pub(crate) struct Drill {
    book: Book,
    color: Color,
    opening: Game,
    rng: Xoshiro256PlusPlus,
    question: Game,
    /// The new questions that this line may still ask, the open one included; 0 during retries.
    remaining: usize,
    /// The positions to be asked again, oldest first.
    missed: VecDeque<Game>,
    asked: usize,
    right: usize,
}

impl Drill {
    /// A drill and its first events, unless the book has nothing to ask `color` after `opening`.
    pub(crate) fn start(
        book: Book,
        color: Color,
        opening: Game,
        rng: Xoshiro256PlusPlus,
    ) -> Option<(Drill, Vec<DrillEvent>)> {
        let mut drill = Drill {
            book,
            color,
            opening: opening.clone(),
            rng,
            question: opening.clone(),
            remaining: 0,
            missed: VecDeque::new(),
            asked: 0,
            right: 0,
        };
        drill.advance(opening.clone())?;
        let events = vec![DrillEvent::Started { color, opening }, drill.start_line()];
        Some((drill, events))
    }

    /// The line whose next move is being asked for.
    pub(crate) fn question(&self) -> &Game {
        &self.question
    }

    /// The event that ends the drill.
    pub(crate) fn end(&self) -> DrillEvent {
        DrillEvent::Ended { right: self.right, asked: self.asked }
    }

    /// Marks an answer, where `None` gives up, and asks the next question. An illegal move is no
    /// answer at all.
    pub(crate) fn answer(&mut self, played: Option<Move>) -> Result<Vec<DrillEvent>, IllegalMove> {
        let position = self.question.position();
        played.map(|mv| position.play(mv)).transpose()?;
        let mut moves = self.book.moves_or_warn(position);
        let Some(&best) = moves.first() else { return Ok(vec![self.end()]) };
        let entry = moves.iter().copied().find(|known| Some(known.mv) == played);
        moves.retain(|known| best.verdict.eval() - known.verdict.eval() <= TOLERANCE);

        self.asked += 1;
        let (mark, mv) = match entry.filter(|entry| moves.contains(entry)) {
            Some(entry) => {
                self.right += 1;
                (DrillEvent::Right(entry), entry.mv)
            }
            None => {
                self.missed.push_back(self.question.clone());
                (DrillEvent::Missed { right: moves, played, entry }, best.mv)
            }
        };
        Ok(if let Some(question) = self.continue_line(mv) {
            vec![mark, question]
        } else if let Some(game) = self.missed.pop_front() {
            self.remaining = 0;
            vec![mark, DrillEvent::Retry, self.ask(game, 0)]
        } else {
            vec![mark, DrillEvent::LineDone, self.start_line()]
        })
    }

    fn start_line(&mut self) -> DrillEvent {
        self.remaining = QUESTIONS_PER_LINE;
        match self.advance(self.opening.clone()) {
            Some(game) => self.ask(game, 0),
            None => self.end(),
        }
    }

    /// The question that follows `mv`, unless the line or the book has ended.
    fn continue_line(&mut self, mv: Move) -> Option<DrillEvent> {
        self.remaining = self.remaining.checked_sub(1)?;
        let (mut game, seen) = (self.question.clone(), self.question.turns().len());
        game.play(mv).ok()?;
        let game = self.advance(game)?;
        (self.remaining > 0).then(|| self.ask(game, seen))
    }

    fn ask(&mut self, game: Game, seen: usize) -> DrillEvent {
        self.question = game.clone();
        DrillEvent::Question { game, seen }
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
