//! Two lanes, on WebAssembly's vectors.

use std::arch::wasm32::*;

use super::operators::operators;
use super::{BYTES_BACKWARD, Lanes, NIBBLES_BACKWARD};

#[derive(Clone, Copy)]
pub(super) struct Two(v128);

operators! {
    Two, |a, b|
    BitAnd bitand(Self) Self(v128_and(a.0, b.0));
    BitOr bitor(Self) Self(v128_or(a.0, b.0));
    BitXor bitxor(Self) Self(v128_xor(a.0, b.0));
    Shl shl(u32) Self(u64x2_shl(a.0, b));
    Shr shr(u32) Self(u64x2_shr(a.0, b));
}

impl Lanes for Two {
    type Word = u64;
    const LANES: usize = 2;

    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self(u64x2_splat(word))
    }

    #[inline(always)]
    fn load(words: &[u64]) -> Self {
        let words = &words[..2];
        Self(u64x2(words[0], words[1]))
    }

    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        let lanes = [u64x2_extract_lane::<0>(self.0), u64x2_extract_lane::<1>(self.0)];
        words[..2].copy_from_slice(&lanes);
    }

    #[inline(always)]
    fn zeros(self) -> u32 {
        u64x2_bitmask(u64x2_eq(self.0, u64x2_splat(0))).into()
    }

    #[inline(always)]
    fn if_zero(self, yes: Self, no: Self) -> Self {
        Self(v128_bitselect(yes.0, no.0, u64x2_eq(self.0, u64x2_splat(0))))
    }

    #[inline(always)]
    fn lesser(self, other: Self) -> Self {
        // The comparison is with signs.
        let sign = Self::splat(1 << 63);
        Self(v128_bitselect(other.0, self.0, i64x2_gt((self ^ sign).0, (other ^ sign).0)))
    }

    #[inline(always)]
    fn lowest(self) -> Self {
        self & Self(i64x2_neg(self.0))
    }

    #[inline(always)]
    fn reversed(self) -> Self {
        let bytes = Self(u8x16_swizzle(self.0, Self::load(&BYTES_BACKWARD).0));
        let (table, low) = (Self::load(&NIBBLES_BACKWARD), Self::splat(u64::MAX / 17));
        let turned = |nibbles: Self| Self(u8x16_swizzle(table.0, (nibbles & low).0));
        turned(bytes) << 4 | turned(bytes >> 4)
    }
}
