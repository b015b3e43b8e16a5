//! The map from a game's heaps to a quotient. Once it is proved periodic, heaps have any size.

use std::rc::{Rc, Weak};

use grundy_core::prelude::*;
use grundy_core::{AnyGame, MapPeriod, TableMemory};

use super::forest::Form;
use super::outcomes::{Piece, QUOTIENT_STEPS, SHORT_STEPS, largest_heap};
use super::quotient::{Element, IDENTITY};
use super::{Memo, plays_as_nim};

/// From this heap on, a period is sought before the heap's own moves are looked at.
const LARGE_HEAP: u16 = 1024;

pub struct HeapMap {
    game: Weak<AnyGame>,
    /// From heap 0 up; `None` where the rules have no such position.
    pub forms: Vec<Option<Form>>,
    pub images: Vec<Element>,
    /// The order of the quotient that the images are in.
    order: usize,
    next_look: usize,
    pub proof: Option<MapPeriod>,
    memory: TableMemory,
}

impl HeapMap {
    pub fn new(game: &Rc<AnyGame>) -> Self {
        let (forms, images, order, next_look, proof, memory) = Default::default();
        Self { game: Rc::downgrade(game), forms, images, order, next_look, proof, memory }
    }

    pub fn is_of(&self, game: &Rc<AnyGame>) -> bool {
        self.game.as_ptr() == Rc::as_ptr(game)
    }
}

/// The heap of a component, if it is large and a period may reach it.
fn large_heap<'a>(part: &'a Component, budget: &Budget) -> Result<Option<&'a UBig>> {
    let [Atom::Int(heap)] = part.position.atoms() else { return Ok(None) };
    let is_large = *heap >= LARGE_HEAP.into()
        && part.game.take_and_break(budget)?.is_some()
        && !plays_as_nim(part, budget)?;
    Ok(heap.as_ubig().filter(|_| is_large))
}

impl Memo {
    /// Maps the heaps up to `last`, or until a period is proved. `each` hears of every new heap.
    pub(super) fn extend(
        &mut self,
        (map, game): (&mut HeapMap, &Rc<AnyGame>),
        last: usize,
        meter: &mut Meter,
        mut each: impl FnMut(&Self),
    ) -> Result<()> {
        let (budget, theorem) = (meter.budget, game.take_and_break(meter.budget)?);
        loop {
            let (quotient, heap) = (&self.outcomes.quotient, map.forms.len());
            if map.order != quotient.monoid().order() {
                (map.order, map.next_look, map.proof) = (quotient.monoid().order(), 0, None);
                map.images.clear();
            }
            let image = |form: &Option<Form>| quotient.image((*form)?, &self.outcomes.forest);
            let new = &map.forms[map.images.len()..];
            map.images.extend(new.iter().map(|form| image(form).unwrap_or(IDENTITY)));
            let is_due = map.proof.is_none() && (heap >= map.next_look || heap > last);
            if let Some(theorem) = theorem.filter(|_| is_due) {
                map.proof = theorem.period_of(&map.images, budget)?;
                map.next_look = heap + heap / 16;
            }
            if map.proof.is_some() || heap > last {
                return Ok(());
            }
            meter.take_each(4)?;
            map.memory.charge(32, budget)?;
            let parts = match theorem {
                Some(_) => Some(vec![Position::heap(heap)]),
                None => game.rules().at(&[heap.into()], budget)?,
            };
            let form = parts.map(|parts| self.covered(&Sum::of(game, parts), meter)).transpose()?;
            map.forms.push(form);
            each(self);
        }
    }

    /// The form of a sum, which the quotient then covers.
    fn covered(&mut self, sum: &Sum, meter: &mut Meter) -> Result<Form> {
        let pieces = self.reduced(sum, meter)?;
        self.outcomes.cover(&pieces, meter)?;
        self.outcomes.form_of(&pieces, meter)
    }

