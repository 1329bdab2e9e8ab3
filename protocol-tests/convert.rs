//! `antumbra convert`, and the arguments that stand for games.

use std::fs;
use std::io::{Read, Write};

use crate::support::{antumbra, finish, run};

const TIGER: &str = "------------------XO------XXX------OXX-----O-------------------- O";

#[test]
fn a_game_passes_through_every_format() {
    let mut text =
        "[Black \"Ann\"]\n[Date \"2024.03.11\"]\n1. D3 C3 2. B3 D2 3. E1 D6 4. D7 E3 5. F4"
            .to_owned();
    for format in ["GGF", "sgf", "pgn"] {
        text = run(&["convert", "-", "--to", format], &text).stdout;
    }
    for kept in ["[Black \"Ann\"]", "[Date \"2024.03.11\"]", "[Result \"64-0\"]"] {
        assert!(text.contains(kept), "{text}");
    }
    assert_eq!(run(&["convert", "-", "--to", "transcript"], &text).stdout, "d3c3b3d2e1d6d7e3f4\n");
}

#[test]
fn the_argument_may_be_moves_or_a_board() {
    let spellings: [&[&str]; 6] = [
        &["f5d6c3d3c4"],
        &["1.f5 d6 2.c3 d3 3.c4"],
        &["f5", "d6", "c3", "d3", "c4"],
        &[TIGER],
        &[&TIGER[..64], "O"],
        &[&TIGER.replace('-', ".").replace(' ', "").replace('O', "W")],
    ];
    for game in spellings {
        let converted = run(&[&["convert"], game, &["--to", "obf"]].concat(), "");
        assert_eq!(converted.stdout, format!("{TIGER};\n"), "{converted:?}");
    }
}

#[test]
fn bad_games_and_files_are_placed_and_stop_nothing() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("club")).unwrap();
    fs::write(folder.path().join("club/a.txt"), "Title\nf5d6\nf5d6a1\nc4\n").unwrap();
    fs::write(folder.path().join("club/b.SGF"), "(;GM[2];B[d3])").unwrap();
    fs::write(folder.path().join("club/photo.jpg"), [0xff, 0xd8, 0]).unwrap();
    let mut command = antumbra(&["convert", "f5d6.txt", "club", "--to", "transcript"]);
    let converted = finish(command.current_dir(folder.path()), "");
    assert_eq!((converted.status, converted.stdout.as_str()), (Some(1), "f5d6\nc4\nd3\n"));
    for part in [
        "cannot open f5d6.txt",
        "a.txt:3: game 2, move 3: Black cannot play a1",
        "2 games or files",
    ] {
        assert!(converted.stderr.contains(part), "{converted:?}");
    }
}

#[test]
fn no_game_is_bad_data_and_no_format_is_bad_usage() {
    assert_eq!(run(&["convert", "-", "--to", "ggf"], "").status, Some(1));
    assert_eq!(run(&["convert", "f5", "--to", "doc"], "").status, Some(2));
}

#[test]
fn endless_input_is_streamed_until_the_reader_leaves() {
    let mut child = antumbra(&["convert", "-", "--to", "transcript"]).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let feeder =
        std::thread::spawn(move || while stdin.write_all(b"D3C3B3D2E1D6D7E3F4\n").is_ok() {});
    let mut first = [0; 4];
    child.stdout.take().unwrap().read_exact(&mut first).unwrap();
    assert_eq!(&first, b"d3c3");
    assert_eq!(child.wait().unwrap().code(), Some(0));
    feeder.join().unwrap();
}

