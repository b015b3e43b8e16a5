//! Goes on in a window where the table would not fit.

use grundy_core::{
    Budget, Error, Period, PeriodSearch, Periodicity, Result, Setting, UBig, WindowReport,
    format_size, number, within_reach,
};
use grundy_kernel::{OctalTable, OctalWindow, RareHeap};

use super::{NimSequence, SLICE_WORK};
use crate::table::ValueTable;
use crate::takes::Takes;
use crate::window::Window;

/// What proves a period that a window has found.
const THEOREM: &str = "a repeated window with its witnesses";
/// The table before a window, where memory allows.
const HEAD: u64 = 1 << 20;
/// A search for a period goes on in a window rather than in a larger table than this, since the
/// proof then needs half the heaps, and a checkpoint next to nothing. With thousands of rare heaps
/// the table has a quicker method, and stays.
const LARGEST_SEARCHED: u64 = 1 << 26;

/// The memory that a table leaves free, for a window that may have to follow it.
fn margin(cap: u64) -> u64 {
    (cap / 4).min(64 << 20)
}

/// A sequence's window, or what is known of the next.
#[derive(Default)]
pub(super) struct WindowState {
    window: Option<Window>,
    /// The work of `HEAD` heaps, once there has been a window.
    pace: Option<u64>,
    /// A shorter table has allowed no window, or its window met a rare heap.
    least_head: u64,
}

impl WindowState {
    pub fn restore(takes: &Takes, table: &ValueTable, budget: &Budget) -> Result<Self> {
        let window = table.as_head().map(|head| Window::restore(takes, head, budget));
        Ok(Self::of(window.transpose()?.flatten()))
    }

    fn of(window: Option<Window>) -> Self {
        Self { pace: window.as_ref().map(|window| window.heaps.work(HEAD)), window, least_head: 0 }
    }
}

impl NimSequence {
    /// The window, if the heaps below `end` need it.
    fn window(&self, end: u64) -> Option<(&OctalWindow, &OctalTable)> {
        let (window, head) = self.windowed.window.as_ref().zip(self.table.as_ref()?.as_head())?;
        (self.proof.is_none() && end > head.len() as u64).then_some((&window.heaps, head))
    }

    pub(super) fn window_mut(&mut self, end: u64) -> Option<(&mut Window, &OctalTable)> {
        self.window(end)?;
        self.windowed.window.as_mut().zip(self.table.as_ref()?.as_head())
    }

    /// How many of the heaps below `end` are computed, or more.
    pub(super) fn known(&self, end: u64) -> u64 {
        self.window(end).map_or(self.len as u64, |(window, _)| window.standing().len)
    }

    /// Whether a proved period gives the heaps below `end`.
    pub(super) fn is_proved(&self, end: u64) -> bool {
        self.proof.is_some()
            || self.window(end).is_some_and(|(window, head)| window.period(head).is_some())
    }

    /// Whether the table has been the head of a window.
    pub fn is_head(&self) -> bool {
        self.windowed.pace.is_some()
    }

    /// Whether a search of so many heaps had better go on in a window. That does not depend on the
    /// memory that other games hold, so a survey gives the same lines on any number of threads.
    pub(super) fn is_long_search(&mut self, heaps: u64, budget: &Budget) -> Result<bool> {
        if self.windowed.window.is_some() {
            return Ok(true);
        }
        let (table, cap) = (self.table(budget)?, budget.limits().memory);
        let bytes = table.more_bytes(heaps).saturating_add(table.cells().bytes().0.len() as u64);
        Ok(bytes > cap - margin(cap) || bytes > LARGEST_SEARCHED && table.is_sparse(budget)?)
    }

    /// The work of all heaps that are [`known`](Self::known).
    pub(super) fn work_so_far(&mut self, end: u64, budget: &Budget) -> Result<u64> {
        let Some((window, head)) = self.window(end) else { return self.work(self.len, budget) };
        let own = window.work(window.standing().len - head.len() as u64);
        Ok(self.work(head.len(), budget)?.saturating_add(own))
    }

    /// The work that a window needs to compute the heaps below `end`, if the game allows one.
    pub(super) fn work_to(&self, end: u64) -> Option<u64> {
        let heaps = end.saturating_sub(self.known(end));
        let work = u128::from(heaps) * u128::from(self.windowed.pace?) / u128::from(HEAD);
        (end <= OctalWindow::MOST_HEAPS).then(|| work.try_into().unwrap_or(u64::MAX))
    }

