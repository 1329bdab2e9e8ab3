//! The engine and the book, which take the requests of the JSON API.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use antumbra_core::board::{Eval, Position};
use antumbra_core::book::{Book, names};
use antumbra_core::engine::batch::engine_pool;
use antumbra_core::engine::{Engine, EngineError, Level, Network, Options, Query, Stop};
use antumbra_core::pool::SearchPool;
use antumbra_study::api::{ApiAnswer, ApiTask, Body, Id, Limits};
use antumbra_study::wording::with_causes;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::batch::{ACTIONS, Boards, CHEAP_CHUNK, action};
use crate::errors::{self, ArgumentError, FileError};
use crate::interrupt;

/// Searches go to a thread at most this many at a time.
const SEARCH_CHUNK: usize = 16;

/// A book's file or, with no path, the built-in book.
#[pyclass(module = "antumbra._native", frozen)]
pub(crate) struct NativeBook(Book);

#[pymethods]
impl NativeBook {
    #[new]
    fn new(py: Python, path: Option<PathBuf>) -> PyResult<NativeBook> {
        let book = py.detach(|| path.map_or_else(|| Ok(Book::built_in()), Book::open));
        Ok(NativeBook(book.map_err(|error| FileError::new_err(with_causes(&error)))?))
    }

    /// Answers a request that needs no search.
    fn ask(&self, request: &str) -> PyResult<String> {
        match task(request, &self.0)? {
            ApiTask::Done(body) => Ok(line(body)),
            _ => Err(ArgumentError::new_err("a book does not search")),
        }
    }
}

fn task(request: &str, book: &Book) -> PyResult<ApiTask> {
    ApiTask::read(request, &Query::default(), book).1.map_err(errors::from_api)
}

fn line(body: Body) -> String {
    ApiAnswer::last(Id::default(), Ok(body)).to_line()
}

/// Things that a call borrows, or makes anew if another call has them. So no call waits for
/// another, which after a fork might never end. The lock is taken only under the GIL, as a fork is.
struct Spares<T>(Mutex<(u32, Vec<T>)>);

impl<T> Spares<T> {
    fn new(items: Vec<T>) -> Spares<T> {
        Spares(Mutex::new((std::process::id(), items)))
    }

    fn lock(&self, _: Python) -> MutexGuard<'_, (u32, Vec<T>)> {
        let mut spares = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        // A forked child must not repeat its parent's random choices.
        if std::mem::replace(&mut spares.0, std::process::id()) != std::process::id() {
            spares.1.clear();
        }
        spares
    }

    fn lend<R>(
        &self,
        py: Python,
        make: impl FnOnce() -> Result<T, EngineError>,
        work: impl FnOnce(&mut T) -> PyResult<R>,
    ) -> PyResult<R> {
        let spare = self.lock(py).1.pop();
        let mut item = spare.map_or_else(make, Ok).map_err(errors::from_engine)?;
        let result = work(&mut item);
        self.lock(py).1.push(item);
        result
    }
}

/// An engine that any thread may call.
#[pyclass(module = "antumbra._native", frozen)]
pub(crate) struct NativeEngine {
    options: Options,
    engines: Spares<Engine>,
    pools: Spares<SearchPool<Engine>>,
}

#[pymethods]
impl NativeEngine {
    #[new]
    fn new(
        threads: Option<NonZeroUsize>,
        hash_mb: usize,
        seed: Option<u64>,
        book: Option<&NativeBook>,
        weights: Option<PathBuf>,
    ) -> PyResult<NativeEngine> {
        let network = weights.map(|path| {
            Network::open(&path).map_err(|source| {
                FileError::new_err(with_causes(&EngineError::Weights { path, source }))
            })
        });
        let default = Options::default();
        let options = Options {
            threads: threads.unwrap_or(default.threads),
            hash_mb,
            seed,
            network: network.transpose()?,
            book: book.map(|book| book.0.clone()).unwrap_or_default(),
            ..default
        };
        let mut engine = Engine::new(&options).map_err(errors::from_engine)?;
        // All that is unpacked at first use is unpacked now, under the GIL, so no fork can cut it short.
        engine.analyze(Position::START, &Query::at(Level::Depth(1)), &Stop::new(), |_| {});
        options.book.moves_or_warn(Position::START);
        names::all();
        Ok(NativeEngine { options, engines: Spares::new(vec![engine]), pools: Spares::new(vec![]) })
    }

    /// Answers a request. `progress` is called with each answer before the last.
    fn ask(&self, py: Python, request: &str, progress: Option<&Bound<PyAny>>) -> PyResult<String> {
        let ApiTask::Search(search) = task(request, &self.options.book)? else {
            return Err(ArgumentError::new_err("an engine only searches"));
        };
        let listen = |answer| progress.map_or(Ok(()), |call| call.call1((answer,)).map(drop));
        self.engines.lend(
            py,
            || Engine::new(&self.options),
            |engine| {
                let work = |stop: &Stop, send: &dyn Fn(String)| {
                    line(search.run(engine, stop, |so_far| send(line(so_far))))
                };
                interrupt::run(py, work, listen)
            },
        )
    }

    /// For each position, a `float32` for each action: its score, or NaN if it is not legal.
    fn score_moves<'py>(
        &self,
        py: Python<'py>,
        mover: &[u8],
        opponent: &[u8],
        limits: &str,
    ) -> PyResult<Bound<'py, PyByteArray>> {
        let limits = Limits::parse(limits).and_then(|it| it.for_analysis(&Query::default()));
        let query = Query { best: Query::ALL, ..limits.map_err(errors::from_api)? };
        let fill = |engine: &mut Engine, position, stop: &Stop, row: &mut [u8; 4 * ACTIONS]| {
            let row = row.as_chunks_mut().0;
            row.fill(f32::NAN.to_ne_bytes());
            engine.forget();
            for line in engine.analyze(position, &query, stop, |_| {}).lines {
                row[action(line.mv)] = float(line.verdict.eval());
            }
        };
        let boards = Boards::new(mover, opponent)?;
        let per_thread = mover.len() / size_of::<u64>() / self.options.threads;
        self.with_pool(py, |pool| {
            boards.rows(py, pool, (per_thread / 32).clamp(1, SEARCH_CHUNK), fill)
        })
    }

    /// For each position, its static evaluation as a `float32`.
    fn static_eval<'py>(
        &self,
        py: Python<'py>,
        mover: &[u8],
        opponent: &[u8],
    ) -> PyResult<Bound<'py, PyByteArray>> {
        let fill = |engine: &mut Engine, position, _: &Stop, row: &mut [u8; 4]| {
            *row = float(engine.static_eval(position));
        };
        let boards = Boards::new(mover, opponent)?;
        self.with_pool(py, |pool| boards.rows(py, pool, CHEAP_CHUNK, fill))
    }
}

impl NativeEngine {
    fn with_pool<R>(
        &self,
        py: Python,
        work: impl FnOnce(&mut SearchPool<Engine>) -> PyResult<R>,
    ) -> PyResult<R> {
        self.pools.lend(py, || engine_pool(&self.options), work)
    }
}

fn float(eval: Eval) -> [u8; 4] {
    (eval.discs() as f32).to_ne_bytes()
}
