//! Scores: whole discs, fractional evaluations, and how far each can be trusted.

use std::fmt;
use std::ops::{Add, Neg, Sub};

/// A margin in whole discs, with the empty squares going to the winner.
///
/// It prints with its sign: `+4`, `-2`, `+0`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Discs(i32);

impl Discs {
    /// A draw.
    pub const ZERO: Discs = Discs(0);
    /// Every disc won.
    pub const MAX: Discs = Discs(64);
    /// Every disc lost.
    pub const MIN: Discs = Discs(-64);

    /// A final score, if it lies between -64 and 64.
    pub const fn new(discs: i32) -> Option<Discs> {
        if -64 <= discs && discs <= 64 { Some(Discs(discs)) } else { None }
    }

    /// Any margin, including the differences and bounds that no game can end with.
    #[inline(always)]
    pub(crate) const fn of(discs: i32) -> Discs {
        Discs(discs)
    }

    /// The number of discs.
    #[inline(always)]
    pub const fn get(self) -> i32 {
        self.0
    }
}

impl fmt::Display for Discs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{:+}", self.0))
    }
}

/// An estimate of the final margin, in fractions of a disc.
///
/// It prints in discs, with its sign and two decimals: `+1.25`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Eval(i32);

impl Eval {
    /// An even game.
    pub const ZERO: Eval = Eval(0);
    pub(crate) const UNITS_PER_DISC: i32 = 128;
    /// The smallest step, which is the width of a null window.
    pub(crate) const UNIT: Eval = Eval(1);
    #[doc(hidden)]
    pub const MAX: Eval = Eval::whole(64);
    /// Beyond every score.
    #[doc(hidden)]
    pub const INFINITY: Eval = Eval::whole(66);

    /// The nearest evaluation to `discs`, kept within 128 discs of zero.
    pub fn from_discs(discs: f64) -> Eval {
        Eval((discs.clamp(-128.0, 128.0) * f64::from(Eval::UNITS_PER_DISC)).round() as i32)
    }

    /// The value in discs.
    pub fn discs(self) -> f64 {
        f64::from(self.0) / f64::from(Eval::UNITS_PER_DISC)
    }

    #[inline(always)]
    #[doc(hidden)]
    pub fn abs(self) -> Eval {
        Eval(self.0.abs())
    }

    #[inline(always)]
    #[doc(hidden)]
    pub const fn whole(discs: i32) -> Eval {
        Eval(discs * Eval::UNITS_PER_DISC)
    }

    #[inline(always)]
    #[doc(hidden)]
    pub const fn from_units(units: i32) -> Eval {
        Eval(units)
    }

    #[inline(always)]
    #[doc(hidden)]
    pub const fn units(self) -> i32 {
        self.0
    }

    #[inline(always)]
    pub(crate) const fn times(self, count: i32) -> Eval {
        Eval(self.0 * count)
    }

    /// `self * hundredths / 100`.
    #[inline(always)]
    #[doc(hidden)]
    pub const fn percent(self, hundredths: i32) -> Eval {
        Eval(self.0 * hundredths / 100)
    }

    /// The greatest even margin that is not above this value. Every final score is even.
    #[inline(always)]
    #[doc(hidden)]
    pub const fn even_floor(self) -> Discs {
        Discs(self.0.div_euclid(2 * Eval::UNITS_PER_DISC) * 2)
    }

    /// The final score that is nearest to this value.
    #[inline(always)]
    #[doc(hidden)]
    pub fn nearest_even(self) -> Discs {
        (self + Eval::whole(1)).even_floor()
    }
}

impl From<Discs> for Eval {
    #[inline(always)]
    fn from(discs: Discs) -> Eval {
        Eval::whole(discs.0)
    }
}

impl fmt::Display for Eval {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{:+.2}", self.discs()))
    }
}

macro_rules! arithmetic {
    ($($score:ident),*) => {$(
        impl Neg for $score {
            type Output = $score;

            #[inline(always)]
            fn neg(self) -> $score {
                $score(-self.0)
            }
        }

        impl Add for $score {
            type Output = $score;

            #[inline(always)]
            fn add(self, other: $score) -> $score {
                $score(self.0 + other.0)
            }
        }

        impl Sub for $score {
            type Output = $score;

            #[inline(always)]
            fn sub(self, other: $score) -> $score {
                $score(self.0 - other.0)
            }
        }
    )*};
}

arithmetic!(Discs, Eval);

/// A confidence, from 0 to 100. It prints as `95%`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Percent(#[doc(hidden)] pub u8);

impl Percent {
    /// The number of hundredths.
    pub const fn get(self) -> u8 {
        self.0
    }
}

impl fmt::Display for Percent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}%", self.0))
    }
}

/// A score for the side to move, with what is known about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// From a search that stopped short of the end of the game.
    Estimate(Eval),
    /// From a search to the end that skipped unpromising lines.
    Likely {
        /// The result found.
        discs: Discs,
        /// How sure the search had to be before it skipped a line.
        confidence: Percent,
    },
    /// Proven to be a win, a draw or a loss; the margin is not known.
    Outcome(std::cmp::Ordering),
    /// The result of perfect play.
    Proven(Discs),
}

impl Verdict {
    /// The score as a number. An [`Outcome`](Verdict::Outcome) counts as +1, 0 or -1.
    pub fn eval(self) -> Eval {
        match self {
            Verdict::Estimate(eval) => eval,
            Verdict::Likely { discs, .. } | Verdict::Proven(discs) => discs.into(),
            Verdict::Outcome(ordering) => Eval::whole(ordering as i32),
        }
    }

    /// Whether the outcome, at least, is certain.
    #[doc(hidden)]
    pub fn is_decided(self) -> bool {
        matches!(self, Verdict::Proven(_) | Verdict::Outcome(_))
    }

    /// The result of perfect play, if the margin is proven.
    pub fn exact(self) -> Option<Discs> {
        match self {
            Verdict::Proven(discs) => Some(discs),
            _ => None,
        }
    }
}

/// The same knowledge, seen by the other side.
impl Neg for Verdict {
    type Output = Verdict;

    fn neg(self) -> Verdict {
        match self {
            Verdict::Estimate(eval) => Verdict::Estimate(-eval),
            Verdict::Likely { discs, confidence } => Verdict::Likely { discs: -discs, confidence },
            Verdict::Outcome(ordering) => Verdict::Outcome(ordering.reverse()),
            Verdict::Proven(discs) => Verdict::Proven(-discs),
        }
    }
}

/// Writes `+1.25`, `+4@95%`, `win`, `draw`, `loss` or `+4`.
impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Verdict::Estimate(eval) => eval.fmt(f),
            Verdict::Likely { discs, confidence } => f.pad(&format!("{discs}@{confidence}")),
            Verdict::Outcome(ordering) if ordering.is_gt() => f.pad("win"),
            Verdict::Outcome(ordering) if ordering.is_lt() => f.pad("loss"),
            Verdict::Outcome(_) => f.pad("draw"),
            Verdict::Proven(discs) => discs.fmt(f),
        }
    }
}
