//! Finds where the end of a table repeats, in linear time and with next to no memory.

use std::ops::Range;

use rustc_hash::FxHashSet;

use crate::cpu::{self, Level};
use crate::{Budget, Period, Periodicity, Result};

/// How many values are read between two looks at the budget.
const STRIDE: usize = 1 << 20;
/// So many shifts are sifted at a time, by at most so many probes.
const SHIFTS: usize = 1 << 9;
const MOST_PROBES: usize = 200;
/// So many values are compared at a time.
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
    let flaw = |shift| last_break(values, shift, rise(shift), len - window..len);
    let shift = if rising {
        let step = |n| (at(n + 1) - at(n)) as u64;
        let sift = |probe, first, open: &mut [bool]| {
            (first..).zip(&mut *open).for_each(|(n, open)| *open = *open && step(n) == step(probe));
            open.contains(&true)
        };
        least_shift((len - 1, window - 1), step, sift, flaw, budget)?
    } else {
        let level = Level::best();
        let sift = |probe, first, open: &mut [bool]| {
            keep_equal(level, values[probe], &values[first..], open)
        };
        least_shift((len, window), |n| at(n) as u64, sift, flaw, budget)?
    };
    let Some(length) = shift else { return Ok(None) };
    let Ok(saltus) = rise(length).try_into() else { return Ok(None) };
    let broken = last_break(values, length, rise(length), length..len - window);
    Ok(Some(Period { length, preperiod: broken.map_or(0, |n| n + 1 - length), saltus }))
}

/// Closes the places whose values are not `own`, and says whether any is still open.
fn keep_equal<T: Copy + Eq>(level: Level, own: T, values: &[T], open: &mut [bool]) -> bool {
    cpu::run(
        level,
        #[inline(always)]
        move || {
            let mut any = false;
            for (open, &value) in open.iter_mut().zip(values) {
                *open &= value == own;
                any |= *open;
            }
            any
        },
    )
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

/// The least shift without a `flaw`, under which the last `window` of `len` symbols repeat.
///
/// The place at which one shift fails becomes a probe, and rules out most others: `sift` closes the
/// places from some first one on whose symbols differ from the probe's, and says whether any is
/// left. Where that goes badly, Karp and Rabin's search takes over. Both only propose.
fn least_shift(
    (len, window): (usize, usize),
    at: impl Fn(usize) -> u64 + Copy,
    sift: impl Fn(usize, usize, &mut [bool]) -> bool,
    flaw: impl Fn(usize) -> Option<usize>,
    budget: &Budget,
) -> Result<Option<usize>> {
    if !may_recur(len, window, at, budget)? {
        return Ok(None);
    }
    let (mut probes, most) = (Vec::<usize>::new(), len - window);
    for first in (1..=most).step_by(SHIFTS) {
        budget.check()?;
        let last = most.min(first + SHIFTS - 1);
        let (open, mut used) = (&mut [true; SHIFTS][..=last - first], 0);
        loop {
            if let Some(&probe) = probes.get(used) {
                if !sift(probe, probe - last, open) {
                    break;
                }
                used += 1;
            } else if probes.len() >= MOST_PROBES {
                return by_hash(
                    (len, window),
                    at,
                    |shift| shift >= first && flaw(shift).is_none(),
                    budget,
                );
            } else {
                let shift = last - open.iter().rposition(|&open| open).unwrap_or(0);
                let Some(probe) = flaw(shift) else { return Ok(Some(shift)) };
                // The odd symbol out may be on either side.
                probes.extend([probe, probe - shift].into_iter().filter(|&place| place >= most));
            }
        }
    }
    Ok(None)
}

fn by_hash(
    (len, window): (usize, usize),
    at: impl Fn(usize) -> u64 + Copy,
    holds: impl Fn(usize) -> bool,
    budget: &Budget,
) -> Result<Option<usize>> {
    let mut hash = Rolling::new(len, window, at, budget)?;
    let wanted = hash.value;
    for shift in 1..=len - window {
        if shift % STRIDE == 0 {
            budget.check()?;
        }
        hash.step_back(at);
        if hash.value == wanted && holds(shift) {
            return Ok(Some(shift));
        }
    }
    Ok(None)
}

/// False only if the last `window` symbols occur nowhere else. It reads a hundredth of them.
///
/// Short pieces are sampled every `gap` symbols. Another copy of the window would hold one of
/// them, and that piece would then also end within the last `gap` symbols.
fn may_recur(
    len: usize,
    window: usize,
    at: impl Fn(usize) -> u64 + Copy,
    budget: &Budget,
) -> Result<bool> {
    let piece = len.isqrt() / 4 + 1;
    let gap = 128 * piece;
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
    fn the_sift_keeps_the_equal_places_at_every_width() {
        fn check<T: Copy + Eq>(values: &[T], open: &[bool]) {
            let kept = open.iter().zip(values).map(|(&open, value)| open && *value == values[0]);
            let kept = Vec::from_iter(kept);
            for level in Level::all() {
                let mut open = open.to_vec();
                assert_eq!(keep_equal(level, values[0], values, &mut open), kept.contains(&true));
                assert_eq!(open, kept, "{level:?}");
            }
        }
        let mut random = fastrand::Rng::with_seed(1);
        for len in 1..=SHIFTS {
            let values = Vec::from_iter((0..len).map(|_| random.u32(..4) * 0x80));
            let open = Vec::from_iter((0..len).map(|_| random.usize(..len) < 4));
            check(&values, &open);
            check(&Vec::from_iter(values.iter().map(|&value| value as u16)), &open);
            check(&Vec::from_iter(values.iter().map(|&value| value as u8)), &open);
        }
    }

    #[test]
    fn the_hash_takes_over_where_each_shift_needs_a_probe_of_its_own() {
        // Each earlier 1 is a match for the last, and fails further on.
        let mut cycle = vec![0_u8; 400];
        (0..300).for_each(|gap| cycle.extend([1].into_iter().chain(vec![0; gap % 150])));
        cycle.extend([vec![1], vec![0; 400]].concat());
        let values = cycle.repeat(2);
        let found = find::<u8, u64>(&values, cycle.len(), false, &Budget::default()).unwrap();
        assert_eq!(found, Some(Period { length: cycle.len(), preperiod: 0, saltus: 0 }));
        let sizes = (values.len(), cycle.len());
        let shift = by_hash(sizes, |n| values[n].into(), |_| true, &Budget::default());
        assert_eq!(shift, Ok(Some(cycle.len())));
    }

    #[test]
    fn the_period_of_a_long_table_is_that_of_the_definition() {
        let mut random = fastrand::Rng::with_seed(1);
        for round in 0..120 {
            let (len, length) = (random.usize(2..40_000), random.usize(1..30));
            let (rising, saltus) = (round % 3 > 0, u64::from(round % 3 == 2));
            let cycle: Vec<u64> = (0..length).map(|_| random.u64(..3)).collect();
            let mut values: Vec<u64> =
                (0..len).map(|n| cycle[n % length] + saltus * (n / length) as u64).collect();
            // A flaw that recurs has many shifts proposed in vain.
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
