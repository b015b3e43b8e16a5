//! The moves of a game on one heap.

use crate::Cells;

/// The moves of an octal game, or of Grundy's game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OctalRules {
    /// The heaps that a move may take whole, ascending.
    whole: Vec<usize>,
    /// The takes that may leave one heap, ascending.
    pub(crate) singles: Vec<usize>,
    /// The takes that may leave two heaps, ascending.
    pub(crate) splits: Vec<usize>,
    /// Whether those two heaps must differ.
    pub(crate) unequal: bool,
}

impl OctalRules {
    /// The octal game `digits[0].digits[1]digits[2]...`, where `digits[0]` is 0 or 4.
    pub fn octal(digits: &[u8]) -> Self {
        let takes = |bit: u8, least: usize| {
            (least..digits.len()).filter(|&take| digits[take] & bit != 0).collect()
        };
        Self { whole: takes(1, 1), singles: takes(2, 1), splits: takes(4, 0), unequal: false }
    }

    /// Grundy's game: split a heap into two unequal heaps.
    pub fn grundy() -> Self {
        Self { unequal: true, ..Self::octal(&[4]) }
    }

    /// The most tokens that a move takes.
    pub(crate) fn longest(&self) -> usize {
        let lists = [&self.whole, &self.singles, &self.splits];
        lists.into_iter().filter_map(|takes| takes.last().copied()).max().unwrap_or(0)
    }

    /// The least take that splits.
    pub(crate) fn first_split(&self) -> usize {
        self.splits.first().copied().unwrap_or(0)
    }

    /// How far the greatest take that splits is from the least.
    pub(crate) fn spread(&self) -> usize {
        self.splits.last().map_or(0, |last| last - self.first_split())
    }

    /// If all takes that split have one parity: whether they leave an odd sum of an even heap, and
    /// of an odd one.
    pub(crate) fn swaps(&self) -> Option<[bool; 2]> {
        let first = self.first_split();
        let one_parity = self.splits.iter().all(|take| (take - first).is_multiple_of(2));
        one_parity.then(|| [0, 1].map(|n| (n + first) % 2 == 1))
    }

    /// The most that the smaller part can hold when `sum` tokens are split.
    #[inline]
    pub(crate) fn half(&self, sum: usize) -> usize {
        sum.saturating_sub(self.unequal.into()) / 2
    }

    /// The values of the options of heap `n` that are not splits.
    pub(crate) fn unsplit_options(&self, cells: Cells<'_>, n: usize) -> impl Iterator<Item = u32> {
        let singles = self.singles.iter().take_while(move |&&take| take < n);
        let whole = self.whole.binary_search(&n).ok().map(|_| 0);
        singles.map(move |take| cells.get(n - take)).chain(whole)
    }
}
