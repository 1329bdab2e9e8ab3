//! The layers in AVX2. A block is one vector, so the accumulator just fills the registers.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::cast;

use super::interface::Layers;
use crate::board::kernel::Avx2;
use crate::eval::blocks::{BLOCKS, Strip};
use crate::eval::parameters::{
    ACTIVATIONS, Accumulator, Activations, Group, HIDDEN, HiddenWeights, LANE_MAX, LANE_ZERO, ONE,
};

impl Layers for Avx2 {
    #[inline(always)]
    fn as_avx2(self) -> Option<Avx2> {
        Some(self)
    }

    type Sums = [__m256i; BLOCKS];

    #[inline(always)]
    fn add_strip(self, sums: &mut Self::Sums, strip: Strip, groups: &[Group; 2]) {
        // SAFETY: `self` proves that the CPU has AVX2.
        unsafe {
            sums[strip.outer] = _mm256_add_epi8(sums[strip.outer], cast(groups[0]));
            sums[strip.inner] = _mm256_add_epi8(sums[strip.inner], cast(groups[1]));
        }
    }

    #[inline(always)]
    fn activate(self, accumulator: &Accumulator) -> Activations {
        let blocks: [[__m256i; 4]; BLOCKS / 4] = cast(*accumulator);
        let mut activations: [__m256i; BLOCKS / 4] = bytemuck::Zeroable::zeroed();
        for (activations, blocks) in activations.iter_mut().zip(blocks) {
            // Packing interleaves the halves of its arguments, which this pairing undoes.
            let (even, odd) =
                (products(self, blocks[0], blocks[2]), products(self, blocks[1], blocks[3]));
            // SAFETY: `self` proves that the CPU has AVX2.
            *activations = unsafe { _mm256_packus_epi16(even, odd) };
        }
        cast(activations)
    }

    #[inline(always)]
    fn hidden_layer(self, activations: &Activations, weights: &HiddenWeights) -> [i32; HIDDEN] {
        let quads = activations.as_chunks::<4>().0;
        // SAFETY: `self` proves that the CPU has AVX2.
        unsafe {
            let mut sums = [_mm256_setzero_si256(); HIDDEN / 8];
            for (&quad, &weights) in quads.iter().zip(weights) {
                let quad = _mm256_set1_epi32(cast(quad));
                for (sum, weights) in sums.iter_mut().zip(cast::<_, [__m256i; HIDDEN / 8]>(weights))
                {
                    let pairs = _mm256_maddubs_epi16(quad, weights);
                    *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
                }
            }
            cast(sums)
        }
    }

    #[inline(always)]
    fn dot_product(self, activations: &Activations, weights: &[i8; ACTIVATIONS]) -> i32 {
        let [activations, weights]: [[__m256i; 4]; 2] = [cast(*activations), cast(*weights)];
        // SAFETY: `self` proves that the CPU has AVX2.
        unsafe {
            let mut sums = _mm256_setzero_si256();
            for (activations, weights) in activations.into_iter().zip(weights) {
                let pairs = _mm256_maddubs_epi16(activations, weights);
                sums = _mm256_add_epi32(sums, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
            }
            cast::<_, [i32; 8]>(sums).into_iter().sum()
        }
    }
}

/// The activations of two blocks, in 16 bits.
#[inline(always)]
fn products(_: Avx2, low: __m256i, high: __m256i) -> __m256i {
    // SAFETY: the first argument proves that the CPU has AVX2.
    unsafe {
        let (zero, top) = (_mm256_set1_epi8(LANE_ZERO as i8), _mm256_set1_epi8(LANE_MAX as i8));
        let low = _mm256_min_epu8(_mm256_subs_epu8(low, zero), top);
        let high = _mm256_min_epu8(_mm256_subs_epu8(high, zero), top);
        // The second block's halves are swapped, which a product does not mind, to save a shuffle.
        let a = _mm256_blend_epi32::<0xf0>(low, high);
        let b = _mm256_permute2x128_si256::<0x21>(low, high);
        _mm256_mulhrs_epi16(_mm256_maddubs_epi16(a, b), _mm256_set1_epi16(((1 << 15) / ONE) as i16))
    }
}
