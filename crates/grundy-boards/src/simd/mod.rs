//! Code compiled for the vector instructions that the processor has. All of the crate's `unsafe`.
#![allow(unsafe_code)]

mod lanes;
#[cfg(target_arch = "aarch64")]
mod neon;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
mod operators;
mod pair;
#[cfg(target_feature = "simd128")]
mod simd128;
#[cfg(target_arch = "x86_64")]
mod x86;

#[cfg(target_arch = "x86_64")]
use grundy_core::cpu;
use grundy_core::cpu::Level;

pub use grundy_core::cpu::run;
pub use lanes::{Job, Lanes};
use pair::Paired;

/// For byte shuffles: the bytes of each word backward, and each four bits backward.
#[cfg(any(target_arch = "x86_64", target_feature = "simd128"))]
const BYTES_BACKWARD: [u64; 2] = [0x0001_0203_0405_0607, 0x0809_0A0B_0C0D_0E0F];
#[cfg(any(target_arch = "x86_64", target_feature = "simd128"))]
const NIBBLES_BACKWARD: [u64; 2] = [0x0E06_0A02_0C04_0800, 0x0F07_0B03_0D05_0901];

/// Runs a job on the widest vectors of `level`.
#[inline(always)]
pub fn on_lanes(level: Level, job: impl Job<u64>) {
    match level {
        Level::Portable => job.run::<u64>(),
        #[cfg(target_feature = "simd128")]
        Level::Simd128 => job.run::<simd128::Two>(),
        #[cfg(target_arch = "aarch64")]
        Level::Neon => job.run::<neon::Two>(),
        // SAFETY: a `Level` is made only where its features were detected.
        #[cfg(target_arch = "x86_64")]
        Level::Avx2 { .. } => unsafe {
            cpu::with_avx2(
                #[inline(always)]
                || job.run::<x86::Four>(),
            )
        },
        // SAFETY: as above.
        #[cfg(target_arch = "x86_64")]
        Level::Avx512 { .. } => unsafe {
            cpu::with_avx512(
                #[inline(always)]
                || job.run::<x86::Eight>(),
            )
        },
    }
}

/// Runs a job on words of 128 bits.
#[inline(always)]
pub fn on_pairs(level: Level, job: impl Job<u128>) {
    // In WebAssembly, pairs of vectors are slower than pairs of words.
    on_lanes(if cfg!(target_arch = "wasm32") { Level::Portable } else { level }, Paired(job));
}
