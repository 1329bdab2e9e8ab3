//! The layers in AVX-512, with VNNI. A row's groups go to scattered blocks, so the accumulator
//! is summed in 256-bit vectors, as in AVX2.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::cast;

use super::interface::Layers;
use crate::board::kernel::Avx512;
use crate::eval::parameters::{ACTIVATIONS, Accumulator, Group, HIDDEN, HiddenWeights};
use crate::eval::shapes::BLOCKS;

impl Layers for Avx512 {
    type Accumulator = [__m256i; BLOCKS];

    #[inline(always)]
    fn add_group(self, sums: &mut [__m256i; BLOCKS], block: usize, group: &Group) {
        self.narrower().add_group(sums, block, group);
    }

    #[inline(always)]
    fn activate(self, accumulator: &Accumulator) -> [u8; ACTIVATIONS] {
        self.narrower().activate(accumulator)
    }

    #[inline(always)]
    fn hidden_layer(
        self,
        activations: &[u8; ACTIVATIONS],
        weights: &HiddenWeights,
    ) -> [i32; HIDDEN] {
        // Read from memory, a broadcast costs no shuffle.
        let quads: [i32; ACTIVATIONS / 4] = cast(*activations);
        let quads = std::hint::black_box(&quads);
        // SAFETY: `self` proves that the CPU has AVX-512 F and VNNI.
        unsafe {
            // Four chains of sums hide the latency of the dot product.
            let mut sums = [_mm512_setzero_si512(); 4];
            for (quads, weights) in quads.as_chunks::<4>().0.iter().zip(weights.as_chunks::<4>().0)
            {
                for chain in 0..4 {
                    let quad = _mm512_set1_epi32(quads[chain]);
                    sums[chain] = _mm512_dpbusd_epi32(sums[chain], quad, cast(weights[chain]));
                }
            }
            let [a, b, c, d] = sums;
            cast(_mm512_add_epi32(_mm512_add_epi32(a, b), _mm512_add_epi32(c, d)))
        }
    }
}
