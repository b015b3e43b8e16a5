//! The period that a formula on one number has, for every number.

use grundy_core::Period;

use super::{Evaluator, Expr, Node, Op, gcd};

/// The longest stretch over which a formula is evaluated to show a period.
const MOST_EVALUATED: i64 = 1 << 21;

const CONSTANT: Period<i64> = Period { length: 1, preperiod: 0, saltus: 0 };

fn times(period: Period<i64>, turns: i64) -> Option<Period<i64>> {
    let length = period.length.checked_mul(turns).filter(|&length| length < 1 << 60)?;
    Some(Period { length, saltus: period.saltus.checked_mul(turns)?, ..period })
}

/// Both with one preperiod and one length.
fn aligned(a: Period<i64>, b: Period<i64>) -> Option<[Period<i64>; 2]> {
    let (common, preperiod) = (gcd(a.length, b.length), a.preperiod.max(b.preperiod));
    let both = [times(a, b.length / common)?, times(b, a.length / common)?];
    Some(both.map(|period| Period { preperiod, ..period }))
}

impl Expr {
    /// Whether this formula, free of parameters, obeys `period` for ever. It has some period by
    /// its form, and then so has g(n + length) - g(n), of which one turn is evaluated.
    pub fn has_period(&self, period: Period<i64>) -> bool {
        let Some(own) = self.period() else { return false };
        let end = own.preperiod.max(period.preperiod) + own.length;
        let mut evaluator = Evaluator::new(&[]);
        let mut rise = |n: i64| {
            let [a, b] = [n, n + period.length].map(|n| evaluator.at(self, &[n]).ok());
            b?.checked_sub(a?)
        };
        end - period.preperiod <= MOST_EVALUATED
            && (period.preperiod..end).all(|n| rise(n) == Some(period.saltus))
    }

    /// A period, not always the least, that this formula has by its form alone.
    pub fn period(&self) -> Option<Period<i64>> {
        let is_heap = |expr: &Expr| expr.node == Node::Arg(0);
        let settled =
            |last: i64| (last < 1 << 62).then(|| Period { preperiod: last + 1, ..CONSTANT });
        match (&self.node, &self.children[..]) {
            (Node::Arg(_), _) => Some(Period { saltus: 1, ..CONSTANT }),
            (Node::Routine(_), _) => Some(CONSTANT),
            (Node::Op(op @ (Op::Add | Op::Sub)), [a, b]) => {
                let [a, b] = aligned(a.period()?, b.period()?)?;
                Some(Period { saltus: op.small(a.saltus, b.saltus)?, ..a })
            }
            (Node::Op(Op::Mul), [a, b]) if let Some(factor) = a.as_int().or(b.as_int()) => {
                let period = if a.as_int().is_some() { b } else { a }.period()?;
                Some(Period { saltus: period.saltus.checked_mul(factor)?, ..period })
            }
            (Node::Op(op @ (Op::Div | Op::Mod | Op::And | Op::Or | Op::Xor)), [a, b])
                if let Some(by @ 1..0x4000_0000_0000_0000) = b.as_int() =>
            {
                let modulus = if matches!(op, Op::Div | Op::Mod) { by } else { 2 << by.ilog2() };
                // The fewest turns that add a multiple of the modulus.
                let own = a.period()?;
                let period = times(own, modulus / gcd(own.saltus.checked_abs()?, modulus))?;
                let saltus = match op {
                    Op::Div => period.saltus / by,
                    Op::Mod | Op::And => 0,
                    _ => period.saltus,
                };
                Some(Period { saltus, ..period })
            }
            (Node::Op(op), [a, b]) if op.opposite().is_some() && (is_heap(a) || is_heap(b)) => {
                settled(a.as_int().or(b.as_int())?)
            }
            (Node::Among(members), [heap]) if is_heap(heap) => settled(*members.last()?),
            (Node::If, [test, then, otherwise]) => {
                let turns = test.period()?;
                if (turns.length, turns.saltus) == (1, 0) {
                    let holds = Evaluator::new(&[]).at(test, &[turns.preperiod.max(0)]).ok()? == 1;
                    let branch = if holds { then } else { otherwise };
                    return Some(aligned(branch.period()?, turns)?[0]);
                }
                let [a, b] = aligned(then.period()?, otherwise.period()?)?;
                Some(aligned(a, turns).filter(|_| a == b)?[0])
            }
            // Any function of sequences that do not grow has their common period.
            (_, children) => children.iter().try_fold(CONSTANT, |all, child| {
                Some(aligned(all, child.period().filter(|own| own.saltus == 0)?)?[0])
            }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formula::{Func, arg, int};

    #[test]
    fn a_period_is_shown_only_where_it_holds_for_ever() {
        let (n, four) = (arg(0), |saltus| Period { preperiod: 3, length: 4, saltus });
        let late = |bound: i64| n.clone().op(Op::Lt, bound).choose(&n % 2, &n % 4);
        assert!(((&n + 1) % 4 / 2).has_period(four(0)));
        assert!(late(3).has_period(four(0)));
        assert!((&n + (&n % 4).index(&[-1, 0, 0, 1])).has_period(four(4)));
        assert!((int(3) * (&n ^ 1) / 2).has_period(four(6)));
        for other in [late(1000), &n % 8, &n % 99, &n / 1000, n.clone().apply(Func::BitLength)] {
            assert!(!other.has_period(four(0)), "{other:?}");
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
            let Some(Period { preperiod: start, length, saltus }) = expr.period() else { continue };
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
