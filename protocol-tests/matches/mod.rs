//! `antumbra match`. Scripted engines are shell scripts, so most of these need Unix.

#[cfg(unix)]
mod forfeits;
#[cfg(unix)]
mod protocols;
mod records;
mod two_builds;

use std::path::PathBuf;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{Run, antumbra, finish};

const DAWN: &str = "self:--level dawn";
const DUSK: &str = "self:--level dusk";

/// After this line White must pass.
const BEFORE_A_PASS: &str =
    "f5d6c3d3c4f4f6f3e3b4c5c6e6e2e7d2f1d7a3a4b3g6a5a2a1f2g5f7b2c2b5e1b1g1c1h4g3b6d1h2h1g2h3";

/// A set-up position, with White to move.
const SET_UP: &str = "--XO-O----XOOO--OOXXOOX--OOOXOO---OXOXXX-XXXXX----OXX-----X----- O";

/// A scratch folder to run matches in.
struct Venue(TempDir);

/// The output of a `--json` match.
struct Results {
    games: Vec<Value>,
    summary: Value,
}

impl Venue {
    fn new() -> Venue {
        Venue(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        std::fs::write(self.path(name), text).unwrap();
    }

    /// A file's text; none if it is missing.
    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    fn command(&self, engines: &[&str], options: &str) -> Command {
        let mut command = antumbra(&["match", "--hash", "1"]);
        command.args(engines).args(options.split_whitespace()).current_dir(&self.0);
        command
    }

    fn run(&self, engines: &[&str], options: &str) -> Run {
        finish(&mut self.command(engines, options), "")
    }

    fn play(&self, engines: &[&str], options: &str) -> Results {
        let run = self.run(engines, &format!("{options} --json"));
        assert_eq!(run.status, Some(0), "{run:?}");
        Results::of(&run.stdout)
    }

    /// Expects a match to end with this status and cause, before any game.
    fn refuse(&self, engines: &[&str], options: &str, status: i32, cause: &str) {
        let run = self.run(engines, &format!("{options} --json"));
        assert_eq!((run.status, run.stdout.as_str()), (Some(status), ""), "{options}: {run:?}");
        assert!(run.stderr.contains(cause), "{options}: {run:?}");
    }
}

impl Results {
    fn of(stdout: &str) -> Results {
        let mut games: Vec<_> = stdout.lines().map(|line| line.parse().unwrap()).collect();
        Results { summary: games.pop().unwrap(), games }
    }

    fn column(&self, key: &str) -> Vec<&Value> {
        self.games.iter().map(|game| &game[key]).collect()
    }

