//! What each job of growth does.

use super::fixtures::{entries, pool};
use crate::board::testing::{after, played, seeded};
use crate::board::{Position, Verdict};
use crate::book::*;
use crate::engine::{Level, Query};
use crate::game::Game;
use crate::search::Stop;

fn grown(from: Position, job: GrowthJob, count: u64) -> Book {
    let folder = tempfile::tempdir().unwrap();
    let (store, stop) = (BookStore::at(&folder.path().join("book")), Stop::new());
    let builder = BookBuilder::open(&store, 3, &stop).unwrap();
    builder.grow(&mut pool(1), Game::new(from), &[job], count, || {}).unwrap();
    store.open().unwrap()
}

#[test]
fn extending_runs_the_best_line_into_a_solved_ending_and_finds_its_value() {
    let root = played(&mut seeded(8), 11);
    let book = grown(root, GrowthJob::Extend, u64::MAX);
    let exact =
        super::fixtures::engine().analyze(root, &Query::at(Level::EXACT), &Stop::new(), |_| {});
    assert!(matches!(exact.verdict, Verdict::Proven(_)) && entries(&book).len() > 5);
    assert_eq!(book.value(root).unwrap().unwrap().eval(), exact.verdict.eval());
}

#[test]
fn widening_follows_the_named_lines_and_extending_the_best_ones() {
    let [wide, narrow] =
        [GrowthJob::Widen, GrowthJob::Extend].map(|job| grown(Position::START, job, 200));
    let named = |book: &Book| {
        names::all().iter().filter(|it| book.holds(it.line.position()).unwrap()).count()
    };
    assert!(named(&wide) >= 25 && named(&wide) > named(&narrow), "{}", named(&wide));
    let fewest_empties = |book| entries(book).iter().map(|it| it.board.empties().len()).min();
    assert!(fewest_empties(&narrow) < fewest_empties(&wide));
}

#[test]
fn a_position_is_searched_as_deeply_as_the_leaf_that_it_replaces() {
    let folder = tempfile::tempdir().unwrap();
    let (store, stop) = (BookStore::at(&folder.path().join("book")), Stop::new());
    for level in [6, 3] {
        let builder = BookBuilder::open(&store, level, &stop).unwrap();
        builder
            .grow(&mut pool(1), Game::new(after("f5d6")), &[GrowthJob::Extend], 1, || {})
            .unwrap();
    }
    let moves = store.open().unwrap().moves(after("f5d6")).unwrap();
    assert_eq!(moves.iter().find(|known| !known.leaves_book).unwrap().depth, 5);
}
