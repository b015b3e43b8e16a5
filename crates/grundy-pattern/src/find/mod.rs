//! The search for a formula: tables grow, families propose, and the validator decides.

mod attempt;
mod beyond;
mod described;
mod long_parts;
mod mirrored;
mod narrowed;
mod proved;
mod proving;
mod report;

use std::cell::{OnceCell, RefCell};
use std::ops::RangeInclusive;
use std::rc::Rc;

use grundy_core::{Atom, Axes, Budget, Covers, Error, Result, Setting, text, within_reach};
use grundy_prover::{Effort as Learning, Prover, Solution, Verdict};

use self::beyond::Beyond;
pub use self::proving::{claim, reason};
use crate::family::{self, bounded};
use crate::finding::Found;
use crate::formula::{Expr, Signature};
use crate::hints::Hints;
use crate::problem::{Effort, Problem};
use crate::proof::Proof;
use crate::settings::{Cases, Reopen, Settings};
use crate::sweep::{Reach, Subject, Sweep};
use crate::table::{Dimension, PointTable};
use crate::validate::{self, Passed, Validator};
use crate::{exceptions, work};

/// Enough to prove most periods.
const GLANCE: Reach = Reach { work: 20_000_000, cells: 10_001 };
/// Enough to find and confirm most formulas.
const FIRST: Reach = Reach { work: 500_000_000, cells: 200_001 };
/// For the rest, and for a guess.
pub const LAST: Reach = Reach { work: 2_200_000_000, cells: 1_000_001 };
/// The most work for one search, for each per cent of a share that is less than the usual.
const SEARCH_WORK: u64 = 150_000_000;
/// What the search for values on several numbers leaves for the outcomes.
const OUTCOME_WORK: u64 = 2_200_000_000;
/// What the search leaves beside the validator's work, for the largest table of an automaton.
const LEARNING_WORK: u64 = 500_000_000;
/// The share of the usual work for a formula that `solve` or `count` needs.
const SOLVING_SHARE: u64 = 25;
/// The same once an automaton has the outcomes, on several numbers and on one.
const SHARES_AFTER_PROOF: [u64; 2] = [8, 20];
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
    search(subject, ranges, reopen, (share, Aim::Report), budget)
}

