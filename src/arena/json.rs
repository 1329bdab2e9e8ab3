//! Results for scripts: a line for each game, and one for the summary.

use std::cmp::Ordering;
use std::time::Duration;

use serde_json::{Value, json};

use super::referee::{Ending, FinishedGame};
use super::scoreboard::Standings;
use super::stats::{MatchStats, Sprt};
use antumbra_core::board::{Color, Position};
use antumbra_core::game::Turn;

pub(crate) fn game_json(played: &FinishedGame, names: &[String]) -> Value {
    let name = |color: Color| &names[played.scheduled.players[color.index()]];
    let transcript = |turns: &[Turn]| -> String {
        turns.iter().filter_map(|turn| Some(turn.mv.square()?.to_string())).collect()
    };
    let (start, turns) = (played.game.start(), played.game.turns());
    let forfeit = match &played.ending {
        Ending::PlayedOut(_) => None,
        Ending::Forfeit(forfeit) => Some(json!({
            "engine": name(forfeit.by),
            "color": forfeit.by.name(),
            "reason": forfeit.fault.to_string(),
            "detail": forfeit.detail,
            "traffic": forfeit.diagnostics.traffic,
            "stderr": forfeit.diagnostics.stderr,
        })),
    };
    json!({
        "game": played.scheduled.number,
        "black": name(Color::Black),
        "white": name(Color::White),
        "start": (start != Position::START).then(|| start.to_string()),
        "opening": transcript(&turns[..played.opening]),
        "moves": transcript(turns),
        "winner": match played.ending.result(Color::Black) {
            Ordering::Greater => Some("black"),
            Ordering::Equal => None,
            Ordering::Less => Some("white"),
        },
        "margin": played.ending.margin(Color::Black).map(|margin| margin.get()),
        "black_cpu_seconds": seconds(played.cpu[0]),
        "white_cpu_seconds": seconds(played.cpu[1]),
        "forfeit": forfeit,
    })
}

pub(crate) fn summary_json(standings: &Standings, names: &[String]) -> Value {
    let engines = names.iter().enumerate().map(|(engine, name)| {
        let (cpu, forfeits) = (seconds(standings.cpu[engine]), standings.forfeits[engine]);
        let own = json!({"name": name, "cpu_seconds": cpu, "forfeits": forfeits});
        with_stats(standings.stats_of(engine), own)
    });
    let pairings =
        standings.schedule.pairings().zip(&standings.pairing_stats).map(|(pairing, &stats)| {
            with_stats(stats, json!({"first": names[pairing[0]], "second": names[pairing[1]]}))
        });
    let first = standings.stats_of(0);
    let sprt = standings.sprt.map(|sprt| {
        json!({
            "elo0": sprt.elo0,
            "elo1": sprt.elo1,
            "llr": sprt.llr(first.pairs),
            "lower": -Sprt::BOUND,
            "upper": Sprt::BOUND,
            "decision": standings.decision,
        })
    });
    let whole = json!({
        "games": standings.games(),
        "complete": standings.is_complete(),
        "forfeits": standings.forfeits.iter().sum::<u32>(),
        "sprt": sprt,
        "engines": engines.collect::<Value>(),
        "pairings": pairings.collect::<Value>(),
    });
    with_stats(first, whole)
}

/// Adds the keys of the statistics to an object, unless it has them already.
fn with_stats(stats: MatchStats, mut object: Value) -> Value {
    let [low, high] = stats.interval();
    for (key, value) in [
        ("games", json!(stats.games())),
        ("wins", json!(stats.wins)),
        ("draws", json!(stats.draws)),
        ("losses", json!(stats.losses)),
        ("pairs", json!(stats.pairs)),
        ("score", json!(stats.score())),
        ("elo", json!(stats.elo())),
        ("elo_low", json!(low)),
        ("elo_high", json!(high)),
        ("mean_margin", json!(stats.mean_margin())),
    ] {
        if object.get(key).is_none() {
            object[key] = value;
        }
    }
    object
}

fn seconds(time: Option<Duration>) -> Option<f64> {
    time.map(antumbra_study::json::seconds)
}
