//! Reviews a game, and prints its mistakes and each side's total loss.
//!
//! `cargo run --release --example review -- f5d6c3d3c4f4f6g5`

use std::error::Error;

use antumbra::board::Color;
use antumbra::engine::{Engine, Options, Stop};
use antumbra::record;
use antumbra::review::{self, ReviewOptions};

/// The game to review if none is given. White is wiped out in nine moves.
const SAMPLE: &str = "d3c3b3d2e1d6d7e3f4";

fn main() -> Result<(), Box<dyn Error>> {
    let record = record::parse(std::env::args().nth(1).as_deref().unwrap_or(SAMPLE))?;
    let mut engine = Engine::new(&Options::default())?;
    let options = ReviewOptions::default().skip(record.given_moves);
    let review = review::analyze(&mut engine, &record.game, &options, &Stop::new(), |_| {});

    for mistake in review.moves.iter().filter(|reviewed| reviewed.is_mistake()) {
        println!(
            "{}. {}'s {} lost {} discs; {} was best",
            mistake.number, mistake.color, mistake.played, mistake.loss, mistake.best.mv
        );
    }
    for color in Color::BOTH {
        println!("{color} lost {} discs in all", review.total_loss(color));
    }
    Ok(())
}
