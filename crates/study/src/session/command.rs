//! What a front end can ask of a session.

use std::time::SystemTime;

use antumbra_core::board::{Color, Move, Square};
use antumbra_core::engine::Level;
use antumbra_core::game::Game;

use super::state::{GameState, Players};
use super::task::{Answer, TaskId};
use crate::lessons::{PuzzleSearch, Repertoire};
use crate::progress::Progress;

/// The input of a session. One that is refused changes nothing.
#[derive(Clone, Debug)]
pub enum Command {
    /// Starts a new game, with these players or else those of the person's last game.
    NewGame(Option<Players>),
    /// Starts a new game at a level, and leaves the level of the last one as it was.
    NewGameAt(Players, Level),
    /// Replaces the game with one that was saved, loaded or pasted.
    Open(Box<GameState>),
    /// As [`Command::Open`], for a stored game that is only to be looked at: it is not saved again yet.
    Reopen(Box<GameState>),
    /// Plays for the side to move, or answers a lesson's question. Passes are automatic, and one
    /// [`Move::Pass`] is ignored for each, so that a transcript may spell them out.
    Play(Move),
    /// Plays a move as a variation, even at the end of the game.
    Try(Square),
    /// Plays several moves, for both sides. The machine replies only after the last.
    PlayLine(Vec<Square>),
    /// Goes back to just before a person's last move.
    Undo,
    /// Goes forward to a person's next turn, or to the end of the line.
    Redo,
    /// Goes to the position after so many moves, not counting passes.
    Goto(usize),
    /// Goes on: to a lesson's next question, to the reply that the coach has held up, or by one move.
    Next,
    /// Goes back to the end of the game, from a variation or an earlier position.
    Return,
    /// Goes to the end of one of [`GameState::variations`], counted from 1.
    Variation(usize),
    /// Adds a variation from this position, and shows its first move.
    ShowLine(Vec<Square>),
    /// Makes the variation on the board the game.
    Keep,
    /// Removes the variation on the board, and goes back to the game.
    Drop,
    /// Replaces the comment on the last move on the board.
    Comment(String),
    /// Has the machine play this one move, whoever's turn it is.
    Go,
    /// Changes sides with the machine. In a game that was played elsewhere, gives the machine the
    /// side to move, and makes the game the person's own.
    Swap,
    /// Gives up the game: for the person or, in pass and play, for the side to move.
    Resign,
    /// Asks for so many of the best moves. In a lesson, gives up the question.
    Hint(usize),
    /// Asks what is good or bad about a move.
    Why(Subject),
    /// Asks for a review of the game so far.
    Review,
    /// Sets the game aside, and drills the book's moves after an opening.
    StartDrill {
        /// The side to be asked; by default the person's, or else Black.
        color: Option<Color>,
        /// The moves that every line begins with.
        opening: Game,
    },
    /// Sets the game aside, and asks for the moves of a repertoire that are due.
    StartRepertoire { repertoire: Repertoire, progress: Progress, now: SystemTime },
    /// Sets the game aside, finds puzzles and poses them.
    StartPuzzles(PuzzleSearch),
    /// Sets the game aside, and teaches the rules and the tips.
    StartTutorial,
    /// Returns from a lesson to the game.
    StopLesson,
    /// Sets the machine's level, from its next search on.
    SetLevel(Level),
    /// Turns the coach on or off.
    SetCoach(bool),
    /// Turns the scores of the legal moves on or off.
    SetEval(bool),
    /// Says whether a move in an earlier position starts a variation, as it does at first, or
    /// replaces the game.
    SetBranching(bool),
    /// Delivers the result of a task.
    Answer(TaskId, Answer),
}

/// A move to be explained.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// A person's last move on the board, or else the machine's.
    LastMove,
    /// The move with this number in the line, counted from 1.
    Number(usize),
    /// A legal move, or else the move that was played there.
    Square(Square),
}

impl Command {
    /// The most characters that a front end lets a person type as a comment.
    pub const MAX_COMMENT: usize = 2000;
}
