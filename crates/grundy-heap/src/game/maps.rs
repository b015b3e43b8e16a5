//! The periods of maps other than the nim values, and the moves under them.

use grundy_core::{Budget, Error, MapPeriod, MapTarget, Moves, Result, TakeAndBreak, UBig, repeat};

use super::HeapGame;
use crate::Cells;
use crate::family::Periodic;
use crate::moves::leaving;
use crate::periodic_moves::PeriodicMoves;
use crate::proof::{self, MoveBounds};

impl TakeAndBreak for HeapGame {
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
