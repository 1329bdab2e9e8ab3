//! Engines scripted to misbehave.

use std::os::unix::process::ExitStatusExt;
use std::process::Child;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};

use super::{DAWN, Results, Venue};
use crate::support::BINARY;

/// An engine that is polite until it is asked to move, and then runs `deed`.
fn scripted(venue: &Venue, protocol: &str, deed: &str) -> String {
    let polite = match protocol {
        "gtp" => r"*) printf '=\n\n';;",
        _ => r#"ping) echo "pong $rest";;"#,
    };
    let cases = format!("genmove|go) echo thinking hard >&2; {deed};; quit) exit;; {polite}");
    venue.write("bad", &format!("while read -r word rest; do case $word in {cases} esac; done"));
    format!("{protocol},name=bad:sh bad")
}

/// Both games must be forfeited, the second by a new process, and each with its own evidence.
fn forfeits(protocol: &str, deed: &str, options: &str, reason: &str, detail: &str) {
    let venue = Venue::new();
    let bad = scripted(&venue, protocol, deed);
    let results = venue.play(&[&bad, DAWN], &format!("--games 2 --out games {options}"));
    for (game, color) in results.games.iter().zip(["black", "white"]) {
        let text = |key: &str| game["forfeit"][key].as_str().unwrap();
        assert_eq!(
            [text("engine"), text("color"), text("reason")],
            ["bad", color, reason],
            "{deed}"
        );
        assert!(text("detail").contains(detail), "{deed}: {}", text("detail"));
        assert_eq!(
            text("traffic").matches("> genmove").count() + text("traffic").matches("> go").count(),
            1
        );
        assert_eq!(text("stderr").matches("thinking hard").count(), 1, "{deed}");
    }
    let summary = &results.summary;
    assert_eq!(
        [&summary["losses"], &summary["forfeits"], &summary["engines"][0]["forfeits"]],
        [2; 3]
    );
    assert!(summary["elo"].is_null() && summary["mean_margin"].is_null());
    assert!(venue.read("games").contains(&format!("forfeit=White,{reason}")));
    assert_eq!(venue.read("games.log").matches("thinking hard").count(), 2);
    assert_eq!(venue.play(&[], "--merge games").summary, *summary);
}

#[test]
fn a_crash_forfeits() {
    for protocol in ["gtp", "nboard"] {
        forfeits(protocol, "exit 3", "", "crash", "has gone");
        forfeits(protocol, "kill -KILL $$", "", "crash", "has gone");
        forfeits(protocol, "exec >&-; sleep 600", "", "crash", "has gone");
    }
}

#[test]
fn silence_forfeits() {
    forfeits("gtp", "sleep 600", "--timeout 2", "stall", "no answer in 2 s");
}

#[test]
fn chatter_with_no_answer_forfeits() {
    let deed = "while :; do echo status busy; sleep 0.1; done";
    forfeits("nboard", deed, "--timeout 2", "stall", "no answer in 2 s");
}

#[test]
fn a_flood_forfeits() {
    for protocol in ["gtp", "nboard"] {
        forfeits(protocol, "yes", "", "flood", "100000 lines");
        forfeits(protocol, "cat /dev/zero", "", "flood", "a line of over 1 MiB");
        forfeits(protocol, "yes >&2", "", "flood", "32 MiB");
    }
}

#[test]
fn an_illegal_move_forfeits() {
    for (mv, detail) in [("D4", "d4 is taken"), ("PA", "not allowed"), ("Z9", "\"Z9\" is no move")]
    {
        forfeits("gtp", &format!(r"printf '= {mv}\n\n'"), "", "illegal-move", detail);
        forfeits("nboard", &format!("echo '=== {mv}/0/0'"), "", "illegal-move", detail);
    }
}

#[test]
fn a_refusal_or_a_resignation_forfeits() {
    forfeits("gtp", r"printf '? not today\n\n'", "", "refusal", "not today");
    forfeits("gtp", r"printf '= resign\n\n'", "", "resignation", "resigned");
}

#[test]
fn overstepping_a_limit_forfeits() {
    forfeits("gtp", "sleep 600", "--clock 1+0", "time", "1.100 s");
    forfeits("nboard", "sleep 600", "--move-time 0.5 --margin 0.5", "time", "1.000 s");
}

