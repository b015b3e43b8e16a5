//! The values of all positions inside one Chomp position, in a table filled in order; or just the
//! lost ones, in a table with one row less.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, OnceLock};

use grundy_core::cpu::Level;
use grundy_core::{Budget, Error, Progress, Reservation, Result, Setting, lock};
use grundy_search::threads;

use super::ranks::Ranks;
use super::saved::SavedPass;
use super::sweep::{Cell, Content, Plan, Sweep, WINDOW};

const PURPOSE: &str = "the table of Chomp positions";
/// What a block takes beside its values: its place in two lists and the order, and its header.
const BLOCK_BYTES: u64 = 88;

type Blocks<T> = Vec<Box<[T]>>;

/// One byte a position while that holds the values found, and two beyond.
enum Values {
    Narrow(Blocks<u8>),
    Wide(Blocks<u16>),
}

pub struct Dense {
    plan: Plan,
    level: Level,
    /// The blocks by their number of squares, so that those close in this order are independent.
    order: Vec<usize>,
    values: Values,
    /// Every cell below this has been found.
    reached: u32,
    memory: Reservation,
}

impl Dense {
    /// The most rows, since the sweep recurses through them.
    pub const MOST_ROWS: u64 = 1000;

    /// The least content that tells which of the positions inside these rows have the value `most`
    /// or less.
    pub fn content_for(limits: &[usize], most: u64) -> Content {
        let fits = limits.len() > 2 && limits[0] + (WINDOW as usize) < u16::EATEN.into();
        if most == 0 && fits { Content::Losing } else { Content::Values }
    }

    /// Fails if a table for these rows is past a limit, whatever else is in memory.
    pub fn afford(limits: &[usize], content: Content, budget: &Budget) -> Result<()> {
        let passes = 1 + (content.skipped() * limits[0]) as u64 / u64::from(WINDOW);
        let limits = &limits[content.skipped()..];
        let squares = limits.iter().fold(0u64, |sum, &limit| sum.saturating_add(limit as u64 + 2));
        let alone = Budget::new(budget.limits().clone());
        // With `b` squares in the second row of `a`, there are over a b / 2 positions.
        let least = limits[0] as u128 * limits[1] as u128 / 2;
        let least = least.try_into().unwrap_or(u64::MAX);
        alone.reserve(PURPOSE, squares.saturating_mul(16).max(least))?;
        let positions = Ranks::new(limits).len();
        if positions == usize::MAX {
            let cause = format!("{PURPOSE} would need more than 2^{} bytes", usize::BITS);
            return Err(Error::limit(cause).with_remedy("that is past any " + Setting::Memory));
        }
        alone.reserve(PURPOSE, positions as u64)?;
        budget.afford((positions as u64).saturating_mul(content.work() * passes), u64::MAX)
    }

    /// Whether a pass over a table for these rows takes under a second or so.
    pub fn is_quick(limits: &[usize]) -> bool {
        limits.len() > 1 && limits[0] <= 1 << 16 && Ranks::new(limits).len() <= 1 << 26
    }

    /// A table for two or more rows that can be afforded, with no value in it yet.
    pub fn new(limits: &[usize], content: Content, level: Level, budget: &Budget) -> Result<Self> {
        let limits = &limits[content.skipped()..];
        let ranks = Ranks::new(limits);
        let mut memory = budget.reserve(PURPOSE, ranks.len() as u64)?;
        let plan = Plan::new(content, ranks);
        memory.grow(BLOCK_BYTES * plan.blocks.len() as u64)?;
        let mut waves = vec![Vec::new(); limits[..plan.top].iter().sum::<usize>() + 1];
        let mut top_rows = vec![0; plan.top];
        for block in 0..plan.blocks.len() {
            if block % (1 << 16) == 0 {
                budget.check()?;
            }
            plan.blocks.unrank(0, block, &mut top_rows);
            waves[top_rows.iter().sum::<usize>()].push(block);
        }
        let order = waves.concat();
        Ok(Self { plan, level, order, values: Values::Narrow(Vec::new()), reached: 0, memory })
    }

    /// Whether it can tell if a position has the value `most` or less.
    pub fn holds(&self, lengths: &[usize], most: u64) -> bool {
        let Plan { content, ranks: Ranks { limits, .. }, .. } = &self.plan;
        let rows = &lengths[content.skipped()..];
        (*content == Content::Values || Self::content_for(lengths, most) == Content::Losing)
            && rows.len() <= limits.len()
            && rows.iter().zip(limits).all(|(own, most)| own <= most)
    }

    /// Every value below this is known, for a position that it holds and for all its options.
    pub fn bound(&self, lengths: &[usize]) -> u32 {
        match self.plan.content {
            Content::Values => self.reached,
            Content::Losing => (lengths[0] < self.reached as usize).into(),
        }
    }

    /// The value of a position that it holds, if that is below the bound.
    pub fn value(&self, lengths: &[usize]) -> Option<u32> {
        match self.plan.content {
            Content::Values => self.cell(lengths),
            Content::Losing => (self.cell(&lengths[1..])? as usize == lengths[0]).then_some(0),
        }
    }

