//! Null windows in whole discs.

use crate::board::Discs;

/// The gap between one final score and the next.
pub const STEP: Discs = Discs::of(2);
/// Below every score.
pub(super) const WORST: Discs = Discs::of(-66);

/// The lower end of the null window at `alpha`, from the opponent's side.
#[inline(always)]
pub fn opponent_alpha(alpha: Discs) -> Discs {
    -alpha - STEP
}
