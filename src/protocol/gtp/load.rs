//! `loadsgf`.

use std::io;
use std::path::Path;

use super::error::GtpError;
use super::history::GtpGame;
use antumbra_core::board::Move;
use antumbra_core::record::{Error, ErrorKind, Reader, Record};
use antumbra_study::games;

/// The first game of a file in any format, up to but not including move `before`.
pub(super) fn game(path: &Path, before: Option<u64>) -> Result<GtpGame, GtpError> {
    let record = first_record(path).map_err(|error| {
        match error.file() {
            Some(_) => log::warn!("{error}"),
            None => log::warn!("{}: {error}", path.display()),
        }
        GtpError::CannotLoad
    })?;
    let all = record.game.turns();
    // Any other pass belongs to the move after it, as if a controller had left it out.
    let is_spoken = |at: usize| record.spoken_passes.contains(&at) || at + 1 == all.len();
    let steps = all.iter().enumerate().filter(|&(at, turn)| turn.mv != Move::Pass || is_spoken(at));
    let mut turns = GtpGame::new(record.game.start());
    for (_, (_, turn)) in (1..before.unwrap_or(u64::MAX)).zip(steps) {
        turns.play(turn.before.side_to_move(), turn.mv)?;
    }
    Ok(turns)
}

fn first_record(path: &Path) -> Result<Record, Error> {
    // A pipe or a device might never end, and might be our own input.
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("not a regular file").into());
    }
    games::with_saves(Reader::open(path)?).next().unwrap_or_else(|| Err(ErrorKind::NoGame.into()))
}
