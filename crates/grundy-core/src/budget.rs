//! What long work may use, and how it is watched and cancelled.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::{Error, ErrorKind, Journal, Result, STEP, Setting};

/// The caps on a computation. Answers never depend on them, only whether there is one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The most threads to use.
    pub threads: usize,
    /// The most bytes to hold in tables.
    pub memory: u64,
    /// The largest heap to compute in search of a period.
    /// `None` is a fixed amount of work of about ten seconds.
    pub max_heap: Option<u64>,
    /// The most steps for a search that might not end. A step is about 100 ns of work.
    /// `None` leaves each method its own default.
    pub steps: Option<u64>,
}

impl Default for Limits {
    /// One thread and 4 GiB.
    fn default() -> Self {
        Self { threads: 1, memory: 4 << 30, max_heap: None, steps: None }
    }
}

/// How far a piece of long work has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// What is counted, in the plural: `heaps`, `nodes`.
    pub unit: &'a str,
    /// How many are done.
    pub done: u64,
    /// How many there will be, where that is known.
    pub total: Option<u64>,
    /// Anything else worth showing, such as `table 40% full`.
    pub note: &'a str,
}

impl<'a> Progress<'a> {
    /// `done` of an unknown number of `unit`.
    pub fn new(unit: &'a str, done: u64) -> Self {
        Self { unit, done, total: None, note: "" }
    }

    /// The same, out of `total`.
    #[must_use]
    pub fn of(self, total: u64) -> Self {
        Self { total: Some(total), ..self }
    }

    /// The same, with a note.
    #[must_use]
    pub fn note(self, note: &'a str) -> Self {
        Self { note, ..self }
    }
}

/// Watches long work. It is called often and from any thread, so keep it cheap.
pub trait Watcher: Send + Sync {
    /// Hears how far the work has come.
    fn progress(&self, _progress: &Progress<'_>) {}

    /// Hears a line that is no part of the answer, such as that a run resumes.
    fn note(&self, _text: &str) {}

    /// What the people who read its notes call a setting.
    fn spell(&self, setting: Setting) -> String {
        setting.to_string()
    }

    /// Hears of something that did not stop the work, such as a line with two meanings.
    fn warn(&self, doubt: &Error) {
        self.note(&format!("note: {}", doubt.spelt(|setting| self.spell(setting))));
    }

    /// Whether the work should stop.
    fn cancelled(&self) -> bool {
        false
    }
}

/// Limits, the memory in use under them, and a watcher. Clones share the memory count.
#[derive(Clone, Default)]
pub struct Budget {
    limits: Limits,
    used: Arc<AtomicU64>,
    watcher: Option<Arc<dyn Watcher>>,
    journal: Option<Arc<dyn Journal>>,
    allowance: Option<Arc<Allowance>>,
}

/// The work that is left to many searches together. It may be part of a larger allowance.
struct Allowance {
    total: u64,
    left: AtomicU64,
    outer: Option<Arc<Allowance>>,
    /// The most for one long run beside it.
    long_run: u64,
}

/// How far work may run past an allowance and still count against the outer one. A larger
/// charge is for work that is being refused.
const OVERRUN: u64 = 20_000_000;

impl Budget {
    /// A budget that nobody watches.
    pub fn new(limits: Limits) -> Self {
        Self { limits, ..Self::default() }
    }

    /// The same budget, reporting to `watcher`.
    #[must_use]
    pub fn watched_by(self, watcher: Arc<dyn Watcher>) -> Self {
        Self { watcher: Some(watcher), ..self }
    }

    // Hidden, so that the records are no promise of the API.
    #[doc(hidden)]
    #[must_use]
    pub fn saving_to(self, journal: Arc<dyn Journal>) -> Self {
        Self { journal: Some(journal), ..self }
    }

    #[doc(hidden)]
    pub fn journal(&self) -> Option<&Arc<dyn Journal>> {
        self.journal.as_ref()
    }

    /// The same budget, which allows `work` in all. A unit is about a nanosecond, but it is
    /// counted from steps and never read from a clock. Work under it also counts against the
    /// allowance that this budget has already.
    #[doc(hidden)]
    #[must_use]
    pub fn allowing(&self, work: u64) -> Self {
        self.allowing_long_runs(work, 0)
    }

    /// The same, and beside that `long_run` for each run that asks through [`affording`](Self::affording).
    #[doc(hidden)]
    #[must_use]
    pub fn allowing_long_runs(&self, work: u64, long_run: u64) -> Self {
        let outer = self.allowance.clone();
        let allowance = Allowance { total: work, left: work.into(), outer, long_run };
        Self { allowance: Some(Arc::new(allowance)), ..self.clone() }
    }

    /// A budget for a run that is sure to end after about `work`, if there is one.
    #[doc(hidden)]
    pub fn affording(&self, work: u64) -> Option<Self> {
        match &self.allowance {
            Some(allowance) if self.work_left().is_some_and(|left| work > left / 2) => {
                (work <= allowance.long_run).then(|| Self { allowance: None, ..self.clone() })
            }
            _ => Some(self.clone()),
        }
    }

