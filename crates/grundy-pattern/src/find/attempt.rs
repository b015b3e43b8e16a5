//! One search of the present table, for the values or for the outcomes.

use grundy_core::{Ordered, Result};
use itertools::Itertools;

use super::Finder;
use crate::family::lift::{Case, jointly, lift};
use crate::formula::{Evaluator, Expr, Formula};
use crate::problem::{Effort, LONG, Problem, is_poor, rank};
use crate::settings::Cases;
use crate::table::PointTable;
use crate::validate::{Passed, Validator};
use crate::wording;

/// The most work for a formula in the parameters, once one for their present values is known.
const JOINT_WORK: u64 = 1_000_000_000;
/// How often the families try one table, and how many failures of a formula they are shown.
const MOST_TRIES: usize = 3;
const MOST_SHOWN: usize = 12;

impl Finder<'_> {
    /// What the families make of `seen`. On several numbers that is a thin part of `all`, so
    /// the cells at which their formulas fail are shown to them too, a few times.
    fn propose(
        &self,
        seen: &mut PointTable,
        all: &PointTable,
        is_test: bool,
        effort: Effort,
    ) -> Vec<Expr> {
        let mut evaluator = Evaluator::new(&self.setting).charging(&self.searching);
        for _ in 1..if self.sweep.is_on_one() { 0 } else { MOST_TRIES } {
            let proposed = self.problem(seen, is_test, effort).propose();
            let mut misses = |expr: &Expr| {
                let wrong = all
                    .cells()
                    .rev()
                    .filter(|&(point, value)| evaluator.at(expr, point) != Ok(value));
                wrong.take(MOST_SHOWN).collect_vec()
            };
            let mut shown = Vec::new();
            let all_fail = proposed.iter().all(|expr| {
                let wrong = misses(expr);
                shown.extend(&wrong);
                !wrong.is_empty()
            });
            if !all_fail || shown.is_empty() {
                return proposed;
            }
            seen.add(shown.into_iter().unique());
        }
        self.problem(seen, is_test, effort).propose()
    }

    /// The best formula for the values or the outcomes. With `insist`, other settings of the
    /// parameters are searched even if this one shows nothing.
    pub(super) fn attempt(
        &mut self,
        is_test: bool,
        most: Effort,
        insist: bool,
    ) -> Result<Option<Passed>> {
        let (all, mut seen) = self.targets(is_test);
        let (mut passed, mut lifted, mut proposed) = (None, None, Vec::new());
        for effort in [Effort::Quick, Effort::Full].into_iter().filter(|&effort| effort <= most) {
            self.reserve();
            proposed.extend(self.propose(&mut seen, &all, is_test, effort));
            let fits = |expr: &Expr| {
                [&seen, &all].iter().all(|at| at.fits(expr, &self.setting, &self.searching))
            };
            let simpler = proposed.iter().ordered_by_key(|expr| rank(expr)).take(3);
            let simpler = simpler.map(|expr| wording::simplified(expr, fits)).collect_vec();
            proposed = simpler.into_iter().chain(proposed).unique().ordered_by_key(rank).collect();
            proposed.extend(self.known.iter().filter(|_| is_test).cloned());
            let fixed =
                proposed.iter().map(|expr| expr.fixing(&self.setting)).unique().collect_vec();
            // A long formula on one number is a period, which no search will shorten.
            let is_rough = |expr: &Expr| {
                if self.sweep.is_on_one() {
                    is_poor(expr) && expr.size() <= LONG
                } else {
                    is_poor(expr)
                }
            };
            if effort < most && fixed.first().is_some_and(is_rough) {
                continue;
            }
            let (best, refuted) = self.validator(&all).best(&fixed)?;
            (passed, self.refuted) = (best.or(passed), self.refuted.take().or(refuted));
            if passed.is_some() || insist && effort == Effort::Quick {
                lifted = self.lifted(
                    &all,
                    is_test,
                    &[&proposed[..], &fixed].concat(),
                    passed.is_some(),
                )?;
            }
            if passed.is_some() || lifted.is_some() {
                break;
            }
            proposed.clear();
        }
        Ok(lifted.or(passed))
    }

    /// A formula that holds under other settings of the parameters too. If one `is_likely`, it
    /// looks harder.
    pub(super) fn lifted(
        &mut self,
        all: &PointTable,
        is_test: bool,
        known: &[Expr],
        is_likely: bool,
    ) -> Result<Option<Passed>> {
        let Some(&largest) = self.setting.iter().max() else { return Ok(None) };
        for scale in 0..if largest >= 16 { 2 } else { 1 } {
            self.reserve();
            if self.cases[scale].is_none() {
                self.cases[scale] = Some(self.settings().cases(scale == 1, &self.searching)?);
            }
            let known_cases = self.cases[scale].as_ref().filter(|at| !at.cases.is_empty());
            let Some(Cases { cases, shown }) = known_cases else { continue };
            let present = Case { setting: self.setting.clone(), table: self.seen.target(is_test) };
            let case =
                |at: &Case| Case { setting: at.setting.clone(), table: at.table.target(is_test) };
            let cases: Vec<Case> = cases.iter().map(case).chain([present]).collect();
            let problem = self.problem(&self.seen, is_test, Effort::Quick);
            let fits = |expr: &Expr| all.fits(expr, &self.setting, self.budget);
            let joint = || {
                let problem = Problem { budget: &self.searching.allowing(JOINT_WORK), ..problem };
                is_likely.then(|| jointly(&problem, &cases, *shown))?
            };
            let Some(general) = lift(&problem, &cases, *shown, known).or_else(joint).filter(fits)
            else {
                continue;
            };
            let formula = Formula::new(general, self.sweep.domain(), &self.signature);
            let claim = self.settings().claim(&formula, &cases, &self.landmarks, self.budget)?;
            let Some(claim) = claim else { continue };
            let validator = Validator { excused: &claim.excused, ..self.validator(all) };
            if let (Some(mut passed), _) = validator.best(&[formula.expr])? {
                (passed.formula.settings, passed.settings) = (claim.test, Some(claim.words));
                return Ok(Some(passed));
            }
        }
        Ok(None)
    }
}
