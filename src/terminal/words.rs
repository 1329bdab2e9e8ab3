//! What the game says: moves, refusals, results, and the board read aloud.

use std::fmt::Display;
use std::time::{Duration, SystemTime};

use super::look::Look;
use super::saves::Saved;
use super::table::{Players, Table};
use antumbra_core::board::{Bitboard, Color, IllegalMove, Move, Position, Square, Verdict};
use antumbra_core::book::names;
use antumbra_core::engine::Line;
use antumbra_core::game::{Outcome, Turn};
use antumbra_study::wording::count;

/// `a`, `a and b`, or `a, b and c`.
pub(super) fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}

/// The start of what was typed, to be quoted back.
pub(super) fn quoted(text: &str, look: &Look) -> String {
    const MOST: usize = 30;
    let shown = |c: char| if c.is_ascii() || look.can.unicode { c } else { '?' };
    let head: String = text.chars().take(MOST).map(shown).collect();
    format!("\"{head}{}\"", if text.chars().nth(MOST).is_some() { "..." } else { "" })
}

/// Who has a colour, unless people have both.
pub(super) fn player(table: &Table, color: Color) -> Option<String> {
    Some(if table.players.machine()? == color { level(table) } else { "you".to_owned() })
}

pub(super) fn level(table: &Table) -> String {
    format!("{}{}", if table.level.is_named() { "" } else { "level " }, table.level)
}

pub(super) fn players(table: &Table, look: &Look) -> String {
    match table.players {
        Players::Person(color) => {
            format!("You are {}, against {}.", look.full_name(color), level(table))
        }
        Players::Two => "Pass and play: two people take turns.".to_owned(),
    }
}

/// What was played, and whose turn it is or how the game ended.
pub(super) fn status(table: &Table, turns: &[Turn], look: &Look) -> String {
    let position = table.position();
    let mut sentences: Vec<_> = turns.iter().map(|turn| announce(turn, look)).collect();
    if look.settings.screen_reader && !position.is_over() {
        let [black, white] = Color::BOTH.map(|color| position.discs(color).len());
        sentences.push(format!("Black {black}, White {white}."));
    }
    let mover = look.name(position.side_to_move());
    sentences.push(match table.game().outcome() {
        Some(outcome) => result(table, outcome, look),
        None if table.players == Players::Two || table.is_machines_turn() => {
            format!("{mover} to move.")
        }
        None => format!("{mover} to move: your turn."),
    });
    let reached = turns.iter().filter_map(|turn| turn.before.play(turn.mv).ok());
    sentences
        .extend(reached.rev().find_map(names::of_position).map(|it| format!("Opening: {it}.")));
    sentences.join(" ")
}

fn announce(turn: &Turn, look: &Look) -> String {
    let mover = look.name(turn.before.side_to_move());
    match turn.mv {
        Move::Pass => format!("{mover} has no move and passes."),
        Move::Play(square) if look.settings.screen_reader => {
            format!("{mover} played {square}, flipping {}.", list(turn.before.flips(square)))
        }
        Move::Play(square) => format!("{mover} played {square}."),
    }
}

fn result(table: &Table, outcome: Outcome, look: &Look) -> String {
    let position = table.position();
    let first = outcome.winner().unwrap_or(Color::Black);
    let [more, fewer] = [first, !first].map(|color| position.discs(color).len());
    let mut text = match outcome.winner() {
        Some(winner) => format!("Game over: {} wins {more}-{fewer}", look.name(winner)),
        None => format!("Game over: a draw, {more}-{fewer}"),
    };
    if !position.empties().is_empty() {
        let why = match fewer {
            0 if more > 0 => format!("{} was wiped out", look.name(!first)),
            _ => "neither side can move".to_owned(),
        };
        let scored = format!("{}-{}", outcome.points(first), outcome.points(!first));
        text += &format!(", scored {scored}. It ended early: {why}");
    }
    let won = outcome.winner().is_some_and(|winner| table.players == Players::Person(winner));
    text + if won { ". You win!" } else { "." }
}

