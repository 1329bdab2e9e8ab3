//! What the output can show, and the colours and glyphs that follow from it.

use std::fmt::Display;

use anstyle::{Ansi256Color, RgbColor, Style};
use antumbra_core::board::Color;
use antumbra_study::settings::{Settings, Theme};

/// What standard output is able to show.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Capabilities {
    pub(super) terminal: bool,
    /// Whether the cursor can be moved.
    pub(super) cursor: bool,
    pub(crate) unicode: bool,
    pub(super) color: bool,
    pub(super) true_color: bool,
}

impl Capabilities {
    pub(crate) fn detect() -> Capabilities {
        if !std::io::IsTerminal::is_terminal(&std::io::stdout()) {
            return Capabilities::default();
        }
        // A Windows console must be told that escape codes are coming, and an old one declines.
        let takes_escapes = anstyle_query::windows::enable_ansi_colors();
        Capabilities::of_terminal(|name| std::env::var(name).ok(), takes_escapes)
    }

    /// `takes_escapes` is what a Windows console answered, and `None` on other systems.
    fn of_terminal(
        environment: impl Fn(&str) -> Option<String>,
        takes_escapes: Option<bool>,
    ) -> Capabilities {
        let var = |name| environment(name).filter(|value| !value.is_empty());
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(var).unwrap_or_default();
        let cursor = var("TERM").map_or(takes_escapes != Some(false), |term| term != "dumb");
        // The classic console's fonts lack some glyphs, and in East Asia draw discs twice as wide.
        let is_modern =
            takes_escapes.is_some() && var("WT_SESSION").or(var("TERM_PROGRAM")).is_some();
        Capabilities {
            terminal: true,
            cursor,
            unicode: is_modern || locale.to_ascii_lowercase().replace('-', "").contains("utf8"),
            color: cursor && var("NO_COLOR").is_none(),
            true_color: var("COLORTERM").is_some_and(|kind| kind == "truecolor" || kind == "24bit"),
        }
    }
}

/// A colour as `0xRRGGBB`, and its stand-in among the 256 colours of older terminals.
#[derive(Clone, Copy)]
pub(super) struct PaletteColor(u32, u8);

/// The board brings its own background, so it looks the same on dark and light terminals.
pub(super) struct Palette {
    pub(super) background: PaletteColor,
    /// Behind the discs that the last move placed or flipped.
    pub(super) highlight: PaletteColor,
    pub(super) grid: PaletteColor,
    pub(super) faint: PaletteColor,
    pub(super) bright: PaletteColor,
    pub(super) hint: PaletteColor,
    /// For Black and White: the disc, and the glyph upon it.
    pub(super) discs: [(PaletteColor, PaletteColor); 2],
    /// For Black and White: text on the terminal's own background, whichever that is.
    pub(super) names: [Option<PaletteColor>; 2],
}

const CELESTIAL: Palette = Palette {
    background: PaletteColor(0x17142e, 234),
    highlight: PaletteColor(0x3b3470, 238),
    grid: PaletteColor(0x453f78, 60),
    faint: PaletteColor(0xa9a3d6, 146),
    bright: PaletteColor(0xffffff, 231),
    hint: PaletteColor(0x6ee7c8, 86),
    discs: [
        (PaletteColor(0xffc53d, 220), PaletteColor(0x6b3000, 52)),
        (PaletteColor(0x8257f5, 99), PaletteColor(0xffffff, 231)),
    ],
    names: [Some(PaletteColor(0xc28500, 172)), Some(PaletteColor(0x9670f7, 135))],
};

const CLASSIC: Palette = Palette {
    background: PaletteColor(0x17704a, 29),
    highlight: PaletteColor(0x35a070, 35),
    grid: PaletteColor(0x0b432b, 22),
    faint: PaletteColor(0xc4ead6, 158),
    bright: PaletteColor(0xffffff, 231),
    hint: PaletteColor(0xffe666, 227),
    discs: [
        (PaletteColor(0x0a0a0a, 16), PaletteColor(0x5c5c5c, 240)),
        (PaletteColor(0xfafafa, 231), PaletteColor(0x5c5c5c, 240)),
    ],
    names: [None, None],
};

/// How things are shown at this moment.
#[derive(Clone, Copy)]
pub(super) struct Appearance {
    pub(super) caps: Capabilities,
    pub(super) settings: Settings,
    pub(super) columns: usize,
    pub(super) rows: usize,
}

