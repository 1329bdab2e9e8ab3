//! The positions after each move of a small ending, ranked by their likely cost.

use bytemuck::Zeroable;

use super::parity::{lone_squares, odd_quadrants};
use super::tiers::DEEP_EMPTIES;
use crate::board::kernel::{Kernel, Portable, kogge_stone_flips};
use crate::board::{Bitboard, Board};
use crate::eval::ordering_model::{Cost, OrderingModel, SHAPES, Sides, patterns};

/// The slots for children: as many as a `Rank` has spare bits to number.
const MAX_MOVES: usize = 1 << (u16::BITS - Cost::BITS);

// A position has no more moves than empties, so every shallow ending fits.
const _: () = assert!(DEEP_EMPTIES as usize - 1 <= MAX_MOVES);

/// Each field has its own array, so that a vector fills one for several children at once.
#[derive(Zeroable)]
#[repr(align(64))]
pub(in crate::search) struct Children {
    movers: [u64; MAX_MOVES],
    opponents: [u64; MAX_MOVES],
    replies: [u64; MAX_MOVES],
    patterns: [[Sides; MAX_MOVES]; SHAPES],
    ranks: [Rank; MAX_MOVES],
}

/// A child's cost, with its number in the low bits, so that the least names the child too.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Zeroable)]
pub(super) struct Rank(u16);

impl Rank {
    const NONE: Rank = Rank(u16::MAX);

    #[inline(always)]
    pub(super) fn child(self) -> usize {
        self.0.into()
    }
}

impl Children {
    /// Makes the children of `board`, and returns the rank of the cheapest by `heuristic_cost`.
    #[inline(always)]
    pub(super) fn order_by_heuristic(
        &mut self,
        kernel: impl Kernel,
        board: Board,
        moves: Bitboard,
    ) -> Rank {
        self.make::<false, _>(kernel, board, moves);
        let regions = (odd_quadrants(board.empties()), lone_squares(board.empties()));
        let mut first = Rank::NONE;
        for (at, square) in moves.enumerate() {
            let cost = heuristic_cost(square.bit(), self.get(at).1, regions);
            first = first.min(self.rank(at, cost));
        }
        first
    }

    /// As `order_by_heuristic`, but by the fitted `OrderingModel`.
    #[inline(always)]
    pub(super) fn order_by_model(
        &mut self,
        kernel: impl Kernel,
        costs: &OrderingModel,
        board: Board,
        moves: Bitboard,
    ) -> Rank {
        self.make::<true, _>(kernel, board, moves);
        let mut first = Rank::NONE;
        for at in 0..moves.len().min(MAX_MOVES) {
            let [edges, lefts, rights] = &self.patterns;
            let cost = costs.of([&edges[at], &lefts[at], &rights[at]], self.get(at).1);
            first = first.min(self.rank(at, cost));
        }
        first
    }

    #[inline(always)]
    fn make<const PATTERNS: bool, K: Kernel>(&mut self, kernel: K, board: Board, moves: Bitboard) {
        self.ranks = [Rank::NONE; MAX_MOVES];
        // Lanes that find no move are wasted, so narrow vectors pay only where there is more to do.
        if K::LANES < if PATTERNS { 4 } else { 8 } {
            for (at, square) in moves.enumerate() {
                let next = kernel.play(board, square);
                self.set::<PATTERNS>(at % MAX_MOVES, next, kernel.moves(next));
            }
            return;
        }
        let (mut left, mut done) = (moves.0, 0);
        while left != 0 {
            let mut played = [Bitboard::EMPTY; MAX_MOVES];
            for played in &mut played[..K::LANES] {
                (played.0, left) = (left & left.wrapping_neg(), left & left.wrapping_sub(1));
            }
            let first = done % MAX_MOVES / K::LANES * K::LANES;
            // With no branch and no table, this loop becomes one run of vector instructions.
            for (lane, &played) in played[..K::LANES].iter().enumerate() {
                let flips = kogge_stone_flips(board, played);
                let next =
                    Board { mover: board.opponent ^ flips, opponent: board.mover ^ flips ^ played };
                self.set::<PATTERNS>(first + lane, next, Portable.moves(next));
            }
            done += K::LANES;
        }
    }

    #[inline(always)]
    fn set<const PATTERNS: bool>(&mut self, at: usize, next: Board, replies: Bitboard) {
        (self.movers[at], self.opponents[at], self.replies[at]) =
            (next.mover.0, next.opponent.0, replies.0);
        if PATTERNS {
            let [edges, lefts, rights] = &mut self.patterns;
            [edges[at], lefts[at], rights[at]] = patterns(next, replies);
        }
    }

    #[inline(always)]
    fn rank(&mut self, at: usize, cost: Cost) -> Rank {
        let rank = Rank(cost.0 * MAX_MOVES as u16 + at as u16);
        self.ranks[at % MAX_MOVES] = rank;
        rank
    }

    /// A child, and its legal squares.
    #[inline(always)]
    pub(super) fn get(&self, at: usize) -> (Board, Bitboard) {
        let at = at % MAX_MOVES;
        let (mover, opponent) = (Bitboard(self.movers[at]), Bitboard(self.opponents[at]));
        (Board { mover, opponent }, Bitboard(self.replies[at]))
    }

    /// The next rank up from `rank`.
    #[inline(always)]
    pub(super) fn after(&self, rank: Rank) -> Rank {
        let (floor, mut least) = (rank.0 + 1, u16::MAX);
        for other in self.ranks {
            least = least.min(other.0.wrapping_sub(floor));
        }
        Rank(floor.wrapping_add(least))
    }
}

/// Fastest first, with corners and parity: the cost of a move on `played`. The weights are tuned on self-play endings.
#[inline(always)]
fn heuristic_cost(played: Bitboard, replies: Bitboard, (odd, lone): (Bitboard, Bitboard)) -> Cost {
    let count = |set: Bitboard| (replies & set).len() as u16;
    let outside = |set: Bitboard| u16::from((played & set).is_empty());
    let of_replies = 8 * (count(replies) + count(Bitboard::CORNERS))
        + 4 * count(lone)
        + 2 * count(Bitboard::EDGES);
    Cost(of_replies + 4 * outside(Bitboard::CORNERS) + 3 * outside(lone) + 2 * outside(odd))
}
