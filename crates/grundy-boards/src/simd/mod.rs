//! Code compiled for the vector instructions that the processor has. All of the crate's `unsafe`.
#![allow(unsafe_code)]

mod lanes;
#[cfg(target_arch = "x86_64")]
mod x86;

pub use lanes::{Job, Lanes};

/// A set of instructions that this processor is known to have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Level(Kind);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

impl Level {
    /// Every level that this processor has, the best one last.
    pub fn all() -> impl Iterator<Item = Self> {
        #[cfg(target_arch = "x86_64")]
        let better = {
            macro_rules! has {
                ($($name:tt)*) => { $(std::arch::is_x86_feature_detected!($name))&&* };
            }
            let avx2 = has!("avx2" "bmi1" "bmi2" "lzcnt" "popcnt");
            let avx512 = avx2 && has!("avx512f" "avx512bw" "avx512cd" "avx512dq" "avx512vl");
            [avx2.then_some(Kind::Avx2), avx512.then_some(Kind::Avx512)].into_iter().flatten()
        };
        #[cfg(not(target_arch = "x86_64"))]
        let better = [];
        [Kind::Portable].into_iter().chain(better).map(Self)
    }

    pub fn best() -> Self {
        Self::all().last().unwrap_or(Self(Kind::Portable))
    }

    /// Runs `work`, compiled for this level as far as it is inlined: mark it, and what it
    /// calls, `#[inline(always)]`.
    #[inline(always)]
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        match self.0 {
            Kind::Portable => work(),
            // SAFETY: only `all` makes this level, after it has detected these features.
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2 => unsafe { with_avx2(work) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Kind::Avx512 => unsafe { with_avx512(work) },
        }
    }

    /// Runs a job on the widest vectors of this level.
    #[inline(always)]
    pub fn on_lanes(self, job: impl Job<u64>) {
        match self.0 {
            Kind::Portable => job.run::<u64>(),
            // SAFETY: as in `run`.
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2 => unsafe {
                with_avx2(
                    #[inline(always)]
                    || job.run::<x86::Four>(),
                )
            },
            // SAFETY: as in `run`.
            #[cfg(target_arch = "x86_64")]
            Kind::Avx512 => unsafe {
                with_avx512(
                    #[inline(always)]
                    || job.run::<x86::Eight>(),
                )
            },
        }
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
#[target_feature(enable = "avx512f,avx512bw,avx512cd,avx512dq,avx512vl")]
fn with_avx512<T>(work: impl FnOnce() -> T) -> T {
    work()
}
