//! The 128-bit vectors of 64-bit Arm.
#![expect(
    unsafe_code,
    reason = "intrinsics are unsafe outside functions that enable their feature"
)]

use std::arch::aarch64::*;

use bytemuck::{cast, pod_read_unaligned};

use super::{POWERS, Shuffles, Sides, Simd, occupied_pages, reversal};
use crate::cells::Cell;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Neon;

/// Evaluates intrinsics that touch no memory.
macro_rules! detected {
    ($token:expr, $intrinsics:expr) => {{
        let _: Self = $token;
        // SAFETY: this module is compiled only for targets that have NEON.
        unsafe { $intrinsics }
    }};
}

impl Neon {
    /// One bit for each of 64 lanes, which are all ones or all zeros.
    #[inline(always)]
    fn bits(self, lanes: [uint8x16_t; 4]) -> u64 {
        let [a, b, c, d] = lanes.map(|lanes| self.and(lanes, cast([POWERS; 2])));
        detected!(self, {
            let pairs = vpaddq_u8(vpaddq_u8(a, b), vpaddq_u8(c, d));
            cast::<_, [u64; 2]>(vpaddq_u8(pairs, pairs))[0]
        })
    }
}

impl Simd for Neon {
    type Bytes = uint8x16_t;
    type Shuffles = Self;
    const LANES: usize = 16;
    const GROUPS: usize = 9;

    #[inline(never)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn shuffles(self) -> Self {
        self
    }

    #[inline(always)]
    fn splat(self, bytes: u32) -> uint8x16_t {
        cast(detected!(self, vdupq_n_u32(bytes)))
    }

    bytewise!(Bytes: and vandq_u8, or vorrq_u8, xor veorq_u8, subtract vsubq_u8);

    #[inline(always)]
    fn occupied(self, vector: uint8x16_t) -> u32 {
        detected!(self, vaddvq_u8(vminq_u8(vector, vdupq_n_u8(1)))).into()
    }

    #[inline(always)]
    fn widen<W>(self, bytes: &[u8], bits: u32) -> uint8x16_t {
        let (mut first, count) = ([0; 4], Self::LANES / size_of::<W>());
        first[..count].copy_from_slice(&bytes[..count]);
        // The shift is by whole bytes, so one look-up does it all.
        let lanes: [u8; 16] = std::array::from_fn(|i| {
            if i % size_of::<W>() == bits as usize / 8 { (i / size_of::<W>()) as u8 } else { 0x80 }
        });
        self.pick(self.splat(cast(first)), cast(lanes))
    }

    #[inline(always)]
    fn shift_down(self, low: uint8x16_t, high: uint8x16_t, bits: u32) -> uint8x16_t {
        detected!(self, {
            let down = vshlq_u8(low, vdupq_n_s8(-(bits as i8)));
            vorrq_u8(down, vshlq_u8(vextq_u8::<1>(low, high), vdupq_n_s8(8 - bits as i8)))
        })
    }

    #[inline(always)]
    fn one_hot(self, lanes: uint8x16_t) -> [uint8x16_t; 2] {
        [self.pick(cast([POWERS, 0]), lanes), self.pick(cast([0, POWERS]), lanes)]
    }

    #[inline(always)]
    fn select(self, lanes: uint8x16_t, group: usize) -> uint8x16_t {
        detected!(self, vceqq_u8(lanes, vdupq_n_u8(group as u8)))
    }

    #[inline(always)]
    fn meets_reversed<C: Cell>(self, a: uint8x16_t, b: uint8x16_t) -> bool {
        let b = self.pick(b, cast(reversal(size_of::<C>())));
        detected!(self, {
            let equal: uint32x4_t = match size_of::<C>() {
                1 => cast(vceqq_u8(a, b)),
                2 => cast(vceqq_u16(cast(a), cast(b))),
                _ => vceqq_u32(cast(a), cast(b)),
            };
            vmaxvq_u32(equal) != 0
        })
    }

    #[inline(always)]
    fn bit_plane(self, bytes: &[u8; 64], bit: u32) -> u64 {
        let quarters: [uint8x16_t; 4] = pod_read_unaligned(bytes);
        self.bits(quarters.map(|quarter| detected!(self, vtstq_u8(quarter, vdupq_n_u8(1 << bit)))))
    }

    #[inline(always)]
    fn sieve(self, set: &[u64], bound: usize, sides: Sides, hits: &mut [u64]) {
        // One instruction looks up a page of 512 bits, and leaves alone the lanes outside it.
        let (pages, occupied) = (set.as_chunks::<8>().0, occupied_pages::<8>(set, bound));
        for (word, hits) in hits.iter_mut().enumerate() {
            let places: [_; 4] = std::array::from_fn(|i| self.places(sides, word, 16 * i));
            let mut found = [self.splat(0); 4];
            for page in occupied.clone() {
                let (bytes, first) = (cast(pages[page]), self.splat(page as u32 * 0x4040_4040));
                for (found, [byte, _]) in found.iter_mut().zip(places) {
                    *found = detected!(self, vqtbx4q_u8(*found, bytes, self.xor(byte, first)));
                }
            }
            let bits = places.map(|[_, bit]| self.pick(cast([POWERS; 2]), bit));
            *hits =
                self.bits(std::array::from_fn(|i| detected!(self, vtstq_u8(found[i], bits[i]))));
        }
    }
}

impl Shuffles for Neon {
    type Sixteen = uint8x16_t;

    bytewise!(Sixteen: pick vqtbl1q_u8, union vorrq_u8, lesser vminq_u8);

    #[inline(always)]
    fn nibbles(self, bytes: uint8x16_t) -> [uint8x16_t; 2] {
        detected!(self, [vandq_u8(bytes, vdupq_n_u8(15)), vshrq_n_u8::<4>(bytes)])
    }
}
