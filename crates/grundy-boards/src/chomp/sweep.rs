//! Fills one block of the table of Chomp: the positions that share their top rows.
//!
//! One pass finds the values in a window of 64, so a set of values is one word. The bites in
//! one row of a position are the shortest of them, and the bites in that row of what it leaves.
//! So each row costs one union, however long it is.

use grundy_core::cpu::Level;
use grundy_core::{Budget, Result};

use super::ranks::Ranks;
use crate::simd;

/// The values that one pass finds.
pub const WINDOW: u32 = 64;
/// The most rows at the bottom that are filled by one loop without branches.
const FLAT: usize = 4;

/// A value in the table.
pub trait Cell: Copy + Eq + Send + Sync + Into<u32> {
    /// A value past the windows so far.
    const UNKNOWN: Self;
    /// The bar without its poisoned square, which is no option.
    const EATEN: Self;

    fn new(value: u32) -> Self;
    /// Pushes the cells in little-endian order.
    fn write(cells: &[Self], bytes: &mut Vec<u8>);
}

macro_rules! cell {
    ($($cell:ty)*) => {$(
        impl Cell for $cell {
            const UNKNOWN: Self = Self::MAX;
            const EATEN: Self = Self::MAX - 1;

            #[inline(always)]
            fn new(value: u32) -> Self {
                value as Self
            }

            fn write(cells: &[Self], bytes: &mut Vec<u8>) {
                bytes.extend(cells.iter().flat_map(|cell| cell.to_le_bytes()));
            }
        }
    )*};
}
cell!(u8 u16);

/// The set of a value alone, which is empty outside the window that starts at `base`.
#[inline(always)]
fn single<T: Cell>(value: T, base: u32) -> u64 {
    let place = u64::from(value.into()).wrapping_sub(base.into());
    if place < WINDOW.into() { 1 << place } else { 0 }
}

/// What a table holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    /// The value of each position.
    Values,
    /// For all rows but the longest: the length of that row with which the position is lost.
    ///
    /// There is at most one, since a longer row can be cut to it. It is the least length, from that
    /// of the second row up, that no bite in the other rows has; so it is a mex too. And there is
    /// none if cutting the two longest rows to one length leaves a lost position.
    Losing,
}

impl Content {
    /// How many rows of a position are not in the table.
    pub fn skipped(self) -> usize {
        usize::from(self == Self::Losing)
    }

    /// The work of one cell in one pass, in the units of `Budget::spend`. Where there are many
    /// passes over the lost positions, each skips most cells.
    pub fn work(self) -> u64 {
        if self == Self::Values { 8 } else { 2 }
    }

    /// Adds to each set what a bite in `row` rules out, given the values that it leaves with `length`.
    #[inline(always)]
    fn add<T: Cell>(
        self,
        (row, length): (usize, usize),
        base: u32,
        values: &[T],
        sets: &mut [u64],
    ) {
        if self == Self::Values || row > 0 {
            sets.iter_mut().zip(values).for_each(|(set, &value)| *set |= single(value, base));
        } else {
            let length = length as u16;
            let shorter = single(length, base);
            for (set, &value) in sets.iter_mut().zip(values) {
                let is_lost = value != T::UNKNOWN && value.into() == u32::from(length);
                *set |= single(value, base) | shorter | u64::from(is_lost).wrapping_neg();
            }
        }
    }
}

/// How the rows are divided: `top` rows choose a block, and those from `flat` on are looked up.
pub struct Plan {
    pub content: Content,
    pub ranks: Ranks,
    pub top: usize,
    /// Ranks the blocks.
    pub blocks: Ranks,
    flat: usize,
    /// For each list of the flat rows and each of those rows: the rank that the shortest bite
    /// in that row leaves, plus one. It is 0 for an empty row.
    bitten: Vec<[u32; FLAT]>,
}