#[test]
fn the_output_is_never_read_as_input() {
    let folder = tempfile::tempdir().unwrap();
    let [games, all] = ["a.txt", "all.txt"].map(|name| folder.path().join(name));
    fs::write(&games, "F5 D6\n").unwrap();
    for (inputs, status) in [(vec![folder.path()], 0), (vec![&games, &all], 1)] {
        let mut command = antumbra(&["convert", "--to", "transcript"]);
        let converted = finish(command.args(inputs).stdout(fs::File::create(&all).unwrap()), "");
        assert_eq!(converted.status, Some(status), "{converted:?}");
        assert_eq!(converted.stderr.contains("all.txt: the output is going to it"), status == 1);
        assert_eq!(fs::read_to_string(&all).unwrap(), "f5d6\n");
    }
    let mut command = antumbra(&["convert", "-", "--to", "transcript"]);
    command.stdin(fs::File::open(&all).unwrap());
    command.stdout(fs::File::options().append(true).open(&all).unwrap());
    assert_eq!(command.output().unwrap().status.code(), Some(1));
    assert_eq!(fs::read_to_string(&all).unwrap(), "f5d6\n");
}

#[test]
fn the_word_start_stands_for_a_file_too() {
    let start = antumbra::board::Position::START;
    assert_eq!(run(&["convert", "start", "--to", "obf"], "").stdout, format!("{start};\n"));
}

#[test]
fn a_saved_game_is_known_by_its_content() {
    let save = "version = 1\nsaved = 1\nperson = \"white\"\nlevel = \"4\"\n\
        start = \"---------------------------OX------XO--------------------------- X\"\n\
        dealt = 0\nmoves = \"f5 d6 c3\"\nundone = \"\"\n";
    let folder = tempfile::tempdir().unwrap();
    let copy = folder.path().join("g.bak");
    fs::write(&copy, save.replace('\n', "\r\n")).unwrap();
    let input = format!("{save}{save}c4\n");
    let converted = run(&["convert", copy.to_str().unwrap(), "-", "--to", "transcript"], input);
    assert_eq!(converted.stdout, "f5d6c3\n".repeat(3) + "c4\n", "{converted:?}");
    assert!(run(&["convert", "-", "--to", "pgn"], save).stdout.contains("[White \"You\"]"));
    let later = run(&["convert", "-", "--to", "pgn"], save.replace("version = 1", "version = 99"));
    assert!(later.stderr.contains("version 99, needs a newer"), "{later:?}");
}

#[test]
fn an_encoding_may_be_named() {
    let game = b"[Black \"\xa3ukasz\"]\n1. f5";
    let converted = run(&["convert", "-", "--to", "sgf", "--encoding", "windows-1250"], game);
    assert!(converted.stdout.contains("PB[Łukasz]"), "{converted:?}");
    assert_eq!(run(&["convert", "-", "--to", "sgf", "--encoding", "x"], game).status, Some(2));
}

#[test]
fn each_file_gets_a_hundred_errors_and_then_a_count() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["a.csv", "b.csv"] {
        let rows = "id,moves\n".to_owned() + &"1,f5a1\n".repeat(250) + "2,f5\n";
        fs::write(folder.path().join(name), rows).unwrap();
    }
    let converted = run(&["convert", folder.path().to_str().unwrap(), "--to", "transcript"], "");
    let lines = Vec::from_iter(converted.stderr.lines());
    assert_eq!((lines.len(), converted.stdout.as_str()), (203, "f5\nf5\n"));
    assert!(lines[100].ends_with("a.csv: 150 more errors, not shown"), "{}", lines[100]);
    assert_eq!(lines[202], "error: 500 games or files could not be read");
}

#[test]
fn each_file_gets_a_hundred_warnings_about_variations() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["a.pgn", "b.pgn"] {
        let games = "[Event \"x\"]\n1. f5 d6 (1... a1) *\n\n".repeat(150);
        fs::write(folder.path().join(name), games).unwrap();
    }
    let converted = run(&["convert", folder.path().to_str().unwrap(), "--to", "transcript"], "");
    let count = |words| converted.stderr.matches(words).count();
    assert_eq!((count("a variation is cut short"), count("are not shown")), (200, 2));
    assert_eq!(converted.stdout, "f5d6\n".repeat(300));
}
