//! What a search for a period finds.

use std::ops::Add;

use dashu_int::UBig;

/// g(n + length) = g(n) + saltus for every n >= preperiod. A game reports the least such.
///
/// Heaps are numbers of the type `N`, and values of the type `V`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Period<N = UBig, V = N> {
    pub length: N,
    pub preperiod: N,
    pub saltus: V,
}

impl<N: Add<Output = N>, V> Period<N, V> {
    /// The first heap of the second turn.
    pub fn end(self) -> N {
        self.preperiod + self.length
    }

    /// The same in numbers of any size.
    pub fn big(self) -> Period
    where
        UBig: From<N> + From<V>,
    {
        let Self { length, preperiod, saltus } = self;
        Period { length: length.into(), preperiod: preperiod.into(), saltus: saltus.into() }
    }
}

/// A period with its standing. Only a proved one may answer for a heap beyond the table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Periodicity {
    /// `theorem` completes the words "proved by".
    Proved { period: Period, theorem: String },
    /// It fits every heap that was computed.
    Observed(Period),
    /// None was seen.
    Unknown,
}

/// The values from heap `start` up to the next piece. With k = n div `width`, heap n has the
/// value `pattern[k mod pattern.len()] + slope * k`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    pub start: UBig,
    pub width: UBig,
    pub pattern: Vec<u64>,
    pub slope: u64,
}

impl Piece {
    /// A piece without a slope.
    pub fn repeating(start: UBig, width: UBig, pattern: Vec<u64>) -> Self {
        Self { start, width, pattern, slope: 0 }
    }
}

/// The result of a search for a period.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PeriodSearch {
    pub periodicity: Periodicity,
    /// The largest heap computed.
    pub computed: u64,
    /// The values up to the end of the first turn of a proved period, where the game has a
    /// shorter account of them than a table.
    pub pieces: Vec<Piece>,
}

impl PeriodSearch {
    /// A result without pieces.
    pub fn new(periodicity: Periodicity, computed: u64) -> Self {
        Self { periodicity, computed, pieces: Vec::new() }
    }
}
