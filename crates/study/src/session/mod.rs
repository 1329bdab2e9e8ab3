//! A game with a person, as a state machine: [`Session::apply`] takes a [`Command`] and returns
//! [`Event`]s.
//!
//! A session does no I/O, runs no search and reads no clock. When it needs the engine, it emits
//! [`Event::Think`]. The front end gives that [`Task`] to a [`Worker`], on any thread, and sends the
//! result back as [`Command::Answer`]. An answer to a task that has been superseded is ignored.
//!
//! ```text
//! person --Command--> Session --Event--> screen, storage
//!                      ^   |
//!               Answer |   | Think(Task)
//!                      Worker
//! ```

mod advice;
mod attribution;
mod command;
mod dispatch;
mod event;
mod machine;
mod navigation;
mod play;
mod saved;
mod start;
mod state;
mod task;
mod teaching;
#[cfg(test)]
mod tests;

pub use attribution::Attribution;
pub use command::{Command, Subject};
pub use event::{Event, Refusal};
pub use machine::{Session, SessionConfig};
pub use saved::SavedGame;
pub use start::StartOptions;
pub use state::{GameState, Players, Variation};
pub use task::{Answer, Task, TaskId, Worker};
