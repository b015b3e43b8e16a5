//! Guesses chunk after chunk.

use std::ops::Range;

use grundy_core::{Budget, Reservation, Result};

use super::codes::History;
use super::guess::{Chunk, Guesser, Guesses};
use super::{BLOCK, View, near, span};
use crate::threads::Threads;

/// A [`Guesser`] with its buffers. Alone, it computes again heaps whose guesses were once proved.
#[derive(Debug)]
pub(crate) struct Forecast {
    pub(super) guesser: Guesser,
    pub(super) history: History,
    /// How many heaps the history keeps.
    pub(super) keep: usize,
    /// The most heaps in a chunk.
    pub chunk: usize,
    pub(super) chunks: [Chunk; 2],
    pub(super) guesses: Guesses,
    /// The heaps that were guessed alone, for want of marks.
    pub(super) alone: usize,
    _memory: Reservation,
}

impl Forecast {
    /// One that marks `groups` of indices, for a game whose heaps take `pace` nanoseconds.
    pub fn new(view: View<'_>, groups: usize, pace: usize, budget: &Budget) -> Result<Self> {
        let View { rules, census, bound, .. } = view;
        // A chunk takes about 0.2 ms: enough to be worth handing over, and little to lose.
        let per_heap = 6 * groups + 16;
        let span = span::longest(view.width);
        let affordable = budget.free_memory() / (8 * per_heap * span) as u64;
        let wanted = (200_000 / pace).min(1 << 16) / span;
        let chunk = span * affordable.min(wanted as u64).max(1) as usize;
        // Where rare heaps are still turning up, the history leaves room for more.
        let deepest = census.rare[..census.below(1 << 21)].last().map_or(0, |rare| rare.heap);
        let deepest = if 2 * deepest > view.cells.len() { 2 * view.cells.len() } else { deepest };
        let keep = deepest.min(1 << 21) + rules.longest() + 2 * BLOCK;
        let heaps = chunk + 4 * (rules.longest() + BLOCK);
        let bytes = 8 * keep + per_heap * heaps + near::bytes(rules, bound / 2);
        let memory = budget.reserve("the guesses", bytes as u64)?;
        Ok(Self {
            guesser: Guesser::new(view, groups),
            history: History::default(),
            keep,
            chunk,
            chunks: Default::default(),
            guesses: Guesses::default(),
            alone: 0,
            _memory: memory,
        })
    }

    /// The guesses for `heaps`, which follow the cells. They stop short of a heap that has every
    /// common value below the bound as an option.
    pub fn guess(&mut self, view: View<'_>, heaps: Range<usize>, threads: Threads) -> &[u16] {
        self.prepare(view, heaps, threads);
        self.alone += self.guesser.guess(view, &mut self.chunks[0], &mut self.guesses);
        &self.guesses.values
    }

    /// Makes `heaps` the current chunk, with its distant marks. All the cells are proved.
    pub(super) fn prepare(&mut self, view: View<'_>, heaps: Range<usize>, threads: Threads) {
        let (proved, chunk) = (heaps.start, &mut self.chunks[0]);
        let distant = self.guesser.begin(view, heaps, chunk);
        if !distant.is_empty() {
            self.history.update(view.width, view.census.mask, view.cells, proved, self.keep);
            self.guesser.mark_distant(view, distant, &self.history, chunk, threads);
        }
    }

    /// Hears that the cells have moved.
    pub fn forget(&mut self) {
        self.history.codes.resize(0);
    }
}