/// The solution that a formula gives, if a short search finds one and `prover` proves it.
pub fn solve(
    subject: Subject,
    prover: &Prover,
    covers: Covers,
    budget: &Budget,
) -> Result<Option<Rc<Solution>>> {
    let fixed: Reopen = &|_, _| Err(Error::input("the parameters stay as they are"));
    let found = work::unless_interrupted(search(
        subject,
        &[],
        fixed,
        (SOLVING_SHARE, Aim::Fit(covers)),
        budget,
    ))?;
    let Some(finding) = found.ok().and_then(|found| found.finding) else { return Ok(None) };
    Ok(match within_reach(proving::verdict(&finding.formula, prover, budget))? {
        Some(Verdict::Proved(proof)) => Some(proof.solution),
        _ => None,
    })
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Aim {
    /// The best formula, with its proof and its parameters.
    Report,
    /// Any formula that tells this much, under the present parameters.
    Fit(Covers),
}

fn search(
    subject: Subject,
    ranges: &[RangeInclusive<i64>],
    reopen: Reopen,
    (share, aim): (u64, Aim),
    budget: &Budget,
) -> Result<Found> {
    let (rules, budget) = (subject.game.rules(), &work::for_question(budget));
    if let (Axes::Other(noun), [], None) = (rules.axes(), ranges, &subject.sequence) {
        let note = format!(
            "A position here is a {}, and formulas take numbers with at most one list or word. In \
             a rule file, a function `start` can build the position from those.",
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
    parameters.truncate(if parameters.len() > MOST_PARAMETERS || aim != Aim::Report {
        0
    } else {
        MOST_PARAMETERS
    });
    let landmarks = subject.landmarks();
    let sweep = Sweep::new(subject, ranges, None, budget)?;
    let (names, signed) = (sweep.names.clone(), sweep.region.is_signed());
    let sequence = sweep.subject.sequence.clone().filter(|_| sweep.dimension.is_list());
    let signature = Signature { names, sequence, signed, parameters };
    let (setting, searching) = (signature.setting(), budget.clone());
    let (all, seen, beyond, drops_zeros, cases, refuted, failures, proof, known) =
        Default::default();
    let mut finder = Finder {
        sweep,
        signature,
        setting,
        landmarks,
        reopen,
        share,
        granted: work::granted(budget),
        budget,
        searching,
        all,
        seen,
        beyond,
        drops_zeros,
        cases,
        refuted,
        failures,
        proof,
        known,
        is_last: false,
        aim,
        prover: OnceCell::new(),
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
    /// The percentage of the usual allowance that it began with.
    granted: u64,
    budget: &'a Budget,
    /// The budget for tables and families, which leaves the validator its due.
    searching: Budget,
    all: PointTable,
    seen: PointTable,
    beyond: Beyond,
    /// Whether an item of 0 is as good as none.
    drops_zeros: bool,
    /// The tables under other settings: small ones, and then with one large parameter.
    cases: [Option<Cases>; 2],
    /// A formula that fitted the table but not the rules further out, in words.
    refuted: Option<String>,
    failures: RefCell<Vec<Vec<i64>>>,
    /// A period that the game proves, but that is not the answer.
    proof: Option<Proof>,
    /// Formulas for the outcomes that it suggests.
    known: Vec<Expr>,
    /// Whether the search for values has ended, so that no work is set aside for the outcomes.
    is_last: bool,
    aim: Aim,
    prover: OnceCell<Result<Prover>>,
}

impl Finder<'_> {
    fn run(&mut self) -> Result<Found> {
        let has_values = self.sweep.subject.misere.is_none();
        let (mut searched, mut lifted, mut learnt) = (0, false, None);
        for (stage, reach) in [GLANCE, FIRST, LAST].into_iter().enumerate() {
            if stage < 2 || !self.grow_sorted()? {
                self.grow(reach)?;
            }
            if stage == 1 {
                self.grow_past_landmarks()?;
                self.sample(!has_values)?;
            }
            if let Some(found) = self.proved(stage)? {
                return Ok(found);
            }
            if stage == 0
                && let Some(passed) = self.by_theorem(Covers::Value)?
            {
                return Ok(self.found(Some(passed)));
            }
            // A table that has hardly grown shows nothing new.
            let size = self.seen.len() + self.beyond.sorted.len();
            if stage > 0 && (has_values || stage == 1) && size > searched + searched / 2 {
                let effort = if searched < 3000 { Effort::Full } else { Effort::Quick };
                let mut passed = self.attempt(!has_values, effort, !lifted)?;
                if passed.is_none() && has_values && !lifted {
                    passed = self.by_long_parts()?;
                }
                if let Some(mut passed) = self.settled(passed)? {
                    self.say_who_loses(&mut passed);
                    return Ok(self.found(Some(passed)));
                }
                (searched, lifted) = (size, true);
            }
            if stage == 1 {
                if self.aim == Aim::Fit(Covers::Value) {
                    return Ok(self.found(None));
                }
                if self.learns_early()
                    && let Some(mut passed) = self.by_automaton(Learning::Values)?
                {
                    self.say_who_loses(&mut passed);
                    return Ok(self.found(Some(passed)));
                }
                if let Some(passed) = self.by_theorem(Covers::Outcome)? {
                    return Ok(self.found(Some(passed)));
                }
                // Values on several numbers that have not shown by now hardly ever do.
                if self.learns_early() {
                    learnt = self.by_automaton(Learning::Outcomes)?;
                }
                if learnt.is_some() {
                    self.share =
                        self.share.min(SHARES_AFTER_PROOF[usize::from(self.sweep.is_on_one())]);
                    if !self.sweep.is_on_one() {
                        break;
                    }
                }
            }
        }
        let passed = self.at_last()?;
        let passed = match self.settled(passed)?.or(learnt) {
            None => self.by_automaton(Learning::Thorough)?,
            passed => passed,
        };
        if passed.is_some() {
            return Ok(self.found(passed));
        }
        let nothing = self.found(None);
        Ok(self.narrowed()?.unwrap_or(nothing))
    }

    /// What is left when no formula gives all values: those of some positions, or the outcomes.
    fn at_last(&mut self) -> Result<Option<Passed>> {
        let has_values = self.sweep.subject.misere.is_none();
        let mut passed = self.described(bounded::by_factors)?.or_else(|| self.listed());
        if passed.is_none() {
            self.is_last = true;
            if has_values {
                self.sample(true)?;
            }
            passed = self.attempt(true, Effort::Full, has_values)?;
        }
        if passed.is_none() {
            passed = self.described(|problem| {
                let series = problem.series()?;
                bounded::by_intervals(series).or_else(|| bounded::by_losing(series))
            })?;
        }
        if passed.is_none() { self.mirrored() } else { Ok(passed) }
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

    /// On more numbers a table is too shallow for most automata, so formulas get the work first.
    fn learns_early(&self) -> bool {
        self.sweep.length().is_some_and(|length| length <= 3)
    }

    /// Sets aside the validator's work again, after it has drawn on the question's.
    fn reserve(&mut self) {
        let is_open = !self.is_last && !self.sweep.is_on_one() && !self.sweep.is_given();
        let outcomes = if is_open { OUTCOME_WORK } else { 0 };
        let learning = if self.learns_early() && self.prover().is_ok_and(Prover::may_learn) {
            LEARNING_WORK
        } else {
            0
        };
        let reserve = (validate::WORK + outcomes + learning) / 100 * self.granted;
        let left = work::leaving(reserve, self.budget);
        self.searching =
            if self.share < 100 { left.allowing(SEARCH_WORK * self.share) } else { left };
    }

    fn grow(&mut self, reach: Reach) -> Result<()> {
        self.reserve();
        let share = |whole: u64| whole / 100 * self.share;
        // Formulas on several numbers take longer to search for and to validate.
        let (work, most) = match self.sweep.dimension {
            Dimension::Numbers(1) => (reach.work, u64::MAX),
            Dimension::Numbers(_) => (reach.work.min(LAST.work / 3 * 2), 200_000),
            Dimension::List(_) => (reach.work.min(LAST.work / 2), 100_000),
        };
        let reach = match self.sweep.is_given() {
            true => work::for_ranges(true, self.budget),
            false => Reach { work: share(work), cells: (share(reach.cells) + 1).min(most) },
        };
        self.sweep.tabulate(reach, &self.searching)?;
        (self.all, self.seen) = (self.sweep.table(), self.sweep.seen());
        let has_zeros = |&leading: &usize| {
            self.sweep.region.low(leading) == 0 && self.sweep.subject.alphabet().is_none()
        };
        let leading = self.sweep.dimension.leading().filter(has_zeros);
        self.drops_zeros =
            leading.is_some_and(|leading| exceptions::drops_zeros(&self.seen, leading));
        match &self.sweep.failure {
            None if self.sweep.is_unfinished && self.all.len() == 0 => {
                let cause = "the first position of these ranges takes more work than one question \
                             is allowed";
                Err(Error::limit(cause)
                    .with_remedy("give smaller numbers, or raise the limit with " + Setting::Steps))
            }
            Some(failure) if self.all.len() < FEWEST_CELLS => Err(failure.clone()),
            None if self.all.len() == 0 && self.aim != Aim::Report => {
                Err(Error::limit("no position is within reach"))
            }
            _ => Ok(()),
        }
    }

    fn problem<'b>(&'b self, table: &'b PointTable, is_test: bool, effort: Effort) -> Problem<'b> {
        let (dimension, usual) = (self.sweep.dimension, family::problem(table, &self.searching));
        let (parameters, drops_zeros) = (&self.setting, self.drops_zeros);
        let values = Some(&self.seen).filter(|_| self.sweep.subject.misere.is_none());
        let alphabet = self.sweep.subject.alphabet();
        Problem { values, alphabet, dimension, is_test, parameters, effort, drops_zeros, ..usual }
    }

    fn validator<'b>(&'b self, table: &'b PointTable) -> Validator<'b> {
        let Self { sweep, signature, landmarks, failures, budget, .. } = self;
        Validator {
            sweep,
            table,
            signature,
            landmarks,
            excused: &[],
            failures,
            is_guess: false,
            budget,
        }
    }

    fn settings(&self) -> Settings<'_> {
        Settings { sweep: &self.sweep, parameters: &self.signature.parameters, reopen: self.reopen }
    }
}
