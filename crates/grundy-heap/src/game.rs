//! The one type behind every game on one heap.

mod cousins;
mod maps;
mod options;
mod rows;
mod wording;

use std::cell::RefCell;

use grundy_core::prelude::*;
use grundy_core::{Period, Periodicity, Piece, TakeAndBreak};

use crate::Cells;
use crate::amounts::{Amounts, zero_amount};
use crate::code::Code;
use crate::formula::Formula;
use crate::proof::{MoveBounds, WINDOW};
use crate::runs::{HUGE_AMOUNT, Runs};
use crate::sequence::NimSequence;
use crate::table::value_at;
use crate::takes::Takes;

/// The most values of a period that are listed as one piece.
const MOST_LISTED: usize = 1 << 16;

/// A game on one heap, with as much of its table as has been needed.
pub struct HeapGame {
    name: String,
    rules: String,
    takes: Takes,
    /// The common divisor of all amounts. Heap n plays as heap n div `unit` does in the game
    /// with the amounts divided, and the methods below, the cheapest first, are about that game.
    unit: UBig,
    formula: Option<Formula>,
    runs: Option<RefCell<Runs>>,
    sequence: RefCell<NimSequence>,
}

impl HeapGame {
    pub(crate) fn new(name: impl Into<String>, rules: impl Into<String>, takes: Takes) -> Self {
        let takes = match &takes {
            Takes::Code(code) => code.as_amounts().map_or(takes, Takes::Set),
            _ => takes,
        };
        let (unit, formula, reduced) = match &takes {
            Takes::Set(amounts) => {
                let (unit, reduced) = amounts.reduced();
                (unit, Formula::of(&reduced), Takes::Set(reduced))
            }
            // Each power is 1 or -1 modulo base + 1, and odd if the base is. So it leads to the
            // same value as taking 1 or the base does.
            Takes::Powers(base) => {
                let pair = Amounts::new([UBig::ONE, base.clone()].map(|take| (take.clone(), take)));
                (UBig::ONE, Formula::of(&pair), Takes::Set(pair))
            }
            _ => (UBig::ONE, None, takes.clone()),
        };
        let runs = match &reduced {
            Takes::Set(set) if set.onward().is_none() && set.horizon() >= HUGE_AMOUNT.into() => {
                Runs::new(set).map(RefCell::new)
            }
            _ => None,
        };
        let sequence = RefCell::new(NimSequence::new(reduced));
        Self { name: name.into(), rules: rules.into(), takes, unit, formula, runs, sequence }
    }

    /// Nim.
    pub fn nim() -> Self {
        let rules = "Take any number of tokens from one heap.";
        Self::new("nim", rules, Takes::Set(Amounts::default().complement()))
    }

    /// The game in which a move takes an amount from one of these inclusive ranges.
    pub fn subtraction_of_ranges(ranges: impl IntoIterator<Item = (UBig, UBig)>) -> Result<Self> {
        let amounts = Amounts::new(ranges.into_iter().filter(|(low, high)| low <= high));
        match amounts.ranges().first() {
            None => Ok(Self::from_code("0.0".into(), Code::new(&[0], &[]))),
            Some((low, _)) if low.is_zero() => Err(zero_amount()),
            Some(_) => Ok(Self::from_amounts(amounts)),
        }
    }

    pub(crate) fn from_amounts(amounts: Amounts) -> Self {
        let list = amounts.to_string();
        let rules = format!("Take one of these amounts from one heap: {}.", text::brief(&list));
        Self::new(format!("subtract:{list}"), rules, Takes::Set(amounts))
    }

    pub(crate) fn from_code(name: String, code: Code) -> Self {
        Self::new(name, wording::code_rules(&code), Takes::Code(code))
    }

    /// Whether the moves are exactly those of Nim.
    fn is_nim(&self) -> bool {
        matches!(&self.formula, Some(Formula::AtLeast { low }) if low.is_one())
    }

