//! The typed game, on a pipe and on a pseudo-terminal.

mod autosave;
mod commands;
mod drill;
mod games;
pub mod harness;
mod ownership;
mod resigning;
mod study;
#[cfg(unix)]
mod terminal;

/// Black wins 13-0.
const WIPE_OUT: &str = "d3c3b3d2e1d6d7e3f4";
/// White must pass next, and then Black can play g4.
const BEFORE_A_PASS: &str =
    "f5d6c3d3c4f4f6f3e3b4c5c6e6e2e7d2f1d7a3a4b3g6a5a2a1f2g5f7b2c2b5e1b1g1c1h4g3b6d1h2h1g2h3";
/// A full board, 32-32.
const DRAW: &str = "f5d6c3d3c4f4f6f3e6e7d7g6d8c5c6c7c8f7g8b3e3d2g5h6h4g4g3h2c2b5b4e2b6c1f1a4f2e1h3h5\
                    g2a5d1a7a2a3b1g7a6a1b2g1h8b7h7b8a8e8h1f8";

/// A transcript with a move on each line.
fn typed(moves: &str) -> String {
    (0..moves.len()).step_by(2).map(|at| format!("{}\n", &moves[at..at + 2])).collect()
}

#[track_caller]
fn assert_says(output: &str, wanted: &str) {
    // A terminal wraps long lines.
    let flat = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(flat(output).contains(&flat(wanted)), "no {wanted:?} in:\n{output}");
}
