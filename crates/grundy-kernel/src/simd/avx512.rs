//! 512-bit vectors. Only `list_hits` asks for more than the first processors to have them offer.
#![expect(unsafe_code, reason = "instructions that are detected at run time")]

use std::arch::x86_64::*;
use std::array::from_fn;

use bytemuck::{cast, cast_slice, pod_read_unaligned};

use super::avx2::{Avx2, detected};
use super::{Hits, POWERS, Sides, Simd, occupied_pages, reversal};
use crate::cells::Cell;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx512(pub(super) ());

impl Avx512 {
    /// [`Simd::sieve`] for a set of `PAGES` times 1,024 bits: one permutation looks up a page.
    #[inline(always)]
    fn sieve_pages<const PAGES: usize>(self, set: &[u64], sides: Sides, hits: &mut [u64]) {
        let pages: [[__m512i; 2]; PAGES] = pod_read_unaligned(cast_slice(&set[..16 * PAGES]));
        let powers = cast::<[u16; 32], _>(from_fn(|i| 1 << (i % 16)));
        for ((left, right), hits) in sides[0].values.iter().zip(sides[1].values).zip(hits) {
            let (left, right) = (cast_slice::<_, u8>(left), cast_slice::<_, u8>(right));
            let mut halves = [powers; 2];
            for (half, found) in halves.iter_mut().enumerate() {
                let values =
                    self.xor(self.load(&left[64 * half..]), self.load(&right[64 * half..]));
                *found = detected!(self, {
                    let word = _mm512_srli_epi16::<4>(values);
                    let mut words = [word; PAGES];
                    for (found, [low, high]) in words.iter_mut().zip(pages) {
                        *found = _mm512_permutex2var_epi16(low, word, high);
                    }
                    for level in 0..PAGES.ilog2() {
                        let odd = _mm512_test_epi16_mask(values, _mm512_set1_epi16(1024 << level));
                        for i in 0..PAGES >> (level + 1) {
                            words[i] = _mm512_mask_blend_epi16(odd, words[2 * i], words[2 * i + 1]);
                        }
                    }
                    _mm512_and_si512(words[0], _mm512_permutexvar_epi16(values, powers))
                });
            }
            // Masks are the slowest to make, so the halves share one.
            *hits = detected!(self, {
                let order = _mm512_setr_epi64(0, 2, 4, 6, 1, 3, 5, 7);
                let both =
                    _mm512_permutexvar_epi64(order, _mm512_packs_epi16(halves[0], halves[1]));
                _mm512_test_epi8_mask(both, both)
            });
        }
    }

    /// [`Simd::list_hits`] for a set of `PAGES` times 1,024 bits. Wide values have over 11 bits.
    #[target_feature(enable = "popcnt,avx512f,avx512bw,avx512vl,avx512vbmi,avx512vbmi2")]
    fn list_pages<const PAGES: usize, const IS_WIDE: bool>(
        self,
        set: &[u64],
        sides: Sides,
        hits: &mut Hits,
    ) -> usize {
        let pages: [[__m512i; 2]; PAGES] = pod_read_unaligned(cast_slice(&set[..16 * PAGES]));
        let (Hits { values, places: [bytes, bits] }, mut count) = (hits, 0);
        let [left, right] = sides.map(|side| side.bytes.iter().zip(side.bits));
        for ((a, c), (b, d)) in left.zip(right) {
            let (byte, bit) =
                (self.xor(self.load(a), self.load(b)), self.xor(self.load(c), self.load(d)));
            let mut found = [byte; PAGES];
            for (found, [low, high]) in found.iter_mut().zip(pages) {
                *found = _mm512_permutex2var_epi8(low, byte, high);
            }
            for level in 0..PAGES.next_power_of_two().ilog2() {
                let odd = match level {
                    0 => _mm512_movepi8_mask(byte),
                    _ => _mm512_test_epi8_mask(bit, _mm512_set1_epi8(8 << level)),
                };
                for i in (0..PAGES - (1 << level)).step_by(2 << level) {
                    found[i] = _mm512_mask_blend_epi8(odd, found[i], found[i + (1 << level)]);
                }
            }
            // A shuffle silences the lanes with the top bit, which are those past 16 pages.
            let lanes = if PAGES > 16 { self.and(bit, self.splat(0x0707_0707)) } else { bit };
            let chosen = _mm512_test_epi8_mask(found[0], self.one_hot(lanes)[0]);
            self.store(_mm512_maskz_compress_epi8(chosen, byte), &mut bytes[count..]);
            self.store(_mm512_maskz_compress_epi8(chosen, bit), &mut bits[count..]);
            count += chosen.count_ones() as usize;
        }
        let places = bytes.as_chunks::<32>().0.iter().zip(bits.as_chunks::<32>().0);
        for (values, (bytes, bits)) in
            values.as_chunks_mut().0.iter_mut().zip(places).take(count.div_ceil(32))
        {
            let [bytes, bits] =
                [_mm512_cvtepu8_epi16(cast(*bytes)), _mm512_cvtepu8_epi16(cast(*bits))];
            let ends = match IS_WIDE {
                true => {
                    self.and(self.or(bits, _mm512_slli_epi16::<7>(bits)), self.splat(0x7807_7807))
                }
                false => bits,
            };
            *values = cast::<_, [u16; 32]>(self.or(_mm512_slli_epi16::<3>(bytes), ends));
        }
        count
    }
}