    /// Shows `read` the table. A game with a formula has none.
    pub fn with_table<T>(&self, read: impl FnOnce(Cells<'_>) -> T) -> T {
        read(self.sequence.borrow().all_cells())
    }

    /// The value of one heap.
    pub fn value_of(&self, heap: &UBig, budget: &Budget) -> Result<UBig> {
        self.reach(heap, budget)?;
        self.reached_value(heap, budget)
    }

    /// Makes the values up to `heap` known.
    fn reach(&self, heap: &UBig, budget: &Budget) -> Result<()> {
        if self.formula.is_some() {
            return Ok(());
        }
        let units = heap / &self.unit;
        if let Some(runs) = &self.runs
            && runs.borrow_mut().reach(Some(&units), budget)?
        {
            return Ok(());
        }
        let reached = self.sequence.borrow_mut().reach(&units, self.max(budget), budget);
        reached.map_err(|error| {
            let (heap, name) = (text::short(heap), text::quoted(&self.name));
            let place = format!("heap {heap} of {name} is out of reach");
            if error.is_limit() { error.at(place) } else { error }
        })
    }

    fn reached_value(&self, heap: &UBig, budget: &Budget) -> Result<UBig> {
        if let Some(values) = self.sequence.borrow_mut().window_values(heap, 1, budget)? {
            return Ok(values[0].into());
        }
        let value = |heap: &UBig| match &self.formula {
            Some(formula) => formula.value(heap),
            None => match self.runs.as_ref().and_then(|runs| runs.borrow().value(heap)) {
                Some(value) => value.into(),
                None => self.sequence.borrow().value(heap),
            },
        };
        Ok(if self.unit.is_one() { value(heap) } else { value(&(heap / &self.unit)) })
    }

    /// The last heap to search, in units.
    fn max(&self, budget: &Budget) -> Option<u64> {
        let unit = u64::try_from(&self.unit).unwrap_or(u64::MAX);
        budget.limits().max_heap.map(|max| max / unit)
    }

    /// The search in units, and its last heap, which may be too large for the search to hold.
    fn unscaled_period(&self, budget: &Budget) -> Result<(PeriodSearch, UBig)> {
        let proved =
            |period, theorem| PeriodSearch::new(Periodicity::Proved { period, theorem }, 0);
        if let Some(formula) = &self.formula {
            let theorem = format!("the formula g(n) = {}", formula.written("n"));
            return Ok((proved(formula.period(), theorem), UBig::ZERO));
        }
        let max = self.max(budget);
        if let Some(runs) = &self.runs
            && runs.borrow_mut().reach(max.map(UBig::from).as_ref(), budget)?
        {
            return Ok(match runs.borrow().proof().cloned() {
                Some((period, last)) => (proved(period, WINDOW.into()), last),
                None => (PeriodSearch::new(Periodicity::Unknown, 0), max.unwrap_or(0).into()),
            });
        }
        let found = self.sequence.borrow_mut().period(max, budget)?;
        let last = found.computed.into();
        Ok((found, last))
    }

    /// The values up to the end of the first turn of `period`, which is proved and in units.
    fn pieces(&self, period: &Period) -> Vec<Piece> {
        let end = &period.preperiod + &period.length;
        let runs = self.runs.as_ref().map(RefCell::borrow).filter(|runs| runs.proof().is_some());
        let pieces = match (&self.formula, runs) {
            (Some(formula), _) => formula.pieces(),
            (_, Some(runs)) => runs.pieces(&end),
            _ if self.unit.is_one() || end > MOST_LISTED.into() => Vec::new(),
            _ => {
                let sequence = self.sequence.borrow();
                let values =
                    (0..number::index(&end)).map(|n| value_at(sequence.all_cells(), n) as u64);
                vec![Piece::repeating(UBig::ZERO, UBig::ONE, values.collect())]
            }
        };
        let scaled = |piece: Piece| Piece {
            start: &piece.start * &self.unit,
            width: &piece.width * &self.unit,
            ..piece
        };
        pieces.into_iter().map(scaled).collect()
    }
}

impl Game for HeapGame {
    type Position = Position;

    fn for_each_option(&self, from: &Position, _: &Budget, visit: &mut Visit) -> Flow {
        let mut parts = Vec::new();
        self.takes.each_option(from.natural(0), |heaps| {
            parts.clear();
            parts.extend(heaps.iter().cloned().map(Position::heap));
            visit(&parts)
        })
    }
}

impl Notation for HeapGame {
    fn title(&self) -> Title<'_> {
        (self.name.as_str().into(), self.rules.as_str().into())
    }

    fn axes(&self) -> Axes {
        Axes::Heap("heap".into())
    }

    fn parse(&self, words: &[String]) -> Result<Vec<Position>> {
        let heaps = self.heaps(words)?;
        if heaps.is_empty() {
            let name = text::brief(&self.name);
            return Err(Error::input(format!(
                "`{name}` needs at least one heap, as in `{name} 13 8`"
            )));
        }
        Ok(heaps.into_iter().map(Position::heap).collect())
    }
}

