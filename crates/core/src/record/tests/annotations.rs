//! Variations and comments, in PGN and SGF.

use rand::Rng;
use rand::seq::{IndexedRandom, IteratorRandom};

use super::*;
use crate::board::testing::seeded;
use crate::board::{Position, Square};
use crate::game::{Game, MoveTree};

fn lines(record: &Record) -> Vec<String> {
    let text = |path: Vec<Square>| path.iter().map(Square::to_string).collect();
    record.whole_tree().lines().into_iter().map(text).collect()
}

#[test]
fn both_formats_give_the_same_tree() {
    let pgn = "[Event \"?\"]\n{Before,\nall} 1. f5 d6 {“Ｐerpendicular”} ({Or} 1... f6 2. e6 (2. d3) f4) (1... f4) 2. c3 *";
    let sgf = "(;GM[2]C[Before, all];B[f5](;C[“Ｐerpendicular”]W[d6];B[c3])(;W[f6]C[Or](;B[e6];W[f4])(;B[d3]))(;W[f4]))";
    let record = parse(pgn).unwrap();
    assert_eq!(lines(&record), ["f5d6c3", "f5f6e6f4", "f5f6d3", "f5f4"]);
    assert_eq!(record, parse(sgf).unwrap());
    assert!(Format::Pgn.text(&record).ends_with(
        "{Before, all} 1. f5 d6 {“Ｐerpendicular”} (1... f6 {Or} 2. e6 (2. d3)\n2... f4) (1... f4) 2. c3 *\n\n"
    ));
    assert_eq!(parse("[Event \"?\"]\n1. f5 {} *").unwrap().tree, MoveTree::default());
}

#[test]
fn a_faulty_variation_is_kept_up_to_its_fault() {
    for text in [
        "[Event \"?\"]\n1. f5 d6 (1... f6 2. a1 (2. e6) f4) 2. c3",
        "(;GM[2];B[f5](;W[d6];B[c3])(;W[f6];B[z9]))",
    ] {
        assert_eq!(lines(&parse(text).unwrap()), ["f5d6c3", "f5f6"]);
    }
    let deep = format!("[Event \"?\"]\n1. f5 {}{} d6", "(d3 ".repeat(50_000), ")".repeat(50_000));
    assert_eq!(lines(&parse(deep).unwrap()), ["f5d6", "d3"]);
}

#[test]
fn any_tree_comes_back_from_both_formats() {
    let comments =
        ["", "", "", "f5 d6 1-0", "[a] \\ (;GM[2]; b", "\"x\": 望月、", "[Event \"x\"]", "?"];
    let mut rng = seeded(17);
    for _ in 0..200 {
        let (mut tree, mut paths) =
            (MoveTree::default(), vec![parse(BEFORE_PASS).unwrap().game.path()]);
        for _ in 0..rng.random_range(1..6) {
            let from = paths.choose(&mut rng).unwrap();
            let mut game = Game::along(Position::START, &from[..rng.random_range(0..=from.len())]);
            for _ in 0..rng.random_range(1..30) {
                let mv = game.position().legal_moves().choose(&mut rng);
                mv.into_iter().for_each(|mv| game.play(mv).unwrap());
            }
            paths.push(game.path());
        }
        for path in &paths {
            tree.add(path);
            tree.add(&path[..rng.random_range(0..=path.len())])
                .set_comment(comments.choose(&mut rng).unwrap());
        }
        let main = paths.choose(&mut rng).unwrap();
        let mut record =
            Record::new(Game::along(Position::START, &main[..rng.random_range(1..=main.len())]));
        record.set_tree(tree);
        for format in [Format::Pgn, Format::Sgf] {
            let text = format.text(&record).repeat(2);
            let read = Vec::from_iter(Reader::new(text.as_bytes()).map(Result::unwrap));
            assert_eq!(read.len(), 2, "{text}");
            assert!(
                read.iter()
                    .all(|it| it.tree == record.tree && it.game.path() == record.game.path()),
                "{text}"
            );
        }
    }
}

#[test]
fn notes_of_several_lines_and_colour_codes_spoil_no_game() {
    let noted = parse("f5d6c3\nBlack: A\nYear: 0\nNotes: line one\nline two\n").unwrap();
    assert_eq!((noted.game.path().len(), noted.date), (3, None));
    assert_eq!(parse("\x1b[1;32mf5\x1b[0md6c3").unwrap().game, noted.game);
}
