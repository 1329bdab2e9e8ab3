//! Running the session's tasks, with progress on show and Ctrl-C to cut it short.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use antumbra_core::engine::Stop;
use antumbra_study::session::{Answer, Task, Worker};
use antumbra_study::wording::count;

use super::appearance::Appearance;
use crate::system::interrupt::CtrlC;

/// A think that is longer than this shows its progress.
const PROGRESS_DELAY: Duration = Duration::from_millis(600);

/// On a screen, the machine takes at least this long, so that each move can be seen to land.
const MIN_MOVE_TIME: Duration = Duration::from_millis(300);

/// Runs a task to its end, or until Ctrl-C.
pub(super) fn run(
    worker: &mut Worker,
    task: &Task,
    ctrl_c: &CtrlC,
    appearance: &Appearance,
) -> Answer {
    let advice = match task {
        Task::Move(..) => "Ctrl-C makes the machine move now",
        Task::Analyze(..) => "Ctrl-C stops",
        Task::Review(..) => "Ctrl-C stops the review",
        Task::Puzzles(..) => "Ctrl-C starts with the puzzles found so far",
        Task::Opening | Task::Check(..) => return worker.run(task, &Stop::new(), |_| {}),
    };
    let (start, stop) = (Instant::now(), ctrl_c.stop());
    let (sender, depths) = mpsc::channel();
    let answer = std::thread::scope(|scope| {
        scope.spawn(move || show_progress(&depths, advice, appearance));
        worker.run(task, &stop, move |analysis| _ = sender.send(analysis.depth))
    });
    if matches!(task, Task::Move(..)) && appearance.caps.color {
        std::thread::sleep(MIN_MOVE_TIME.saturating_sub(start.elapsed()));
    }
    answer
}

/// Keeps one line up to date, or where the cursor may not move, adds a line ever more seldom.
fn show_progress(depths: &Receiver<u32>, advice: &str, appearance: &Appearance) {
    let in_place = appearance.caps.cursor && io::stderr().is_terminal();
    let spinner: &[char] = if appearance.caps.unicode {
        &['◐', '◓', '◑', '◒']
    } else {
        &['|', '/', '-', '\\']
    };
    let mut spinner = spinner.iter().cycle();
    let (start, mut due, mut depth) = (Instant::now(), PROGRESS_DELAY, String::new());
    loop {
        match depths.recv_timeout(due.saturating_sub(start.elapsed())) {
            Ok(reached) => depth = format!(", {} ahead", count(reached, "move")),
            Err(RecvTimeoutError::Disconnected) => break,
            Err(RecvTimeoutError::Timeout) => {
                let text =
                    format!("Thinking: {:.0} s{depth}. {advice}.", start.elapsed().as_secs_f64());
                if let Some(frame) = spinner.next().filter(|_| in_place) {
                    let text: String =
                        text.chars().take(appearance.columns.saturating_sub(5)).collect();
                    let _ = write!(io::stderr(), "\r{frame} {text}\x1b[K");
                    due = start.elapsed() + Duration::from_millis(150);
                } else {
                    let _ = writeln!(io::stderr(), "{text}");
                    due = start.elapsed() * 2 + Duration::from_secs(4);
                }
            }
        }
    }
    if in_place && due > PROGRESS_DELAY {
        let _ = write!(io::stderr(), "\r\x1b[K");
    }
}
