//! Grows a game's table, and looks for a proof of its period on the way.

mod window_splits;
mod windowed;

use std::ops::Range;

use grundy_core::{
    Budget, DEFAULT_STEPS, Error, MINUTE, Period, PeriodSearch, Periodicity, Result, Setting, UBig,
    format_size, number, repeat, text,
};

use self::windowed::WindowState;
use crate::family::Periodic;
use crate::proof::{self, MoveBounds, Proof};
use crate::saved::Saved;
use crate::table::{ValueTable, value_at};
use crate::takes::Takes;
use crate::{Cells, with_cells};

/// The work between two records for a checkpoint.
const SLICE_WORK: u64 = 200_000_000;
/// A longer slice is saved in pieces of so many heaps, while the cache still has them.
const SAVED_PIECE: usize = 1 << 22;

/// A game's values from heap 0 up: a table, with what is known of its period.
pub struct NimSequence {
    takes: Takes,
    bounds: Option<MoveBounds>,
    table: Option<ValueTable>,
    saved: Option<Saved>,
    /// The heaps asked of the table. It may hold more, but no answer depends on how many.
    len: usize,
    /// How many heaps make about `SLICE_WORK`.
    slice: usize,
    last_look: usize,
    next_look: usize,
    /// The last period that a proof was tried for. Only in an all-but game can more heaps help.
    unproved: Option<Period<usize, u64>>,
    proof: Option<Proof>,
    /// The work that proofs have taken.
    proof_work: u64,
    /// The length that the table is going to have, or 0.
    expected: u64,
    windowed: WindowState,
}

impl NimSequence {
    pub fn new(takes: Takes) -> Self {
        Self {
            bounds: MoveBounds::of(&takes),
            takes,
            table: None,
            saved: None,
            len: 0,
            slice: 64,
            last_look: 0,
            next_look: 32,
            unproved: None,
            proof: None,
            proof_work: 0,
            expected: 0,
            windowed: WindowState::default(),
        }
    }

    /// Starts from `zeros` heaps of value 0 and then these values, unless there is a table already.
    pub fn resume(&mut self, zeros: usize, values: Cells<'_>, budget: &Budget) -> Result<()> {
        if self.table.is_none() {
            let mut table = ValueTable::new(&self.takes, budget)?;
            table.append_proved(Cells::U8(&vec![0; zeros]), budget)?;
            table.append_proved(values, budget)?;
            self.table = Some(table);
        }
        Ok(())
    }

    pub fn proof(&self) -> Option<Proof> {
        self.proof
    }