#[test]
fn small_overruns_add_up_on_a_clock() {
    let venue = Venue::new();
    super::protocols::filtered(&venue, "case $line in genmove*) sleep 0.09;; esac");
    let results = venue.play(&["gtp,name=slow:sh engine", DAWN], "--games 1 --clock 0.5");
    let forfeit = &results.games[0]["forfeit"];
    assert_eq!([&forfeit["engine"], &forfeit["reason"]], ["slow", "time"]);
}

#[test]
fn the_built_in_engine_is_held_to_the_timeout_too() {
    let results = Venue::new().play(&["self:--level 60", DAWN], "--games 1 --timeout 0.00001");
    assert_eq!(results.games[0]["forfeit"]["reason"], "stall");
}

#[test]
fn a_restarted_engine_plays_on() {
    let venue = Venue::new();
    scripted(&venue, "gtp", "touch cured; exit 1");
    venue.write("once", &format!("[ -e cured ] && exec '{BINARY}' gtp -l dawn; exec sh bad"));
    let results = venue.play(&["gtp:sh once", DAWN], "--games 4");
    let played_out: Vec<_> = results.column("forfeit").iter().map(|f| f.is_null()).collect();
    assert_eq!(played_out, [false, true, true, true]);
}

#[test]
fn an_engine_that_dies_at_once_is_reported_with_its_last_words() {
    let dying = "nboard:sh -c 'echo cannot open eval.dat >&2; exit 4'";
    Venue::new().refuse(&[DAWN, dying], "", 1, "cannot open eval.dat");
}

#[test]
fn an_engine_cannot_steer_the_terminal() {
    let venue = Venue::new();
    let bad = scripted(&venue, "gtp", r"printf '\033[2J\377\n' >&2; printf '= \033[2J\n\n'");
    let run = venue.run(&[&bad, DAWN], "--games 1");
    assert!(run.stderr.contains("[2J") && run.stdout.contains("illegal-move"), "{run:?}");
    assert!(!(run.stdout + &run.stderr).contains('\x1b'));
}

pub(super) fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < Duration::from_secs(60), "timed out waiting until {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// Starts a match whose engine hangs, with a child of its own, and gives the two pids.
fn hanging(venue: &Venue, options: &str) -> (Child, Vec<String>) {
    let deed = "trap '' INT TERM HUP; sleep 600 & echo $$ $! > pids; wait";
    let runner = venue.command(&[&scripted(venue, "gtp", deed), DAWN], options).spawn().unwrap();
    wait_until("the engine hangs", || venue.read("pids").ends_with('\n'));
    (runner, venue.read("pids").split_whitespace().map(String::from).collect())
}

fn is_running(pid: &str) -> bool {
    let listed = std::process::Command::new("ps").args(["-o", "stat=", "-p", pid]).output();
    !matches!(listed.unwrap().stdout.trim_ascii(), [] | [b'Z', ..])
}

#[test]
fn no_child_outlives_the_runner() {
    for signal in [Signal::KILL, Signal::TERM, Signal::INT] {
        let venue = Venue::new();
        let (runner, pids) = hanging(&venue, "--json");
        assert!(pids.iter().all(|pid| is_running(pid)));
        kill_process(Pid::from_child(&runner), signal).unwrap();
        let output = runner.wait_with_output().unwrap();
        wait_until("the engine has gone", || !pids.iter().any(|pid| is_running(pid)));
        if signal != Signal::KILL {
            let summary = Results::of(str::from_utf8(&output.stdout).unwrap()).summary;
            let status = Some(128 + signal.as_raw());
            assert_eq!((output.status.code(), &summary["games"]), (status, &0.into()));
        } else {
            assert_eq!(output.status.signal(), Some(signal.as_raw()));
        }
    }
}

#[test]
fn no_child_outlives_a_forfeit() {
    let venue = Venue::new();
    let (mut runner, pids) = hanging(&venue, "--games 1 --move-time 1");
    assert!(runner.wait().unwrap().success());
    wait_until("the engine has gone", || !pids.iter().any(|pid| is_running(pid)));
}
