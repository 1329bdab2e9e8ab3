//! Reviewing many games on every thread, for `review` and `stats`.

use std::io;
use std::path::{Path, PathBuf};

use antumbra_core::engine::Engine;
use antumbra_core::engine::batch::{Batch, Job};
use antumbra_study::review::{self, Review, ReviewOptions};
use indicatif::ProgressBar;

use super::options::EngineArgs;
use crate::input::{self, ChosenGame, InputErrors, Selection};
use crate::report::progress;
use crate::system::interrupt::{CtrlC, Interrupted};

pub(super) struct GameJob {
    pub(super) game: anyhow::Result<ChosenGame>,
    /// Whether there are enough games to give each thread its own.
    among_many: bool,
}

impl Job for GameJob {
    fn is_small(&self) -> bool {
        self.among_many
    }
}

pub(super) fn jobs(
    mut games: impl Iterator<Item = anyhow::Result<ChosenGame>>,
    threads: usize,
) -> impl Iterator<Item = GameJob> {
    let first: Vec<_> = games.by_ref().take(threads).collect();
    let among_many = first.len() == threads;
    first.into_iter().chain(games).map(move |game| GameJob { game, among_many })
}

/// Hands each review to `emit`, in the order of the games. `skip` overrides their given moves.
///
/// The inner result is how the run ends, once what was done has been reported.
pub(super) fn review_all(
    selection: &Selection,
    review_options: ReviewOptions,
    skip: Option<usize>,
    engine: &EngineArgs,
    mut emit: impl FnMut(ChosenGame, Review) -> io::Result<()>,
) -> anyhow::Result<anyhow::Result<()>> {
    engine.warn_of_playing_level();
    let (options, stop) = (engine.options_with_book()?.0, CtrlC::catch()?.stop());
    let (bar, counted) = progress_bar(selection)?;
    let (reader, growing, threads) = (selection.clone(), bar.clone(), options.threads.get());
    let read = move || {
        let count = move |game: &_| growing.inc_length(if counted { 0 } else { positions(game) });
        jobs(reader.games().inspect(count), threads)
    };
    let work = |engine: &mut Engine, GameJob { game, .. }| {
        let mut left = positions(&game);
        let game = game?;
        // A review must not depend on which games this engine happened to see first.
        engine.forget();
        let review_options = review_options.skip(skip.unwrap_or(game.record.given_moves));
        let review = review::analyze(engine, &game.record.game, &review_options, &stop, |_| {
            left -= 1;
            bar.inc(1);
        });
        bar.inc(left);
        anyhow::Ok((game, review))
    };
    let (mut errors, mut done) = (InputErrors::default(), 0);
    let finished = Batch::new(&options, &stop, read).run(work, |result| {
        let emitted = bar.suspend(|| errors.check(result).map(|(game, review)| emit(game, review)));
        done += u64::from(emitted.is_some());
        bar.set_message(format!("{done} done"));
        anyhow::Ok(emitted.transpose().map(drop)?)
    });
    bar.finish_and_clear();
    finished?;
    Ok(match stop.is_raised() {
        true => Err(Interrupted.into()),
        false => errors.finish().and_then(|()| input::check_filter(&selection.filter())),
    })
}

/// The bar's measure of a game.
fn positions(game: &anyhow::Result<ChosenGame>) -> u64 {
    game.as_ref().map_or(0, |game| game.record.game.turns().len() as u64 + 1)
}

/// A bar on a terminal, and whether its length is being found by a second reading of the files.
fn progress_bar(selection: &Selection) -> anyhow::Result<(ProgressBar, bool)> {
    let bar =
        progress::progress_bar(&selection.files, "{bar:30} {percent:>3}%  {eta} left  {msg}")?;
    let is_file = |path: &PathBuf| path != Path::new("-") && path.is_file();
    let counted = !bar.is_hidden() && selection.files.iter().all(is_file);
    if counted {
        let (bar, selection) = (bar.clone(), selection.clone());
        std::thread::spawn(move || selection.games().for_each(|it| bar.inc_length(positions(&it))));
    }
    Ok((bar, counted))
}
