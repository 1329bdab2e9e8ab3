//! The accumulator of version 1, in plain code.

use super::features::V1Features;
use super::parameters::{GROUP, LANE_ONE, LANES, V1Rows};
use super::shapes::SLOTS;
use crate::board::Symmetry;

const LANE_MAX: i16 = 127;

/// Sums the rows of each symmetry in saturating bytes, moves their groups as that symmetry does,
/// and adds the eight sums to the bias. Then it clips, and squares the odd lanes.
pub(super) fn activations(
    rows: &V1Rows,
    features: &V1Features,
    bias: &[[i16; LANES / 2]; 2],
) -> [u8; LANES] {
    let mut total = [[0_i16; GROUP]; 8];
    for symmetry in Symmetry::ALL {
        let mut sum = [0_i8; LANES];
        for slot in 0..SLOTS {
            let row = rows.0[features.row(symmetry, slot)].as_flattened();
            sum.iter_mut().zip(row).for_each(|(sum, &lane)| *sum = sum.saturating_add(lane));
        }
        for (group, sum) in Symmetry::ALL.into_iter().zip(sum.as_chunks::<GROUP>().0) {
            let total = &mut total[symmetry.after(group).index()];
            total.iter_mut().zip(sum).for_each(|(total, &lane)| *total += i16::from(lane));
        }
    }
    let total = total.as_flattened();
    std::array::from_fn(|at| {
        let lane = total[at].wrapping_add(bias[at % 2][at / 2]).clamp(0, LANE_MAX);
        (if at % 2 == 0 { lane } else { lane * lane / LANE_ONE as i16 }) as u8
    })
}
