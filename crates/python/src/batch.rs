//! Arrays of positions. They cross as bytes, so the module needs no NumPy of its own.

use std::num::NonZeroUsize;

use antumbra_core::board::{Bitboard, Color, Move, Position, Square};
use antumbra_core::engine::Stop;
use antumbra_core::pool::{PoolEvent, SearchPool};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::errors::{self, ArgumentError};
use crate::interrupt;

/// The squares and the pass.
pub(crate) const ACTIONS: usize = 65;

/// The place of a move in a row.
pub(crate) fn action(mv: Move) -> usize {
    mv.square().map_or(ACTIONS - 1, Square::index)
}

/// The movers' discs and the opponents', as `uint64`.
#[derive(Clone, Copy)]
pub(crate) struct Boards<'a>([&'a [[u8; 8]]; 2]);

impl<'a> Boards<'a> {
    pub(crate) fn new(mover: &'a [u8], opponent: &'a [u8]) -> PyResult<Boards<'a>> {
        let boards = Boards([mover.as_chunks().0, opponent.as_chunks().0]);
        let [movers, opponents] = boards.0.map(<[_]>::len);
        if movers != opponents {
            let message = format!("mover has {movers} positions, but opponent has {opponents}");
            return Err(ArgumentError::new_err(message));
        }
        for at in 0..movers {
            boards.position(at)?;
        }
        Ok(boards)
    }

    fn position(self, at: usize) -> PyResult<Position> {
        let [mover, opponent] = self.0.map(|side| Bitboard(u64::from_ne_bytes(side[at])));
        Position::new(mover, opponent, Color::Black).map_err(|_| {
            let square = (mover & opponent).first().unwrap_or(Square::A1);
            errors::PositionError::new_err(format!("position {at}: both sides have {square}"))
        })
    }

    /// A row of `N` bytes for each position, filled in on the pool's threads. A job is `chunk` rows.
    pub(crate) fn rows<'py, W: Send, const N: usize>(
        self,
        py: Python<'py>,
        pool: &mut SearchPool<W>,
        chunk: usize,
        fill: impl Fn(&mut W, Position, &Stop, &mut [u8; N]) + Sync,
    ) -> PyResult<Bound<'py, PyByteArray>> {
        PyByteArray::new_with(py, self.0[0].len() * N, |bytes| {
            let work = |stop: &Stop, _: &dyn Fn(String)| {
                let jobs = bytes.as_chunks_mut().0.chunks_mut(chunk).zip((0..).step_by(chunk));
                let work = |worker: &mut W, (rows, first): (&mut [[u8; N]], usize)| {
                    for (row, position) in
                        rows.iter_mut().zip((first..).flat_map(|at| self.position(at)))
                    {
                        fill(worker, position, stop, row);
                    }
                };
                let mut outcome = Ok(());
                pool.run(jobs.take_while(|_| !stop.is_raised()), work, |event| {
                    if let PoolEvent::SpawnFailed(error) = event {
                        outcome = Err(errors::from_engine(error));
                    }
                });
                outcome
            };
            interrupt::run(py, work, |_| Ok(()))?
        })
    }
}

/// Rows that cost so little go to a thread this many at a time.
pub(crate) const CHEAP_CHUNK: usize = 4096;

fn plain_rows<'py, const N: usize>(
    py: Python<'py>,
    boards: Boards,
    fill: fn(Position, &mut [u8; N]),
) -> PyResult<Bound<'py, PyByteArray>> {
    let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
    let threads = cores.min(boards.0[0].len().div_ceil(CHEAP_CHUNK));
    let mut pool = SearchPool::from_iter(vec![(); threads]);
    boards.rows(py, &mut pool, CHEAP_CHUNK, |(), position, _, row| fill(position, row))
}

/// For each position, a byte for each action: 1 if it is legal.
#[pyfunction]
pub(crate) fn legal_masks<'py>(
    py: Python<'py>,
    mover: &[u8],
    opponent: &[u8],
) -> PyResult<Bound<'py, PyByteArray>> {
    plain_rows::<ACTIONS>(py, Boards::new(mover, opponent)?, |position, row| {
        position.legal_moves().for_each(|mv| row[action(mv)] = 1);
    })
}

/// For each position, a byte for each square of the mover's plane, and then of the opponent's.
#[pyfunction]
pub(crate) fn planes<'py>(
    py: Python<'py>,
    mover: &[u8],
    opponent: &[u8],
) -> PyResult<Bound<'py, PyByteArray>> {
    plain_rows::<128>(py, Boards::new(mover, opponent)?, |position, row| {
        for (plane, color) in row.chunks_mut(64).zip(Color::BOTH) {
            position.discs(color).for_each(|square| plane[square.index()] = 1);
        }
    })
}
