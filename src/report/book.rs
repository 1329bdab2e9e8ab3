//! What `book show`, `book check` and `book import` print.

use std::io::{self, Write};
use std::path::Path;

use antumbra_core::book::quality::{Coverage, Variety};
use antumbra_core::book::{BookStats, Skipped};
use antumbra_study::book_listing::BookListing;
use antumbra_study::results::Results;
use antumbra_study::wording::{count, shown, spaced};

/// The moves of a principal variation that fit beside the table.
const PV_MOVES: usize = 8;

/// A number of positions, in words.
pub(crate) fn positions(number: usize) -> String {
    count(number, "position")
}

/// What an import left out, if anything.
pub(crate) fn write_skipped(skipped: &Skipped, out: &mut impl Write) -> io::Result<()> {
    let Some(fault) = skipped.first_fault() else { return Ok(()) };
    let counts = [(skipped.positions, "position"), (skipped.moves, "move")];
    let counts = counts.iter().filter(|it| it.0 > 0).map(|&(number, noun)| count(number, noun));
    let counts = Vec::from_iter(counts).join(" and ");
    writeln!(out, "Skipped {counts}. The first fault: {fault}.")
}

/// The table of a position's moves. `with_results` adds how each fared in the listing's games.
pub(crate) fn write_listing(
    listing: &BookListing,
    with_results: bool,
    out: &mut impl Write,
) -> io::Result<()> {
    let (position, rows) = (listing.position, listing.moves());
    let (side, name) = (position.side_to_move(), listing.name.map(|name| format!("{name}. ")));
    write!(out, "{}", name.unwrap_or_default())?;
    match rows.first().and_then(|row| row.in_book) {
        _ if position.is_over() => writeln!(out, "The game is over.")?,
        Some(_) => writeln!(out, "{side} to move. Values are final margins for {side}.")?,
        None => writeln!(out, "{side} to move. The position is not in the book.")?,
    }
    if rows.is_empty() {
        return Ok(());
    }
    let heads = if with_results { "   Games    Won  Drawn   Lost" } else { "" };
    writeln!(out, "Move   Value  Depth{heads}  Line")?;
    for row in rows {
        let (value, depth) = row.in_book.map_or_else(Default::default, |known| {
            let exact = known.verdict.exact().map(|_| "exact".to_owned());
            (known.verdict.to_string(), exact.unwrap_or_else(|| known.depth.to_string()))
        });
        let mut start = format!("{:4} {value:>7} {depth:>6}", row.mv.to_string());
        if with_results {
            let Results { games, wins, draws, losses, .. } = row.results;
            start += &format!(" {games:7} {wins:6} {draws:6} {losses:6}");
        }
        let line = match row.in_book {
            Some(known) if known.leaves_book => "leaves the book".to_owned(),
            Some(_) => spaced(&row.pv[..row.pv.len().min(PV_MOVES)]),
            None => "not in the book".to_owned(),
        };
        let name = row.name.map(|name| format!(" ({name})")).unwrap_or_default();
        super::lines::write_text(out, &(start + "  "), &(line + &name))?;
    }
    Ok(())
}

/// What a check found in a book of `size` positions. `file` is `None` for the user's own book.
pub(crate) fn write_stats(
    size: usize,
    stats: &BookStats,
    file: Option<&Path>,
    out: &mut impl Write,
) -> io::Result<()> {
    writeln!(out, "The book is sound, and has {}.", positions(size))?;
    if let Some((least, most)) = stats.depths {
        let verb = if stats.proven == 1 { "is" } else { "are" };
        let range = if least == most { String::new() } else { format!(" to {most}") };
        writeln!(out, "Values come from depth {least}{range}; {} {verb} proven.", stats.proven)?;
    }
    if !stats.unsearched.is_empty() {
        let count = positions(stats.unsearched.len());
        writeln!(out, "In {count}, the best move out of the book is unknown.")?;
    }
    if stats.outdated > 0 {
        writeln!(out, "In {}, the value is not backed up.", positions(stats.outdated))?;
    }
    if stats.outdated > 0 || !stats.unsearched.is_empty() {
        let named = file.map(|path| format!(" --out {}", shell_words::quote(&shown(path))));
        writeln!(out, "To mend that, run `antumbra book merge{}`.", named.unwrap_or_default())?;
    }
    Ok(())
}

pub(crate) fn write_variety(variety: &Variety, out: &mut impl Write) -> io::Result<()> {
    let (games, moves) = (Variety::GAMES, Variety::MOVES);
    let (ends, cost) = (positions(variety.ends), variety.cost);
    writeln!(out, "{games} games reach {ends} by move {moves}, for {cost:.2} discs a side.")
}

/// Writes nothing if there were no games.
pub(crate) fn write_coverage(coverage: &Coverage, out: &mut impl Write) -> io::Result<()> {
    let Some([low, median, high]) = coverage.quartiles() else { return Ok(()) };
    let games = count(coverage.games(), "game");
    writeln!(
        out,
        "The median of {games} stays in it to move {median}; the quartiles, {low} and {high}."
    )
}
