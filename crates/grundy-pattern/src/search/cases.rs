//! Formulas by cases: a few guarded results. A guard is a conjunction of simple tests, and for
//! outcomes a result is made of up to three tests too.

use std::cmp::Reverse;
use std::hash::BuildHasher;

use grundy_core::Order;
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::conditions::{self, LANES, Set, Test};
use super::enumerator::Enumerator;
use super::samples::Samples;
use crate::formula::{Expr, Node, Op, truth};
use crate::problem::{Problem, must_stop, rank};

/// The fewest samples that a guard must take.
const FEWEST_TAKEN: u32 = 3;
/// How many tests are tried as a guard by themselves, and how many in the results behind those.
const LONE_GUARDS: usize = 70;
const GUARDED_TESTS: usize = 3000;
/// The same for guards that take nearly all the samples.
const WIDE_GUARDS: usize = 400;
const WIDE_TESTS: usize = 1200;
/// How many tests are tried as the third of an XOR.
const THIRDS: usize = 150;
/// The work of looking at one test, and of making the tests of one expression.
const TEST_WORK: u64 = 25;
const EXPRESSION_WORK: u64 = 8000;

/// An expression with its cost, and the samples at which it holds or is right.
#[derive(Clone)]
pub struct Piece {
    cost: usize,
    pub expr: Expr,
    set: Set,
}

/// A guard, and what is right behind it.
pub type Clause = (Piece, Piece);

pub struct Learner<'a> {
    problem: &'a Problem<'a>,
    exprs: &'a Enumerator<'a>,
    all: Set,
    tests: Vec<Test>,
    /// The samples with each of the values 0 to 3.
    constants: [Set; 4],
    /// The enumerated expressions that are often right, with the samples at which they are.
    numbers: Vec<(usize, Set)>,
}

/// A test or its opposite.
#[derive(Clone, Copy)]
struct Literal<'a> {
    test: &'a Test,
    set: Set,
}

impl<'a> Learner<'a> {
    pub fn new(problem: &'a Problem, samples: &Samples, exprs: &'a Enumerator) -> Option<Self> {
        if must_stop(problem.budget, EXPRESSION_WORK * exprs.len() as u64) {
            return None;
        }
        let target = samples.target();
        let equal = |row: &[i32]| Set::of(&target, row, |a, b| a == b);
        let numbers =
            (0..exprs.len()).filter(|_| !problem.is_test).map(|at| (at, equal(exprs.row(at))));
        let numbers = numbers.filter(|at| at.1.len() > 8).collect();
        let (all, constants) = (equal(&target), [0, 1, 2, 3].map(|value| equal(&[value; LANES])));
        let tests = conditions::of(problem, samples, exprs, all);
        Some(Self { problem, exprs, all, tests, constants, numbers })
    }

    /// A formula with at most so many guards that fits the samples.
    pub fn formula(&self, guards: usize) -> Option<Expr> {
        self.cover(self.all, guards)
    }

    /// The clauses with which a formula might begin, the likeliest first. Those behind which only
    /// a few degenerate positions are left may have a longer guard.
    pub fn openings(&self) -> Vec<Clause> {
        let is_wide = |guard: &Literal| 8 * self.all.without(guard.set).len() <= self.all.len();
        let wide = self.literals(self.tests.len()).filter(is_wide).take(WIDE_GUARDS);
        let wide =
            wide.filter_map(|guard| Some((self.piece(guard), self.whole(guard.set, WIDE_TESTS)?)));
        let mut clauses = self.clauses(self.all).into_iter().chain(wide).collect_vec();
        clauses.order_by_key(|(guard, result)| Reverse(worth(guard.set, guard.cost + result.cost)));
        clauses
    }

    fn is_spent(&self, tests: usize) -> bool {
        must_stop(self.problem.budget, TEST_WORK * tests as u64)
    }

