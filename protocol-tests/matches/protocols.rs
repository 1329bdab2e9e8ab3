//! Well-behaved engines in other processes.

use std::path::Path;

use super::{BEFORE_A_PASS, DAWN, DUSK, SET_UP, Venue};
use crate::support::BINARY;

/// Our own engine behind a script, which keeps what it is sent in `heard`.
fn overheard(venue: &Venue, protocol: &str, settings: &str) -> String {
    let engine = format!("'{BINARY}' {protocol} -t 1 --hash 1 \"$@\"");
    venue.write("engine", &format!("echo \"started $*\" >> heard; tee -a heard | {engine}"));
    format!("{protocol}{settings}:sh engine")
}

/// Writes `engine`: our own GTP engine, behind a script that runs `deed` for each `$line`.
pub(super) fn filtered(venue: &Venue, deed: &str) {
    let filter = format!(r#"{deed}; echo "$line"; [ "$line" = quit ] && exit"#);
    venue.write(
        "engine",
        &format!("while read -r line; do {filter}; done | '{BINARY}' gtp -l dawn"),
    );
}

#[test]
fn both_protocols_play_from_lines_passes_and_set_up_positions() {
    let venue = Venue::new();
    let stuck = "OOOXXXXOOOOOOOOOOOOOOXOXOOOOXOXXOOOOXX-XOOOOOXX-OOXXXOXXOOOOOOOO X";
    venue.write("lines", &format!("f5d6\n{BEFORE_A_PASS}\n{BEFORE_A_PASS}pa\n{SET_UP}\n{stuck}\n"));
    for passes in ["spoken", "omitted"] {
        let engines = ["gtp", "nboard"]
            .map(|name| format!("{name},level=dusk,passes={passes}:'{BINARY}' {name} --hash 1"));
        let results = venue.play(&[&engines[0], &engines[1]], "--games 10 --openings lines");
        assert_eq!(results.summary["forfeits"], 0, "{:?}", results.column("forfeit"));
        assert_eq!(results.column("start")[7..], [SET_UP, stuck, stuck]);
    }
}

#[test]
fn gtp_omits_passes_and_nboard_speaks_them_unless_told_otherwise() {
    for (protocol, settings, pass, is_sent) in [
        ("gtp", "", "play white pass", false),
        ("gtp", ",passes=spoken", "play white pass", true),
        ("nboard", "", "move PA", true),
        ("nboard", ",passes=omitted", "move PA", false),
    ] {
        let venue = Venue::new();
        venue.write("lines", BEFORE_A_PASS);
        let engine = overheard(&venue, protocol, &format!(",depth=1{settings}"));
        venue.play(&[&engine, DAWN], "--games 1 --openings lines");
        let heard = venue.read("heard");
        let unasked = heard.split("\ngo\n").next().unwrap();
        assert_eq!(unasked.contains(pass), is_sent, "{engine}");
    }
}

#[test]
fn settings_and_limits_reach_the_engine() {
    for (protocol, options, lines) in [
        ("gtp", "--clock 90+1", ["started -l 2", "time_settings 90 0 0", "time_left black 90 0"]),
        ("gtp", "--move-time 30", ["komi 0", "time_settings 30 30 1", "time_left black 30 1"]),
        ("gtp", "--move-time 2.9", ["komi 0", "time_settings 2 2 1", "time_left black 2 1"]),
        ("gtp", "--move-time 0.9", ["komi 0", "time_settings 0 1 1", "time_left black 0 1"]),
        ("nboard", "--clock 90+1", ["started \n", "set depth 2", "TI[90/1/0]"]),
    ] {
        let venue = Venue::new();
        let engine = overheard(&venue, protocol, ",depth=2");
        let results = venue.play(&[&engine, DAWN], &format!("--games 1 --margin 30 {options}"));
        assert_eq!(results.summary["forfeits"], 0);
        let heard = venue.read("heard");
        assert!(lines.iter().all(|line| heard.contains(line)), "{heard}");
    }
}

#[test]
fn a_refused_clock_gets_one_warning() {
    let venue = Venue::new();
    for (refused, limit, warnings) in [
        ("time_*", "--move-time 30", 1),
        ("time_left*", "--clock 90", 1),
        ("komi*", "--clock 90", 0),
    ] {
        filtered(&venue, &format!("case $line in {refused}) line=unknown;; esac"));
        let engines = ["gtp,name=Deaf,restart=yes:sh engine", DAWN];
        let run = venue.run(&engines, &format!("--games 4 --concurrency 2 {limit}"));
        assert_eq!((run.status, run.stderr.lines().count()), (Some(0), warnings), "{run:?}");
        assert_eq!(run.stderr.matches("warning: Deaf refused `time_").count(), warnings);
    }
}

#[test]
fn an_engine_runs_in_its_directory_and_is_restarted_only_on_request() {
    for (restart, starts) in [("no", 1), ("yes", 3)] {
        let home = Venue::new();
        let settings = format!(",level=dawn,restart={restart},dir='{}'", home.path("").display());
        Venue::new().play(&[&overheard(&home, "gtp", &settings), DAWN], "--games 3");
        assert_eq!(home.read("heard").matches("started").count(), starts);
    }
}

#[test]
fn an_nboard_engine_is_given_a_depth_only_if_it_insists() {
    let venue = Venue::new();
    venue.play(&[&(overheard(&venue, "nboard", "") + " -l dawn"), DAWN], "--games 1");
    assert!(!venue.read("heard").contains("set depth"));

    let script = r#"while read -r line; do case $line in
        ping*) echo "=== A1"; echo "pong ${line#ping }";;
        "set depth 12") reply="=== d3 -1.00 0.0";;
        go) echo "${reply:-warning Must pick a depth with set depth first}";;
        quit) exit;;
    esac; done"#;
    venue.write("insistent", script);
    venue.write("start", "---------------------------OX------XO--------------------------- X");
    let results = venue.play(&["nboard:sh insistent", DAWN], "--games 1 --openings start");
    assert!(results.games[0]["moves"].as_str().unwrap().starts_with("d3"));
}

