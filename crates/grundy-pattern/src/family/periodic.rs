//! Periodic and arithmetic-periodic sequences, and those that are linear on each residue class.

use grundy_core::{Budget, Period, repeat};

use super::intercept;
use crate::exceptions::excepting;
use crate::formula::{Evaluator, Expr, Op, arg, gcd, int};
use crate::problem::{Problem, Series};
use crate::table::PointTable;

/// The most entries that a period which was only observed may be written with.
const MOST_ENTRIES: usize = 6000;
/// The largest modulus whose classes may each have a slope of their own.
const MOST_SLOPES: i64 = 36;

pub fn propose(problem: &Problem, series: Series) -> Vec<Expr> {
    let Some(period) = observe(series) else { return sloped(series).into_iter().collect() };
    if period.length > 1 || period.saltus != 0 {
        let mut found = written(problem, series, period);
        found.retain(|expr| expr.size() <= MOST_ENTRIES);
        return found;
    }
    // A long start before a constant is no exception but the whole game, which may count
    // down to its end or up to it.
    let (start, rest) = (period.preperiod, problem.constant(series.at(period.preperiod)));
    let mut found = vec![rest.clone()];
    if start - series.first >= 3 {
        let before = PointTable::series(series.first, (series.first..start).map(|n| series.at(n)));
        let inner = problem.reduced(&before, 1, problem.is_test);
        found.extend(inner.map(|inner| arg(0).op(Op::Lt, start).choose(inner, &rest)));
        let back = PointTable::series(0, (series.first..=start).rev().map(|n| series.at(n)));
        let inner = problem.reduced(&back, 1, problem.is_test);
        let inner = inner.map(|inner| inner.of(&[int(start) - arg(0)]));
        found.extend(inner.map(|inner| arg(0).op(Op::Lt, start).choose(inner, &rest)));
        found.retain(|expr| expr.size() as i64 <= 8 + (start - series.first) / 3);
    }
    found
}

/// The least period that the last three quarters of the series show twice.
pub fn observe(series: Series) -> Option<Period<i64>> {
    let Series { first, values } = series;
    let skipped = values.len() / 4;
    // No shorter period fits the last half of those either (Fine and Wilf).
    let longest = (values.len() - skipped) / 2;
    let window = values.len() - skipped - longest;
    let Period { length, preperiod, saltus } =
        repeat::find(values, window, true, &Budget::default()).ok()??;
    let period = Period { length: length as i64, preperiod: first + preperiod as i64, saltus };
    (length <= longest && preperiod <= skipped).then_some(period)
}

/// Formulas for a period whose first turn lies in the series. Each is exact by construction.
pub fn written(problem: &Problem, series: Series, period: Period<i64>) -> Vec<Expr> {
    let Period { preperiod: start, length, saltus } = period;
    let turn = || (start..start + length).map(|n| (n, series.at(n)));
    let residue = arg(0) % length;
    let by_residue = |entry: &dyn Fn(i64, i64) -> i64| {
        let mut entries = vec![0; length as usize];
        turn().for_each(|(n, value)| entries[n.rem_euclid(length) as usize] = entry(n, value));
        entries
    };
    let mut found = Vec::new();
    if saltus == 0 {
        let entries = by_residue(&|_, value| value);
        found.extend(stairs(problem, &entries));
        found.push(problem.lookup(residue, &entries));
    } else {
        let common = gcd(saltus.abs(), length);
        let (slope, divisor) = (saltus / common, length / common);
        let shift = intercept(turn(), slope, divisor);
        found.extend(shift.map(|shift| (int(slope) * arg(0) + shift) / divisor));
        let (factor, step) = if divisor == 1 { (slope, 1) } else { (saltus, length) };
        let rest = by_residue(&|n, value| value - factor * n.div_euclid(step));
        found.push(int(factor) * (arg(0) / step) + residue.index(&rest));
    }
    let mut evaluator = Evaluator::new(&[]);
    let with_start = |expr: Expr| {
        let cells = (series.first..start).map(|n| (n, series.at(n)));
        let wrong: Vec<_> =
            cells.filter(|&(n, value)| evaluator.at(&expr, &[n]) != Ok(value)).collect();
        excepting(problem, wrong.into_iter(), expr)
    };
    found.into_iter().map(with_start).collect()
}

