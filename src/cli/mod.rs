//! The command line: one file for each command, and wiring only.

mod analyze;
mod convert;
mod input;
mod options;
mod perft;
mod play;
mod review;
mod solve;
mod sources;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::interrupt::{self, Interrupted};
use options::EngineArgs;

/// A strong, fast Othello engine.
#[derive(Parser)]
#[command(name = "antumbra", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    engine: EngineArgs,
}

#[derive(Subcommand)]
enum Command {
    Play(play::Args),
    Solve(solve::Args),
    Analyze(analyze::Args),
    Review(review::Args),
    Convert(convert::Args),
    Perft(perft::Args),
}

/// Runs the command line. The status is 0 for success, 1 for bad data or a failed check, and 2
/// for bad usage.
pub fn main() -> ExitCode {
    let cli = Cli::parse_from(input::protect_boards(std::env::args_os()));
    let result = match &cli.command {
        Command::Play(args) => play::run(
            args,
            &cli.engine,
            Box::new(crate::lines::Lines::new(io::BufReader::new(io::stdin()))),
        ),
        Command::Solve(args) => solve::run(args, &cli.engine),
        Command::Analyze(args) => analyze::run(args, &cli.engine),
        Command::Review(args) => review::run(args, &cli.engine),
        Command::Convert(args) => convert::run(args),
        Command::Perft(args) => perft::run(args, &cli.engine),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if reader_has_left(&error) => ExitCode::SUCCESS,
        Err(error) if error.is::<Interrupted>() => ExitCode::from(interrupt::STATUS),
        Err(error) => {
            // If stderr has gone too, there is nobody to tell.
            let _ = writeln!(io::stderr(), "error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

/// A closed pipe, as under `| head`, is a normal end.
fn reader_has_left(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
