//! Drawing the board.

use std::fmt::Display;

use super::look::{Ink, Look};
use super::table::Table;
use super::{console, words};
use antumbra_core::board::{Bitboard, Color, Move, Square};
use antumbra_core::book::names;
use antumbra_core::engine::Line;

/// The rows that the board needs with a grid, the lines under it included.
const GRID_ROWS: usize = 23;
const GRID_COLUMNS: usize = 38;
const PANEL_COLUMNS: usize = 24;
/// The pairs of turns that the panel lists.
const PANEL_PAIRS: usize = 10;

/// The board and the disc counts under it. `hints` are scores to show on their squares.
pub(super) fn board(table: &Table, hints: &[Line], look: &Look) -> String {
    let last = table.latest().first().and_then(|turn| Some((turn.mv.square()?, turn.before)));
    let picture = Picture {
        table,
        hints,
        look,
        last: last.map(|(square, _)| square),
        changed: last
            .map_or(Bitboard::EMPTY, |(square, before)| before.flips(square) | square.bit()),
    };
    let roomy = look.can.unicode && look.rows >= GRID_ROWS && look.columns >= GRID_COLUMNS;
    let mut lines = if roomy { picture.grid() } else { picture.compact() };
    if roomy && look.columns >= GRID_COLUMNS + PANEL_COLUMNS {
        let panel = picture.panel().into_iter().chain(std::iter::repeat(picture.panel_line("")));
        lines.iter_mut().zip(panel).for_each(|(line, beside)| *line += &beside);
    }
    // Half a row of margin, above and below. The upper one stands in for a blank line.
    let width = lines.first().map_or(0, |line| console::width(line));
    let margin =
        |half: &str| look.paint(look.style(Some(look.palette().ground), None), half.repeat(width));
    let has_margins = roomy && look.can.color;
    lines.insert(0, if has_margins { margin("▄") } else { String::new() });
    lines.extend(has_margins.then(|| margin("▀")));
    lines.push(picture.counts());
    lines.iter().map(|line| format!("{}\n", line.trim_end())).collect()
}

struct Picture<'a> {
    table: &'a Table,
    hints: &'a [Line],
    look: &'a Look,
    last: Option<Square>,
    changed: Bitboard,
}