impl Appearance {
    pub(super) fn new(
        caps: Capabilities,
        settings: Settings,
        size: Option<(usize, usize)>,
    ) -> Appearance {
        let words_only = Capabilities { terminal: caps.terminal, ..Capabilities::default() };
        let (columns, rows) =
            size.filter(|&(columns, rows)| columns * rows > 0).unwrap_or((80, 24));
        Appearance {
            caps: if settings.screen_reader { words_only } else { caps },
            settings,
            columns,
            rows,
        }
    }

    /// Whether a board is drawn on a screen, where it scrolls earlier lines out of sight.
    pub(super) fn draws_on_screen(&self) -> bool {
        self.caps.terminal && !self.settings.screen_reader
    }

    pub(super) fn palette(&self) -> &'static Palette {
        match self.settings.theme {
            Theme::Celestial => &CELESTIAL,
            Theme::Classic => &CLASSIC,
        }
    }

    pub(super) fn glyph(&self, color: Color) -> char {
        let glyphs = match self.settings.theme {
            _ if !self.caps.unicode => ['X', 'O'],
            Theme::Celestial => ['☀', '☾'],
            Theme::Classic => ['●', '○'],
        };
        glyphs[color.index()]
    }

    /// A side's name in a sentence. A gold sun called just "Black" would puzzle.
    pub(super) fn name(&self, color: Color) -> String {
        match self.settings.theme {
            Theme::Celestial if self.caps.unicode => self.full_name(color),
            _ => color.to_string(),
        }
    }

    pub(super) fn full_name(&self, color: Color) -> String {
        match self.settings.theme {
            Theme::Celestial if self.caps.unicode => format!("{} ({color})", celestial_name(color)),
            Theme::Celestial => format!("{color} ({})", celestial_name(color)),
            Theme::Classic => color.to_string(),
        }
    }

    pub(super) fn style(&self, text: Option<PaletteColor>, behind: Option<PaletteColor>) -> Style {
        let color = |PaletteColor(rgb, index): PaletteColor| {
            let [_, red, green, blue] = rgb.to_be_bytes();
            match self.caps.true_color {
                true => RgbColor(red, green, blue).into(),
                false => Ansi256Color(index).into(),
            }
        };
        Style::new().fg_color(text.map(color)).bg_color(behind.map(color))
    }

    pub(super) fn paint(&self, style: Style, text: impl Display) -> String {
        if self.caps.color { format!("{style}{text}{style:#}") } else { text.to_string() }
    }

    pub(super) fn bold(&self, text: impl Display) -> String {
        self.paint(Style::new().bold(), text)
    }

    /// Text in a side's colour, on the terminal's own background.
    pub(super) fn tinted(&self, color: Color, text: impl Display) -> String {
        self.paint(self.style(self.palette().names[color.index()], None).bold(), text)
    }

    /// A disc, three columns wide. In colour, the half blocks make it a square tile.
    pub(super) fn disc(&self, color: Color, behind: Option<PaletteColor>) -> String {
        let (tile, foreground) = self.palette().discs[color.index()];
        let glyph = self.paint(self.style(Some(foreground), Some(tile)), self.glyph(color));
        let halves = if self.caps.color && self.caps.unicode { ['▐', '▌'] } else { [' ', ' '] };
        let [left, right] = halves.map(|half| self.paint(self.style(Some(tile), behind), half));
        format!("{left}{glyph}{right}")
    }
}

fn celestial_name(color: Color) -> &'static str {
    ["Sol", "Luna"][color.index()]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_windows_console_gets_what_it_can_show() {
        for (variable, takes_escapes, shows) in [
            ("WT_SESSION", Some(true), (true, true)),
            ("TERM_PROGRAM", Some(true), (true, true)),
            ("", Some(true), (true, false)),
            ("", Some(false), (false, false)),
            ("WT_SESSION", None, (true, false)),
        ] {
            let environment = |name: &str| (name == variable).then(|| "1".to_owned());
            let caps = Capabilities::of_terminal(environment, takes_escapes);
            assert_eq!((caps.color, caps.unicode), shows, "{variable} {takes_escapes:?}");
            assert_eq!(caps.cursor, caps.color);
        }
    }
}