impl Plan {
    /// Needs two rows or more.
    pub fn new(content: Content, ranks: Ranks) -> Self {
        let (rows, all) = (ranks.rows(), usize::MAX);
        let fits = |row: &usize| ranks.count(*row, all) <= 1 << 13;
        let flat = (rows.saturating_sub(FLAT).max(1)..rows).find(fits).unwrap_or(rows - 1);
        // A bite in the top rows is looked up singly, which is too slow if they are very long.
        // Otherwise blocks should fit in the cache, and not be so small that there are too many.
        let blocks = |top: usize| Ranks::new(&ranks.limits[..top]);
        let suits = |&top: &usize| {
            ranks.count(top, all) <= 1 << 16 || ranks.len() / blocks(top).len() <= 1 << 10
        };
        let top =
            if ranks.limits[0] > 40 * rows { 0 } else { (0..flat).find(suits).unwrap_or(flat) };
        let mut lengths = vec![0; rows - flat];
        let bites = |rank| {
            ranks.unrank(flat, rank, &mut lengths);
            std::array::from_fn(|row| {
                let Some(&length) = lengths.get(row).filter(|&&length| length > 0) else {
                    return 0;
                };
                let cut = (row..lengths.len()).take_while(|&row| lengths[row] == length);
                let drop =
                    |row| ranks.first(flat + row, length) - ranks.first(flat + row, length - 1);
                (rank + 1 - cut.map(drop).sum::<usize>()) as u32
            })
        };
        let bitten = (0..ranks.count(flat, all)).map(bites).collect();
        Self { content, blocks: blocks(top), ranks, top, flat, bitten }
    }

    /// The length of the rows under `top_rows`, at most.
    pub fn cap(&self, top_rows: &[usize]) -> usize {
        top_rows.last().copied().unwrap_or(usize::MAX)
    }

    /// The sets that the bites above a block take, and those that each row of it takes.
    fn scratch_words(&self) -> (usize, impl Iterator<Item = usize>) {
        let count = |row| self.ranks.count(row, usize::MAX);
        let above = if self.top == 0 { 0 } else { count(self.top) };
        (above, (self.top..self.flat).map(move |row| 2 * count(row + 1)))
    }

    /// The bytes that one thread needs.
    pub fn scratch_bytes(&self) -> u64 {
        let (above, rows) = self.scratch_words();
        8 * (above + rows.sum::<usize>() + 2 * FLAT * self.bitten.len()) as u64
    }
}

/// One thread's room for one pass.
pub struct Sweep<'a> {
    plan: &'a Plan,
    base: u32,
    level: Level,
    /// Hears of progress inside a block, if there is only one.
    watch: Option<(&'a Budget, usize)>,
    /// For each flat list after a blank one, and each row: its value and its bites in that row.
    rays: Vec<[u64; FLAT]>,
}

impl<'a> Sweep<'a> {
    /// Also makes the scratch space that `fill` needs.
    pub fn new(plan: &'a Plan, base: u32, level: Level, budget: &'a Budget) -> (Self, Vec<u64>) {
        let (above, rows) = plan.scratch_words();
        let rays = vec![[0; FLAT]; plan.bitten.len() + 1];
        let watch = (plan.top == 0).then_some((budget, 0));
        (Self { plan, base, level, watch, rays }, vec![0; above + rows.sum::<usize>()])
    }

