//! Games against itself, and the labels that they give.

use std::io;

use arrayvec::ArrayVec;
use indicatif::ProgressBar;
use rand::Rng;

use super::samples::Sample;
use super::workshop::{Workshop, stream};
use antumbra_core::board::{Board, Eval, Position, Square};
use antumbra_core::search::Quick;

/// How positions are searched for their labels.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    pub depth: u32,
    /// Positions with this many empties or fewer are solved.
    pub exact_from: u32,
}

impl Effort {
    fn search(self, search: &mut dyn Quick, board: Board, guess: Eval) -> Sample {
        let empties = board.empties().len() as u32;
        let depth = if empties <= self.exact_from { empties } else { self.depth.min(empties) };
        let (best, score) = search.best(board, depth, guess);
        Sample::new(board, score, best, depth)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Selfplay {
    pub effort: Effort,
    /// The share of a label, in hundredths, that comes from how the game went on.
    pub hindsight: i32,
    pub seed: u64,
}

impl Selfplay {
    /// Plays the games with these numbers. A game depends only on its number and the seed.
    pub fn play(
        &self,
        games: &[u64],
        workshop: &Workshop,
        bar: &ProgressBar,
    ) -> io::Result<Vec<Sample>> {
        let play =
            |&game: &u64, search: &mut dyn Quick| self.game(search, &mut stream(self.seed, game));
        Ok(workshop.map(games, bar, play)?.concat())
    }

    fn game(&self, search: &mut dyn Quick, rng: &mut impl Rng) -> Vec<Sample> {
        let style = Style::random(rng);
        let mut turns = Vec::<(Sample, Square)>::new();
        let (mut board, mut guess) = (Position::START.board(), Eval::ZERO);
        loop {
            if board.moves().is_empty() {
                (board, guess) = (board.pass(), -guess);
            }
            let empties = board.empties().len() as u32;
            if board.moves().is_empty() {
                return self.labelled(&turns);
            }
            // The opening moves are too few to be worth a label in every game.
            let square = if empties > style.searched_from {
                style.stray(search, board, rng)
            } else {
                let sample = self.effort.search(search, board, guess);
                let chance =
                    style.chance_to_stray(sample.score(), empties <= self.effort.exact_from);
                let square = if rng.random_bool(chance) {
                    style.stray(search, board, rng)
                } else {
                    sample.best()
                };
                turns.push((sample, square));
                guess = -sample.score();
                square
            };
            board = board.play(square);
        }
    }

    /// Blends each search's score with the label that follows it, wherever the best move was
    /// played. That makes a label worth a much deeper search.
    fn labelled(&self, turns: &[(Sample, Square)]) -> Vec<Sample> {
        let mut samples = Vec::<Sample>::with_capacity(turns.len());
        for &(sample, played) in turns.iter().rev() {
            let (board, mut score) = (sample.board(), sample.score());
            if let Some(later) = samples.last().filter(|_| played == sample.best()) {
                let sequel = if later.board() == board.play(played) {
                    -later.score()
                } else {
                    later.score()
                };
                score = score + (sequel - score).percent(self.hindsight);
            }
            samples.push(sample.with_score(score));
        }
        // The last few empties are solved in play, so they need few examples.
        let keeps_the_end = turns.len().is_multiple_of(4);
        samples.retain(|sample| keeps_the_end || sample.empties() >= 7);
        samples
    }
}

/// Searches stored positions again, and gives them the new scores.
pub fn relabel(
    samples: &[Sample],
    effort: Effort,
    workshop: &Workshop,
    bar: &ProgressBar,
) -> io::Result<Vec<Sample>> {
    let relabel = |sample: &Sample, search: &mut dyn Quick| {
        effort.search(search, sample.board(), sample.score())
    };
    bar.set_length(samples.len() as u64);
    workshop.map(samples, bar, relabel)
}

/// How one game strays from the best moves, so that the network sees what a search sees.
struct Style {
    searched_from: u32,
    /// The loss that halves a straying move's chance, roughly.
    looseness: Eval,
    /// Whether the side that is ahead does most of the straying, which keeps the game close.
    is_close: bool,
}

impl Style {
    fn random(rng: &mut impl Rng) -> Style {
        Style {
            searched_from: 60 - rng.random_range(0..=8).max(rng.random_range(0..=14)),
            looseness: Eval::whole(1 << rng.random_range(0..4)),
            is_close: rng.random_bool(0.7),
        }
    }

    fn chance_to_stray(&self, score: Eval, is_solved: bool) -> f64 {
        match self.is_close {
            // Straying costs an exact label nothing.
            _ if is_solved => 0.3,
            true => (0.08 + score.discs() / 80.0).clamp(0.02, 0.4),
            false => 0.12,
        }
    }

    /// A random move, the likelier the better it looks.
    fn stray(&self, search: &mut dyn Quick, board: Board, rng: &mut impl Rng) -> Square {
        let looks: ArrayVec<(Eval, Square), 64> =
            board.moves().map(|at| (-search.standing(board.play(at)), at)).collect();
        let top = looks.iter().map(|&(score, _)| score).fold(-Eval::INFINITY, Eval::max);
        loop {
            let (score, square) = looks[rng.random_range(0..looks.len())];
            let loss = (top - score).discs() / self.looseness.discs();
            if rng.random_bool(1.0 / (1.0 + loss * loss)) {
                return square;
            }
        }
    }
}