    /// The same budget, with only the outermost of its allowances.
    #[doc(hidden)]
    #[must_use]
    pub fn of_question(&self) -> Self {
        let all = std::iter::successors(self.allowance.as_ref(), |inner| inner.outer.as_ref());
        Self { allowance: all.last().cloned(), ..self.clone() }
    }

    fn allowances(&self) -> impl Iterator<Item = &AtomicU64> {
        std::iter::successors(self.allowance.as_deref(), |inner| inner.outer.as_deref())
            .map(|allowance| &allowance.left)
    }

    /// What is left of the allowance, if there is one.
    #[doc(hidden)]
    pub fn work_left(&self) -> Option<u64> {
        self.allowances().map(|left| left.load(Relaxed)).min()
    }

    /// Whether the allowance is used up.
    #[doc(hidden)]
    pub fn is_spent(&self) -> bool {
        self.work_left() == Some(0)
    }

    /// Counts `work` against the allowance, and fails once that is used up.
    #[doc(hidden)]
    pub fn spend(&self, mut work: u64) -> Result<()> {
        let mut suffices = true;
        for left in self.allowances() {
            let before =
                left.fetch_update(Relaxed, Relaxed, |left| Some(left.saturating_sub(work)));
            let before = before.unwrap_or(0);
            suffices &= before > work;
            work = work.min(before.saturating_add(OVERRUN));
        }
        match suffices {
            true => Ok(()),
            false => Err(Error::past(Setting::Steps, "the work allowed for one question ran out")),
        }
    }

    /// Names the allowance as the cause of a limit, if it is. Whichever search was running
    /// when it ran out has blamed its own.
    #[doc(hidden)]
    pub fn blame(&self, error: Error) -> Error {
        let Some(allowance) =
            self.allowance.as_ref().filter(|_| error.is_limit() && self.is_spent())
        else {
            return error;
        };
        let steps = allowance.total / STEP;
        let cause = format!("the question has taken the {steps} steps that it is allowed in all");
        Error::past(Setting::Steps, cause)
    }

    /// The same memory count and watcher under other limits.
    #[must_use]
    pub fn with_limits(&self, limits: Limits) -> Self {
        Self { limits, ..self.clone() }
    }

    /// The same, with a change to its own.
    #[doc(hidden)]
    #[must_use]
    pub fn changing(&self, change: impl FnOnce(&mut Limits)) -> Self {
        let mut budget = self.clone();
        change(&mut budget.limits);
        budget
    }

    /// The same budget, with at most `steps` for each search.
    #[doc(hidden)]
    #[must_use]
    pub fn at_most(&self, steps: u64) -> Self {
        self.changing(|limits| limits.steps = Some(limits.steps.unwrap_or(steps).min(steps)))
    }

    /// The caps in force.
    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    /// Fails once the work has been cancelled, or its checkpoint cannot be written.
    pub fn check(&self) -> Result<()> {
        match &self.watcher {
            Some(watcher) if watcher.cancelled() => Err(Error::interrupted()),
            _ => self.journal.as_ref().map_or(Ok(()), |journal| journal.check()),
        }
    }

    /// Tells the watcher something that is no part of the answer.
    #[doc(hidden)]
    pub fn note(&self, text: &str) {
        if let Some(watcher) = &self.watcher {
            watcher.note(text);
        }
    }

    /// Tells the watcher of something that does not stop the work.
    #[doc(hidden)]
    pub fn warn(&self, doubt: &Error) {
        self.watcher.iter().for_each(|watcher| watcher.warn(doubt));
    }

    /// A setting in the watcher's words, for text that cannot wait for its front end.
    #[doc(hidden)]
    pub fn spell(&self, setting: Setting) -> String {
        self.watcher.as_ref().map_or_else(|| setting.to_string(), |watcher| watcher.spell(setting))
    }

    /// An error in the watcher's words.
    #[doc(hidden)]
    pub fn spelt(&self, error: &Error) -> String {
        error.spelt(|setting| self.spell(setting))
    }

    /// Reports progress. Fails once the work has been cancelled, saying how far it got.
    pub fn report(&self, progress: Progress<'_>) -> Result<()> {
        if let Some(watcher) = &self.watcher {
            watcher.progress(&progress);
        }
        self.check().map_err(|error| {
            if error.kind() != ErrorKind::Interrupted {
                return error;
            }
            let total = progress.total.map(|total| format!(" of {total}")).unwrap_or_default();
            let message = format!("interrupted after {}{total} {}", progress.done, progress.unit);
            Error::new(error.kind(), message)
        })
    }

    /// The bytes that can still be reserved.
    pub fn free_memory(&self) -> u64 {
        self.limits.memory.saturating_sub(self.used.load(Relaxed))
    }

