//! Boards side by side in one register. A plain word is the case of one lane.

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

/// Words that are worked on together.
pub trait Lanes:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    type Word: Copy;
    const LANES: usize;

    fn splat(word: Self::Word) -> Self;
    /// The first `LANES` words.
    fn load(words: &[Self::Word]) -> Self;
    fn store(self, words: &mut [Self::Word]);
    /// One bit for each lane that is 0.
    fn zeros(self) -> u32;
    /// In each lane, `yes` if this one is 0 and else `no`.
    fn if_zero(self, yes: Self, no: Self) -> Self;
    fn lesser(self, other: Self) -> Self;
    /// The lowest bit alone.
    fn lowest(self) -> Self;
    fn reversed(self) -> Self;
}

/// Work that can be done with any number of lanes. Mark `run`, and all that it calls,
/// `#[inline(always)]`.
pub trait Job<W> {
    fn run<L: Lanes<Word = W>>(self);
}

macro_rules! one_lane {
    ($($word:ty)*) => {$(
        impl Lanes for $word {
            type Word = Self;
            const LANES: usize = 1;

            #[inline(always)]
            fn splat(word: Self) -> Self {
                word
            }

            #[inline(always)]
            fn load(words: &[Self]) -> Self {
                words[0]
            }

            #[inline(always)]
            fn store(self, words: &mut [Self]) {
                words[0] = self;
            }

            #[inline(always)]
            fn zeros(self) -> u32 {
                (self == 0).into()
            }

            #[inline(always)]
            fn if_zero(self, yes: Self, no: Self) -> Self {
                if self == 0 { yes } else { no }
            }

            #[inline(always)]
            fn lesser(self, other: Self) -> Self {
                self.min(other)
            }

            #[inline(always)]
            fn lowest(self) -> Self {
                self & self.wrapping_neg()
            }

            #[inline(always)]
            fn reversed(self) -> Self {
                self.reverse_bits()
            }
        }
    )*};
}
one_lane!(u64 u128);
