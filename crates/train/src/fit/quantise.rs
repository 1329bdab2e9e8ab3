//! Between float weights and the bytes that play uses.

use antumbra_core::eval::parameters::{BLOCK_LANES, Group, ONE};

use super::floats::clamp;

pub(super) const SCALE: f32 = ONE as f32;
/// The largest size of a weight that is stored in a byte.
pub(super) const BYTE_LIMIT: f32 = 127.0 / SCALE;

pub(super) type FloatGroup = [f32; BLOCK_LANES];

/// The nearest integer, below 2²². Adding `1.5 * 2²³` leaves it in the low bits. Unlike a cast, this vectorises.
#[inline(always)]
pub(super) fn round(value: f32) -> i32 {
    const SHIFT: f32 = 12_582_912.0;
    (value + SHIFT).to_bits().wrapping_sub(SHIFT.to_bits()) as i32
}

#[inline(always)]
pub(super) fn to_byte(weight: f32) -> i8 {
    round(clamp(weight, -BYTE_LIMIT, BYTE_LIMIT) * SCALE) as i8
}

#[inline(always)]
pub(super) fn from_byte(byte: i8) -> f32 {
    f32::from(byte) / SCALE
}

#[inline(always)]
pub(super) fn quantise(group: &FloatGroup) -> Group {
    let mut bytes = [0; BLOCK_LANES];
    for (byte, &weight) in bytes.iter_mut().zip(group) {
        *byte = to_byte(weight);
    }
    bytes
}
