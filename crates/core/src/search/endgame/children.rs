//! The positions after each move of a small ending, ranked by their likely cost.

use std::ops::ControlFlow;

use bytemuck::{Pod, Zeroable};

use super::fastest_first::heuristic_cost;
use super::stability_cutoff::DiscsToBeat;
use super::tiers::{DEEP_EMPTIES, HEURISTIC_EMPTIES};
#[cfg(target_arch = "x86_64")]
use super::{children_avx2 as avx2, children_avx512 as avx512};
use crate::board::kernel::Lanes;
use crate::board::{Bitboard, Board};
use crate::eval::Layers;
use crate::eval::ordering_model::{Cost, OrderingModel, SHAPES, Sides, patterns};

/// The slots for children: as many as a `Rank` has spare bits to number.
pub(super) const MAX_MOVES: usize = 1 << (u16::BITS - Cost::BITS);

// A position has no more moves than empties, so every shallow ending fits, and the heuristic needs one vector.
const _: () = assert!(DEEP_EMPTIES as usize - 1 <= MAX_MOVES && HEURISTIC_EMPTIES <= 8);

/// Each field has its own array, so that a vector fills one for several children at once.
#[derive(Zeroable)]
#[repr(align(64))]
pub(in crate::search) struct Children {
    played: [u64; MAX_MOVES],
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
        usize::from(self.0) % MAX_MOVES
    }
}

impl Children {
    /// Makes the children of `board`, which has at most `MOST` moves. It breaks off if one beats `target`.
    #[inline(always)]
    pub(super) fn make<const MOST: usize, K: Layers>(
        &mut self,
        kernel: K,
        board: Board,
        mut moves: Bitboard,
        target: Option<DiscsToBeat>,
    ) -> ControlFlow<()> {
        for vector in 0..MOST.div_ceil(K::Lanes::COUNT) {
            let [played, flips] = kernel.flips_of_each(board, &mut moves);
            if let Some(target) = target
                && target.is_beaten(board, [played, flips])
            {
                return ControlFlow::Break(());
            }
            let (movers, opponents) = (flips ^ board.opponent.0, flips ^ played ^ board.mover.0);
            let first = vector * K::Lanes::COUNT;
            played.store(&mut self.played[first..]);
            movers.store(&mut self.movers[first..]);
            opponents.store(&mut self.opponents[first..]);
            kernel.moves_of_each(movers, opponents).store(&mut self.replies[first..]);
            if moves.is_empty() {
                break;
            }
        }
        ControlFlow::Continue(())
    }

    /// Ranks the `count` children by fastest first, and returns the cheapest. `empties` are their parent's.
    #[inline(always)]
    pub(super) fn order_by_heuristic(
        &mut self,
        kernel: impl Layers,
        empties: Bitboard,
        count: usize,
    ) -> Rank {
        if let Some((ranks, first)) = self.ranks_in_a_vector(kernel, empties, count) {
            self.ranks = bytemuck::cast([ranks, [Rank::NONE.0; 8]]);
            return Rank(first);
        }
        self.ranks = [Rank::NONE; MAX_MOVES];
        let mut first = Rank::NONE;
        for at in 0..count.min(MAX_MOVES) {
            let cost = heuristic_cost(Bitboard(self.played[at]), self.get(at).1, empties);
            first = first.min(self.rank(at, cost));
        }
        first
    }

    /// The first eight ranks by fastest first, and the least, if the kernel has its own code for that.
    #[inline(always)]
    #[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
    fn ranks_in_a_vector(
        &self,
        kernel: impl Layers,
        empties: Bitboard,
        count: usize,
    ) -> Option<([u16; 8], u16)> {
        #[cfg(target_arch = "x86_64")]
        {
            let children = [&self.played.as_chunks().0[0], &self.replies.as_chunks().0[0]];
            if let Some(kernel) = kernel.as_avx512() {
                return Some(avx512::heuristic_ranks(kernel, children, empties, MAX_MOVES as u16));
            }
            if let Some(kernel) = kernel.as_avx2() {
                return Some(avx2::heuristic_ranks(
                    kernel,
                    children,
                    count,
                    empties,
                    MAX_MOVES as u16,
                ));
            }
        }
        None
    }

