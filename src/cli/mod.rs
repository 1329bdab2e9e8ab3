//! The command line: one file for each command, and wiring only.

mod analyze;
mod api;
mod bare;
mod bench;
mod book;
mod completions;
mod convert;
mod explore;
mod filters;
mod gtp;
mod jobs;
mod lessons;
mod man;
mod r#match;
mod nboard;
mod options;
mod perft;
mod play;
mod review;
mod reviewing;
mod serve;
mod solve;
mod stats;
mod train;
mod tune;
mod values;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand};

use crate::input;
use crate::system::interrupt::{self, Interrupted};
pub use crate::system::invocation::Invocation;
use crate::system::output::{is_broken_pipe, with_output_context};
use crate::system::{logging, termination};
use options::{EngineArgs, UsageError};
use serve::ServeArgs;

/// A strong, fast Othello engine.
///
/// With no command, a terminal gets the game, and the first line on a pipe chooses between NBoard, GTP, JSON and typed moves.
#[derive(Parser)]
#[command(name = "antumbra", bin_name = "antumbra", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<CliCommand>,
    /// Add the log to this file, with both directions of NBoard or GTP
    #[arg(long, global = true, value_name = "FILE")]
    log_file: Option<PathBuf>,
    #[command(flatten)]
    serve: ServeArgs,
    #[command(flatten)]
    game: play::PlayArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

