//! Drawing the board.

use std::fmt::Display;

use antumbra_core::board::{Bitboard, Color, Move, Square};
use antumbra_core::book::names;
use antumbra_core::engine::Line;
use antumbra_study::session::GameState;
use antumbra_study::wording::{score, spaced};
use textwrap::core::display_width;

use super::appearance::{Appearance, PaletteColor};
use super::messages;

/// The rows that the board needs with a grid, the lines under it included.
const GRID_ROWS: usize = 23;
const GRID_COLUMNS: usize = 38;
const PANEL_COLUMNS: usize = 24;
/// The pairs of turns that the panel lists.
const PANEL_PAIRS: usize = 10;

fn has_grid(appearance: &Appearance) -> bool {
    appearance.caps.unicode && appearance.rows >= GRID_ROWS && appearance.columns >= GRID_COLUMNS
}

/// Whether the board has a panel beside it, where the lines of hints are shown.
pub(super) fn has_panel(appearance: &Appearance) -> bool {
    has_grid(appearance) && appearance.columns >= GRID_COLUMNS + PANEL_COLUMNS
}

/// The board and the disc counts under it. `hints` are scores to show on their squares.
pub(super) fn board(state: &GameState, hints: &[Line], appearance: &Appearance) -> String {
    let last = state.last_turns().first().and_then(|turn| Some((turn.mv.square()?, turn.before)));
    let view = BoardView {
        state,
        hints,
        appearance,
        last: last.map(|(square, _)| square),
        changed: last
            .map_or(Bitboard::EMPTY, |(square, before)| before.flips(square) | square.bit()),
    };
    let has_grid = has_grid(appearance);
    let mut lines = if has_grid { view.grid() } else { view.compact() };
    if has_panel(appearance) {
        let panel = view.panel().into_iter().chain(std::iter::repeat(view.panel_line("")));
        lines.iter_mut().zip(panel).for_each(|(line, beside)| *line += &beside);
    }
    // Half a row of margin, above and below. The upper one stands in for a blank line.
    let width = lines.first().map_or(0, |line| display_width(line));
    let margin = |half: &str| {
        appearance.paint(
            appearance.style(Some(appearance.palette().background), None),
            half.repeat(width),
        )
    };
    let has_margins = has_grid && appearance.caps.color;
    lines.insert(0, if has_margins { margin("▄") } else { String::new() });
    lines.extend(has_margins.then(|| margin("▀")));
    lines.push(view.counts());
    lines.iter().map(|line| format!("{}\n", line.trim_end())).collect()
}

struct BoardView<'a> {
    state: &'a GameState,
    hints: &'a [Line],
    appearance: &'a Appearance,
    last: Option<Square>,
    changed: Bitboard,
}

impl BoardView<'_> {
    fn paint(&self, color: PaletteColor, text: impl Display) -> String {
        self.appearance.paint(
            self.appearance.style(Some(color), Some(self.appearance.palette().background)),
            text,
        )
    }

    fn faint(&self, text: impl Display) -> String {
        self.paint(self.appearance.palette().faint, text)
    }

    /// A square, three columns wide.
    fn cell(&self, square: Square, in_grid: bool) -> String {
        let (appearance, palette, position) =
            (self.appearance, self.appearance.palette(), self.state.position());
        let hint = self.hints.iter().position(|line| line.mv == Move::Play(square));
        let marked = appearance.settings.marks
            && !self.state.is_machines_turn()
            && !self.state.is_over()
            && position.legal_squares().contains(square);
        // A program on a pipe may read the board, so there it stays plain unless the coach is on.
        let marks_flips = !appearance.caps.color
            && (appearance.caps.terminal || appearance.settings.coach)
            && self.last != Some(square);
        match (position.disc_at(square), hint) {
            (Some(color), _)
                if self.last == Some(square) && !(in_grid && appearance.caps.color) =>
            {
                self.paint(palette.discs[color.index()].0, format!("[{}]", appearance.glyph(color)))
            }
            (Some(color), _) if marks_flips && self.changed.contains(square) => {
                format!("({})", appearance.glyph(color))
            }
            (Some(color), _) => {
                let behind = if self.changed.contains(square) {
                    palette.highlight
                } else {
                    palette.background
                };
                appearance.disc(color, Some(behind))
            }
            (None, Some(rank)) => {
                let score =
                    format!("{:+3}", self.hints[rank].verdict.eval().discs().round() as i32);
                let style = appearance.style(Some(palette.hint), Some(palette.background)).bold();
                appearance.paint(if rank == 0 { style.invert() } else { style }, score)
            }
            _ if marked => self.faint(if appearance.caps.unicode { " ◌ " } else { " * " }),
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
            Some(piece) => self.paint(self.appearance.palette().bright, piece),
            None => self.paint(self.appearance.palette().grid, usual),
        }
    }

    fn panel_line(&self, text: &str) -> String {
        self.faint(format!("{text:PANEL_COLUMNS$}"))
    }

    /// Beside the grid: the title, each side's share of the discs, the opening, and the latest moves or
    /// the lines of hints.
    fn panel(&self) -> Vec<String> {
        let (appearance, palette) = (self.appearance, self.appearance.palette());
        let [black, white] =
            Color::BOTH.map(|color| appearance.disc(color, Some(palette.background)));
        let title = self.paint(palette.bright, format!("{:PANEL_COLUMNS$}", "   A N T U M B R A"));
        let heads =
            [self.faint("      "), black, self.faint("    "), white, self.faint("        ")];
        let blank = self.panel_line("");
        let name = names::of_game(self.state.game()).unwrap_or_default();
        let name = self.panel_line(&format!("{name:^21}"));
        let place =
            self.state.branch_point().map_or(blank.clone(), |_| self.panel_line("      Variation"));
        let mut lines = vec![blank, place, title, self.share_bar(), name];
        if !self.hints.is_empty() {
            lines.extend(self.hints.iter().map(|line| self.hint_line(line)));
            return lines;
        }
        lines.push(heads.concat());
        let turns = self.state.game().turns();
        let white_first = self.state.game().start().side_to_move() == Color::White;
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

    /// A score, and as much of its line as fits.
    fn hint_line(&self, line: &Line) -> String {
        let lengths = (1..=line.pv.len())
            .map(|moves| format!("{:>5} {}", score(line.verdict), spaced(&line.pv[..moves])));
        self.panel_line(
            &lengths.take_while(|text| text.len() < PANEL_COLUMNS).last().unwrap_or_default(),
        )
    }

    fn share_bar(&self) -> String {
        const WIDTH: usize = 19;
        let [black, white] = Color::BOTH.map(|color| self.state.position().discs(color).len());
        let share = (WIDTH * black + (black + white) / 2) / (black + white).max(1);
        let [(black, _), (white, _)] = self.appearance.palette().discs;
        let whites = if self.appearance.caps.color { "━" } else { "┄" };
        let bar =
            self.paint(black, "━".repeat(share)) + &self.paint(white, whites.repeat(WIDTH - share));
        self.faint(" ") + &bar + &self.faint("    ")
    }

    fn counts(&self) -> String {
        let appearance = self.appearance;
        let [black, white] = Color::BOTH.map(|color| {
            let count = self.state.position().discs(color).len();
            let name = appearance.tinted(color, appearance.full_name(color));
            let who = messages::player(self.state, color).map(|who| format!(", {who}"));
            format!(
                "{}{name} {}{}",
                appearance.disc(color, None),
                appearance.bold(count),
                who.unwrap_or_default()
            )
        });
        let between = if appearance.columns < 60 { "\n" } else { "   " };
        format!("{black}{between}{white}")
    }
}