#[test]
fn set_up_positions_are_refused_unless_a_gtp_engine_can_load_them() {
    let venue = Venue::new();
    venue.write("lines", &format!("f5d6\n{SET_UP}\n"));
    for (commands, cause) in [("play", "has no loadsgf"), ("loadsgf", "does not load")] {
        let cases = format!(r"play) printf '? illegal move\n\n';; *) printf '= {commands}\n\n';;");
        venue.write("plain", &format!("while read -r word _; do case $word in {cases} esac; done"));
        venue.refuse(&["gtp:sh plain", DAWN], "--openings lines", 1, cause);
    }
}

#[test]
fn a_set_up_position_does_not_linger_into_the_next_game() {
    let venue = Venue::new();
    venue.write("lines", &format!("{SET_UP}\nf5d6\n"));
    filtered(&venue, r#"[ "$line" = clear_board ] && line=name"#);
    let results = venue.play(&["gtp:sh engine", DAWN], "--games 4 --openings lines");
    assert_eq!(results.summary["forfeits"], 0);
}

#[cfg(target_os = "linux")]
#[test]
fn cpu_time_counts_a_scripts_children_and_not_its_sleep() {
    let cpu = |deed: &str| {
        let venue = Venue::new();
        filtered(&venue, &format!(r#"[ "$line" = clear_board ] && {deed}"#));
        let summary = venue.play(&["gtp:sh engine", DAWN], "--games 1 --timeout 90").summary;
        summary["engines"][0]["cpu_seconds"].as_f64().unwrap()
    };
    // The limit ends the loop after about a second of CPU time, however busy the machine is.
    let spinning = cpu("sh -c 'ulimit -t 1; while :; do :; done'");
    assert!((0.3..2.0).contains(&spinning), "{spinning}");
    assert!(cpu("sleep 1") < 0.3);
}

/// CI runs this with `--ignored`, so there a missing opponent is a failure.
#[test]
#[ignore = "needs gtp-rhino, from Debian's grhino package"]
fn a_short_match_against_gtp_rhino_has_no_forfeit() {
    let usual = "/usr/games/gtp-rhino";
    let rhino = format!("gtp:{} -l 1", if Path::new(usual).exists() { usual } else { "gtp-rhino" });
    let venue = Venue::new();
    let results = venue.play(&["self:--level 2", &rhino, DUSK], "--games 6 --out games");
    assert_eq!([&results.summary["games"], &results.summary["forfeits"]], [18, 0]);
    venue.write("lines", BEFORE_A_PASS);
    assert_eq!(venue.play(&[DUSK, &rhino], "--games 2 --openings lines").summary["forfeits"], 0);
}
