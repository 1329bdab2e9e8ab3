//! Where reviews go: the terminal, JSON and the page.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};

use super::page::ReviewPage;
use super::{averages, text};
use crate::report::style::TextStyle;
use antumbra_core::engine::Query;
use antumbra_core::storage;
use antumbra_study::json;
use antumbra_study::review::{AverageLosses, GameHeader, Review, ReviewJson};
use antumbra_study::wording::shown;

/// The reports of one run of `review`.
pub(crate) struct ReviewOutput {
    json: bool,
    style: TextStyle,
    page: Option<(PathBuf, ReviewPage)>,
    averages: AverageLosses,
    games: u64,
}

impl ReviewOutput {
    /// Fails now, not after the work, if the page could not be saved.
    pub(crate) fn new(
        json: bool,
        style: TextStyle,
        html: Option<&Path>,
        query: &Query,
    ) -> anyhow::Result<ReviewOutput> {
        if let Some(path) = html {
            check_destination(path).with_context(|| cannot_write(path))?;
        }
        Ok(ReviewOutput {
            json,
            style,
            page: html.map(|path| (path.to_owned(), ReviewPage::new(query))),
            averages: AverageLosses::default(),
            games: 0,
        })
    }

    /// Prints a game. If a page is being made, a closed pipe is no error.
    pub(crate) fn add(&mut self, header: &GameHeader, mut review: Review) -> io::Result<()> {
        if review.moves.is_empty() && !review.complete {
            return Ok(());
        }
        if self.page.is_some() {
            // A square has room for one decimal, and the report must agree with the page.
            review.round_to_tenths();
        }
        let (review, mut report) = (&review, Vec::new());
        if self.json {
            json::write_line(&mut report, &ReviewJson::new(header, review))?;
        } else {
            writeln!(report, "{}{header}\n", if self.games > 0 { "\n" } else { "" })?;
            text::write(&mut report, review, self.style)?;
        }
        self.games += 1;
        self.averages.add(header, review);
        if let Some((_, page)) = &mut self.page {
            page.add(header, review)?;
        }
        let written = io::stdout().write_all(&report);
        if self.page.is_some() {
            crate::system::output::ignore_broken_pipe(written)
        } else {
            written
        }
    }

    /// Saves the page, and prints the averages if there were several games.
    pub(crate) fn finish(self) -> anyhow::Result<()> {
        if let Some((path, page)) = self.page.filter(|(_, page)| !page.is_empty()) {
            let saved = storage::save(&path, |out| page.write(out, &self.averages));
            saved.with_context(|| cannot_write(&path))?;
            writeln!(io::stderr(), "Wrote {}", shown(&path)).ok();
        }
        if self.games > 1 {
            // Every line of JSON is a game, so the table goes beside it.
            let out: &mut dyn Write = if self.json { &mut io::stderr() } else { &mut io::stdout() };
            writeln!(out)?;
            averages::write(out, &self.averages)?;
        }
        Ok(())
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write the page to {}", shown(path))
}

fn check_destination(path: &Path) -> anyhow::Result<()> {
    if path == "-" || path.exists() && !path.is_file() {
        bail!("--html needs the name of a file, such as review.html");
    }
    let extension = path.extension().unwrap_or_default();
    let is_named = ["html", "htm"].iter().any(|name| extension.eq_ignore_ascii_case(name));
    let is_page = |start: &[u8], _| {
        is_named || start.trim_ascii_start().to_ascii_lowercase().starts_with(b"<!doctype html")
    };
    Ok(storage::check_kind(path, "a web page", is_page).map(drop)?)
}
