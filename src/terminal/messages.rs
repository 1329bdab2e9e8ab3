//! What the game says: moves, refusals, results, and the board read aloud.

use std::time::Duration;

use antumbra_core::board::{Bitboard, Color, IllegalMove, Move, Position, Square};
use antumbra_core::book::names;
use antumbra_core::engine::{Level, Line};
use antumbra_core::game::{Outcome, Turn};
use antumbra_core::record::printable;
use antumbra_study::lessons::LessonKind;
use antumbra_study::session::{GameState, Players, Refusal, Variation};
use antumbra_study::wording::{count, list, score, spaced};

use super::appearance::Appearance;
use crate::saves::game_store::StoredGame;

pub(super) const NO_MOVES: &str = "There are no legal moves: the game is over.";

/// The start of what was typed, to be quoted back.
pub(super) fn quoted(text: &str, appearance: &Appearance) -> String {
    const MOST: usize = 30;
    let shown = |c: char| if c.is_ascii() || appearance.caps.unicode { c } else { '?' };
    let head: String = text.chars().take(MOST).map(shown).collect();
    format!("\"{head}{}\"", if text.chars().nth(MOST).is_some() { "..." } else { "" })
}

/// A name from somebody else's game, safe for a terminal and short enough for a line.
fn recorded_name(state: &GameState, color: Color) -> Option<String> {
    Some(printable(state.attribution()?.name(color)?).chars().take(40).collect())
}

/// `North against South`, if the game is somebody else's.
fn recorded_players(state: &GameState) -> Option<String> {
    let name = |color: Color| recorded_name(state, color).unwrap_or_else(|| color.to_string());
    state.attribution().map(|_| Color::BOTH.map(name).join(" against "))
}

/// Who has a colour, unless nameless people have both.
pub(super) fn player(state: &GameState, color: Color) -> Option<String> {
    if state.attribution().is_some() {
        return recorded_name(state, color);
    }
    Some(if state.players.machine()? == color { level(state) } else { "you".to_owned() })
}

pub(super) fn level(state: &GameState) -> String {
    level_name(state.level())
}

pub(super) fn level_name(level: Level) -> String {
    format!("{}{level}", if level.is_named() { "" } else { "level " })
}

pub(super) fn players(state: &GameState, appearance: &Appearance) -> String {
    match state.players {
        Players::Person(color) => {
            let how = if state.chosen_level() == Level::Adaptive { " (adaptive)" } else { "" };
            format!("You are {}, against {}{how}.", appearance.full_name(color), level(state))
        }
        Players::Two => match recorded_players(state) {
            Some(names) if state.is_over() => format!("{names}."),
            Some(names) => format!("{names}. To play on against the machine, type swap."),
            None => "Pass and play: two people take turns.".to_owned(),
        },
    }
}

/// What was played, and whose turn it is or how the game ended.
pub(super) fn status(state: &GameState, turns: &[Turn], appearance: &Appearance) -> String {
    let position = state.position();
    let mut sentences: Vec<_> = turns.iter().map(|turn| announce(turn, appearance)).collect();
    if appearance.settings.screen_reader && !position.is_over() {
        let [black, white] = Color::BOTH.map(|color| position.discs(color).len());
        sentences.push(format!("Black {black}, White {white}."));
    }
    let mover = appearance.name(position.side_to_move());
    sentences.push(match (state.game().outcome(), state.resigner()) {
        (Some(outcome), _) => result(state, outcome, appearance),
        (_, Some(loser)) => {
            let [loser, winner] = [loser, !loser].map(|color| appearance.name(color));
            format!("Game over: {loser} resigned, and {winner} wins.")
        }
        _ if state.players == Players::Two || state.is_machines_turn() => {
            format!("{mover} to move.")
        }
        _ => format!("{mover} to move: your turn."),
    });
    let reached = turns.iter().filter_map(|turn| turn.before.play(turn.mv).ok());
    sentences
        .extend(reached.rev().find_map(names::of_position).map(|it| format!("Opening: {it}.")));
    sentences.extend(
        Some(state.comment()).filter(|it| !it.is_empty()).map(|it| format!("Comment: {it}")),
    );
    sentences.join(" ")
}

fn announce(turn: &Turn, appearance: &Appearance) -> String {
    let mover = appearance.name(turn.before.side_to_move());
    match turn.mv {
        Move::Pass => format!("{mover} has no move and passes."),
        Move::Play(square) if appearance.settings.screen_reader => {
            format!("{mover} played {square}, flipping {}.", list(turn.before.flips(square)))
        }
        Move::Play(square) => format!("{mover} played {square}."),
    }
}

fn result(state: &GameState, outcome: Outcome, appearance: &Appearance) -> String {
    let position = state.position();
    let first = outcome.winner().unwrap_or(Color::Black);
    let [more, fewer] = [first, !first].map(|color| position.discs(color).len());
    let mut text = match outcome.winner() {
        Some(winner) => format!("Game over: {} wins {more}-{fewer}", appearance.name(winner)),
        None => format!("Game over: a draw, {more}-{fewer}"),
    };
    if !position.empties().is_empty() {
        let why = match fewer {
            0 if more > 0 => format!("{} was wiped out", appearance.name(!first)),
            _ => "neither side can move".to_owned(),
        };
        let scored = format!("{}-{}", outcome.points(first), outcome.points(!first));
        text += &format!(", scored {scored}. It ended early: {why}");
    }
    let won = outcome.winner().is_some_and(|winner| state.players == Players::Person(winner));
    text + if won { ". You win!" } else { "." }
}

