//! What a search for a period finds.

use std::fmt;
use std::ops::Add;

use dashu_int::UBig;
use serde::{Deserialize, Serialize};

use crate::{number, text};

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

impl<V> Period<usize, V> {
    /// The heap before the second turn that is a multiple of the length before `heap`.
    pub fn reduced(&self, heap: &UBig) -> usize {
        number::narrow(number::reduced(heap, self.preperiod as u64, self.length as u64))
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
    /// What the window showed, if the search went on in one.
    pub window: Option<WindowReport>,
    /// The work of a million more heaps in that window, if it has found no period.
    pub pace: Option<u64>,
}

/// What made it possible to compute heaps in constant memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct WindowReport {
    /// The first heap that was computed in the window.
    pub start: u64,
    /// How many heaps from 1 up have a rare value.
    pub rare_heaps: u64,
    /// The last of them, or 0.
    pub last_rare_heap: u64,
    /// From `start` on, each rare value below a heap's own was that of a move which either does
    /// not split or leaves a part of at most this. No smaller number would do.
    pub witness_depth: u64,
}

impl WindowReport {
    #[doc(hidden)]
    pub fn new(start: u64, (rare_heaps, last_rare_heap): (u64, u64), witness_depth: u64) -> Self {
        Self { start, rare_heaps, last_rare_heap, witness_depth }
    }
}

impl fmt::Display for WindowReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { start, rare_heaps, last_rare_heap, witness_depth } = *self;
        let rare = text::count(rare_heaps, "rare heap");
        write!(f, "The heaps from {start} on were computed in a window: {rare}, ")?;
        write!(f, "the last at {last_rare_heap}, and a witness depth of {witness_depth}.")
    }
}

impl PeriodSearch {
    /// A result without pieces.
    pub fn new(periodicity: Periodicity, computed: u64) -> Self {
        Self { periodicity, computed, pieces: Vec::new(), window: None, pace: None }
    }
}
