//! Hands the rules and the formulas that fit to the prover.

use std::borrow::Borrow;
use std::rc::Rc;

use grundy_core::logic::{Formula as Logic, Unknowns};
use grundy_core::{Budget, Covers, Error, ErrorKind, IBig, Result, Solved, text, within_reach};
use grundy_prover::{
    Claim, Effort, Proof, Prover, Refutation, ShortLists, Solution, Verdict, short_lists,
};
use grundy_rules::{Guess, Source};
use itertools::Itertools;

use super::{Aim, Finder};
use crate::formula::{Expr, Formula, Op, all_of, arg, truth};
use crate::problem::LONG;
use crate::table::Dimension;
use crate::validate::{Passed, Proving};
use crate::work::unless_interrupted;
use crate::{emit, theorem};

/// The work for the proof of one formula, and for all the short lists.
const WORK: u64 = 1_500_000_000;

const LIST_WORK: u64 = 500_000_000;

const LARGE_LANDMARK: u64 = 10_000;

/// One function of a guess, which may take its position as one tuple.
pub fn claim<'a>(guess: impl Borrow<Guess> + 'a, covers: Covers, as_tuple: bool) -> Claim<'a> {
    let translate = move |unknowns: Unknowns, budget: &Budget| {
        guess.borrow().translated(covers, as_tuple, unknowns, budget)
    };
    Claim { covers, translate: Box::new(translate) }
}

/// A formula as its Python code has it. So it is that code which is proved.
fn stated(formula: &Formula, budget: &Budget) -> Result<Claim<'static>> {
    let source = Source::new("the formula", &emit::python(formula, &[]));
    let code = Guess::from_file(&source, &[], budget).map_err(|error| match error.kind() {
        ErrorKind::Input => Error::limit("the prover does not follow the formula"),
        _ => error,
    })?;
    Ok(claim(code, if formula.expr.is_test() { Covers::Outcome } else { Covers::Value }, false))
}

/// The verdict on a formula, under the present parameters.
pub fn verdict(formula: &Formula, prover: &Prover, budget: &Budget) -> Result<Verdict> {
    let budget = &budget.allowing(WORK);
    prover.check(&stated(formula, budget)?, &Logic::Bool(true), budget)
}

