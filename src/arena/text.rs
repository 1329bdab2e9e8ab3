//! A match's settings and results, for people.

use std::fmt::Write;

use super::config::{EngineKind, EngineProtocol, ExternalConfig};
use super::diagnostics::{printable, section};
use super::plan::MatchPlan;
use super::referee::{Ending, FinishedGame};
use super::rules::Limit;
use super::schedule::Shard;
use super::scoreboard::Standings;
use super::stats::{MatchStats, Sprt, SprtDecision};
use antumbra_core::board::Color;
use antumbra_study::wording::count;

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
    printable(&lines.join("\n"))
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
        let _ = write!(text, "  LLR {:+.2}", sprt.llr(stats.pairs));
    }
    text
}

pub(crate) fn summary(standings: &Standings, names: &[String]) -> String {
    let mut blocks = Vec::new();
    for ([first, second], stats) in standings.schedule.pairings().zip(&standings.pairing_stats) {
        let mut block = format!("{} against {}\n{}", names[first], names[second], pairing(stats));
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
            let (llr, bound) = (sprt.llr(stats.pairs), Sprt::BOUND);
            let _ = write!(block, "\n  SPRT    {verdict} (LLR {llr:+.2}, bounds +-{bound:.2})");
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
        stats.mean_margin().map_or("none".into(), |mean| format!("{mean:+.2} discs a game"));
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
    let width = names.iter().map(|name| name.chars().count()).fold("Engine".len(), usize::max);
    let mut text = format!("{:width$}   Games   Score  Forfeits      CPU s  Elo", "Engine");
    for (engine, stats) in rows {
        let cpu =
            standings.cpu[engine].map_or("unknown".into(), |t| format!("{:.2}", t.as_secs_f64()));
        let (name, games, forfeits) = (&names[engine], stats.games(), standings.forfeits[engine]);
        let (score, elo) = (percent(&stats), elo(&stats));
        let _ = write!(text, "\n{name:width$} {games:7} {score:>7} {forfeits:9} {cpu:>10}  {elo}");
    }
    text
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
    format!("{elo:+.1} (95%: {low:+.1} to {high:+.1})")
}