pub(super) fn legal_moves(position: Position) -> String {
    match position.legal_squares() {
        Bitboard::EMPTY => "There are no legal moves: the game is over.".to_owned(),
        squares => {
            let mut names: Vec<_> = squares.map(|square| square.to_string()).collect();
            names.sort();
            format!("Legal moves: {}.", names.join(", "))
        }
    }
}

pub(super) fn refusal(why: IllegalMove, position: Position) -> String {
    let reason = match why {
        IllegalMove::GameOver => return "The game is over. Type new, undo or review.".to_owned(),
        IllegalMove::Taken(square) => format!("You cannot play {square}: that square is taken"),
        IllegalMove::NotAdjacent(square) => {
            format!("You cannot play {square}: it touches no opposing disc")
        }
        IllegalMove::NoLine(square) => format!(
            "You cannot play {square}: no line of opposing discs from it ends in a disc of yours"
        ),
        IllegalMove::NeedlessPass => "You cannot pass while you have a move".to_owned(),
        other => format!("You cannot play that: {other}"),
    };
    format!("{reason}.\n{}", legal_moves(position))
}

/// One square: its name, what is on it, and whether it can be played.
pub(super) fn square(position: Position, square: Square) -> String {
    let answer = match position.flips(square) {
        Bitboard::EMPTY => "you cannot play there".to_owned(),
        flips => format!("you can play there, flipping {}", list(flips)),
    };
    format!("{square}: {}, {answer}.", contents(position, square))
}

fn contents(position: Position, square: Square) -> &'static str {
    position.disc_at(square).map_or("empty", Color::name)
}

/// A row or a column, square by square.
pub(super) fn squares(position: Position, title: &str, squares: Bitboard) -> String {
    let read = |square| {
        let playable = position.legal_squares().contains(square);
        let answer = if playable { ", you can play there" } else { "" };
        format!("{square} {}{answer}", contents(position, square))
    };
    format!("{title}: {}.", squares.map(read).collect::<Vec<_>>().join("; "))
}

/// The row with this index, counted from 0.
pub(super) fn row(position: Position, row: usize) -> String {
    let members = Square::ALL.into_iter().filter(|square| square.row() == row);
    squares(position, &format!("Row {}", row + 1), members.collect())
}

/// The column with this index, counted from 0.
pub(super) fn column(position: Position, column: usize) -> String {
    let members = Square::ALL.into_iter().filter(|square| square.column() == column);
    squares(position, &format!("Column {}", char::from(b'a' + column as u8)), members.collect())
}

pub(super) fn hints(lines: &[Line]) -> String {
    let score = |line: &Line| match line.verdict {
        Verdict::Proven(discs) => format!("{} {discs}", line.mv),
        other => format!("{} {:+.1}", line.mv, (other.eval().discs() * 10.0).round() / 10.0 + 0.0),
    };
    let exact = lines.iter().all(|line| line.verdict.exact().is_some());
    let scores = lines.iter().map(score).collect::<Vec<_>>().join(", ");
    format!(
        "Best moves: {scores} ({} final lead in discs).",
        if exact { "exact" } else { "estimated" }
    )
}

/// A line in the list of games.
pub(super) fn saved_game(game: &Saved) -> String {
    let table = &game.table;
    let players = match table.players {
        Players::Person(color) => format!("{color} against {}", level(table)),
        Players::Two => "pass and play".to_owned(),
    };
    let [black, white] = Color::BOTH.map(|color| table.position().discs(color).len());
    let state =
        if table.position().is_over() { "finished".into() } else { count(table.played(), "move") };
    let age = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().saturating_sub(game.time);
    format!("Game {}: {players}, {state}, {black}-{white}, {}", game.number, ago(age))
}

fn ago(age: Duration) -> String {
    let units = [(86_400, "day"), (3_600, "hour"), (60, "minute")];
    match units.into_iter().find(|&(seconds, _)| age.as_secs() >= seconds) {
        Some((seconds, unit)) => format!("{} ago", count((age.as_secs() / seconds) as usize, unit)),
        None => "just now".to_owned(),
    }
}
