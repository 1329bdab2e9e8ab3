//! Reading files of games.

use std::fs::File;
use std::path::PathBuf;

use antumbra_core::board::Color;
use antumbra_core::record::{self, ErrorKind, Format, ParseEncodingError, Reader, Record};
use antumbra_study::games;
use pyo3::prelude::*;

use crate::errors::{ArgumentError, FileError, PositionError};

/// The games of a file, as dictionaries. After an exception, it goes on with the next game.
#[pyclass(module = "antumbra._native")]
pub(crate) struct GameReader(Reader<File>);

#[derive(IntoPyObject)]
struct GameFields {
    black: Option<String>,
    white: Option<String>,
    event: Option<String>,
    round: Option<String>,
    place: Option<String>,
    date: Option<String>,
    result: Option<i32>,
    winner: Option<&'static str>,
    start: String,
    moves: Vec<String>,
    pgn: String,
}

#[pymethods]
impl GameReader {
    #[new]
    fn new(py: Python, path: PathBuf, encoding: Option<&str>) -> PyResult<GameReader> {
        let encoding = encoding.map(str::parse).transpose();
        let encoding = encoding
            .map_err(|it: ParseEncodingError| ArgumentError::new_err(format!("encoding: {it}")))?;
        let reader = py.detach(|| Reader::open(path)).map_err(raised)?;
        Ok(GameReader(games::with_saves(reader).with_encoding(encoding)))
    }

    fn __iter__(this: PyRef<GameReader>) -> PyRef<GameReader> {
        this
    }

    fn __next__(&mut self, py: Python) -> PyResult<Option<GameFields>> {
        py.detach(|| self.0.next().map(|game| game.map(fields).map_err(raised)).transpose())
    }
}

fn raised(error: record::Error) -> PyErr {
    match (error.kind(), error.game()) {
        (ErrorKind::Io(_), _) | (_, None) => FileError::new_err(error.to_string()),
        _ => PositionError::new_err(error.to_string()),
    }
}

fn fields(record: Record) -> GameFields {
    let (pgn, result) = (Format::Pgn.text(&record), record.result());
    let Record { game, players: [black, white], event, round, place, date, .. } = record;
    GameFields {
        black,
        white,
        event,
        round,
        place,
        date,
        result: result.and_then(|result| Some(result.margin?.get())),
        winner: result.and_then(|result| result.winner.map(Color::name)),
        start: game.start().to_string(),
        moves: game.turns().iter().map(|turn| turn.mv.to_string()).collect(),
        pgn,
    }
}
