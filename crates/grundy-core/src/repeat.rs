//! Finds where the end of a table repeats, in linear time and with next to no memory.

use std::ops::Range;

use rustc_hash::FxHashSet;

use crate::{Budget, Period, Periodicity, Result};

/// How many values are read between two looks at the budget.
const STRIDE: usize = 1 << 20;
/// So many values seldom recur by chance.
const PIECE: usize = 1 << 12;

/// The least period under which the last `window` values repeat earlier ones, traced back to
/// its start. Only if `rising` may it have a saltus, and only one that a `V` holds.
pub fn find<T: Copy + Eq + Into<i128>, V: TryFrom<i128>>(
    values: &[T],
    window: usize,
    rising: bool,
    budget: &Budget,
) -> Result<Option<Period<usize, V>>> {
    let (len, at) = (values.len(), |n: usize| values[n].into());
    let window = window.max(1);
    if window >= len {
        return Ok(None);
    }
    let rise = |shift: usize| if rising { at(len - 1) - at(len - 1 - shift) } else { 0 };
    let holds = |shift| last_break(values, shift, rise(shift), len - window..len).is_none();
    let shift = match rising {
        true => least_shift(len - 1, window - 1, |n| (at(n + 1) - at(n)) as u64, holds, budget)?,
        false => least_shift(len, window, |n| at(n) as u64, holds, budget)?,
    };
    let Some(length) = shift else { return Ok(None) };
    let Ok(saltus) = rise(length).try_into() else { return Ok(None) };
    let broken = last_break(values, length, rise(length), length..len - window);
    Ok(Some(Period { length, preperiod: broken.map_or(0, |n| n + 1 - length), saltus }))
}

/// The last of `places` whose value is not `rise` more than the one `shift` before it.
fn last_break<T: Copy + Eq + Into<i128>>(
    values: &[T],
    shift: usize,
    rise: i128,
    Range { start, mut end }: Range<usize>,
) -> Option<usize> {
    // Whole slices are compared many values at a time.
    while rise == 0
        && end >= start + PIECE
        && values[end - PIECE..end] == values[end - shift - PIECE..end - shift]
    {
        end -= PIECE;
    }
    (start..end).rfind(|&n| values[n].into() - values[n - shift].into() != rise)
}

/// The period that the values suggest: it holds for the last half of them, and the last third
/// all repeat earlier ones.
pub fn observed<T: Copy + Eq + Into<i128>>(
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

/// Karp and Rabin's search, from the end. A hash only proposes, and `holds` decides. The hash is of
/// a short piece, until that proposes a shift in vain.
fn least_shift(
    len: usize,
    window: usize,
    at: impl Fn(usize) -> u64 + Copy,
    holds: impl Fn(usize) -> bool,
    budget: &Budget,
) -> Result<Option<usize>> {
    if !may_recur(len, window, at, budget)? {
        return Ok(None);
    }
    'widths: for width in [window.min(PIECE), window] {
        let mut hash = Rolling::new(len, width, at, budget)?;
        let wanted = hash.value;
        for shift in 1..=len - window {
            if shift % STRIDE == 0 {
                budget.check()?;
            }
            hash.step_back(at);
            if hash.value == wanted && holds(shift) {
                return Ok(Some(shift));
            } else if hash.value == wanted && width < window {
                continue 'widths;
            }
        }
        break;
    }
    Ok(None)
}

/// False only if the last `window` symbols occur nowhere else. It reads a sixtieth of them.
///
/// Short pieces are sampled every `gap` symbols. Another copy of the window would hold one of
/// them, and that piece would then also end within the last `gap` symbols.
fn may_recur(
    len: usize,
    window: usize,
    at: impl Fn(usize) -> u64 + Copy,
    budget: &Budget,
) -> Result<bool> {
    let piece = len.isqrt() / 2 + 1;
    let gap = 64 * piece;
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_period_of_a_long_table_is_that_of_the_definition() {
        let mut random = fastrand::Rng::with_seed(1);
        for round in 0..120 {
            let (len, length) = (random.usize(2..40_000), random.usize(1..30));
            let (rising, saltus) = (round % 3 > 0, u64::from(round % 3 == 2));
            let cycle: Vec<u64> = (0..length).map(|_| random.u64(..3)).collect();
            let mut values: Vec<u64> =
                (0..len).map(|n| cycle[n % length] + saltus * (n / length) as u64).collect();
            // A flaw that recurs lets the short piece propose a shift in vain.
            let step = if round % 2 == 0 { len } else { 300 * length };
            (random.usize(..len.min(step))..len).step_by(step).for_each(|n| values[n] += 7);
            let window = random.usize(2..=len.max(4) / 2);
            let rise = |n: usize, shift: usize| values[n] as i64 - values[n - shift] as i64;
            let expected = (1..=len - window).find_map(|length| {
                let saltus = if rising { rise(len - 1, length) } else { 0 };
                let count = (length..len).rev().take_while(|&n| rise(n, length) == saltus).count();
                (count >= window).then_some(Period {
                    length,
                    preperiod: len - length - count,
                    saltus,
                })
            });
            assert_eq!(find(&values, window, rising, &Budget::default()), Ok(expected), "{round}");
        }
    }
}
