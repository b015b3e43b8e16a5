//! The search for a formula: tables grow, families propose, and the validator decides.

mod proved;
mod report;

use std::cell::RefCell;
use std::mem;
use std::ops::RangeInclusive;

use grundy_core::{Atom, Axes, Budget, Error, Result, Setting, text};

use crate::family::lift::{Case, lift};
use crate::family::{self, bounded};
use crate::finding::{Found, Hints};
use crate::formula::{Expr, Formula, Op, Signature};
use crate::problem::{Effort, LONG, Problem, rank};
use crate::proof::Proof;
use crate::settings::{Cases, Reopen, Settings};
use crate::sweep::{Reach, Region, Subject, Sweep};
use crate::table::{Dimension, PointTable};
use crate::validate::{self, Passed, Validator};
use crate::work;

/// Enough to prove most periods.
const GLANCE: Reach = Reach { work: 20_000_000, cells: 10_001 };
/// Enough to find and confirm most formulas.
const FIRST: Reach = Reach { work: 500_000_000, cells: 200_001 };
/// For the rest, and for a guess.
pub const LAST: Reach = Reach { work: 2_200_000_000, cells: 1_000_001 };
/// For sorted lists alone.
const NARROW: Reach = Reach { work: 150_000_000, cells: 40_000 };
/// Rules that fail before this many positions are broken, not just limited.
pub const FEWEST_CELLS: usize = 200;
/// More parameters than this are left as they are.
const MOST_PARAMETERS: usize = 4;

/// Looks for a formula over `ranges`, or without any over ranges of its own choice. The work
/// and the tables that it allows itself are `share` per cent of the usual.
pub fn find(
    subject: Subject,
    ranges: &[RangeInclusive<i64>],
    reopen: Reopen,
    share: u64,
    budget: &Budget,
) -> Result<Found> {
    let (rules, budget) = (subject.game.rules(), &work::for_question(budget));
    if let (Axes::Other(noun), []) = (rules.axes(), ranges) {
        let note = format!(
            "A position here is a {}, and formulas are made of numbers. In a rule file, a \
             function start(n) can build the position from a number.",
            text::brief(&noun)
        );
        let (hints, extent) = (Hints::default(), "this game".into());
        return Ok(Found { finding: None, hints, checked: 0, extent, notes: vec![note] });
    }
    let whole = |(name, value): (String, Atom)| {
        let value = i64::try_from(value.as_int()?).ok()?;
        (0..1 << 61).contains(&value).then_some((name, value))
    };
    let mut parameters: Vec<_> = rules.parameters().into_iter().filter_map(whole).collect();
    parameters.truncate(if parameters.len() > MOST_PARAMETERS { 0 } else { MOST_PARAMETERS });
    let landmarks = subject.landmarks();
    let sweep = Sweep::new(subject, ranges, None, budget)?;
    let (names, is_list) = (sweep.names.clone(), sweep.dimension == Dimension::List);
    let signed = sweep.region.is_signed();
    let signature = Signature { names, is_list, signed, parameters };
    let (setting, searching) = (signature.setting(), budget.clone());
    let (all, seen, cases, refuted, failures, proof, known) = Default::default();
    let mut finder = Finder {
        sweep,
        signature,
        setting,
        landmarks,
        reopen,
        share,
        budget,
        searching,
        all,
        seen,
        cases,
        refuted,
        failures,
        proof,
        known,
    };
    let found = finder.run()?;
    budget.check()?;
    Ok(found)
}

struct Finder<'a> {
    sweep: Sweep<'a>,
    signature: Signature,
    setting: Vec<i64>,
    landmarks: Vec<i64>,
    reopen: Reopen<'a>,
    share: u64,
    budget: &'a Budget,
    /// The budget for tables and families, which leaves the validator its due.
    searching: Budget,
    all: PointTable,
    seen: PointTable,
    /// The tables under other settings: small ones, and then with one large parameter.
    cases: [Option<Cases>; 2],
    /// A formula that fitted the table but not the rules further out, in words.
    refuted: Option<String>,
    failures: RefCell<Vec<Vec<i64>>>,
    /// A period that the game proves, but that is not the answer.
    proof: Option<Proof>,
    /// Formulas for the outcomes that it suggests.
    known: Vec<Expr>,
}

