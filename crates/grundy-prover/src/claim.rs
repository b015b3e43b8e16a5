//! Proves or refutes a formula that is written in the language of rule files.
//!
//! The formula is the first candidate for a solution, and else one is learnt. Either way, the
//! last step compares the formula with the solution at every position that it claims.

mod stated;
#[cfg(test)]
mod tests;

use std::rc::Rc;

use grundy_core::logic::{Formula, Op, Syntax, Term, Translation, Unknowns, Var};
use grundy_core::{
    Budget, Covers, Error, IBig, Ordered, Result, Solved, ValuedOptions, text, within_reach,
};
use itertools::Itertools;

use self::stated::Stated;
use crate::decide::{Decider, beatty_form};
use crate::prover::allowed;
use crate::rules::{numeration_of, terms};
use crate::{Numeration, Prover, Solution};

/// The work for all values of the parameters.
const GENERAL_WORK: u64 = 400_000_000;

/// A function of the typed numbers. Its assertions say which positions it claims.
pub struct Claim<'a> {
    pub covers: Covers,
    pub translate: Box<Translate<'a>>,
}

type Translate<'a> = dyn Fn(Unknowns, &Budget) -> Result<Option<Translation>> + 'a;

pub enum Verdict {
    Proved(Proof),
    Refuted(Refutation),
}

/// Where a claim is wrong. Of an outcome, 0 stands for a loss and 1 for a win.
pub struct Refutation {
    pub position: Vec<IBig>,
    pub actual: IBig,
    /// What is known of the `options`.
    pub covers: Covers,
    pub options: ValuedOptions,
}

#[derive(Clone)]
pub struct Proof {
    /// It completes the words "proved by".
    pub method: String,
    pub argument: Vec<String>,
    /// Whether the claim has a value wherever `start` allows a position.
    pub is_total: bool,
    pub solution: Rc<Solution>,
}

/// The numeration in which these operations can be followed, if any.
pub fn numeration_for(operations: Vec<&Op>) -> Numeration {
    let root = operations
        .iter()
        .find_map(|op| if let Op::Isqrt(radicand) = op { beatty_form(radicand) } else { None });
    root.map_or_else(
        || numeration_of(operations.iter().copied()),
        |form| Numeration::Ostrowski(form.0),
    )
}

impl Prover {
    fn translated(&self, claim: &Claim, arguments: &[Var], budget: &Budget) -> Result<Translation> {
        let own = (claim.translate)(Unknowns { arguments, parameters: &self.parameters }, budget)?;
        own.ok_or_else(|| Error::limit("the prover does not follow the formula"))
    }

    /// The proof of a claim for all values of the symbolic parameters, and what it has to assume
    /// of them: that they are natural, or positive, or also in their present order.
    pub fn generalised(&self, claim: &Claim, budget: &Budget) -> Result<(Proof, Option<String>)> {
        let budget = &budget.allowing(GENERAL_WORK);
        let sorted = self.parameters.iter().ordered_by_key(|it| &it.1).collect_vec();
        let (names, vars) = (
            sorted.iter().map(|it| text::brief(&it.0)).collect_vec(),
            terms(sorted.iter().map(|it| it.2)),
        );
        let from = |least: i32| {
            let words = names.iter().map(|name| format!("{least} <= {name}")).join(" and ");
            (Formula::all(vars.iter().map(|it| it.at_least(least))), words)
        };
        let in_order =
            from(1).0 & Formula::all(vars.windows(2).map(|pair| pair[0].at_most(&pair[1])));
        let ordered = (vars.len() > 1).then(|| (in_order, format!("1 <= {}", names.join(" <= "))));
        let has_own = within_reach(self.rules_out_negatives(claim, budget))? == Some(true);
        for (index, (premise, words)) in (0..3).map(from).chain(ordered).enumerate() {
            if let Some(Verdict::Proved(proof)) = within_reach(self.check(claim, &premise, budget))?
            {
                return Ok((proof, Some(words).filter(|_| index > 0 || !has_own)));
            }
        }
        Err(Error::limit("the parameters cannot stay symbolic"))
    }

    /// Whether the claim's own assertions leave no parameter negative.
    fn rules_out_negatives(&self, claim: &Claim, budget: &Budget) -> Result<bool> {
        let own = allowed(&self.translated(claim, &self.typed, budget)?);
        let vars = self.parameters.iter().map(|it| it.2).collect_vec();
        let signed = vars.iter().map(|var| [Term::from(var), -Term::from(var) - 1]);
        let each = signed.multi_cartesian_product().skip(1).map(|it| own.substitute(&vars, &it));
        Decider::new(self.rules.numeration(), budget).holds(&!Formula::any(each))
    }

    /// The verdict on a claim, for all values of the symbolic parameters that meet `premise`.
    pub fn check(&self, claim: &Claim, premise: &Formula, budget: &Budget) -> Result<Verdict> {
        let own = self.translated(claim, &self.typed, budget)?;
        if !own.definitions.is_empty()
            && self.is_direct()
            && let Ok(solution) = self.by_theorem(budget)
            && let Some(theorem) = solution.theorem()
            && theorem.is_recurrence(&own, self.typed[0], claim.covers, budget)?
            && self.extent(&solution, &[0], budget)? == [0]
        {
            let (method, argument) = (solution.method(), solution.argument());
            return Ok(Verdict::Proved(Proof { method, argument, is_total: true, solution }));
        }
        Stated::new(self, claim, own, premise, budget)?.verdict(None)
    }

    /// The verdict on a claim, by comparing it with a solution that is proved already.
    pub fn check_against(
        &self,
        claim: &Claim,
        solution: Rc<Solution>,
        budget: &Budget,
    ) -> Result<Verdict> {
        if claim.covers == Covers::Value && solution.covers() != Covers::Value {
            return Err(Error::limit("only the outcomes are proved"));
        }
        let own = self.translated(claim, &self.typed, budget)?;
        Stated::new(self, claim, own, &Formula::Bool(true), budget)?.verdict(Some(solution))
    }
}
