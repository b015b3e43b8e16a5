//! Compares a user's own formula with the rules.

use std::ops::RangeInclusive;

use grundy_core::{Budget, Error, IBig, Order, Result, Setting, ValuedOptions, text, within_reach};

use crate::edge_cases::EdgeCases;
use crate::find::{FEWEST_CELLS, LAST};
use crate::sweep::{Arity, Reach, Subject, Sweep};
use crate::work;

/// The work of handing one position to a guess.
const GUESS_WORK: u64 = 200;
/// The work for the samples outside the sweep, and for the options of a counterexample.
const FURTHER_WORK: u64 = 800_000_000;

/// What a guess says about one position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Guessed {
    Value(IBig),
    Losing(bool),
}

/// One function of a guess.
pub struct Guess<'a> {
    /// The positions that it takes.
    pub arity: Arity,
    pub ask: Box<Ask<'a>>,
}

type Ask<'a> = dyn Fn(&[i64], &Budget) -> Result<Guessed> + 'a;

impl Guessed {
    fn fits(&self, actual: i64) -> bool {
        match self {
            Self::Value(value) => *value == actual.into(),
            Self::Losing(loses) => *loses == (actual == 0),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Checked {
    /// How many positions fit, before the counterexample if there is one.
    pub fitting: u64,
    /// The positions that were swept, in words.
    pub extent: String,
    pub counterexample: Option<Counterexample>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Counterexample {
    pub position: Vec<i64>,
    /// The position as it is typed, if it holds a word or a tuple.
    pub text: Option<String>,
    /// The value; in misère play, 0 for a loss and 1 for a win.
    pub actual: i64,
    pub guessed: Guessed,
    pub options: ValuedOptions,
}

/// Looks for the smallest counterexample: the shortest list, then the least distance from the
/// ranges' start along any one coordinate, then the least sum. `budget` is the question's.
pub fn check(
    subject: Subject,
    ranges: &[RangeInclusive<i64>],
    guesses: &[Guess],
    share: u64,
    budget: &Budget,
) -> Result<Checked> {
    let groups: Vec<&[Guess]> =
        guesses.chunk_by(|a, b| a.arity == b.arity || !ranges.is_empty()).collect();
    let (mut fitting, mut extents, mut counterexample) = (0, Vec::new(), None);
    for guesses in &groups {
        let mut sweep = Sweep::new(subject.clone(), ranges, Some(guesses[0].arity), budget)?;
        let reach = match ranges {
            [] => Reach { work: LAST.work / 100 * share / groups.len() as u64, ..LAST },
            _ => work::for_ranges(false, budget),
        };
        let mut checker = Checker { guesses, fitting: 0, wrong: None, budget };
        checker.sweep(&mut sweep, reach)?;
        let further = if ranges.is_empty() && share == 100 { checker.further(&sweep)? } else { 0 };
        fitting += checker.fitting;
        extents.push(match further {
            0 => sweep.extent(),
            _ => format!("{}, and {} outside that", sweep.extent(), text::count(further, "sample")),
        });
        if let Some((position, actual, guessed)) = checker.wrong {
            let options = options(&subject, &position, &budget.allowing(FURTHER_WORK))?;
            let guessed = guessed?;
            let is_nested = subject.sequence.as_ref().is_some_and(|at| at.is_nested());
            let text = is_nested.then(|| sweep.shown(&position));
            counterexample = Some(Counterexample { position, text, actual, guessed, options });
            break;
        }
    }
    Ok(Checked { fitting, extent: extents.join("; "), counterexample })
}

struct Checker<'a> {
    guesses: &'a [Guess<'a>],
    fitting: u64,
    /// A position, its value, and what a guess made of it.
    wrong: Option<(Vec<i64>, i64, Result<Guessed>)>,
    budget: &'a Budget,
}

impl Checker<'_> {
    fn sweep(&mut self, sweep: &mut Sweep, reach: Reach) -> Result<()> {
        let (region, budget) = (sweep.region.clone(), self.budget);
        sweep.extend(reach, budget, |_, shell, allowed| {
            let mut cells: Vec<_> = shell.cells().collect();
            cells.order_by_key(|(point, _)| {
                let offsets =
                    point.iter().enumerate().map(|(axis, x)| x.abs_diff(region.low(axis)));
                (offsets.clone().max(), offsets.sum::<u64>())
            });
            for (index, &(point, actual)) in cells.iter().enumerate() {
                for guess in self.guesses {
                    allowed.spend(GUESS_WORK)?;
                    let mut guessed = (guess.ask)(point, allowed);
                    // A guess that never ends must not pass for one that merely came last.
                    if guessed.is_err() && allowed.is_spent() {
                        guessed = (guess.ask)(point, budget);
                    }
                    if !guessed.as_ref().is_ok_and(|guessed| guessed.fits(actual)) {
                        self.wrong = Some((point.to_vec(), actual, guessed));
                        self.fitting += index as u64;
                        return Ok(false);
                    }
                }
            }
            self.fitting += cells.len() as u64;
            Ok(true)
        })?;
        match sweep.failure.clone() {
            _ if self.wrong.is_some() => Ok(()),
            Some(failure) if self.fitting < FEWEST_CELLS as u64 => Err(failure),
            _ if sweep.is_unfinished => Err(Error::limit(format!(
                "these ranges take more work than one question is allowed, and the guess fits {}",
                sweep.extent()
            ))
            .with_remedy("give smaller ranges, or raise the limit with " + Setting::Steps)),
            _ if self.fitting == 0 => {
                Err(Error::input("no position was reached").with_remedy("give other ranges"))
            }
            _ => Ok(()),
        }
    }

    /// Tries the likeliest counterexamples outside the sweep, and says how many fit. Only true
    /// values count here, and a guess may decline.
    fn further(&mut self, sweep: &Sweep) -> Result<u64> {
        let edge_cases = EdgeCases::new(sweep, &sweep.subject.landmarks());
        let lists = edge_cases.list_lengths().into_iter().take_while(|&length| length <= 1000);
        let lists = lists.map(|length| edge_cases.lists(length));
        let near = |&mark| [edge_cases.on(mark), edge_cases.around(mark)].concat();
        let marks = edge_cases.marks.iter().map(near);
        let (pool, mut count) = (self.budget.allowing(FURTHER_WORK), 0);
        let sampled = sweep.sample(false, 100, &pool.allowing(FURTHER_WORK / 3))?;
        let sampled = sampled.cells().map(|cell| cell.0.to_vec()).collect();
        for points in
            [sampled].into_iter().chain(lists).chain(marks).take_while(|_| !pool.is_spent())
        {
            let group = pool.allowing(pool.work_left().unwrap_or(0) / 3);
            for point in points.iter().filter(|point| sweep.region.contains(point)) {
                let allowed = group.allowing(group.work_left().unwrap_or(0) / 4 * 3);
                let allowed = &work::for_large_positions(&allowed);
                if self.wrong.is_some() {
                    return Ok(count);
                }
                let Ok(Some(actual)) = sweep.subject.value(point, allowed) else { continue };
                let guessed = self.guesses.iter().map(|guess| (guess.ask)(point, allowed).ok());
                let Some(guessed) = guessed.collect::<Option<Vec<_>>>() else { continue };
                match guessed.into_iter().find(|guessed| !guessed.fits(actual)) {
                    Some(guessed) => self.wrong = Some((point.clone(), actual, Ok(guessed))),
                    None => count += 1,
                }
            }
            self.budget.check()?;
        }
        Ok(count)
    }
}

fn options(subject: &Subject, point: &[i64], budget: &Budget) -> Result<ValuedOptions> {
    let Some(parts) = within_reach(subject.parts(point, budget))? else {
        return Ok(ValuedOptions { listed: Vec::new(), has_more: true });
    };
    let value = |after| Ok(Some(subject.value_of(after, budget)?.into()));
    subject.game.valued_options(&parts.unwrap_or_default(), &value, budget)
}
