//! The JSON API: a request a line in, and an answer a line out.
//!
//! ```text
//!            ┌─► small queue: a one-thread engine on each thread ─┐
//! reader ────┼─► large queue: one engine with every thread ───────┼─► output
//!            └─► immediate: what needs no search, or was cancelled ┘
//! ```
//!
//! The reader never writes, so a client may send thousands of requests before it reads.

mod queues;

use std::io;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;

use super::queue::ControllerInput;
use super::server::EndOnDrop;
use super::writer::ReplyWriter;
use crate::system::lines::{LINE_LIMIT, Line};
use crate::system::logging::TRAFFIC;
use antumbra_core::engine::batch::engine_pool;
use antumbra_core::engine::{Engine, Options, Query};
use antumbra_core::pool::{PoolEvent, SearchPool};
use antumbra_core::search;
use antumbra_study::api::{self, ApiAnswer, ApiErrorKind, ApiTask, Body, Id};
use queues::{ApiJob, MAX_WAITING, SearchQueues, SearchSize};

/// Whether a client that opens with this line speaks the API.
pub(crate) fn opens_with(line: &Line) -> bool {
    matches!(line, Line::Whole(text) if api::is_request(text))
}

/// What must not wait for a search.
enum Immediate {
    Line(String),
    Cancelled(Box<ApiJob>),
}

pub(crate) struct ApiServer {
    pub(crate) options: Options,
    /// The limits for a request that gives none.
    pub(crate) limits: Query,
    /// Whether the input is a file. Nobody is then waiting to cancel, so nothing is refused as busy.
    pub(crate) is_batch: bool,
}

impl ApiServer {
    /// Answers all of `input` on standard output, unless that closes first. It may leave threads
    /// reading or searching, so the process should exit next.
    pub(crate) fn serve(self, input: impl ControllerInput) -> anyhow::Result<()> {
        let (end, ended) = mpsc::channel();
        let writer = ReplyWriter::stdout(end.clone())?;
        let small = engine_pool(&self.options)?;
        let large = SearchPool::from_iter([Engine::new(&self.options)?]);
        let immediate = Engine::new(&Options { hash_mb: 1, ..self.options.for_one_thread() })?;
        thread::Builder::new().name("input".to_owned()).spawn(move || {
            let (end, queues, writer) =
                (EndOnDrop(end), &SearchQueues::new(self.is_batch), &writer);
            let (sender, receiver) = mpsc::sync_channel(MAX_WAITING);
            let fail = |error| _ = end.0.send(Err(error));
            thread::scope(|scope| {
                let threads =
                    [(SearchSize::Small, small), (SearchSize::Large, large)].map(|(size, pool)| {
                        search::thread()
                            .spawn_scoped(scope, move || run(pool, queues, size, writer, fail))
                    });
                let immediate = search::thread()
                    .spawn_scoped(scope, move || run_immediate(receiver, immediate, writer));
                threads.into_iter().chain([immediate]).filter_map(Result::err).for_each(fail);
                self.read(input, queues, sender);
                queues.close();
            });
        })?;
        Ok(ended.recv().unwrap_or(Ok(()))?)
    }

    fn read(
        &self,
        input: impl ControllerInput,
        queues: &SearchQueues,
        immediate: SyncSender<Immediate>,
    ) {
        // If that thread has gone, the process is ending.
        let send = |item| _ = immediate.send(item);
        let lines = input.map(|line| line.inspect_err(|error| log::warn!("input failed: {error}")));
        for line in lines.map_while(Result::ok) {
            log::debug!(target: TRAFFIC, "< {}", line.text());
            let (id, task) = match &line {
                Line::Whole(text) if text.trim().is_empty() => continue,
                Line::Whole(text) => ApiTask::read(text, &self.limits, &self.options.book),
                Line::TooLong(_) => {
                    let message = format!("the line is longer than {} MiB", LINE_LIMIT >> 20);
                    (Id::default(), Err(ApiErrorKind::TooLong.saying(message)))
                }
            };
            let result = match task {
                Ok(ApiTask::Search(search)) => {
                    if queues.add(ApiJob::new(id.clone(), search), line.text().len()) {
                        continue;
                    }
                    Err(ApiErrorKind::Busy.saying("too many requests are waiting: send it later"))
                }
                Ok(ApiTask::Cancel(target)) => {
                    let waiting = queues.cancel(&target).into_iter().map(Box::new);
                    waiting.map(Immediate::Cancelled).for_each(send);
                    Ok(Body::Empty {})
                }
                Ok(ApiTask::Done(body)) => Ok(body),
                Err(error) => Err(error),
            };
            send(Immediate::Line(ApiAnswer::last(id, result).to_line()));
        }
    }
}

fn run(
    mut pool: SearchPool<Engine>,
    queues: &SearchQueues,
    size: SearchSize,
    writer: &ReplyWriter,
    fail: impl Fn(io::Error),
) {
    let work = |engine: &mut Engine, job: ApiJob| {
        answer(&job, engine, writer);
        queues.finish(&job);
    };
    pool.run(std::iter::from_fn(|| queues.take(size)), work, |event| {
        if let PoolEvent::SpawnFailed(error) = event {
            fail(io::Error::other(error));
        }
    });
}

fn run_immediate(items: Receiver<Immediate>, mut engine: Engine, writer: &ReplyWriter) {
    for item in items {
        match item {
            Immediate::Line(line) => writer.send(&line),
            Immediate::Cancelled(job) => answer(&job, &mut engine, writer),
        }
    }
}

fn answer(job: &ApiJob, engine: &mut Engine, writer: &ReplyWriter) {
    let send = |done, body| writer.send(&ApiAnswer { id: job.id.clone(), done, body }.to_line());
    send(true, job.search.run(engine, &job.stop, |progress| send(false, progress)));
}
