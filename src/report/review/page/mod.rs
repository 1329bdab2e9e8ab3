//! Reviews as one HTML page that needs nothing else.

use std::io::{self, Write};

use serde_json::{Map, Value, json};

use super::{averages, text};
use antumbra_core::board::{Color, Eval, Verdict};
use antumbra_study::json::{discs, moves};
use antumbra_study::review::{AverageLosses, GameHeader, Review, ReviewedMove, ReviewedPosition};

/// The policy lets the page run its own script and style, and fetch nothing.
const HEAD: &str = r#"<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">"#;

/// A page under construction. The script in `script.js` draws it from the data.
#[derive(Debug, Default)]
pub(crate) struct ReviewPage {
    title: String,
    /// The JSON of each game.
    games: Vec<String>,
    /// The summaries, for viewers that run no script.
    summaries: Vec<u8>,
}

impl ReviewPage {
    pub(crate) fn add(&mut self, header: &GameHeader, review: &Review) -> io::Result<()> {
        self.games.push(game(header, review).to_string());
        self.title = match self.games.len() {
            1 => Color::BOTH.map(|color| header.name(color)).join(" against "),
            count => format!("{count} games"),
        };
        writeln!(self.summaries, "\n{header}")?;
        text::write_summary(&mut self.summaries, review)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.games.is_empty()
    }

    pub(crate) fn write(&self, out: &mut dyn Write, averages: &AverageLosses) -> io::Result<()> {
        writeln!(out, "{HEAD}\n<title>{} - Antumbra review</title>", escape_html(&self.title))?;
        writeln!(out, "<style>\n{}</style>\n</head>\n<body>", include_str!("style.css"))?;
        let summaries = escape_html(&String::from_utf8_lossy(&self.summaries));
        writeln!(out, "<noscript><p>The board and the graph need JavaScript.</p>")?;
        writeln!(out, "<pre>{summaries}</pre></noscript>\n{}", include_str!("body.html"))?;
        let players = averages.players().into_iter();
        let players: Value =
            players.map(|(name, it)| json!({"name": name, "cells": averages::cells(it)})).collect();
        let data = format!(r#"{{"players":{players},"games":[{}]}}"#, self.games.join(",\n"));
        // Inside a script element, only `<` can begin markup, and JSON has it only in strings.
        let data = data.replace('<', "\\u003c");
        writeln!(out, r#"<script id="data" type="application/json">{data}</script>"#)?;
        writeln!(out, "<script>\n{}</script>\n</body>\n</html>", include_str!("script.js"))
    }
}

fn escape_html(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

fn game(header: &GameHeader, review: &Review) -> Value {
    // A pass gets no step of its own: the next step mentions it.
    let is_step =
        |it: &&ReviewedPosition| !it.position.must_pass() || it.ply == review.game.turns().len();
    let steps: Vec<_> = review.positions.iter().filter(is_step).collect();
    let [black, white] = Color::BOTH.map(|color| {
        let step_of =
            |reviewed: &ReviewedMove| steps.iter().position(|step| step.ply == reviewed.ply);
        let total = review.total_loss(color);
        json!({
            "name": header.name(color),
            "loss": magnitude(total.discs, total.exact),
            "moves": review.moves_of(color).count(),
            "worst": Vec::from_iter(review.worst(color).into_iter().filter_map(step_of)),
        })
    });
    json!({
        "black": black,
        "white": white,
        "result": header.result,
        "about": header.about(),
        "conclusions": text::conclusions(review),
        "steps": Vec::from_iter(steps.iter().map(|current| step(review, current))),
    })
}

/// One position that the page can show, with the move played in it.
fn step(review: &Review, current: &ReviewedPosition) -> Value {
    let (position, score) = (current.position, current.for_black());
    let options = current.lines.iter().map(|line| {
        let best = line.verdict.eval() >= current.verdict.eval();
        (line.mv.to_string(), json!({"score": signed(line.verdict), "best": best}))
    });
    let previous = review.game.turns()[..current.ply].last();
    let lead = match score.eval() {
        Eval::ZERO => "Even".to_owned(),
        eval if eval > Eval::ZERO => format!("Black {}", signed(score)),
        _ => format!("White {}", signed(-score)),
    };
    json!({
        "board": position.to_string()[..64],
        "side": (!position.is_over()).then(|| position.side_to_move().name()),
        "passed": previous.is_some_and(|turn| turn.before.must_pass()),
        "score": discs(score.eval()),
        "lead": lead,
        "exact": score.exact().is_some(),
        "options": Map::from_iter(options),
        "played": review.moves.iter().find(|reviewed| reviewed.ply == current.ply).map(played),
    })
}

fn played(reviewed: &ReviewedMove) -> Value {
    json!({
        "number": reviewed.number,
        "square": reviewed.played.to_string(),
        "best": reviewed.best.mv.to_string(),
        "loss": magnitude(reviewed.loss.discs, reviewed.loss.exact),
        "discs": discs(reviewed.loss.discs),
        "mistake": reviewed.is_mistake(),
        "leavesBook": reviewed.leaves_book,
        "line": moves(&reviewed.best.pv),
    })
}

/// A score as it fits on a square. Only an exact one has no decimal point.
fn signed(verdict: Verdict) -> String {
    let magnitude = magnitude(verdict.eval(), verdict.exact().is_some());
    match verdict.eval() {
        _ if matches!(magnitude.as_str(), "0" | "0.0") => magnitude,
        eval if eval > Eval::ZERO => format!("+{magnitude}"),
        _ => format!("\u{2212}{magnitude}"),
    }
}

/// The absolute value, with one decimal unless it is exact.
fn magnitude(eval: Eval, exact: bool) -> String {
    format!("{:.*}", usize::from(!exact), eval.discs().abs())
}