#[derive(Subcommand)]
enum CliCommand {
    /// Play a game by typing
    Play(play::PlayArgs),
    Solve(solve::SolveArgs),
    Analyze(analyze::AnalyzeArgs),
    Jobs(jobs::JobsArgs),
    Review(review::ReviewArgs),
    Explore(explore::ExploreArgs),
    Puzzles(lessons::PuzzlesArgs),
    Drill(lessons::DrillArgs),
    Tutorial(lessons::TutorialArgs),
    Stats(stats::StatsArgs),
    Nboard(nboard::NboardArgs),
    Gtp(gtp::GtpArgs),
    Api(api::ApiArgs),
    Convert(convert::ConvertArgs),
    Match(Box<r#match::MatchArgs>),
    Book(book::BookArgs),
    Train(train::TrainArgs),
    Bench(bench::BenchArgs),
    Perft(perft::PerftArgs),
    Completions(completions::CompletionsArgs),
    Man(man::ManArgs),
}

/// Runs the command line. The status is 0 for success, 1 for bad data or a failed check, and 2
/// for bad usage.
pub fn main() -> ExitCode {
    // Windows shells leave `*.wtb` for the program to expand.
    run_as(Invocation { program: std::env::current_exe().ok(), words: wild::args_os().collect() })
        .into()
}

/// As [`main`], inside another program, such as Python.
pub fn run_as(invocation: Invocation) -> u8 {
    // Commands search on this thread, and Windows gives a program's first thread only 1 MiB of stack.
    std::thread::scope(|scope| {
        let run = || exit_status(&invocation);
        match cfg!(windows).then(|| antumbra_core::search::thread().spawn_scoped(scope, run)) {
            Some(Ok(thread)) => thread.join().unwrap_or_else(|it| std::panic::resume_unwind(it)),
            _ => run(),
        }
    })
}

fn exit_status(invocation: &Invocation) -> u8 {
    let outcome = match Cli::try_parse_from(input::escape_boards(invocation.words.iter().cloned()))
    {
        Ok(cli) => run(&cli, invocation),
        Err(usage) if usage.use_stderr() => usage.exit(),
        // Help is output like any other, and `exit` would hide a failure to write it.
        Err(help) => help.print().map_err(Into::into),
    };
    match outcome {
        // A command may take Ctrl-C for a normal end, but a request to end is never one.
        Ok(()) if termination::status().is_some() => interrupt::status(),
        Ok(()) => 0,
        Err(error) if is_broken_pipe(&error) => 0,
        Err(error) if error.is::<UsageError>() => {
            Cli::command().error(ErrorKind::ArgumentConflict, error).exit()
        }
        Err(error) if error.is::<Interrupted>() => interrupt::status(),
        Err(error) if error.is::<input::AlreadyReported>() => 1,
        Err(error) => {
            // If stderr has gone too, there is nobody to tell.
            let _ = writeln!(io::stderr(), "error: {:#}", with_output_context(error));
            1
        }
    }
}

fn run(cli: &Cli, invocation: &Invocation) -> anyhow::Result<()> {
    logging::start(cli.log_file.as_deref())?;
    let play = |args| play::run(args, &cli.engine, Box::new(serve::stdin_lines()));
    let asks_for_a_game = cli.game != play::PlayArgs::default();
    let command = match &cli.command {
        Some(command) => command,
        None if asks_for_a_game => return play(&cli.game),
        None => return bare::run(cli.serve, &cli.engine),
    };
    match command {
        CliCommand::Play(args) if *args == play::PlayArgs::default() => play(&cli.game),
        _ if asks_for_a_game => {
            let advice = "the game's options go with `play`, and all on the same side of it";
            Err(UsageError(advice.into()).into())
        }
        CliCommand::Play(args) => play(args),
        CliCommand::Solve(args) => solve::run(args, &cli.engine),
        CliCommand::Analyze(args) => analyze::run(args, &cli.engine),
        CliCommand::Jobs(args) => jobs::run(args, &cli.engine),
        CliCommand::Review(args) => review::run(args, &cli.engine),
        CliCommand::Explore(args) => explore::run(args, &cli.engine),
        CliCommand::Puzzles(args) => lessons::puzzles(args, &cli.engine),
        CliCommand::Drill(args) => lessons::drill(args, &cli.engine),
        CliCommand::Tutorial(args) => lessons::tutorial(args, &cli.engine),
        CliCommand::Stats(args) => stats::run(args, &cli.engine),
        CliCommand::Nboard(args) => nboard::run(args, cli.serve, &cli.engine, invocation),
        CliCommand::Gtp(args) => gtp::run(args, cli.serve, &cli.engine),
        CliCommand::Api(args) => api::run(args, &cli.engine),
        CliCommand::Convert(args) => convert::run(args, cli.engine.encoding),
        CliCommand::Match(args) => r#match::run(args, &cli.engine),
        CliCommand::Book(args) => book::run(args, &cli.engine),
        CliCommand::Train(args) => train::run(args, &cli.engine),
        CliCommand::Bench(args) => bench::run(args, &cli.engine),
        CliCommand::Perft(args) => perft::run(args, &cli.engine),
        CliCommand::Completions(args) => completions::run(args, Cli::command()),
        CliCommand::Man(args) => man::run(args, Cli::command()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every option and operand of a command and of those under it, as the words before its value.
    fn values_taken(command: &clap::Command, path: &str) -> Vec<String> {
        let own = command.get_arguments().filter(|arg| arg.get_action().takes_values());
        let own = own.map(|arg| match arg.get_long() {
            Some(long) => format!("{path} --{long}="),
            None => format!("{path} -- "),
        });
        let under = |sub: &clap::Command| values_taken(sub, &format!("{path} {}", sub.get_name()));
        own.chain(command.get_subcommands().flat_map(under)).collect()
    }

    #[test]
    fn no_value_is_refused_in_the_words_of_a_library() {
        let (mut command, mut refusals) = (Cli::command(), 0);
        for words in values_taken(&Cli::command(), "antumbra") {
            for value in ["", "0", "-1", "1.5", "x", "300", "99999999999999999999999"] {
                let line = format!("{words}{value}");
                let Err(error) = command.try_get_matches_from_mut(line.split(' ')) else {
                    continue;
                };
                let message = error.to_string();
                for jargon in ["invalid digit", " type", "is not in", "cannot parse", "literal"] {
                    assert!(!message.contains(jargon), "{line}: {message}");
                }
                refusals += usize::from(error.kind() == ErrorKind::ValueValidation);
            }
        }
        assert!(refusals > 100, "{refusals}");
    }
}
