//! Choosing an instruction set while the program runs.

use std::fmt;
use std::str::FromStr;

/// An instruction set that this CPU has. All give identical results.
///
/// It parses from `auto`, `avx512`, `avx2`, `neon`, `simd128` or `portable`. The default is the fastest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Simd(#[doc(hidden)] pub Isa);

/// An instruction set architecture, with the kernel that proves the CPU has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Isa {
    #[cfg(target_arch = "x86_64")]
    Avx512(super::avx512::Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(super::avx2::Avx2),
    #[cfg(target_arch = "aarch64")]
    Neon(super::neon::Neon),
    #[cfg(target_feature = "simd128")]
    Simd128(super::simd128::Simd128),
    Portable(super::portable::Portable),
}

/// Compiles an expression once for each kernel, and runs the one that a [`Simd`] names.
#[doc(hidden)]
#[macro_export]
macro_rules! with_kernel {
    ($simd:expr, $kernel:ident => $body:expr) => {
        match $simd.0 {
            #[cfg(target_arch = "x86_64")]
            $crate::board::kernel::Isa::Avx512($kernel) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::board::kernel::Isa::Avx2($kernel) => $body,
            #[cfg(target_arch = "aarch64")]
            $crate::board::kernel::Isa::Neon($kernel) => $body,
            #[cfg(target_feature = "simd128")]
            $crate::board::kernel::Isa::Simd128($kernel) => $body,
            $crate::board::kernel::Isa::Portable($kernel) => $body,
        }
    };
}

impl Simd {
    const PORTABLE: Simd = Simd(Isa::Portable(super::portable::Portable));

    /// Every instruction set that this CPU has, fastest first.
    pub fn available() -> impl Iterator<Item = Simd> {
        let vector: [Option<Isa>; _] = [
            #[cfg(target_arch = "x86_64")]
            super::avx512::Avx512::detect().map(Isa::Avx512),
            #[cfg(target_arch = "x86_64")]
            super::avx2::Avx2::detect().map(Isa::Avx2),
            #[cfg(target_arch = "aarch64")]
            super::neon::Neon::detect().map(Isa::Neon),
            #[cfg(target_feature = "simd128")]
            Some(Isa::Simd128(super::simd128::Simd128)),
        ];
        vector.into_iter().flatten().map(Simd).chain([Simd::PORTABLE])
    }

    /// The name that it parses from.
    pub fn name(self) -> &'static str {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Isa::Avx512(_) => "avx512",
            #[cfg(target_arch = "x86_64")]
            Isa::Avx2(_) => "avx2",
            #[cfg(target_arch = "aarch64")]
            Isa::Neon(_) => "neon",
            #[cfg(target_feature = "simd128")]
            Isa::Simd128(_) => "simd128",
            Isa::Portable(_) => "portable",
        }
    }
}

impl Default for Simd {
    fn default() -> Simd {
        Simd::available().next().unwrap_or(Simd::PORTABLE)
    }
}

impl fmt::Display for Simd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Simd {
    type Err = SimdError;

    fn from_str(text: &str) -> Result<Simd, SimdError> {
        let name = text.to_ascii_lowercase();
        Simd::available().find(|simd| name == "auto" || name == simd.name()).ok_or_else(|| {
            let usable = Simd::available().map(Simd::name).collect::<Vec<_>>().join(", ");
            SimdError { name, usable }
        })
    }
}

/// The name is not that of an instruction set that this CPU has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this CPU has no `{name}` path; choose from auto, {usable}")]
pub struct SimdError {
    name: String,
    usable: String,
}
