//! A learned book from release 0.1.0, whose built-in book was another.

use std::fs;

use serde_json::{Value, json};

use super::{Home, ODD, WITH_A_PASS};

/// It learned `WITH_A_PASS` at level 8 and `ODD[0]` at level 2, and grew from the Tiger at level 4.
const LEARNED: &[u8] = include_bytes!("version-1-learned.book");

#[test]
fn an_old_learned_book_keeps_its_lines_and_hides_no_deeper_value() {
    let (home, fresh) = (Home::new(), Home::new());
    fs::write(home.path("learned.book"), LEARNED).unwrap();
    fs::write(home.path("games.txt"), [WITH_A_PASS, ODD[0]].join("\n\n")).unwrap();
    let checked = home.rebases("book check --games games.txt", "learned.book.old");
    assert!(!checked.contains("not backed up"), "{checked}");
    assert!(checked.contains("the quartiles, 12 and 12"), "{checked}");
    assert!(home.ok(&format!("book check --games {WITH_A_PASS}")).contains("to move 59;"));
    assert_eq!(home.show(&WITH_A_PASS[..112])["moves"][0]["exact"], true);
    for line in ["f5", "f5f6e6f4", "f5f6e6f4g7", "tiger", &WITH_A_PASS[..16]] {
        assert_eq!(home.show(line)["score"], fresh.show(line)["score"], "{line}");
    }

    assert_eq!(fs::read(home.path("learned.book.old")).unwrap(), LEARNED);
    let rebased = fs::read(home.path("learned.book")).unwrap();
    assert!(rebased != LEARNED && rebased.len() < 2 * LEARNED.len());

    // The old release may go on writing to the same home.
    fs::write(home.path("learned.book"), LEARNED).unwrap();
    fs::write(home.path("learned.book.old"), "earlier").unwrap();
    home.rebases("book show", "learned.book.old2");
    assert_eq!(fs::read(home.path("learned.book.old")).unwrap(), b"earlier");
    assert_eq!(fs::read(home.path("learned.book.old2")).unwrap(), LEARNED);
}

#[test]
fn an_export_keeps_the_built_in_value_of_a_move_that_was_learned_less_deeply() {
    let home = Home::new();
    let mut line = "f5f4".to_owned();
    let leaf = loop {
        let moves = home.show(&line)["moves"].take();
        match moves.as_array().unwrap().iter().find(|row| row["leaves_book"] == true) {
            Some(leaf) => break leaf.clone(),
            None => line += moves[0]["move"].as_str().unwrap(),
        }
    };
    home.ok(&format!("book learn {line}{} -l 1", leaf["move"].as_str().unwrap()));
    home.ok("book export mine.packed --packed");
    let values = |options: &str| {
        let moves = home.show(&format!("{line}{options}"))["moves"].take();
        let value = |row: &Value| json!([row["move"], row["score"], row["depth"]]);
        Vec::from_iter(moves.as_array().unwrap().iter().map(value))
    };
    assert!(values("").contains(&json!([leaf["move"], leaf["score"], leaf["depth"]])));
    assert_eq!(values(" --book mine.packed"), values(""));
}

#[test]
fn a_named_copy_is_rebased_in_memory_until_it_is_added_to() {
    let home = Home::new();
    fs::write(home.path("copy"), LEARNED).unwrap();
    let before = home.show("f5 --book copy");
    assert_eq!(before["score"], home.show("f5")["score"]);
    assert_eq!(fs::read(home.path("copy")).unwrap(), LEARNED);

    home.ok(&format!("book learn {} -l 2 --book copy", ODD[1]));
    assert!(ODD.iter().all(|line| home.holds(&format!("{line} --book copy"))));
    assert_eq!(home.show("f5 --book copy")["score"], before["score"]);
}

#[test]
fn a_shallow_import_stops_hiding_the_built_in_book_once_it_is_added_to() {
    let (home, fresh) = (Home::new(), Home::new());
    home.ok("book learn f5f6e6 -l 2 --book b");
    home.ok("book export b.dat --book b");
    home.ok("book import b.dat");
    let imported = fs::read(home.path("learned.book")).unwrap();
    assert_eq!(home.run("book learn mistyped.txt", "").status, Some(1));
    assert_eq!(fs::read(home.path("learned.book")).unwrap(), imported);

    home.rebases(&format!("book learn {} -l 2", ODD[1]), "learned.book.old");
    for line in ["f5f6", "f5f6e6"] {
        assert_eq!(home.show(line), fresh.show(line));
    }
}