    fn literals(&self, count: usize) -> impl Iterator<Item = Literal<'_>> {
        (0..2 * count.min(self.tests.len())).map(|at| {
            let test = &self.tests[at / 2];
            Literal { test, set: if at % 2 == 0 { test.set } else { self.all ^ test.set } }
        })
    }

    fn piece(&self, Literal { test, set }: Literal) -> Piece {
        let expr = test.expr(self.exprs);
        Piece { cost: test.cost, expr: if set == test.set { expr } else { !expr }, set }
    }

    fn constant(&self, value: usize) -> Piece {
        Piece { cost: 0, expr: self.problem.constant(value as i64), set: self.constants[value] }
    }

    fn number(&self, &(at, set): &(usize, Set)) -> Piece {
        Piece {
            cost: self.exprs.cost(at) + self.exprs.obscurity(at),
            expr: self.exprs.expr(at),
            set,
        }
    }

    fn cover(&self, open: Set, guards: usize) -> Option<Expr> {
        let whole = self.whole(open, self.tests.len());
        if guards == 0 || whole.as_ref().is_some_and(|whole| whole.cost <= 9 || open != self.all) {
            return whole.map(|whole| whole.expr);
        }
        // A lone guard is cheap to follow up, so more of them are.
        let width = if guards == 1 && open == self.all { 10 } else { guards.max(2) };
        let formulas = self.clauses(open).into_iter().take(width).filter_map(|(guard, result)| {
            // A guard that takes little is noise, unless it is the last.
            let further = if 12 * guard.set.len() >= open.len() { guards - 1 } else { 0 };
            let rest = self.cover(open.without(guard.set), further)?;
            Some(guard.expr.choose(result.expr, rest))
        });
        whole.map(|whole| whole.expr).into_iter().chain(formulas).min_by_key(rank)
    }

    fn clauses(&self, open: Set) -> Vec<Clause> {
        let mut likely: Vec<Piece> = if self.problem.is_test {
            let agreeing = |at: Literal<'_>| self.all ^ at.set ^ self.constants[1];
            let mut each: Vec<_> = self.literals(GUARDED_TESTS).collect();
            each.order_by_key(|&at| Reverse(worth(agreeing(at) & open, at.test.cost)));
            each.iter().take(2).map(|&at| Piece { set: agreeing(at), ..self.piece(at) }).collect()
        } else {
            let mut each: Vec<_> = self.numbers.iter().collect();
            each.order_by_key(|at| Reverse(worth(at.1 & open, self.exprs.cost(at.0))));
            each.into_iter().take(4).map(|at| self.number(at)).collect()
        };
        likely.extend((0..4).map(|value| self.constant(value)));
        let guarded = |result: Piece| Some((self.guard(open, result.set)?, result));
        let mut clauses: Vec<Clause> = likely.into_iter().filter_map(guarded).collect();
        let mut sides = vec![open];
        for guard in self.literals(self.tests.len()) {
            let side = guard.set & open;
            if side.len() >= FEWEST_TAKEN && !sides.contains(&side) {
                sides.push(side);
                let result = self.whole(side, GUARDED_TESTS);
                clauses.extend(
                    result.map(|result| (Piece { set: side, ..self.piece(guard) }, result)),
                );
            }
            if sides.len() > 2 * LONE_GUARDS {
                break;
            }
        }
        clauses.order_by_key(|(guard, result)| Reverse(worth(guard.set, guard.cost + result.cost)));
        clauses.dedup_by_key(|(guard, _)| guard.set);
        clauses
    }

    /// The cheapest result that is right at all of `open`, from the first `count` tests.
    fn whole(&self, open: Set, count: usize) -> Option<Piece> {
        let covers = |set: Set| open.without(set).is_empty();
        if let Some(value) = self.constants.iter().position(|&set| covers(set)) {
            return Some(self.constant(value));
        }
        let covering = self.numbers.iter().filter(|at| covers(at.1)).take(8);
        let number = covering.map(|at| self.number(at)).min_by_key(|piece| piece.cost);
        if self.is_spent(self.numbers.len() / 4) || number.as_ref().is_some_and(|at| at.cost <= 4) {
            return number;
        }
        let both = |&[a, b]: &[usize; 2]| covers(self.constants[a] ^ self.constants[b]);
        let two = (0..4).array_combinations().find(both).and_then(|[low, high]| {
            let [first, second] = if self.problem.is_test { [high, low] } else { [low, high] };
            let test =
                self.test(self.constants[first] & open, self.constants[second] & open, count)?;
            Some(Piece {
                expr: test.expr.choose(self.constant(first).expr, self.constant(second).expr),
                ..test
            })
        });
        two.into_iter().chain(number).min_by_key(|piece| piece.cost)
    }

    /// The cheapest test that tells `yes` from `no`.
    fn test(&self, yes: Set, no: Set, count: usize) -> Option<Piece> {
        let count = count.min(self.tests.len());
        let open = yes ^ no;
        // So many bits are needed to name the rarer samples. A longer result fits by chance.
        let rarer = no.len().min(yes.len());
        let most = (rarer * (open.len() / rarer).ilog2() + rarer).saturating_sub(6) as usize / 3;
        if most < 2 || self.is_spent(3 * count) {
            return None;
        }
        let either =
            self.conjunction(no, yes, count).map(|at| Piece { expr: negated(at.expr), ..at });
        let found = self.conjunction(yes, no, count).into_iter().chain(either);
        let found = found.chain(self.parity(open, yes, count)).min_by_key(|piece| piece.cost);
        found.filter(|piece| piece.cost <= most)
    }

    /// One test or two that all hold on `inside`, and never together on `outside`.
    fn conjunction(&self, inside: Set, outside: Set, count: usize) -> Option<Piece> {
        let holding = self.literals(count).filter(|at| inside.without(at.set).is_empty());
        let holding: Vec<Literal> =
            holding.filter(|at| at.set & outside != outside).take(1500).collect();
        let mut best: Option<(usize, Literal, Option<Literal>)> = None;
        // One of the two must rule out half.
        let strong = holding.iter().filter(|at| 2 * (at.set & outside).len() <= outside.len());
        for &first in strong.take(60) {
            let rest = first.set & outside;
            let second = holding.iter().find(|at| !rest.is_empty() && (at.set & rest).is_empty());
            let cost = first.test.cost + second.map_or(0, |at| at.test.cost + 1);
            if (rest.is_empty() || second.is_some()) && best.is_none_or(|best| cost < best.0) {
                best = Some((cost, first, second.copied()));
            }
        }
        let (cost, first, second) = best?;
        let mut both: Vec<Literal> = [first].into_iter().chain(second).collect();
        both.order_by_key(|at| std::ptr::from_ref(at.test));
        let expr = both.into_iter().fold(truth(true), |all, at| all.and(self.piece(at).expr));
        Some(Piece { cost, expr, set: inside })
    }

    /// Two tests, or among all the tests three, whose XOR holds at exactly `yes` within `open`.
    fn parity(&self, open: Set, yes: Set, count: usize) -> Option<Piece> {
        let (tests, flip) = (&self.tests[..count], open.digest());
        let digests: Vec<u64> = tests.iter().map(|test| (test.set & open).digest()).collect();
        // A test and its opposite share a key.
        let key = |digest: u64| digest.min(digest ^ flip);
        let by_key: FxHashMap<u64, usize> =
            digests.iter().enumerate().rev().map(|(at, &digest)| (key(digest), at)).collect();
        // Nearly every look is in vain, and a bit for each key's hash tells so sooner.
        let (place, mut known) =
            (|key: u64| (FxBuildHasher.hash_one(key) % (1 << 18)) as usize, vec![0u64; 1 << 12]);
        by_key.keys().map(|&key| place(key)).for_each(|at| known[at / 64] |= 1 << (at % 64));
        let find = |key: u64| {
            (known[place(key) / 64] >> (place(key) % 64) & 1 == 1).then(|| by_key.get(&key))?
        };
        let cost = |places: &Vec<usize>| places.iter().map(|&at| tests[at].cost + 2).sum::<usize>();
        let total =
            |places: &Vec<usize>| places.iter().fold(yes, |all, &at| all ^ tests[at].set & open);
        let best = |third: Option<usize>| {
            let wanted = yes.digest() ^ third.map_or(0, |at| digests[at]);
            let pairs = (0..count).filter_map(|a| Some((a, *find(key(wanted ^ digests[a]))?)));
            let all = pairs.take(20).map(|(a, b)| third.into_iter().chain([a, b]).collect());
            all.filter(|places| total(places).is_empty() || total(places) == open).min_by_key(cost)
        };
        let thirds = (0..count.min(if open == self.all { THIRDS } else { THIRDS / 30 }))
            .take_while(|_| count == self.tests.len() && !self.is_spent(count / 3));
        let places =
            best(None).or_else(|| thirds.filter_map(|third| best(Some(third))).min_by_key(cost))?;
        let mut each = places.iter().map(|&at| tests[at].expr(self.exprs));
        let (last, others) = (each.next_back()?, each.reduce(|a, b| a.op(Op::Ne, b))?);
        let expr = others.op(if total(&places).is_empty() { Op::Ne } else { Op::Eq }, last);
        Some(Piece { cost: cost(&places) - 2, expr, set: open })
    }

    /// The best conjunction of up to three tests that takes only open samples that are `right`.
    fn guard(&self, open: Set, right: Set) -> Option<Piece> {
        if (open & right).len() < FEWEST_TAKEN || self.is_spent(12 * GUARDED_TESTS) {
            return None;
        }
        let joined = |start: &Piece, test: Literal, set: Set| {
            let Piece { cost, expr, .. } = self.piece(test);
            Piece { cost: start.cost + cost + 1, expr: start.expr.clone().and(expr), set }
        };
        let mut beam = vec![Piece { cost: 0, expr: truth(true), set: open }];
        let mut best: Option<Piece> = None;
        for width in [6, 2, 0] {
            let mut impure = Vec::new();
            for start in &beam {
                let (rights, wrongs) = (start.set & right, start.set.without(right));
                let (most, worst) = (rights.len(), wrongs.len());
                for test in self.literals(if start.cost == 0 { usize::MAX } else { GUARDED_TESTS })
                {
                    let cost = start.cost + test.test.cost + 1;
                    if (wrongs & test.set).is_empty() {
                        let set = rights & test.set;
                        let better = |best: &Piece| worth(set, cost) > worth(best.set, best.cost);
                        if set.len() >= FEWEST_TAKEN && best.as_ref().is_none_or(better) {
                            best = Some(joined(start, test, set));
                        }
                    } else if width > 0 {
                        // Many samples, and a smaller part of them wrong than before.
                        let (good, bad) = ((rights & test.set).len(), (wrongs & test.set).len());
                        if good * worst > bad * most {
                            let merit = u64::from(good).pow(3) * 4096
                                / (u64::from(good + bad).pow(2) * (cost as u64 + 40));
                            impure.push((Reverse(merit), start, test));
                        }
                    }
                }
            }
            if impure.len() > width {
                impure.select_nth_unstable_by_key(width, |at| at.0);
                impure.truncate(width);
            }
            beam = impure
                .into_iter()
                .map(|(_, start, test)| joined(start, test, start.set & test.set))
                .collect();
        }
        best
    }
}

/// The opposite of a test or of two, by De Morgan's law.
fn negated(expr: Expr) -> Expr {
    match expr.node {
        Node::Op(Op::Both) => {
            expr.children.into_iter().fold(truth(false), |any, test| any.op(Op::Either, !test))
        }
        _ => !expr,
    }
}

/// A longer piece must take more samples to be preferred.
fn worth(set: Set, cost: usize) -> u32 {
    set.len() * 1000 / (cost as u32 + 16)
}