    /// Computes one slice of the heaps below `end`, with progress against `goal`. Opens a window if
    /// a table of `wanted` heaps would not fit beside the rest.
    pub(super) fn advance(
        &mut self,
        end: u64,
        goal: Option<u64>,
        wanted: u64,
        budget: &Budget,
    ) -> Result<()> {
        if let Some((window, head)) = self.window_mut(end) {
            let slice = 2 * SLICE_WORK * HEAD / window.heaps.work(HEAD).max(1);
            let len = end.min(window.heaps.standing().len + slice.max(1 << 10));
            let rare = window.heaps.extend_to(head, len, goal, budget);
            window.save();
            return rare?.map_or(Ok(()), |rare| self.leave_window(rare, end, budget));
        }
        let (table, cap) = (self.table(budget)?, budget.limits().memory);
        let may_open = table.as_head().is_some();
        let is_tight = table.more_bytes(wanted) > budget.free_memory().saturating_sub(margin(cap));
        let least = self.windowed.least_head.max(HEAD.min(cap / 16));
        let is_sought = may_open && is_tight && self.windowed.window.is_none();
        if is_sought && self.len as u64 >= least {
            self.windowed.least_head = self.len as u64 / 4 * 5 + 4;
            return self.open_window(budget);
        }
        let end = if is_sought { end.min(least) } else { end };
        self.grow(number::narrow(end), goal.map(number::narrow), budget)
    }

    /// Opens a window, if the table allows one.
    fn open_window(&mut self, budget: &Budget) -> Result<()> {
        let Some(table) = &self.table else { return Ok(()) };
        let Some(head) = table.as_head() else { return Ok(()) };
        if let Some(window) = within_reach(Window::open(&self.takes, head, budget))?.flatten() {
            // A window resumes only from its whole head.
            self.saved.iter_mut().for_each(|saved| saved.catch_up(table));
            self.table(budget)?.rest();
            self.windowed = WindowState::of(Some(window));
        }
        Ok(())
    }

    /// Returns to the table, which has to get well past a rare heap before the next window.
    fn leave_window(&mut self, rare: RareHeap, end: u64, budget: &Budget) -> Result<()> {
        let (RareHeap { heap, value }, cap) = (rare, budget.limits().memory);
        let least_head = 2 * (heap + self.bounds.map_or(0, |bounds| bounds.horizon) as u64 + 80);
        let bytes = self.table(budget)?.more_bytes(end.min(least_head));
        if bytes > cap {
            let [bytes, cap] = [bytes.saturating_mul(3), cap].map(format_size);
            let cause = format!(
                "heap {heap} has the rare value {value}, on which all later heaps depend; a window \
                 that long takes about {bytes}, past the limit of {cap}"
            );
            return Err(Error::past(Setting::Memory, cause));
        }
        self.windowed = WindowState { window: None, least_head, ..self.windowed };
        Ok(())
    }

    /// What a window has found, if the search up to heap `max` went on in one.
    pub(super) fn found_in_window(
        &mut self,
        max: Option<u64>,
        budget: &Budget,
    ) -> Result<Option<PeriodSearch>> {
        let end = max.map_or(u64::MAX, |max| max.saturating_add(1));
        let Some((window, head)) = self.window_mut(end) else { return Ok(None) };
        window.heaps.look(head, budget)?;
        window.save();
        let standing = window.heaps.standing();
        let computed = standing.len.min(end) - 1;
        let search = match window.heaps.period(head) {
            Some((period, heaps)) => {
                let proved = Periodicity::Proved { period: period.big(), theorem: THEOREM.into() };
                PeriodSearch::new(proved, heaps - 1)
            }
            None => PeriodSearch {
                pace: Some(window.heaps.work(1_000_000)),
                ..PeriodSearch::new(Periodicity::Unknown, computed)
            },
        };
        Ok(Some(PeriodSearch { window: Some(report(&window.heaps)), ..search }))
    }

    /// If a window gave the value of `heap`: what it showed, and the period that it has proved.
    pub fn window_of(&self, heap: &UBig) -> Option<(WindowReport, Option<(Period, &'static str)>)> {
        let (window, head) = self.window(number::saturated(heap).saturating_add(1))?;
        Some((report(window), window.period(head).map(|(period, _)| (period.big(), THEOREM))))
    }

    /// The values of `count` heaps from `first` on, which were reached, if they need the window.
    pub fn window_values(
        &mut self,
        first: &UBig,
        count: usize,
        budget: &Budget,
    ) -> Result<Option<&[u16]>> {
        let Some((window, head)) = self.window_mut(number::saturated(&(first + count))) else {
            return Ok(None);
        };
        let first = match window.heaps.period(head) {
            Some((period, _)) => number::reduced(first, period.preperiod, period.length),
            None => number::saturated(first),
        };
        window.heaps.read(head, first..first + count as u64, budget).map(Some)
    }
}

fn report(window: &OctalWindow) -> WindowReport {
    let (standing, (count, last)) = (window.standing(), window.rare_heaps());
    WindowReport::new(standing.start, (count as u64, last as u64), standing.depth)
}
