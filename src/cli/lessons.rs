//! `antumbra puzzles`, `drill` and `tutorial`.

use std::io;
use std::path::PathBuf;
use std::time::SystemTime;

use antumbra_core::engine::Engine;
use antumbra_core::engine::batch::Batch;
use antumbra_study::json;
use antumbra_study::lessons::{
    Difficulty, PUZZLES, PuzzleGame, PuzzleJson, PuzzleSearch, Repertoire, puzzles_in,
};
use antumbra_study::progress::Progress;

use super::filters::FilterArgs;
use super::options::EngineArgs;
use super::play::SettingArgs;
use super::reviewing::{self, GameJob};
use super::serve;
use super::values::whole_number;
use crate::input::{self, ChosenGame, InputErrors, Selection};
use crate::system::interrupt::{CtrlC, Interrupted};
use crate::terminal::{self, LessonRequest, PlayOptions};

/// The most games that one sitting looks through.
const MAX_GAMES: usize = 5000;

/// Solve positions in which one move was clearly best, and was missed
///
/// They come from the files, or else from your own games, or else from self-play. One that you
/// miss comes back in a later run.
#[derive(clap::Args)]
pub(super) struct PuzzlesArgs {
    /// Games in any format: files, folders, or `-` for standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// How many [default: 10, but with --json all that the games have]
    #[arg(long, value_name = "N", value_parser = whole_number(1..=usize::MAX))]
    count: Option<usize>,
    /// Only the easy, medium or hard ones
    #[arg(long)]
    difficulty: Option<Difficulty>,
    /// Print one JSON object for each, and pose none
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    filters: FilterArgs,
    #[command(flatten)]
    settings: SettingArgs,
}

/// Be asked for the moves of your own opening lines
///
/// A line is for the side of --as or --player, or else for the side that makes its last move.
/// Variations count too. Each position comes back at growing intervals, and a miss in the next run.
#[derive(clap::Args)]
pub(super) struct DrillArgs {
    /// The repertoire: files or folders of games in any format
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    filters: FilterArgs,
    #[command(flatten)]
    settings: SettingArgs,
}

/// Learn the rules and the first ideas, in a few positions to play
#[derive(clap::Args)]
pub(super) struct TutorialArgs {
    #[command(flatten)]
    settings: SettingArgs,
}

fn teach(lesson: LessonRequest, settings: &SettingArgs, engine: &EngineArgs) -> anyhow::Result<()> {
    let play = PlayOptions { lesson: Some(lesson), ..PlayOptions::default() };
    terminal::run(
        play,
        |it| settings.adjust(it),
        engine.options_with_book()?.0,
        Box::new(serve::stdin_lines()),
    )
}

pub(super) fn tutorial(args: &TutorialArgs, engine: &EngineArgs) -> anyhow::Result<()> {
    teach(LessonRequest::Tutorial, &args.settings, engine)
}

pub(super) fn drill(args: &DrillArgs, engine: &EngineArgs) -> anyhow::Result<()> {
    let selection = args.filters.select(&args.files, engine.encoding)?;
    let (mut repertoire, mut errors) = (Repertoire::default(), InputErrors::default());
    for game in selection.games().filter_map(|game| errors.check(game)) {
        repertoire.add(&game.record, game.sides)?;
    }
    errors.finish()?;
    input::check_filter(&selection.filter())?;
    teach(LessonRequest::Repertoire(repertoire), &args.settings, engine)
}

fn puzzle_game(ChosenGame { origin, record, sides }: ChosenGame) -> PuzzleGame {
    PuzzleGame::new(record, sides, origin.source.place(origin.number))
}

pub(super) fn puzzles(args: &PuzzlesArgs, engine: &EngineArgs) -> anyhow::Result<()> {
    let mut selection = args.filters.select_or_own(&args.files, engine.encoding)?;
    selection.stored.reverse();
    let (self_play, difficulty) = (args.files.is_empty(), args.difficulty);
    if args.json && (!self_play || !selection.stored.is_empty()) {
        return list_puzzles(args, &selection, engine);
    }
    let mut errors = InputErrors::default();
    let games = selection.games().filter_map(|game| errors.check(game));
    let games = games.take(MAX_GAMES).map(puzzle_game).collect();
    if errors.has_only_errors() {
        return errors.finish();
    }
    input::check_filter(&selection.filter())?;
    let (count, progress, now) =
        (args.count.unwrap_or(PUZZLES), Progress::default(), SystemTime::now());
    let search = PuzzleSearch { games, self_play, count, difficulty, progress, now };
    if args.json {
        let puzzles = search.run(&mut Engine::new(&engine.options())?, &CtrlC::catch()?.stop());
        puzzles
            .iter()
            .try_for_each(|it| json::write_line(&mut io::stdout(), &PuzzleJson::from(it)))?;
    } else {
        teach(LessonRequest::Puzzles(search), &args.settings, engine)?;
    }
    errors.finish()
}

/// Prints the puzzles of each game as they are found.
fn list_puzzles(
    args: &PuzzlesArgs,
    selection: &Selection,
    engine: &EngineArgs,
) -> anyhow::Result<()> {
    let (options, stop) = (engine.options(), CtrlC::catch()?.stop());
    let (reader, threads) = (selection.clone(), options.threads.get());
    let work = |engine: &mut Engine, job: GameJob| {
        anyhow::Ok(puzzles_in(engine, &puzzle_game(job.game?), &stop))
    };
    let (mut errors, mut left) = (InputErrors::default(), args.count.unwrap_or(usize::MAX));
    Batch::new(&options, &stop, move || reviewing::jobs(reader.games(), threads)).run(
        work,
        |found| {
            let puzzles = errors.check(found).into_iter().flatten();
            for puzzle in puzzles
                .filter(|it| args.difficulty.is_none_or(|wanted| wanted == it.difficulty))
                .take(left)
            {
                json::write_line(&mut io::stdout(), &PuzzleJson::from(&puzzle))?;
                left -= 1;
            }
            if left == 0 {
                stop.raise();
            }
            anyhow::Ok(())
        },
    )?;
    if stop.is_raised() && left > 0 {
        return Err(Interrupted.into());
    }
    errors.finish()?;
    input::check_filter(&selection.filter())
}