    /// The same as [`extend`](Self::extend), on the map that is kept for the game.
    pub(super) fn map_heaps(&mut self, part: &Component, meter: &mut Meter) -> Result<()> {
        let (game, maps) = (&part.game, &mut self.outcomes.maps);
        let kept = maps.iter().position(|map| map.is_of(game));
        let mut map = kept.map_or_else(|| HeapMap::new(game), |index| maps.remove(index));
        let last = number::index(part.position.natural(0));
        let extended = self.extend((&mut map, game), last, meter, |_| ()).map_err(|error| {
            let (name, known) = (text::quoted(&game.rules().name()), map.forms.len());
            let place = format!("the misère quotient of {name} is out of reach at heap {known}");
            if error.is_limit() { error.at(place) } else { error }
        });
        self.outcomes.maps.insert(kept.unwrap_or(self.outcomes.maps.len()), map);
        extended
    }

    /// Begins a question about `sum`.
    pub(super) fn pieces(&mut self, sum: &Sum, budget: &Budget) -> Result<Vec<Piece>> {
        let games = sum.components().iter().map(|part| Rc::as_ptr(&part.game).addr());
        self.outcomes.turn_to(games);
        let large = sum.components().iter().map(|part| large_heap(part, budget));
        let large: Vec<Option<&UBig>> = large.collect::<Result<_>>()?;
        let has_large = large.iter().any(Option::is_some);
        if has_large && !self.outcomes.seems_unsolved {
            match within_reach(self.periodic(sum, &large, &budget.at_most(SHORT_STEPS)))? {
                Some(pieces) => return Ok(pieces),
                None => self.outcomes.seems_unsolved = !budget.is_spent(),
            }
        }
        match self.reduced(sum, &mut budget.steps(crate::STEPS)) {
            Err(error) if error.is_limit() && has_large => self.periodic(sum, &large, budget),
            reduced => reduced,
        }
    }

    /// The pieces of a sum, with an element of the quotient for each large heap.
    fn periodic(
        &mut self,
        sum: &Sum,
        large: &[Option<&UBig>],
        budget: &Budget,
    ) -> Result<Vec<Piece>> {
        loop {
            let afresh = self.outcomes.quotient.is_empty();
            match self.try_periodic(sum, large, &mut budget.steps(QUOTIENT_STEPS)) {
                Err(error) if error.is_limit() => {
                    self.outcomes.drop_quotient();
                    if afresh {
                        return Err(error);
                    }
                }
                pieces => return pieces,
            }
        }
    }

    fn try_periodic(
        &mut self,
        sum: &Sum,
        large: &[Option<&UBig>],
        meter: &mut Meter,
    ) -> Result<Vec<Piece>> {
        let parts = || sum.components().iter().zip(large);
        let small = parts().filter(|(_, heap)| heap.is_none());
        let mut small: Vec<_> = small.map(|it| self.piece(it.0, meter)).collect::<Result<_>>()?;
        // The misère value of the rest may do without a Nim heap, which can make a quotient infinite.
        let nim =
            largest_heap(&small).map(|(index, _)| index).map(|index| small.swap_remove(index));
        self.outcomes.cover(&small, meter)?;
        loop {
            let order = self.outcomes.quotient.monoid().order();
            for (part, _) in parts().filter(|(_, heap)| heap.is_some()) {
                self.map_heaps(part, meter)?;
            }
            // A genus needs the Nim heap of 2, which every quotient of more than two elements has.
            self.outcomes.cover(&[Piece::Heap(2.into())], meter)?;
            if order != self.outcomes.quotient.monoid().order() {
                continue;
            }
            let piece = |(part, heap): (&Component, &Option<&UBig>)| {
                let beyond = heap.zip(self.outcomes.map(&part.game)).and_then(|(heap, map)| {
                    let proof = map.proof.as_ref().filter(|_| *heap >= map.images.len().into())?;
                    Some(map.images[proof.period.reduced(heap)])
                });
                beyond.map_or_else(|| self.piece(part, meter), |x| Ok(Piece::Element(x)))
            };
            let pieces: Vec<Piece> = parts().map(piece).collect::<Result<_>>()?;
            if nim.is_none() || self.outcomes.quotient_loses(&pieces, meter)?.is_some() {
                return Ok(pieces);
            }
            self.outcomes.cover(nim.as_slice(), meter)?;
        }
    }
}
