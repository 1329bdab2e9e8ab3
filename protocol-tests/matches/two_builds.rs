//! Matches between copies of the binary. They need no shell, so they run on every system.

use std::env::consts::EXE_SUFFIX;
use std::fs;

use super::{DAWN, SET_UP, Venue};
use crate::dialogue::eventually;
use crate::support::BINARY;

const OPTIONS: &str = "-l dawn -t 1 --hash 1";

#[test]
fn engines_are_found_by_this_systems_paths() {
    let venue = Venue::new();
    let folder = venue.path("My Engines");
    fs::create_dir(&folder).unwrap();
    let program = folder.join(format!("other-1.0{EXE_SUFFIX}"));
    // A link, because a thread that forks during a copy would keep the new file busy.
    #[cfg(unix)]
    std::os::unix::fs::symlink(BINARY, &program).unwrap();
    #[cfg(windows)]
    fs::copy(BINARY, &program).unwrap();
    let (folder, program) = (folder.display(), program.display());
    let quote = if cfg!(windows) { "" } else { "'" };
    let engines = [
        format!("gtp,dir={folder}:other-1.0 gtp {OPTIONS}"),
        format!("nboard:\"{program}\" nboard {OPTIONS}"),
        format!("gtp:{quote}{program}{quote} gtp {OPTIONS}"),
    ];
    venue.write("lines", &format!("f5d6\n{SET_UP}\n"));
    let engines = engines.each_ref().map(String::as_str);
    let results = venue.play(&engines, "--games 4 --openings lines --move-time 30");
    assert_eq!([&results.summary["games"], &results.summary["forfeits"]], [12, 0]);
}

#[test]
fn a_running_matchs_file_can_be_read_and_resumes_after_a_kill() {
    let venue = Venue::new();
    let engine = format!("gtp:'{BINARY}' gtp {OPTIONS}");
    let engines = [&engine, DAWN];
    let mut runner = venue.command(&engines, "--games 100000 --out games").spawn().unwrap();
    assert!(eventually(|| venue.read("games").lines().count() > 2));
    let merged = venue.run(&[], "--merge games");
    venue.refuse(&engines, "--out games --resume", 1, "another match is writing");
    runner.kill().unwrap();
    runner.wait().unwrap();
    assert!(merged.stderr.contains("of the match's 100000 games"), "{merged:?}");

    let games = venue.read("games").lines().count() + 2;
    let resumed = venue.play(&engines, &format!("--games {games} --out games --resume"));
    assert_eq!([&resumed.summary["games"], &resumed.summary["forfeits"]], [games, 0]);
}

/// This engine reads no input, so it cannot notice that the referee has gone.
#[test]
fn an_engine_dies_with_a_referee_that_is_killed() {
    let venue = Venue::new();
    let engine = format!("gtp:'{BINARY}' match self: self: -l 40 --hash 1 --games 2 --out held");
    let mut referee = venue.command(&[&engine, DAWN], "").spawn().unwrap();
    let held = venue.path("held");
    let is_running = || {
        let claim = antumbra_core::storage::claim(&held, &mut fs::File::options());
        matches!(claim, Ok(None))
    };
    // The engine makes the file and claims it in two steps, which a probe must not come between.
    assert!(eventually(|| held.exists()));
    std::thread::sleep(std::time::Duration::from_secs(1));
    assert!(is_running());
    referee.kill().unwrap();
    referee.wait().unwrap();
    assert!(eventually(|| !is_running()));
}
