//! `antumbra book show`.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;

use serde::Serialize;
use serde_json::Value;

use crate::input::{self, InputErrors};
use antumbra_core::board::{Move, Position, Symmetry, Verdict};
use antumbra_core::book::{Book, BookMove, names};
use antumbra_core::record::Record;
use antumbra_study::json;
use antumbra_study::wording::spaced;

/// The moves of a line that fit beside the table.
const LINE_MOVES: usize = 8;

/// Show the book's moves in a position, with their values and names
#[derive(clap::Args)]
pub(super) struct Args {
    /// A list of moves, an opening's name, a board, or a file that holds one game [default: the start]
    #[arg(value_name = "MOVES")]
    moves: Vec<String>,
    /// Add how often each move was played there in these games, and how they ended
    #[arg(long, value_name = "FILE")]
    games: Vec<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// How the games with one move ended, for its player. Unfinished ones count only as games.
#[derive(Clone, Copy, Default, Serialize)]
struct Results {
    games: u64,
    wins: u64,
    draws: u64,
    losses: u64,
}

/// A move that is in the book, in the games, or in both.
struct Row {
    mv: Move,
    known: Option<BookMove>,
    name: Option<&'static str>,
    line: Vec<Move>,
    results: Option<Results>,
}

pub(super) fn run(args: &Args, book: &Book) -> anyhow::Result<()> {
    let game = super::line(&args.moves)?;
    let (position, mut errors, mut played) =
        (game.position(), InputErrors::default(), BTreeMap::new());
    let known = book.moves(position)?;
    for entry in input::stream_games(input::expand_folders(&args.games)?, None) {
        if let Some((_, record)) = errors.check(entry) {
            count(&record, position, &mut played);
        }
    }
    let row = |mv: Move, known| Row {
        mv,
        known,
        name: position.play(mv).ok().and_then(names::of_position),
        line: book.line(position, mv),
        results: (!args.games.is_empty()).then(|| played.get(&mv).copied().unwrap_or_default()),
    };
    let mut others =
        Vec::from_iter(played.keys().filter(|&&mv| known.iter().all(|it| it.mv != mv)));
    others.sort_by_key(|mv| std::cmp::Reverse(played[mv].games));
    let rows = known.iter().map(|it| row(it.mv, Some(*it)));
    let rows = Vec::from_iter(rows.chain(others.into_iter().map(|&mv| row(mv, None))));

    let (name, mut out) = (names::of_game(&game), io::stdout().lock());
    match args.json {
        true => write_json(position, name, book.value(position)?, &rows, &mut out)?,
        false => write_text(position, name, &rows, &mut out)?,
    }
    errors.finish()
}

/// Counts the move that a game made in `position`, or in any image of it.
fn count(record: &Record, position: Position, played: &mut BTreeMap<Move, Results>) {
    let turns = record.game.turns().iter();
    for turn in turns.filter(|turn| turn.before.empties().len() == position.empties().len()) {
        let matches = |&it: &Symmetry| turn.before.board().transformed(it) == position.board();
        let Some(symmetry) = Symmetry::ALL.into_iter().find(matches) else { continue };
        let mv = turn.mv.square().map_or(Move::Pass, |square| symmetry.square(square).into());
        let results = played.entry(mv).or_default();
        results.games += 1;
        match record.result().map(|ending| ending.winner) {
            Some(Some(winner)) if winner == turn.before.side_to_move() => results.wins += 1,
            Some(Some(_)) => results.losses += 1,
            Some(None) => results.draws += 1,
            None => {}
        }
    }
}

fn write_text(
    position: Position,
    name: Option<&str>,
    rows: &[Row],
    out: &mut impl Write,
) -> io::Result<()> {
    let (side, name) = (position.side_to_move(), name.map(|name| format!("{name}. ")));
    write!(out, "{}", name.unwrap_or_default())?;
    match rows.first().and_then(|row| row.known) {
        _ if position.is_over() => writeln!(out, "The game is over.")?,
        Some(_) => writeln!(out, "{side} to move. Values are final margins for {side}.")?,
        None => writeln!(out, "{side} to move. The position is not in the book.")?,
    }
    let Some(first) = rows.first() else { return Ok(()) };
    let heads = first.results.map_or("", |_| "   Games    Won  Drawn   Lost");
    writeln!(out, "Move   Value  Depth{heads}  Line")?;
    for row in rows {
        let (value, depth) = row.known.map_or_else(Default::default, |known| {
            let exact = known.verdict.exact().map(|_| "exact".to_owned());
            (known.verdict.to_string(), exact.unwrap_or_else(|| known.depth.to_string()))
        });
        write!(out, "{:4} {value:>7} {depth:>6}", row.mv.to_string())?;
        if let Some(Results { games, wins, draws, losses }) = row.results {
            write!(out, " {games:7} {wins:6} {draws:6} {losses:6}")?;
        }
        let line = match row.known {
            Some(known) if known.leaves_book => "leaves the book".to_owned(),
            Some(_) => spaced(&row.line[..row.line.len().min(LINE_MOVES)]),
            None => "not in the book".to_owned(),
        };
        writeln!(out, "  {line}{}", row.name.map(|name| format!(" ({name})")).unwrap_or_default())?;
    }
    Ok(())
}

#[derive(Serialize)]
struct Report<'a> {
    position: String,
    name: Option<&'a str>,
    score: Option<Value>,
    moves: Vec<Entry>,
}

#[derive(Serialize)]
struct Entry {
    #[serde(rename = "move")]
    mv: String,
    score: Option<Value>,
    exact: bool,
    depth: Option<u32>,
    leaves_book: bool,
    name: Option<&'static str>,
    pv: Vec<String>,
    #[serde(flatten)]
    results: Option<Results>,
}

fn write_json(
    position: Position,
    name: Option<&str>,
    value: Option<Verdict>,
    rows: &[Row],
    out: &mut impl Write,
) -> io::Result<()> {
    let discs = |verdict: Verdict| json::discs(verdict.eval());
    let entry = |row: &Row| Entry {
        mv: row.mv.to_string(),
        score: row.known.map(|known| discs(known.verdict)),
        exact: row.known.is_some_and(|known| known.verdict.exact().is_some()),
        depth: row.known.map(|known| known.depth),
        leaves_book: row.known.is_none_or(|known| known.leaves_book),
        name: row.name,
        pv: json::moves(&row.line),
        results: row.results,
    };
    let (score, moves) = (value.map(discs), rows.iter().map(entry).collect());
    json::write_line(out, &Report { position: position.to_string(), name, score, moves })
}