impl Theory for HeapGame {
    fn value(&self, position: &Position, budget: &Budget) -> Result<Option<Nimber>> {
        Ok(Some(Nimber::from_big(self.value_of(position.natural(0), budget)?)))
    }

    fn moves_to(&self, from: &Position, target: Target, budget: &Budget) -> Result<Option<Moves>> {
        self.moves_from(from.natural(0), target, budget).map(Some)
    }

    fn period(&self, budget: &Budget) -> Result<Option<PeriodSearch>> {
        let (mut search, last) = self.unscaled_period(budget)?;
        if let Periodicity::Proved { period, .. } = &search.periodicity {
            search.pieces = self.pieces(period);
        }
        // Values change only at multiples of the unit, so the least period stays the least.
        if let Periodicity::Proved { period, .. } | Periodicity::Observed(period) =
            &mut search.periodicity
        {
            period.length *= &self.unit;
            period.preperiod *= &self.unit;
        }
        // JSON carries no larger number. A proof then goes without, as a formula does.
        let most = 1 << 53;
        let instead =
            if matches!(search.periodicity, Periodicity::Proved { .. }) { 0 } else { most };
        let computed = u64::try_from(last * &self.unit).ok().filter(|&last| last <= most);
        Ok(Some(PeriodSearch { computed: computed.unwrap_or(instead), ..search }))
    }

    fn take_and_break(&self) -> Option<&dyn TakeAndBreak> {
        MoveBounds::of(&self.takes).map(|_| self as _)
    }

    fn family(&self) -> Family {
        match self.takes {
            _ if self.is_nim() => Family::Nim,
            Takes::Set(_) | Takes::Raised(_) | Takes::Powers(_) | Takes::Primes => {
                Family::Subtraction
            }
            _ => Family::LoopFree,
        }
    }

    fn saved_as(&self) -> Option<String> {
        Some(self.takes.spelling())
    }

    fn check_move(&self, from: &Position, to: &[Position]) -> Result<Option<Vec<Position>>> {
        self.checked(from.natural(0), to.iter().map(|part| part.natural(0).clone()).collect())
            .map(Some)
    }

    fn explain(&self, position: &Position, budget: &Budget) -> Result<Vec<String>> {
        let heap = position.natural(0);
        Ok([self.as_strip(heap), self.reasons(heap, budget)?].concat())
    }
}

impl Tabulation for HeapGame {
    fn landmarks(&self) -> Vec<IBig> {
        match &self.takes {
            Takes::Set(amounts) => {
                let ends = amounts.ranges().iter().flat_map(|(low, high)| [low, high]);
                ends.chain(amounts.onward()).map(|amount| amount.clone().into()).collect()
            }
            Takes::Powers(base) => vec![base.clone().into()],
            Takes::Code(code) => vec![(code.head().len() + code.cycle().len()).into()],
            _ => Vec::new(),
        }
    }

    fn values_along(&self, line: Line, budget: &Budget) -> Result<Option<Vec<u64>>> {
        let Line { prefix, first, count } = line;
        let (true, Ok(first)) = (prefix.is_empty(), u64::try_from(first)) else { return Ok(None) };
        let (heaps, mut values) = (first..first + count as u64, Vec::with_capacity(count));
        if count == 0 {
            return Ok(Some(values));
        }
        self.reach(&(heaps.end - 1).into(), budget)?;
        if let Some(values) =
            self.sequence.borrow_mut().window_values(&first.into(), count, budget)?
        {
            return Ok(Some(values.iter().map(|&value| value.into()).collect()));
        }
        let is_tabled = self.formula.is_none() && self.unit.is_one();
        if is_tabled && self.sequence.borrow().copy(&heaps, &mut values) {
            return Ok(Some(values));
        }
        let value = |heap: u64| Ok(u64::try_from(self.reached_value(&heap.into(), budget)?).ok());
        heaps.map(value).collect()
    }

    fn expect_table(&self, last: &[i64], _: &Budget) -> Result<()> {
        if let Some(last) = last.iter().max().and_then(|&last| u64::try_from(last).ok()) {
            self.sequence.borrow_mut().expect(&(UBig::from(last) / &self.unit));
        }
        Ok(())
    }
}
