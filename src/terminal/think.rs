//! Asking the engine, with progress on show and Ctrl-C to cut it short.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use super::look::Look;
use crate::system::interrupt::CtrlC;
use antumbra_core::board::{Position, Square};
use antumbra_core::engine::{Analysis, Engine, Query, Stop};
use antumbra_study::wording::count;

/// A think that is longer than this shows its progress.
const LONG: Duration = Duration::from_millis(600);

pub(super) struct Thinker {
    pub(super) engine: Engine,
    pub(super) ctrl_c: CtrlC,
}

impl Thinker {
    pub(super) fn choose(
        &mut self,
        position: Position,
        query: &Query,
        look: &Look,
    ) -> Option<Square> {
        let choice =
            self.watched("Ctrl-C makes the machine move now", look, |engine, stop, heard| {
                engine.choose(position, query, stop, heard)
            });
        choice.0.mv.square()
    }

    /// The analysis, which earlier searches do not colour, and whether it ran to its end.
    pub(super) fn analyze(
        &mut self,
        position: Position,
        query: &Query,
        look: &Look,
    ) -> (Analysis, bool) {
        self.watched("Ctrl-C stops", look, |engine, stop, heard| {
            engine.forget();
            engine.analyze(position, query, stop, heard)
        })
    }

    /// Runs a search that reports to the function that it is given, and says whether it was
    /// left to finish.
    pub(super) fn watched<T>(
        &mut self,
        advice: &str,
        look: &Look,
        search: impl FnOnce(&mut Engine, &Stop, &mut dyn FnMut(&Analysis)) -> T,
    ) -> (T, bool) {
        let stop = self.ctrl_c.stop();
        let (depths, heard) = mpsc::channel();
        let found = std::thread::scope(|scope| {
            scope.spawn(move || show_progress(&heard, advice, look));
            search(&mut self.engine, &stop, &mut move |analysis| _ = depths.send(analysis.depth))
        });
        (found, !stop.is_raised())
    }
}

/// Keeps one line up to date, or where the cursor may not move, adds a line ever more seldom.
fn show_progress(depths: &Receiver<u32>, advice: &str, look: &Look) {
    let in_place = look.can.cursor && io::stderr().is_terminal();
    let phases: &[char] =
        if look.can.unicode { &['◐', '◓', '◑', '◒'] } else { &['|', '/', '-', '\\'] };
    let mut phases = phases.iter().cycle();
    let (start, mut due, mut depth) = (Instant::now(), LONG, String::new());
    loop {
        match depths.recv_timeout(due.saturating_sub(start.elapsed())) {
            Ok(reached) => depth = format!(", {} ahead", count(reached, "move")),
            Err(RecvTimeoutError::Disconnected) => break,
            Err(RecvTimeoutError::Timeout) => {
                let text =
                    format!("Thinking: {:.0} s{depth}. {advice}.", start.elapsed().as_secs_f64());
                if let Some(phase) = phases.next().filter(|_| in_place) {
                    let text: String = text.chars().take(look.columns.saturating_sub(5)).collect();
                    let _ = write!(io::stderr(), "\r{phase} {text}\x1b[K");
                    due = start.elapsed() + Duration::from_millis(150);
                } else {
                    let _ = writeln!(io::stderr(), "{text}");
                    due = start.elapsed() * 2 + Duration::from_secs(4);
                }
            }
        }
    }
    if in_place && due > LONG {
        let _ = write!(io::stderr(), "\r\x1b[K");
    }
}
