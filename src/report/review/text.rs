//! A review as plain text.

use std::io::{self, Write};

use antumbra_core::board::{Color, Position};
use antumbra_core::game::Outcome;
use antumbra_study::review::{Review, ReviewedMove};
use antumbra_study::wording::count;

use crate::report::style::TextStyle;

/// The moves of a better line that fit beside the table in 80 columns.
const LINE_MOVES: usize = 9;

/// Writes the table of moves, the graph and the summary; in words, the summary alone.
pub(crate) fn write(out: &mut dyn Write, review: &Review, style: TextStyle) -> io::Result<()> {
    if review.moves.is_empty() {
        return writeln!(out, "No moves were reviewed.");
    }
    if style != TextStyle::Words {
        write_moves(out, review)?;
        writeln!(out)?;
        style.write_graph(out, review)?;
        writeln!(out)?;
    }
    write_summary(out, review)
}

fn write_moves(out: &mut dyn Write, review: &Review) -> io::Result<()> {
    let is_marked = review.moves.iter().any(|reviewed| reviewed.leaves_book);
    let key = if is_marked { " * leaves the book." } else { "" };
    writeln!(out, "Scores are final margins for Black, after the move.{key}")?;
    writeln!(out, "Move  Side   Played     Score  Best   Loss         Better line")?;
    for reviewed in &review.moves {
        let ReviewedMove { number, color, played, score, loss, .. } = reviewed;
        let exact = if reviewed.is_exact() { "exact" } else { "" };
        let mark = if reviewed.leaves_book { "*" } else { "" };
        let played = format!("{played}{mark}");
        let shown = if reviewed.is_mistake() { LINE_MOVES } else { 0 };
        let line: String = reviewed.best.pv.iter().take(shown).map(|mv| format!(" {mv}")).collect();
        let best = reviewed.best.mv;
        let row = format!(
            "{number:>4}  {color}  {played:<6}  {score:>8}  {best:<4}{loss:>7}  {exact:<6}{line}"
        );
        writeln!(out, "{}", row.trim_end())?;
    }
    Ok(())
}

/// Writes each side's losses, and where the game was decided, as sentences.
pub(super) fn write_summary(out: &mut dyn Write, review: &Review) -> io::Result<()> {
    for color in Color::BOTH {
        let (total, moves) =
            (review.total_loss(color), count(review.moves_of(color).count(), "move"));
        let worst = review.worst(color);
        let then = if worst.is_empty() { "No mistakes." } else { "Worst:" };
        writeln!(out, "{color} lost {total} discs in {moves}. {then}")?;
        for reviewed in worst {
            writeln!(
                out,
                "  {} lost {}; {} was best",
                describe(reviewed),
                reviewed.loss,
                reviewed.best.mv
            )?;
        }
    }
    for sentence in conclusions(review) {
        writeln!(out, "{sentence}")?;
    }
    Ok(())
}

fn opening_sentences(review: &Review) -> impl Iterator<Item = String> {
    let name = review.opening().map(|name| format!("Opening: {name}."));
    let left =
        review.moves.iter().filter(|reviewed| reviewed.leaves_book).map(|reviewed| {
            format!("{} left the book at move {}.", reviewed.color, reviewed.number)
        });
    let left = Some(Vec::from_iter(left).join(" ")).filter(|left| !left.is_empty());
    name.into_iter().chain(left)
}

/// The opening, where the game was decided, and how far the figures can be trusted.
pub(super) fn conclusions(review: &Review) -> Vec<String> {
    let (Some(first), Some(turning_point)) = (review.moves.first(), review.turning_point()) else {
        return Vec::new();
    };
    let state = match (turning_point.leader, review.game.outcome()) {
        (Some(color), Some(_)) => format!("a win for {color}"),
        (None, Some(_)) => "a draw".to_owned(),
        (Some(color), None) => format!("a lead for {color}"),
        (None, None) => "an even game".to_owned(),
    };
    let mut sentences = Vec::from_iter(opening_sentences(review));
    sentences.push(match (turning_point.cause, turning_point.last_change) {
        (Some(reviewed), _) if reviewed.is_exact() => {
            format!("The result, {state}, never changed after {}.", describe(reviewed))
        }
        (Some(reviewed), _) => {
            format!("The result, {state}, seems settled after {}.", describe(reviewed))
        }
        (None, Some(_)) => format!("The result, {state}, cannot be traced to one move."),
        (None, None) => {
            format!("The result, {state}, never changed from move {} on.", first.number)
        }
    });
    sentences.extend(early_end(review.game.position()));
    sentences.push(match review.moves.iter().rev().take_while(|it| it.is_exact()).last() {
        Some(from) if from.ply == first.ply => "Every figure is exact.".to_owned(),
        Some(ReviewedMove { number, empties, .. }) => {
            format!("Figures are exact from move {number} ({empties} empty), and estimates before.")
        }
        None => "The figures are estimates.".to_owned(),
    });
    if !review.complete {
        sentences.push(format!("The review was stopped: it begins at move {}.", first.number));
    }
    sentences
}

/// Why the result differs from the count of discs, if the game ended with empty squares.
pub(super) fn early_end(position: Position) -> Option<String> {
    let outcome = Outcome::of(position).filter(|_| !position.empties().is_empty())?;
    let [black, white] = Color::BOTH.map(|color| position.discs(color).len());
    let why = match outcome.winner() {
        Some(winner) if black.min(white) == 0 => format!("{} was wiped out,", !winner),
        _ => "Neither side could move at".to_owned(),
    };
    let who = if outcome.winner().is_some() { "The winner gets" } else { "The sides share" };
    let empties = count(position.empties().len(), "empty square");
    Some(format!("{why} {black}-{white}. {who} the {empties}."))
}

/// `move 23, Black's g2`.
fn describe(reviewed: &ReviewedMove) -> String {
    format!("move {}, {}'s {}", reviewed.number, reviewed.color, reviewed.played)
}
