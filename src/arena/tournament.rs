//! A match from start to summary: resuming, playing, recording and reporting.

use std::path::{Path, PathBuf};

use anyhow::bail;

use super::error::ArenaError;
use super::match_file::{MatchFile, merge};
use super::openings::Openings;
use super::plan::MatchPlan;
use super::reporter::MatchReporter;
use super::runner::{MatchEvent, Runner};
use super::scoreboard::Scoreboard;
use super::stats::Sprt;
use super::text;
use crate::system::interrupt::{CtrlC, Interrupted};

/// Where a match's results go.
pub(crate) struct MatchOutput<'a> {
    /// The GGF file that each game is appended to.
    pub(crate) file: Option<&'a Path>,
    /// Whether the games already in the file count.
    pub(crate) resume: bool,
    pub(crate) json: bool,
}

/// Plays the match until it is complete, or until Ctrl-C. `source` describes the openings.
pub(crate) fn play_match(
    plan: &MatchPlan,
    mut openings: Openings,
    source: &str,
    output: &MatchOutput<'_>,
) -> anyhow::Result<()> {
    let mut scoreboard = Scoreboard::new(plan.schedule, plan.shard, plan.sprt);
    let mut match_file = None;
    if let Some(path) = output.file {
        let resume = output.resume.then_some(&mut scoreboard);
        match_file = Some(MatchFile::open(path, plan, &mut openings, resume)?);
    }
    let mut reporter = MatchReporter::new(plan.names(), output.json, output.file.is_some());
    reporter.announce(&text::settings(plan, source))?;
    while scoreboard.count_next().is_some() {}
    if !scoreboard.is_complete() {
        let runner = match Runner::new(plan, openings, &CtrlC::catch()?.stop()) {
            Err(ArenaError::Interrupted) => return Err(Interrupted.into()),
            runner => runner?,
        };
        reporter.start(scoreboard.standings())?;
        runner.run(&mut scoreboard, |event| match event {
            MatchEvent::Ended(played) => {
                Ok(match_file.iter_mut().try_for_each(|out| out.append(played))?)
            }
            MatchEvent::Counted(played, standings) => reporter.game(played, standings),
        })?;
    }
    match_file.map(MatchFile::close).transpose()?;
    if reporter.finish(&mut scoreboard)? {
        return Ok(());
    }
    let advice = if output.file.is_some() { "; add --resume to carry on" } else { "" };
    reporter.warn(&format!("Interrupted{advice}"));
    Err(Interrupted.into())
}

/// Sums up the games in the files of one match. It is an error if any is missing.
pub(crate) fn report_merged(
    paths: &[PathBuf],
    sprt: Option<Sprt>,
    json: bool,
) -> anyhow::Result<()> {
    let (names, mut scoreboard) = merge(paths, sprt)?;
    let mut reporter = MatchReporter::new(names, json, true);
    if !reporter.finish(&mut scoreboard)? {
        let standings = scoreboard.standings();
        bail!(
            "the files hold only {} of the match's {} games",
            standings.games(),
            standings.planned
        );
    }
    Ok(())
}
