//! Meets in the middle: the target as one operation on two enumerated expressions.

use std::ops::Range;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::enumerator::{Enumerator, combine, digest};
use crate::formula::{Expr, Op, gcd, int};

/// A formula that fits the samples, and its cost.
pub type Draft = (usize, Expr);

/// The most drafts of one kind from one level of cost.
const MOST: usize = 200;
/// How many expressions are compared with a multiple of another, plus a constant.
const MOST_BOUNDED: usize = 2000;
const PROBES: usize = 8;
/// A bit for each of `<`, `<=`, `>` and `>=` that is ruled out.
const NO_ORDER: i32 = 0b1111;

fn joined(exprs: &Enumerator, a: usize, op: Op, b: usize) -> Draft {
    let swaps =
        matches!(op, Op::Add | Op::Xor | Op::Mul) && exprs.cost(a) == exprs.cost(b) && b < a;
    let (a, b) = if swaps { (b, a) } else { (a, b) };
    (exprs.cost(a) + exprs.cost(b) + 1, exprs.expr(a).op(op, exprs.expr(b)))
}

/// Formulas for numbers that use one of the `fresh` expressions. Where an operation has no
/// inverse, its second operand is one of the first `cheap`.
pub fn values(exprs: &Enumerator, fresh: Range<usize>, target: &[i32], cheap: usize) -> Vec<Draft> {
    if let Some(index) = exprs.find(target) {
        return vec![(exprs.cost(index), exprs.expr(index))];
    }
    let mut drafts = Vec::new();
    let mut wanted = target.to_vec();
    let positive = |index: &usize| exprs.row(*index).iter().all(|&value| value > 0);
    let divisors: Vec<usize> = (0..exprs.len().min(cheap)).filter(positive).collect();
    let above = |index: &usize| exprs.row(*index).iter().zip(target).all(|(value, t)| value > t);
    let moduli: Vec<usize> = divisors.iter().copied().filter(above).collect();
    let largest = (0..target.len()).max_by_key(|&lane| target[lane]).unwrap_or(0);
    for a in fresh {
        let row = exprs.row(a);
        for (undo, op) in [(Op::Sub, Op::Add), (Op::Xor, Op::Xor), (Op::Add, Op::Sub)] {
            if !combine(undo, target, row, &mut wanted) {
                continue;
            }
            if undo == Op::Sub && wanted.iter().all(|&value| value == wanted[0]) {
                drafts.push((exprs.cost(a) + 3, exprs.expr(a) + i64::from(wanted[0])));
            }
            drafts.extend(exprs.find(&wanted).map(|b| joined(exprs, b, op, a)));
        }
        if combine(Op::Sub, row, target, &mut wanted) {
            drafts.extend(exprs.find(&wanted).map(|b| joined(exprs, a, Op::Sub, b)));
            let modulus = wanted.iter().try_fold(0, |all, &difference| {
                Some(gcd(difference.abs().into(), all)).filter(|&all| all != 1)
            });
            if let Some(modulus) = modulus.filter(|&modulus| modulus > target[largest].into()) {
                drafts.push((exprs.cost(a) + 3, exprs.expr(a) % modulus));
            }
        }
        if row.iter().zip(target).all(|(&value, &t)| value != 0 && t % value == 0) {
            wanted.iter_mut().zip(row.iter().zip(target)).for_each(|(out, (x, t))| *out = t / x);
            drafts.extend(exprs.find(&wanted).map(|b| joined(exprs, a, Op::Mul, b)));
        }
        if row.iter().zip(target).all(|(value, t)| value >= t) {
            let gives = |b: usize, op: fn(i32, i32) -> i32| {
                let by = exprs.row(b);
                [largest]
                    .into_iter()
                    .chain(0..row.len())
                    .all(|at| op(row[at], by[at]) == target[at])
            };
            let quotients = divisors.iter().filter(|&&b| gives(b, |a, b| a / b)).take(1);
            drafts.extend(quotients.map(|&b| joined(exprs, a, Op::Div, b)));
            let remainders = moduli.iter().filter(|&&b| gives(b, |a, b| a % b)).take(1);
            drafts.extend(remainders.map(|&b| joined(exprs, a, Op::Mod, b)));
        }
        if drafts.len() > MOST {
            break;
        }
    }
    drafts
}

/// Finds comparisons that hold exactly where the target is 1.
pub struct Tests<'a> {
    target: &'a [i32],
    /// The lanes at which the target is 0, and those at which it is 1.
    sides: [Vec<usize>; 2],
    /// For each side, the first few expressions with the same values there.
    alike: [FxHashMap<u64, (u8, [u32; 6])>; 2],
}

impl<'a> Tests<'a> {
    pub fn new(target: &'a [i32]) -> Self {
        let side = |value| (0..target.len()).filter(|&lane| target[lane] == value).collect();
        Self { target, sides: [side(0), side(1)], alike: Default::default() }
    }

