//! Plays a game between two levels, from the built-in book: `cargo run --example play`.

use antumbra::board::Color;
use antumbra::book::Book;
use antumbra::engine::{Engine, Level, Options, Query, Stop};
use antumbra::game::Game;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut engine = Engine::new(&Options { book: Book::built_in(), ..Options::default() })?;
    let mut game = Game::default();
    while game.outcome().is_none() {
        let level = match game.position().side_to_move() {
            Color::Black => Level::Depth(8),
            Color::White => Level::Skill(5),
        };
        let choice = engine.choose(game.position(), &Query::at(level), &Stop::new(), |_| {});
        game.play(choice.mv)?;
        print!("{} ", choice.mv);
    }
    println!("\n{}", game.position());
    Ok(())
}
