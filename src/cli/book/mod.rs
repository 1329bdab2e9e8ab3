//! `antumbra book`.

mod check;
mod common;
mod exchange;
mod games;
mod grow;
mod openings;
mod show;

use super::options::EngineArgs;

/// Look at, grow and exchange opening books
///
/// These commands work on your own book, which lies over the built-in one, or on --book FILE.
#[derive(clap::Args)]
pub(super) struct BookArgs {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Show(show::ShowArgs),
    Grow(grow::GrowArgs),
    Learn(grow::LearnArgs),
    Import(exchange::ImportArgs),
    Export(exchange::ExportArgs),
    Merge(exchange::MergeArgs),
    Check(check::CheckArgs),
    Openings(openings::OpeningsArgs),
}

pub(super) fn run(args: &BookArgs, engine: &EngineArgs) -> anyhow::Result<()> {
    match &args.command {
        Command::Show(args) => show::run(args, engine),
        Command::Grow(args) => grow::grow(args, engine),
        Command::Learn(args) => grow::learn(args, engine),
        Command::Import(args) => exchange::import(args, engine),
        Command::Export(args) => exchange::export(args, engine),
        Command::Merge(args) => exchange::merge(args, engine),
        Command::Check(args) => check::run(args, engine),
        Command::Openings(args) => openings::run(args, engine),
    }
}
