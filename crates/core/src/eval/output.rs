//! The output layer.

use crate::board::Eval;

/// What 1.0 is in a hidden unit.
const HIDDEN_ONE: i32 = 256;
/// What a disc is in a weight of the output.
pub const OUTPUT_DISC: i32 = 256;

/// `Σ a z + b c + d c²` over the hidden units, where `z = (sum + bias) / sum_one`,
/// `c = clamp(z, 0, 1)`, and `weights` are `[a, b, d]`.
///
/// The arithmetic wraps, so that no weights file can make it panic.
#[inline(always)]
pub(super) fn output<const N: usize>(
    sums: &[i32; N],
    sum_one: i32,
    bias: &[i32; N],
    weights: &[[i32; N]; 3],
) -> Eval {
    const TO_EVAL: u32 = (HIDDEN_ONE * OUTPUT_DISC / Eval::UNITS_PER_DISC).ilog2();
    let mut total = 0_i32;
    for at in 0..N {
        let unit = sums[at].wrapping_add(bias[at]) >> (sum_one / HIDDEN_ONE).ilog2();
        let clipped = unit.clamp(0, HIDDEN_ONE);
        let slope =
            weights[1][at].wrapping_add(weights[2][at].wrapping_mul(clipped) >> HIDDEN_ONE.ilog2());
        total = total
            .wrapping_add(weights[0][at].wrapping_mul(unit))
            .wrapping_add(slope.wrapping_mul(clipped));
    }
    // An estimate never ties with a certain wipe-out.
    let limit = Eval::MAX.units() - 1;
    Eval::from_units((total >> TO_EVAL).clamp(-limit, limit))
}
