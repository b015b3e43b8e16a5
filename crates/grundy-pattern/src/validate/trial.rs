//! Tries a formula at one position outside the table. Few games know their values there, but a
//! right formula obeys the rules: no option has the position's value, and every smaller value
//! is some option's.

use grundy_core::{Budget, Halt, Ordered, Position, Result, each_option};
use itertools::Itertools;

use crate::formula::{Evaluator, Fault, Formula};
use crate::sweep::Sweep;
use crate::table::Dimension;
use crate::work::{for_large_positions, unless_interrupted};

/// The usual work for the options of one position, in the rules and in the formula.
pub const WORK: u64 = 1_500_000;
/// The work for a true value that is worth asking for before the options are walked.
const QUICK_WORK: u64 = 100_000;
/// The work of looking at one part of an option, and of one turn of a formula's loops.
const PART_WORK: u64 = 500;
const TURN_WORK: u64 = 150;
/// An option with more parts ends a walk.
const MOST_PARTS: usize = 300;
/// The most turns that a formula may take to count as running at once.
const TURNS: u64 = 100_000;

/// What one position says about a formula.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It is no position, or the formula claims nothing there.
    Outside,
    Untried,
    /// The options that could be looked at agree with it.
    Plausible,
    /// The true value agrees with it, or all the options do.
    Confirmed,
    Contradicted,
}

impl Verdict {
    fn of(agrees: bool) -> Self {
        if agrees { Self::Confirmed } else { Self::Contradicted }
    }

    /// Whether more work could say more.
    pub fn is_open(self) -> bool {
        matches!(self, Self::Untried | Self::Plausible)
    }
}

pub struct Trial<'a> {
    pub sweep: &'a Sweep<'a>,
    pub formula: &'a Formula,
    evaluator: Evaluator<'a>,
    /// How many more times a true value that was hoped to be quick may turn out not to be.
    tries: u32,
    /// How many walks have met rules that are too slow or too large to list options.
    heavy_walks: u32,
}

impl<'a> Trial<'a> {
    pub fn new(sweep: &'a Sweep<'a>, formula: &'a Formula, setting: &'a [i64]) -> Self {
        let evaluator = Evaluator::new(setting).patient(TURNS);
        Self { sweep, formula, evaluator, tries: 8, heavy_walks: 0 }
    }

    /// The formula's value; `None` outside its domain.
    pub fn value(&mut self, point: &[i64]) -> Result<Option<i64>, Fault> {
        let Formula { expr, domain, signature, .. } = self.formula;
        let inside = signature.signed || point.iter().all(|&x| x >= 0);
        if !inside || self.evaluator.at(domain, point) != Ok(1) {
            return Ok(None);
        }
        self.evaluator.at(expr, point).map(Some)
    }

    /// Whether the formula calls the position lost. It charges `budget` for finding out.
    pub fn loses(&mut self, point: &[i64], budget: &Budget) -> bool {
        let before = self.evaluator.work;
        let loses =
            !budget.is_spent() && self.value(point) == Ok(Some(self.formula.expr.is_test().into()));
        _ = budget.spend(TURN_WORK * (self.evaluator.work - before));
        loses
    }

    /// Tries the position by every means, with all that `budget` allows.
    pub fn at(&mut self, point: &[i64], budget: &Budget) -> Result<Verdict> {
        if budget.spend(PART_WORK * point.len() as u64).is_err() {
            return Ok(Verdict::Untried);
        }
        let budget = &for_large_positions(budget);
        let value = match self.value(point) {
            Ok(Some(value)) => value,
            Ok(None) => return Ok(Verdict::Outside),
            Err(Fault::OutOfReach) => return Ok(Verdict::Untried),
            // What is no position needs no value.
            Err(Fault::Undefined) => -1,
        };
        let parts = match self.parts(point, budget)? {
            Ok(_) if value < 0 => return Ok(Verdict::Contradicted),
            Ok(parts) => parts,
            Err(verdict) => return Ok(verdict),
        };
        if let Some(actual) = self.quick_truth(&parts, QUICK_WORK, budget) {
            return Ok(Verdict::of(actual == value));
        }
        // A value needs as many options, so a walk that cannot end is kept short.
        let left = budget.work_left().unwrap_or(u64::MAX);
        let can_end = value.unsigned_abs().saturating_mul(2 * PART_WORK) < left;
        let (walked, is_followed) =
            self.obeys(&parts, value, &budget.allowing(if can_end { left } else { WORK }))?;
        // A search would have to walk these same options.
        if !walked.is_open() || is_followed || !can_end && !self.is_state_apart(&parts, point) {
            return Ok(walked);
        }
        let actual = self.sweep.subject.truth(&parts, self.formula.expr.is_test(), budget);
        budget.check()?;
        Ok(actual.map_or(walked, |actual| Verdict::of(actual == value)))
    }

    /// Tries a position with little work, most of which goes to its first options.
    pub fn glance(&mut self, point: &[i64], value: i64, budget: &Budget) -> Result<Verdict> {
        // A search for the true value may overrun, and must not take the walk's work with it.
        let allowed = || for_large_positions(&budget.allowing(WORK));
        let parts = match self.parts(point, &allowed())? {
            Ok(parts) => parts,
            Err(verdict) => return Ok(verdict),
        };
        match self.quick_truth(&parts, WORK, &allowed()) {
            Some(actual) => Ok(Verdict::of(actual == value)),
            // Such rules would only take longer further out.
            None if self.heavy_walks >= 8 => Ok(Verdict::Untried),
            None => Ok(self.obeys(&parts, value, &allowed())?.0),
        }
    }

