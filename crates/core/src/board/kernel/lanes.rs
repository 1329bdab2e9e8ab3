//! Several bitboards side by side, one in each lane of a vector.

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use crate::board::bitboard::INNER_COLUMNS;

/// The rays from a1 towards higher bits, for steps of 1, 8, 9 and 7. Shifted to another square, a
/// ray may wrap round, but a run stops at the side of the board first.
#[cfg(target_arch = "x86_64")]
pub(super) const RAYS: [u64; 4] =
    [0xfe, 0x0101_0101_0101_0100, 0x8040_2010_0804_0200, 0x0002_0408_1020_4080];

/// A vector of bitboards, whose operators work lane by lane. A `u64` on the right is in every lane.
pub trait Lanes:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + BitAnd<u64, Output = Self>
    + BitOr<u64, Output = Self>
    + BitXor<u64, Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const COUNT: usize;

    fn wrapping_sub(self, other: Self) -> Self;

    /// Adds `bits` to every lane.
    fn wrapping_add(self, bits: u64) -> Self;

    /// Fills the first `COUNT` of `words`.
    fn store(self, words: &mut [u64]);

    /// Whether some lane has more than `count` bits.
    fn any_has_more(self, count: i32) -> bool;
}

impl Lanes for u64 {
    const COUNT: usize = 1;

    #[inline(always)]
    fn wrapping_sub(self, other: u64) -> u64 {
        u64::wrapping_sub(self, other)
    }

    #[inline(always)]
    fn wrapping_add(self, bits: u64) -> u64 {
        u64::wrapping_add(self, bits)
    }

    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        words[0] = self;
    }

    #[inline(always)]
    fn any_has_more(self, count: i32) -> bool {
        self.count_ones() as i32 > count
    }
}

/// Gives a wrapper of an x86 vector the operators of [`Lanes`], from the intrinsics that are named.
#[cfg(target_arch = "x86_64")]
macro_rules! lane_operators {
    ($lanes:ident, $and:ident, $or:ident, $xor:ident, $left:ident, $right:ident) => {
        lane_operators!(@binary $lanes, BitAnd bitand $and, BitOr bitor $or, BitXor bitxor $xor);
        lane_operators!(@shift $lanes, Shl shl $left, Shr shr $right);

        impl std::ops::Not for $lanes {
            type Output = $lanes;

            #[inline(always)]
            fn not(self) -> $lanes {
                self ^ u64::MAX
            }
        }
    };
    (@binary $lanes:ident, $($operator:ident $method:ident $intrinsic:ident),*) => {$(
        impl std::ops::$operator for $lanes {
            type Output = $lanes;

            #[inline(always)]
            fn $method(self, other: $lanes) -> $lanes {
                // SAFETY: only a kernel makes such lanes, and it proves that the CPU has their features.
                $lanes(unsafe { $intrinsic(self.0, other.0) })
            }
        }

        impl std::ops::$operator<u64> for $lanes {
            type Output = $lanes;

            #[inline(always)]
            fn $method(self, bits: u64) -> $lanes {
                std::ops::$operator::$method(self, $lanes(bytemuck::cast([bits; $lanes::COUNT])))
            }
        }
    )*};
    (@shift $lanes:ident, $($operator:ident $method:ident $intrinsic:ident),*) => {$(
        impl std::ops::$operator<u32> for $lanes {
            type Output = $lanes;

            #[inline(always)]
            fn $method(self, places: u32) -> $lanes {
                // SAFETY: only a kernel makes such lanes, and it proves that the CPU has their features.
                $lanes(unsafe { $intrinsic(self.0, _mm_cvtsi32_si128(places as i32)) })
            }
        }
    )*};
}
#[cfg(target_arch = "x86_64")]
pub(super) use lane_operators;

/// The squares that the mover of each lane may play.
#[inline(always)]
pub(super) fn moves<L: Lanes>(mover: L, opponent: L) -> L {
    let inner = opponent & INNER_COLUMNS;
    let straight = run_ends(mover, inner, 1) | run_ends(mover, opponent, 8);
    let diagonal = run_ends(mover, inner, 9) | run_ends(mover, inner, 7);
    (straight | diagonal) & !(mover | opponent)
}

/// The squares just past each of the `runs`.
#[inline(always)]
pub(super) fn run_ends<L: Lanes>(from: L, passable: L, step: u32) -> L {
    let (up, down) = runs(from, passable, step);
    up << step | down >> step
}

/// Kogge-Stone fill: the runs of `passable` squares that start beside `from`, upwards and downwards.
#[inline(always)]
pub(super) fn runs<L: Lanes>(from: L, passable: L, step: u32) -> (L, L) {
    let (mut up, mut down) = (passable & from << step, passable & from >> step);
    up = up | passable & up << step;
    down = down | passable & down >> step;
    let pairs = passable & passable << step;
    for _ in 0..2 {
        up = up | pairs & up << (2 * step);
        down = down | pairs >> step & down >> (2 * step);
    }
    (up, down)
}
