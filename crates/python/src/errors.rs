//! The package's exceptions, which are defined in Python.

use antumbra_study::api::{ApiError, ApiErrorKind};
use antumbra_study::wording::with_causes;
use pyo3::prelude::*;
use pyo3::types::PyString;

pyo3::import_exception!(antumbra, ArgumentError);
pyo3::import_exception!(antumbra, EngineError);
pyo3::import_exception!(antumbra, FileError);
pyo3::import_exception!(antumbra, MoveError);
pyo3::import_exception!(antumbra, PositionError);

pub(crate) fn from_api(ApiError { kind, message }: ApiError) -> PyErr {
    match kind {
        ApiErrorKind::Position => PositionError::new_err(message),
        ApiErrorKind::Move => MoveError::new_err(message),
        ApiErrorKind::Engine => EngineError::new_err(message),
        _ => ArgumentError::new_err(message),
    }
}

pub(crate) fn from_engine(error: impl std::error::Error) -> PyErr {
    EngineError::new_err(with_causes(&error))
}

/// The error for a value of the wrong kind, where PyO3 would raise a plain `TypeError`.
pub(crate) fn expected(what: &str, found: &Bound<PyAny>) -> PyErr {
    let found = found.repr().map_or_else(|_| "that".to_owned(), |it| it.to_string());
    let found: String = found.chars().take(80).collect();
    ArgumentError::new_err(format!("expected {what}, not {found}"))
}

pub(crate) fn text(what: &str, value: &Bound<PyAny>) -> PyResult<String> {
    let text = value.cast::<PyString>().map_err(|_| expected(what, value))?;
    Ok(text.to_string_lossy().into_owned())
}
