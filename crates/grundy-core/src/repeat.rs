//! Finds where the end of a table repeats, in linear time and with next to no memory.

use rustc_hash::FxHashSet;

use crate::{Budget, Period, Periodicity, Result};

/// How many values are read between two looks at the budget.
const STRIDE: usize = 1 << 20;

/// The least period under which the last `window` values repeat earlier ones, traced back to
/// its start. Only if `rising` may it have a saltus, and only one that a `V` holds.
pub fn find<T: Copy + Into<i128>, V: TryFrom<i128>>(
    values: &[T],
    window: usize,
    rising: bool,
    budget: &Budget,
) -> Result<Option<Period<usize, V>>> {
    let (len, at) = (values.len(), |n: usize| values[n].into());
    let window = window.max(1);
    let shift = match rising {
        _ if window >= len => None,
        true => least_shift(len - 1, window - 1, |n| (at(n + 1) - at(n)) as u64, budget)?,
        false => least_shift(len, window, |n| at(n) as u64, budget)?,
    };
    let Some(length) = shift else { return Ok(None) };
    let rise = at(len - 1) - at(len - 1 - length);
    let Ok(saltus) = rise.try_into() else { return Ok(None) };
    let breaks = |&n: &usize| at(n + length) - at(n) != rise;
    let preperiod = (0..len - length - window).rev().find(breaks).map_or(0, |n| n + 1);
    Ok(Some(Period { length, preperiod, saltus }))
}

/// The period that the values suggest: it holds for the last half of them, and the last third
/// all repeat earlier ones.
pub fn observed<T: Copy + Into<i128>>(
    values: &[T],
    rising: bool,
    budget: &Budget,
) -> Result<Periodicity> {
    let len = values.len();
    for window in [len / 3, len / 2] {
        let Some(period) = find::<T, u64>(values, window.max(4), rising, budget)? else { break };
        if period.preperiod <= len / 2 && period.end() + period.length <= len {
            return Ok(Periodicity::Observed(period.big()));
        }
    }
    Ok(Periodicity::Unknown)
}

/// Karp and Rabin's search, from the end. A hash only proposes; the symbols decide.
fn least_shift(
    len: usize,
    window: usize,
    at: impl Fn(usize) -> u64 + Copy,
    budget: &Budget,
) -> Result<Option<usize>> {
    if !may_recur(len, window, at, budget)? {
        return Ok(None);
    }
    let mut hash = Rolling::new(len, window, at, budget)?;
    let wanted = hash.value;
    for shift in 1..=len - window {
        if shift % STRIDE == 0 {
            budget.check()?;
        }
        hash.step_back(at);
        if hash.value == wanted && (len - window..len).rev().all(|n| at(n) == at(n - shift)) {
            return Ok(Some(shift));
        }
    }
    Ok(None)
}

/// False only if the last `window` symbols occur nowhere else. It reads a thirtieth of them.
///
/// Short pieces are sampled every `gap` symbols. Another copy of the window would hold one of
/// them, and that piece would then also end within the last `gap` symbols.
fn may_recur(
    len: usize,
    window: usize,
    at: impl Fn(usize) -> u64 + Copy,
    budget: &Budget,
) -> Result<bool> {
    let piece = len.isqrt();
    let gap = 32 * piece;
    if window < piece + gap {
        return Ok(true);
    }
    let mut samples = FxHashSet::default();
    for end in (piece..=len - gap).rev().step_by(gap) {
        samples.insert(Rolling::new(end, piece, at, budget)?.value);
    }
    let mut hash = Rolling::new(len, piece, at, budget)?;
    Ok((0..gap).any(|_| {
        let found = samples.contains(&hash.value);
        hash.step_back(at);
        found
    }))
}

/// A polynomial hash of the symbols `end - width..end`.
pub struct Rolling {
    pub value: u64,
    pub end: usize,
    width: usize,
    /// `BASE` to the power `width`.
    power: u64,
}

impl Rolling {
    const BASE: u64 = 0x9E37_79B9_7F4A_7C15;

    pub fn new(
        end: usize,
        width: usize,
        at: impl Fn(usize) -> u64,
        budget: &Budget,
    ) -> Result<Self> {
        let (mut value, mut power) = (0u64, 1u64);
        for n in (end - width..end).rev() {
            if n % STRIDE == 0 {
                budget.check()?;
            }
            value = value.wrapping_mul(Self::BASE).wrapping_add(at(n));
            power = power.wrapping_mul(Self::BASE);
        }
        Ok(Self { value, end, width, power })
    }

    #[inline]
    pub fn step_back(&mut self, at: impl Fn(usize) -> u64) {
        self.end -= 1;
        let change = at(self.end - self.width).wrapping_sub(at(self.end).wrapping_mul(self.power));
        self.value = self.value.wrapping_mul(Self::BASE).wrapping_add(change);
    }
}
