//! `antumbra explore`.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use antumbra_core::board::Color;
use antumbra_core::engine::Engine;
use antumbra_core::game::Game;
use antumbra_study::explore::{
    Explorer, ListedGame, PlayerJson, PlayerList, PlayerReport, TooManyBranches,
};
use antumbra_study::json;
use antumbra_study::wording::list;
use anyhow::anyhow;

use super::filters::{self, FilterArgs};
use super::options::{EngineArgs, StyleArgs};
use super::values::whole_number;
use crate::input::{self, ChosenGame, InputErrors, Selection};
use crate::report::{explore, progress};
use crate::system::interrupt::{CtrlC, Interrupted};

/// Show what was played in some games, as an opening tree
///
/// Mirror images and transpositions are merged. With --player it is a report on that player: their
/// lines and results with each colour, and the mistakes that they repeat.
#[derive(clap::Args)]
pub(super) struct ExploreArgs {
    /// Games in any format: files, folders, or `-` for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Begin after these moves, or this named opening
    #[arg(long, value_name = "MOVES", value_parser = filters::line)]
    line: Option<Game>,
    /// How deep the tree goes [default: 4, or 10 with --player]
    #[arg(long, value_name = "N", value_parser = whole_number(0..=120_usize))]
    plies: Option<usize>,
    /// Leave out moves with fewer games [default: 1, but a report in words leaves out rare lines]
    #[arg(long, value_name = "N", value_parser = whole_number(1..=u32::MAX))]
    min_games: Option<u32>,
    /// List the games that reach the line, instead
    #[arg(long, visible_alias = "games")]
    list: bool,
    /// List the players, instead
    #[arg(long, conflicts_with = "list")]
    players: bool,
    #[command(flatten)]
    style: StyleArgs,
    #[command(flatten)]
    filters: FilterArgs,
}

pub(super) fn run(args: &ExploreArgs, engine: &EngineArgs) -> anyhow::Result<()> {
    let selection = args.filters.select(&args.files, engine.encoding)?;
    let (line, style) = (args.line.clone().unwrap_or_default(), args.style.text());
    let has_player = args.filters.player.is_some();
    let plies = args.plies.unwrap_or(if has_player { 10 } else { 4 });
    let mut explorer = Explorer::new(&line, if args.list || args.players { 0 } else { plies });
    let (mut players, mut report) = (PlayerList::default(), PlayerReport::new(&line, plies));
    let out = &mut BufWriter::new(io::stdout().lock());
    let mut errors = InputErrors::default();
    for ChosenGame { origin, record, sides } in selection.games().filter_map(|it| errors.check(it))
    {
        let is_reached = explorer.add(&record);
        match (args.list, args.players) {
            (true, _) | (_, true) if !is_reached => {}
            (true, _) => {
                let game = ListedGame::new(&record, origin.source, origin.number);
                if args.style.json {
                    json::write_line(out, &game)
                } else {
                    writeln!(out, "{game}")
                }?;
            }
            (_, true) => players.add(&record),
            _ if has_player => report.add(&record, sides),
            _ => {}
        }
    }
    if errors.has_only_errors() {
        return errors.finish();
    }
    out.flush()?;
    input::check_filter(&selection.filter())?;
    let tree = || {
        anyhow::Ok(
            explorer
                .tree(&engine.options_with_book()?.0.book, args.min_games.unwrap_or(1))
                .map_err(too_large)?,
        )
    };
    match (args.players, args.style.json) {
        _ if args.list && explorer.games() == 0 => log::warn!("no game reaches that position"),
        _ if args.list => {}
        (true, true) => players.players().iter().try_for_each(|it| json::write_line(out, it))?,
        (true, false) => explore::write_players(out, &players.players(), style)?,
        _ if has_player => write_report(out, args, &selection, &report, &line, tree, engine)?,
        (false, true) => json::write_line(out, &tree()?)?,
        (false, false) => explore::write_tree(out, &tree()?, &line, style)?,
    }
    out.flush()?;
    errors.finish()
}

fn too_large(error: TooManyBranches) -> anyhow::Error {
    anyhow!("{error}; give fewer --plies, or more --min-games")
}

fn write_report(
    out: &mut dyn Write,
    args: &ExploreArgs,
    selection: &Selection,
    report: &PlayerReport,
    line: &Game,
    tree: impl Fn() -> anyhow::Result<antumbra_study::explore::OpeningTree>,
    engine: &EngineArgs,
) -> anyhow::Result<()> {
    engine.warn_of_playing_level();
    let (limits, stop) = (engine.query(), CtrlC::catch()?.stop());
    let mut engine = Engine::new(&engine.options_with_book()?.0)?;
    let bar = progress::progress_bar(&[], "{spinner} Looking for mistakes. Ctrl-C stops.")?;
    let [black, white] = Color::BOTH.map(|color| {
        let min_games =
            args.min_games.unwrap_or(if args.style.json { 1 } else { report.usual_games(color) });
        report.side(color, min_games, &mut engine, limits, &stop).map_err(too_large)
    });
    bar.finish_and_clear();
    let player = selection.filter().player.map(|name| list(name.matched())).unwrap_or_default();
    match (black?, white?) {
        (black, white) if args.style.json => {
            json::write_line(out, &PlayerJson { tree: tree()?, player, black, white })?
        }
        (black, white) => {
            explore::write_report(out, &player, [&black, &white], line, args.style.text())?
        }
    }
    out.flush()?;
    if stop.is_raised() { Err(Interrupted.into()) } else { Ok(()) }
}
