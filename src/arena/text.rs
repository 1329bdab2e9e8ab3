//! A match's settings and results, for people.

use std::fmt::Write;

use textwrap::core::display_width;

use super::config::{EngineKind, EngineProtocol, ExternalConfig};
use super::diagnostics::{printable, section};
use super::plan::MatchPlan;
use super::referee::{Ending, FinishedGame};
use super::rules::Limit;
use super::scoreboard::Standings;
use super::stats::{MatchStats, Sprt, SprtDecision};
use antumbra_core::board::Color;
use antumbra_core::shard::Shard;
use antumbra_study::wording::{count, signed};

const COLUMNS: usize = 80;

/// What is printed before the first game. `openings` says where those come from.
pub(crate) fn settings(plan: &MatchPlan, openings: &str) -> String {
    let mut lines = Vec::new();
    for (place, config) in (1..).zip(&plan.engines) {
        lines.push(format!("Engine {place:<3}{}: {}", config.name, config.kind));
    }
    let format = match (plan.schedule.engines, plan.schedule.gauntlet) {
        (2, _) => "",
        (_, true) => " a pairing, in a gauntlet",
        (_, false) => " a pairing, in a round robin",
    };
    let mut games = format!("{}{format}, {} at a time", plan.schedule.games, plan.concurrency);
    if plan.shard != Shard::WHOLE {
        games += &format!("; shard {}", plan.shard);
    } else if let Some(Sprt { elo0, elo1 }) = plan.sprt {
        games += &format!(", or until the SPRT decides between {elo0} and {elo1} Elo");
    }
    lines.push(format!("Games     {games}"));
    lines.push(format!("Openings  {openings}"));
    lines.push(format!("Seed      {}", plan.seed));
    lines.push(format!("Limit     {}", plan.rules));
    let speaks_gtp = |kind: &EngineKind| {
        matches!(kind, EngineKind::External(ExternalConfig { protocol: EngineProtocol::Gtp, .. }))
    };
    let is_coarse = match plan.rules.limit {
        Limit::Level => false,
        Limit::MoveTime(time) => time.subsec_nanos() > 0,
        Limit::Clock(control) => control.main.as_secs() < 10,
    };
    if is_coarse && plan.engines.iter().any(|config| speaks_gtp(&config.kind)) {
        lines.push(
            "Note      GTP engines are told their time in whole seconds, rounded down".into(),
        );
    }
    printable(&Vec::from_iter(lines.iter().map(|line| wrapped(line))).join("\n"))
}

/// Breaks a long line of the settings after its commas, and under its heading.
fn wrapped(line: &str) -> String {
    const INDENT: &str = "\n          ";
    let mut text = String::new();
    for phrase in line.split_inclusive(", ") {
        let used = text.lines().last().map_or(0, display_width);
        if used > 0 && used + display_width(phrase.trim_end()) > COLUMNS {
            text = text.trim_end().to_owned() + INDENT;
        }
        text += phrase;
    }
    text
}

/// One line: `Game 3: one 40-24 other`.
pub(crate) fn game(played: &FinishedGame, names: &[String]) -> String {
    let name = |color: Color| &names[played.scheduled.players[color.index()]];
    let (black, white) = (name(Color::Black), name(Color::White));
    let result = match &played.ending {
        Ending::PlayedOut(outcome) => format!("{black}  {outcome}  {white}"),
        Ending::Forfeit(forfeit) => {
            let (by, fault, detail) = (name(forfeit.by), forfeit.fault, &forfeit.detail);
            format!("{black} against {white}: {by} forfeits ({fault}): {detail}")
        }
    };
    printable(&format!("Game {}: {result}", played.scheduled.number))
}

/// The whole account of a forfeit; `None` if the game was played out.
pub(crate) fn forfeit(played: &FinishedGame, names: &[String]) -> Option<String> {
    let Ending::Forfeit(forfeit) = &played.ending else { return None };
    let traffic = section("traffic", &forfeit.diagnostics.traffic);
    Some(game(played, names) + &traffic + &section("stderr", &forfeit.diagnostics.stderr))
}

/// The first engine's score so far, to go beside a progress bar.
pub(crate) fn running(standings: &Standings) -> String {
    let stats = standings.stats_of(0);
    let mut text = format!("{stats}  Elo {}", elo(&stats));
    if let Some(sprt) = standings.sprt {
        let _ = write!(text, "  LLR {}", signed(sprt.llr(stats.pairs), 2));
    }
    text
}

