//! The method for games in which few heaps have a rare value: guess, prove, repair.
//!
//! 1. *Guess* that each heap of a chunk has the least common value that is not an option.
//!    Only splits with a rare part have to be looked at.
//! 2. *Prove* that every rare value below each guess is an option.
//! 3. *Repair* the first heap where one is not. It is a new rare heap; later guesses are void.
//!
//! With more threads, one guesses while the others prove the chunk before and mark the next.

mod census;
mod codes;
mod guess;
mod marks;
mod mask;
mod near;
mod prove;
mod search;
mod slices;
mod window;
mod witnesses;

use std::ops::Range;

use grundy_core::{Budget, Reservation, Result};

pub(crate) use self::census::{Census, Sample};
use self::codes::History;
use self::guess::{Chunk, Guesser, Guesses};
pub(crate) use self::mask::Mask;
use self::prove::{Miss, Prover};
use self::search::search;
use crate::cells::Store;
use crate::simd::Width;
use crate::threads::Threads;
use crate::{Cells, OctalRules};

/// The largest bound on values: the high part of an index has to fit a byte.
pub(crate) const LARGEST_BOUND: usize = 8192;
/// The sums that are marked at once.
const BLOCK: usize = 64;
/// The heaps that are proved at once: 1,024 bits, less a byte that is lost in shifting.
const SPAN: usize = 1016;

/// What is known, with any guesses that await their proof.
#[derive(Clone, Copy)]
struct View<'a> {
    rules: &'a OctalRules,
    census: &'a Census,
    cells: Cells<'a>,
    bound: usize,
    width: Width,
}

/// The state of the method. It is good for one mask and one bound on the values.
#[derive(Debug)]
pub(crate) struct Sparse {
    pub census: Census,
    width: Width,
    /// What suits the values that are frequent now. It has no bearing on the results.
    pipeline: Option<Pipeline>,
    /// The estimated nanoseconds for a heap.
    pub pace: usize,
    /// About how many heaps have lately passed between misses.
    miss_gap: usize,
}

#[derive(Debug)]
struct Pipeline {
    guesser: Guesser,
    prover: Prover,
    history: History,
    /// How many heaps the history keeps.
    keep: usize,
    /// The most heaps in a chunk.
    chunk: usize,
    made_at: usize,
    chunks: [Chunk; 2],
    guesses: Guesses,
    /// The heaps that were guessed alone, for want of marks.
    alone: usize,
    _memory: Reservation,
}

impl Sparse {
    /// The least number of known heaps that the method can start from.
    pub fn least_len(rules: &OctalRules) -> usize {
        256 + 4 * rules.longest()
    }

    pub fn new(census: Census, width: Width) -> Self {
        Self { census, width, pipeline: None, pace: 1, miss_gap: 0 }
    }

    /// How hard the latest heaps were to prove: the splits that a search for each of their rare
    /// options in turn would try, on average over a few of them.
    pub fn depth(&self, rules: &OctalRules, store: &Store, budget: &Budget) -> Result<u64> {
        let view = Inputs { rules, census: &self.census, width: self.width }.view(store);
        let (len, mask) = (store.len(), self.census.mask);
        let (count, mut splits) = ((len / 4096).min(32), 0);
        // An odd stride, so that the sample does not fall in step with a short period.
        for n in (0..count).map(|i| len - 1 - i * ((len / 256) | 1)) {
            budget.check()?;
            let rare = (0..view.bound as u16 / 2).map(|index| mask.rare(index, n));
            for value in rare.take_while(|&value| u32::from(value) < view.cells.get(n)) {
                let depth = search(view, n, value).map_or(0, |found| found.depth);
                splits += (depth * rules.splits.len()) as u64;
            }
        }
        Ok(splits / count.max(1) as u64)
    }

