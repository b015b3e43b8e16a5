//! Two lanes, on NEON. Every 64-bit Arm has it, which is the reason for the `unsafe` here.

use std::arch::aarch64::*;

use super::Lanes;
use super::operators::operators;

#[derive(Clone, Copy)]
pub(super) struct Two(uint64x2_t);

macro_rules! neon {
    ($body:expr) => {
        // SAFETY: see the module.
        unsafe { $body }
    };
}

operators! {
    Two, |a, b|
    BitAnd bitand(Self) Self(neon!(vandq_u64(a.0, b.0)));
    BitOr bitor(Self) Self(neon!(vorrq_u64(a.0, b.0)));
    BitXor bitxor(Self) Self(neon!(veorq_u64(a.0, b.0)));
    Shl shl(u32) Self(neon!(vshlq_u64(a.0, vdupq_n_s64(b.into()))));
    Shr shr(u32) Self(neon!(vshlq_u64(a.0, vdupq_n_s64(-i64::from(b)))));
}

impl Lanes for Two {
    type Word = u64;
    const LANES: usize = 2;

    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self(neon!(vdupq_n_u64(word)))
    }

    #[inline(always)]
    fn load(words: &[u64]) -> Self {
        // SAFETY: the slice is as long as the vector.
        Self(unsafe { vld1q_u64(words[..2].as_ptr()) })
    }

    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        // SAFETY: as in `load`.
        unsafe { vst1q_u64(words[..2].as_mut_ptr(), self.0) }
    }

    #[inline(always)]
    fn zeros(self) -> u32 {
        neon!(vaddvq_u64(vandq_u64(vceqzq_u64(self.0), Self::load(&[1, 2]).0))) as u32
    }

    #[inline(always)]
    fn if_zero(self, yes: Self, no: Self) -> Self {
        Self(neon!(vbslq_u64(vceqzq_u64(self.0), yes.0, no.0)))
    }

    #[inline(always)]
    fn lesser(self, other: Self) -> Self {
        Self(neon!(vbslq_u64(vcgtq_u64(self.0, other.0), other.0, self.0)))
    }

    #[inline(always)]
    fn lowest(self) -> Self {
        self & Self(neon!(vsubq_u64(vdupq_n_u64(0), self.0)))
    }

    #[inline(always)]
    fn reversed(self) -> Self {
        Self(neon!(vreinterpretq_u64_u8(vrbitq_u8(vrev64q_u8(vreinterpretq_u8_u64(self.0))))))
    }
}
