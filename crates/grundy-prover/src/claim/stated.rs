//! The steps from a claim to its verdict.

use std::collections::BTreeMap;
use std::rc::Rc;

use dashu_int::ops::UnsignedAbs;
use grundy_core::logic::{Formula, Op, Syntax, Term, Translation, Var};
use grundy_core::{
    Budget, Covers, Error, IBig, Nimber, Position, Result, Solved, ValuedOptions, within_reach,
};
use itertools::Itertools;

use super::{Claim, Proof, Refutation, Verdict, numeration_for};
use crate::decide::{Decider, Function};
use crate::division::{Residues, divides_by_unknown};
use crate::induction::Candidate;
use crate::prover::allowed;
use crate::recursion::Resolved;
use crate::rules::{TRIAL_STEPS, operations, terms};
use crate::solution::Law;
use crate::system::{System, leak};
use crate::{Effort, Numeration, Prover, Solution};

/// So many positions of each case of a claim are tried one by one.
const WITNESSES: usize = 4;
/// No table reaches a constant of this size.
const LARGE: u32 = 1 << 20;

/// A claim as logic, in the typed variables.
pub struct Stated<'a> {
    prover: &'a Prover,
    claim: &'a Claim<'a>,
    own: Translation,
    recursion: Option<Resolved>,
    numeration: Numeration,
    premise: Formula,
    /// The positions that it speaks of.
    claimed: Formula,
    budget: &'a Budget,
}

/// A guess at what `term` is while its `vars` stay far below its large constants.
fn on_small_numbers(term: &Term, vars: &[Var]) -> Term {
    let is_large = |term: &Term| term.constant().unsigned_abs() >= LARGE.into();
    term.rewrite(&mut |op| match op {
        Op::Div(_, by) if is_large(by) => Some(0.into()),
        Op::Mod(number, by) if is_large(by) => Some(on_small_numbers(number, vars)),
        Op::If(test, yes, no) => {
            let mut has_changed = false;
            let small = test.map_atoms(&mut |atom| match atom {
                Formula::Zero(it) | Formula::Natural(it)
                    if is_large(it) && vars.iter().any(|&var| it.mentions(var)) =>
                {
                    has_changed = true;
                    atom.substitute(vars, &terms(vars.iter().map(|_| 1)))
                }
                _ => atom.clone(),
            });
            has_changed.then(|| on_small_numbers(&small.choose(yes, no), vars))
        }
        _ => None,
    })
}

impl<'a> Stated<'a> {
    pub fn new(
        prover: &'a Prover,
        claim: &'a Claim,
        own: Translation,
        premise: &Formula,
        budget: &'a Budget,
    ) -> Result<Self> {
        let recursion = Resolved::of(&own, budget)?;
        let all = [&own, &prover.rules.moves, &prover.start].map(operations).concat();
        let numeration = recursion.as_ref().map_or_else(|| numeration_for(all), |it| it.numeration);
        // An assertion may rest on a call that the automaton does not speak of.
        let unresolved = Formula::any(recursion.iter().map(|it| it.fails(&own)));
        let claimed = premise.clone() & prover.allowed() & (allowed(&own) | unresolved);
        Ok(Self {
            prover,
            claim,
            own,
            recursion,
            numeration,
            premise: premise.clone(),
            claimed,
            budget,
        })
    }

    fn teach(&self, decider: &mut Decider) {
        if let Some(it) = self.recursion.as_ref().filter(|it| it.numeration == decider.numeration) {
            decider.define(it.number, Rc::clone(&it.function));
        }
    }

