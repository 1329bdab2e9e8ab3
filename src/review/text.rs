//! A review as plain text.

use std::fmt;
use std::io::{self, Write};

use antumbra_core::board::Color;
use antumbra_study::wording::count;

use super::judgement::Judgement;
use super::{Graph, Review};

/// The moves of a better line that fit beside the table in 80 columns.
const LINE_MOVES: usize = 9;

impl Review {
    /// Writes the table of moves, the graph and the summary.
    pub(crate) fn write(&self, out: &mut dyn Write, graph: Graph) -> io::Result<()> {
        if self.moves.is_empty() {
            return writeln!(out, "No moves were reviewed.");
        }
        self.write_moves(out)?;
        writeln!(out)?;
        graph.write(out, self)?;
        writeln!(out)?;
        self.write_summary(out)
    }

    fn write_moves(&self, out: &mut dyn Write) -> io::Result<()> {
        let is_marked = self.moves.iter().any(|judged| judged.leaves_book);
        let key = if is_marked { " * leaves the book." } else { "" };
        writeln!(out, "Scores are final margins for Black, after the move.{key}")?;
        writeln!(out, "Move  Side   Played     Score  Best   Loss         Better line")?;
        for judged in &self.moves {
            let Judgement { number, color, played, score, loss, .. } = judged;
            let exact = if judged.is_exact() { "exact" } else { "" };
            let mark = if judged.leaves_book { "*" } else { "" };
            let played = format!("{played}{mark}");
            let shown = if judged.is_mistake() { LINE_MOVES } else { 0 };
            let line: String =
                judged.best.pv.iter().take(shown).map(|mv| format!(" {mv}")).collect();
            let best = judged.best.mv;
            let row = format!(
                "{number:>4}  {color}  {played:<6}  {score:>8}  {best:<4}{loss:>7}  {exact:<6}{line}"
            );
            writeln!(out, "{}", row.trim_end())?;
        }
        Ok(())
    }

    /// Writes each side's losses, and where the game was decided, as sentences.
    pub(crate) fn write_summary(&self, out: &mut dyn Write) -> io::Result<()> {
        for color in Color::BOTH {
            let (total, moves) =
                (self.total_loss(color), count(self.moves_of(color).count(), "move"));
            let worst = self.worst(color);
            let then = if worst.is_empty() { "No mistakes." } else { "Worst:" };
            writeln!(out, "{color} lost {total} discs in {moves}. {then}")?;
            for judged in worst {
                writeln!(out, "  {judged} lost {}; {} was best", judged.loss, judged.best.mv)?;
            }
        }
        for sentence in self.conclusions() {
            writeln!(out, "{sentence}")?;
        }
        Ok(())
    }

    fn about_the_opening(&self) -> impl Iterator<Item = String> {
        let name = self.opening().map(|name| format!("Opening: {name}."));
        let left = self
            .moves
            .iter()
            .filter(|judged| judged.leaves_book)
            .map(|judged| format!("{} left the book at move {}.", judged.color, judged.number));
        let left = Some(Vec::from_iter(left).join(" ")).filter(|left| !left.is_empty());
        name.into_iter().chain(left)
    }

    /// The opening, where the game was decided, and how far the figures can be trusted.
    pub(super) fn conclusions(&self) -> Vec<String> {
        let (Some(first), Some(decision)) = (self.moves.first(), self.decision()) else {
            return Vec::new();
        };
        let state = match (decision.leader, self.game.outcome()) {
            (Some(color), Some(_)) => format!("a win for {color}"),
            (None, Some(_)) => "a draw".to_owned(),
            (Some(color), None) => format!("a lead for {color}"),
            (None, None) => "an even game".to_owned(),
        };
        let mut sentences = Vec::from_iter(self.about_the_opening());
        sentences.push(match decision.after {
            Some(judged) if judged.is_exact() => {
                format!("The result, {state}, never changed after {judged}.")
            }
            Some(judged) => format!("The result, {state}, seems settled after {judged}."),
            None => format!("The result, {state}, never changed from move {} on.", first.number),
        });
        sentences.push(match self.moves.iter().rev().take_while(|it| it.is_exact()).last() {
            Some(from) if from.ply == first.ply => "Every figure is exact.".to_owned(),
            Some(Judgement { number, empties, .. }) => {
                format!(
                    "Figures are exact from move {number} ({empties} empty), and estimates before."
                )
            }
            None => "The figures are estimates.".to_owned(),
        });
        if !self.complete {
            sentences.push(format!("The review was stopped: it begins at move {}.", first.number));
        }
        sentences
    }
}

/// Writes `move 23, Black's g2`.
impl fmt::Display for Judgement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "move {}, {}'s {}", self.number, self.color, self.played)
    }
}
