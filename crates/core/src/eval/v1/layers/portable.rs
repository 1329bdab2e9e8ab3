//! The layers in plain code.

use super::interface::{LANE_MAX, LaneBias, V1Layers, for_each_symmetry, source};
use crate::board::kernel::Portable;
use crate::eval::v1::features::V1Features;
use crate::eval::v1::parameters::V1Rows;
use crate::eval::v1::parameters::{GROUP, HIDDEN, LANE_ONE, LANES, V1Head};
use crate::eval::v1::shapes::SLOTS;

impl V1Layers for Portable {
    fn accumulate(self, rows: &V1Rows, features: &V1Features, bias: &LaneBias) -> [u8; LANES] {
        let mut total = [[0_i16; GROUP]; 8];
        for_each_symmetry!(SYMMETRY => {
            let mut sum = [0_i8; LANES];
            for slot in 0..SLOTS {
                let row = rows.0[features.row(SYMMETRY, slot)].as_flattened();
                sum.iter_mut().zip(row).for_each(|(sum, &lane)| *sum = sum.saturating_add(lane));
            }
            for (group, total) in total.iter_mut().enumerate() {
                let sum = &sum[source(SYMMETRY, group) * GROUP..][..GROUP];
                total.iter_mut().zip(sum).for_each(|(total, &lane)| *total += i16::from(lane));
            }
        });
        let total = total.as_flattened();
        std::array::from_fn(|at| {
            let lane = total[at].wrapping_add(bias[at % 2][at / 2]).clamp(0, LANE_MAX);
            (if at % 2 == 0 { lane } else { lane * lane / LANE_ONE as i16 }) as u8
        })
    }

    fn hidden(self, lanes: &[u8; LANES], head: &V1Head) -> [i32; HIDDEN] {
        // Reducing each unit's four products only at the end lets the compiler use vectors.
        let mut sums = [[0_i32; 4]; HIDDEN];
        for (lanes, weights) in lanes.as_chunks::<4>().0.iter().zip(&head.hidden) {
            for (sums, weights) in sums.iter_mut().zip(weights) {
                for at in 0..4 {
                    sums[at] += i32::from(i16::from(lanes[at]) * i16::from(weights[at]));
                }
            }
        }
        sums.map(|sums| sums.iter().sum())
    }
}
