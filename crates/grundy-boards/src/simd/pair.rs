//! Lanes of 128 bits, made of two vectors with lanes of 64.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use super::{Job, Lanes};

/// The most lanes in a vector.
const MOST: usize = 8;

/// The low halves of the words, and the high halves.
#[derive(Clone, Copy)]
struct Pair<L>(L, L);

/// A job on double words, as one on single words.
pub struct Paired<J>(pub J);

impl<J: Job<u128>> Job<u64> for Paired<J> {
    #[inline(always)]
    fn run<L: Lanes<Word = u64>>(self) {
        self.0.run::<Pair<L>>();
    }
}

macro_rules! halfwise {
    ($($trait:ident $method:ident),*) => {$(
        impl<L: Lanes> $trait for Pair<L> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0), self.1.$method(other.1))
            }
        }
    )*};
}
halfwise!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<L: Lanes> Not for Pair<L> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0, !self.1)
    }
}

impl<L: Lanes<Word = u64>> Shl<u32> for Pair<L> {
    type Output = Self;

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        match bits {
            0 => self,
            1..64 => Self(self.0 << bits, self.1 << bits | self.0 >> (64 - bits)),
            _ => Self(L::splat(0), self.0 << (bits - 64)),
        }
    }
}

impl<L: Lanes<Word = u64>> Shr<u32> for Pair<L> {
    type Output = Self;

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        match bits {
            0 => self,
            1..64 => Self(self.0 >> bits | self.1 << (64 - bits), self.1 >> bits),
            _ => Self(self.1 >> (bits - 64), L::splat(0)),
        }
    }
}

impl<L: Lanes<Word = u64>> Lanes for Pair<L> {
    type Word = u128;
    const LANES: usize = L::LANES;

    #[inline(always)]
    fn splat(word: u128) -> Self {
        Self(L::splat(word as u64), L::splat((word >> 64) as u64))
    }

    #[inline(always)]
    fn load(words: &[u128]) -> Self {
        let words = &words[..L::LANES];
        let low: [u64; MOST] = from_fn(|lane| words[lane % L::LANES] as u64);
        let high: [u64; MOST] = from_fn(|lane| (words[lane % L::LANES] >> 64) as u64);
        Self(L::load(&low), L::load(&high))
    }

    #[inline(always)]
    fn store(self, words: &mut [u128]) {
        let (mut low, mut high) = ([0; MOST], [0; MOST]);
        self.0.store(&mut low);
        self.1.store(&mut high);
        for (lane, word) in words[..L::LANES].iter_mut().enumerate() {
            *word = u128::from(high[lane]) << 64 | u128::from(low[lane]);
        }
    }

    #[inline(always)]
    fn zeros(self) -> u32 {
        (self.0 | self.1).zeros()
    }

    #[inline(always)]
    fn if_zero(self, yes: Self, no: Self) -> Self {
        let any = self.0 | self.1;
        Self(any.if_zero(yes.0, no.0), any.if_zero(yes.1, no.1))
    }

    #[inline(always)]
    fn lesser(self, other: Self) -> Self {
        let high = self.1.lesser(other.1);
        let by_high = (high ^ self.1).if_zero(self.0, other.0);
        Self((self.1 ^ other.1).if_zero(self.0.lesser(other.0), by_high), high)
    }

    #[inline(always)]
    fn lowest(self) -> Self {
        Self(self.0.lowest(), self.0.if_zero(self.1.lowest(), L::splat(0)))
    }

    #[inline(always)]
    fn reversed(self) -> Self {
        Self(self.1.reversed(), self.0.reversed())
    }
}
