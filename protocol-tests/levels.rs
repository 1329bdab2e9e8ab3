//! The named levels, outside the typed game.

use antumbra::board::Position;
use serde_json::Value;

use crate::support::run;

/// The first level's share of the points.
fn score(levels: [&str; 2], games: &str) -> f64 {
    let [first, second] = levels.map(|level| format!("self:--level {level}"));
    let played = run(&["match", &first, &second, "--games", games, "--hash", "1", "--json"], "");
    let total: Value = serde_json::from_str(played.stdout.lines().last().unwrap()).unwrap();
    let count = |key: &str| total[key].as_f64().unwrap();
    (count("wins") + count("draws") / 2.0) / count("games")
}

#[test]
fn the_levels_rise() {
    assert!(score(["dusk", "dawn"], "200") >= 0.75);
    assert!(score(["skill4", "skill1"], "30") > 0.6);
    assert!(score(["skill7", "skill4"], "30") > 0.6);
}

#[test]
fn skill_levels_play_over_both_protocols() {
    for level in ["skill1", "skill10"] {
        let reply = |protocol, input| run(&[protocol, "-l", level, "-t", "1"], input).stdout;
        let gtp = reply("gtp", "genmove b\n");
        // A named level outlasts NBoard's own depth, which here would never finish.
        let nboard = reply("nboard", "nboard 2\nset depth 60\ngo\n");
        for square in [gtp.split_once("= "), nboard.split_once("=== ")] {
            let mv = square.unwrap().1[..2].parse().unwrap();
            assert!(Position::START.play(mv).is_ok(), "{gtp} {nboard}");
        }
    }
}
