//! Drop-out expansion by popularity: the missing positions that people are likeliest to reach.
//!
//! The model of a player comes from no games. It mixes three reasons for a move:
//!
//! ```text
//! prepared = softmax(the book's value / 1.25 discs), over the moves that have one
//! natural  = softmax(first impression / 1.5 discs)
//! named    = the move's share of the named lines that go on from the position
//! p        = mean(0.6 * prepared + 0.4 * natural, named), or the first term if no line goes on
//! ```

use std::collections::HashSet;

use super::frontier::{BatchLimits, Frontier, Target, TargetBatch, is_unresolved};
use crate::board::{Board, Eval, Move};
use crate::book::error::Error;
use crate::book::graph::{BookGraph, Edges};
use crate::book::leaf_search::LeafSearch;
use crate::book::names;

/// New positions hardly change the order of the others, so a batch is large.
const VISITS_PER_TARGET: usize = 24;
const PREPARED_TEMPERATURE: f64 = 1.25;
const NATURAL_TEMPERATURE: f64 = 1.5;
const PREPARED_SHARE: f64 = 0.6;

/// `-1000 * ln(p)`, for the probability `p` of a line.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Surprise(u32);

impl Surprise {
    fn after(self, chance: f64) -> Surprise {
        Surprise(self.0.saturating_add((-1000.0 * chance.ln()) as u32))
    }
}

/// The likeliest positions from `root` that are missing, or lack a leaf. Proven values are left alone.
pub(super) fn popular_positions(
    book: &impl BookGraph,
    root: Board,
    player: &mut impl LeafSearch,
    limits: BatchLimits,
) -> Result<TargetBatch, Error> {
    let (mut frontier, mut seen) = (Frontier::new(limits, VISITS_PER_TARGET), HashSet::new());
    frontier.push((Surprise(0), root));
    while let Some((surprise, board)) = frontier.pop() {
        if !seen.insert(board.canonical().0) {
            continue;
        }
        let target = Target::new(board);
        let Some(entry) = book.entry(board)? else {
            frontier.batch.targets.push(target);
            continue;
        };
        let edges = book.edges(board, entry.leaf)?;
        frontier.batch.targets.extend(edges.needs_search.then_some(target));
        for (mv, chance) in move_chances(board, &edges, player) {
            // A move with no value of its own is as settled as the leaf, which bounds it.
            let edge = edges.of_move(mv).or(edges.leaf());
            let next = board.after(mv);
            if edge.is_none_or(|edge| is_unresolved(board, edge)) && !next.is_over() {
                frontier.push((surprise.after(chance), next));
            }
        }
    }
    Ok(frontier.batch)
}

/// Each legal move, with the probability that it is played.
fn move_chances(board: Board, edges: &Edges, player: &mut impl LeafSearch) -> Vec<(Move, f64)> {
    let moves = Vec::from_iter(board.legal_moves());
    let shares = |weight: &mut dyn FnMut(Move) -> f64| {
        let weights = Vec::from_iter(moves.iter().map(|&mv| weight(mv)));
        let sum = weights.iter().sum::<f64>();
        (sum > 0.0).then(|| Vec::from_iter(weights.iter().map(|weight| weight / sum)))
    };
    let boltzmann = |score: Eval, temperature: f64| (score.discs() / temperature).exp();
    let natural = shares(&mut |mv| {
        let score = mv.square().map(|square| player.first_impression(board, square));
        boltzmann(score.unwrap_or(Eval::ZERO), NATURAL_TEMPERATURE)
    });
    let prepared = shares(&mut |mv| {
        edges.of_move(mv).map_or(0.0, |edge| boltzmann(edge.value.score(), PREPARED_TEMPERATURE))
    });
    let is_on_a_line = names::through(board).next().is_some();
    let named =
        is_on_a_line.then(|| shares(&mut |mv| names::through(board.after(mv)).count() as f64));

    let mut chances = natural.unwrap_or_default();
    for (others, share) in [(prepared, PREPARED_SHARE), (named.flatten(), 0.5)] {
        for (chance, other) in chances.iter_mut().zip(others.unwrap_or_default()) {
            *chance += share * (other - *chance);
        }
    }
    moves.into_iter().zip(chances).collect()
}
