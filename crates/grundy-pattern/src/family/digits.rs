//! Recurrences on the digits in a small base, such as g(2n + 1) = g(n), and in n // k.

use itertools::Itertools;

use crate::exceptions::excepting;
use crate::formula::{Expr, Func, Node, Op, arg, int, recur, recurrence};
use crate::problem::{Problem, Series};

const MOST_CLAUSES: usize = 10;
const LARGEST_MODULUS: i64 = 32;
/// The fewest terms from which a clause is drawn.
const FEWEST_TERMS: i64 = 6;
/// The most values that a table from one value to the next may have.
const ALPHABET: usize = 8;

/// How a value follows from an earlier one, y, and from a count k.
#[derive(Clone)]
enum Link {
    /// factor * y + slope * k + shift.
    Linear {
        factor: i64,
        slope: i64,
        shift: i64,
    },
    Xor(i64),
    Lookup(Vec<i64>),
}

impl Link {
    /// Fits triples (k, y, value) with consecutive k. The value may grow `ratio`-fold.
    fn fit(terms: impl Iterator<Item = (i64, i64, i64)> + Clone, ratio: i64) -> Option<Self> {
        let mut two = terms.clone();
        let ((k, y, value), (_, next_y, next_value)) = (two.next()?, two.next()?);
        let linear = [1, -1].into_iter().chain(2..=ratio).filter_map(|factor| {
            let slope = next_value - value - factor * (next_y - y);
            let shift = value - factor * y - slope * k;
            // Values must stay linear in n, or they would outgrow the machine's integers.
            (factor < ratio || slope == 0).then_some(Self::Linear { factor, slope, shift })
        });
        let fits = |link: &Self| terms.clone().all(|(k, y, value)| link.apply(k, y) == Some(value));
        linear.chain([Self::Xor(y ^ value)]).find(fits).or_else(|| {
            let mut entries = [None; ALPHABET];
            for (_, y, value) in terms.clone() {
                if *entries.get_mut(usize::try_from(y).ok()?)?.get_or_insert(value) != value {
                    return None;
                }
            }
            let len = entries.iter().rposition(Option::is_some)? + 1;
            Some(Self::Lookup(entries[..len].iter().map(|at| at.unwrap_or(value)).collect()))
        })
    }

    fn apply(&self, k: i64, y: i64) -> Option<i64> {
        match self {
            Self::Linear { factor, slope, shift } => Some(factor * y + slope * k + shift),
            Self::Xor(mask) => Some(y ^ mask),
            Self::Lookup(entries) => entries.get(usize::try_from(y).ok()?).copied(),
        }
    }

    fn expr(&self, problem: &Problem, k: &Expr, y: Expr) -> Expr {
        if problem.is_test {
            let [no, yes] = [0, 1].map(|y| problem.constant(self.apply(0, y).unwrap_or(0)));
            return y.choose(yes, no);
        }
        match self {
            &Self::Linear { factor, slope, shift } if factor < 0 => {
                (int(slope) * k + shift).plus_times(factor, &y)
            }
            &Self::Linear { factor, slope, shift } => {
                (int(factor) * y).plus_times(slope, k) + shift
            }
            Self::Xor(mask) => y ^ *mask,
            Self::Lookup(entries) => {
                // A table with one odd entry also answers for values that were not seen.
                let others = |at: usize| [&entries[..at], &entries[at + 1..]].concat();
                let is_odd = |&at: &usize| {
                    others(at).iter().all_equal_value().is_ok_and(|&usual| usual != entries[at])
                };
                match (0..entries.len()).find(is_odd).filter(|_| entries.len() > 2) {
                    Some(at) => y.equals(at as i64).choose(entries[at], others(at)[0]),
                    None => y.index(entries),
                }
            }
        }
    }
}

/// g(modulus * k + residue), from k and from g(stride * k + offset).
struct Clause {
    modulus: i64,
    residue: i64,
    stride: i64,
    offset: i64,
    link: Link,
}

pub fn propose(problem: &Problem, series: Series) -> Vec<Expr> {
    let is_linear = (series.settled()..series.end()).all(|n| (0..=2 * n).contains(&series.at(n)));
    if !is_linear || series.first > 2 {
        return Vec::new();
    }
    let by_base = (2..=10).filter_map(|base| {
        let mut clauses = Vec::new();
        split(series, base, 1, 0, &mut clauses)?;
        let recurs = clauses.iter().any(|clause| clause.stride > 0);
        recurs.then(|| by_classes(problem, series, &clauses))
    });
    by_base.take(2).chain(shrinking(problem, series)).collect()
}

/// Explains each part of a residue class, and splits again those that have no clause.
fn split(
    series: Series,
    base: i64,
    modulus: i64,
    residue: i64,
    out: &mut Vec<Clause>,
) -> Option<()> {
    let finer = modulus * base;
    if finer > LARGEST_MODULUS || (series.end() - series.settled()) / finer < FEWEST_TERMS {
        return None;
    }
    for residue in (0..base).map(|digit| residue + digit * modulus) {
        match clause(series, base, finer, residue) {
            Some(clause) => out.push(clause),
            None => split(series, base, finer, residue, out)?,
        }
        if out.len() > MOST_CLAUSES {
            return None;
        }
    }
    Some(())
}

