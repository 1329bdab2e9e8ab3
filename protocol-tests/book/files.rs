//! Books on disk: old versions, Edax's format, damage, kills and rival writers.

use std::fs;

use serde_json::json;

use super::{Home, ODD, WITH_A_PASS};
use crate::dialogue::{eventually, exits_cleanly, game};

const VERSION_1: &[u8] = include_bytes!("version-1.book");

/// An Edax book of the position after f5, stored as Edax would not store it: unturned, and with a
/// link to a position that the file lacks.
fn edax_book() -> Vec<u8> {
    let position = game("f5").position();
    let side = position.side_to_move();
    let mut bytes = [&b"XADEKOOB\x04\x05"[..], &[0; 28], &1_u32.to_le_bytes()].concat();
    bytes.extend([side, !side].map(|color| position.discs(color).0.to_le_bytes()).as_flattened());
    bytes.extend([0; 16]);
    bytes.extend([2, 0, 0, 0, 4, 0, 1, 21]);
    // d6 at +2, then the leaf: f4 at -5.
    bytes.extend([2, 43, -5_i8 as u8, 29]);
    bytes
}

#[test]
fn every_version_of_each_format_still_reads() {
    let home = Home::new();
    for bytes in [VERSION_1, include_bytes!("version-1.packed"), include_bytes!("version-2.packed")]
    {
        fs::write(home.path("old"), bytes).unwrap();
        let moves = home.show("f5 --book old")["moves"].take();
        let facts = |at: usize| json!([moves[at]["pv"], moves[at]["score"], moves[at]["depth"]]);
        assert_eq!(facts(0), json!([["d6", "c3", "d3"], -1.08, 4]));
        assert_eq!(facts(2), json!([["f4"], -5.45, 4]));
    }
}

#[test]
fn an_import_keeps_the_best_move_and_goes_to_the_users_own_book_by_default() {
    let home = Home::new();
    assert_eq!(home.run("book import -", edax_book()).status, Some(0));
    let shown = home.show("f5 --book learned.book");
    let best = &shown["moves"][0];
    assert_eq!(
        json!([shown["score"], best["move"], best["score"], best["depth"]]),
        json!([2, "d6", 2, 21])
    );
}

#[test]
fn a_bad_edax_book_is_refused_with_the_cause_and_changes_nothing() {
    let home = Home::new();
    fs::write(home.path("mine"), VERSION_1).unwrap();
    let changed = |at: usize, byte| {
        let mut bytes = edax_book();
        bytes[at] = byte;
        bytes
    };
    for (bytes, cause) in [
        (Vec::new(), "ends within its header"),
        (b"f5d6c3\n".to_vec(), "not an Edax book"),
        (VERSION_1.to_vec(), "add it with `antumbra book merge`"),
        (changed(8, 3), "format version 3"),
        (changed(41, 0x7f), "promises 2130706433 positions in 86 bytes"),
        (edax_book()[..85].to_vec(), "ends within position 1"),
        ([edax_book(), vec![0]].concat(), "there is more after"),
        (changed(45, 0xff), "position 1 has two discs on one square"),
        (changed(74, 99), "position 1 has a value beyond 64"),
    ] {
        fs::write(home.path("book.dat"), bytes).unwrap();
        let run = home.run("book import book.dat --out mine", "");
        assert!(run.status == Some(1) && run.stderr.contains(cause), "{cause}: {run:?}");
        assert_eq!(fs::read(home.path("mine")).unwrap(), VERSION_1);
    }
}

#[test]
fn a_damaged_book_is_refused_by_every_command_and_left_as_it_was() {
    let home = Home::new();
    fs::write(home.path("sound"), VERSION_1).unwrap();
    fs::write(home.path("book.dat"), edax_book()).unwrap();
    let changed = |at: usize| {
        let mut bytes = VERSION_1.to_vec();
        bytes[at] += 1;
        bytes
    };
    for (bytes, cause) in [
        (VERSION_1[..100].to_vec(), "promises 8 positions in 100 bytes"),
        (changed(23), "its header promises"),
        (changed(8), "format version 2"),
        (changed(60), "the block at byte 24 has the wrong checksum"),
        (b"f5d6c3\n".to_vec(), "not an Antumbra book"),
        (edax_book(), "book import"),
    ] {
        fs::write(home.path("learned.book"), &bytes).unwrap();
        for command in [
            "book show",
            "book check",
            "book grow --count 1",
            "book learn f5",
            "book merge sound",
            "book merge learned.book --out sound",
            "book import book.dat",
            "book export out.dat",
            "gtp --book learned.book",
        ] {
            let run = home.run(command, "");
            assert!(run.status == Some(1) && run.stderr.contains(cause), "{command}: {run:?}");
        }
        assert_eq!(fs::read(home.path("learned.book")).unwrap(), bytes);
    }
    assert_eq!(home.run("book export sound --no-book", "").status, Some(1));
    assert_eq!(fs::read(home.path("sound")).unwrap(), VERSION_1);
}

