//! Reviews as one HTML page that needs nothing else.

mod assets;
mod data;

use std::io::{self, Write};

use serde_json::{Value, json};

use super::{averages, text};
use antumbra_core::board::Color;
use antumbra_core::engine::Query;
use antumbra_study::review::{AverageLosses, GameHeader, Review};

/// The policy lets the page run its own script and style, and fetch nothing.
const HEAD: &str = r#"<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">"#;

/// A page under construction. The script in `web/review` draws it from the data.
#[derive(Debug, Default)]
pub(crate) struct ReviewPage {
    title: String,
    method: String,
    /// The JSON of each game.
    games: Vec<String>,
    /// The summaries, for viewers that run no script.
    summaries: Vec<u8>,
}

impl ReviewPage {
    /// A page for games whose positions are searched by `query`.
    pub(crate) fn new(query: &Query) -> ReviewPage {
        ReviewPage { method: data::method(query), ..ReviewPage::default() }
    }

    pub(crate) fn add(&mut self, header: &GameHeader, review: &Review) -> io::Result<()> {
        self.games.push(data::game(header, review).to_string());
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
        writeln!(out, "<style>\n{}</style>\n</head>\n<body>", assets::STYLE)?;
        let summaries = escape_html(&String::from_utf8_lossy(&self.summaries));
        writeln!(out, "<noscript><p>The board and the graph need JavaScript.</p>")?;
        writeln!(out, "<pre>{summaries}</pre></noscript>\n{}", assets::BODY)?;
        let players = averages.players().into_iter();
        let players: Value =
            players.map(|(name, it)| json!({"name": name, "cells": averages::cells(it)})).collect();
        let (method, games) = (json!(self.method), self.games.join(",\n"));
        let data = format!(r#"{{"method":{method},"players":{players},"games":[{games}]}}"#);
        // Inside a script element, only `<` can begin markup, and JSON has it only in strings.
        let data = data.replace('<', "\\u003c");
        writeln!(out, r#"<script id="data" type="application/json">{data}</script>"#)?;
        writeln!(out, "<script type=\"module\">\n{}</script>\n</body>\n</html>", assets::script())
    }
}

fn escape_html(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
