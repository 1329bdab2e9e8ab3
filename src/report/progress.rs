//! Progress bars for commands that read games.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

/// A progress bar on a terminal, unless somebody may be typing the games there.
pub(crate) fn progress_bar(files: &[PathBuf], template: &str) -> anyhow::Result<ProgressBar> {
    let typed = files.iter().any(|file| file == "-") && io::stdin().is_terminal();
    let bar = if typed { ProgressBar::hidden() } else { ProgressBar::new(0) };
    let style = ProgressStyle::with_template(template)?;
    // The classic Windows console's fonts have no Braille.
    bar.set_style(if cfg!(windows) { style.tick_chars(r"|/-\ ") } else { style });
    bar.enable_steady_tick(Duration::from_millis(200));
    Ok(bar)
}
