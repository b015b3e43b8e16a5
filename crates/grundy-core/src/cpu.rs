//! Which instructions beyond portable Rust may be used: those that the processor has, up to the
//! cap in the environment variable `GRUNDY_SIMD`.

use std::sync::LazyLock;

/// A set of vector instructions. Each includes those before it.
///
/// No other crate can make a value that is detected at run time, so to hold one shows that the
/// processor has its instructions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Portable,
    /// WebAssembly's, if the build has them.
    #[cfg(target_feature = "simd128")]
    Simd128,
    /// Every 64-bit Arm has it.
    #[cfg(target_arch = "aarch64")]
    Neon,
    /// With BMI1, BMI2, LZCNT and POPCNT.
    #[cfg(target_arch = "x86_64")]
    #[non_exhaustive]
    Avx2,
    /// The subsets F, BW, CD, DQ and VL.
    #[cfg(target_arch = "x86_64")]
    #[non_exhaustive]
    Avx512,
}

/// The level that `GRUNDY_SIMD` names, if that rules any out.
static CAP: LazyLock<Option<Level>> = LazyLock::new(|| {
    match std::env::var("GRUNDY_SIMD").ok()?.trim().to_ascii_lowercase().as_str() {
        "portable" => Some(Level::Portable),
        #[cfg(target_arch = "x86_64")]
        "avx2" => Some(Level::Avx2),
        _ => None,
    }
});

impl Level {
    /// Every level that this processor has, whatever the cap; the best one last.
    pub fn all() -> impl Iterator<Item = Self> {
        #[cfg(target_arch = "x86_64")]
        let better = {
            macro_rules! has {
                ($($name:tt)*) => { $(is_x86_feature_detected!($name))&&* };
            }
            let avx2 = has!("avx2" "bmi1" "bmi2" "lzcnt" "popcnt");
            let avx512 = avx2 && has!("avx512f" "avx512bw" "avx512cd" "avx512dq" "avx512vl");
            [avx2.then_some(Self::Avx2), avx512.then_some(Self::Avx512)].into_iter().flatten()
        };
        #[cfg(target_feature = "simd128")]
        let better = [Self::Simd128];
        #[cfg(target_arch = "aarch64")]
        let better = [Self::Neon];
        #[cfg(not(any(
            target_arch = "x86_64",
            target_arch = "aarch64",
            target_feature = "simd128"
        )))]
        let better = [];
        [Self::Portable].into_iter().chain(better)
    }

    /// The best level that may be used.
    pub fn best() -> Self {
        let allowed = |level: &Self| CAP.is_none_or(|cap| *level <= cap);
        Self::all().filter(allowed).last().unwrap_or(Self::Portable)
    }
}

/// Whether carry-less multiplication may be used. Some processors have it without AVX2.
#[cfg(target_arch = "x86_64")]
pub(crate) fn has_carryless() -> bool {
    *CAP != Some(Level::Portable) && is_x86_feature_detected!("pclmulqdq")
}

#[cfg(target_arch = "aarch64")]
pub(crate) fn has_carryless() -> bool {
    *CAP != Some(Level::Portable) && std::arch::is_aarch64_feature_detected!("aes")
}

/// Whether AVX-512 has its subsets VBMI and VBMI2 too, as on all but the first processors.
#[cfg(target_arch = "x86_64")]
#[inline]
pub fn has_byte_permutes() -> bool {
    is_x86_feature_detected!("avx512vbmi") && is_x86_feature_detected!("avx512vbmi2")
}

/// Runs `work`, compiled for `level` as far as it is inlined: mark it, and what it
/// calls, `#[inline(always)]`.
#[inline(always)]
#[cfg_attr(target_arch = "x86_64", expect(unsafe_code, reason = "calls code for this processor"))]
pub fn run<T>(level: Level, work: impl FnOnce() -> T) -> T {
    match level {
        Level::Portable => work(),
        #[cfg(target_feature = "simd128")]
        Level::Simd128 => work(),
        #[cfg(target_arch = "aarch64")]
        Level::Neon => work(),
        // SAFETY: a `Level` is made only where its features were detected.
        #[cfg(target_arch = "x86_64")]
        Level::Avx2 => unsafe { with_avx2(work) },
        // SAFETY: as above.
        #[cfg(target_arch = "x86_64")]
        Level::Avx512 => unsafe { with_avx512(work) },
    }
}

/// Runs `work` with AVX2 enabled in all that is inlined into it.
///
/// # Safety
/// The caller holds a [`Level`] that has it.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
pub fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
    work()
}

/// The same for AVX-512.
///
/// # Safety
/// As above.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
#[target_feature(enable = "avx512f,avx512bw,avx512cd,avx512dq,avx512vl")]
pub fn with_avx512<T>(work: impl FnOnce() -> T) -> T {
    work()
}
