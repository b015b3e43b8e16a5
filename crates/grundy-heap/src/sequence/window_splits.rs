//! Lists and counts the splits of a heap that only a window reaches.

use std::ops::{ControlFlow, Range};

use grundy_core::{Budget, Moves, Period, Result, UBig, number};

use super::NimSequence;
use crate::moves::leaving;

impl NimSequence {
    /// Adds the moves to `target` that split `heap`, which needs the window.
    ///
    /// For a rare value that takes all the heaps again, or those up to the end of the period's first
    /// turn. Where that is too much work, the count is left out.
    pub fn add_window_splits(
        &mut self,
        heap: &UBig,
        target: u16,
        moves: &mut Moves,
        budget: &Budget,
    ) -> Result<()> {
        let takes = self.takes.clone();
        let (window, head) = self.window_mut(u64::MAX).expect("the heap needs the window");
        let window = &mut window.heaps;
        // From here on a heap has a whole turn of smaller parts, and only periodic larger ones.
        let large = |turn: &Range<u64>| 2 * turn.end + window.standing().start;
        let turn = window.period(head).map(|(Period { length, preperiod, .. }, _)| {
            preperiod.max(1)..preperiod.max(1) + length
        });
        let turn = turn.filter(|turn| *heap >= large(turn).into());
        let like = match &turn {
            Some(turn) => number::reduced(heap, large(turn), turn.end - turn.start),
            None => number::saturated(heap),
        };
        let turn = turn.unwrap_or(like..like + 1);
        let deepest = window.deepest(like, target).min(turn.end - 1);
        let lasting = budget.affording(window.work(deepest).saturating_mul(2));
        let (room, mut all, mut is_whole) = (moves.room(), Vec::new(), true);
        window.splits(head, like, deepest, lasting.as_ref().unwrap_or(budget), |splits| {
            for (i, (take, values)) in splits.by_take().enumerate() {
                if i == all.len() {
                    all.push(Hits::new(heap - take, takes.half(&(heap - take)), turn.clone()));
                }
                all[i].add(splits.parts.start, values.map(|value| value == target), room);
            }
            let listed: usize = all.iter().map(|hits: &Hits| hits.first.len()).sum();
            is_whole = lasting.is_some() || listed < room || splits.parts.end > deepest;
            if is_whole { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        all.iter().for_each(|hits| hits.list(is_whole, moves));
        Ok(())
    }
}

/// The splits of one sum that have the value. Those with a smaller part in the `turn` stand for one
/// in each later turn too.
struct Hits {
    sum: UBig,
    /// The largest smaller part.
    half: UBig,
    turn: Range<u64>,
    /// The first part of the turn that the last turn does not get to.
    cut: u64,
    /// How many lie before the turn, before the cut, and after it.
    counts: [u64; 3],
    /// The smaller parts of the first few.
    first: Vec<u64>,
}

impl Hits {
    fn new(sum: UBig, half: UBig, turn: Range<u64>) -> Self {
        let cut =
            number::reduced(&(&half + 1u8), turn.start, turn.end - turn.start).max(turn.start);
        Self { sum, half, turn, cut, counts: [0; 3], first: Vec::new() }
    }

    /// Hears which smaller parts from `start` on give the value.
    fn add(&mut self, start: u64, hits: impl Iterator<Item = bool> + Clone, room: usize) {
        let parts = (start..).zip(hits.clone()).filter(|&(_, hit)| hit).map(|(part, _)| part);
        self.first.extend(parts.take(room - self.first.len()));
        let below = |end: u64| match number::narrow(end.saturating_sub(start)) {
            count if count >= hits.size_hint().0 => None,
            count => Some(hits.clone().take(count).filter(|&hit| hit).count() as u64),
        };
        let all = hits.clone().map(u32::from).sum::<u32>().into();
        let [early, uncut] = [self.turn.start, self.cut].map(|end| below(end).unwrap_or(all));
        let new = [early, uncut - early, all - uncut];
        self.counts = std::array::from_fn(|i| self.counts[i] + new[i]);
    }

    /// Adds them to the moves. Their count is known if all parts were heard of.
    fn list(&self, is_whole: bool, moves: &mut Moves) {
        let (Range { start, end }, [early, uncut, cut]) = (self.turn.clone(), self.counts);
        let turns = ((&self.half + 1u8).max(start.into()) - start) / (end - start);
        let count = turns * (uncut + cut) + uncut + early;
        let periodic = &self.first[self.first.partition_point(|&part| part < start)..];
        let later = (1_u64..).take_while(|_| is_whole && !periodic.is_empty()).flat_map(|turn| {
            periodic.iter().map(move |&part| UBig::from(turn) * (end - start) + part)
        });
        let parts = self.first.iter().map(|&part| part.into()).chain(later);
        let options = parts.take_while(|part| *part <= self.half);
        moves.extend(
            is_whole.then_some(&count),
            options.map(|part| leaving(vec![&self.sum - &part, part])),
        );
    }
}
