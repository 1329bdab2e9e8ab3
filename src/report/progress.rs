//! Progress bars for commands that read games.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use indicatif::{HumanCount, ProgressBar, ProgressState, ProgressStyle};

use antumbra_core::search::NodeCounter;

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

/// The search, if any, whose nodes a bar counts. An iteration can last hours, so the bar reads
/// the count at each tick.
#[derive(Clone, Default)]
pub(crate) struct WatchedSearch(Arc<Mutex<Option<NodeCounter>>>);

impl WatchedSearch {
    pub(crate) fn set(&self, nodes: Option<NodeCounter>) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = nodes;
    }
}

/// A bar of the positions done, and of the nodes of a long search.
pub(crate) fn search_bar(files: &[PathBuf]) -> anyhow::Result<(ProgressBar, WatchedSearch)> {
    let bar = progress_bar(files, "{spinner} {elapsed_precise} {pos} done {nodes}{wide_msg}")?;
    let watched = WatchedSearch::default();
    let search = watched.clone();
    let nodes = move |_: &ProgressState, out: &mut dyn std::fmt::Write| {
        if let Some(nodes) = &*search.0.lock().unwrap_or_else(PoisonError::into_inner) {
            let _ = write!(out, "| {} nodes | ", HumanCount(nodes.get()));
        }
    };
    bar.set_style(bar.style().with_key("nodes", nodes));
    Ok((bar, watched))
}
