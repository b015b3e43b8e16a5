//! Computes a game's values on growing boxes of positions, within an allowance of work.

mod kept;
mod order;
mod region;
mod track;

use std::ops::RangeInclusive;
use std::rc::Rc;

use grundy_core::{
    AnyGame, Ask, Axes, Budget, Ending, Error, ErrorKind, IBig, Nimber, Outcome, Position, Result,
    Sum, text,
};
use itertools::Itertools;

use self::kept::Kept;
pub use self::region::{Region, tuples};
use self::track::Track;
use crate::formula::{Expr, Fold, Op, all_of, clamped, heaps, truth};
use crate::table::{Dimension, PointTable};

/// The longest lists in a table.
const LONGEST: usize = 7;
/// A shell that takes this much, and ten times all before it, may hold a play that never ends.
const STUCK_WORK: u64 = 300_000_000;
/// The most coordinates of a position that is not given by ranges.
const MOST_AXES: usize = 64;

/// How many numbers make a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arity {
    Exactly(usize),
    AtLeast(usize),
}

/// A game, and how it ends.
#[derive(Clone)]
pub struct Subject<'a> {
    pub game: Rc<AnyGame>,
    /// Misère play. It has no values to add, so a table holds 0 for a loss and 1 for a win.
    pub misere: Option<&'a dyn Ending>,
}

impl Subject<'_> {
    pub(crate) fn parts(&self, point: &[i64], budget: &Budget) -> Result<Option<Vec<Position>>> {
        self.game.rules().at(&point.iter().map(|&x| x.into()).collect::<Vec<IBig>>(), budget)
    }

    /// What a formula should give: the value, or with `is_test` 1 for a loss and 0 for a win.
    pub(crate) fn truth(&self, parts: &[Position], is_test: bool, budget: &Budget) -> Result<i64> {
        match parts {
            [part] if is_test && self.misere.is_none() => {
                self.game.has_value(part, &Nimber::ZERO, budget).map(i64::from)
            }
            _ => {
                let value = self.value_of(parts.to_vec(), budget)?;
                Ok(if is_test { (value == 0).into() } else { value })
            }
        }
    }

    pub(crate) fn value_of(&self, parts: Vec<Position>, budget: &Budget) -> Result<i64> {
        if let Some(ending) = self.misere {
            let ask = Ask { moves: 0, outcome_only: true };
            let verdict = ending.solve(&Sum::of(&self.game, parts), ask, budget)?;
            return Ok((verdict.outcome != Outcome::P).into());
        }
        let value = self.game.value_of_parts(&parts, budget)?.to_u64();
        value.and_then(|value| value.try_into().ok()).ok_or_else(too_large)
    }

    pub(crate) fn landmarks(&self) -> Vec<i64> {
        self.game.rules().landmarks().iter().map(clamped).collect()
    }

    /// `None` where the numbers are no position.
    pub(crate) fn value(&self, point: &[i64], budget: &Budget) -> Result<Option<i64>> {
        budget.spend(300)?;
        self.parts(point, budget)?.map(|parts| self.value_of(parts, budget)).transpose()
    }
}

/// The numbers of a part that is nothing but numbers.
pub fn coordinates(part: &Position) -> Option<Vec<i64>> {
    part.atoms().iter().map(|atom| i64::try_from(atom.as_int()?).ok()).collect()
}

fn too_large() -> Error {
    Error::limit("a value is past 2^63 - 1, the most that a formula is tried on")
        .with_remedy("use smaller ranges")
}

/// How far a sweep goes: it ends at this much work in all, or at about this many cells.
#[derive(Clone, Copy)]
pub struct Reach {
    pub work: u64,
    pub cells: u64,
}

pub struct Sweep<'a> {
    pub subject: Subject<'a>,
    pub dimension: Dimension,
    pub names: Vec<String>,
    pub region: Region,
    /// One for each length of list.
    tracks: Vec<Track>,
    kept: Kept,
    spent: u64,
    /// The error in the rules that ended the sweep.
    pub failure: Option<Error>,
    /// Whether the work allowed ended it within ranges that were given.
    pub is_unfinished: bool,
}

