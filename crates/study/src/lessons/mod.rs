//! Questions on a board: the drills of the book and of a repertoire, puzzles and the tutorial.
//!
//! Each is a `Lesson`, which a session runs in place of its game.

mod book_drill;
mod lesson;
mod puzzle;
mod puzzle_search;
mod puzzle_set;
mod repertoire;
mod repertoire_drill;
mod tutorial;

pub(crate) use book_drill::BookDrill;
pub(crate) use lesson::{Lesson, LessonOutput};
pub use lesson::{LessonEvent, LessonKind, Tone};
pub use puzzle::{Difficulty, Puzzle, PuzzleJson};
pub use puzzle_search::{PUZZLES, PuzzleGame, PuzzleSearch, puzzles_in};
pub(crate) use puzzle_set::PuzzleSet;
pub use repertoire::{Repertoire, TooManyLines};
pub(crate) use repertoire_drill::RepertoireDrill;
pub(crate) use tutorial::Tutorial;
