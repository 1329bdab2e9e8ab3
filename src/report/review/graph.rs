//! The score graph in a terminal.

use std::io::{self, Write};

use antumbra_core::board::{Color, Eval};
use antumbra_study::review::Review;

use crate::report::style::TextStyle;

/// The leads that half fill and fill each row. They double, so that one scale shows both a close
/// game and a rout.
const ROWS: [(i32, i32); 6] = [(1, 2), (3, 4), (6, 8), (12, 16), (24, 32), (48, 64)];

impl TextStyle {
    /// Draws a column for each move: up when Black leads after it, down when White does.
    pub(super) fn write_graph(self, out: &mut dyn Write, review: &Review) -> io::Result<()> {
        let rows = |color| ROWS.into_iter().filter_map(move |row| self.row(review, color, row));
        let (axis, tick) = if self == TextStyle::Unicode { ('─', '┼') } else { ('-', '+') };
        let (mut line, mut numbers) = (String::new(), String::new());
        for (column, reviewed) in review.moves.iter().enumerate() {
            let marked = reviewed.number % 10 == 0;
            line.push(if marked { tick } else { axis });
            if marked {
                numbers = format!("{numbers:<column$}{}", reviewed.number);
            }
        }
        rows(Color::Black).rev().try_for_each(|row| writeln!(out, "{row}"))?;
        writeln!(out, "{:>9} {line}", "even")?;
        rows(Color::White).try_for_each(|row| writeln!(out, "{row}"))?;
        if !numbers.is_empty() {
            writeln!(out, "{:>9} {numbers}", "move")?;
        }
        Ok(())
    }

    /// One row of a side's lead, unless it would be blank.
    fn row(self, review: &Review, color: Color, (half, full): (i32, i32)) -> Option<String> {
        let (filled, halved) = match (self, color) {
            (TextStyle::Unicode, Color::Black) => ('█', '▄'),
            (TextStyle::Unicode, Color::White) => ('█', '▀'),
            (_, Color::Black) => ('#', '.'),
            (_, Color::White) => ('#', '\''),
        };
        let cell = |lead: Eval| match lead {
            _ if lead >= Eval::whole(full) => filled,
            _ if lead >= Eval::whole(half) => halved,
            _ => ' ',
        };
        let leads = review.moves.iter().map(|reviewed| color.for_black(reviewed.score.eval()));
        let cells: String = leads.map(cell).collect();
        let cells = cells.trim_end();
        (!cells.is_empty()).then(|| format!("{color} {full:>+3} {cells}"))
    }
}