    /// Every value in the table.
    pub fn all_cells(&self) -> Cells<'_> {
        self.table.as_ref().map_or(Cells::U8(&[]), ValueTable::cells)
    }

    /// The values that were asked for.
    pub fn cells(&self) -> Cells<'_> {
        self.all_cells().slice(0..self.len)
    }

    /// Hears that the heaps up to `last` will be asked for, to show progress against.
    pub fn expect(&mut self, last: &UBig) {
        self.expected = number::saturated(last).saturating_add(1);
    }

    /// The game as a periodic one, if `heap` is past the heaps that proved it so.
    pub fn beyond(&self, heap: &UBig) -> Option<Periodic<'_>> {
        let proof = self.proof.filter(|proof| *heap >= proof.heaps.into())?;
        Some(self.periodic(self.bounds?, proof.period).aligned())
    }

    fn periodic(&self, bounds: MoveBounds, period: Period<usize, u64>) -> Periodic<'_> {
        Periodic { takes: &self.takes, bounds, period, values: self.cells() }
    }

    /// Appends the values of `heaps`, which were reached, unless they need arithmetic.
    pub fn copy(&self, heaps: &Range<u64>, values: &mut Vec<u64>) -> bool {
        let (first, count) = (heaps.start, (heaps.end - heaps.start) as usize);
        let (start, end) = match self.proof {
            _ if heaps.end <= self.len as u64 => (0, self.len),
            Some(Proof { period, .. }) if period.saltus == 0 => (period.preperiod, period.end()),
            _ => return false,
        };
        let past = first.checked_sub(start as u64);
        let first = past.map_or(first, |past| start as u64 + past % (end - start) as u64) as usize;
        with_cells!(self.cells(), g => {
            let endless = g[first..end].iter().chain(g[start..end].iter().cycle());
            values.extend(endless.take(count).map(|&value| u64::from(value)));
        });
        true
    }

    /// The value of a heap that was reached.
    pub fn value(&self, heap: &UBig) -> UBig {
        let at = |n: usize| UBig::from(value_at(self.all_cells(), n));
        match self.proof {
            Some(Proof { period, .. }) if *heap >= UBig::from(self.len) => {
                let past = heap - period.preperiod;
                let value = at(period.preperiod + &past % period.length);
                match period.saltus {
                    0 => value,
                    saltus => value + past / period.length * saltus,
                }
            }
            _ => at(number::index(heap)),
        }
    }

    /// Makes the values up to `heap` known: directly if a table or a window gets there, or else by
    /// a period that is proved by heap `max`, or within the default work.
    pub fn reach(&mut self, heap: &UBig, max: Option<u64>, budget: &Budget) -> Result<()> {
        let goal = number::saturated(heap).saturating_add(1);
        let shown = goal.max(self.expected);
        let is_short = |sequence: &Self| !sequence.is_proved(goal) && sequence.known(goal) < goal;
        self.table(budget)?;
        while is_short(self) {
            // Cells widen as the table grows, so what fitted once may no longer.
            let more = self.table(budget)?.more_bytes(goal);
            let fits = more <= budget.free_memory();
            if let Some(budget) = self.affording(goal, max.filter(|_| !fits), budget) {
                while is_short(self) {
                    self.advance(goal, Some(shown), shown, &budget)?;
                }
            } else if fits {
                self.advance(goal, Some(shown), shown, budget)?;
            } else if !self.reach_by_period(goal, more, max, budget)? {
                break;
            }
        }
        Ok(())
    }

    /// A budget for the heaps below `end`, if the game allows a window and that gets there.
    fn affording(&self, end: u64, max: Option<u64>, budget: &Budget) -> Option<Budget> {
        budget.affording(self.work_to(end).filter(|_| max.is_none_or(|max| end - 1 <= max))?)
    }

    /// Searches for a period, since a table of `goal` heaps needs `more` bytes than are free. Says
    /// whether it has stopped at a window that gets there instead.
    fn reach_by_period(
        &mut self,
        goal: u64,
        more: u64,
        max: Option<u64>,
        budget: &Budget,
    ) -> Result<bool> {
        let cap = budget.limits().memory;
        let table = match more.checked_add(cap - budget.free_memory()) {
            Some(bytes) if bytes < 1 << 50 => format!(
                "its table would take {}, past the limit of {}",
                format_size(bytes),
                format_size(cap)
            ),
            _ => "its table would fit in no memory".into(),
        };
        let short = |cause: String| {
            Error::limit(cause)
                .with_remedy("only a table answers, as far as " + Setting::Memory + " goes")
        };
        let Some(bounds) = self.bounds else {
            return Err(short(format!("{table}, and no theorem gives this game a period")));
        };
        if self.table(budget)?.more_bytes(bounds.horizon as u64) > budget.free_memory() {
            return Err(short(format!(
                "{table}, and a proof of a period needs more heaps than the largest amount"
            )));
        }
        let is_near = |sequence: &Self| sequence.affording(goal, max, budget).is_some();
        self.search(max, goal, is_near, budget)?;
        if is_near(self) {
            return Ok(true);
        }
        let found = self.found(max, budget)?;
        let seen = match found.periodicity {
            Periodicity::Proved { .. } => return Ok(false),
            Periodicity::Observed(period) => {
                format!(" (period {} is only observed)", period.length)
            }
            Periodicity::Unknown => String::new(),
        };
        let window = self.work_to(goal);
        let window = window.map_or(String::new(), |work| {
            format!(", a window about {}", text::count(work.div_ceil(MINUTE), "minute"))
        });
        Err(Error::limit(format!(
            "{table}{window}, and {} prove no period{seen}",
            text::count(found.computed + 1, "heap")
        ))
        .with_remedy("search further with " + Setting::MaxHeap + ", or raise " + Setting::Memory))
    }

    /// Searches up to heap `max`, or for the default work, and stops at a proof.
    pub fn period(&mut self, max: Option<u64>, budget: &Budget) -> Result<PeriodSearch> {
        self.search(max, 0, |_| false, budget)?;
        self.found(max, budget)
    }

    /// Computes the heaps of that search, until `is_enough`. Then `needed` heaps may be asked for.
    fn search(
        &mut self,
        max: Option<u64>,
        needed: u64,
        is_enough: impl Fn(&Self) -> bool,
        budget: &Budget,
    ) -> Result<()> {
        let (goal, most_work) =
            (max.map(|max| max.saturating_add(1)), budget.work_limit(DEFAULT_STEPS));
        let end = goal.unwrap_or(u64::MAX);
        self.table(budget)?;
        while !self.is_proved(end) && !is_enough(self) {
            let (known, work) = (self.known(end), self.work_so_far(end, budget)? + self.proof_work);
            if known >= end || goal.is_none() && known > 0 && work >= most_work {
                break;
            }
            let likely = goal.unwrap_or_else(|| (most_work / work.max(1)).saturating_mul(known));
            let wanted = if self.is_long_search(likely, budget)? { u64::MAX } else { needed };
            self.advance(end, goal, wanted, budget)?;
        }
        Ok(())
    }

    /// What the search up to heap `max` has found.
    fn found(&mut self, max: Option<u64>, budget: &Budget) -> Result<PeriodSearch> {
        if let Some(found) = self.found_in_window(max, budget)? {
            return Ok(found);
        }
        if self.proof.is_none() && self.last_look < self.len {
            self.look(budget)?;
        }
        if let Some(Proof { period, theorem, heaps }) = self.proof {
            let periodicity = Periodicity::Proved { period: period.big(), theorem: theorem.into() };
            return Ok(PeriodSearch::new(periodicity, heaps as u64 - 1));
        }
        // Until every amount has come into play, the values are those of another game.
        let periodicity = match self.bounds {
            Some(bounds) if bounds.horizon >= self.len => Periodicity::Unknown,
            bounds => {
                let rising = bounds.is_some_and(MoveBounds::rising);
                with_cells!(self.cells(), g => repeat::observed(g, rising, budget))?
            }
        };
        Ok(PeriodSearch::new(periodicity, self.len as u64 - 1))
    }

    fn table(&mut self, budget: &Budget) -> Result<&mut ValueTable> {
        if self.table.is_none() {
            let mut table = ValueTable::new(&self.takes, budget)?;
            self.saved = Saved::restore(&self.takes, &mut table, budget)?;
            self.windowed = WindowState::restore(&self.takes, &table, budget)?;
            self.table = Some(table);
        }
        Ok(self.table.as_mut().expect("it was just made"))
    }

    /// The work that the table has taken, now that `len` heaps have been asked of it.
    fn work(&mut self, len: usize, budget: &Budget) -> Result<u64> {
        let own = self.table(budget)?.work();
        let saved = self.saved.as_ref().zip(self.table.as_ref());
        Ok(saved.map_or(own, |(saved, table)| saved.work(table, len)))
    }

    /// Grows the table by one slice, up to `most` heaps. Every table grows here and only here.
    fn grow(&mut self, most: usize, goal: Option<usize>, budget: &Budget) -> Result<()> {
        let len = most.min(self.next_look).min(self.len + self.slice);
        let before = self.work(self.len, budget)?;
        let piece = if self.saved.is_some() { SAVED_PIECE } else { usize::MAX };
        for end in (self.len..len).step_by(piece).skip(1).chain([len]) {
            let grown = self.table(budget)?.extend_to(end, goal, budget);
            if let (Some(saved), Some(table)) = (&mut self.saved, &self.table) {
                saved.keep_up(table);
            }
            grown?;
        }
        let work = self.work(len, budget)? - before;
        let slice = (len - self.len) as u64 * SLICE_WORK / work.max(1);
        self.slice = number::index(&slice.into()).clamp(16, len.max(16));
        self.len = len;
        if len == self.next_look { self.look(budget) } else { Ok(()) }
    }

    /// Looks for a proof, and plans the next look.
    ///
    /// The table grows by half between looks, so all of them cost three times the last. A
    /// quarter of it repeats well before a proof needs half to, and then the next look is at the
    /// very heap that completes the proof.
    fn look(&mut self, budget: &Budget) -> Result<()> {
        let len = self.len;
        let mut next_look = len + len / 2 + 1;
        if let Some(bounds) = self.bounds.filter(|bounds| bounds.horizon < len) {
            let (sure, early) = (bounds.window(len), bounds.horizon.max(len / 4));
            let rising = bounds.rising();
            for window in [sure.min(early), sure.max(early)] {
                // A single value shows no rise.
                let window = window.max(1 + usize::from(rising));
                let found =
                    with_cells!(self.cells(), g => repeat::find(g, window, rising, budget))?;
                let Some(period) = found else { break };
                let heaps = proof::needed(&self.takes, bounds, period);
                if heaps > len {
                    next_look = next_look.min(heaps);
                } else if self.unproved != Some(period) || matches!(self.takes, Takes::Set(_)) {
                    let mut work = 0;
                    self.proof = proof::prove(self.periodic(bounds, period), &mut work, budget)?;
                    self.proof_work += work;
                    self.unproved = Some(period);
                }
                // The longer window would find the same period.
                if self.proof.is_some() || len - period.end() >= sure.max(early) {
                    break;
                }
            }
        }
        (self.last_look, self.next_look) = (len, next_look);
        Ok(())
    }
}
