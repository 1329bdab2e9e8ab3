//! Progress bars.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A bar for one stage, shown only on a terminal. The stage sets its length.
pub fn progress(stage: &'static str) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{prefix:12} {bar:30} {percent:>3}%  {eta} left  {msg}");
    let bar =
        ProgressBar::new(0).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    bar.with_prefix(stage).with_finish(ProgressFinish::AndClear)
}