fn clause(series: Series, base: i64, modulus: i64, residue: i64) -> Option<Clause> {
    let counts = series.settled() / modulus + 2..(series.end() - 1 - residue) / modulus;
    let value = |k: i64| series.at(modulus * k + residue);
    let slope = value(counts.start + 1) - value(counts.start);
    let shift = value(counts.start) - slope * counts.start;
    if counts.clone().all(|k| value(k) == slope * k + shift) {
        let link = Link::Linear { factor: 0, slope, shift };
        return Some(Clause { modulus, residue, stride: 0, offset: 0, link });
    }
    let strides = std::iter::successors(Some(modulus / base), |&s| (s > 1).then_some(s / base));
    let coarser = strides.flat_map(|stride| {
        let offsets = [residue * stride / modulus].into_iter().chain(0..=stride).chain([-1]);
        offsets.map(move |offset| (stride, offset))
    });
    let earlier = (0..residue).rev().map(|offset| (modulus, offset));
    coarser.chain(earlier).find_map(|(stride, offset)| {
        let earlier = |k: i64| series.get(stride * k + offset).unwrap_or(-1);
        let link = Link::fit(counts.clone().map(|k| (k, earlier(k), value(k))), modulus / stride)?;
        Some(Clause { modulus, residue, stride, offset, link })
    })
}

fn by_classes(problem: &Problem, series: Series, clauses: &[Clause]) -> Expr {
    let (mut words, mut quoted, mut code) = (Vec::new(), Vec::new(), Vec::new());
    for &Clause { modulus, residue, stride, offset, ref link } in clauses {
        let side = |k: &Expr, earlier: Expr| link.expr(problem, k, recur(earlier));
        words.push("{} = {}");
        quoted.push(recur(int(modulus) * arg(0) + residue));
        quoted.push(side(&arg(0), int(stride) * arg(0) + offset));
        let k = arg(0) / modulus;
        let earlier = match stride {
            _ if stride == modulus => arg(0) - (residue - offset),
            1.. if offset == residue * stride / modulus => arg(0) / (modulus / stride),
            _ => int(stride) * &k + offset,
        };
        code.push(((arg(0) % modulus).equals(residue), side(&k, earlier)));
    }
    let (_, last) = code.pop().expect("a base has two digits");
    let result = code.into_iter().rev().fold(last, |rest, (test, then)| branch(test, then, rest));
    let follows = |n: i64| {
        let clause = clauses.iter().find(|clause| n % clause.modulus == clause.residue)?;
        let (k, is_base) = (n / clause.modulus, clause.stride == 0);
        let earlier = Some(clause.stride * k + clause.offset).filter(|&earlier| earlier < n);
        clause.link.apply(k, if is_base { 0 } else { series.get(earlier?)? })
    };
    with_start(problem, series, result, follows, (words.join(", "), quoted))
}

/// A condition that stays a statement of its own, even between truth values.
fn branch(test: Expr, then: Expr, otherwise: Expr) -> Expr {
    if then == otherwise { then } else { Node::If.of([test, then, otherwise]) }
}

/// g(n) from g((n + shift) // divisor), or from g(isqrt(n)).
fn shrinking(problem: &Problem, series: Series) -> Option<Expr> {
    let divisors = 2..=(series.values.len() as i64 / 16).min(120);
    let ways = divisors.flat_map(|d| [0, d - 1, -1, 1].map(|shift| Some((shift, d))));
    ways.chain([None]).find_map(|way| {
        let earlier = |n: i64| way.map_or(n.isqrt(), |(shift, d)| (n + shift).div_euclid(d));
        let start = series.settled().max(way.map_or(0, |(_, d)| 2 * d));
        let terms =
            (start..series.end()).map(|n| (0, series.get(earlier(n)).unwrap_or(-1), series.at(n)));
        let link = Link::fit(terms, 1).filter(|link| match link {
            Link::Linear { slope, .. } => *slope == 0,
            Link::Lookup(entries) => entries.iter().any(|&entry| entry != entries[0]),
            Link::Xor(_) => true,
        })?;
        let smaller = way.map_or(arg(0).apply(Func::Isqrt), |(shift, d)| (arg(0) + shift) / d);
        let result = link.expr(problem, &int(0), recur(smaller));
        let follows = |n: i64| link.apply(0, series.get(Some(earlier(n)).filter(|&m| m < n)?)?);
        let about = ("{} = {}".into(), vec![recur(arg(0)), result.clone()]);
        Some(with_start(problem, series, result, follows, about))
    })
}

/// Adds the base cases: the small n at which the recurrence does not give the value.
fn with_start(
    problem: &Problem,
    series: Series,
    result: Expr,
    follows: impl Fn(i64) -> Option<i64>,
    (mut words, mut quoted): (String, Vec<Expr>),
) -> Expr {
    let cells = (series.first..series.end().min(256)).map(|n| (n, series.at(n)));
    let mut start: Vec<(i64, i64)> =
        cells.filter(|&(n, value)| follows(n) != Some(value)).collect();
    // Below the first term there is nothing to get wrong, but the recurrence must still end.
    start.splice(..0, (0..series.first).map(|n| (n, series.values[0])));
    let end = start.last().map_or(0, |cell| cell.0 + 1);
    let result = if start.len() > 4 {
        let entries: Vec<i64> = (0..end).map(|n| series.get(n).unwrap_or(0)).collect();
        let (test, early) = (arg(0).op(Op::Lt, end), problem.lookup(arg(0), &entries));
        words += ", {} = {} for {}";
        quoted.extend([recur(arg(0)), early.clone(), test.clone()]);
        branch(test, early, result)
    } else {
        for &(n, value) in start.iter().filter(|cell| cell.0 >= series.first) {
            words += ", {} = {}";
            quoted.extend([recur(int(n)), problem.constant(value)]);
        }
        if problem.is_test {
            let guard = |rest, (n, value)| branch(arg(0).equals(n), problem.constant(value), rest);
            start.into_iter().rev().fold(result, guard)
        } else {
            excepting(problem, start.into_iter(), result)
        }
    };
    recurrence(result, (words, quoted))
}
