//! 256-bit vectors.
#![expect(unsafe_code, reason = "instructions that are detected at run time")]

use std::arch::x86_64::*;

use bytemuck::cast_slice;

use super::{POWERS, Shuffles, Sides, Simd, reversal};
use crate::cells::Cell;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx2(pub(super) ());

/// Evaluates intrinsics that touch no memory, given a token that shows the processor has them.
macro_rules! detected {
    ($token:expr, $intrinsics:expr) => {{
        let _: Self = $token;
        // SAFETY: only `Width::of` makes a token, from a `Level` that has every feature used.
        unsafe { $intrinsics }
    }};
}
pub(super) use detected;

impl Simd for Avx2 {
    type Bytes = __m256i;
    type Shuffles = Self;
    const LANES: usize = 32;
    const GROUPS: usize = 5;
    const SIEVE_BOUND: usize = 2048;

    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        detected!(self, grundy_core::cpu::with_avx2(work))
    }

    #[inline(always)]
    fn shuffles(self) -> Self::Shuffles {
        self
    }

    #[inline(always)]
    fn splat(self, bytes: u32) -> __m256i {
        detected!(self, _mm256_set1_epi32(bytes as i32))
    }

    bytewise!(Bytes: and _mm256_and_si256, or _mm256_or_si256, xor _mm256_xor_si256);
    bytewise!(Bytes: subtract _mm256_sub_epi8);

    #[inline(always)]
    fn occupied(self, vector: __m256i) -> u32 {
        detected!(self, _mm256_movemask_epi8(_mm256_cmpeq_epi8(vector, self.splat(0))))
            .count_zeros()
    }

    #[inline(always)]
    fn widen<W>(self, bytes: &[u8], bits: u32) -> __m256i {
        let (mut first, count) = ([0; 16], Self::LANES / size_of::<W>());
        first[..count].copy_from_slice(&bytes[..count]);
        let (first, bits) = (bytemuck::cast::<[u8; 16], _>(first), self.splat(bits));
        detected!(
            self,
            match size_of::<W>() {
                4 => _mm256_sllv_epi32(_mm256_cvtepu8_epi32(first), bits),
                _ => _mm256_sllv_epi64(_mm256_cvtepu8_epi64(first), _mm256_srli_epi64::<32>(bits)),
            }
        )
    }

    #[inline(always)]
    fn shift_down(self, low: __m256i, high: __m256i, bits: u32) -> __m256i {
        detected!(self, {
            let next = _mm256_permute4x64_epi64::<0x39>(_mm256_blend_epi32::<3>(low, high));
            let down = _mm256_srl_epi64(low, _mm_cvtsi32_si128(bits as i32));
            _mm256_or_si256(down, _mm256_sll_epi64(next, _mm_cvtsi32_si128(64 - bits as i32)))
        })
    }

    #[inline(always)]
    fn one_hot(self, lanes: __m256i) -> [__m256i; 2] {
        detected!(self, {
            let low = _mm256_setr_epi64x(POWERS, 0, POWERS, 0);
            let high = _mm256_setr_epi64x(0, POWERS, 0, POWERS);
            [_mm256_shuffle_epi8(low, lanes), _mm256_shuffle_epi8(high, lanes)]
        })
    }

    #[inline(always)]
    fn select(self, lanes: __m256i, group: usize) -> __m256i {
        detected!(self, _mm256_cmpeq_epi8(lanes, _mm256_set1_epi8(group as i8)))
    }

    #[inline(always)]
    fn meets_reversed<C: Cell>(self, a: __m256i, b: __m256i) -> bool {
        let reversal = bytemuck::cast([reversal(size_of::<C>()); 2]);
        detected!(self, {
            let b = _mm256_permute4x64_epi64::<0x4e>(_mm256_shuffle_epi8(b, reversal));
            let equal = match size_of::<C>() {
                1 => _mm256_cmpeq_epi8(a, b),
                2 => _mm256_cmpeq_epi16(a, b),
                _ => _mm256_cmpeq_epi32(a, b),
            };
            _mm256_movemask_epi8(equal) != 0
        })
    }

    #[inline(always)]
    fn bit_plane(self, bytes: &[u8; 64], bit: u32) -> u64 {
        let (low, high) = (self.load(bytes), self.load(&bytes[32..]));
        detected!(self, {
            let up = _mm_cvtsi32_si128(7 - bit as i32);
            let low = _mm256_movemask_epi8(_mm256_sll_epi64(low, up)) as u32;
            let high = _mm256_movemask_epi8(_mm256_sll_epi64(high, up)) as u32;
            u64::from(low) | u64::from(high) << 32
        })
    }

    #[inline(always)]
    fn sieve(self, set: &[u64], bound: usize, sides: Sides, hits: &mut [u64]) {
        match bound.div_ceil(128) {
            1 => self.sieve_pages::<1>(set, sides, hits),
            2 => self.sieve_pages::<2>(set, sides, hits),
            4 => self.sieve_pages::<4>(set, sides, hits),
            8 => self.sieve_pages::<8>(set, sides, hits),
            _ => self.sieve_pages::<16>(set, sides, hits),
        }
    }
}