impl Finder<'_> {
    /// A prover for `count` typed numbers, with the parameters as they are set or else symbolic.
    pub(super) fn new_prover(&self, count: usize, is_general: bool) -> Result<Prover> {
        let (subject, signature) = (&self.sweep.subject, &self.signature);
        if self.aim != Aim::Report
            || signature.signed
            || signature.sequence.as_ref().is_some_and(|it| it.is_nested())
        {
            return Err(Error::limit("the prover takes positions of a few natural numbers"));
        }
        let symbolic = signature
            .parameters
            .iter()
            .filter(|_| is_general)
            .map(|(name, value)| (name.clone(), IBig::from(*value)));
        Prover::new(
            Rc::clone(&subject.game),
            count,
            subject.misere.is_some(),
            &symbolic.collect_vec(),
            self.budget,
        )
    }

    /// The prover for a game on so many numbers, if it follows the rules.
    pub(super) fn prover(&self) -> Result<&Prover> {
        let count = self.sweep.length().filter(|_| !self.sweep.dimension.is_list());
        let new = || {
            self.new_prover(
                count.ok_or_else(|| Error::limit("no proof is for lists of every length"))?,
                false,
            )
        };
        self.prover.get_or_init(new).as_ref().map_err(Error::clone)
    }

    /// The formula with its proof or with the reason that it has none; or `None` if it is false.
    fn tried(&mut self, mut passed: Passed) -> Result<Option<Passed>> {
        passed.formula.expr = crate::wording::spelled_out(&passed.formula.expr);
        let verdict = match self.sweep.dimension {
            _ if passed.is_cut => Err(Error::limit("the formula is not for all positions")),
            Dimension::List(leading) => self.on_short_lists(&mut passed, leading),
            _ => self.prover().and_then(|prover| verdict(&passed.formula, prover, self.budget)),
        };
        match unless_interrupted(verdict)? {
            Ok(Verdict::Proved(proof)) => {
                passed.remarks.clear();
                passed.proving = Proving::Proved(proof.method, proof.argument);
                self.generalise(&mut passed)?;
            }
            Ok(Verdict::Refuted(Refutation { position, .. })) => {
                let (formula, place) = (emit::text(&passed.formula), text::joined(&position, ", "));
                self.refuted = Some(format!(
                    "`{formula}` fits the table, but the prover refutes it at ({}).",
                    text::brief(&place)
                ));
                return Ok(None);
            }
            Err(error) => passed.proving = Proving::Open(reason(&error)),
        }
        Ok(Some(passed))
    }

    /// A formula with its proof. Without one, it gives way to what is proved and tells as much.
    pub(super) fn settled(&mut self, passed: Option<Passed>) -> Result<Option<Passed>> {
        let Some(passed) = passed.map(|passed| self.tried(passed)).transpose()?.flatten() else {
            return Ok(None);
        };
        let is_narrow = passed.formula.expr.is_test()
            && passed.formula.domain != truth(true)
            && self.sweep.subject.game.rules().constraints().is_none();
        if matches!(passed.proving, Proving::Proved(..)) && !is_narrow || self.sweep.is_given() {
            return Ok(Some(passed));
        }
        // Values up to a large constant of the rules are worth more than outcomes beyond it.
        let has_large_landmark =
            self.landmarks.iter().any(|mark| mark.unsigned_abs() >= LARGE_LANDMARK);
        let mut proved = self.by_automaton(Effort::Values)?;
        if proved.is_none() && passed.formula.expr.is_test() {
            proved = self.by_theorem(Covers::Outcome)?;
        }
        if proved.is_none()
            && (passed.formula.expr.is_test() || passed.is_cut && !has_large_landmark)
        {
            proved = self.by_automaton(Effort::Thorough)?;
        }
        let is_open = matches!(passed.proving, Proving::Open(_));
        let Some(mut proved) = proved.filter(|it| is_open || it.formula.domain == truth(true))
        else {
            return Ok(Some(passed));
        };
        if passed.formula.expr.size() <= LONG && is_open {
            let (formula, what) = (
                emit::text(&passed.formula),
                if passed.formula.expr.is_test() { "losing positions" } else { "values" },
            );
            proved
                .remarks
                .push(format!("This formula for the {what} fits too, unproved: {formula}."));
        }
        Ok(Some(proved))
    }

    /// Says up to which length a formula for lists is proved. Only a refutation is a verdict on all.
    fn on_short_lists(&self, passed: &mut Passed, leading: usize) -> Result<Verdict> {
        let region = &self.sweep.region;
        let wanted =
            |length| length >= region.shortest.max(leading + 1) && region.has_length(length);
        let outcome =
            Formula { expr: passed.formula.expr.clone().equals(0), ..passed.formula.clone() };
        let claims = [("It", &passed.formula, LIST_WORK), ("Who wins", &outcome, 2 * LIST_WORK)];
        let mut failure = None;
        for (what, formula, work) in
            claims.into_iter().take(2 - usize::from(passed.formula.expr.is_test()))
        {
            let budget = &self.budget.allowing(work);
            let refute =
                &mut |length| match verdict(formula, &self.new_prover(length, false)?, budget)? {
                    Verdict::Proved(_) => Ok(None),
                    refuted => Ok(Some(refuted)),
                };
            match unless_interrupted(short_lists(
                &self.sweep.subject.game,
                &wanted,
                refute,
                budget,
            ))? {
                Ok(ShortLists::Refuted(verdict)) => return Ok(verdict),
                Ok(ShortLists::Proved(length)) if length > leading + 1 => {
                    let numbers = text::count(length - leading, "number");
                    passed.remarks.push(format!(
                        "{what} is proved for every list of up to {numbers}, however large."
                    ));
                    failure = None;
                    break;
                }
                result => failure = failure.or(result.err()),
            }
        }
        Err(failure.unwrap_or_else(|| Error::limit("no proof is for lists of every length")))
    }

    /// Extends a proof to the other values of the parameters, if they can stay symbolic.
    pub(super) fn generalise(&self, passed: &mut Passed) -> Result<()> {
        let Some(count) = self.sweep.length().filter(|_| passed.settings.is_some()) else {
            return Ok(());
        };
        let (budget, formula) = (self.budget, &passed.formula);
        let proof = self
            .new_prover(count, true)
            .and_then(|prover| prover.generalised(&stated(formula, budget)?, budget));
        if let Some((Proof { method, argument, .. }, premise)) = within_reach(proof)? {
            let own = Some(&formula.settings)
                .filter(|it| formula.expr.has_parameters() && **it != truth(true));
            let own = own
                .map(|test| emit::text(&Formula::new(test.clone(), truth(true), &self.signature)));
            passed.proved_settings = Some(own.into_iter().chain(premise).join(" and "));
            passed.proving = Proving::Proved(method, argument);
        }
        Ok(())
    }

    /// The formula of a theorem for the shape of the rules, if it tells what `covers` asks for.
    pub(super) fn by_theorem(&self, covers: Covers) -> Result<Option<Passed>> {
        let Some(fixed) = within_reach(self.prover())? else { return Ok(None) };
        if within_reach(fixed.by_theorem(self.budget))?
            .is_none_or(|solution| solution.covers() != covers)
        {
            return Ok(None);
        }
        let general = self
            .sweep
            .length()
            .filter(|_| !self.setting.is_empty())
            .map(|count| within_reach(self.new_prover(count, true)));
        for prover in general.transpose()?.flatten().iter().chain([fixed]) {
            let Some(solution) = within_reach(prover.by_theorem(self.budget))? else { continue };
            let (Some(theorem), Some(state)) = (solution.theorem(), prover.typed_state()) else {
                continue;
            };
            let is_opening = within_reach(prover.is_opening(theorem, self.budget))? == Some(true);
            let Some([expr, settings]) =
                theorem::formula(theorem, state, is_opening, &self.signature)
            else {
                continue;
            };
            let Some(mut passed) = self.solved(prover, &solution, expr)? else { continue };
            if passed.formula.expr.has_parameters() {
                passed.proved_settings =
                    Some(emit::text(&Formula::new(settings.clone(), truth(true), &self.signature)));
                passed.formula.settings = settings;
            }
            return Ok(Some(passed));
        }
        Ok(None)
    }

    /// An automaton that is learnt and proved.
    pub(super) fn by_automaton(&self, effort: Effort) -> Result<Option<Passed>> {
        let effort = if effort == Effort::Thorough && !self.learns_early() {
            Effort::Outcomes
        } else {
            effort
        };
        let learnt = self.prover().and_then(|prover| {
            let solution = prover.by_learning(effort, self.budget)?;
            self.solved(
                prover,
                &solution,
                theorem::automaton(prover.automaton(&solution, self.budget)?, solution.covers()),
            )
        });
        Ok(within_reach(learnt)?.flatten())
    }

    /// The formula of a solution, for the positions that it speaks of.
    fn solved(&self, prover: &Prover, solution: &Solution, expr: Expr) -> Result<Option<Passed>> {
        let Some(lows) = within_reach(prover.extent(
            solution,
            &vec![0; self.sweep.region.lows.len()],
            self.budget,
        ))?
        else {
            return Ok(None);
        };
        let is_constrained =
            self.sweep.subject.game.rules().constraints().is_some() && !self.sweep.is_given();
        let own = |axis: usize| if is_constrained { self.sweep.region.low(axis) } else { 0 };
        let lows = lows
            .into_iter()
            .enumerate()
            .map(|(axis, low)| (axis, low.max(own(axis))))
            .filter(|it| it.1 > 0)
            .collect_vec();
        let domain = all_of(lows.iter().map(|&(axis, low)| arg(axis).op(Op::Ge, low)));
        // The step from a theorem to its formula is checked like any other formula's fit.
        let table = self
            .all
            .select(|point| lows.iter().all(|&(axis, low)| point[axis] >= low))
            .target(expr.is_test());
        let sample = table
            .select(|point| point.iter().sum::<i64>() % 16 == 1 || point.iter().all(|&x| x < 24));
        if !emit::fits_machine(&expr, &self.signature)
            || !sample.fits(&expr, &self.setting, &Budget::default())
        {
            return Ok(None);
        }
        let proving = Proving::Proved(solution.method(), solution.argument());
        Ok(Some(Passed { proving, ..Passed::new(Formula::new(expr, domain, &self.signature)) }))
    }
}

/// Why the prover gave up. Its own errors have no remedy, and those of a budget have.
pub fn reason(error: &Error) -> String {
    match error.remedy() {
        Some(_) => "it takes more work or memory than it is allowed".into(),
        None => error.to_string(),
    }
}