impl Simd for Avx512 {
    type Bytes = __m512i;
    type Shuffles = Avx2;
    const LANES: usize = 64;
    const GROUPS: usize = 12;

    #[inline(always)]
    fn sieve_bound(self) -> usize {
        // Without byte permutations, a page takes twice the instructions.
        if grundy_core::cpu::has_byte_permutes() { 32_768 } else { 16_384 }
    }

    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        detected!(self, grundy_core::cpu::with_avx512(work))
    }

    #[inline(always)]
    fn shuffles(self) -> Self::Shuffles {
        Avx2(())
    }

    #[inline(always)]
    fn splat(self, bytes: u32) -> __m512i {
        detected!(self, _mm512_set1_epi32(bytes as i32))
    }

    bytewise!(Bytes: and _mm512_and_si512, or _mm512_or_si512, xor _mm512_xor_si512);
    bytewise!(Bytes: subtract _mm512_sub_epi8);

    #[inline(always)]
    fn occupied(self, vector: __m512i) -> u32 {
        detected!(self, _mm512_test_epi8_mask(vector, vector)).count_ones()
    }

    #[inline(always)]
    fn widen<W>(self, bytes: &[u8], bits: u32) -> __m512i {
        let (mut first, count) = ([0; 16], Self::LANES / size_of::<W>());
        first[..count].copy_from_slice(&bytes[..count]);
        let (first, bits) = (bytemuck::cast::<[u8; 16], _>(first), self.splat(bits));
        detected!(
            self,
            match size_of::<W>() {
                4 => _mm512_sllv_epi32(_mm512_cvtepu8_epi32(first), bits),
                _ => _mm512_sllv_epi64(_mm512_cvtepu8_epi64(first), _mm512_srli_epi64::<32>(bits)),
            }
        )
    }

    #[inline(always)]
    fn shift_down(self, low: __m512i, high: __m512i, bits: u32) -> __m512i {
        detected!(self, {
            let next = _mm512_alignr_epi64::<1>(high, low);
            let down = _mm512_srl_epi64(low, _mm_cvtsi32_si128(bits as i32));
            _mm512_or_si512(down, _mm512_sll_epi64(next, _mm_cvtsi32_si128(64 - bits as i32)))
        })
    }

    #[inline(always)]
    fn interleave(self, a: __m512i, b: __m512i) -> [__m512i; 2] {
        let low = cast::<[u16; 32], _>(from_fn(|i| (i / 2 + i % 2 * 32) as u16));
        let high = self.or(low, self.splat(0x0010_0010));
        detected!(
            self,
            [_mm512_permutex2var_epi16(a, low, b), _mm512_permutex2var_epi16(a, high, b)]
        )
    }

    #[inline(always)]
    fn one_hot(self, lanes: __m512i) -> [__m512i; 2] {
        detected!(self, {
            let low = _mm512_setr4_epi64(POWERS, 0, POWERS, 0);
            let high = _mm512_setr4_epi64(0, POWERS, 0, POWERS);
            [_mm512_shuffle_epi8(low, lanes), _mm512_shuffle_epi8(high, lanes)]
        })
    }

    #[inline(always)]
    fn selectable(self, lanes: __m512i) -> __m512i {
        // A shuffle gives zero in the lanes from 128 up, and otherwise reads four bits.
        detected!(self, _mm512_adds_epu8(lanes, self.splat(0x7070_7070)))
    }

    #[inline(always)]
    fn select(self, lanes: __m512i, group: usize) -> __m512i {
        // One shuffle, where a comparison would have to pass through a mask register.
        detected!(self, _mm512_shuffle_epi8(cast([0xff_u128 << (8 * group); 4]), lanes))
    }

    #[inline(always)]
    fn meets_reversed<C: Cell>(self, a: __m512i, b: __m512i) -> bool {
        let reversal = cast([reversal(size_of::<C>()); 4]);
        detected!(self, {
            let b = _mm512_shuffle_epi8(_mm512_shuffle_i64x2::<0x1b>(b, b), reversal);
            match size_of::<C>() {
                1 => _mm512_cmpeq_epi8_mask(a, b) != 0,
                2 => _mm512_cmpeq_epi16_mask(a, b) != 0,
                _ => _mm512_cmpeq_epi32_mask(a, b) != 0,
            }
        })
    }

    #[inline(always)]
    fn bit_plane(self, bytes: &[u8; 64], bit: u32) -> u64 {
        let bytes = self.load(bytes);
        detected!(self, _mm512_test_epi8_mask(bytes, _mm512_set1_epi8(1 << bit)))
    }

    #[inline(always)]
    fn sieve(self, set: &[u64], bound: usize, sides: Sides, hits: &mut [u64]) {
        match occupied_pages::<16>(set, bound).end {
            ..=1 => self.sieve_pages::<1>(set, sides, hits),
            2 => self.sieve_pages::<2>(set, sides, hits),
            3 | 4 => self.sieve_pages::<4>(set, sides, hits),
            5..=8 => self.sieve_pages::<8>(set, sides, hits),
            9..=16 => self.sieve_pages::<16>(set, sides, hits),
            _ => self.sieve_pages::<32>(set, sides, hits),
        }
    }

    #[inline(always)]
    fn list_hits(self, set: &[u64], bound: usize, sides: Sides, hits: &mut Hits) -> Option<usize> {
        if !grundy_core::cpu::has_byte_permutes() {
            return None;
        }
        // SAFETY: the token shows that the processor has AVX-512, and the rest was just detected.
        Some(unsafe {
            match occupied_pages::<16>(set, bound).end {
                ..=1 if bound <= 2048 => self.list_pages::<1, false>(set, sides, hits),
                _ if bound <= 2048 => self.list_pages::<2, false>(set, sides, hits),
                ..=2 => self.list_pages::<2, true>(set, sides, hits),
                3 => self.list_pages::<3, true>(set, sides, hits),
                4 => self.list_pages::<4, true>(set, sides, hits),
                5 | 6 => self.list_pages::<6, true>(set, sides, hits),
                7 | 8 => self.list_pages::<8, true>(set, sides, hits),
                9..=12 => self.list_pages::<12, true>(set, sides, hits),
                13..=16 => self.list_pages::<16, true>(set, sides, hits),
                17..=20 => self.list_pages::<20, true>(set, sides, hits),
                21..=24 => self.list_pages::<24, true>(set, sides, hits),
                _ => self.list_pages::<32, true>(set, sides, hits),
            }
        })
    }

    #[inline(always)]
    fn list_pairs(self, sides: Sides, hits: &[u64], values: &mut [u16]) -> Option<usize> {
        let mut count = 0;
        for ((left, right), &hits) in sides[0].values.iter().zip(sides[1].values).zip(hits) {
            let (left, right) = (cast_slice::<_, u8>(left), cast_slice::<_, u8>(right));
            let pairs = detected!(self, _pext_u64(hits | hits >> 1, u64::MAX / 3));
            for half in 0..2 {
                let all = self.xor(self.load(&left[64 * half..]), self.load(&right[64 * half..]));
                let chosen = (pairs >> (16 * half)) as u16;
                let packed = detected!(self, _mm512_maskz_compress_epi32(chosen, all));
                self.store(packed, bytemuck::cast_slice_mut(&mut values[count..]));
                count += 2 * chosen.count_ones() as usize;
            }
        }
        Some(count)
    }
}