#[test]
fn learners_that_run_at_once_keep_each_others_work() {
    use std::io::Write;

    let home = Home::new();
    let lines = [ODD[0], ODD[1], &WITH_A_PASS[..80]];
    let mut learners = lines.map(|_| home.command("book learn - -l 2 --book b").spawn().unwrap());
    assert!(eventually(|| home.path("b.lock").exists()));
    for (learner, line) in learners.iter_mut().zip(lines) {
        writeln!(learner.stdin.take().unwrap(), "{line}").unwrap();
    }
    assert!(learners.iter_mut().all(exits_cleanly));
    assert!(lines.iter().all(|line| home.holds(&format!("{line} --book b"))));
    assert!(!home.ok("book check b").contains("not backed up"));
}

#[test]
fn a_kill_during_growth_leaves_the_book_sound_and_unlocked() {
    let home = Home::new();
    fs::write(home.path("b"), VERSION_1).unwrap();
    let mut grower = home.command("book grow -l 2 --book b").spawn().unwrap();
    assert!(eventually(|| home.path("b.lock").exists()));
    grower.kill().unwrap();
    grower.wait().unwrap();
    home.ok("book grow --count 5 -l 2 --book b");
    assert!(home.ok("book check b").contains("sound") && home.holds("f5d6c3 --book b"));
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_learning_that_is_waiting_for_input() {
    let home = Home::new();
    let mut learner = home.command("book learn - -l 2 --book b").spawn().unwrap();
    assert!(eventually(|| home.path("b.lock").exists()));
    let id = learner.id().to_string();
    assert!(std::process::Command::new("kill").args(["-INT", &id]).status().unwrap().success());
    assert!(eventually(|| learner.try_wait().unwrap().is_some()));
    assert_eq!(learner.wait().unwrap().code(), Some(130));
}

#[test]
fn an_export_replaces_no_larger_edax_book() {
    let home = Home::new();
    fs::write(home.path("small"), VERSION_1).unwrap();
    home.ok(&format!("book learn {} -l 2 --book large", ODD[0]));
    for book in ["small", "small", "large"] {
        home.ok(&format!("book export book.dat --book {book}"));
    }
    let before = fs::read(home.path("book.dat")).unwrap();
    let run = home.run("book export book.dat --book small", "");
    let cause = "it holds 13 positions, and the export only 8";
    assert!(run.status == Some(1) && run.stderr.contains(cause), "{run:?}");
    assert_eq!(fs::read(home.path("book.dat")).unwrap(), before);
}

#[test]
fn a_read_only_book_is_left_as_it_was() {
    let home = Home::new();
    for (name, bytes, command) in [
        ("b", VERSION_1.to_vec(), "book learn f5f4 -l 2 --book b"),
        ("book.dat", edax_book(), "book export book.dat --book b"),
    ] {
        fs::write(home.path(name), &bytes).unwrap();
        let mut permissions = fs::metadata(home.path(name)).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(home.path(name), permissions).unwrap();
        let run = home.run(command, "");
        assert!(run.status == Some(1) && run.stderr.contains("read-only"), "{command}: {run:?}");
        assert_eq!(fs::read(home.path(name)).unwrap(), bytes);
    }
}

#[test]
fn the_advice_of_a_check_mends_the_book_that_was_checked() {
    let home = Home::new();
    let mut bytes = edax_book();
    // A value that none of the position's moves has.
    bytes[74] = 9;
    assert_eq!(home.run("book import - --out b", bytes).status, Some(0));
    for check in ["book check b", "book check --book b"] {
        assert!(home.ok(check).contains("run `antumbra book merge --out b`"), "{check}");
    }
    home.ok("book merge --out b");
    assert!(!home.ok("book check b").contains("To mend"));
}
