//! Where each tier of the endgame search begins.

use crate::search::selectivity::Selectivity;

/// The `last` tier takes this many empties and fewer.
pub(super) const LAST_EMPTIES: usize = 5;

/// Up to this many empties, the fastest-first heuristic orders nearly as well as the model, and sooner.
pub(super) const HEURISTIC_EMPTIES: usize = 8;

/// The `deep` tier of an exact search takes this many empties and more. `Children` is sized by it.
pub(in crate::search) const DEEP_EMPTIES: u32 = 14;

/// The same in a selective search: ProbCut pays for the network's time sooner than ordering does.
const SELECTIVE_DEEP_EMPTIES: u32 = 10;

const _: () = assert!(SELECTIVE_DEEP_EMPTIES <= DEEP_EMPTIES);

/// The fewest empties that the `deep` tier takes.
#[inline(always)]
pub(super) fn min_deep_empties(selectivity: Selectivity) -> u32 {
    if selectivity == Selectivity::Exact { DEEP_EMPTIES } else { SELECTIVE_DEEP_EMPTIES }
}
