//! The one vector operation that fitting spends its time in.
//!
//! Left to itself, the compiler vectorises across rows, with gathers, at a tenth of the speed.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;

use antumbra_core::board::kernel;
use antumbra_core::eval::Layers;

/// As many floats as the widest vector holds.
pub(super) type FloatVector = [f32; 16];

pub(super) trait Floats: Layers {
    /// `values * scales + sum`, rounded once, so that every path gives the same weights.
    fn mul_add(self, values: FloatVector, scales: FloatVector, sum: FloatVector) -> FloatVector;

    #[inline(always)]
    fn to_floats<const N: usize>(self, values: &[i16; N]) -> [f32; N] {
        let mut floats = [0.0; N];
        for (float, &value) in floats.iter_mut().zip(values) {
            *float = value.into();
        }
        floats
    }

    /// Adds `values * scale` to `sum`. `N` is a multiple of 16.
    #[inline(always)]
    fn add_scaled<const N: usize>(self, sum: &mut [f32; N], values: &[f32; N], scale: f32) {
        for (sum, &values) in sum.as_chunks_mut().0.iter_mut().zip(values.as_chunks().0) {
            *sum = self.mul_add(values, [scale; 16], *sum);
        }
    }
}

impl Floats for kernel::Portable {
    #[inline(always)]
    fn mul_add(self, values: FloatVector, scales: FloatVector, sum: FloatVector) -> FloatVector {
        // `f32::mul_add` would call the C library here, and MinGW's rounds wrongly.
        std::array::from_fn(|at| libm::fmaf(values[at], scales[at], sum[at]))
    }
}

#[cfg(target_arch = "aarch64")]
impl Floats for kernel::Neon {
    #[inline(always)]
    fn mul_add(self, values: FloatVector, scales: FloatVector, sum: FloatVector) -> FloatVector {
        std::array::from_fn(|at| values[at].mul_add(scales[at], sum[at]))
    }
}

#[cfg(target_arch = "x86_64")]
impl Floats for kernel::Avx2 {
    #[inline(always)]
    fn mul_add(self, values: FloatVector, scales: FloatVector, sum: FloatVector) -> FloatVector {
        let [a, b, sum]: [[__m256; 2]; 3] = bytemuck::cast([values, scales, sum]);
        // SAFETY: `self` proves that the CPU has AVX2 and FMA.
        bytemuck::cast(unsafe {
            [_mm256_fmadd_ps(a[0], b[0], sum[0]), _mm256_fmadd_ps(a[1], b[1], sum[1])]
        })
    }
}

#[cfg(target_arch = "x86_64")]
impl Floats for kernel::Avx512 {
    #[inline(always)]
    fn mul_add(self, values: FloatVector, scales: FloatVector, sum: FloatVector) -> FloatVector {
        use bytemuck::cast;
        // SAFETY: `self` proves that the CPU has AVX-512 F.
        cast(unsafe { _mm512_fmadd_ps(cast(values), cast(scales), cast(sum)) })
    }
}

/// A clamp that compiles to two instructions, as it need not care for NaN.
#[inline(always)]
pub(super) fn clamp(value: f32, low: f32, high: f32) -> f32 {
    let raised = if value > low { value } else { low };
    if raised < high { raised } else { high }
}

/// The sum of 16 floats, in a fixed order that vectorises.
#[inline(always)]
pub(super) fn sum(mut values: FloatVector) -> f32 {
    for half in [8, 4, 2, 1] {
        for at in 0..half {
            values[at] += values[at + half];
        }
    }
    values[0]
}
