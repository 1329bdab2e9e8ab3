//! `antumbra book openings`.

use std::io;

use anyhow::Context;

use crate::cli::options;
use crate::cli::options::EngineArgs;
use crate::cli::values::whole_number;
use antumbra_core::board::Eval;
use antumbra_core::engine::{Level, Query};
use antumbra_core::engine::{OpeningCriteria, OpeningGenerator};
use antumbra_core::record::{Format, Record};
use antumbra_study::wording::count;

/// Write distinct, balanced openings for matches, one a line
///
/// They are random lines that a search at --level, 8 by default, finds nearly even. No two lead
/// to the same position, or to images of it.
#[derive(clap::Args)]
pub(super) struct OpeningsArgs {
    /// How many to write
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = whole_number(0..=u64::MAX))]
    count: u64,
    /// The length of each
    #[arg(long, alias = "length", value_name = "N", default_value_t = 8, value_parser = whole_number::<u8>(1..=50))]
    moves: u8,
    /// How far from even one may be
    #[arg(long, value_name = "DISCS", default_value = "2", value_parser = options::discs)]
    balance: Eval,
}

pub(super) fn run(args: &OpeningsArgs, engine: &EngineArgs) -> anyhow::Result<()> {
    let given = Some(engine.query()).filter(Query::has_limit);
    let query = given.unwrap_or(Query::at(Level::Depth(8)));
    let standard = OpeningCriteria { moves: args.moves.into(), balance: args.balance, query };
    let mut dealer = OpeningGenerator::new(engine.options())?;
    for written in 0..args.count {
        let line = dealer.generate(&standard).with_context(|| {
            let (found, moves) = (count(written, "opening"), count(args.moves, "move"));
            let balance = count(args.balance.discs(), "disc");
            format!("found only {found} of {moves} within {balance} of even")
        })?;
        Format::Transcript.write(&Record::new(line), &mut io::stdout())?;
    }
    Ok(())
}
