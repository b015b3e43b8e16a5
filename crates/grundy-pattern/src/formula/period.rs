//! The period that a formula on one number has, for every number.

use super::{Evaluator, Expr, Node, Op, gcd};

/// The longest stretch over which a formula is evaluated to show a period.
const MOST_EVALUATED: i64 = 1 << 21;

/// g(n + length) = g(n) + saltus for every n >= start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cycle {
    pub start: i64,
    pub length: i64,
    pub saltus: i64,
}

impl Cycle {
    const CONSTANT: Self = Self { start: 0, length: 1, saltus: 0 };

    /// The first number of the second turn.
    pub fn end(self) -> i64 {
        self.start + self.length
    }

    pub fn is_constant(self) -> bool {
        (self.length, self.saltus) == (1, 0)
    }

    fn times(self, turns: i64) -> Option<Self> {
        let length = self.length.checked_mul(turns).filter(|&length| length < 1 << 60)?;
        Some(Self { length, saltus: self.saltus.checked_mul(turns)?, ..self })
    }

    /// Both with one start and one length.
    fn aligned(self, other: Self) -> Option<[Self; 2]> {
        let (common, start) = (gcd(self.length, other.length), self.start.max(other.start));
        let both = [self.times(other.length / common)?, other.times(self.length / common)?];
        Some(both.map(|cycle| Self { start, ..cycle }))
    }

    /// The fewest turns that add a multiple of `modulus`.
    fn modulo(self, modulus: i64) -> Option<Self> {
        self.times(modulus / gcd(self.saltus.checked_abs()?, modulus))
    }

    /// The period of a function of two sequences, if neither grows.
    fn beside(self, other: Self) -> Option<Self> {
        self.aligned(other).filter(|both| both.iter().all(|at| at.saltus == 0)).map(|both| both[0])
    }
}

impl Expr {
    /// Whether this formula, free of parameters, obeys `cycle` for ever. It has some period by
    /// its form, and then so has g(n + length) - g(n), of which one turn is evaluated.
    pub fn has_cycle(&self, cycle: Cycle) -> bool {
        let Some(own) = self.cycle() else { return false };
        let end = own.start.max(cycle.start) + own.length;
        let mut evaluator = Evaluator::new(&[]);
        let mut rise = |n: i64| {
            let [a, b] = [n, n + cycle.length].map(|n| evaluator.at(self, &[n]).ok());
            b?.checked_sub(a?)
        };
        end - cycle.start <= MOST_EVALUATED
            && (cycle.start..end).all(|n| rise(n) == Some(cycle.saltus))
    }

    /// A period, not always the least, that this formula has by its form alone.
    pub fn cycle(&self) -> Option<Cycle> {
        let is_heap = |expr: &Expr| expr.node == Node::Arg(0);
        let settled =
            |last: i64| (last < 1 << 62).then(|| Cycle { start: last + 1, ..Cycle::CONSTANT });
        match (&self.node, &self.children[..]) {
            (Node::Arg(_), _) => Some(Cycle { saltus: 1, ..Cycle::CONSTANT }),
            (Node::Routine(_), _) => Some(Cycle::CONSTANT),
            (Node::Op(op @ (Op::Add | Op::Sub)), [a, b]) => {
                let [a, b] = a.cycle()?.aligned(b.cycle()?)?;
                Some(Cycle { saltus: op.small(a.saltus, b.saltus)?, ..a })
            }
            (Node::Op(Op::Mul), [a, b]) if let Some(factor) = a.as_int().or(b.as_int()) => {
                let cycle = if a.as_int().is_some() { b } else { a }.cycle()?;
                Some(Cycle { saltus: cycle.saltus.checked_mul(factor)?, ..cycle })
            }
            (Node::Op(op @ (Op::Div | Op::Mod | Op::And | Op::Or | Op::Xor)), [a, b])
                if let Some(by @ 1..0x4000_0000_0000_0000) = b.as_int() =>
            {
                let modulus = if matches!(op, Op::Div | Op::Mod) { by } else { 2 << by.ilog2() };
                let cycle = a.cycle()?.modulo(modulus)?;
                let saltus = match op {
                    Op::Div => cycle.saltus / by,
                    Op::Mod | Op::And => 0,
                    _ => cycle.saltus,
                };
                Some(Cycle { saltus, ..cycle })
            }
            (Node::Op(op), [a, b]) if op.opposite().is_some() && (is_heap(a) || is_heap(b)) => {
                settled(a.as_int().or(b.as_int())?)
            }
            (Node::Among(members), [heap]) if is_heap(heap) => settled(*members.last()?),
            (Node::If, [test, then, otherwise]) => {
                let turns = test.cycle()?;
                if turns.is_constant() {
                    let holds = Evaluator::new(&[]).at(test, &[turns.start.max(0)]).ok()? == 1;
                    return Some(if holds { then } else { otherwise }.cycle()?.aligned(turns)?[0]);
                }
                let [a, b] = then.cycle()?.aligned(otherwise.cycle()?)?;
                Some(a.aligned(turns).filter(|_| a == b)?[0])
            }
            (_, children) => {
                children.iter().try_fold(Cycle::CONSTANT, |all, child| all.beside(child.cycle()?))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formula::{Func, arg, int};

    #[test]
    fn a_period_is_shown_only_where_it_holds_for_ever() {
        let (n, four) = (arg(0), |saltus| Cycle { start: 3, length: 4, saltus });
        let late = |bound: i64| n.clone().op(Op::Lt, bound).choose(&n % 2, &n % 4);
        assert!(((&n + 1) % 4 / 2).has_cycle(four(0)));
        assert!(late(3).has_cycle(four(0)));
        assert!((&n + (&n % 4).index(&[-1, 0, 0, 1])).has_cycle(four(4)));
        assert!((int(3) * (&n ^ 1) / 2).has_cycle(four(6)));
        for other in [late(1000), &n % 8, &n % 99, &n / 1000, n.clone().apply(Func::BitLength)] {
            assert!(!other.has_cycle(four(0)), "{other:?}");
        }
    }

    #[test]
    fn the_period_of_a_form_is_a_period_of_its_values() {
        let mut random = fastrand::Rng::with_seed(6);
        let ops = [Op::Add, Op::Sub, Op::Mul, Op::Div, Op::Mod, Op::And, Op::Or, Op::Xor, Op::Min];
        let mut shown = 0;
        for _ in 0..2000 {
            let mut parts = vec![arg(0), int(random.i64(1..9)), int(random.i64(1..9))];
            for _ in 0..4 {
                let [a, b, c] = [(); 3].map(|()| parts[random.usize(..parts.len())].clone());
                parts.push(match random.choice(ops).filter(|_| random.u8(..5) > 0) {
                    Some(op) => a.op(op, b),
                    None => a.op(Op::Lt, random.i64(0..9)).choose(b, c),
                });
            }
            let expr = &parts[parts.len() - 1];
            let Some(Cycle { start, length, saltus }) = expr.cycle() else { continue };
            let at = |n: i64| Evaluator::new(&[]).at(expr, &[n]);
            for n in start..start + 50 {
                assert_eq!(
                    at(n + 1001 * length),
                    at(n).map(|value| value + 1001 * saltus),
                    "{expr:?}"
                );
            }
            shown += usize::from(length > 1);
        }
        assert!(shown > 50, "{shown}");
    }
}