/// One period as `(n + shift) % length // width % height`, perhaps but for one residue.
fn stairs(problem: &Problem, entries: &[i64]) -> Vec<Expr> {
    let length = entries.len() as i64;
    let entry = |residue: i64| entries[residue.rem_euclid(length) as usize];
    let loses = |residue: i64| entry(residue) == i64::from(problem.is_test);
    let begins = |residue: &i64| loses(*residue) && !loses(residue - 1);
    let mut found = Vec::new();
    for origin in (0..length).filter(|residue| *residue == 0 || begins(residue)).take(6) {
        let width = (1..=length).find(|step| !loses(origin + step)).unwrap_or(length);
        let again = (width..length).find(|step| begins(&(origin + step)));
        let height = again.map(|step| step / width).filter(|&height| height > 1);
        let expected = |step: i64| {
            let value = height.map_or(step / width, |height| step / width % height);
            if problem.is_test { i64::from(value == 0) } else { value }
        };
        let odd: Vec<i64> =
            (0..length).filter(|&step| entry(origin + step) != expected(step)).take(2).collect();
        // A shift of -1 reads better than one of length - 1, and does not depend on the length.
        let shift = if origin <= length / 2 { -origin } else { length - origin };
        let step = (arg(0) + shift) % length;
        let formula = match (problem.is_test, height) {
            (true, None) if width == 1 => (arg(0) % length).equals(origin),
            (true, None) => step.clone().op(Op::Lt, width),
            (true, Some(height)) => (&step / width % height).equals(0),
            (false, None) => &step / width,
            (false, Some(height)) => &step / width % height,
        };
        match odd[..] {
            [] => found.push(formula),
            [at] if length > 3 => {
                found.push(step.equals(at).choose(problem.constant(entry(origin + at)), formula));
            }
            _ => {}
        }
    }
    found
}

/// A line of its own on each residue class.
fn sloped(series: Series) -> Option<Expr> {
    let start = series.settled();
    let slope = |n: i64, modulus: i64| series.at(n + modulus) - series.at(n);
    let modulus = (2..=MOST_SLOPES.min((series.end() - start) / 4)).find(|&modulus| {
        (start..series.end() - 2 * modulus)
            .all(|n| slope(n, modulus) == slope(n + modulus, modulus))
    })?;
    let class = |residue: i64| start + (residue - start).rem_euclid(modulus);
    let line =
        |n: i64| (slope(n, modulus), series.at(n) - slope(n, modulus) * n.div_euclid(modulus));
    let (slopes, heights): (Vec<_>, Vec<_>) = (0..modulus).map(class).map(line).unzip();
    let (turns, residue) = (arg(0) / modulus, arg(0) % modulus);
    Some(match (&slopes[..], &heights[..]) {
        (&[a, b], &[c, d]) => residue.equals(0).choose(int(a) * &turns + c, int(b) * &turns + d),
        _ => residue.clone().index(&slopes) * turns + residue.index(&heights),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_observed_period_matches_the_definition() {
        let (mut random, mut found) = (fastrand::Rng::with_seed(7), 0);
        for _ in 0..20_000 {
            let (len, turn, saltus) = (random.usize(..40), random.usize(1..16), random.i64(-2..3));
            let mut values: Vec<_> =
                (0..turn + random.usize(..9)).map(|_| random.i64(0..2)).collect();
            (0..len).for_each(|_| values.push(values[values.len() - turn] + saltus));
            values.truncate(len);
            let expected = (1..=(len - len / 4) / 2).find_map(|length| {
                let rise = |n: usize| values[n + length] - values[n];
                let saltus = rise(len - length - 1);
                let start = (0..len - length).rfind(|&n| rise(n) != saltus).map_or(0, |n| n + 1);
                let (length, preperiod) = (length as i64, start as i64 - 3);
                (start <= len / 4).then_some(Period { length, preperiod, saltus })
            });
            assert_eq!(observe(Series { first: -3, values: &values }), expected, "{values:?}");
            found += usize::from(expected.is_some());
        }
        assert!(found > 2000, "{found}");
    }
}
