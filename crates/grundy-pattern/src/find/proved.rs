//! The answer from a period that the game proves.

use grundy_core::{Budget, Result};

use super::Finder;
use crate::edge_cases::clamped;
use crate::emit;
use crate::finding::{Finding, Found};
use crate::formula::{Formula, truth};
use crate::problem::rank;
use crate::proof::Proof;
use crate::table::Dimension;
use crate::validate::Passed;

/// From this landmark on, a period may need more heaps than a first table has.
const LARGE_LANDMARK: i64 = 32;
/// For given ranges, a proved period that they do not show is the answer up to this length.
const MOST_UNASKED: usize = 300;

impl Finder<'_> {
    /// The formula of a period that the game proves. One that cannot be the answer still tells
    /// the validator where to look.
    pub(super) fn proved(&mut self, stage: usize) -> Result<Option<Found>> {
        let sweep = &self.tabulation.sweep;
        let is_heap = sweep.dimension == Dimension::Numbers(1)
            && !self.signature.signed
            && self.all.len() > 0;
        if !is_heap || self.proof.is_some() || stage > 0 && sweep.is_given() {
            return Ok(None);
        }
        let has_large =
            sweep.is_given() || self.landmarks.iter().any(|mark| mark.abs() >= LARGE_LANDMARK);
        let last = Some(self.all.span(0).1).filter(|_| stage > 0 || !has_large);
        if sweep.subject.misere.is_some() && !has_large {
            return Ok(None);
        }
        let Some(proof) = Proof::of(&sweep.subject, last, self.budget)? else { return Ok(None) };
        let (cycle, mut written) =
            (proof.cycle, proof.formulas(&sweep.subject, &self.all, self.budget)?);
        let is_unasked = sweep.is_given() && !sweep.covers(&[cycle.end() - 1]);
        written.retain(|expr| {
            emit::fits_machine(expr, &self.signature) && !(is_unasked && expr.size() > MOST_UNASKED)
        });
        let expr = match written.iter().min_by_key(|expr| rank(expr)) {
            Some(expr) if sweep.subject.misere.is_none() => expr.clone(),
            shortest => {
                // In a tame game that is fickle throughout, the values 0 and 1 change places.
                self.known = shortest.map(|expr| expr.clone().equals(1)).into_iter().collect();
                self.landmarks.extend(
                    [cycle.preperiod, cycle.length, cycle.end()].map(|at| clamped(&at.into())),
                );
                self.proof = Some(proof);
                return Ok(None);
            }
        };
        assert!(
            self.all.fits(&expr, &[], &Budget::default()),
            "a proved period contradicts the game's own table"
        );
        let mut passed = Passed::new(Formula::new(expr, truth(true), &self.signature));
        if let Some(lifted) = self.lifted(false, &written)?.filter(|lifted| !lifted.is_cut) {
            let fixed = lifted.formula.expr.fixing(&self.setting);
            let is_shown = [0, cycle.end() - 1].iter().all(|&n| self.tabulation.sweep.covers(&[n]));
            if written.contains(&fixed) || is_shown && fixed.has_period(cycle) {
                passed.formula = Formula { domain: truth(true), ..lifted.formula };
                passed.settings = lifted.settings;
            }
        }
        // The proof speaks of the ranges that were not swept too.
        self.tabulation.sweep.is_unfinished = false;
        let mut found = self.found(Some(passed));
        found.finding = found.finding.map(|at| Finding {
            theorem: Some(proof.theorem),
            cycle: Some(cycle),
            ..at
        });
        Ok(Some(found))
    }
}
