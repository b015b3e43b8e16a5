//! The periods of maps other than the nim values, and the moves under them.

use grundy_core::{
    Budget, Error, MapPeriod, MapTarget, Meter, Moves, Result, TakeAndBreak, UBig, number, repeat,
};

use super::HeapGame;
use crate::Cells;
use crate::family::Periodic;
use crate::moves::leaving;
use crate::periodic_moves::PeriodicMoves;
use crate::proof::{self, MoveBounds};

impl TakeAndBreak for HeapGame {
    fn mark_options(
        &self,
        images: &[u16],
        products: &[u16],
        marks: &mut [bool],
        meter: &mut Meter,
    ) -> Result<()> {
        let (heap, order) = (UBig::from(images.len()), marks.len());
        let times = |x: u16, y: u16| products[usize::from(x) * order + usize::from(y)];
        // The splits of `rest` whose smaller part is in a range.
        let splits = |rest: usize, low: usize, high: usize| {
            let parts = images[low..=high].iter().zip(images[..=rest - low].iter().rev());
            parts.map(|(&x, &y)| times(x, y))
        };
        marks[0] |= self.takes.clears(&heap);
        for (take, digit) in self.takes.leaving().take_while(|(take, _)| *take < heap) {
            let rest = &heap - take;
            let (half, rest) = (number::index(&self.takes.half(&rest)), number::index(&rest));
            meter.spend(50 + u64::from(digit & 4 != 0) * half as u64)?;
            if digit & 2 != 0 {
                marks[usize::from(images[rest])] = true;
            }
            if digit & 4 != 0 {
                splits(rest, 1, half).for_each(|x| marks[usize::from(x)] = true);
            }
            for first in (1..=rest / 3).take_while(|_| digit & 8 != 0) {
                meter.spend(rest as u64)?;
                let others = splits(rest - first, first, (rest - first) / 2);
                others.for_each(|x| marks[usize::from(times(images[first], x))] = true);
            }
        }
        Ok(())
    }

    /// The proof of [`proof::needed`] uses nothing of the nim-sum but that it commutes. For misère
    /// quotients of octal games it is Plambeck's.
    fn period_of(&self, images: &[u16], budget: &Budget) -> Result<Option<MapPeriod>> {
        let Some(bounds) = MoveBounds::of(&self.takes) else { return Ok(None) };
        let found = repeat::find(images, bounds.window(images.len()), false, budget)?;
        let proof = found.map(|period| MapPeriod {
            period,
            heaps: proof::needed(&self.takes, bounds, period),
            theorem: "the periodicity theorem for misère quotients".into(),
        });
        Ok(proof.filter(|proof| proof.heaps <= images.len()))
    }

    fn periodic_moves(&self, heap: &UBig, target: MapTarget, budget: &Budget) -> Result<Moves> {
        let bounds = MoveBounds::of(&self.takes)
            .ok_or_else(|| Error::limit("no theorem gives this game a period"))?;
        let MapTarget { images, period, passes, limit } = target;
        let game = Periodic { takes: &self.takes, bounds, period, values: Cells::U16(images) };
        let mut moves = Moves::up_to(limit);
        if self.takes.clears(heap) && passes(&[])? {
            moves.push(|| leaving(vec![UBig::ZERO]));
        }
        let periodic = PeriodicMoves::new(game.aligned(), heap, budget);
        (1..=bounds.parts).try_for_each(|parts| periodic.add_passing(parts, passes, &mut moves))?;
        Ok(moves)
    }
}