    /// Works for a few milliseconds on the heaps below `end`. Stops after a heap that is rare or
    /// that raises the bound.
    pub fn step(
        &mut self,
        rules: &OctalRules,
        store: &mut Store,
        end: usize,
        threads: Threads,
        budget: &Budget,
    ) -> Result<()> {
        let (census, width, start) = (&self.census, self.width, store.len());
        let inputs = Inputs { rules, census, width };
        let pipeline = match &mut self.pipeline {
            Some(pipeline) => pipeline,
            none => none.insert(Pipeline::new(inputs.view(store), self.pace, budget)?),
        };
        let chunk = pipeline.chunk;
        let mut proved = start;
        let outcome = if threads.size() > 1 && self.miss_gap >= 4 * chunk {
            let end = end.min((start & !7) + chunk * (10_000_000 / self.pace / chunk).max(4));
            pipeline.overlap(inputs, store, &mut proved, end, threads, budget)
        } else {
            let len = (self.miss_gap / 2).clamp(120, chunk);
            let len = if len > SPAN { len / SPAN * SPAN } else { len };
            let heaps = start..end.min((start & !7) + len);
            pipeline.in_turn(inputs, store, &mut proved, heaps, threads, budget)
        };
        store.set_len(proved);
        pipeline.history.truncate(proved);
        pipeline.prover.truncate(proved);
        self.miss_gap = self.miss_gap.saturating_add(proved - start);
        if pipeline.is_stale(census, store) {
            self.pipeline = None;
        }
        let value = match outcome? {
            Outcome::Proved => return Ok(()),
            Outcome::Missed(value) => value,
            Outcome::Unguessed => rare_or_bound(inputs.view(store)),
        };
        store.push(value.into())?;
        self.census.note(proved, value);
        self.miss_gap = self.miss_gap.min(1 << 20) / 2;
        Ok(())
    }
}

/// The value of the next heap, given that every common value below the bound is an option.
fn rare_or_bound(view: View<'_>) -> u16 {
    let (n, bound) = (view.cells.len(), view.bound as u16);
    let mut rare = (0..bound / 2).map(|index| view.census.mask.rare(index, n));
    rare.find(|&value| search(view, n, value).is_none()).unwrap_or(bound)
}

/// A [`View`] without the values, which change while it is held.
#[derive(Clone, Copy)]
struct Inputs<'a> {
    rules: &'a OctalRules,
    census: &'a Census,
    width: Width,
}

impl<'a> Inputs<'a> {
    fn view(self, store: &'a Store) -> View<'a> {
        let Self { rules, census, width } = self;
        View { rules, census, cells: store.cells(), bound: store.bound(), width }
    }
}

/// What is known of the heap after the last one proved.
enum Outcome {
    /// Nothing: all that was asked for is proved.
    Proved,
    /// It has this rare value.
    Missed(u16),
    /// It has every common value below the bound as an option.
    Unguessed,
}

impl Outcome {
    /// Moves `proved` on to the miss, or else to `guessed`, which should have reached `end`.
    fn of(miss: Option<Miss>, guessed: usize, end: usize, proved: &mut usize) -> Self {
        *proved = miss.map_or(guessed, |(heap, _)| heap);
        match miss {
            Some((_, value)) => Self::Missed(value),
            None if guessed < end => Self::Unguessed,
            None => Self::Proved,
        }
    }
}

impl Pipeline {
    fn new(view: View<'_>, pace: usize, budget: &Budget) -> Result<Self> {
        // A chunk takes about 0.2 ms: enough to be worth handing over, and little to lose.
        let chunk = SPAN * (200_000 / pace / SPAN).clamp(1, 64);
        let View { rules, census, bound, .. } = view;
        let sample = Sample::take(census.mask, view.cells, bound);
        let groups = sample.groups(rules.splits.len());
        // Where rare heaps are still turning up, the history leaves room for more.
        let deepest = census.rare[..census.below(1 << 21)].last().map_or(0, |rare| rare.heap);
        let deepest = if 2 * deepest > view.cells.len() { 2 * view.cells.len() } else { deepest };
        let keep = deepest.min(1 << 21) + rules.longest() + 2 * BLOCK;
        let heaps = chunk + 4 * (rules.longest() + BLOCK);
        let bytes = 8 * keep + (6 * groups + 16) * heaps + near::bytes(rules, bound / 2);
        let memory = budget.reserve("the guesses", bytes as u64)?;
        Ok(Self {
            guesser: Guesser::new(view, groups),
            prover: Prover::new(view, &sample, chunk, budget)?,
            history: History::default(),
            keep,
            chunk,
            made_at: view.cells.len(),
            chunks: Default::default(),
            guesses: Guesses::default(),
            alone: 0,
            _memory: memory,
        })
    }