pub(super) fn legal_moves(position: Position) -> String {
    match position.legal_squares() {
        Bitboard::EMPTY => NO_MOVES.to_owned(),
        squares => {
            let mut names: Vec<_> = squares.map(|square| square.to_string()).collect();
            names.sort();
            format!("Legal moves: {}.", names.join(", "))
        }
    }
}

pub(super) fn refusal(refusal: Refusal) -> String {
    match refusal {
        Refusal::Illegal(why, position) => illegal_move(why, position),
        Refusal::NothingToUndo => "There is no move of yours to undo.".into(),
        Refusal::NothingToRedo => "There is no move to redo.".into(),
        Refusal::PastTheEnd(length) => {
            format!("This line has {}, so goto takes 0 to {length}.", count(length, "move"))
        }
        Refusal::NoMachine => {
            "The machine has no side in pass and play. Type go to have it move.".into()
        }
        Refusal::NothingToReview => "There are no moves to review yet.".into(),
        Refusal::NothingToDrill(color) => format!(
            "The book has nothing to ask {color} there. The command antumbra book grow adds to it."
        ),
        Refusal::EmptyRepertoire => "The repertoire has no move to ask about.".into(),
        Refusal::NoPuzzles => "There is no new puzzle in those games, and none is due.".into(),
        Refusal::InLesson => "Type a square, hint to be told the move, next, or stop.".into(),
        Refusal::Answered => "Press Enter to go on, or type stop.".into(),
        Refusal::NoSuchMove(length) => format!("This game has {}.", count(length, "move")),
        Refusal::NoSuchVariation(variations) => {
            format!("This game has {}.", count(variations, "variation"))
        }
        Refusal::NotInVariation => "This is the game itself, and no variation.".into(),
        Refusal::Busy => "The machine is still thinking.".into(),
    }
}

fn illegal_move(why: IllegalMove, position: Position) -> String {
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

/// Moves and their scores, after a title.
pub(super) fn scores(title: &str, lines: &[Line]) -> String {
    let scores =
        Vec::from_iter(lines.iter().map(|line| format!("{} {}", line.mv, score(line.verdict))));
    let exact = lines.iter().all(|line| line.verdict.exact().is_some());
    format!(
        "{title}: {} ({} final lead in discs).",
        scores.join(", "),
        if exact { "exact" } else { "estimated" }
    )
}

/// A hint's move, and the play that is expected after it.
pub(super) fn expected_play(line: &Line) -> String {
    const MOVES: usize = 12;
    format!("Line ({}): {}", score(line.verdict), spaced(&line.pv[..line.pv.len().min(MOVES)]))
}

/// How far into its line the game stands.
pub(super) fn place_in_line(state: &GameState) -> String {
    let mut place = format!("Now at move {} of {}.", state.played(), state.length());
    if state.branch_point().is_some() {
        place += " This is a variation: return goes back to the game.";
    }
    if state.is_machines_turn() {
        place += " The machine is waiting: type go, or type a move for it.";
    }
    place
}

pub(super) const BRANCHED: &str =
    "This is a variation. Type return to go back to the game, or keep to replace it.";

pub(super) fn returned(left_at: Option<usize>) -> String {
    let fork =
        left_at.map(|moves| format!(" To see where the variation began, type goto {moves}."));
    format!("Back in the game.{}", fork.unwrap_or_default())
}

/// A line in the list of variations.
pub(super) fn variation(number: usize, Variation { path, shared }: &Variation) -> String {
    let moves = Vec::from_iter(path[*shared..].iter().map(|&square| square.into()));
    format!("Variation {number}, from move {}: {}", shared + 1, spaced(&moves))
}

pub(super) fn lesson_name(kind: LessonKind) -> &'static str {
    match kind {
        LessonKind::Drill => "drill",
        LessonKind::Puzzles => "puzzle",
        LessonKind::Tutorial => "tutorial",
    }
}

pub(super) fn lesson_ended(kind: LessonKind, right: usize, asked: usize) -> String {
    let what = if kind == LessonKind::Puzzles {
        "puzzles are".to_owned()
    } else {
        format!("{} is", lesson_name(kind))
    };
    format!("The {what} over: {right} right of {asked}.")
}

/// A line in the list of games.
pub(super) fn saved_game(game: &StoredGame) -> String {
    let state = &game.state;
    let players = match state.players {
        Players::Person(color) => format!("{color} against {}", level(state)),
        Players::Two => recorded_players(state).unwrap_or_else(|| "pass and play".to_owned()),
    };
    let [black, white] = Color::BOTH.map(|color| state.position().discs(color).len());
    let mut at_end = state.clone();
    at_end.return_to_game();
    let result = at_end.resigner().map_or("finished".to_owned(), |it| format!("{it} resigned"));
    let progress = match state.branch_point() {
        Some(_) if state.is_finished() => format!("{result}, left in a variation"),
        _ if state.is_over() => result,
        _ => count(state.played(), "move"),
    };
    let age = game.time.elapsed().unwrap_or_default();
    format!("Game {}: {players}, {progress}, {black}-{white}, {}", game.number, ago(age))
}

fn ago(age: Duration) -> String {
    let units = [(86_400, "day"), (3_600, "hour"), (60, "minute")];
    match units.into_iter().find(|&(seconds, _)| age.as_secs() >= seconds) {
        Some((seconds, unit)) => format!("{} ago", count((age.as_secs() / seconds) as usize, unit)),
        None => "just now".to_owned(),
    }
}