impl Avx2 {
    /// [`Simd::sieve`] for a set of `PAGES` times 128 bits: one shuffle looks up a page.
    #[inline(always)]
    fn sieve_pages<const PAGES: usize>(self, set: &[u64], sides: Sides, hits: &mut [u64]) {
        let mut pages = [self.splat(0); PAGES];
        for (page, &words) in pages.iter_mut().zip(set.as_chunks::<2>().0) {
            *page = bytemuck::cast([words; 2]);
        }
        for ((left, right), hits) in sides[0].iter().zip(sides[1]).zip(hits) {
            let (left, right) = (cast_slice::<_, u8>(left), cast_slice::<_, u8>(right));
            let halves: &mut [u32; 2] = bytemuck::cast_mut(hits);
            for (half, hits) in halves.iter_mut().enumerate() {
                let (left, right) = (&left[64 * half..], &right[64 * half..]);
                let a = self.xor(self.load(left), self.load(right));
                let b = self.xor(self.load(&left[32..]), self.load(&right[32..]));
                let seven = self.splat(0x0007_0007);
                *hits = detected!(self, {
                    let byte =
                        _mm256_packus_epi16(_mm256_srli_epi16::<3>(a), _mm256_srli_epi16::<3>(b));
                    let bit = _mm256_packus_epi16(self.and(a, seven), self.and(b, seven));
                    let bit = _mm256_shuffle_epi8(_mm256_set1_epi64x(POWERS), bit);
                    let offset = self.and(byte, self.splat(0x0f0f_0f0f));
                    let mut bytes = pages;
                    for found in &mut bytes {
                        *found = _mm256_shuffle_epi8(*found, offset);
                    }
                    for level in 0..PAGES.ilog2() {
                        let odd = _mm256_sll_epi16(byte, _mm_cvtsi32_si128(3 - level as i32));
                        for i in 0..PAGES >> (level + 1) {
                            bytes[i] = _mm256_blendv_epi8(bytes[2 * i], bytes[2 * i + 1], odd);
                        }
                    }
                    // Packing has swapped the middle quarters.
                    let members = _mm256_cmpeq_epi8(self.and(bytes[0], bit), bit);
                    _mm256_movemask_epi8(_mm256_permute4x64_epi64::<0xd8>(members)) as u32
                });
            }
        }
    }
}

impl Shuffles for Avx2 {
    type Sixteen = __m128i;

    bytewise!(Sixteen: pick _mm_shuffle_epi8, union _mm_or_si128, lesser _mm_min_epu8);

    #[inline(always)]
    fn nibbles(self, bytes: __m128i) -> [__m128i; 2] {
        detected!(self, {
            let low = _mm_set1_epi8(15);
            [_mm_and_si128(bytes, low), _mm_and_si128(_mm_srli_epi16::<4>(bytes), low)]
        })
    }
}
