//! The JSON requests and their answers, for the command line, Python and the browser alike.
//!
//! ```text
//! line ─► ApiTask::read ─► Search::run, if it needs an engine ─► ApiAnswer ─► line
//! ```
//!
//! How tasks are queued, and on which threads they run, is up to each front end.

mod answer;
mod error;
mod limits;
mod request;
mod search;
mod task;

pub use answer::{ApiAnswer, Body, PositionJson};
pub use error::{ApiError, ApiErrorKind};
pub use limits::Limits;
pub use request::{Id, Request, is_request};
pub use search::Search;
pub use task::ApiTask;

/// The JSON Schema of a line in either direction. `$defs` has `Request` and `Answer`.
pub fn schema() -> serde_json::Value {
    let settings = schemars::generate::SchemaSettings::draft2020_12;
    let (mut read, mut written) =
        (settings().into_generator(), settings().for_serialize().into_generator());
    let lines = [read.subschema_for::<Request>(), written.subschema_for::<ApiAnswer>()];
    let mut definitions = read.take_definitions(true);
    definitions.extend(written.take_definitions(true));
    serde_json::json!({
        "$schema": settings().meta_schema,
        "title": "Antumbra's JSON API",
        "anyOf": lines,
        "$defs": definitions,
    })
}
