//! Progress bars for commands that read games.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use indicatif::style::ProgressTracker;
use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressState, ProgressStyle};

use super::solve::share_done;
use antumbra_core::search::{IterationProgress, SearchMonitor};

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

/// Less progress than this says little about the time that is left.
const LEAST_SHARE_GAINED: f64 = 0.02;

/// The search, if any, that a bar follows. An iteration can last hours, so the bar looks at each tick.
#[derive(Clone, Default)]
pub(crate) struct WatchedSearch(Arc<Mutex<Option<(SearchMonitor, Pace)>>>);

impl WatchedSearch {
    pub(crate) fn set(&self, monitor: Option<SearchMonitor>) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) =
            monitor.map(|it| (it, Pace::default()));
    }

    /// A key of the bar's template, which shows `text` while there is a search.
    fn key(
        &self,
        text: fn(&SearchMonitor, &mut Pace) -> Option<String>,
    ) -> impl ProgressTracker + use<> {
        let search = self.clone();
        move |_: &ProgressState, out: &mut dyn std::fmt::Write| {
            let mut watched = search.0.lock().unwrap_or_else(PoisonError::into_inner);
            let text = watched.as_mut().and_then(|(monitor, pace)| text(monitor, pace));
            let _ = out.write_str(&text.unwrap_or_default());
        }
    }
}

/// When an iteration was seen with the least done. A resumed one does not begin at nothing.
#[derive(Default)]
struct Pace(Option<(Instant, IterationProgress)>);

impl Pace {
    fn time_left(&mut self, latest: IterationProgress, now: Instant) -> Option<Duration> {
        self.0.take_if(|(_, first)| {
            first.confidence != latest.confidence || first.share_done > latest.share_done
        });
        let (then, first) = *self.0.get_or_insert((now, latest));
        let gained = latest.share_done - first.share_done;
        (gained >= LEAST_SHARE_GAINED)
            .then(|| (now - then).mul_f64((1.0 - latest.share_done) / gained))
    }
}

/// A bar of the positions done, and of how far a long search has come.
pub(crate) fn search_bar(files: &[PathBuf]) -> anyhow::Result<(ProgressBar, WatchedSearch)> {
    let bar =
        progress_bar(files, "{spinner} {elapsed_precise} {pos} done {nodes}{wide_msg}\n{share}")?;
    let watched = WatchedSearch::default();
    let nodes =
        watched.key(|monitor, _| Some(format!("| {} nodes | ", HumanCount(monitor.nodes()))));
    let share = watched.key(|monitor, pace| {
        let progress = monitor.progress()?;
        let left = pace.time_left(progress, Instant::now());
        let left = left.map(|left| format!(", about {} left", HumanDuration(left)));
        Some(format!("  {} is done{}", share_done(progress), left.unwrap_or_default()))
    });
    bar.set_style(bar.style().with_key("nodes", nodes).with_key("share", share));
    Ok((bar, watched))
}

#[cfg(test)]
mod tests {
    use super::*;
    use antumbra_core::board::Percent;

    #[test]
    fn the_time_left_follows_the_pace_of_this_iteration_in_this_run() {
        let (mut pace, start) = (Pace::default(), Instant::now());
        let mut left = |seconds, confidence, share_done| {
            let progress = IterationProgress { confidence: Percent(confidence), share_done };
            pace.time_left(progress, start + Duration::from_secs(seconds)).map(|it| it.as_secs())
        };
        assert_eq!([left(0, 99, 0.0), left(10, 99, 0.25)], [None, Some(30)]);
        assert_eq!(
            [left(20, 100, 0.5), left(21, 100, 0.51), left(30, 100, 0.625)],
            [None, None, Some(30)]
        );
    }
}
