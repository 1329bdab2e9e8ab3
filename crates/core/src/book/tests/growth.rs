//! What each job of growth does, and what lies over the built-in book.

use super::fixtures::{entries, pool};
use crate::board::testing::{after, played, seeded};
use crate::board::{Position, Verdict};
use crate::book::graph::BookGraph;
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
fn a_shallow_line_changes_no_value_of_the_built_in_book() {
    let (built_in, mut rng) = (Book::built_in(), seeded(9));
    let folder = tempfile::tempdir().unwrap();
    let (store, stop) = (BookStore::in_home(folder.path()), Stop::new());
    // Each game leaves the book, by its leaf or by a move that the leaf bounds.
    let games = (0..).map(|round| {
        let mut game = Game::new(after("f5"));
        while built_in.holds(game.position()).unwrap() {
            let moves = built_in.moves(game.position()).unwrap();
            let leaf = moves.iter().find(|known| known.leaves_book && round % 2 == 0);
            let any = rand::seq::IteratorRandom::choose(game.position().legal_squares(), &mut rng);
            game.play(leaf.map_or(any.unwrap().into(), |leaf| leaf.mv)).unwrap();
        }
        game
    });
    // A line that transposes back into the book takes a deep value from there, and is not shallow.
    let stays_out = |game: &Game| {
        graph::children(game.position().board())
            .all(|(_, next)| built_in.entry(next).unwrap().is_none())
    };
    let games = Vec::from_iter(games.filter(stays_out).take(8));
    let builder = BookBuilder::open(&store, 1, &stop).unwrap();
    builder.learn(&mut pool(1), games.clone().into_iter(), || {}).unwrap();
    let own = store.open().unwrap();
    for game in games {
        assert!(own.holds(game.position()).unwrap());
        for position in game.turns().iter().map(|turn| turn.before) {
            let own_moves = own.moves(position).unwrap();
            for known in built_in.moves(position).unwrap() {
                let same = own_moves.iter().find(|it| it.mv == known.mv).unwrap();
                assert_eq!((same.verdict, same.depth), (known.verdict, known.depth));
            }
            assert_eq!(own.value(position).unwrap(), built_in.value(position).unwrap());
        }
    }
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
