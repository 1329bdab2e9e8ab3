//! The core and study as WebAssembly, for the app in `web/`.
//!
//! It is built twice. The *rules* module is small, so that a game can begin at once: it has the
//! sessions and the readers. The *engine* module has the search, the weights and the book, and runs
//! in a worker. Each takes a JSON request, perhaps with a file, and gives JSON answers.

// The layers, from the bottom up. A module imports only from those listed before it.
mod text;

mod task;

mod view;

mod command;

mod table;

mod files;

pub mod rules;

pub mod engine;

#[cfg(target_arch = "wasm32")]
mod host;

#[cfg(test)]
mod tests;