    pub fn find(&mut self, exprs: &Enumerator, fresh: Range<usize>, cheap: usize) -> Vec<Draft> {
        let target = self.target;
        let (mut drafts, mut part) = (Vec::new(), Vec::new());
        // Most pairs fail at a few lanes of each side, which are compared all at once.
        let lanes = self.sides[0].iter().rev().interleave(self.sides[1].iter().rev());
        let lanes: [usize; PROBES] =
            lanes.copied().cycle().next_array().expect("there are samples");
        let cheap = cheap.min(exprs.len());
        let columns = lanes.map(|lane| (0..cheap).map(|b| exprs.row(b)[lane]).collect_vec());
        let mut seen = vec![0; cheap];
        for a in fresh {
            let row = exprs.row(a);
            for (side, op) in [(1, Op::Eq), (0, Op::Ne)] {
                let (equal, unequal) = (&self.sides[side], &self.sides[1 - side]);
                part.clear();
                part.extend(equal.iter().map(|&lane| row[lane]));
                let Some(&first) = part.first() else { continue };
                let (count, alike) = self.alike[side].entry(digest(&part)).or_default();
                let differs =
                    |b: &&u32| unequal.iter().all(|&at| exprs.row(**b as usize)[at] != row[at]);
                drafts.extend(
                    alike[..usize::from(*count)]
                        .iter()
                        .find(differs)
                        .map(|&b| compared(exprs, a, op, b as usize)),
                );
                if let Some(free) = alike.get_mut(usize::from(*count)) {
                    (*free, *count) = (a as u32, *count + 1);
                }
                // One residue, or with a modulus of 0 one number.
                let step = |all, &value: &i32| {
                    Some(gcd((value - first).abs().into(), all)).filter(|&m| m != 1)
                };
                let Some(modulus) = part.iter().try_fold(0, step) else { continue };
                let reduce =
                    |value: i32| Op::Mod.small(value.into(), modulus).unwrap_or(value.into());
                if unequal.iter().all(|&lane| reduce(row[lane]) != reduce(first)) {
                    let reduced =
                        if modulus == 0 { exprs.expr(a) } else { exprs.expr(a) % modulus };
                    drafts.push((exprs.cost(a) + 3, reduced.op(op, reduce(first))));
                }
            }
            seen.fill(0);
            for (&lane, column) in lanes.iter().zip(&columns) {
                probe(row[lane], column, target[lane], &mut seen);
            }
            for b in seen.iter().take(a).positions(|&seen| seen != NO_ORDER) {
                drafts.extend(order(row, exprs.row(b), target).map(|op| compared(exprs, a, op, b)));
            }
            for (b, factor) in
                (0..a.min(cheap)).filter(|_| a < MOST_BOUNDED).cartesian_product([1, 2])
            {
                let Some((op, shift)) = bound(row, exprs.row(b), factor, target) else { continue };
                let limit = int(factor) * exprs.expr(b) + shift;
                drafts.push((
                    exprs.cost(a) + exprs.cost(b) + 3 + factor as usize,
                    exprs.expr(a).op(op, limit),
                ));
            }
            if drafts.len() > MOST {
                break;
            }
        }
        drafts
    }
}

/// The inequality and the constant c with which `a` against `factor * b + c` holds exactly where
/// the target is 1. The samples must fix c.
fn bound(a: &[i32], b: &[i32], factor: i64, target: &[i32]) -> Option<(Op, i64)> {
    let mut spans = [(i64::MAX, i64::MIN); 2];
    for ((&a, &b), &holds) in a.iter().zip(b).zip(target) {
        let (excess, (low, high)) =
            (i64::from(a) - factor * i64::from(b), &mut spans[holds as usize & 1]);
        (*low, *high) = (excess.min(*low), excess.max(*high));
        if spans[0].0 <= spans[1].1 && spans[1].0 <= spans[0].1 {
            return None;
        }
    }
    let [no, yes] = spans;
    [(Op::Le, yes.1, no.0 - 1), (Op::Gt, no.1, yes.0 - 1)]
        .into_iter()
        .find(|at| at.1 == at.2)
        .map(|at| (at.0, at.1))
}

/// A comparison, with a constant on its right.
fn compared(exprs: &Enumerator, a: usize, op: Op, b: usize) -> Draft {
    let swaps = exprs.expr(a).as_int().is_some() && matches!(op, Op::Eq | Op::Ne);
    if swaps { joined(exprs, b, op, a) } else { joined(exprs, a, op, b) }
}

/// Rules out, for each of some rows, the inequalities that fail at one lane.
fn probe(own: i32, others: &[i32], holds: i32, seen: &mut [i32]) {
    let wanted = if holds == 1 { NO_ORDER } else { 0 };
    for (seen, &other) in seen.iter_mut().zip(others) {
        *seen |= (-i32::from(own < other) & 0b1001)
            ^ (-i32::from(own > other) & 0b0110)
            ^ 0b1010
            ^ wanted;
    }
}

/// The inequality between two rows that holds exactly where the target is 1.
fn order(a: &[i32], b: &[i32], target: &[i32]) -> Option<Op> {
    let mut possible = 0b1111;
    for ((a, b), &holds) in a.iter().zip(b).zip(target) {
        let seen =
            u8::from(a < b) | u8::from(a <= b) << 1 | u8::from(a > b) << 2 | u8::from(a >= b) << 3;
        possible &= if holds == 1 { seen } else { !seen };
        if possible == 0 {
            return None;
        }
    }
    Some([Op::Lt, Op::Le, Op::Gt, Op::Ge][possible.trailing_zeros() as usize])
}

/// Whether the target is a function of `row`, which repeats often enough for that to tell.
pub fn is_key(row: &[i32], target: &[i32]) -> bool {
    let (mut slots, mut repeats) = ([None; 256], 0);
    for (&key, &value) in row.iter().zip(target) {
        match slots[key as u8 as usize].replace((key, value)) {
            Some((other, known)) if other == key && known != value => return false,
            Some((other, _)) if other == key => repeats += 1,
            _ => {}
        }
    }
    5 * repeats >= row.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_probe_passes_just_the_rows_that_have_an_order() {
        let mut random = fastrand::Rng::with_seed(6);
        for _ in 0..20_000 {
            let [a, b, target] = [3, 3, 2].map(|end| [0; PROBES].map(|_| random.i32(0..end)));
            let mut seen = [0];
            (0..PROBES).for_each(|at| probe(a[at], &[b[at]], target[at], &mut seen));
            assert_eq!(seen != [NO_ORDER], order(&a, &b, &target).is_some());
        }
    }
}
