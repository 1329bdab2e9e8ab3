//! Each thread's private memory.

use bytemuck::Zeroable;

use super::endgame::children::Children;
use super::endgame::shallow_tt::ShallowTt;
use super::endgame::tiers::DEEP_EMPTIES;
use crate::board::kernel::Kernel;
use crate::board::{Board, Eval};
use crate::eval::parameters::Activations;
use crate::eval::{Policy, Prediction, Uncertainty};

/// One for each number of empties in the shallow endgame. A power of two makes indexing a mask.
const SHALLOW_PLIES: usize = (DEEP_EMPTIES as usize).next_power_of_two();
/// Each iteration meets most nodes of the last again, so these two hold a whole search of some 20 ms.
const EVAL_SLOTS: usize = 1 << 17;
const POLICY_SLOTS: usize = 1 << 15;
const ACTIVATION_SLOTS: usize = 1 << 8;

#[derive(Zeroable)]
pub(super) struct ThreadData {
    pub(super) eval_cache: EvalCache,
    pub(super) policy_cache: PolicyCache,
    pub(super) activation_cache: ActivationCache,
    pub(super) shallow_tt: ShallowTt,
    /// The moves being searched along the line of a small ending, by its empties.
    pub(super) children: [Children; SHALLOW_PLIES],
}

impl ThreadData {
    /// Forgets all that could make one search depend on the one before.
    pub(super) fn reset(&mut self) {
        self.shallow_tt.forget();
    }

    /// Asks for the cached prediction and policy of `board`.
    #[inline(always)]
    pub(super) fn prefetch(&self, kernel: impl Kernel, board: Board) {
        let hash = board.hash_key() as usize;
        kernel.prefetch(&self.eval_cache.0[hash % EVAL_SLOTS]);
        kernel.prefetch(&self.policy_cache.0[hash % POLICY_SLOTS]);
    }
}

/// Recent predictions, each under 40 bits of its hash. It saves time and changes no result.
#[derive(Zeroable)]
pub(super) struct EvalCache([u64; EVAL_SLOTS]);

impl EvalCache {
    #[inline(always)]
    pub(super) fn get(&self, board: Board) -> Option<Prediction> {
        let hash = board.hash_key();
        let slot = self.0[hash as usize % self.0.len()];
        (slot >> 24 == hash >> 24).then(|| Prediction {
            score: Eval::from_units((slot as i16).into()),
            uncertainty: Uncertainty((slot >> 16) as u8),
        })
    }

    #[inline(always)]
    pub(super) fn put(&mut self, board: Board, Prediction { score, uncertainty }: Prediction) {
        let hash = board.hash_key();
        self.0[hash as usize % self.0.len()] =
            hash >> 24 << 24 | u64::from(uncertainty.0) << 16 | u64::from(score.units() as u16);
    }
}

/// The policies of recently expanded nodes. It too changes no result.
#[derive(Zeroable)]
pub(super) struct PolicyCache([PolicySlot; POLICY_SLOTS]);

#[derive(Clone, Copy, Zeroable)]
#[repr(align(64))]
struct PolicySlot {
    hash: u64,
    policy: Policy,
}

impl PolicyCache {
    #[inline(always)]
    pub(super) fn get(&self, board: Board) -> Option<Policy> {
        let slot = &self.0[board.hash_key() as usize % POLICY_SLOTS];
        (slot.hash == board.hash_key()).then_some(slot.policy)
    }

    #[inline(always)]
    pub(super) fn put(&mut self, board: Board, policy: Policy) {
        self.0[board.hash_key() as usize % POLICY_SLOTS] =
            PolicySlot { hash: board.hash_key(), policy };
    }
}

/// The activations of the latest evaluations, from which the policy follows if a node is expanded.
#[derive(Zeroable)]
#[repr(C, align(128))]
pub(super) struct ActivationCache {
    activations: [Activations; ACTIVATION_SLOTS],
    hashes: [u64; ACTIVATION_SLOTS],
}

/// A board's place in an [`ActivationCache`].
#[derive(Clone, Copy)]
pub(super) struct ActivationSlot {
    hash: u64,
}

impl ActivationSlot {
    #[inline(always)]
    pub(super) fn of(board: Board) -> ActivationSlot {
        ActivationSlot { hash: board.hash_key() }
    }

    #[inline(always)]
    fn index(self) -> usize {
        self.hash as usize % ACTIVATION_SLOTS
    }
}

impl ActivationCache {
    #[inline(always)]
    pub(super) fn holds(&self, slot: ActivationSlot) -> bool {
        self.hashes[slot.index()] == slot.hash
    }

    /// The activations of a board that the cache holds.
    #[inline(always)]
    pub(super) fn get(&self, slot: ActivationSlot) -> &Activations {
        &self.activations[slot.index()]
    }

    /// Takes the slot for its board. The caller must fill it.
    #[inline(always)]
    pub(super) fn claim(&mut self, slot: ActivationSlot) -> &mut Activations {
        self.hashes[slot.index()] = slot.hash;
        &mut self.activations[slot.index()]
    }
}
