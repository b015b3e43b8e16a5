//! Four and eight lanes, on AVX2 and AVX-512.
//!
//! The types are private, and `on_lanes` alone hands them to a job, on a processor that
//! has their instructions. That is the reason for each `unsafe` here that gives no other.

use std::arch::x86_64::*;

use super::operators::operators;
use super::{BYTES_BACKWARD, Lanes, NIBBLES_BACKWARD};

#[derive(Clone, Copy)]
pub(super) struct Four(__m256i);

#[derive(Clone, Copy)]
pub(super) struct Eight(__m512i);

macro_rules! vector {
    (
        $type:ident, $lanes:literal, $splat:ident, $load:ident, $store:ident, $sub:ident,
        $shuffle:ident, $and:ident, $or:ident, $xor:ident, $shl:ident, $shr:ident;
        $($own:item)*
    ) => {
        operators! {
            $type, |a, b|
            // SAFETY: see the module.
            BitAnd bitand(Self) Self(unsafe { $and(a.0, b.0) });
            // SAFETY: see the module.
            BitOr bitor(Self) Self(unsafe { $or(a.0, b.0) });
            // SAFETY: see the module.
            BitXor bitxor(Self) Self(unsafe { $xor(a.0, b.0) });
            // SAFETY: see the module.
            Shl shl(u32) Self(unsafe { $shl(a.0, Self::splat(b.into()).0) });
            // SAFETY: see the module.
            Shr shr(u32) Self(unsafe { $shr(a.0, Self::splat(b.into()).0) });
        }

        impl $type {
            #[inline(always)]
            fn repeat([low, high]: [u64; 2]) -> Self {
                Self::load(&[low, high, low, high, low, high, low, high])
            }

            #[inline(always)]
            fn shuffle(self, indices: Self) -> Self {
                // SAFETY: see the module.
                Self(unsafe { $shuffle(self.0, indices.0) })
            }
        }

        impl Lanes for $type {
            type Word = u64;
            const LANES: usize = $lanes;

            #[inline(always)]
            fn splat(word: u64) -> Self {
                // SAFETY: see the module.
                Self(unsafe { $splat(word.cast_signed()) })
            }

            #[inline(always)]
            fn load(words: &[u64]) -> Self {
                // SAFETY: the slice is as long as the vector, which may be unaligned.
                Self(unsafe { $load(words[..$lanes].as_ptr().cast()) })
            }

            #[inline(always)]
            fn store(self, words: &mut [u64]) {
                // SAFETY: as in `load`.
                unsafe { $store(words[..$lanes].as_mut_ptr().cast(), self.0) }
            }

            $($own)*

            #[inline(always)]
            fn lowest(self) -> Self {
                // SAFETY: see the module.
                self & Self(unsafe { $sub(Self::splat(0).0, self.0) })
            }

            #[inline(always)]
            fn reversed(self) -> Self {
                let bytes = self.shuffle(Self::repeat(BYTES_BACKWARD));
                let (table, low) = (Self::repeat(NIBBLES_BACKWARD), Self::splat(u64::MAX / 17));
                table.shuffle(bytes & low) << 4 | table.shuffle(bytes >> 4 & low)
            }
        }
    };
}

vector! {
    Four, 4, _mm256_set1_epi64x, _mm256_loadu_si256, _mm256_storeu_si256, _mm256_sub_epi64,
    _mm256_shuffle_epi8, _mm256_and_si256, _mm256_or_si256, _mm256_xor_si256, _mm256_sllv_epi64,
    _mm256_srlv_epi64;

    #[inline(always)]
    fn zeros(self) -> u32 {
        // SAFETY: see the module.
        unsafe {
            let zero = _mm256_cmpeq_epi64(self.0, _mm256_setzero_si256());
            _mm256_movemask_pd(_mm256_castsi256_pd(zero)).cast_unsigned()
        }
    }

    #[inline(always)]
    fn if_zero(self, yes: Self, no: Self) -> Self {
        // SAFETY: see the module.
        unsafe {
            let zero = _mm256_cmpeq_epi64(self.0, _mm256_setzero_si256());
            Self(_mm256_blendv_epi8(no.0, yes.0, zero))
        }
    }

    #[inline(always)]
    fn lesser(self, other: Self) -> Self {
        // AVX2 compares with signs only.
        let sign = Self::splat(1 << 63);
        // SAFETY: see the module.
        unsafe {
            let greater = _mm256_cmpgt_epi64((self ^ sign).0, (other ^ sign).0);
            Self(_mm256_blendv_epi8(self.0, other.0, greater))
        }
    }
}

vector! {
    Eight, 8, _mm512_set1_epi64, _mm512_loadu_si512, _mm512_storeu_si512, _mm512_sub_epi64,
    _mm512_shuffle_epi8, _mm512_and_si512, _mm512_or_si512, _mm512_xor_si512, _mm512_sllv_epi64,
    _mm512_srlv_epi64;

    #[inline(always)]
    fn zeros(self) -> u32 {
        // SAFETY: see the module.
        unsafe { _mm512_testn_epi64_mask(self.0, self.0) }.into()
    }

    #[inline(always)]
    fn if_zero(self, yes: Self, no: Self) -> Self {
        // SAFETY: see the module.
        Self(unsafe { _mm512_mask_blend_epi64(self.zeros() as u8, no.0, yes.0) })
    }

    #[inline(always)]
    fn lesser(self, other: Self) -> Self {
        // SAFETY: see the module.
        Self(unsafe { _mm512_min_epu64(self.0, other.0) })
    }
}
