//! Reviews as one HTML page that needs nothing else.

use std::io::{self, Write};

use serde_json::{Map, Value, json};

use super::judgement::Judgement;
use super::{Averages, Finding, Heading, Review};
use antumbra_core::board::{Color, Eval, Verdict};
use antumbra_study::json::{discs, moves};

/// The policy lets the page run its own script and style, and fetch nothing.
const HEAD: &str = r#"<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">"#;

/// A page under construction. The script in `script.js` draws it from the data.
#[derive(Debug, Default)]
pub(crate) struct Page {
    title: String,
    /// The JSON of each game.
    games: Vec<String>,
    /// The summaries, for viewers that run no script.
    summaries: Vec<u8>,
}

impl Page {
    pub(crate) fn add(&mut self, heading: &Heading, review: &Review) -> io::Result<()> {
        self.games.push(game(heading, review).to_string());
        self.title = match self.games.len() {
            1 => Color::BOTH.map(|color| heading.name(color)).join(" against "),
            count => format!("{count} games"),
        };
        writeln!(self.summaries, "\n{heading}")?;
        review.write_summary(&mut self.summaries)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.games.is_empty()
    }

    pub(crate) fn write(&self, out: &mut dyn Write, averages: &Averages) -> io::Result<()> {
        writeln!(out, "{HEAD}\n<title>{} - Antumbra review</title>", as_text(&self.title))?;
        writeln!(out, "<style>\n{}</style>\n</head>\n<body>", include_str!("style.css"))?;
        let summaries = as_text(&String::from_utf8_lossy(&self.summaries));
        writeln!(out, "<noscript><p>The board and the graph need JavaScript.</p>")?;
        writeln!(out, "<pre>{summaries}</pre></noscript>\n{}", include_str!("body.html"))?;
        let players = averages.rows().into_iter();
        let players: Value =
            players.map(|(name, cells)| json!({"name": name, "cells": cells})).collect();
        let data = format!(r#"{{"players":{players},"games":[{}]}}"#, self.games.join(",\n"));
        // Inside a script element, only `<` can begin markup, and JSON has it only in strings.
        let data = data.replace('<', "\\u003c");
        writeln!(out, r#"<script id="data" type="application/json">{data}</script>"#)?;
        writeln!(out, "<script>\n{}</script>\n</body>\n</html>", include_str!("script.js"))
    }
}

fn as_text(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

fn game(heading: &Heading, review: &Review) -> Value {
    // A pass gets no step of its own: the next step mentions it.
    let is_step = |it: &&Finding| !it.position.must_pass() || it.ply == review.game.turns().len();
    let steps: Vec<_> = review.findings.iter().filter(is_step).collect();
    let [black, white] = Color::BOTH.map(|color| {
        let step_of = |judged: &Judgement| steps.iter().position(|step| step.ply == judged.ply);
        let total = review.total_loss(color);
        json!({
            "name": heading.name(color),
            "loss": size(total.discs, total.exact),
            "moves": review.moves_of(color).count(),
            "worst": Vec::from_iter(review.worst(color).into_iter().filter_map(step_of)),
        })
    });
    json!({
        "black": black,
        "white": white,
        "result": heading.result,
        "about": heading.about(),
        "conclusions": review.conclusions(),
        "steps": Vec::from_iter(steps.iter().map(|finding| step(review, finding))),
    })
}

fn step(review: &Review, finding: &Finding) -> Value {
    let (position, score) = (finding.position, finding.for_black());
    let options = finding.lines.iter().map(|line| {
        let best = line.verdict.eval() >= finding.verdict.eval();
        (line.mv.to_string(), json!({"score": signed(line.verdict), "best": best}))
    });
    let previous = review.game.turns()[..finding.ply].last();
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
        "played": review.moves.iter().find(|judged| judged.ply == finding.ply).map(played),
    })
}

fn played(judged: &Judgement) -> Value {
    json!({
        "number": judged.number,
        "square": judged.played.to_string(),
        "best": judged.best.mv.to_string(),
        "loss": size(judged.loss.discs, judged.loss.exact),
        "discs": discs(judged.loss.discs),
        "mistake": judged.is_mistake(),
        "leavesBook": judged.leaves_book,
        "line": moves(&judged.best.pv),
    })
}

/// A score as it fits on a square. Only an exact one has no decimal point.
fn signed(verdict: Verdict) -> String {
    let size = size(verdict.eval(), verdict.exact().is_some());
    match verdict.eval() {
        _ if matches!(size.as_str(), "0" | "0.0") => size,
        eval if eval > Eval::ZERO => format!("+{size}"),
        _ => format!("\u{2212}{size}"),
    }
}

fn size(eval: Eval, exact: bool) -> String {
    format!("{:.*}", usize::from(!exact), eval.discs().abs())
}
