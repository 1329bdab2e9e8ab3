//! `antumbra convert`.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::filters::FilterArgs;
use crate::input::{self, InputErrors};
use antumbra_core::record::{Encoding, Format};

/// Write games in another format, to standard output
#[derive(clap::Args)]
pub(super) struct ConvertArgs {
    /// Files or folders of games in any format, - for standard input, or a move list or board
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The format to write; obf is the last position of each game
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = format())]
    to: Format,
    #[command(flatten)]
    filters: FilterArgs,
}

fn format() -> impl TypedValueParser<Value = Format> {
    let names = Format::ALL.iter().map(|format| format.name());
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Format>())
}

pub(super) fn run(args: &ConvertArgs, encoding: Option<Encoding>) -> anyhow::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let (mut errors, mut filter) = (InputErrors::default(), args.filters.filter());
    for file in input::expand_folders(&args.files)? {
        match input::games(file, encoding) {
            Ok(games) => {
                let records = games.filter_map(|game| errors.check(game));
                for record in records.filter(|record| filter.sides(record).is_some()) {
                    args.to.write(&record, &mut out)?;
                }
            }
            Err(error) => errors.report(&error),
        }
    }
    out.flush()?;
    errors.finish()?;
    input::check_filter(&filter)
}
