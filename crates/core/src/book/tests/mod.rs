//! Books that a real search grows, against a plain recursive minimax.

mod files;

use std::num::NonZeroUsize;
use std::path::Path;

use super::*;
use crate::board::testing::{after, played, seeded};
use crate::board::{Bitboard, Color, Discs, Eval, Simd, Square, Symmetry};
use crate::record;
use crate::search::{Budget, SearchPlan, Searcher, Stop};

impl Scout for Searcher {
    fn best_leaf(&mut self, board: Board, exclude: Bitboard, depth: u8, _: &Stop) -> Option<Leaf> {
        let (depth, budget) = (depth.into(), Budget::default());
        let plan = SearchPlan {
            depth,
            exact_from: 0,
            best: 1,
            include: None,
            exclude,
            win_loss_draw: false,
            report_bounds: false,
            budget,
        };
        let found = self.search(board, plan, &Stop::new(), &mut |_| {});
        Some(Leaf { mv: found.best()?.mv, value: Value::new(found.verdict, found.depth) })
    }
}

fn scouts(count: usize) -> Vec<Searcher> {
    let scout = |_| Searcher::new(Simd::default(), None, 1, NonZeroUsize::MIN).unwrap();
    (0..count).map(scout).collect()
}

fn grow(path: &Path, from: &str, count: u64, threads: usize) -> Book {
    let (shelf, stop, mut scouts) = (BookStore::at(path), Stop::new(), scouts(threads));
    let line = record::parse(from).unwrap().game;
    let grower = Grower::open(&shelf, 2, &stop).unwrap();
    grower.learn(&mut scouts, [line.clone()].into_iter(), || {}).unwrap();
    grower.grow(&mut scouts, line.position().board(), count, || {}).unwrap();
    assert_eq!(grower.added(), count);
    shelf.open().unwrap()
}

fn entries(book: &Book) -> Vec<Entry> {
    book.entries().collect::<Result<_, _>>().unwrap()
}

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
    assert_eq!(Whole::load(book).unwrap().survey().unwrap().unsearched, []);
}

#[track_caller]
fn assert_backed_up(book: &Book) {
    for entry in entries(book) {
        let position = Position::new(entry.board.mover, entry.board.opponent, Color::Black);
        assert_eq!(entry.value.score(), minimax(book, position.unwrap()));
    }
}

#[test]
fn a_board_is_a_child_of_exactly_its_parents() {
    let mut rng = seeded(1);
    for round in 0..300 {
        let board = played(&mut rng, 1 + round % 59).board();
        for (_, child) in graph::children(board).take(3) {
            let parents = graph::parents(child);
            assert!(parents.contains(&board), "{board:?}");
            let leads_here = |&parent| graph::children(parent).any(|(_, next)| next == child);
            assert!(parents.iter().all(leads_here), "{board:?}");
        }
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
fn a_save_keeps_what_another_grower_saved_meanwhile() {
    let folder = tempfile::tempdir().unwrap();
    let (shelf, stop) = (BookStore::at(&folder.path().join("book")), Stop::new());
    let games = ["f5d6c3d3c4", "f5d6c5f4e3"].map(|moves| record::parse(moves).unwrap().game);
    let growers = [(); 2].map(|()| Grower::open(&shelf, 2, &stop).unwrap());
    for (grower, game) in growers.iter().zip(&games) {
        grower.learn(&mut scouts(1), [game.clone()].into_iter(), || {}).unwrap();
    }
    let book = shelf.open().unwrap();
    assert_eq!(games.map(|game| book.turns_within(&game).unwrap()), [5, 5]);
    assert_complete(&book);
}

#[test]
fn growers_that_add_each_others_leaves_find_new_ones() {
    let folder = tempfile::tempdir().unwrap();
    let (shelf, stop) = (BookStore::at(&folder.path().join("book")), Stop::new());
    let lines = ["f5d6", "f5f6"];
    let growers = lines.map(|_| Grower::open(&shelf, 2, &stop).unwrap());
    for (grower, line) in growers.iter().zip(lines) {
        let game = record::parse(line).unwrap().game;
        grower.learn(&mut scouts(1), [game].into_iter(), || {}).unwrap();
    }
    let book = shelf.open().unwrap();
    let last = *book.moves(after("f5")).unwrap().last().unwrap();
    assert_eq!((last.mv, last.leaves_book), (Square::F4.into(), true));
    assert_complete(&book);
}

#[test]
fn every_image_of_a_position_has_the_images_of_its_moves() {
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
        let shelf = BookStore::at(&path(name));
        for at in order {
            shelf.add(Whole::load(&books[at]).unwrap(), true).unwrap();
        }
        shelf.open().unwrap()
    });
    assert_eq!(entries(&forwards), entries(&backwards));
    assert_eq!(entries(&forwards).len(), 158);
    assert_backed_up(&forwards);
}

#[test]
fn a_value_is_proven_only_if_all_its_rivals_are() {
    let proven = |discs| Value::new(Verdict::Proven(Discs::of(discs)), 10);
    let value = |rival, needs_search| {
        let known =
            |value| graph::Known { mv: Move::Pass, next: Board::default(), value, is_link: true };
        graph::Options { known: vec![known(proven(4)), known(rival)], needs_search }
            .value()
            .unwrap()
    };
    assert_eq!(value(proven(2), false), proven(4));
    assert_eq!(value(proven(2), true), Value::estimate(Eval::whole(4), 10));
    assert_eq!(value(Value::estimate(Eval::ZERO, 8), false), Value::estimate(Eval::whole(4), 8));
}

#[test]
fn the_spread_bounds_the_loss_and_contempt_prices_a_draw() {
    let mut rng = seeded(4);
    let moves =
        [(Square::D6, 1.0), (Square::F6, 0.25), (Square::F4, -2.0)].map(|(square, discs)| {
            let verdict = Verdict::Estimate(Eval::from_discs(discs));
            BookMove { mv: square.into(), verdict, depth: 16, leaves_book: false }
        });
    let mut chosen = |position, spread, contempt| {
        let taste = MovePolicy { spread: Eval::whole(spread), contempt: Eval::whole(contempt) };
        let picks = (0..500).map(|_| taste.pick(position, &moves, &mut rng).unwrap().mv);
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
fn names_are_distinct_and_found_in_any_image_and_order_of_moves() {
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
    assert!(antumbra_book::BOOK.len() <= 1_000_000);
    let whole = Whole::load(&Book::built_in()).unwrap();
    assert!(whole.len() >= 50_000);
    let survey = whole.survey().unwrap();
    assert_eq!((survey.unsearched.len(), survey.outdated), (0, 0));
    assert!(survey.depths.unwrap().0 >= DEFAULT_DEPTH);
    for opening in names::all() {
        let within = Book::built_in().turns_within(&opening.line).unwrap();
        assert_eq!(within, opening.line.turns().len(), "{}", opening.name);
    }
}
