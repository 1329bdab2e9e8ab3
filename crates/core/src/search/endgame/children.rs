//! The positions after each move of a small ending, ranked by their likely cost.

use bytemuck::{Pod, Zeroable};

#[cfg(target_arch = "x86_64")]
use super::children_avx512 as avx512;
use super::fastest_first::cost_terms;
use super::tiers::{DEEP_EMPTIES, HEURISTIC_EMPTIES};
use crate::board::kernel::{Kernel, Portable, kogge_stone_flips};
use crate::board::{Bitboard, Board};
use crate::eval::Layers;
use crate::eval::ordering_model::{Cost, OrderingModel, SHAPES, Sides, patterns};

/// The slots for children: as many as a `Rank` has spare bits to number.
const MAX_MOVES: usize = 1 << (u16::BITS - Cost::BITS);

// A position has no more moves than empties, so every shallow ending fits, and the heuristic needs one vector.
const _: () = assert!(DEEP_EMPTIES as usize - 1 <= MAX_MOVES && HEURISTIC_EMPTIES <= 8);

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
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Rank(u16);

impl Rank {
    const NONE: Rank = Rank(u16::MAX);

    #[inline(always)]
    pub(super) fn child(self) -> usize {
        self.0.into()
    }
}

impl Children {
    /// Makes the children of `board`, and returns the rank of the cheapest by fastest first.
    #[inline(always)]
    pub(super) fn order_by_heuristic(
        &mut self,
        kernel: impl Layers,
        board: Board,
        moves: Bitboard,
    ) -> Rank {
        #[cfg(target_arch = "x86_64")]
        if let Some(kernel) = kernel.as_avx512() {
            let children = kernel.expand(board, moves);
            self.set_eight(0, &children);
            let (ranks, first) =
                avx512::heuristic_ranks(kernel, &children, board.empties(), MAX_MOVES as u16);
            self.ranks = bytemuck::cast([ranks, [Rank::NONE.0; 8]]);
            return Rank(first);
        }
        self.make::<false, _>(kernel, board, moves);
        let mut first = Rank::NONE;
        for (at, square) in moves.enumerate() {
            let mut cost = Cost(0);
            for (squares, set, weight) in cost_terms(square.bit(), self.get(at).1, board.empties())
            {
                cost.0 += weight * (squares & set).len() as u16;
            }
            first = first.min(self.rank(at, cost));
        }
        first
    }

    /// As `order_by_heuristic`, but by the fitted `OrderingModel`.
    #[inline(always)]
    pub(super) fn order_by_model(
        &mut self,
        kernel: impl Layers,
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
    fn make<const PATTERNS: bool, K: Layers>(&mut self, kernel: K, board: Board, moves: Bitboard) {
        self.ranks = [Rank::NONE; MAX_MOVES];
        #[cfg(target_arch = "x86_64")]
        if let Some(kernel) = kernel.as_avx512() {
            let mut left = moves;
            for half in 0..2 {
                let children = kernel.expand(board, left);
                self.set_eight(half, &children);
                for (all, eight) in
                    self.patterns.iter_mut().zip(avx512::patterns(kernel, &children))
                {
                    all.as_chunks_mut().0[half] = eight;
                }
                if left.len() <= 8 {
                    break;
                }
                left.nth(7);
            }
            return;
        }
        // Lanes that find no move are wasted, so narrow vectors pay only where there is more to do.
        if K::LANES < 4 || !PATTERNS {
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

    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn set_eight(&mut self, half: usize, children: &crate::board::kernel::Expansion) {
        self.movers.as_chunks_mut::<8>().0[half] = bytemuck::cast(children.movers);
        self.opponents.as_chunks_mut::<8>().0[half] = bytemuck::cast(children.opponents);
        self.replies.as_chunks_mut::<8>().0[half] = bytemuck::cast(children.replies);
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Simd;
    use crate::board::kernel::with_kernel;
    use crate::board::testing::{scattered, seeded};

    fn ranked(kernel: impl Layers, board: Board) -> Vec<(u16, (Board, Bitboard))> {
        let (mut children, moves) = (Children::zeroed(), board.moves());
        let first = match board.empties().len() {
            ..=HEURISTIC_EMPTIES => children.order_by_heuristic(kernel, board, moves),
            _ => children.order_by_model(kernel, OrderingModel::built_in(), board, moves),
        };
        let ranks = std::iter::successors(Some(first), |&rank| {
            (rank != Rank::NONE).then(|| children.after(rank))
        });
        ranks.take(moves.len()).map(|rank| (rank.0, children.get(rank.child()))).collect()
    }

    #[test]
    fn every_path_makes_and_ranks_the_same_children() {
        let mut rng = seeded(23);
        for round in 0..3000 {
            let board = scattered(&mut rng, 6 + round % 8);
            let expected = ranked(Portable, board);
            for simd in Simd::available() {
                assert_eq!(
                    with_kernel!(simd, kernel => ranked(kernel, board)),
                    expected,
                    "{simd} {board:?}"
                );
            }
        }
    }
}