    /// As `order_by_heuristic`, but by the fitted `OrderingModel`.
    #[inline(always)]
    pub(super) fn order_by_model<K: Layers>(
        &mut self,
        kernel: K,
        costs: &OrderingModel,
        count: usize,
    ) -> Rank {
        let count = count.min(MAX_MOVES);
        for vector in 0..count.div_ceil(K::Lanes::COUNT) {
            self.find_patterns(kernel, vector);
        }
        self.ranks = [Rank::NONE; MAX_MOVES];
        let mut first = Rank::NONE;
        for at in 0..count {
            let [edges, lefts, rights] = &self.patterns;
            let cost = costs.of([&edges[at], &lefts[at], &rights[at]], self.get(at).1);
            first = first.min(self.rank(at, cost));
        }
        first
    }

    #[inline(always)]
    #[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
    fn find_patterns<K: Layers>(&mut self, kernel: K, vector: usize) {
        let vector = vector % (MAX_MOVES / K::Lanes::COUNT);
        #[cfg(target_arch = "x86_64")]
        if let Some(kernel) = kernel.as_avx512() {
            let sets =
                [&self.movers, &self.opponents, &self.replies].map(|all| all.as_chunks().0[vector]);
            for (all, eight) in self.patterns.iter_mut().zip(avx512::patterns(kernel, sets)) {
                all.as_chunks_mut().0[vector] = eight;
            }
            return;
        }
        // With no branch and no table, this loop becomes one run of vector instructions.
        for lane in 0..K::Lanes::COUNT {
            let at = vector * K::Lanes::COUNT + lane;
            let ((next, replies), [edges, lefts, rights]) = (self.get(at), &mut self.patterns);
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
    use crate::board::kernel::{Portable, with_kernel};
    use crate::board::stability::stable_discs;
    use crate::board::testing::{scattered, seeded};
    use crate::board::{Discs, Simd};

    fn ranked(kernel: impl Layers, board: Board) -> Vec<(u16, (Board, Bitboard))> {
        let (mut children, moves) = (Children::zeroed(), board.moves());
        assert!(children.make::<MAX_MOVES, _>(kernel, board, moves, None).is_continue());
        let first = match board.empties().len() {
            ..=HEURISTIC_EMPTIES => {
                children.order_by_heuristic(kernel, board.empties(), moves.len())
            }
            _ => children.order_by_model(kernel, OrderingModel::built_in(), moves.len()),
        };
        let ranks = std::iter::successors(Some(first), |&rank| {
            (rank != Rank::NONE).then(|| children.after(rank))
        });
        ranks.take(moves.len()).map(|rank| (rank.0, children.get(rank.child()))).collect()
    }

    #[test]
    fn every_path_finds_the_stable_discs_of_the_best_move() {
        let mut rng = seeded(29);
        for round in 0..3000 {
            let board = scattered(&mut rng, 5 + round % 9);
            let stable =
                |next: Board| stable_discs(next.opponent.0, !next.empties().0).count_ones();
            let Some(most) = board.moves().map(|square| stable(board.play(square))).max() else {
                continue;
            };
            for (simd, beaten) in Simd::available().flat_map(|simd| [(simd, true), (simd, false)]) {
                let target = DiscsToBeat::of(Discs::of(2 * (most as i32 - i32::from(beaten)) - 64));
                let found = with_kernel!(simd, kernel => [
                    target.is_beaten_by_any(kernel, board, board.moves()),
                    Children::zeroed().make::<MAX_MOVES, _>(kernel, board, board.moves(), Some(target)).is_break(),
                ]);
                assert_eq!(found, [beaten; 2], "{simd} {board:?}");
            }
        }
    }

    #[test]
    fn every_path_makes_and_ranks_the_same_children() {
        let mut rng = seeded(23);
        for round in 0..3000 {
            let board = scattered(&mut rng, 6 + round % 8);
            let expected = ranked(Portable, board);
            let plain =
                board.moves().map(|square| board.play(square)).map(|next| (next, next.moves()));
            let mut by_number = expected.clone();
            by_number.sort_by_key(|&(rank, _)| Rank(rank).child());
            assert!(by_number.into_iter().map(|(_, child)| child).eq(plain), "{board:?}");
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
