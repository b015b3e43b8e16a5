//! Sentences with a square root, a count of digits or a quotient by an unknown.
//!
//! Each of these rises with its argument, by at most 1 a step. It becomes a variable of which only
//! such facts are kept, so a sentence that then holds is true. One that does not may be true too.

use grundy_core::logic::{Formula, Op, Syntax, Term, Var};
use grundy_core::{Ordered, Result};
use itertools::Itertools;

use super::Setting;
use crate::decide::Decider;

/// Whether `sentence` follows from `premise`. Their free variables are among `free`.
pub fn follows(
    premise: &Formula,
    sentence: &Formula,
    free: &[Var],
    decider: &mut Decider,
) -> Result<bool> {
    let is_free = |op: &Op| {
        let whole = Term::from(op.clone());
        whole.operations().into_iter().all(|op| !matches!(op, Op::Var(var) if !free.contains(var)))
    };
    // Each with its argument, the least argument that gives 1, and its value, which may be -1.
    let mut rising = Vec::new();
    for op in sentence.operations().into_iter().unique().filter(|op| is_free(op)) {
        match op {
            Op::Isqrt(x) | Op::Digits(_, x) => {
                rising.push((op, x, Term::from(1), Term::from(Var::fresh())))
            }
            Op::Div(x, by) if by.as_constant().is_none() => {
                rising.push((op, x, by.clone(), Term::from(Var::fresh()) - 1))
            }
            _ => {}
        }
    }
    let (mut facts, mut needed) = (Formula::Bool(true), Formula::Bool(true));
    for (op, x, unit, value) in &rising {
        let is_quotient = matches!(op, Op::Div(..));
        needed = needed & (Formula::Bool(!is_quotient) | (unit.at_least(1) & x.at_least(-unit)));
        let natural =
            value.at_least(0) & value.at_most(*x) & !value.at_least(1).differs(&x.at_least(unit));
        facts = facts
            & ((x.at_least(0) & natural) | (x.below(0) & value.equals(-i32::from(is_quotient))));
    }
    for [(a, x, _, p), (b, y, _, q)] in rising.iter().permutations(2).map(|pair| [pair[0], pair[1]])
    {
        let are_alike = match (a, b) {
            (Op::Div(_, m), Op::Div(_, n)) => m == n,
            (Op::Digits(m, _), Op::Digits(n, _)) => m == n,
            _ => matches!((a, b), (Op::Isqrt(_), Op::Isqrt(_))),
        };
        facts = facts
            & (Formula::Bool(!are_alike) | y.below(*x) | (p.at_most(q) & (q - p).at_most(*y - *x)));
    }
    // The facts of a quotient need its bounds, which therefore have to hold without them.
    let plain = |it: &Formula| {
        it.rewrite(&mut |op| rising.iter().find(|it| it.0 == op).map(|it| it.3.clone()))
    };
    Ok(decider.holds(&premise.implies(needed))?
        && decider.holds(&plain(&(premise.clone() & facts).implies(sentence.clone())))?)
}

impl Setting<'_> {
    /// Whether a sentence in the state, the constants and some `more` variables always holds.
    pub(super) fn holds(
        &self,
        sentence: &Formula,
        more: &[Var],
        decider: &mut Decider,
    ) -> Result<bool> {
        follows(
            &self.premise,
            sentence,
            &[&self.rules.vars, &self.constants, more].concat(),
            decider,
        )
    }
}

/// The same function, without the choices that make no difference.
pub fn simplified(setting: &Setting, mut term: Term, decider: &mut Decider) -> Result<Term> {
    'shorter: loop {
        let tests = term
            .operations()
            .into_iter()
            .filter_map(|op| if let Op::If(test, ..) = op { Some(test) } else { None });
        let sides = tests
            .unique()
            .cartesian_product([true, false])
            .map(|(test, holds)| term.assuming(test, holds));
        for shorter in sides.ordered_by_key(|it| it.operations().len()) {
            if setting.holds(&shorter.equals(&term), &[], decider)? {
                term = shorter;
                continue 'shorter;
            }
        }
        return Ok(term);
    }
}
