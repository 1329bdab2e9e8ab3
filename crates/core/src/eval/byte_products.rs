//! A dense layer in WebAssembly's vectors, which have no dot product of bytes.

use std::arch::wasm32::*;

/// For each unit, the sum of `activations * weights`. Each vector of weights is four units by four activations.
///
/// A weight is read as the high byte of 16 bits, which needs no sign extension, so the sums come out 256 times too large.
#[inline(always)]
pub(super) fn byte_products<const QUADS: usize, const VECTORS: usize>(
    activations: &[[u8; 4]; QUADS],
    weights: &[[[i8; 16]; VECTORS]; QUADS],
) -> [v128; VECTORS] {
    let mut sums = [i32x4_splat(0); VECTORS];
    for (&quad, weights) in activations.iter().zip(weights) {
        let quad = u32x4_splat(u32::from_le_bytes(quad));
        let (even, odd) = (v128_and(quad, u16x8_splat(0xff)), u16x8_shr(quad, 8));
        for (sum, &weights) in sums.iter_mut().zip(weights) {
            let weights: v128 = bytemuck::cast(weights);
            let low = i32x4_dot_i16x8(i16x8_shl(weights, 8), even);
            let high = i32x4_dot_i16x8(v128_and(weights, u16x8_splat(0xff00)), odd);
            *sum = i32x4_add(*sum, i32x4_add(low, high));
        }
    }
    sums.map(|sum| i32x4_shr(sum, 8))
}
