//! `antumbra book import`, `export` and `merge`.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, bail};

use super::common::{stats, to_read, to_write};
use super::grow;
use crate::cli::options::EngineArgs;
use crate::report::book::{positions, write_skipped};
use antumbra_core::book::{self, Book, BookStore, EDAX_MAGIC, MemoryBook, PACKED_MAGIC, edax};
use antumbra_core::engine::Engine;
use antumbra_core::storage;
use antumbra_study::wording::shown;

/// Add a book in Edax's or Egaroucid's format
#[derive(clap::Args)]
pub(super) struct ImportArgs {
    /// Edax's book.dat, Egaroucid's book.egbk3, or `-` for standard input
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
/// Where no best move out of the merged book is known, it is searched at --level, 22 by default.
#[derive(clap::Args)]
pub(super) struct MergeArgs {
    /// The books to add
    #[arg(value_name = "BOOK")]
    books: Vec<PathBuf>,
    /// The book to add them to, which is made if it does not exist [default: your own]
    #[arg(long, value_name = "BOOK")]
    out: Option<PathBuf>,
    /// Also search again every position that was searched less deeply than --level
    #[arg(long)]
    refresh: bool,
}

pub(super) fn import(args: &ImportArgs, engine: &EngineArgs) -> anyhow::Result<()> {
    let (path, store) = (&args.file, to_write(args.out.as_deref(), engine)?);
    let imported = if path == "-" {
        book::import(io::stdin().lock(), None, Path::new("on standard input"))?
    } else {
        let file = File::open(path).with_context(|| format!("cannot open {}", shown(path)))?;
        let size = file.metadata().ok().filter(|it| it.is_file()).map(|it| it.len());
        book::import(BufReader::with_capacity(1 << 16, file), size, path)?
    };
    let done = format!("Imported {}", positions(imported.positions));
    report(&done, &store, store.add(imported.book, false)?.len())?;
    Ok(write_skipped(&imported.skipped, &mut io::stdout())?)
}

pub(super) fn merge(args: &MergeArgs, engine: &EngineArgs) -> anyhow::Result<()> {
    let (store, mut merged) = (to_write(args.out.as_deref(), engine)?, MemoryBook::default());
    let depth = grow::depth(engine)?;
    if args.books.is_empty() && !store.path().exists() {
        bail!("there is no book {} to mend, and none was named to add", shown(store.path()));
    }
    for path in &args.books {
        merged.merge(&Book::open(path)?)?;
    }
    let done = format!("Merged {}", positions(merged.len()));
    let merged = store.add(merged, true)?;
    report(&done, &store, merged.len())?;
    let mut boards = stats(&merged, engine)?.unsearched;
    if args.refresh {
        boards.extend(merged.shallower_than(depth));
    }
    drop(merged);
    if boards.is_empty() { Ok(()) } else { grow::repair(&boards, &store, depth, engine) }
}

fn report(done: &str, store: &BookStore, total: usize) -> anyhow::Result<()> {
    Ok(writeln!(io::stdout(), "{done}. {} now has {total}.", shown(store.path()))?)
}

pub(super) fn export(args: &ExportArgs, engine: &EngineArgs) -> anyhow::Result<()> {
    let path = args.file.as_ref().or(args.out.as_ref()).context("name the file to write")?;
    let cannot_write = || format!("cannot write {}", shown(path));
    let magic = if args.packed { PACKED_MAGIC } else { EDAX_MAGIC };
    let start = check_destination(path, magic).with_context(cannot_write)?;
    let (mut book, mut searcher) =
        (MemoryBook::load(&to_read(engine)?)?, Engine::new(&engine.options())?);
    book.store_overruled_values()?;
    // Books only grow, so a larger one is not an earlier export of this one.
    if let Some(held) = edax::declared_count(&start).filter(|&held| held > book.len() as u64) {
        let (cannot_write, count) = (cannot_write(), book.len());
        bail!(
            "{cannot_write}: it holds {held} positions, and the export only {count}; remove it first, or choose another name"
        );
    }
    let mut write = |out: &mut dyn Write| match args.packed {
        true => book.write_packed(out),
        false => edax::write(&book, &mut searcher, SystemTime::now(), out),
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
