//! `antumbra book import`, `export` and `merge`.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};

use super::{grow, positions, shown, to_read, to_write};
use crate::cli::EngineArgs;
use antumbra_core::book::{Book, BookStore, Whole, edax, packed};
use antumbra_core::engine::Engine;
use antumbra_core::storage;

/// Add a book in Edax's format
#[derive(clap::Args)]
pub(super) struct ImportArgs {
    /// Edax's book.dat, or `-` for standard input
    file: PathBuf,
    /// The book to add it to, which is made if it does not exist [default: your own]
    #[arg(long, value_name = "BOOK")]
    out: Option<PathBuf>,
}

/// Write the book in Edax's format
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("destination").required(true))]
pub(super) struct ExportArgs {
    /// The file to write, or `-` for standard output
    #[arg(group = "destination")]
    file: Option<PathBuf>,
    /// The same as FILE
    #[arg(long, value_name = "FILE", group = "destination")]
    out: Option<PathBuf>,
    /// Write the small format of the built-in book instead
    #[arg(long)]
    packed: bool,
}

/// Add other Antumbra books, and back up every value
///
/// Where no best move out of the merged book is known, it is searched at --level, 16 by default.
#[derive(clap::Args)]
pub(super) struct MergeArgs {
    /// The books to add
    #[arg(value_name = "BOOK")]
    books: Vec<PathBuf>,
    /// The book to add them to, which is made if it does not exist [default: your own]
    #[arg(long, value_name = "BOOK")]
    out: Option<PathBuf>,
}

pub(super) fn import(args: &ImportArgs, engine: &EngineArgs) -> anyhow::Result<()> {
    let (path, shelf) = (&args.file, to_write(args.out.as_deref(), engine)?);
    let book = if path == "-" {
        edax::read(io::stdin().lock(), None, Path::new("on standard input"))?
    } else {
        let file = File::open(path).with_context(|| format!("cannot open {}", shown(path)))?;
        let size = file.metadata().ok().filter(|it| it.is_file()).map(|it| it.len());
        edax::read(BufReader::with_capacity(1 << 16, file), size, path)?
    };
    let done = format!("Imported {}", positions(book.len()));
    report(&done, &shelf, shelf.add(book, false)?.len())
}

pub(super) fn merge(args: &MergeArgs, engine: &EngineArgs) -> anyhow::Result<()> {
    let (shelf, mut merged) = (to_write(args.out.as_deref(), engine)?, Whole::default());
    let depth = grow::depth(engine);
    if args.books.is_empty() && !shelf.path().exists() {
        bail!("there is no book {} to mend, and none was named to add", shown(shelf.path()));
    }
    for path in &args.books {
        merged.absorb(&Book::open(path)?)?;
    }
    let done = format!("Merged {}", positions(merged.len()));
    let merged = shelf.add(merged, true)?;
    report(&done, &shelf, merged.len())?;
    let unsearched = merged.survey()?.unsearched;
    drop(merged);
    if unsearched.is_empty() { Ok(()) } else { grow::mend(&unsearched, &shelf, depth, engine) }
}

fn report(done: &str, shelf: &BookStore, total: usize) -> anyhow::Result<()> {
    Ok(writeln!(io::stdout(), "{done}. {} now has {total}.", shown(shelf.path()))?)
}

pub(super) fn export(args: &ExportArgs, engine: &EngineArgs) -> anyhow::Result<()> {
    let path = args.file.as_ref().or(args.out.as_ref()).context("name the file to write")?;
    let cannot_write = || format!("cannot write {}", shown(path));
    let magic = if args.packed { packed::MAGIC } else { edax::MAGIC };
    let start = check_destination(path, magic).with_context(cannot_write)?;
    let (book, mut scout) = (Whole::load(&to_read(engine)?)?, Engine::new(&engine.options())?);
    // Books only grow, so a larger one is not an earlier export of this one.
    if let Some(held) = edax::promised(&start).filter(|&held| held > book.len() as u64) {
        let (cannot_write, count) = (cannot_write(), book.len());
        bail!(
            "{cannot_write}: it holds {held} positions, and the export only {count}; remove it first, or choose another name"
        );
    }
    let mut write = |out: &mut dyn Write| match args.packed {
        true => packed::write(&book, out),
        false => edax::write(&book, &mut scout, out),
    };
    if path == "-" {
        let mut out = BufWriter::new(io::stdout().lock());
        return Ok(write(&mut out).and_then(|()| out.flush())?);
    }
    storage::save(path, write).with_context(cannot_write)?;
    Ok(writeln!(io::stdout(), "Wrote {} to {}.", positions(book.len()), shown(path))?)
}

/// An export replaces only a file of its own format, so that a slip cannot destroy a book.
/// Returns the first bytes of that file.
fn check_destination(path: &Path, magic: &[u8]) -> anyhow::Result<Vec<u8>> {
    if path == "-" {
        anyhow::ensure!(!io::stdout().is_terminal(), "a book is not text; name a file");
        return Ok(Vec::new());
    }
    Ok(storage::check_kind(path, "in the format to be written", |it, _| it.starts_with(magic))?)
}