    /// Finds this window's values in the block under `top_rows`. `block` gives an earlier block.
    pub fn fill<'b, T: Cell + 'b>(
        &mut self,
        top_rows: &[usize],
        values: &mut [T],
        scratch: &mut [u64],
        block: impl Fn(usize) -> &'b [T],
    ) -> Result<()> {
        let (plan, base) = (self.plan, self.base);
        if top_rows.is_empty() {
            // No top row in this window can stand on a longer row.
            let cap =
                if plan.content == Content::Losing { (base + WINDOW) as usize } else { usize::MAX };
            return self.rows(0, cap, &[], values, scratch);
        }
        let (cap, own) = (plan.cap(top_rows), plan.blocks.rank(0, top_rows));
        let (seen, scratch) = scratch.split_at_mut(values.len());
        seen[0] = 0;
        // A bite that leaves `length` also cuts the lower rows to that, so the lists that are
        // alike once cut share all bites that leave `length` or less.
        simd::run(
            self.level,
            #[inline(always)]
            || {
                for length in 0..=top_rows[0] {
                    if (1..=cap).contains(&length) {
                        plan.ranks.widen(plan.top, length, seen);
                    }
                    let mut index = own;
                    for (row, &old) in top_rows.iter().enumerate().rev() {
                        if old > length {
                            index -= plan.blocks.first(row, old) - plan.blocks.first(row, length);
                            plan.content.add((row, length), base, block(index), seen);
                        }
                    }
                }
            },
        );
        self.rows(plan.top, cap, seen, values, scratch)
    }

    /// Fills the lists that start at `row` with at most `cap`, given the values of their bites
    /// in the rows above, of which row 0 has none.
    fn rows<T: Cell>(
        &mut self,
        row: usize,
        cap: usize,
        above: &[u64],
        values: &mut [T],
        scratch: &mut [u64],
    ) -> Result<()> {
        let (ranks, base, level) = (&self.plan.ranks, self.base, self.level);
        let content = self.plan.content;
        if row == self.plan.flat || values.len() == 1 {
            return self.flat(above, values);
        }
        let (cap, most) = (cap.min(ranks.limits[row]), ranks.count(row + 1, cap));
        let (ray, scratch) = scratch.split_at_mut(most);
        let (seen, scratch) = scratch.split_at_mut(most);
        ray[0] = 0;
        let mut shorter = 0..0;
        for length in 0..=cap {
            let run = ranks.first(row, length)..ranks.first(row, length + 1);
            let seen = &mut seen[..run.len()];
            simd::run(
                level,
                #[inline(always)]
                || {
                    if length > 0 {
                        content.add((row, length - 1), base, &values[shorter], ray);
                        ranks.widen(row + 1, length, ray);
                    }
                    match above.get(run.clone()) {
                        Some(above) => {
                            for ((seen, ray), above) in seen.iter_mut().zip(&*ray).zip(above) {
                                *seen = ray | above;
                            }
                        }
                        None => seen.copy_from_slice(&ray[..run.len()]),
                    }
                },
            );
            self.rows(row + 1, length, seen, &mut values[run.clone()], scratch)?;
            shorter = run;
        }
        Ok(())
    }

    fn flat<T: Cell>(&mut self, above: &[u64], values: &mut [T]) -> Result<()> {
        let (base, rays, bitten) = (self.base, &mut self.rays[..], &self.plan.bitten[..]);
        simd::run(
            self.level,
            #[inline(always)]
            || {
                for (rank, ((value, above), bitten)) in
                    values.iter_mut().zip(above).zip(bitten).enumerate()
                {
                    let own: [u64; FLAT] =
                        std::array::from_fn(|row| rays[bitten[row] as usize][row]);
                    let seen = own.iter().fold(*above, |seen, ray| seen | ray);
                    // The lowest clear bit, or none if the value is past the window.
                    let mex = !seen & seen.wrapping_add(1);
                    let open = *value == T::UNKNOWN;
                    let set = mex & u64::from(open).wrapping_neg();
                    let found = T::new(base + set.trailing_zeros());
                    *value = std::hint::select_unpredictable(set != 0, found, *value);
                    rays[rank + 1] = own.map(|ray| ray | set);
                }
            },
        );
        if let Some((budget, done)) = &mut self.watch {
            *done += values.len();
            if *done >> 18 != (*done - values.len()) >> 18 {
                super::dense::report(budget, *done, self.plan, base)?;
            }
        }
        Ok(())
    }
}