    /// The parts of a position, or why there are none to try.
    fn parts(&self, point: &[i64], budget: &Budget) -> Result<Result<Vec<Position>, Verdict>> {
        let parts = unless_interrupted(self.sweep.subject.parts(point, budget))?;
        Ok(parts.map_or(Err(Verdict::Untried), |parts| parts.ok_or(Verdict::Outside)))
    }

    /// Whether the rules play on something other than the numbers that are typed.
    fn is_state_apart(&self, parts: &[Position], point: &[i64]) -> bool {
        let is_alike = |own: Vec<i64>| own.len() == point.len();
        !matches!(parts, [part] if self.sweep.subject.point(part).is_some_and(is_alike))
    }

    /// What the formula should give, in a game that has a quick way to it.
    fn quick_truth(&mut self, parts: &[Position], work: u64, budget: &Budget) -> Option<i64> {
        let allowed = Some(budget.allowing(work)).filter(|_| self.tries > 0)?;
        let actual = self.sweep.subject.truth(parts, self.formula.expr.is_test(), &allowed);
        let is_costly = allowed.work_left().is_some_and(|left| left < work / 2);
        self.tries -= u32::from(actual.is_err() || is_costly);
        actual.ok()
    }

    /// The formula's value for one part of an option, if a user could type that part.
    fn part(&mut self, part: &Position, budget: &Budget) -> Option<i64> {
        let point = self.sweep.subject.point(part)?;
        let fits = self.sweep.dimension.is_list()
            || self.sweep.dimension == Dimension::Numbers(point.len());
        let same = |parts: Vec<Position>| parts == std::slice::from_ref(part);
        if !fits || !self.sweep.subject.parts(&point, budget).ok()?.is_some_and(same) {
            return None;
        }
        self.value(&point).ok()?
    }

    /// The value of an option, where a test stands for the values 0 and 1, "some other".
    fn option(&mut self, parts: &[Position], budget: &Budget) -> Option<i64> {
        let (is_test, misere) = (self.formula.expr.is_test(), self.sweep.subject.misere);
        let nimber = |value: i64| if is_test { 1 - value } else { value };
        let each: Option<Vec<i64>> =
            parts.iter().map(|part| self.part(part, budget).map(nimber)).collect();
        let adds = |each: &Vec<i64>| match (is_test, misere) {
            (_, Some(_)) => each.len() == 1,
            (true, _) => each.iter().sum::<i64>() <= 1,
            _ => true,
        };
        Some(each.filter(adds)?.into_iter().fold(0, |sum, value| sum ^ value))
    }

    /// Whether `value` agrees with the options, and whether the formula spoke of all that were
    /// looked at. Options of which it does not speak may have a quick true value instead.
    fn obeys(&mut self, from: &[Position], value: i64, budget: &Budget) -> Result<(Verdict, bool)> {
        let [from] = from else { return Ok((Verdict::Untried, false)) };
        let (subject, is_test) = (&self.sweep.subject, self.formula.expr.is_test());
        let claimed = if is_test { 1 - value } else { value };
        let stop = budget.work_left().unwrap_or(0).saturating_sub(WORK);
        let (mut values, mut all_known, mut is_heavy) = (Vec::new(), true, true);
        let walked = each_option(subject.game.rules(), from, budget, |parts| {
            is_heavy = parts.len() > MOST_PARTS || is_heavy && budget.is_spent();
            if is_heavy {
                return Err(Halt::Enough);
            }
            let before = self.evaluator.work;
            let option = self.option(parts, budget).or_else(|| {
                let actual =
                    all_known.then(|| subject.truth(parts, is_test, &budget.allowing(QUICK_WORK)));
                actual?.ok().map(|actual| if is_test { 1 - actual } else { actual })
            });
            all_known &= option.is_some();
            values.extend(option);
            let atoms: usize = parts.iter().map(|part| part.atoms().len()).sum();
            let work = PART_WORK * (1 + parts.len() + atoms / 8) as u64;
            budget
                .spend(work + TURN_WORK * (self.evaluator.work - before))
                .map_err(|_| Halt::Enough)?;
            // Nothing that follows can change the verdict, or bring it to an end.
            let is_hopeless = !all_known && budget.work_left() < Some(stop);
            let is_decided = option == Some(if is_test { 0 } else { claimed });
            if is_decided || is_hopeless { Err(Halt::Enough) } else { Ok(()) }
        });
        self.heavy_walks += u32::from(is_heavy && walked != Ok(true));
        let is_complete = unless_interrupted(walked)? == Ok(true) && all_known;
        let distinct = values.iter().ordered().dedup();
        let mex = distinct.zip(0..).take_while(|(value, index)| *value == index).count() as i64;
        let verdict = match (is_test, is_complete) {
            (true, _) if mex > 0 => Verdict::of(claimed == 1),
            (true, true) => {
                Verdict::of((claimed == 1) == (values.is_empty() && subject.misere.is_some()))
            }
            (false, true) => Verdict::of(claimed == mex),
            _ if values.is_empty() || is_test && claimed == 1 => Verdict::Untried,
            _ if !is_test && (claimed < 0 || values.contains(&claimed)) => Verdict::Contradicted,
            _ => Verdict::Plausible,
        };
        Ok((verdict, all_known))
    }
}
