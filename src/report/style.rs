//! What a table may be drawn with, and the cells that several share.

use antumbra_study::results::Results;
use antumbra_study::wording::count;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TextStyle {
    Unicode,
    Ascii,
    /// Sentences, for a screen reader.
    Words,
}

impl TextStyle {
    pub(crate) fn new(screen_reader: bool, unicode: bool) -> TextStyle {
        match (screen_reader, unicode) {
            (true, _) => TextStyle::Words,
            (_, true) => TextStyle::Unicode,
            _ => TextStyle::Ascii,
        }
    }
}

pub(super) const RESULTS_HEADER: &str = "  Games    Won Drawn    Lost Points Margin";

fn or_dash(cell: Option<String>) -> String {
    cell.unwrap_or_else(|| "-".to_owned())
}

pub(super) fn signed(discs: Option<f64>) -> String {
    or_dash(discs.map(antumbra_study::wording::tenths))
}

/// The cells under [`RESULTS_HEADER`].
pub(super) fn results_cells(results: &Results) -> String {
    let Results { games, wins, draws, losses, .. } = results;
    let points = or_dash(results.percent().map(|it| format!("{it:.0}%")));
    format!("{games:>7}{wins:>7}{draws:>6}{losses:>8}{points:>7}{:>7}", signed(results.margin()))
}

/// `12 games, 7 won, 1 drawn, 4 lost (62%), margin +3.2`.
pub(super) fn results_words(results: &Results) -> String {
    let Results { games, wins, draws, losses, .. } = results;
    let decided = results
        .percent()
        .map(|it| format!(", {wins} won, {draws} drawn, {losses} lost ({it:.0}%)"));
    let margin = results.margin().map(|it| format!(", margin {}", signed(Some(it))));
    count(games, "game") + &decided.unwrap_or_default() + &margin.unwrap_or_default()
}
