//! The twin in plain Rust, written so that compilers turn it into 128-bit vectors.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitXor};

use super::{Shuffles, Sides, Simd};
use crate::cells::Cell;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Portable;

/// Calls a method of a byte on each pair of bytes.
macro_rules! detected {
    ($token:expr, $method:ident($a:ident, $b:ident)) => {
        from_fn(|i| $a[i].$method($b[i]))
    };
}

impl Simd for Portable {
    type Bytes = [u8; 16];
    type Shuffles = Self;
    const LANES: usize = 16;
    const GROUPS: usize = 4;

    fn sieve_bound(self) -> usize {
        0
    }

    #[inline(never)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn shuffles(self) -> Self::Shuffles {
        self
    }

    #[inline(always)]
    fn splat(self, bytes: u32) -> [u8; 16] {
        bytemuck::cast([bytes; 4])
    }

    bytewise!(Bytes: and bitand, or bitor, xor bitxor, subtract wrapping_sub);

    #[inline(always)]
    fn occupied(self, vector: [u8; 16]) -> u32 {
        vector.iter().map(|&byte| u8::from(byte != 0)).sum::<u8>().into()
    }

    #[inline(always)]
    fn widen<W>(self, bytes: &[u8], bits: u32) -> [u8; 16] {
        match size_of::<W>() {
            4 => bytemuck::cast::<[u32; 4], _>(from_fn(|i| u32::from(bytes[i]) << bits)),
            _ => bytemuck::cast::<[u64; 2], _>(from_fn(|i| u64::from(bytes[i]) << bits)),
        }
    }

    #[inline(always)]
    fn shift_down(self, low: [u8; 16], high: [u8; 16], bits: u32) -> [u8; 16] {
        let (low, high) = (u128::from_le_bytes(low), u128::from_le_bytes(high));
        (low >> (bits % 8) | high << 120 << (8 - bits % 8)).to_le_bytes()
    }

    #[inline(always)]
    fn one_hot(self, lanes: [u8; 16]) -> [[u8; 16]; 2] {
        let mut halves = [[0; 16]; 2];
        for (i, lane) in lanes.into_iter().enumerate() {
            let bit = 1 << (lane & 7);
            halves[0][i] = bit & u8::from(lane & 0x88 == 0).wrapping_neg();
            halves[1][i] = bit & u8::from(lane & 0x88 == 8).wrapping_neg();
        }
        halves
    }

    #[inline(always)]
    fn select(self, lanes: [u8; 16], group: usize) -> [u8; 16] {
        from_fn(|i| u8::from(lanes[i] == group as u8).wrapping_neg())
    }

    #[inline(always)]
    fn meets_reversed<C: Cell>(self, a: [u8; 16], b: [u8; 16]) -> bool {
        let cell = |bytes: &[u8], i: usize| -> C {
            bytemuck::pod_read_unaligned(&bytes[i..i + size_of::<C>()])
        };
        let places = (0..16).step_by(size_of::<C>());
        places.fold(false, |met, i| met | (cell(&a, i) == cell(&b, 16 - size_of::<C>() - i)))
    }

    #[inline(always)]
    fn bit_plane(self, bytes: &[u8; 64], bit: u32) -> u64 {
        let words = bytes.as_chunks::<8>().0;
        // The product gathers the low bits of eight bytes in its top byte.
        u64::from_le_bytes(from_fn(|i| {
            let bits = u64::from_le_bytes(words[i]) >> bit & 0x0101_0101_0101_0101;
            (bits.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
        }))
    }

    fn sieve(self, set: &[u64], _: usize, sides: Sides, hits: &mut [u64]) {
        for ((left, right), hits) in sides[0].values.iter().zip(sides[1].values).zip(hits) {
            let values = left.iter().zip(right).map(|(a, b)| usize::from(a ^ b));
            *hits = values.rfold(0, |hits, value| hits << 1 | set[value / 64] >> (value % 64) & 1);
        }
    }
}

impl Shuffles for Portable {
    type Sixteen = [u8; 16];

    #[inline(always)]
    fn pick(self, table: [u8; 16], lanes: [u8; 16]) -> [u8; 16] {
        lanes.map(|lane| if lane < 128 { table[usize::from(lane % 16)] } else { 0 })
    }

    bytewise!(Sixteen: union bitor, lesser min);

    #[inline(always)]
    fn nibbles(self, bytes: [u8; 16]) -> [[u8; 16]; 2] {
        [bytes.map(|byte| byte & 15), bytes.map(|byte| byte >> 4)]
    }
}
