//! The map from a game's heaps to a quotient. Once it is proved periodic, heaps have any size.

use std::rc::{Rc, Weak};

use grundy_core::prelude::*;
use grundy_core::{AnyGame, MapPeriod, TableMemory, TakeAndBreak};

use super::forest::Form;
use super::outcomes::{Piece, SHORT_STEPS, largest_heap};
use super::products::retried;
use super::quotient::{Element, IDENTITY};
use super::{Memo, plays_as_nim};

/// From this heap on, a period is sought before the heap's own moves are looked at.
const LARGE_HEAP: u16 = 256;

pub struct HeapMap {
    game: Weak<AnyGame>,
    /// From heap 0 to the last that the quotient has grown for, or further. `None` stands where the
    /// rules have no such position.
    pub forms: Vec<Option<Form>>,
    pub images: Vec<Element>,
    /// That of the quotient which the images are in.
    version: usize,
    next_look: usize,
    pub proof: Option<MapPeriod>,
    memory: TableMemory,
}

impl HeapMap {
    pub fn new(game: &Rc<AnyGame>) -> Self {
        let (forms, images, version, next_look, proof, memory) = Default::default();
        Self { game: Rc::downgrade(game), forms, images, version, next_look, proof, memory }
    }

    pub fn image(&self, heap: &UBig) -> Option<Element> {
        let heap =
            self.proof.as_ref().map_or_else(|| number::index(heap), |it| it.period.reduced(heap));
        self.images.get(heap).copied()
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

fn placed(error: Error, place: &str) -> Error {
    if error.is_limit() { error.at(place) } else { error }
}

/// Whether the positions below a large heap may fit the default steps of a search.
pub fn is_searchable(part: &Component, budget: &Budget) -> Result<bool> {
    let (options, are_all) = part.game.options(&part.position, 64, budget)?;
    let most = if are_all { crate::STEPS / (12 + options.len() as u64) } else { 10_000 };
    Ok(*part.position.int(0) <= most.into())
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
        // The heaps of a subtraction game have their forms at once, however many moves they have.
        let is_nim = matches!(game.family(budget)?, Family::Nim | Family::Subtraction);
        let direct = theorem.filter(|_| !is_nim);
        loop {
            let quotient = &self.outcomes.quotient;
            if map.version != quotient.version {
                (map.version, map.next_look, map.proof) = (quotient.version, 0, None);
                map.images.clear();
            }
            let image = |form: &Option<Form>| quotient.image((*form)?, &self.outcomes.forest);
            let new = map.forms.iter().skip(map.images.len());
            map.images.extend(new.map(|form| image(form).unwrap_or(IDENTITY)));
            let heap = map.images.len();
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
            let placed =
                direct.filter(|_| heap > 0).map(|game| self.place(game, &map.images, meter));
            match placed.transpose()?.flatten() {
                Some(element) => map.images.push(element),
                // To grow, the quotient needs the heaps as games, and not just as elements.
                None => {
                    for heap in map.forms.len()..=heap {
                        let parts = match theorem {
                            Some(_) => Some(vec![Position::heap(heap)]),
                            None => game.rules().at(&[heap.into()], budget)?,
                        };
                        let form = parts.map(|parts| self.covered(&Sum::of(game, parts), meter));
                        map.forms.push(form.transpose()?);
                    }
                }
            }
            each(self);
        }
    }

    /// The element of the heap after `images`, if the quotient has one for it.
    fn place(
        &mut self,
        game: &dyn TakeAndBreak,
        images: &[Element],
        meter: &mut Meter,
    ) -> Result<Option<Element>> {
        let quotient = &mut self.outcomes.quotient;
        let mut marks = vec![false; quotient.monoid().order()];
        game.mark_options(images, quotient.monoid().products(), &mut marks, meter)?;
        let options =
            Vec::from_iter((0..).zip(marks).filter_map(|(x, is_option)| is_option.then_some(x)));
        // Without a move it is the empty sum, for which the proof makes its one exception.
        if options.is_empty() { Ok(Some(IDENTITY)) } else { quotient.place(&options, meter) }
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
            let (name, known) = (text::quoted(&game.rules().name()), map.images.len());
            placed(error, &format!("the misère quotient of {name} is out of reach at heap {known}"))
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
        for (part, heap) in sum.components().iter().zip(&large) {
            if heap.is_some() && budget.limits().steps.is_none() && !is_searchable(part, budget)? {
                return self.periodic(sum, &large, budget);
            }
        }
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
        let attempt = |this: &mut Self, meter: &mut Meter| this.try_periodic(sum, large, meter);
        retried(self, |this| &mut this.outcomes, budget, attempt)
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
            let version = self.outcomes.quotient.version;
            for (part, _) in parts().filter(|(_, heap)| heap.is_some()) {
                self.map_heaps(part, meter)?;
            }
            // A genus needs the Nim heap of 2, which every quotient of more than two elements has.
            self.outcomes.cover(&[Piece::Heap(2.into())], meter)?;
            if version != self.outcomes.quotient.version {
                continue;
            }
            let piece = |(part, heap): (&Component, &Option<&UBig>)| {
                let image =
                    heap.zip(self.outcomes.map(&part.game)).and_then(|(heap, map)| map.image(heap));
                image.map_or_else(|| self.piece(part, meter), |x| Ok(Piece::Element(x)))
            };
            let pieces: Vec<Piece> = parts().map(piece).collect::<Result<_>>()?;
            if nim.is_none() || self.outcomes.quotient_loses(&pieces, meter)?.is_some() {
                return Ok(pieces);
            }
            let covered = self.outcomes.cover(nim.as_slice(), meter);
            covered.map_err(|error| {
                placed(error, "with the Nim heap, the misère quotient is out of reach")
            })?;
        }
    }
}