impl Finder<'_> {
    fn run(&mut self) -> Result<Found> {
        let has_values = self.sweep.subject.misere.is_none();
        let (mut searched, mut lifted) = (0, false);
        for (stage, reach) in [GLANCE, FIRST, LAST].into_iter().enumerate() {
            self.grow(reach)?;
            if stage == 1 {
                self.grow_past_landmarks()?;
            }
            if let Some(found) = self.proved(stage)? {
                return Ok(found);
            }
            // A table that has hardly grown shows nothing new.
            if stage > 0 && (has_values || stage == 1) && self.seen.len() > searched + searched / 2
            {
                let effort = if searched < 3000 { Effort::Full } else { Effort::Quick };
                if let Some(passed) = self.attempt(!has_values, effort, !lifted)? {
                    return Ok(self.found(Some(passed)));
                }
                (searched, lifted) = (self.seen.len(), true);
            }
        }
        let mut passed = self.described(bounded::by_factors)?;
        if passed.is_none() {
            passed = self.attempt(true, Effort::Full, has_values)?;
        }
        if passed.is_none() {
            passed = self.described(|problem| {
                let series = problem.series()?;
                bounded::by_intervals(series).or_else(|| bounded::by_losing(series))
            })?;
        }
        if passed.is_some() {
            return Ok(self.found(passed));
        }
        let nothing = self.found(None);
        Ok(self.narrowed()?.unwrap_or(nothing))
    }

    /// On one number, a table that passes a landmark misses nothing that follows from it.
    fn grow_past_landmarks(&mut self) -> Result<()> {
        let near =
            self.landmarks.iter().map(|mark| mark.unsigned_abs()).filter(|&at| at < LAST.cells);
        let mark = near.max().unwrap_or(0);
        if self.sweep.is_on_one() && 2 * mark > self.all.len() as u64 {
            self.grow(Reach { cells: (2 * mark + 200).min(LAST.cells), ..LAST })?;
        }
        Ok(())
    }

    /// Sets aside the validator's work again, after it has drawn on the question's.
    fn reserve(&mut self) {
        self.searching = work::leaving(validate::WORK, self.budget);
    }

    fn grow(&mut self, reach: Reach) -> Result<()> {
        self.reserve();
        let share = |whole: u64| whole / 100 * self.share;
        // Formulas on several numbers take longer to search for and to validate.
        let (work, most) = match self.sweep.dimension {
            Dimension::Numbers(1) => (reach.work, u64::MAX),
            Dimension::Numbers(_) => (reach.work.min(LAST.work / 3 * 2), 200_000),
            Dimension::List => (reach.work.min(LAST.work / 2), 100_000),
        };
        let reach = match self.sweep.is_given() {
            true => work::for_ranges(true, self.budget),
            false => Reach { work: share(work), cells: (share(reach.cells) + 1).min(most) },
        };
        self.sweep.tabulate(reach, &self.searching)?;
        (self.all, self.seen) = (self.sweep.table(), self.sweep.seen());
        match &self.sweep.failure {
            None if self.sweep.is_unfinished && self.all.len() == 0 => {
                let cause = "the first position of these ranges takes more work than one question \
                             is allowed";
                Err(Error::limit(cause)
                    .with_remedy("give smaller numbers, or raise the limit with " + Setting::Steps))
            }
            Some(failure) if self.all.len() < FEWEST_CELLS => Err(failure.clone()),
            _ => Ok(()),
        }
    }

    fn problem<'b>(&'b self, table: &'b PointTable, is_test: bool, effort: Effort) -> Problem<'b> {
        let (dimension, usual) = (self.sweep.dimension, family::problem(table, &self.searching));
        Problem { dimension, is_test, parameters: &self.setting, effort, ..usual }
    }

    fn validator<'b>(&'b self, table: &'b PointTable) -> Validator<'b> {
        let Self { sweep, signature, landmarks, failures, budget, .. } = self;
        Validator { sweep, table, signature, landmarks, excused: &[], failures, budget }
    }

    fn settings(&self) -> Settings<'_> {
        Settings { sweep: &self.sweep, parameters: &self.signature.parameters, reopen: self.reopen }
    }

    /// The best formula for the values or the outcomes. With `insist`, other settings of the
    /// parameters are searched even if this one shows nothing.
    fn attempt(&mut self, is_test: bool, most: Effort, insist: bool) -> Result<Option<Passed>> {
        let (all, seen) = (self.all.target(is_test), self.seen.target(is_test));
        let (mut passed, mut lifted) = (None, None);
        for effort in [Effort::Quick, Effort::Full].into_iter().filter(|&effort| effort <= most) {
            self.reserve();
            let mut proposed = self.problem(&seen, is_test, effort).propose();
            proposed.extend(self.known.iter().filter(|_| is_test).cloned());
            let fixed: Vec<Expr> = proposed.iter().map(|expr| expr.fixing(&self.setting)).collect();
            let (best, refuted) = self.validator(&all).best(&fixed)?;
            (passed, self.refuted) = (best.or(passed), self.refuted.take().or(refuted));
            // A long formula on one number is a period, which no search will shorten.
            let is_long = |passed: &Passed| rank(&passed.formula.expr) > LONG;
            if effort < most && !self.sweep.is_on_one() && passed.as_ref().is_some_and(is_long) {
                continue;
            }
            proposed.extend(fixed);
            if passed.is_some() || insist && effort == Effort::Quick {
                lifted = self.lifted(is_test, &proposed)?;
            }
            if passed.is_some() || lifted.is_some() {
                break;
            }
        }
        Ok(lifted.or(passed))
    }

    /// A formula that holds under other settings of the parameters too.
    fn lifted(&mut self, is_test: bool, known: &[Expr]) -> Result<Option<Passed>> {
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
            let (problem, all) =
                (self.problem(&self.seen, is_test, Effort::Quick), self.all.target(is_test));
            let fits = |expr: &Expr| all.fits(expr, &self.setting, self.budget);
            let Some(general) = lift(&problem, &cases, *shown, known).filter(fits) else {
                continue;
            };
            let formula = Formula::new(general, self.sweep.domain(), &self.signature);
            let claim = self.settings().claim(&formula, &cases, &self.landmarks, self.budget)?;
            let Some(claim) = claim else { continue };
            let validator = Validator { excused: &claim.excused, ..self.validator(&all) };
            if let (Some(mut passed), _) = validator.best(&[formula.expr])? {
                (passed.formula.settings, passed.settings) = (claim.test, Some(claim.words));
                return Ok(Some(passed));
            }
        }
        Ok(None)
    }

    /// A description of the whole table of a game on one number.
    fn described(&self, describe: fn(&Problem) -> Option<(Expr, Expr)>) -> Result<Option<Passed>> {
        if !self.sweep.is_on_one() || self.sweep.subject.misere.is_some() || self.all.len() == 0 {
            return Ok(None);
        }
        let description = describe(&self.problem(&self.all, false, Effort::Quick));
        self.budget.check()?;
        description
            .map_or(Ok(None), |(expr, domain)| self.validator(&self.all).confined(expr, domain))
    }

    /// Rules are often written for positive or sorted numbers only, and say little of sense
    /// about the others.
    fn narrowed(&mut self) -> Result<Option<Found>> {
        let (dimension, region) = (self.sweep.dimension, self.sweep.region.clone());
        if self.sweep.is_on_one() || self.sweep.is_given() || region.order.is_some() {
            return Ok(None);
        }
        let positive =
            Region { lows: region.lows.iter().map(|low| *low.max(&1)).collect(), ..region.clone() };
        let mut regions = vec![positive.clone()];
        if dimension != Dimension::Numbers(2) {
            regions.push(Region { order: Some(Op::Le), ..region.clone() });
            regions.push(Region { order: Some(Op::Lt), ..region.clone() });
            regions.push(Region { order: Some(Op::Lt), ..positive });
        }
        let has_values = self.sweep.subject.misere.is_none();
        let mut whole = None;
        for narrower in regions.into_iter().filter(|narrower| *narrower != region) {
            let is_sorted = narrower.order.is_some();
            let sweep = self.sweep.like(self.sweep.subject.game.clone(), narrower);
            let before = (mem::replace(&mut self.sweep, sweep), mem::take(&mut self.all));
            let (sweep, table) = whole.get_or_insert(before);
            self.cases = Default::default();
            self.grow(NARROW)?;
            if is_sorted && !self.sweep.is_order_natural(&self.all, &self.searching)? {
                continue;
            }
            for is_test in [false, true].into_iter().filter(|&is_test| is_test || has_values) {
                let is_plain = self.seen.len() == 0 || self.seen.target(true).is_constant();
                let passed =
                    if is_plain { None } else { self.attempt(is_test, Effort::Quick, false)? };
                let Some(passed) = passed else { continue };
                let goal = table.target(is_test);
                if !goal.fits(&passed.formula.expr, &self.setting, self.budget) {
                    return Ok(Some(self.found(Some(passed))));
                }
                // A formula that fits the whole table stands or falls with the whole game.
                let validator = Validator { sweep, ..self.validator(&goal) };
                let fixed = passed.formula.expr.fixing(&self.setting);
                if let (Some(passed), _) = validator.best(&[fixed])? {
                    mem::swap(&mut self.sweep, sweep);
                    mem::swap(&mut self.all, table);
                    return Ok(Some(self.found(Some(passed))));
                }
            }
        }
        Ok(None)
    }
}
