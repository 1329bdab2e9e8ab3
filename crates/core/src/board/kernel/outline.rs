//! Running code in a function of its own, compiled for a kernel's instruction set.
#![allow(unsafe_code)]

/// `outlined!(kernel, |a, b| body)` runs `body` in a function that is compiled for `kernel`.
///
/// A kernel's methods are fast only when inlined into such a function, so all that lies between
/// must be `#[inline(always)]`. The variables `a` and `b` travel in registers, where a closure's
/// captures do not. The function is declared inside the caller, so a profile shows the caller's name.
#[doc(hidden)]
#[macro_export]
macro_rules! outlined {
    ($kernel:expr, || $body:expr) => {
        $crate::outlined!(@ $kernel, (), $body)
    };
    ($kernel:expr, |$($arg:ident),+| $body:expr) => {
        $crate::outlined!(@ $kernel, ($($arg)+), $body)
    };
    (@ $kernel:expr, ($($arg:ident)*), $body:expr) => {{
        #[inline(always)]
        #[allow(non_camel_case_types, unsafe_code)]
        fn on<K: $crate::board::kernel::Kernel, $($arg,)* R>(
            _: K,
            $($arg: $arg,)*
            body: impl FnOnce($($arg),*) -> R,
        ) -> R {
            #[inline(never)]
            fn baseline<$($arg,)* R>($($arg: $arg,)* body: impl FnOnce($($arg),*) -> R) -> R {
                body($($arg),*)
            }
            #[cfg(target_arch = "x86_64")]
            {
                use $crate::board::kernel::TargetFeatures;

                #[inline(never)]
                #[target_feature(enable = "avx2,bmi1,bmi2,fma,lzcnt,popcnt")]
                fn avx2<$($arg,)* R>($($arg: $arg,)* body: impl FnOnce($($arg),*) -> R) -> R {
                    body($($arg),*)
                }
                #[inline(never)]
                #[target_feature(enable = "avx2,bmi1,bmi2,fma,lzcnt,popcnt")]
                #[target_feature(enable = "avx512f,avx512bw,avx512cd,avx512dq,avx512vl")]
                #[target_feature(enable = "avx512vbmi,avx512vbmi2,avx512vnni,avx512vpopcntdq,gfni")]
                fn avx512<$($arg,)* R>($($arg: $arg,)* body: impl FnOnce($($arg),*) -> R) -> R {
                    body($($arg),*)
                }
                if const { matches!(K::FEATURES, TargetFeatures::Avx512) } {
                    // SAFETY: the kernel proves that the CPU has these features.
                    return unsafe { avx512($($arg,)* body) };
                }
                if const { matches!(K::FEATURES, TargetFeatures::Avx2) } {
                    // SAFETY: the kernel proves that the CPU has these features.
                    return unsafe { avx2($($arg,)* body) };
                }
            }
            baseline($($arg,)* body)
        }
        on($kernel, $($arg,)* #[inline(always)] |$($arg),*| $body)
    }};
}
