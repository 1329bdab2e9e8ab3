//! Results and discs lost, with a chart.

use std::io::{self, Write};

use antumbra_core::record::printable;
use antumbra_study::stats::{PhaseLosses, RatingJson, StatsReport, StatsRow};
use antumbra_study::wording::count;

use super::lines;
use super::style::{RESULTS_HEADER, TextStyle, results_cells, results_words};

/// The most openings that are shown.
const OPENINGS: usize = 4;
const NAME_COLUMNS: usize = 17;
/// The longest bar, which ends in the 79th column.
const BAR_COLUMNS: f64 = 13.0;

pub(crate) fn write(out: &mut dyn Write, report: &StatsReport, style: TextStyle) -> io::Result<()> {
    let total = &report.total;
    lines::write_text(
        out,
        "",
        &format!("{}: {}.", printable(&total.name), results_words(&total.results)),
    )?;
    if let Some(RatingJson { elo, margin, games, level }) = &report.rating {
        let games = count(games, "game");
        lines::write_text(
            out,
            "",
            &format!(
                "Rating {elo}, give or take {margin}, from {games}. The nearest level is {level}."
            ),
        )?;
    }
    let PhaseLosses { opening, midgame, endgame } = report.phases;
    let phases = [("opening", opening), ("midgame", midgame), ("endgame", endgame)];
    let phases = Vec::from_iter(
        phases.into_iter().filter_map(|(name, loss)| Some(format!("{name} {:.2}", loss?))),
    );
    let Some(loss) = total.loss else { return Ok(()) };
    writeln!(out, "Discs lost a move: {loss:.2} ({}).", phases.join(", "))?;

    let openings = &report.openings[..report.openings.len().min(OPENINGS)];
    let tables = [
        ("Over time", &report.periods[..]),
        ("By colour", &report.colors),
        ("By opening", openings),
    ];
    let most = tables.iter().flat_map(|it| it.1).filter_map(|row| row.loss).fold(0.01, f64::max);
    for (title, rows) in tables {
        match style {
            TextStyle::Words => writeln!(out, "{title}:")?,
            _ => writeln!(out, "\n{title:NAME_COLUMNS$}{RESULTS_HEADER}  Discs lost a move")?,
        }
        rows.iter().try_for_each(|row| write_row(out, row, most, style))?;
    }
    Ok(())
}

fn write_row(out: &mut dyn Write, row: &StatsRow, most: f64, style: TextStyle) -> io::Result<()> {
    let StatsRow { name, results, loss, .. } = row;
    if style == TextStyle::Words {
        let loss = loss.map(|loss| format!(", {loss:.2} discs lost a move")).unwrap_or_default();
        return writeln!(out, "{name}: {}{loss}.", results_words(results));
    }
    let chart =
        loss.map(|loss| format!("{loss:>6.2} {}", bar(loss / most, style))).unwrap_or_default();
    writeln!(
        out,
        "{name:NAME_COLUMNS$.NAME_COLUMNS$}{}{}",
        results_cells(results),
        chart.trim_end()
    )
}

fn bar(share: f64, style: TextStyle) -> String {
    let halves = (2.0 * BAR_COLUMNS * share).round() as usize;
    let [whole, half] = if style == TextStyle::Unicode { ["█", "▌"] } else { ["#", ":"] };
    whole.repeat(halves / 2) + &half.repeat(halves % 2)
}
