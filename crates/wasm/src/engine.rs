//! The requests that need the search, the weights or the book: those of the JSON API, and three more.

use antumbra_core::book::Book;
use antumbra_core::engine::bench::bench;
use antumbra_core::engine::{Engine, Options, Query, Stop};
use antumbra_study::api::{ApiTask, Body};
use antumbra_study::session::Worker;
use antumbra_study::wording::with_causes;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::files::{self, ExploreRequest};
use crate::task::{AnswerJson, TaskJson};

/// With the weights and the page, this keeps the app well under what a phone allows.
const HASH_MB: usize = 32;

#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "lowercase")]
enum EngineRequest {
    Task {
        task: TaskJson,
    },
    Explore(ExploreRequest),
    Bench,
    #[serde(other)]
    Api,
}

/// An engine, and the requests that it serves.
pub struct EngineServer(Worker);

impl EngineServer {
    /// With the built-in weights and book.
    pub fn new(seed: u64) -> Result<EngineServer, String> {
        let options = Options {
            hash_mb: HASH_MB,
            seed: Some(seed),
            book: Book::built_in(),
            ..Options::default()
        };
        Ok(EngineServer(Worker::new(
            Engine::new(&options).map_err(|error| with_causes(&error))?,
            None,
        )))
    }

    /// Answers a request, which may come with a file. `report` hears of progress.
    pub fn serve(
        &mut self,
        request: &str,
        file: &[u8],
        stop: &Stop,
        mut report: impl FnMut(Value),
    ) -> Result<Value, String> {
        let book = Book::built_in();
        Ok(match serde_json::from_str(request).map_err(|error| error.to_string())? {
            EngineRequest::Task { task } => {
                json!(AnswerJson::new(self.0.run(&task.into(), stop, |_| {})))
            }
            EngineRequest::Explore(request) => files::explore(file, &request, &book)?,
            EngineRequest::Bench => {
                let options = Options::default();
                let done = bench(&options).map_err(|error| with_causes(&error))?;
                json!({"path": options.simd.name(), "signature": done.midgame.nodes + done.endgame.nodes})
            }
            EngineRequest::Api => json!(match ApiTask::read(request, &Query::default(), &book).1 {
                Ok(ApiTask::Done(body)) => body,
                Ok(ApiTask::Search(search)) =>
                    search.run(self.0.engine(), stop, |body| report(json!(body))),
                // A worker that is searching hears no message, so the page cancels by the stop.
                Ok(ApiTask::Cancel(_)) => Body::Empty {},
                Err(error) => Body::Error { error },
            }),
        })
    }
}
