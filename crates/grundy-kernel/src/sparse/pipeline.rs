//! Guesses and their proofs, in turn on one thread or overlapping on more.

use std::ops::Range;

use grundy_core::{Budget, Result};

use super::prove::{Miss, Prover};
use super::{Forecast, Inputs, Sample, View, span};
use crate::cells::Store;
use crate::threads::Threads;

/// What is known of the heap after the last one proved.
pub(super) enum Outcome {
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

/// What suits the values that are frequent now. It has no bearing on the results.
#[derive(Debug)]
pub(super) struct Pipeline {
    pub forecast: Forecast,
    pub prover: Prover,
    made_at: usize,
    /// The length of a whole table at which to make another in any case.
    due: usize,
}

impl Pipeline {
    pub fn new(view: View<'_>, pace: usize, budget: &Budget) -> Result<Self> {
        let sample = Sample::take(view.census.mask, view.cells, view.bound);
        let forecast = Forecast::new(view, sample.groups(view.rules.splits.len()), pace, budget)?;
        let prover = Prover::new(view, &sample, forecast.chunk, budget)?;
        // The values drift as a table doubles, but a pipeline has to run for long enough to pay.
        let (made_at, paying) = (view.cells.len(), 100_000 * view.bound / pace);
        let due = made_at.saturating_add(paying.clamp(made_at, made_at.saturating_mul(3)));
        Ok(Self { forecast, prover, made_at, due })
    }

    /// Whether the frequent values have changed so much that a new pipeline would pay for itself.
    ///
    /// Waste shows marks or witnesses that are too few, and counts for more once the table has
    /// doubled. It cannot show that they have become too many, which is what `due` is for.
    pub fn is_stale(&mut self, view: View<'_>) -> bool {
        let alone = self.forecast.alone * (view.census.rare.len() + 256);
        let wasted = *self.prover.searched.get_mut() / 16 + alone;
        let (len, is_open) = (view.cells.len(), view.horizon.is_open());
        let has_doubled = is_open && len / 2 >= self.made_at;
        let allowed =
            if has_doubled { 10_000 * view.bound } else { 4_000_000 + 200_000 * view.bound };
        wasted > allowed || is_open && len > self.due || self.prover.is_cramped(view)
    }

    /// Marks, guesses and proves `heaps`.
    pub fn in_turn(
        &mut self,
        inputs: Inputs<'_>,
        store: &mut Store,
        proved: &mut usize,
        heaps: Range<usize>,
        threads: Threads,
        budget: &Budget,
    ) -> Result<Outcome> {
        store.append(self.forecast.guess(inputs.view(store), heaps.clone(), threads));
        let miss = self.prover.prove(inputs.view(store), *proved, threads, budget)?;
        Ok(Outcome::of(miss, store.len(), heaps.end, proved))
    }

    /// Goes on to `end` with three chunks in hand at a time.
    pub fn overlap(
        &mut self,
        inputs: Inputs<'_>,
        store: &mut Store,
        proved: &mut usize,
        end: usize,
        threads: Threads,
        budget: &Budget,
    ) -> Result<Outcome> {
        let Self { forecast, prover, .. } = self;
        let chunk = forecast.chunk;
        // Shorter chunks leave fewer rare heaps to the one thread that guesses.
        let short = (chunk / 4).next_multiple_of(span::longest(inputs.width));
        let [few, many] = [short, chunk].map(|len| inputs.census.below(2 * len));
        let len = if many - few > many / 8 + 16 { short } else { chunk };
        let after = |start: usize| start..end.min((start & !7) + len);
        forecast.prepare(inputs.view(store), after(*proved), threads);
        let Forecast { guesser, history, keep, chunks: [current, next], guesses, alone, .. } =
            forecast;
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