impl<'a> Sweep<'a> {
    /// A sweep over `ranges`, or without any over the positions on which the rules work. Those
    /// have the `arity` asked for, if the game has such positions.
    pub fn new(
        subject: Subject<'a>,
        ranges: &[RangeInclusive<i64>],
        arity: Option<Arity>,
        budget: &Budget,
    ) -> Result<Self> {
        let rules = subject.game.rules();
        let arity = arity.filter(|_| ranges.is_empty());
        let (dimension, names) = match rules.axes() {
            Axes::Heap(name) if matches!(arity, Some(Arity::AtLeast(_))) => {
                (Dimension::List, vec![name])
            }
            axes if let Some(Arity::Exactly(count @ 1..=MOST_AXES)) = arity
                && (count > 1 || !matches!(axes, Axes::Heap(_)))
                && let Ok(names) = rules.axis_names(count) =>
            {
                (Dimension::Numbers(count), names)
            }
            Axes::List(name) => (Dimension::List, vec![name]),
            Axes::Heap(name) if ranges.len() <= 1 => {
                (Dimension::Numbers(1), vec![if name == "heap" { "n".into() } else { name }])
            }
            Axes::Numbers(names) if ranges.is_empty() => (Dimension::Numbers(names.len()), names),
            _ => (Dimension::Numbers(ranges.len()), rules.axis_names(ranges.len())?),
        };
        let mut region = match ranges {
            [] => Region::probe(&subject, dimension, budget)?,
            _ => Region::given(ranges),
        };
        if let Some(Arity::AtLeast(least)) = arity {
            region.shortest = region.shortest.max(least);
        }
        Ok(Self::over(subject, dimension, names, region))
    }

    fn over(
        subject: Subject<'a>,
        dimension: Dimension,
        names: Vec<String>,
        region: Region,
    ) -> Self {
        let lengths = match dimension {
            Dimension::List if region.highs.is_empty() => {
                region.shortest..=LONGEST.max(region.shortest)
            }
            _ => region.lows.len()..=region.lows.len(),
        };
        let tracks = lengths.map(|length| Track::new(&region, length)).collect();
        let (kept, spent, failure, is_unfinished) = Default::default();
        Self { subject, dimension, names, region, tracks, kept, spent, failure, is_unfinished }
    }

    /// A fresh sweep of the same dimension.
    pub fn like(&self, game: Rc<AnyGame>, region: Region) -> Self {
        let subject = Subject { game, misere: self.subject.misere };
        Self::over(subject, self.dimension, self.names.clone(), region)
    }

    pub fn is_given(&self) -> bool {
        !self.region.highs.is_empty()
    }

    /// Whether a position is one number.
    pub fn is_on_one(&self) -> bool {
        self.dimension == Dimension::Numbers(1)
    }

    /// The test for a position in the region, past the ends of given ranges too.
    pub fn domain(&self) -> Expr {
        self.region.domain(self.dimension, false)
    }

    /// The count of coordinates, unless lists of any length are swept.
    pub fn length(&self) -> Option<usize> {
        (self.dimension != Dimension::List || self.is_given()).then_some(self.region.lows.len())
    }

    /// The least and greatest value swept of each coordinate, on positions of this length.
    pub fn spans(&self, length: usize) -> Option<Vec<(i64, i64)>> {
        let track = self.tracks.iter().find(|track| track.len() == length && track.has_begun())?;
        Some(track.spans().collect())
    }

    /// The length up to which every track has begun.
    pub fn longest(&self) -> usize {
        self.tracks.iter().take_while(|track| track.has_begun()).last().map_or(0, Track::len)
    }

    /// Whether the position lies in a box that was swept.
    pub fn covers(&self, point: &[i64]) -> bool {
        let spans = self.spans(point.len());
        spans.is_some_and(|spans| spans.iter().zip(point).all(|(at, x)| (at.0..=at.1).contains(x)))
    }

    /// The part of given ranges that was swept.
    pub fn swept(&self) -> Region {
        let highs = self.tracks[0].spans().map(|span| span.1).collect();
        Region { highs, ..self.region.clone() }
    }

