//! A review as one line of JSON.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::Value;

use super::averages::Phase;
use super::judgement::Judgement;
use super::{Heading, Review};
use antumbra_core::board::Color;
use antumbra_study::json;

#[derive(Serialize)]
struct Report<'a> {
    file: &'a str,
    game: u64,
    event: Option<&'a str>,
    date: Option<&'a str>,
    result: Option<String>,
    opening: Option<&'a str>,
    black: Side<'a>,
    white: Side<'a>,
    decided_after: Option<usize>,
    complete: bool,
    moves: Vec<Entry>,
}

#[derive(Serialize)]
struct Side<'a> {
    name: Option<&'a str>,
    loss: Value,
    worst: Vec<usize>,
    left_book: Option<usize>,
}

#[derive(Serialize)]
struct Entry {
    number: usize,
    #[serde(rename = "move")]
    played: String,
    color: &'static str,
    best: String,
    loss: Value,
    score: Value,
    exact: bool,
    empties: usize,
    phase: Phase,
    pv: Vec<String>,
}

impl Entry {
    fn new(judged: &Judgement) -> Entry {
        Entry {
            number: judged.number,
            played: judged.played.to_string(),
            color: judged.color.name(),
            best: judged.best.mv.to_string(),
            loss: json::discs(judged.loss.discs),
            score: json::discs(judged.score.eval()),
            exact: judged.is_exact(),
            empties: judged.empties,
            phase: Phase::at(judged.empties),
            pv: json::moves(&judged.best.pv),
        }
    }
}

impl Review {
    pub(crate) fn write_json(&self, out: &mut dyn Write, heading: &Heading) -> io::Result<()> {
        let [black, white] = Color::BOTH.map(|color| Side {
            name: heading.players[color.index()].as_deref(),
            loss: json::discs(self.total_loss(color).discs),
            worst: self.worst(color).iter().map(|judged| judged.number).collect(),
            left_book: self.left_book(color).map(|judged| judged.number),
        });
        let report = Report {
            file: &heading.file,
            game: heading.number,
            event: heading.event.as_deref(),
            date: heading.date.as_deref(),
            result: self.game.outcome().map(|outcome| outcome.to_string()),
            opening: self.opening(),
            black,
            white,
            decided_after: self.decision().and_then(|decision| Some(decision.after?.number)),
            complete: self.complete,
            moves: self.moves.iter().map(Entry::new).collect(),
        };
        json::write_line(out, &report)
    }
}