    /// Sets `bytes` aside for `purpose` ("the table of values") until the result is dropped.
    /// Call it before allocating.
    pub fn reserve(&self, purpose: &'static str, bytes: u64) -> Result<Reservation> {
        let (used, cap) = (Arc::clone(&self.used), self.limits.memory);
        let mut reservation = Reservation { used, cap, purpose, bytes: 0, uncounted: 0 };
        reservation.resize(bytes)?;
        Ok(reservation)
    }
}

impl fmt::Debug for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Budget").field("limits", &self.limits).finish_non_exhaustive()
    }
}

/// Memory set aside from a [`Budget`], and given back when dropped.
#[derive(Debug)]
pub struct Reservation {
    used: Arc<AtomicU64>,
    cap: u64,
    purpose: &'static str,
    bytes: u64,
    /// So many of the bytes do not count against the limit.
    pub(crate) uncounted: u64,
}

impl Reservation {
    /// The bytes held.
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// Holds `bytes` from now on. On failure it holds what it did before.
    pub fn resize(&mut self, bytes: u64) -> Result<()> {
        let [old, new] = [self.bytes, bytes].map(|all| all.saturating_sub(self.uncounted));
        // Most small questions count nothing, and a batch would feel the atomic operation.
        if new == old {
            self.bytes = bytes;
            return Ok(());
        }
        let wanted = |used: u64| (used - old).saturating_add(new);
        let fits = |total: &u64| new < old || (*total <= self.cap && *total < u64::MAX);
        match self.used.fetch_update(Relaxed, Relaxed, |used| Some(wanted(used)).filter(fits)) {
            Ok(_) => {
                self.bytes = bytes;
                Ok(())
            }
            Err(used) => {
                let (what, [to, cap]) = (self.purpose, [wanted(used), self.cap].map(format_size));
                let cause =
                    format!("{what} would take memory use to {to}, past the limit of {cap}");
                Err(Error::past(Setting::Memory, cause))
            }
        }
    }

    /// Holds `bytes` more.
    pub fn grow(&mut self, bytes: u64) -> Result<()> {
        self.resize(self.bytes.saturating_add(bytes))
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        if self.bytes > self.uncounted {
            self.used.fetch_sub(self.bytes - self.uncounted, Relaxed);
        }
    }
}

/// A size as people write it, such as `512M` or `1.5G`, rounded up to a tenth.
pub fn format_size(bytes: u64) -> String {
    let power = (bytes.max(1).ilog2() / 10) as usize;
    let tenths = (u128::from(bytes) * 10).div_ceil(1 << (10 * power));
    let unit = ["B", "K", "M", "G", "T", "P", "E"][power];
    match tenths % 10 {
        0 => format!("{}{unit}", tenths / 10),
        tenth => format!("{}.{tenth}{unit}", tenths / 10),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::DEFAULT_STEPS;

    #[test]
    fn reservations_share_the_cap_and_give_memory_back() {
        let budget = Budget::new(Limits { memory: 1 << 20, ..Limits::default() });
        let mut first = budget.reserve("a table", 1 << 19).unwrap();
        let error = budget.clone().reserve("another", 1 << 20).unwrap_err();
        assert!(error.is_limit());
        assert!(error.to_string().contains("1.5M, past the limit of 1M; raise it"));
        assert!(first.grow(u64::MAX).is_err());
        assert_eq!(budget.free_memory(), 1 << 19);
        drop(first);
        assert_eq!(budget.free_memory(), 1 << 20);
    }

    #[test]
    fn searches_share_an_allowance() {
        let budget = Budget::default().allowing(1_000_000);
        let search = |count| {
            let mut steps = budget.steps(DEFAULT_STEPS);
            (0..count).try_for_each(|_| steps.take())
        };
        search(5000).unwrap();
        assert_eq!(budget.work_left(), Some(500_000));
        assert!(search(9000).unwrap_err().is_limit());
    }

    #[test]
    fn an_inner_allowance_draws_on_the_outer_one() {
        let outer = Budget::default().allowing(10_000_000);
        let inner = outer.allowing(4_000_000);
        assert!(inner.steps(DEFAULT_STEPS).take_many(50_000).is_err());
        assert!(inner.is_spent());
        assert_eq!(outer.work_left(), Some(5_000_000));
        assert_eq!(inner.of_question().work_left(), Some(5_000_000));
        assert!(outer.allowing(u64::MAX).spend(5_000_000).is_err());
        assert!(outer.is_spent());

        let outer = Budget::default().allowing(1 << 40);
        assert!(outer.allowing(1000).spend(u64::MAX).is_err());
        assert_eq!(outer.work_left(), Some((1 << 40) - 1000 - OVERRUN));
    }

    #[test]
    fn a_cancelled_report_says_how_far_the_work_got() {
        struct Cancel;
        impl Watcher for Cancel {
            fn cancelled(&self) -> bool {
                true
            }
        }
        let budget = Budget::default().watched_by(Arc::new(Cancel));
        let error = budget.report(Progress::new("heaps", 5).of(9)).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Interrupted);
        assert_eq!(error.to_string(), "interrupted after 5 of 9 heaps");
    }
}
