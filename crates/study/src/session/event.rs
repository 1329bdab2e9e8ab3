//! What a session tells its front end.

use antumbra_core::board::{Color, IllegalMove, Position};
use antumbra_core::engine::Line;
use antumbra_core::game::Turn;

use super::state::GameState;
use super::task::{Task, TaskId};
use crate::coach::{Explanation, Remark};
use crate::lessons::LessonEvent;
use crate::progress::ProgressChange;
use crate::review::Review;

/// The output of a session, to be handled in order. One command may make several moves, so an
/// event carries the state that it speaks of.
#[derive(Clone, Debug)]
pub enum Event {
    /// The game is to be stored. This comes before a move is shown, so none that was seen is lost.
    Save {
        /// What to store.
        state: GameState,
        /// Whether it takes the place of a finished game, whose stored copy is to stay as it is.
        fork: bool,
    },
    /// A new or opened game has replaced the last one.
    Started(GameState),
    /// A position that was not reached by a move is to be shown.
    Position(GameState),
    /// A disc was placed, and a pass made if it forced one: see [`GameState::last_turns`].
    Moved {
        /// The game after the move.
        state: GameState,
        /// The same turns, after any that the machine has just played while the person had to pass.
        streak: Vec<Turn>,
    },
    /// The person has stepped to this point of the line. If it is the machine's turn, the machine
    /// waits.
    Navigated(GameState),
    /// The board has left the game for a variation.
    Branched,
    /// The board shows the end of the game again.
    Returned {
        /// After how many moves the variation that it showed had left the game.
        left_at: Option<usize>,
    },
    /// The variation on the board has become the game.
    Kept,
    /// The person and the machine have changed sides.
    Swapped(GameState),
    /// The best moves in the present position, best first.
    Hint(Vec<Line>),
    /// Every legal move in the present position, best first.
    Scores(Vec<Line>),
    /// The coach has something to say about the person's last move.
    Coach {
        remark: Remark,
        /// Whether it is the first to speak of discs lost, and so needs [`Remark::DISCS_LOST`].
        explains_loss: bool,
    },
    /// Undoing that move will take it out of the game. If it is the machine's turn, the machine
    /// waits to be told to go on.
    TakeBackOffered,
    /// The answer to "why?".
    Explanation(Explanation),
    /// The review that was asked for.
    Review(Review),
    /// Something happened in the lesson.
    Lesson(LessonEvent),
    /// This is to be stored with the person's progress.
    Progress(ProgressChange),
    /// The session needs a search. This supersedes any earlier task, and is always the last event.
    Think(TaskId, Task),
    /// The command was refused, and nothing has changed.
    Refused(Refusal),
}

/// Why a command was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// The rules forbid the move in this position, or the game is over.
    Illegal(IllegalMove, Position),
    /// No person's move lies before this position.
    NothingToUndo,
    /// The position is the end of the line.
    NothingToRedo,
    /// The line has only so many moves.
    PastTheEnd(usize),
    /// In pass and play, the machine has no side to swap.
    NoMachine,
    /// Nobody has chosen a move yet.
    NothingToReview,
    /// The book has no question for this side after the opening.
    NothingToDrill(Color),
    /// The repertoire never has a choice to ask about.
    EmptyRepertoire,
    /// The games have no puzzle that is wanted.
    NoPuzzles,
    /// The lesson must be stopped first.
    InLesson,
    /// The lesson's question has been answered already.
    Answered,
    /// The line has only so many moves to explain.
    NoSuchMove(usize),
    /// The game has only so many variations.
    NoSuchVariation(usize),
    /// The board shows the game itself.
    NotInVariation,
    /// The machine's move, or a new game's opening, must arrive first.
    Busy,
}