    /// Whether the frequent values have changed so much that a new pipeline would pay for itself.
    fn is_stale(&mut self, census: &Census, store: &Store) -> bool {
        let wasted = *self.prover.searched.get_mut() / 16 + self.alone * (census.rare.len() + 256);
        wasted > 4_000_000 + 200_000 * store.bound() || store.len() > 2 * self.made_at
    }

    /// Marks, guesses and proves `heaps`.
    fn in_turn(
        &mut self,
        inputs: Inputs<'_>,
        store: &mut Store,
        proved: &mut usize,
        heaps: Range<usize>,
        threads: Threads,
        budget: &Budget,
    ) -> Result<Outcome> {
        self.prepare(inputs.view(store), heaps.clone(), threads);
        self.alone +=
            self.guesser.guess(inputs.view(store), &mut self.chunks[0], &mut self.guesses);
        store.append(&self.guesses.values);
        let miss = self.prover.prove(inputs.view(store), *proved, threads, budget)?;
        Ok(Outcome::of(miss, store.len(), heaps.end, proved))
    }

    /// Makes `heaps` the current chunk, with its distant marks. All the cells are proved.
    fn prepare(&mut self, view: View<'_>, heaps: Range<usize>, threads: Threads) {
        let (proved, chunk) = (heaps.start, &mut self.chunks[0]);
        let distant = self.guesser.begin(view, heaps, chunk);
        if !distant.is_empty() {
            self.history.update(view.width, view.census.mask, view.cells, proved, self.keep);
            self.guesser.mark_distant(view, distant, &self.history, chunk, threads);
        }
    }

    /// Goes on to `end` with three chunks in hand at a time.
    fn overlap(
        &mut self,
        inputs: Inputs<'_>,
        store: &mut Store,
        proved: &mut usize,
        end: usize,
        threads: Threads,
        budget: &Budget,
    ) -> Result<Outcome> {
        // Shorter chunks leave fewer rare heaps to the one thread that guesses.
        let short = (self.chunk / 4).next_multiple_of(SPAN);
        let [few, many] = [short, self.chunk].map(|len| inputs.census.below(2 * len));
        let len = if many - few > many / 8 + 16 { short } else { self.chunk };
        let after = |start: usize| start..end.min((start & !7) + len);
        self.prepare(inputs.view(store), after(*proved), threads);
        let Self {
            guesser, prover, history, keep, chunks: [current, next], guesses, alone, ..
        } = self;
        loop {
            let (known, touch_pages) = store.with_page_toucher(len + 4096);
            let (view, start, stop) = (inputs.view(known), *proved, current.heaps.end);
            let prepare = || {
                touch_pages();
                let distant = if stop < end { guesser.begin(view, after(stop), next) } else { &[] };
                if !distant.is_empty() {
                    history.update(view.width, view.census.mask, view.cells, start, *keep);
                    guesser.mark_distant(view, distant, history, next, threads);
                }
            };
            let (_, (miss, ())) = threads.join(
                || *alone += guesser.guess(view, current, guesses),
                || threads.join(|| prover.prove(view, start, threads, budget), prepare),
            );
            if let missed @ Outcome::Missed(_) = Outcome::of(miss?, store.len(), 0, proved) {
                return Ok(missed);
            }
            store.append(&guesses.values);
            if stop == end || store.len() < stop {
                let miss = prover.prove(inputs.view(store), *proved, threads, budget)?;
                return Ok(Outcome::of(miss, store.len(), stop, proved));
            }
            std::mem::swap(current, next);
        }
    }
}
