//! What a heap costs by each method, in picoseconds.
//!
//! The weights are fitted to timings with AVX-512. They steer speed, never values.

use crate::OctalRules;
use crate::cells::Store;
use crate::sparse::{Census, Depths, Sample, Sparse};

pub(crate) const NANOSECOND: u64 = 1000;
/// To mark the value of one split.
const MARK: u64 = 300;
/// To fetch the value of one split with a rare part.
const GATHER: u64 = 80;

/// Where so many `splits` of each sum are sieved.
pub(super) fn dense_cost(rules: &OctalRules, splits: usize, bound: usize) -> u64 {
    let (splits, bound) = (if rules.splits.is_empty() { 0 } else { splits as u64 }, bound as u64);
    let marked = MARK * splits;
    let sieved = 500 * (bound + bound.min(2048)) + splits * look_up(bound);
    let takes = rules.singles.len() as u64 + rules.splits.len() as u64 * bound.div_ceil(128);
    marked.min(sieved) + (80 + takes) * NANOSECOND
}

/// To look the value of one split up in a set.
fn look_up(bound: u64) -> u64 {
    match bound.div_ceil(1024) {
        pages @ ..=32 => 12 + 3 * pages.min(2) + 2 * pages,
        _ => MARK,
    }
}

/// Where the sieve stops at `depth`.
pub(super) fn cutoff_cost(
    census: &Census,
    depths: &Depths,
    depth: usize,
    rules: &OctalRules,
    store: &Store,
) -> u64 {
    let (len, bound, takes) = (store.len(), store.bound(), rules.splits.len() as u64);
    let gathered = census.within(depth..len).len() as u64 * (GATHER + look_up(bound as u64));
    let search = |splits: u64| 30 * NANOSECOND + 15 * takes * splits;
    let searches = depths.mean(|found| found.checked_sub(depth as u64).map_or(0, search));
    // A rare heap costs a search of every split, and they come as they did in the last eighth.
    let misses =
        census.within(len - len / 8..len).len() as u64 * search(len as u64 / 2) / (len as u64 / 8);
    // Short tiles cost more than their splits.
    700 * NANOSECOND + dense_cost(rules, depth, bound) + gathered + searches + misses
}

pub(crate) fn sparse_cost(
    sparse: &Sparse,
    depths: &Depths,
    rules: &OctalRules,
    store: &Store,
) -> u64 {
    let (len, bound, cells, census) = (store.len(), store.bound(), store.cells(), &sparse.census);
    let sample = Sample::take(census.mask, cells, bound);
    let (rare, takes) = (census.below(len) as u64, rules.splits.len() as u64);
    let (groups, variety) = (sample.groups(rules.splits.len()) as u64, sample.variety() as u64);
    let near = census.below(64) as u64 * takes + rules.singles.len() as u64;
    let is_tabulated = groups <= 8 && rules.longest() <= 8;
    let guess = 4000 + 8 * rare * (groups + 2) + 500 * if is_tabulated { groups } else { near };
    let guess =
        sparse.tiny_strikes(rules, store).map_or(guess, |strikes| 500 + 20 * strikes as u64);
    let prove = (160 * groups * variety / takes.min(4)).max(3 * depths.mean(|depth| depth * takes));
    // A miss costs a search of every split, a short span's proof and the guesses after it.
    let miss = 15 * takes * len as u64 + 300 * prove + 100 * guess + 5000 * NANOSECOND;
    let misses = census.within(len - len / 8..len).len() as u64;
    // Witnesses are chosen afresh at most about once for each doubling.
    let setup = 100_000 * NANOSECOND + 16 * groups * variety * 100 * NANOSECOND;
    guess + prove + (misses.saturating_mul(miss).saturating_add(setup / 2)) / (len as u64 / 8)
}
