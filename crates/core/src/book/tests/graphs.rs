//! Books that a real search grows, against a plain recursive minimax.

use super::fixtures::{entries, grow, pool};
use crate::board::testing::{after, played, seeded};
use crate::board::{Color, Discs, Eval, Move, Position, Square, Symmetry, Verdict};
use crate::book::*;
use crate::record;
use crate::search::Stop;

/// The value of a position from its leaves alone, with no stored value taken on trust.
fn minimax(book: &Book, position: Position) -> Eval {
    let value = |known: BookMove| match known.leaves_book {
        true => known.verdict.eval(),
        false => -minimax(book, position.play(known.mv).unwrap()),
    };
    book.moves(position).unwrap().into_iter().map(value).max().unwrap()
}

#[track_caller]
fn assert_complete(book: &Book) {
    assert_backed_up(book);
    assert_eq!(MemoryBook::load(book).unwrap().stats().unwrap().unsearched, []);
}

#[track_caller]
fn assert_backed_up(book: &Book) {
    for entry in entries(book) {
        let position = Position::new(entry.board.mover, entry.board.opponent, Color::Black);
        assert_eq!(entry.value.score(), minimax(book, position.unwrap()));
    }
}

#[test]
fn growth_on_any_number_of_threads_leaves_every_value_backed_up() {
    let folder = tempfile::tempdir().unwrap();
    for threads in [1, 3] {
        let path = folder.path().join(threads.to_string());
        grow(&path, "f5", 150, threads);
        let book = grow(&path, "f5", 150, threads);
        assert_eq!(entries(&book).len(), 300);
        assert_complete(&book);
    }
}

#[test]
fn a_value_reaches_a_parent_that_no_line_through_it_was_learned_from() {
    let (one, other) = ("f5d6c3d3c4", "f5d6c4d3c3");
    assert_eq!(after(one), after(other));
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("book");
    grow(&path, "f5d6c4d3", 5, 1);
    let book = grow(&path, one, 60, 1);
    let moves = book.moves(after("f5d6c4d3")).unwrap();
    let link = moves.iter().find(|known| known.mv == Square::C3.into()).unwrap();
    assert_eq!((link.leaves_book, link.verdict.eval()), (false, -minimax(&book, after(one))));
    assert_complete(&book);
}

#[test]
fn a_save_keeps_what_another_builder_saved_meanwhile() {
    let folder = tempfile::tempdir().unwrap();
    let (store, stop) = (BookStore::at(&folder.path().join("book")), Stop::new());
    let games = ["f5d6c3d3c4", "f5d6c5f4e3"].map(|moves| record::parse(moves).unwrap().game);
    let builders = [(); 2].map(|()| BookBuilder::open(&store, 2, &stop).unwrap());
    for (builder, game) in builders.iter().zip(&games) {
        builder.learn(&mut pool(1), [game.clone()].into_iter(), || {}).unwrap();
    }
    let book = store.open().unwrap();
    assert_eq!(games.map(|game| book.turns_within(&game).unwrap()), [5, 5]);
    assert_complete(&book);
}

#[test]
fn builders_that_add_each_others_leaves_find_new_ones() {
    let folder = tempfile::tempdir().unwrap();
    let (store, stop) = (BookStore::at(&folder.path().join("book")), Stop::new());
    let lines = ["f5d6", "f5f6"];
    let builders = lines.map(|_| BookBuilder::open(&store, 2, &stop).unwrap());
    for (builder, line) in builders.iter().zip(lines) {
        let game = record::parse(line).unwrap().game;
        builder.learn(&mut pool(1), [game].into_iter(), || {}).unwrap();
    }
    let book = store.open().unwrap();
    let last = *book.moves(after("f5")).unwrap().last().unwrap();
    assert_eq!((last.mv, last.leaves_book), (Square::F4.into(), true));
    assert_complete(&book);
}

#[test]
fn symmetric_positions_have_symmetric_moves() {
    let (book, position) = (Book::built_in(), after("f5d6c3"));
    for symmetry in Symmetry::ALL {
        let turned = book.moves(position.transformed(symmetry)).unwrap();
        for known in book.moves(position).unwrap() {
            let mv = symmetry.square(known.mv.square().unwrap()).into();
            assert!(turned.contains(&BookMove { mv, ..known }));
        }
    }
}

