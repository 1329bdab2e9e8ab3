//! A match's settings and results, for people.

use std::fmt::Write;

use super::Plan;
use super::entrant::{External, Kind, Protocol};
use super::ledger::Standings;
use super::referee::{Ending, Played};
use super::rules::Limit;
use super::schedule::Shard;
use super::stats::{Decision, Sprt, Tally};
use antumbra_core::board::Color;
use antumbra_study::wording::count;

/// What is printed before the first game. `openings` says where those come from.
pub(crate) fn settings(plan: &Plan, openings: &str) -> String {
    let mut lines = Vec::new();
    for (place, entrant) in (1..).zip(&plan.entrants) {
        lines.push(format!("Engine {place:<3}{}: {}", entrant.name, entrant.kind));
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
    let speaks_gtp =
        |kind: &Kind| matches!(kind, Kind::External(External { protocol: Protocol::Gtp, .. }));
    let is_coarse = match plan.rules.limit {
        Limit::Level => false,
        Limit::MoveTime(time) => time.subsec_nanos() > 0,
        Limit::Clock(control) => control.main.as_secs() < 10,
    };
    if is_coarse && plan.entrants.iter().any(|entrant| speaks_gtp(&entrant.kind)) {
        lines.push(
            "Note      GTP engines are told their time in whole seconds, rounded down".into(),
        );
    }
    printable(&lines.join("\n"))
}

/// One line: `Game 3: one 40-24 other`.
pub(crate) fn game(played: &Played, names: &[String]) -> String {
    let name = |color: Color| &names[played.fixture.seats[color.index()]];
    let (black, white) = (name(Color::Black), name(Color::White));
    let result = match &played.ending {
        Ending::PlayedOut(outcome) => format!("{black}  {outcome}  {white}"),
        Ending::Forfeit(forfeit) => {
            let (by, fault, detail) = (name(forfeit.by), forfeit.fault, &forfeit.detail);
            format!("{black} against {white}: {by} forfeits ({fault}): {detail}")
        }
    };
    printable(&format!("Game {}: {result}", played.fixture.number))
}

/// The whole account of a forfeit; `None` if the game was played out.
pub(crate) fn forfeit(played: &Played, names: &[String]) -> Option<String> {
    let Ending::Forfeit(forfeit) = &played.ending else { return None };
    let traffic = section("traffic", &forfeit.evidence.traffic);
    Some(game(played, names) + &traffic + &section("stderr", &forfeit.evidence.stderr))
}

/// A titled, indented block that starts on a new line; nothing for an empty log.
pub(super) fn section(title: &str, log: &str) -> String {
    let lines: String = log.lines().map(|line| format!("\n    {line}")).collect();
    if lines.is_empty() { lines } else { printable(&format!("\n  {title}:{lines}")) }
}

/// The first engine's score so far, to go beside a progress bar.
pub(crate) fn running(standings: &Standings) -> String {
    let tally = standings.tally_of(0);
    let mut text = format!("{tally}  Elo {}", elo(&tally));
    if let Some(sprt) = standings.sprt {
        let _ = write!(text, "  LLR {:+.2}", sprt.llr(tally.pairs));
    }
    text
}

pub(crate) fn summary(standings: &Standings, names: &[String]) -> String {
    let mut blocks = Vec::new();
    for ([first, second], tally) in standings.schedule.pairings().zip(&standings.tallies) {
        let mut block = format!("{} against {}\n{}", names[first], names[second], pairing(tally));
        if let Some(sprt) = standings.sprt {
            let verdict = match standings.decision {
                Some(Decision::H0) => {
                    format!("H0 accepted, {} Elo rather than {}", sprt.elo0, sprt.elo1)
                }
                Some(Decision::H1) => {
                    format!("H1 accepted, {} Elo rather than {}", sprt.elo1, sprt.elo0)
                }
                None => format!("no decision between {} and {} Elo", sprt.elo0, sprt.elo1),
            };
            let (llr, bound) = (sprt.llr(tally.pairs), Sprt::BOUND);
            let _ = write!(block, "\n  SPRT    {verdict} (LLR {llr:+.2}, bounds +-{bound:.2})");
        }
        blocks.push(block);
    }
    blocks.push(table(standings, names));
    printable(&blocks.join("\n\n"))
}

fn pairing(tally: &Tally) -> String {
    let (wins, draws) = (count(tally.wins, "win"), count(tally.draws, "draw"));
    let losses = count(tally.losses, "loss");
    let margin =
        tally.mean_margin().map_or("none".into(), |mean| format!("{mean:+.2} discs a game"));
    let (games, score, pairs) = (tally.games(), percent(tally), tally.pairs.map(|n| n.to_string()));
    [
        format!("  Games   {games}: {wins}, {draws}, {losses} ({score})"),
        format!("  Pairs   {} (with 0, 0.5, 1, 1.5 and 2 points)", pairs.join(" ")),
        format!("  Elo     {}", elo(tally)),
        format!("  Margin  {margin}"),
    ]
    .join("\n")
}

/// A row for each engine, against all of its opponents, with the best first.
fn table(standings: &Standings, names: &[String]) -> String {
    let mut rows: Vec<_> =
        (0..names.len()).map(|engine| (engine, standings.tally_of(engine))).collect();
    rows.sort_by(|(_, a), (_, b)| b.score().unwrap_or(0.0).total_cmp(&a.score().unwrap_or(0.0)));
    let width = names.iter().map(|name| name.chars().count()).fold("Engine".len(), usize::max);
    let mut text = format!("{:width$}   Games   Score  Forfeits      CPU s  Elo", "Engine");
    for (engine, tally) in rows {
        let cpu =
            standings.cpu[engine].map_or("unknown".into(), |t| format!("{:.2}", t.as_secs_f64()));
        let (name, games, forfeits) = (&names[engine], tally.games(), standings.forfeits[engine]);
        let (score, elo) = (percent(&tally), elo(&tally));
        let _ = write!(text, "\n{name:width$} {games:7} {score:>7} {forfeits:9} {cpu:>10}  {elo}");
    }
    text
}

fn percent(tally: &Tally) -> String {
    tally.score().map_or("-".into(), |score| format!("{:.1}%", 100.0 * score))
}

fn elo(tally: &Tally) -> String {
    let Some(elo) = tally.elo() else {
        return if tally.games() == 0 { "-" } else { "unbounded" }.into();
    };
    let [low, high] = tally.interval();
    let (low, high) = (low.unwrap_or(f64::NEG_INFINITY), high.unwrap_or(f64::INFINITY));
    format!("{elo:+.1} (95%: {low:+.1} to {high:+.1})")
}

/// Text from engines and files, with nothing left in it that could steer a terminal.
fn printable(text: &str) -> String {
    text.lines().map(antumbra_core::record::printable).collect::<Vec<_>>().join("\n")
}
