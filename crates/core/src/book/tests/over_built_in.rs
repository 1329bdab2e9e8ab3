//! A learned book over the built-in one, whose values only a deeper search may change.

use super::fixtures::pool;
use crate::board::testing::{after, seeded};
use crate::board::{Board, Eval, Move, Position};
use crate::book::entry::{BookEntry, Leaf};
use crate::book::graph::{self, BookGraph};
use crate::book::*;
use crate::game::Game;
use crate::search::Stop;

/// Built-in positions of so many empties that have no link, each with a move beside its leaf.
fn ends(empties: usize) -> Vec<(BookEntry, Leaf, Move)> {
    let book = Book::built_in();
    let end = |entry: &BookEntry| {
        let (leaf, edges) = (entry.leaf?, book.edges(entry.board, entry.leaf).unwrap());
        let (other, _) = graph::children(entry.board).find(|&(mv, _)| mv != leaf.mv)?;
        edges.links().next().is_none().then_some((*entry, leaf, other))
    };
    let entries = book.base_entries().iter().filter(|it| it.board.empties().len() == empties);
    let ends = Vec::from_iter(entries.filter_map(end).take(4));
    assert_eq!(ends.len(), 4);
    ends
}

/// A book of these positions and leaves, rebased.
fn rebased(leaves: impl Iterator<Item = (Board, Leaf)>) -> MemoryBook {
    let entry = |(board, leaf): (Board, Leaf)| {
        BookEntry { board, value: leaf.value, leaf: Some(leaf) }.canonical()
    };
    let mut bytes = Vec::new();
    MemoryBook::new(leaves.map(entry).collect()).unwrap().write_sorted(&mut bytes).unwrap();
    MemoryBook::rebase(&Book::from_bytes(&bytes).unwrap()).unwrap()
}

#[test]
fn a_learned_leaf_must_be_deeper_than_the_built_in_one_to_replace_it() {
    let mut cases = Vec::new();
    for (at, (entry, leaf, other)) in [25, 40].into_iter().flat_map(ends).enumerate() {
        let (mv, is_deeper) = ([leaf.mv, other][at % 2], at % 4 >= 2);
        let depth = leaf.value.depth() + u8::from(is_deeper);
        let value = BookValue::estimate(leaf.value.score() + Eval::whole(2), depth);
        let learned = Leaf { mv, value };
        cases.push((entry.board, learned, if is_deeper { learned } else { leaf }));
    }
    let book = rebased(cases.iter().map(|&(board, learned, _)| (board, learned)));
    for (board, _, expected) in cases {
        let found = book.find(board).unwrap().unwrap();
        assert_eq!((found.leaf, found.value), (Some(expected), expected.value));
    }
}

#[test]
fn a_learned_position_must_see_further_than_the_built_in_leaf_to_change_its_value() {
    let mut cases = Vec::new();
    for (at, (entry, leaf, _)) in ends(40).into_iter().enumerate() {
        let (next, is_deeper) = (entry.board.after(leaf.mv), at % 2 == 1);
        let (mv, _) = graph::children(next).next().unwrap();
        let higher = leaf.value.score() + Eval::whole(2);
        let value = -BookValue::estimate(higher, leaf.value.depth() - 1 + u8::from(is_deeper));
        let expected = if is_deeper { higher } else { leaf.value.score() };
        cases.push((entry.board, (next, Leaf { mv, value }), expected));
    }
    let book = rebased(cases.iter().map(|&(_, learned, _)| learned));
    for (board, _, expected) in cases {
        assert_eq!(book.find(board).unwrap().unwrap().value.score(), expected);
    }
}

#[test]
fn a_shallow_line_through_a_proven_position_leaves_it_proven() {
    let folder = tempfile::tempdir().unwrap();
    let (store, stop) = (BookStore::in_home(folder.path()), Stop::new());
    let ends = ends(24);
    let line = |&(entry, leaf, _): &(BookEntry, Leaf, Move)| {
        let mut game = Game::new(Position::of_board(entry.board));
        game.play(leaf.mv).unwrap();
        game
    };
    let builder = BookBuilder::open(&store, 2, &stop).unwrap();
    builder.learn(&mut pool(1), ends.iter().map(line), || {}).unwrap();
    let book = store.open().unwrap();
    for (entry, leaf, _) in ends {
        assert!(
            entry.value.is_proven() && book.entry(entry.board.after(leaf.mv)).unwrap().is_some()
        );
        assert_eq!(book.find(entry.board).unwrap().unwrap().value, entry.value);
    }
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