pub(crate) fn summary(standings: &Standings, names: &[String]) -> String {
    let mut blocks = Vec::new();
    for ([first, second], stats) in standings.schedule.pairings().zip(&standings.pairing_stats) {
        let (first, second) = (&names[first], format!("against {}", names[second]));
        let gap = if display_width(first) + display_width(&second) < COLUMNS { ' ' } else { '\n' };
        let mut block = format!("{first}{gap}{second}\n{}", pairing(stats));
        if let Some(sprt) = standings.sprt {
            let verdict = match standings.decision {
                Some(SprtDecision::H0) => {
                    format!("H0 accepted, {} Elo rather than {}", sprt.elo0, sprt.elo1)
                }
                Some(SprtDecision::H1) => {
                    format!("H1 accepted, {} Elo rather than {}", sprt.elo1, sprt.elo0)
                }
                None => format!("no decision between {} and {} Elo", sprt.elo0, sprt.elo1),
            };
            let (llr, bound) = (signed(sprt.llr(stats.pairs), 2), Sprt::BOUND);
            let _ = write!(block, "\n  SPRT    {verdict} (LLR {llr}, bounds +-{bound:.2})");
        }
        blocks.push(block);
    }
    blocks.push(table(standings, names));
    printable(&blocks.join("\n\n"))
}

fn pairing(stats: &MatchStats) -> String {
    let (wins, draws) = (count(stats.wins, "win"), count(stats.draws, "draw"));
    let losses = count(stats.losses, "loss");
    let margin =
        stats.mean_margin().map_or("none".into(), |mean| signed(mean, 2) + " discs a game");
    let (games, score, pairs) = (stats.games(), percent(stats), stats.pairs.map(|n| n.to_string()));
    [
        format!("  Games   {games}: {wins}, {draws}, {losses} ({score})"),
        format!("  Pairs   {} (with 0, 0.5, 1, 1.5 and 2 points)", pairs.join(" ")),
        format!("  Elo     {}", elo(stats)),
        format!("  Margin  {margin}"),
    ]
    .join("\n")
}

/// A row for each engine, against all of its opponents, with the best first.
fn table(standings: &Standings, names: &[String]) -> String {
    let mut rows: Vec<_> =
        (0..names.len()).map(|engine| (engine, standings.stats_of(engine))).collect();
    rows.sort_by(|(_, a), (_, b)| b.score().unwrap_or(0.0).total_cmp(&a.score().unwrap_or(0.0)));
    let cells = |(engine, stats): (usize, MatchStats)| {
        let cpu =
            standings.cpu[engine].map_or("unknown".into(), |t| format!("{:.2}", t.as_secs_f64()));
        let (games, forfeits) = (stats.games().to_string(), standings.forfeits[engine].to_string());
        (names[engine].as_str(), [games, percent(&stats), forfeits, cpu], elo(&stats))
    };
    let headings = ["Games", "Score", "Forfeits", "CPU s"].map(String::from);
    let header = ("Engine", headings, "Elo".to_owned());
    aligned(&Vec::from_iter([header].into_iter().chain(rows.into_iter().map(cells))))
}

/// Lays out names, figures and Elo within [`COLUMNS`]. If a name does not fit beside its figures,
/// every name has a line of its own.
fn aligned(rows: &[(&str, [String; 4], String)]) -> String {
    let width = |column: usize| rows.iter().map(|row| row.1[column].len()).max().unwrap_or(0);
    let figures = Vec::from_iter(rows.iter().map(|(_, cells, elo)| {
        let cells = cells.iter().enumerate().map(|(at, cell)| format!("  {cell:>0$}", width(at)));
        format!("{}  {elo}", String::from_iter(cells))
    }));
    let name_width = rows.iter().map(|row| display_width(row.0)).max().unwrap_or(0);
    let fits = figures.iter().all(|figures| name_width + figures.len() <= COLUMNS);
    let lines = rows.iter().zip(&figures).map(|((name, ..), figures)| match fits {
        true => format!("{name}{}{figures}", " ".repeat(name_width - display_width(name))),
        false => format!("{name}\n{figures}"),
    });
    Vec::from_iter(lines).join("\n")
}

fn percent(stats: &MatchStats) -> String {
    stats.score().map_or("-".into(), |score| format!("{:.1}%", 100.0 * score))
}

fn elo(stats: &MatchStats) -> String {
    let Some(elo) = stats.elo() else {
        return if stats.games() == 0 { "-" } else { "unbounded" }.into();
    };
    let [low, high] = stats.interval();
    let (low, high) = (low.unwrap_or(f64::NEG_INFINITY), high.unwrap_or(f64::INFINITY));
    let [elo, low, high] = [elo, low, high].map(|figure| signed(figure, 1));
    format!("{elo} (95%: {low} to {high})")
}