    /// The summary without its CPU times, which no two runs share.
    fn outcome(&self) -> Value {
        let mut summary = self.summary.clone();
        for engine in summary["engines"].as_array_mut().unwrap() {
            engine["cpu_seconds"].take();
        }
        summary
    }
}

#[test]
fn the_summary_of_a_default_match_agrees_with_its_games() {
    let results = Venue::new().play(&["self,name=one:-l dusk", "self,name=two,level=dawn"], "");
    assert_eq!(results.games.len(), 100);
    let (mut counts, mut pairs, mut discs) = ([0; 3], [0; 5], 0);
    for pair in results.games.chunks(2) {
        assert_eq!(pair[0]["opening"], pair[1]["opening"]);
        assert_eq!([&pair[0]["black"], &pair[1]["black"]], ["one", "two"]);
        let margins = [pair[0]["margin"].as_i64().unwrap(), -pair[1]["margin"].as_i64().unwrap()];
        let halves = margins.map(|margin| (margin.signum() + 1) as usize);
        halves.iter().for_each(|&half| counts[half] += 1);
        pairs[halves[0] + halves[1]] += 1;
        discs += margins[0] + margins[1];
    }
    let summary = &results.summary;
    assert_eq!(json!([summary["losses"], summary["draws"], summary["wins"]]), json!(counts));
    assert_eq!((&summary["pairs"], &summary["forfeits"]), (&json!(pairs), &json!(0)));
    assert_eq!(summary["mean_margin"], discs as f64 / 100.0);
    let odds = f64::from(2 * counts[2] + counts[1]) / f64::from(2 * counts[0] + counts[1]);
    assert!((summary["elo"].as_f64().unwrap() - 400.0 * odds.log10()).abs() < 1e-6);
    assert!(summary["engines"][0]["cpu_seconds"].as_f64().unwrap() > 0.0);
}

#[test]
fn a_match_begins_with_its_settings_and_ends_with_its_figures() {
    let run = Venue::new().run(&["self:--nodes 500", DAWN], "--games 4");
    let (settings, rest) = run.stdout.split_once("Game 1:").unwrap();
    for setting in ["500 nodes a move, 1 thread", "level dawn", "no clock", "60 s without"] {
        assert!(settings.contains(setting), "{setting}: {run:?}");
    }
    for figure in ["Games   4:", "Pairs", "Elo", "Margin", "CPU s"] {
        assert!(rest.contains(figure), "{figure}: {run:?}");
    }
}

#[test]
fn the_settings_and_the_summary_fit_80_columns() {
    let [long, wide] =
        ["n".repeat(40), "望".repeat(20)].map(|name| format!("self,name={name}:-l dawn"));
    for engines in [&["self:--level skill1", DUSK][..], &[&long, &wide, DAWN]] {
        let printed = Venue::new().run(engines, "--games 20").stdout;
        assert!(printed.contains("Forfeits") && printed.contains("(95%: "), "{printed}");
        for line in printed.lines().filter(|line| !line.starts_with("Game ")) {
            assert!(textwrap::core::display_width(line) <= 80, "{line}");
        }
    }
}

#[test]
fn the_games_depend_on_the_seed_and_not_on_the_concurrency() {
    let play = |options| Venue::new().play(&["self:-l 2", DAWN], &format!("--games 12 {options}"));
    let first = play("");
    assert_eq!(play("--concurrency 4").column("moves"), first.column("moves"));
    assert_ne!(play("--seed 2").column("opening"), first.column("opening"));
}

/// The shell's `times` gives the CPU time of the whole run, which is nearly all the engines'.
#[cfg(unix)]
#[test]
fn the_cpu_time_of_built_in_engines_includes_all_their_threads() {
    let options = "--games 2 --concurrency 2 --hash 4 --json";
    let script = format!(r#""$0" match 'self:-t 4 --nodes 100000' '{DAWN}' {options}; times"#);
    let run = Command::new("sh").args(["-c", &script, crate::support::BINARY]).output().unwrap();
    let lines: Vec<_> = str::from_utf8(&run.stdout).unwrap().lines().collect();
    let [.., summary, _, children] = lines[..] else { panic!("{run:?}") };
    let seconds = |time: &str| {
        let (minutes, seconds) = time.trim_end_matches('s').split_once('m').unwrap();
        60.0 * minutes.parse::<f64>().unwrap() + seconds.replace(',', ".").parse::<f64>().unwrap()
    };
    let whole: f64 = children.split_whitespace().map(seconds).sum();
    let reported = summary.parse::<Value>().unwrap()["engines"][0]["cpu_seconds"].as_f64().unwrap();
    assert!((0.6 * whole..whole + 0.05).contains(&reported), "{reported} of {whole}");
}

#[test]
fn three_engines_play_a_round_robin_or_a_gauntlet() {
    let games = |options| {
        let summary = Venue::new().play(&[DUSK, DAWN, DAWN], options).summary;
        let engines = summary["engines"].as_array().unwrap();
        assert_ne!(engines[1]["name"], engines[2]["name"]);
        json!([summary["games"], engines.iter().map(|e| &e["games"]).collect::<Vec<_>>()])
    };
    assert_eq!(games("--games 4"), json!([12, [8, 8, 8]]));
    assert_eq!(games("--games 4 --gauntlet"), json!([8, [8, 4, 4]]));
}

#[test]
fn a_sequential_test_stops_at_its_decision() {
    let venue = Venue::new();
    let gain = venue.play(&[DUSK, DAWN], "--sprt -10,50");
    assert_eq!(gain.summary["sprt"]["decision"], "H1");
    assert_eq!(gain.summary["games"], gain.games.len());
    let just_before = format!("--sprt -10,50 --games {}", gain.games.len() - 2);
    assert!(venue.play(&[DUSK, DAWN], &just_before).summary["sprt"]["decision"].is_null());
    assert_eq!(
        venue.play(&[DUSK, DAWN], "--sprt -10,50 --concurrency 3").outcome(),
        gain.outcome()
    );
    assert_eq!(venue.play(&[DAWN, DUSK], "--sprt 0,50").summary["sprt"]["decision"], "H0");
}

#[test]
fn openings_come_from_a_file_of_lines_and_positions() {
    let venue = Venue::new();
    venue.write("lines", &format!("\u{feff}# Mine\r\nF5 D6\r\n\r\n{SET_UP};\r\n{BEFORE_A_PASS}"));
    let results = venue.play(&[DUSK, DAWN], "--openings lines --games 7");
    let expected = ["f5d6", "f5d6", "", "", BEFORE_A_PASS, BEFORE_A_PASS, "f5d6"];
    assert_eq!(results.column("opening"), expected);
    assert_eq!(results.games[2]["start"], SET_UP);
}

#[test]
fn a_bad_opening_is_reported_before_any_game() {
    let venue = Venue::new();
    for (text, cause) in [
        ("f5d6\nf5a1\n", "lines:2: game 2, move 2"),
        ("f5d6\nd3c3b3d2e1d6d7e3f4\n", "opening 2 is a finished game"),
        ("", "no game"),
    ] {
        venue.write("lines", text);
        venue.refuse(&[DUSK, DAWN], "--openings lines --games 2", 1, cause);
    }
}

#[test]
fn an_engine_that_cannot_start_is_reported_before_any_game() {
    let venue = Venue::new();
    venue.refuse(&[DUSK, DAWN, "gtp:./absent"], "--out games", 1, "`./absent`");
    venue.refuse(&[DUSK, "nboard,dir=nowhere:engine"], "", 1, "nowhere is not a directory");
    assert!(!venue.path("games").exists());
}

#[test]
fn bad_usage_is_named_and_exits_with_2() {
    let venue = Venue::new();
    for (options, cause) in [
        ("--games 0", "--games"),
        ("--clock 0+1", "--clock"),
        ("--clock 1+nan", "--clock"),
        ("--clock 5 --move-time 1", "--move-time"),
        ("--sprt 5,5", "--sprt"),
        ("--sprt 0,5 self:", "two engines"),
        ("--sprt 0,5 --shard 1/2", "--games"),
        ("--shard 0/3", "--shard"),
        ("--shard 4/3", "--shard"),
        ("--resume", "--out"),
        ("--merge games", "--merge"),
        ("self:--colour", "--colour"),
        ("edax", "gtp:COMMAND"),
    ] {
        venue.refuse(&[DUSK, DAWN], options, 2, cause);
    }
    venue.refuse(&[DUSK], "", 2, "from 2 to");
}
