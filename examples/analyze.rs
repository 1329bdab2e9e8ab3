//! Searches only some moves, and then solves an ending: `cargo run --example analyze`.

use antumbra::board::Square;
use antumbra::engine::{Engine, Level, Options, Query, Stop};
use antumbra::record;

const ENDING: &str = "--OX-OO---OOOO-X-OOOO-OX-OOOOOXXXOOXXOXX-OOOOOOXXOXX-O-XO--XXXXX X";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut engine = Engine::new(&Options::default())?;

    let opening = record::parse("f5")?.game.position();
    let every_move = Query { best: Query::ALL, ..Query::at(Level::Depth(10)) };
    let two_moves = every_move.only([Square::D6, Square::F4]);
    for line in engine.analyze(opening, &two_moves, &Stop::new(), |_| {}).lines {
        println!("after f5, {} scores {}", line.mv, line.verdict);
    }

    // Level 4 would only estimate this position, but it has fewer than 18 empties.
    let ending = record::parse(ENDING)?.game.position();
    let solving = Query { exact_from: 18, ..Query::at(Level::Depth(4)) };
    let found = engine.analyze(ending, &solving, &Stop::new(), |_| {});
    println!("the ending is worth {}", found.verdict.exact().ok_or("it was not solved")?);
    Ok(())
}