    fn cell(&self, lengths: &[usize]) -> Option<u32> {
        let (top, rest) = lengths.split_at(self.plan.top.min(lengths.len()));
        let (block, rank) =
            (self.plan.blocks.rank(0, top), self.plan.ranks.rank(self.plan.top, rest));
        let value = match &self.values {
            Values::Narrow(blocks) => blocks.get(block)?[rank].into(),
            Values::Wide(blocks) => blocks.get(block)?[rank].into(),
        };
        (value < self.reached).then_some(value)
    }

    /// Finds the next window of values. A failure loses the table.
    pub fn advance(mut self, budget: &Budget) -> Result<Self> {
        let (end, positions) = (self.reached + WINDOW, self.plan.ranks.len() as u64);
        if end > u16::EATEN.into() {
            let cause = format!("a value passes {}, the table's limit", self.reached);
            return Err(Error::limit(cause));
        }
        budget.spend(positions.saturating_mul(self.plan.content.work()))?;
        self.values = match std::mem::replace(&mut self.values, Values::Narrow(Vec::new())) {
            Values::Narrow(blocks) if end <= u8::EATEN.into() => {
                Values::Narrow(self.pass(blocks, budget)?)
            }
            Values::Narrow(blocks) => {
                self.memory.grow(positions)?;
                let largest = self.plan.ranks.count(self.plan.top, usize::MAX);
                let copy = budget.reserve(PURPOSE, largest as u64)?;
                let widen = |&value: &u8| match value {
                    u8::UNKNOWN => u16::UNKNOWN,
                    u8::EATEN => u16::EATEN,
                    _ => value.into(),
                };
                let blocks = blocks.into_iter().map(|block| block.iter().map(widen).collect());
                let blocks = blocks.collect();
                drop(copy);
                Values::Wide(self.pass(blocks, budget)?)
            }
            Values::Wide(blocks) => Values::Wide(self.pass(blocks, budget)?),
        };
        self.reached = end;
        Ok(self)
    }

    fn pass<T: Cell>(&self, old: Blocks<T>, budget: &Budget) -> Result<Blocks<T>> {
        let plan = &self.plan;
        let room = budget.free_memory() / plan.scratch_bytes();
        let threads = (threads::count(budget) as u64).min(room).min(plan.ranks.len() as u64 >> 17);
        let threads = threads.clamp(1, self.order.len() as u64);
        let _scratch = budget.reserve(PURPOSE, threads * plan.scratch_bytes())?;
        let old: Vec<Mutex<Box<[T]>>> = old.into_iter().map(Mutex::new).collect();
        let new: Vec<OnceLock<Box<[T]>>> = self.order.iter().map(|_| OnceLock::new()).collect();
        let take_old = |block: usize| Some(std::mem::take(&mut *lock(old.get(block)?)));
        let saved = SavedPass::restore(plan, self.reached, &new, budget, |b| _ = take_old(b))?;
        let (next, done) = (AtomicUsize::new(0), AtomicUsize::new(0));
        // A thread waits only for blocks that were taken before its own, and where there are
        // several blocks, one that is taken is always finished.
        let work = || -> Result<()> {
            let (mut sweep, mut scratch) = Sweep::new(plan, self.reached, self.level, budget);
            let (mut top_rows, mut unreported) = (vec![0; plan.top], 0);
            let mut unsaved = Vec::new();
            let save = |blocks: &mut Vec<_>| {
                saved.iter().for_each(|saved| saved.save(blocks));
                blocks.clear();
            };
            while let Some(&block) = self.order.get(next.fetch_add(1, Relaxed)) {
                plan.blocks.unrank(0, block, &mut top_rows);
                let size = plan.ranks.count(plan.top, plan.cap(&top_rows));
                if new[block].get().is_none() {
                    let mut values =
                        take_old(block).unwrap_or_else(|| vec![T::UNKNOWN; size].into());
                    if block == 0 {
                        // Without other rows, only the poisoned square is lost.
                        values[0] =
                            if plan.content == Content::Values { T::EATEN } else { T::new(1) };
                    }
                    sweep.fill(&top_rows, &mut values, &mut scratch, |index| {
                        finished(&new[index])
                    })?;
                    unsaved.push((block, &**new[block].get_or_init(|| values)));
                }
                unreported += size;
                if unreported >= 1 << 18 {
                    save(&mut unsaved);
                    let done =
                        done.fetch_add(unreported, Relaxed) + std::mem::take(&mut unreported);
                    report(budget, done, plan, self.reached)?;
                }
            }
            save(&mut unsaved);
            Ok(())
        };
        threads::run(threads as usize, &work).into_iter().collect::<Result<()>>()?;
        drop(old);
        Ok(new.into_iter().filter_map(OnceLock::into_inner).collect())
    }
}

/// Waits for a block. The wait is mostly shorter than it takes to put a thread to sleep.
#[inline]
fn finished<T>(block: &OnceLock<Box<[T]>>) -> &[T] {
    for _ in 0..1 << 10 {
        if let Some(values) = block.get() {
            return values;
        }
        std::hint::spin_loop();
    }
    block.wait()
}

pub(super) fn report(budget: &Budget, done: usize, plan: &Plan, base: u32) -> Result<()> {
    let cells = if plan.content == Content::Values { "values" } else { "lengths" };
    let note = format!("{cells} {base} to {}", base + WINDOW - 1);
    budget.report(Progress::new("positions", done as u64).of(plan.ranks.len() as u64).note(&note))
}
