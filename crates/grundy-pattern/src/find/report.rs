//! What a search has found, with the sentences that qualify it.

use grundy_core::{Period, Setting, text};
use itertools::Itertools;

use super::Finder;
use crate::family::periodic;
use crate::finding::{Finding, Found, Hints};
use crate::formula::{Expr, Formula};
use crate::problem::Effort;
use crate::proof::Proof;
use crate::sweep::grouped;
use crate::validate::Passed;

impl Finder<'_> {
    pub(super) fn found(&self, passed: Option<Passed>) -> Found {
        let sweep = &self.sweep;
        let mut notes = Vec::new();
        if let Some(failure) = &sweep.failure {
            let cause = failure.to_string();
            let cause = cause.lines().next().unwrap_or("");
            notes.push(format!("The rules fail further on: {cause}."));
        }
        let raise = self.searching.spell(Setting::Steps);
        let allowed = format!("one question is allowed; {raise} raises that.");
        if sweep.is_unfinished {
            notes.push(format!("The ranges take more work than {allowed}"));
        } else if passed.is_none() && self.searching.is_spent() {
            notes.push(format!("The search ended with the work that {allowed}"));
        } else if passed.is_none() && self.searching.is_spent() {
            notes.push(format!(
                "The search ended with the work that one question is allowed; {raise}"
            ));
        }
        match &passed {
            Some(passed) => notes.extend(self.remarks(passed)),
            None => notes.extend(self.refuted.clone()),
        }
        let finding = passed.map(|Passed { formula, is_cut, .. }| {
            let period = self.period(&formula.expr);
            if let Some(Period { preperiod: start, length, saltus }) = period.filter(|_| is_cut) {
                let rise = if saltus == 0 { String::new() } else { format!(", and add {saltus}") };
                let (start, last) = (grouped(start), grouped(self.all.span(0).1));
                notes.push(format!(
                    "From {start} to {last} the values repeat after {length} heaps{rise}."
                ));
            }
            Finding { formula, theorem: None, period: period.filter(|_| !is_cut) }
        });
        if let Some(Proof { period, theorem, .. }) =
            self.proof.as_ref().filter(|_| sweep.subject.misere.is_none())
        {
            let (length, start) = (grouped(period.length), grouped(period.preperiod));
            notes.push(format!(
                "The game's values have period {length} from heap {start}, proved by {theorem}."
            ));
        }
        let hints = Hints::new(&self.seen, sweep.subject.misere.is_none());
        Found { finding, hints, checked: self.all.len() as u64, extent: sweep.extent(), notes }
    }

    /// The period that the table shows, if the formula keeps it for ever.
    fn period(&self, expr: &Expr) -> Option<Period<i64>> {
        let series =
            self.problem(&self.all, false, Effort::Quick).series().filter(|_| !expr.is_test())?;
        periodic::observe(series)
            .filter(|&period| period.length > 1 && expr.fixing(&self.setting).has_period(period))
    }

    fn remarks(&self, passed: &Passed) -> Vec<String> {
        let Passed { formula: Formula { expr, .. }, settings, .. } = passed;
        let mut remarks = passed.remarks.clone();
        let parameters = self.sweep.subject.game.rules().parameters();
        let is_general = |name: &String| {
            settings.is_some() && self.signature.parameters.iter().any(|at| at.0 == *name)
        };
        let set = |general: bool| {
            let each = parameters.iter().filter(|(name, _)| is_general(name) == general);
            each.map(|(name, value)| text::brief(&format!("{name} = {value}"))).join(", ")
        };
        if let Some(settings) = settings {
            let here = if expr.has_parameters() { "Here" } else { "It needs no parameter. Here" };
            remarks.push(format!("{here} {}. It also fits, unproved, {settings}.", set(true)));
        }
        if !set(false).is_empty() {
            remarks.push(format!("It is for {} only.", set(false)));
        }
        remarks
    }
}
