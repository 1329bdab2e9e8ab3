//! The logs of an engine that has failed, made safe to print.

/// What a failed engine left behind.
#[derive(Clone, Debug, Default)]
pub(super) struct Diagnostics {
    /// The lines of this game: `> ` before ours, and `< ` before the engine's.
    pub(super) traffic: String,
    pub(super) stderr: String,
    /// How the process ended, if it did so by itself.
    pub(super) exit: Option<String>,
}

impl Diagnostics {
    /// A failure's detail, with the way in which the process ended.
    pub(super) fn explain(&self, detail: &str) -> String {
        self.exit.as_ref().map_or_else(|| detail.to_owned(), |exit| format!("{detail} ({exit})"))
    }

    /// The end of both streams, to follow an error message.
    pub(super) fn log_tails(&self) -> String {
        let end = |title, log: &str| {
            let lines: Vec<_> = log.lines().collect();
            section(title, &lines[lines.len().saturating_sub(8)..].join("\n"))
        };
        end("traffic", &self.traffic) + &end("stderr", &self.stderr)
    }
}

/// A titled, indented block that starts on a new line; nothing for an empty log.
pub(super) fn section(title: &str, log: &str) -> String {
    let lines: String = log.lines().map(|line| format!("\n    {line}")).collect();
    if lines.is_empty() { lines } else { printable(&format!("\n  {title}:{lines}")) }
}

/// Text from engines and files, with nothing left in it that could steer a terminal.
pub(super) fn printable(text: &str) -> String {
    text.lines().map(antumbra_core::record::printable).collect::<Vec<_>>().join("\n")
}