#[test]
fn merged_books_hold_both_sets_of_positions_in_either_order() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    let books = [grow(&path("a"), "f5d6", 80, 1), grow(&path("b"), "d3c3", 80, 1)];
    let [forwards, backwards] = [("ab", [0, 1]), ("ba", [1, 0])].map(|(name, order)| {
        let store = BookStore::at(&path(name));
        for at in order {
            store.add(MemoryBook::load(&books[at]).unwrap(), true).unwrap();
        }
        store.open().unwrap()
    });
    assert_eq!(entries(&forwards), entries(&backwards));
    assert_eq!(entries(&forwards).len(), 158);
    assert_backed_up(&forwards);
}

#[test]
fn a_value_is_proven_only_if_every_other_move_is() {
    let proven = |discs| BookValue::new(Verdict::Proven(Discs::of(discs)), 10);
    let value = |rival, needs_search| {
        let known = |value| graph::Edge { mv: Move::Pass, value, is_link: true, upper_bound: None };
        graph::Edges { valued: vec![known(proven(4)), known(rival)], needs_search }.value().unwrap()
    };
    assert_eq!(value(proven(2), false), proven(4));
    assert_eq!(value(proven(2), true), BookValue::estimate(Eval::whole(4), 10));
    assert_eq!(
        value(BookValue::estimate(Eval::ZERO, 8), false),
        BookValue::estimate(Eval::whole(4), 8)
    );
}

#[test]
fn the_spread_bounds_the_loss_and_contempt_values_a_draw() {
    let mut rng = seeded(4);
    let moves =
        [(Square::D6, 1.0), (Square::F6, 0.25), (Square::F4, -2.0)].map(|(square, discs)| {
            let verdict = Verdict::Estimate(Eval::from_discs(discs));
            BookMove { mv: square.into(), verdict, depth: 16, leaves_book: false }
        });
    let mut chosen = |position, spread, contempt| {
        let policy = MovePolicy { spread: Eval::whole(spread), contempt: Eval::whole(contempt) };
        let picks = (0..500).map(|_| policy.pick(position, &moves, &mut rng).unwrap().mv);
        let picks = std::collections::BTreeSet::from_iter(picks);
        picks.iter().map(Move::to_string).collect::<Vec<_>>().join(" ")
    };
    let white = after("f5");
    assert_eq!(chosen(white, 0, 0), "d6");
    assert_eq!(chosen(white, 2, 0), "d6 f6");
    assert_eq!(chosen(white, 9, 0), "f4 d6 f6");
    assert_eq!(chosen(played(&mut seeded(5), 41), 9, 0), "d6");
    assert_eq!(chosen(white, 0, -3), "f6");
    assert_eq!(chosen(white, 2, 100), "d6");
    assert_eq!(chosen(white, 0, -100), "d6");
}

#[test]
fn names_are_distinct_and_found_in_any_symmetry_and_order_of_moves() {
    let rows = antumbra_book::OPENINGS.lines().count();
    assert_eq!(names::all().len(), rows);
    for opening in names::all() {
        let end = opening.line.position();
        assert_eq!(names::find(&opening.name.to_uppercase()).unwrap().line, opening.line);
        for symmetry in Symmetry::ALL {
            assert_eq!(names::of_position(end.transformed(symmetry)), Some(opening.name));
        }
    }
    let game = |moves| record::parse(moves).unwrap().game;
    assert_eq!(names::of_game(&game("f5d6c4d3c3f4")), Some("Tiger"));
    assert_eq!(names::of_game(&game("f5")), None);
}

#[test]
fn the_built_in_book_is_small_deep_and_backed_up_and_has_the_named_lines() {
    assert!(antumbra_book::BOOK.len() <= 4_000_000);
    let loaded = MemoryBook::load(&Book::built_in()).unwrap();
    assert!(loaded.len() >= 400_000);
    let stats = loaded.stats().unwrap();
    assert_eq!((stats.unsearched.len(), stats.outdated), (0, 0));
    assert!(stats.depths.unwrap().0 >= DEFAULT_DEPTH);
    for opening in names::all() {
        let within = Book::built_in().turns_within(&opening.line).unwrap();
        assert_eq!(within, opening.line.turns().len(), "{}", opening.name);
    }
}
