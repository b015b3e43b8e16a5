//! 256-bit vectors.
#![expect(unsafe_code, reason = "instructions that are detected at run time")]

use std::arch::x86_64::*;

use super::{POWERS, Shuffles, Sides, Simd, occupied_pages, reversal};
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
    fn interleave(self, a: __m256i, b: __m256i) -> [__m256i; 2] {
        detected!(self, {
            let (low, high) = (_mm256_unpacklo_epi16(a, b), _mm256_unpackhi_epi16(a, b));
            [
                _mm256_permute2x128_si256::<0x20>(low, high),
                _mm256_permute2x128_si256::<0x31>(low, high),
            ]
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
        // One shuffle looks up a page of 128 bits. A saturating sum silences the lanes of higher
        // pages, and the differences between pages telescope to that of the lane.
        let (pages, occupied) = (set.as_chunks::<2>().0, occupied_pages::<2>(set, bound));
        let page = |k: usize| if occupied.contains(&k) { bytemuck::cast(pages[k]) } else { 0_u128 };
        let mut halves = [(0, 0, [0; 8]); 2];
        for (first, (top, count, steps)) in [0, 8].into_iter().zip(&mut halves) {
            let end = occupied.end.min(first + 8);
            let start = occupied.start.saturating_sub(1).max(first);
            (*top, *count) = (end.saturating_sub(first), end.saturating_sub(start));
            for (step, k) in steps.iter_mut().zip((start..end).rev()) {
                *step = page(k) ^ if k + 1 < end { page(k + 1) } else { 0 };
            }
        }
        for (word, hits) in hits.iter_mut().enumerate() {
            let places = [self.places(sides, word, 0), self.places(sides, word, 32)];
            let mut found = [self.splat(0); 2];
            for (half, (top, count, steps)) in [0, 0x8080_8080].into_iter().zip(&halves) {
                if *count == 0 {
                    continue;
                }
                let mut lift = self.splat((8 - *top as u32) * 0x1010_1010);
                let mut lanes = [
                    self.xor(places[0][0], self.splat(half)),
                    self.xor(places[1][0], self.splat(half)),
                ];
                for step in &steps[..*count] {
                    detected!(self, {
                        let step = _mm256_broadcastsi128_si256(bytemuck::cast(*step));
                        for i in 0..2 {
                            lanes[i] = _mm256_adds_epu8(lanes[i], lift);
                            found[i] = self.xor(found[i], _mm256_shuffle_epi8(step, lanes[i]));
                        }
                    });
                    lift = self.splat(0x1010_1010);
                }
            }
            for (i, hits) in bytemuck::cast_mut::<_, [u32; 2]>(hits).iter_mut().enumerate() {
                *hits = detected!(self, {
                    let bit = _mm256_shuffle_epi8(_mm256_set1_epi64x(POWERS), places[i][1]);
                    _mm256_movemask_epi8(_mm256_cmpeq_epi8(self.and(found[i], bit), bit)) as u32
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
