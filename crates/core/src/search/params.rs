//! The search's parameters. They are constants, unless the feature `tune` lets SPSA move them.

use std::ops::RangeInclusive;

use crate::board::Eval;

/// A parameter, as a tuner sees it. A score is in 128ths of a disc.
#[derive(Debug, PartialEq, Eq)]
pub struct Param {
    pub name: &'static str,
    pub default: i32,
    /// The search is sound anywhere in this range.
    pub range: RangeInclusive<i32>,
    /// SPSA's perturbation: a change that should cost a few Elo, or a few percent of the time.
    pub step: i32,
    pub effect: ParamEffect,
    index: usize,
}

/// What a parameter can change, and so how it has to be judged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ParamEffect {
    /// The moves that are played.
    Play,
    /// Only the time that a solve takes.
    SolveTime,
}

/// A value for every [`Param`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SearchParams([i32; Param::ALL.len()]);

impl SearchParams {
    /// Whether this build's search reads them.
    pub const ARE_TUNABLE: bool = cfg!(feature = "tune");

    pub fn get(&self, param: &Param) -> i32 {
        self.0[param.index]
    }

    /// Sets `param` to the nearest value in its range.
    pub fn set(&mut self, param: &Param, value: i32) {
        self.0[param.index] = value.clamp(*param.range.start(), *param.range.end());
    }

    /// The parameters that are not at their defaults.
    pub fn changed(&self) -> impl Iterator<Item = (&'static Param, i32)> {
        Param::ALL.iter().zip(self.0).filter(|&(param, value)| value != param.default)
    }
}

impl Param {
    pub fn named(name: &str) -> Option<&'static Param> {
        Param::ALL.iter().find(|param| param.name == name)
    }
}

macro_rules! search_params {
    ($($effect:ident {
        $($(#[$doc:meta])* $name:ident: $kind:ident = $default:literal, $range:expr, $step:literal;)*
    })*) => {
        #[allow(non_camel_case_types)]
        enum ParamIndex { $($($name,)*)* }

        impl Param {
            pub const ALL: &[Param] = &[$($(Param {
                name: stringify!($name),
                default: $default,
                range: $range,
                step: $step,
                effect: ParamEffect::$effect,
                index: ParamIndex::$name as usize,
            },)*)*];
        }

        impl SearchParams {
            pub const DEFAULT: SearchParams = SearchParams([$($($default,)*)*]);

            $($(
                $(#[$doc])*
                #[inline(always)]
                pub(super) fn $name(&self) -> $kind {
                    search_params!(@$kind self.0[ParamIndex::$name as usize])
                }
            )*)*
        }
    };
    (@Eval $value:expr) => { Eval::from_units($value) };
    (@i32 $value:expr) => { $value };
    (@u32 $value:expr) => { $value as u32 };
}

// Each has its default, its range and its step. Factors are in hundredths.
search_params! {
    Play {
        /// ProbCut's `t` for its shallow search.
        probcut_t: i32 = 108, 30..=400, 25;
        /// The least depth that has such a search.
        probcut_depth: u32 = 8, 4..=30, 1;
        /// How much of the margin the static evaluation must clear for that search to be tried.
        probcut_lead: i32 = 126, 0..=300, 25;
        /// ProbCut's `t` for the static evaluation, whose errors have longer tails.
        static_probcut_t: i32 = 207, 30..=500, 30;
        static_probcut_t_per_ply: i32 = 10, 0..=40, 4;
        /// The same at depth 1.
        frontier_probcut_t: i32 = 119, 10..=400, 25;
        /// A move is pruned if it evaluates this many sigmas below alpha.
        futility_t: i32 = 115, 30..=500, 25;
        futility_t_per_ply: i32 = 6, 0..=40, 3;
        /// The least depth of an internal iterative reduction.
        iir_depth: u32 = 6, 3..=60, 1;

        /// The static evaluation's share in the score of a frontier node, in 64ths.
        frontier_static_share: i32 = 21, 0..=56, 6;
        /// What that share gains for each unit of `(child - own) / (child + own)`, of their uncertainties.
        frontier_uncertainty_share: i32 = 74, 0..=256, 24;
        /// The static evaluation's share at depth 2.
        static_share_2: i32 = 9, 0..=40, 5;
        /// The same at depths 3 and 4.
        static_share_3: i32 = 12, 0..=40, 4;

        /// Fastest first: the ordering score that a move loses for each reply that it allows.
        mobility_penalty: Eval = 50, 0..=256, 16;
        /// Up to this depth, a move that evaluates above alpha is searched before the rest are evaluated.
        eager_depth: u32 = 6, 0..=20, 2;
        /// Ordering searches have a ply for every three beyond this depth.
        ordering_start: u32 = 15, 2..=40, 2;
        /// A move gets an ordering search only if it is within this many sigmas of alpha.
        ordering_t: i32 = 200, 0..=500, 40;

        /// The terms of `late_move_reduction`.
        lmr_base: i32 = -70, -150..=200, 20;
        lmr_divisor: u32 = 277, 100..=1200, 50;
        lmr_max: u32 = 4, 0..=12, 1;

        /// The terms of `largest_gap`, in hundredths of a logit.
        gap_base: i32 = 241, 0..=600, 30;
        gap_per_ply: i32 = 30, 0..=200, 12;
        /// What depth 1 has in place of those two.
        frontier_gap: i32 = 141, -200..=600, 30;
        gap_per_sigma: i32 = 110, 0..=300, 25;
        /// The terms of `largest_pv_gap`.
        pv_gap_base: i32 = 240, 0..=800, 60;
        pv_gap_per_ply: i32 = 95, 0..=300, 15;

        /// Half the first aspiration window of the midgame.
        aspiration_width: Eval = 221, 8..=640, 32;
    }
    SolveTime {
        /// Fastest first: the ordering score that a move loses for each reply that it allows.
        reply_cost: Eval = 204, 0..=1024, 32;
        /// A reply costs this much more with each empty, since its proof grows.
        reply_cost_per_empty: Eval = 4, -8..=32, 4;
        /// Potential mobility: an empty square beside the mover's discs may become a reply later.
        frontier_cost: Eval = 65, -128..=512, 24;
        /// So may any of the mover's discs.
        disc_cost: Eval = 28, -128..=256, 10;
        /// The worth of one step of the model that orders smaller endings.
        pattern_cost: Eval = 12, 0..=64, 2;
        /// A move that leads the bound by this much will probably beat it, so more counts for less.
        safe_lead: Eval = 1340, -1280..=2560, 192;
        /// How much the rest of the lead counts.
        excess_lead_share: i32 = 37, 0..=100, 12;
        /// No move is expected to evaluate further than this above its parent.
        lazy_margin: Eval = 576, -1280..=8192, 192;
        /// A move that trails the bound by more than this is not worth an ordering search.
        ordering_margin: Eval = 1280, 128..=2560, 256;
        /// Ordering searches have a ply for every three empties beyond this. They do not pay in smaller endings.
        ordering_empties: u32 = 16, 10..=30, 1;
        /// The stability cutoff is tried if the mover has this many discs more than it needs.
        stability_spare: i32 = -3, -20..=20, 2;
        /// Each empty adds this to that number.
        stability_spare_per_empty: i32 = 100, 0..=400, 25;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_kept_in_its_range_and_changes_nothing_else() {
        for param in Param::ALL {
            assert!(param.range.contains(&param.default) && param.step > 0, "{param:?}");
            let mut params = SearchParams::DEFAULT;
            params.set(param, i32::MAX);
            assert_eq!(Vec::from_iter(params.changed()), [(param, *param.range.end())]);
        }
    }
}