impl Picture<'_> {
    fn ink(&self, ink: Ink, text: impl Display) -> String {
        self.look.paint(self.look.style(Some(ink), Some(self.look.palette().ground)), text)
    }

    fn faint(&self, text: impl Display) -> String {
        self.ink(self.look.palette().faint, text)
    }

    /// A square, three columns wide.
    fn cell(&self, square: Square, in_grid: bool) -> String {
        let (look, palette, position) = (self.look, self.look.palette(), self.table.position());
        let hint = self.hints.iter().position(|line| line.mv == Move::Play(square));
        let marked = look.settings.marks
            && !self.table.is_machines_turn()
            && position.legal_squares().contains(square);
        match (position.disc_at(square), hint) {
            (Some(color), _) if self.last == Some(square) && !(in_grid && look.can.color) => {
                self.ink(palette.discs[color.index()].0, format!("[{}]", look.glyph(color)))
            }
            (Some(color), _) => {
                let behind =
                    if self.changed.contains(square) { palette.glow } else { palette.ground };
                look.disc(color, Some(behind))
            }
            (None, Some(rank)) => {
                let score =
                    format!("{:+3}", self.hints[rank].verdict.eval().discs().round() as i32);
                let style = look.style(Some(palette.hint), Some(palette.ground)).bold();
                look.paint(if rank == 0 { style.invert() } else { style }, score)
            }
            _ if marked => self.faint(if look.can.unicode { " ◌ " } else { " * " }),
            _ => self.faint(if in_grid { "   " } else { " . " }),
        }
    }

    fn compact(&self) -> Vec<String> {
        let rows = Square::ALL.chunks(8).zip(1..).map(|(squares, number)| {
            let cells: String = squares.iter().map(|&square| self.cell(square, false)).collect();
            self.faint(format!(" {number} ")) + &cells + &self.faint(" ")
        });
        [self.faint("    a  b  c  d  e  f  g  h  ")].into_iter().chain(rows).collect()
    }

    fn grid(&self) -> Vec<String> {
        let mut lines = vec![self.faint("     a   b   c   d   e   f   g   h    "), self.rule(0)];
        for (row, squares) in Square::ALL.chunks(8).enumerate() {
            let mut line = self.faint(format!(" {} ", row + 1));
            for column in 0..=8 {
                line += &self.grid_piece(2 * column, 2 * row + 1, "│");
                line.extend(squares.get(column).map(|&square| self.cell(square, true)));
            }
            lines.extend([line + &self.faint("  "), self.rule(row + 1)]);
        }
        lines
    }

    /// The line above a row.
    fn rule(&self, row: usize) -> String {
        let [left, middle, right] = match row {
            0 => ["╭", "┬", "╮"],
            8 => ["╰", "┴", "╯"],
            _ => ["├", "┼", "┤"],
        };
        let piece = |x| match x {
            0 => left,
            16 => right,
            _ if x % 2 == 0 => middle,
            _ => "───",
        };
        let pieces: String = (0..=16).map(|x| self.grid_piece(x, 2 * row, piece(x))).collect();
        self.faint("   ") + &pieces + &self.faint("  ")
    }

    /// A piece of the grid, or of the frame round the last move. Squares lie at odd `x` and `y`.
    fn grid_piece(&self, x: usize, y: usize, usual: &str) -> String {
        const FRAME: [[&str; 3]; 3] = [["┏", "━━━", "┓"], ["┃", "", "┃"], ["┗", "━━━", "┛"]];
        let frame = self.last.and_then(|last| {
            FRAME.get(y.checked_sub(2 * last.row())?)?.get(x.checked_sub(2 * last.column())?)
        });
        match frame {
            Some(piece) => self.ink(self.look.palette().bright, piece),
            None => self.ink(self.look.palette().grid, usual),
        }
    }

    fn panel_line(&self, text: &str) -> String {
        self.faint(format!("{text:PANEL_COLUMNS$}"))
    }

    /// Beside the grid: the title, each side's share of the discs, the opening, and the latest moves.
    fn panel(&self) -> Vec<String> {
        let (look, palette) = (self.look, self.look.palette());
        let [black, white] = Color::BOTH.map(|color| look.disc(color, Some(palette.ground)));
        let title = self.ink(palette.bright, format!("{:PANEL_COLUMNS$}", "   A N T U M B R A"));
        let heads =
            [self.faint("      "), black, self.faint("    "), white, self.faint("        ")];
        let blank = self.panel_line("");
        let name = names::of_game(self.table.game()).unwrap_or_default();
        let name = self.panel_line(&format!("{name:^21}"));
        let mut lines = vec![blank.clone(), blank, title, self.balance(), name, heads.concat()];
        let turns = self.table.game().turns();
        let white_first = self.table.game().start().side_to_move() == Color::White;
        let gap = white_first.then(String::new);
        let moves: Vec<_> = gap.into_iter().chain(turns.iter().map(|t| t.mv.to_string())).collect();
        let pairs = moves.chunks(2).enumerate();
        // The numbers are those that `goto` takes, so a pass has none of its own.
        let number = |pair: usize| {
            1 + moves[..2 * pair].iter().filter(|mv| mv.parse::<Square>().is_ok()).count()
        };
        for (pair, names) in pairs.skip(moves.len().div_ceil(2).saturating_sub(PANEL_PAIRS)) {
            let second = names.get(1).map_or("", String::as_str);
            lines.push(self.panel_line(&format!("{:4}   {:7}{second}", number(pair), names[0])));
        }
        lines
    }

    fn balance(&self) -> String {
        const WIDTH: usize = 19;
        let [black, white] = Color::BOTH.map(|color| self.table.position().discs(color).len());
        let share = (WIDTH * black + (black + white) / 2) / (black + white).max(1);
        let [(black, _), (white, _)] = self.look.palette().discs;
        let whites = if self.look.can.color { "━" } else { "┄" };
        let bar =
            self.ink(black, "━".repeat(share)) + &self.ink(white, whites.repeat(WIDTH - share));
        self.faint(" ") + &bar + &self.faint("    ")
    }

    fn counts(&self) -> String {
        let look = self.look;
        let [black, white] = Color::BOTH.map(|color| {
            let count = self.table.position().discs(color).len();
            let name = look.tinted(color, look.full_name(color));
            let who = words::player(self.table, color).map(|who| format!(", {who}"));
            format!(
                "{}{name} {}{}",
                look.disc(color, None),
                look.bold(count),
                who.unwrap_or_default()
            )
        });
        let between = if look.columns < 60 { "\n" } else { "   " };
        format!("{black}{between}{white}")
    }
}