    pub fn verdict(&self, known: Option<Rc<Solution>>) -> Result<Verdict> {
        let (prover, decider) = (self.prover, &mut Decider::new(self.numeration, self.budget));
        self.teach(decider);
        let fails = self.own.fails()
            | self.recursion.iter().fold(prover.start.fails(), |all, it| all | it.fails(&self.own));
        if decider.is_possible(&(self.claimed.clone() & fails))? {
            return Err(leak([&self.own, &prover.start], decider)
                .map(|error| error.at("in the formula"))?);
        }
        let (vars, values): (Vec<_>, Vec<_>) =
            prover.parameters.iter().map(|it| (it.2, Term::from(&it.1))).unzip();
        if !decider.is_possible(&self.claimed.substitute(&vars, &values))? {
            return Err(Error::limit("the formula claims no position"));
        }
        if let Some(solution) = known {
            let mut verdict = self.compared(solution)?;
            if let Verdict::Proved(Proof { argument, .. }) = &mut verdict {
                argument.insert(0, "A table of the game suggests a formula of its own.".into());
                argument.push(
                    "The guess agrees with that formula at every position, by the same method."
                        .into(),
                );
            }
            return Ok(verdict);
        }
        if let Some(verdict) = within_reach(self.beside_small_case())?.flatten() {
            return Ok(verdict);
        }
        let mut failure = None;
        if prover.typed.len() == prover.rules.vars.len() {
            // The formula may hold beyond what it claims, where moves lead.
            let claimed = self.claimed.substitute(&prover.typed, &terms(&prover.rules.vars));
            let premise = self.premise.clone() & self.claimed.for_some(&prover.typed);
            let premise = if prover.parameters.is_empty() { Formula::Bool(true) } else { premise };
            for wanted in
                [&premise, &claimed].into_iter().dedup().take(1 + usize::from(prover.is_direct()))
            {
                match prover
                    .system(wanted, &premise, self.budget)
                    .and_then(|system| self.by_induction(system, decider))
                {
                    Err(error) if error.is_limit() => failure = Some(error),
                    verdict => return verdict,
                }
            }
        }
        let efforts = [Effort::Outcomes, Effort::Values]
            .into_iter()
            .skip(usize::from(self.claim.covers == Covers::Value));
        // Learning helps only if automata can follow the formula.
        decider.automaton(&self.own.result().equals(0))?;
        for learnt in efforts.map(|effort| prover.by_learning(effort, self.budget)) {
            match learnt.and_then(|solution| self.compared(solution)) {
                Err(error) if error.is_limit() => _ = failure.get_or_insert(error),
                verdict => return verdict,
            }
        }
        Err(failure.expect("something was tried"))
    }

    /// A large constant makes large automata in an induction, and small ones in a comparison. So
    /// the first candidate is what the claim comes to on small positions.
    fn beside_small_case(&self) -> Result<Option<Verdict>> {
        let (prover, all, own) = (self.prover, &Formula::Bool(true), self.own.result());
        let (term, state) = (on_small_numbers(&own, &prover.typed), terms(&prover.rules.vars));
        if term == own || !prover.is_direct() || !prover.parameters.is_empty() {
            return Ok(None);
        }
        let budget = &self.budget.allowing(self.budget.work_left().unwrap_or(u64::MAX) / 2);
        let decider = &mut Decider::new(self.numeration, budget);
        self.teach(decider);
        let term = term.substitute(&prover.typed, &state);
        let candidate = self.candidate(prover.system(all, all, self.budget)?, &term, decider)?;
        if candidate.wrong(decider)?.is_some() {
            return Ok(None);
        }
        self.compared(prover.solution(Law::Automata(candidate, None), self.budget)?).map(Some)
    }

    /// The candidate that is `term` on the longest states. The decider is taught it.
    fn candidate(
        &self,
        system: Rc<System>,
        term: &Term,
        decider: &mut Decider,
    ) -> Result<Candidate> {
        let (prover, covers, mut functions) = (self.prover, self.claim.covers, BTreeMap::new());
        for (&length, sort) in &system.sorts {
            let shorter = (length < prover.state_length())
                .then(|| prover.translated(self.claim, &sort.rules.vars, self.budget));
            let (term, arguments) =
                (shorter.transpose()?.map_or(term.clone(), |it| it.result()), sort.arguments());
            let function = match covers {
                Covers::Value => decider.function(&arguments, &term)?,
                _ => {
                    let lost = decider.set(&term.equals(0), &arguments)?;
                    Function::Levels(vec![lost.clone(), lost.not(self.budget)?])
                }
            };
            functions.insert(length, Rc::new(function));
        }
        let (numeration, misere) = (self.numeration, prover.misere);
        let candidate = Candidate { system, numeration, functions, covers, misere };
        candidate.teach(decider);
        Ok(candidate)
    }

    fn by_induction(&self, system: Rc<System>, decider: &mut Decider) -> Result<Verdict> {
        let (prover, covers, state) =
            (self.prover, self.claim.covers, terms(&self.prover.rules.vars));
        let term = self.own.result().substitute(&prover.typed, &state);
        if divides_by_unknown(&term) && prover.is_direct() {
            let missed = self.claimed.substitute(&prover.typed, &state) & !system.has(&state);
            if decider.is_possible(&missed)? {
                return Err(prover.leak(decider)?);
            }
            let residues = Residues::prove(system, &term, covers, prover.misere, decider)?;
            return self.proved(prover.solution(Law::Residues(residues), self.budget)?, decider);
        }
        let candidate = self.candidate(system, &term, decider)?;
        let Some((sort, wrong)) = candidate.wrong(decider)? else {
            return self.compared(prover.solution(Law::Automata(candidate, None), self.budget)?);
        };
        if prover.is_direct()
            && prover.parameters.is_empty()
            && sort.rules.vars.len() == state.len()
        {
            let failure = candidate.failure(sort, wrong, decider)?;
            if decider.holds(&self.claimed.substitute(&prover.typed, &terms(&failure.arguments)))? {
                // The candidate is right at all that can be reached from there.
                let below = prover.solution(Law::Automata(candidate, None), self.budget)?;
                return self.refuted(failure.arguments, failure.actual, &below);
            }
        }
        Err(Error::limit("it does not hold of the positions that play passes through"))
    }

