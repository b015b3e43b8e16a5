//! Terms on machine integers, at many cells at once. They may wrap, so no proof relies on them.

use grundy_core::IBig;
use grundy_core::logic::{Formula, Op, Term, Var};

/// One number for each cell.
pub type Column = Vec<i64>;

/// Some cells, as the column of each variable.
pub struct Batch<'a> {
    pub vars: &'a [Var],
    pub axes: Vec<Column>,
}

pub fn small(number: &IBig) -> i64 {
    i64::try_from(number)
        .unwrap_or(if *number < IBig::ZERO { i64::MIN } else { i64::MAX })
        .clamp(-1 << 61, 1 << 61)
}

fn zip(mut a: Column, b: &[i64], op: impl Fn(i64, i64) -> i64) -> Column {
    a.iter_mut().zip(b).for_each(|(a, &b)| *a = op(*a, b));
    a
}

/// Each method gives `None` for what it does not follow, whatever the cells are.
impl Batch<'_> {
    fn constant(&self, value: i64) -> Column {
        vec![value; self.axes[0].len()]
    }

    pub fn term(&self, term: &Term) -> Option<Column> {
        let mut sum = self.constant(small(term.constant()));
        for (op, by) in term.summands() {
            let column = match op {
                Op::Var(var) => &self.axes[self.vars.iter().position(|it| it == var)?],
                Op::Div(a, b) => {
                    &zip(self.term(a)?, &self.term(b)?, |a, b| a.checked_div_euclid(b).unwrap_or(0))
                }
                Op::Mod(a, b) => {
                    &zip(self.term(a)?, &self.term(b)?, |a, b| a.checked_rem_euclid(b).unwrap_or(0))
                }
                Op::If(test, a, b) => {
                    let b = self.term(b)?;
                    let change = zip(self.term(a)?, &b, |a, b| a ^ b);
                    &zip(zip(change, &self.test(test)?, |x, holds| x & -holds), &b, |x, b| x ^ b)
                }
                _ => return None,
            };
            sum = match small(by) {
                1 => zip(sum, column, i64::wrapping_add),
                -1 => zip(sum, column, i64::wrapping_sub),
                by => zip(sum, column, |sum, x| sum.wrapping_add(x.wrapping_mul(by))),
            };
        }
        Some(sum)
    }

    /// `op` of one or more terms.
    pub fn fold(&self, terms: &[Term], op: impl Fn(i64, i64) -> i64) -> Option<Column> {
        let (first, others) = terms.split_first()?;
        others.iter().try_fold(self.term(first)?, |all, it| Some(zip(all, &self.term(it)?, &op)))
    }

    /// 1 where it holds, and else 0.
    pub fn test(&self, formula: &Formula) -> Option<Column> {
        Some(match formula {
            &Formula::Bool(truth) => self.constant(truth.into()),
            Formula::Zero(term) => self.term(term)?.into_iter().map(|x| (x == 0).into()).collect(),
            Formula::Natural(it) => self.term(it)?.into_iter().map(|x| (x >= 0).into()).collect(),
            Formula::Not(inner) => self.test(inner)?.into_iter().map(|x| x ^ 1).collect(),
            Formula::All(all) => all.iter().try_fold(self.constant(1), |all, it| {
                Some(zip(all, &self.test(it)?, |a, b| a & b))
            })?,
            Formula::Any(any) => any.iter().try_fold(self.constant(0), |any, it| {
                Some(zip(any, &self.test(it)?, |a, b| a | b))
            })?,
            Formula::Exists(..) => return None,
        })
    }
}
