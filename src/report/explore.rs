//! The opening tree, the report on a player, and the list of players.

use std::collections::HashSet;
use std::io::{self, Write};

use antumbra_core::board::{Board, Color, Move, Position};
use antumbra_core::game::Game;
use antumbra_core::record::printable;
use antumbra_study::explore::{Branch, Habit, OpeningTree, PlayerGames, SideReport};
use antumbra_study::wording::{count, spaced};

use super::lines;
use super::style::{RESULTS_HEADER, TextStyle, results_cells, results_words, signed};

/// The most mistakes that are shown for each colour.
const MISTAKES: usize = 4;

struct TreeWriter<'a> {
    out: &'a mut dyn Write,
    style: TextStyle,
    line: &'a Game,
    /// The side that every figure is for; by default, each move's player.
    side: Option<Color>,
    /// The canonical boards whose moves have been written.
    written: HashSet<Board>,
}

impl TreeWriter<'_> {
    fn write(&mut self, moves: &[Branch]) -> io::Result<()> {
        if self.style != TextStyle::Words && !moves.is_empty() {
            writeln!(self.out, "{RESULTS_HEADER}   Book  Move")?;
        }
        self.write_branches(self.line.position(), moves, &mut Vec::new())
    }

    fn write_branches(
        &mut self,
        position: Position,
        moves: &[Branch],
        before: &mut Vec<Move>,
    ) -> io::Result<()> {
        let mover = position.side_to_move();
        let is_turned = self.side == Some(!mover);
        let number =
            self.line.squares().count() + before.iter().filter(|&&mv| mv != Move::Pass).count() + 1;
        for branch in moves {
            let results = if is_turned { branch.results.reversed() } else { branch.results };
            let book = branch
                .score
                .as_ref()
                .and_then(|it| it.as_f64())
                .map(|it| if is_turned { -it } else { it });
            let (mv, name) =
                (branch.mv, branch.name.map(|name| format!(" ({name})")).unwrap_or_default());
            let next = position.play(mv).unwrap_or(position);
            let transposes =
                !branch.moves.is_empty() && !self.written.insert(next.canonical_board());
            let name = name + if transposes { ", as above" } else { "" };
            if self.style == TextStyle::Words {
                let after = if before.is_empty() {
                    String::new()
                } else {
                    format!("After {}, ", spaced(before))
                };
                let book =
                    book.map(|_| format!(", book value {}", signed(book))).unwrap_or_default();
                writeln!(
                    self.out,
                    "{after}{mover} {mv}{name}: {}{book}.",
                    results_words(&results)
                )?;
            } else {
                let start = format!(
                    "{}{:>7}  {}",
                    results_cells(&results),
                    signed(book),
                    " ".repeat(before.len())
                );
                lines::write_text(self.out, &start, &format!("{number}.{mv}{name}"))?;
            }
            before.push(mv);
            self.write_branches(next, if transposes { &[] } else { &branch.moves }, before)?;
            before.pop();
        }
        Ok(())
    }
}

fn after(line: &Game) -> String {
    match Vec::from_iter(line.turns().iter().map(|turn| turn.mv)) {
        moves if moves.is_empty() => String::new(),
        moves => format!(" after {}", spaced(&moves)),
    }
}

pub(crate) fn write_tree(
    out: &mut dyn Write,
    tree: &OpeningTree,
    line: &Game,
    style: TextStyle,
) -> io::Result<()> {
    let name = tree.name.map(|name| format!(" ({name})")).unwrap_or_default();
    let whose = if tree.moves.is_empty() { "" } else { " Each move's figures are for its player." };
    lines::write_text(
        out,
        "",
        &format!("{}{}{name}.{whose}", count(tree.games, "game"), after(line)),
    )?;
    TreeWriter { out, style, line, side: None, written: HashSet::new() }.write(&tree.moves)
}

/// The trees come first, so that a screen is left with the results and the mistakes.
pub(crate) fn write_report(
    out: &mut dyn Write,
    player: &str,
    sides: [&SideReport; 2],
    line: &Game,
    style: TextStyle,
) -> io::Result<()> {
    let (player, sides) = (printable(player), || Color::BOTH.into_iter().zip(sides));
    for (color, side) in sides().filter(|(_, side)| !side.moves.is_empty()) {
        let rare = if side.min_games > 1 {
            format!(", in {} games or more", side.min_games)
        } else {
            String::new()
        };
        lines::write_text(
            out,
            "",
            &format!("Lines of {player} as {color}{}{rare}. Figures are for {color}.", after(line)),
        )?;
        TreeWriter { out, style, line, side: Some(color), written: HashSet::new() }
            .write(&side.moves)?;
        writeln!(out)?;
    }
    let has_games = sides().any(|(_, side)| side.results.games > 0);
    for (color, side) in sides().filter(|(_, side)| side.results.games > 0 || !has_games) {
        lines::write_text(
            out,
            "",
            &format!("{player} as {color}: {}.", results_words(&side.results)),
        )?;
        side.mistakes
            .iter()
            .take(MISTAKES)
            .try_for_each(|it| lines::write_text(out, "  ", &mistake(it)))?;
        if side.mistakes.is_empty() && side.results.games > 1 {
            writeln!(out, "  No mistake is repeated.")?;
        }
    }
    Ok(())
}

fn mistake(habit: &Habit) -> String {
    let Habit { mv, best, results, .. } = habit;
    let (times, loss) = (results.games, habit.loss.as_f64().unwrap_or_default());
    let name = habit.name.map(|name| format!(" ({name})")).unwrap_or_default();
    format!(
        "Plays {mv} ({times} times), {loss:.1} discs worse than {best}, after {}{name}.",
        habit.line.concat()
    )
}

pub(crate) fn write_players(
    out: &mut dyn Write,
    players: &[PlayerGames],
    style: TextStyle,
) -> io::Result<()> {
    match style {
        _ if players.is_empty() => return writeln!(out, "No game names a player."),
        TextStyle::Words => {}
        _ => writeln!(out, "{RESULTS_HEADER}  Player")?,
    }
    players.iter().try_for_each(|PlayerGames { name, results }| match style {
        TextStyle::Words => writeln!(out, "{}: {}.", printable(name), results_words(results)),
        _ => writeln!(out, "{}  {}", results_cells(results), printable(name)),
    })
}