    fn compared(&self, solution: Rc<Solution>) -> Result<Verdict> {
        let prover = self.prover;
        let (value, mut decider) = prover.typed_value(&solution, self.budget)?;
        let value =
            if self.claim.covers == Covers::Value { value } else { value.equals(0).choose(0, 1) };
        self.teach(&mut decider);
        let covered = prover.covered(&solution);
        let wrong = self.claimed.clone() & covered.clone() & !value.equals(self.own.result());
        if !prover.parameters.is_empty() && decider.is_possible(&wrong)? {
            return Err(Error::limit("it does not hold for all values of the parameters"));
        }
        if prover.parameters.is_empty()
            && let Some(position) = self.example(&wrong, &mut decider)?
        {
            let actual = decider.value(&value.substitute(&prover.typed, &terms(&position)))?;
            return self.refuted(position, actual, &solution);
        }
        if decider.is_possible(&(self.claimed.clone() & !covered))? {
            return Err(prover.leak(&mut decider)?);
        }
        self.proved(solution, &mut decider)
    }

    /// The first position that is `wrong`. If all of them are too much for an automaton, it may
    /// still be among the first of one of the claim's cases.
    fn example(&self, wrong: &Formula, decider: &mut Decider) -> Result<Option<Vec<IBig>>> {
        let (typed, budget) = (&self.prover.typed, self.budget);
        let first = |formula: &Formula, count, decider: &mut Decider| {
            let members = decider.set(formula, typed)?.members(count, budget)?.into_iter();
            Ok(members.map(|it| it.into_iter().map(IBig::from).collect_vec()).collect_vec())
        };
        decider.budget = budget.allowing(budget.work_left().unwrap_or(u64::MAX) / 8 * 7);
        let all: Result<_> = decider.is_possible(wrong).and_then(|is_possible| match is_possible {
            true => Ok(first(wrong, 1, decider)?.pop()),
            false => Ok(None),
        });
        decider.budget = budget.clone();
        for test in self.own.result().choices().iter().filter(|_| all.is_err()) {
            for case in [test.clone(), !test] {
                for position in within_reach(first(&case, WITNESSES, decider))?.unwrap_or_default()
                {
                    if decider.holds(&wrong.substitute(typed, &terms(&position)))? {
                        return Ok(Some(position));
                    }
                }
            }
        }
        all
    }

    fn refuted(&self, position: Vec<IBig>, actual: IBig, solution: &Solution) -> Result<Verdict> {
        let (game, budget) = (&self.prover.game, &self.budget.at_most(TRIAL_STEPS));
        let misere = self.prover.misere;
        let value = |part: &Position| match solution.at(part, self.budget)? {
            None if !game.has_move(part, budget)? => Ok(Some(u64::from(misere).into())),
            value => Ok(value),
        };
        let total = |parts: Vec<Position>| {
            let values = parts.iter().map(value).collect::<Result<Option<Vec<Nimber>>>>();
            let values = within_reach(values)?.flatten().filter(|it| !it.is_empty() || !misere);
            Ok(values.map(|it| it.into_iter().sum::<Nimber>().big().clone().into()))
        };
        let options = match within_reach(game.rules().at(&position, budget))?.flatten() {
            Some(parts) if parts.len() == 1 => game.valued_options(&parts, &total, budget)?,
            _ => ValuedOptions { listed: Vec::new(), has_more: true },
        };
        Ok(Verdict::Refuted(Refutation { position, actual, covers: solution.covers(), options }))
    }

    fn proved(&self, solution: Rc<Solution>, decider: &mut Decider) -> Result<Verdict> {
        let mut argument = solution.argument();
        if matches!(solution.law, Law::Automata(_, Some(_))) {
            argument.insert(0, "A table of the game suggests an automaton.".into());
            argument.push(
                "The formula agrees with that automaton at every position, by the same method."
                    .into(),
            );
        }
        let is_total = decider
            .holds(&(self.premise.clone() & self.prover.allowed()).implies(self.claimed.clone()))?;
        Ok(Verdict::Proved(Proof { method: solution.method(), argument, is_total, solution }))
    }
}