    /// The test that a position stays clear of `mark`, or in the box that was swept.
    pub fn below(&self, mark: i64) -> Expr {
        if self.length().is_none() {
            return heaps().reduce(Fold::Sum).op(Op::Lt, mark);
        }
        let tests = self.tracks[0].spans().enumerate().map(|(axis, (low, high))| {
            let x = Region::coordinate(self.dimension, axis);
            let above = self.region.is_signed().then(|| x.clone().op(Op::Gt, (-mark).min(low - 1)));
            above.unwrap_or(truth(true)).and(x.op(Op::Lt, mark.max(high + 1)))
        });
        all_of(tests)
    }

    /// Hands each further shell of cells to `visit`, with the number of its track, until that
    /// says to stop. A shell on which `visit` fails does not count as swept. Given ranges are
    /// swept as far as `reach` allows, and there any other error is the caller's.
    pub fn extend(
        &mut self,
        reach: Reach,
        budget: &Budget,
        mut visit: impl FnMut(usize, PointTable, &Budget) -> Result<bool>,
    ) -> Result<()> {
        let (count, given) = (self.tracks.len() as u64, self.is_given());
        for (index, track) in self.tracks.iter_mut().enumerate() {
            // What a short list leaves unused goes to the longer ones.
            let share = reach.work.saturating_sub(self.spent) / (count - index as u64);
            let allowed = budget.allowing(share);
            let before = allowed.work_left().unwrap_or(0);
            let spent = || before - allowed.work_left().unwrap_or(0);
            while self.failure.is_none() && !self.is_unfinished && !track.is_stuck {
                let (mark, earlier) = (track.clone(), spent());
                let shell = track.next_shell(&self.subject, reach.cells / count, &allowed);
                let error = match shell
                    .and_then(|at| at.map(|at| visit(index, at, &allowed)).transpose())
                {
                    Ok(Some(true)) => continue,
                    Ok(Some(false)) => return Ok(()),
                    Ok(None) => break,
                    Err(error) => error,
                };
                *track = mark;
                track.is_stuck = spent() - earlier > STUCK_WORK.max(10 * (self.spent + earlier));
                match error.kind() {
                    ErrorKind::Limit if !given || allowed.is_spent() => break,
                    ErrorKind::Input if !given => self.failure = Some(error),
                    _ => return Err(error),
                }
            }
            self.spent += spent();
            self.is_unfinished = given && !track.is_complete();
        }
        Ok(())
    }

    /// The positions swept so far, in words.
    pub fn extent(&self) -> String {
        let spans = |track: &Track| track.spans().collect::<Vec<_>>();
        let tracks: Vec<_> =
            self.tracks.iter().filter(|track| track.has_begun()).map(spans).collect();
        let span = |&(low, high): &(i64, i64)| match low {
            0 => format!("up to {}", grouped(high)),
            _ => format!("from {} to {}", grouped(low), grouped(high)),
        };
        let is_heap = matches!(self.subject.game.rules().axes(), Axes::Heap(_));
        match &tracks[..] {
            [] => "no position".into(),
            [only] if self.is_on_one() && is_heap => {
                format!("every heap {}", span(&only[0]))
            }
            [only] if self.dimension != Dimension::List => {
                let each = self.names.iter().zip(only);
                let each = each.map(|(name, at)| format!("{name} {}", span(at))).join(" and ");
                format!("every position with {each}")
            }
            [only] => {
                let each = only.iter().map(span).join(" and ");
                format!("every list of {} numbers, {each}", only.len())
            }
            _ => {
                let mut each = tracks.iter().filter_map(|at| {
                    Some(format!("{} {}", text::count(at.len(), "number"), span(at.first()?)))
                });
                format!("every list of {}", each.join(", "))
            }
        }
    }
}

/// A number with commas between its thousands.
pub fn grouped(number: impl ToString) -> String {
    let mut text = number.to_string();
    let sign = usize::from(text.starts_with('-'));
    (sign + 1..text.len().saturating_sub(2)).rev().step_by(3).for_each(|at| text.insert(at, ','));
    text
}
