//! Evaluates each move with no search: `cargo run --example static_eval [WEIGHTS]`.

use antumbra::engine::Network;
use antumbra::record;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let network = match std::env::args_os().nth(1) {
        Some(path) => Network::from_bytes(&std::fs::read(path)?)?,
        None => Network::built_in(),
    };
    let position = record::parse("f5d6c3d3c4")?.game.position();
    println!("the position: {}", network.static_eval(position));
    for square in position.legal_squares() {
        // After the move, the score is for the other side.
        println!("{square}: {}", -network.static_eval(position.play(square.into())?));
    }
    Ok(())
}
