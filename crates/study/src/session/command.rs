//! What a front end can ask of a session.

use antumbra_core::board::{Color, Move, Square};
use antumbra_core::engine::Level;
use antumbra_core::game::Game;

use super::state::{GameState, Players};
use super::task::{Answer, TaskId};

/// The input of a session. One that is refused changes nothing.
#[derive(Clone, Debug)]
pub enum Command {
    /// Starts a new game, with these players or else those of the person's last game.
    NewGame(Option<Players>),
    /// Replaces the game with one that was saved, loaded or pasted.
    Open(GameState),
    /// Plays for the side to move, or answers the drill's question. Passes are automatic, and one
    /// [`Move::Pass`] is ignored for each, so that a transcript may spell them out.
    Play(Move),
    /// Plays several moves, for both sides. The machine replies only after the last.
    PlayLine(Vec<Square>),
    /// Goes back to just before a person's last move.
    Undo,
    /// Goes forward to a person's next turn, or to the end of the line.
    Redo,
    /// Goes to the position after so many moves, not counting passes.
    Goto(usize),
    /// Has the machine play this one move, whoever's turn it is.
    Go,
    /// Changes sides with the machine. In a game that was played elsewhere, gives the machine the
    /// side to move, and makes the game the person's own.
    Swap,
    /// Gives up the game: for the person or, in pass and play, for the side to move.
    Resign,
    /// Asks for so many of the best moves. In a drill, gives up the question.
    Hint(usize),
    /// Asks for a review of the game so far.
    Review,
    /// Sets the game aside, and drills the book's moves after an opening.
    StartDrill {
        /// The side to be asked; by default the person's, or else Black.
        color: Option<Color>,
        /// The moves that every line begins with.
        opening: Game,
    },
    /// Returns from the drill to the game.
    StopDrill,
    /// Sets the machine's level, from its next search on.
    SetLevel(Level),
    /// Turns the coach on or off.
    SetCoach(bool),
    /// Delivers the result of a task.
    Answer(TaskId, Answer),
}
