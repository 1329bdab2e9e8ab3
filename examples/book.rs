//! Prints a book's moves after a line of play.
//!
//! `cargo run --example book -- f5d6c3 my.book`; both arguments are optional.

use std::error::Error;

use antumbra::book::Book;
use antumbra::record;

fn main() -> Result<(), Box<dyn Error>> {
    let mut args = std::env::args().skip(1);
    let line = args.next().unwrap_or_else(|| "f5d6c3".to_owned());
    let book = match args.next() {
        // `Book::open` takes a path, and would leave a large book on disk.
        Some(path) => Book::from_bytes(&std::fs::read(path)?)?,
        None => Book::built_in(),
    };

    let position = record::parse(&line)?.game.position();
    let moves = book.moves(position)?;
    println!("Book moves for {}: {}", position.side_to_move(), moves.len());
    for known in moves {
        let note = if known.leaves_book { ", leaves the book" } else { "" };
        println!("{}: {} at depth {}{note}", known.mv, known.verdict, known.depth);
    }
    Ok(())
}
