//! The misère quotient of a game on one heap, in words.

use std::rc::Rc;

use grundy_core::prelude::*;
use grundy_core::{AnyGame, DEFAULT_STEPS, PeriodSearch, Periodicity, repeat};

use super::Memo;
use super::heaps::HeapMap;
use super::quotient::{Attempt, Element, Presentation};

/// The last heap where `Limits::max_heap` names none: with the periodicity theorem, and without.
const DEFAULT_LAST: [usize; 2] = [1_000_000, 1000];

/// The quotient of the heaps up to `search.computed`, and of all if its period is proved.
pub struct HeapQuotient {
    pub search: PeriodSearch,
    /// The least word of each element, and whether it is losing.
    pub elements: Vec<(String, bool)>,
    /// Each with the first heap that is mapped to it, unless only moves reach it.
    pub generators: Vec<(String, Option<u64>)>,
    pub relations: Vec<[String; 2]>,
    /// The place of each heap's element; `None` where the rules have no such position.
    pub map: Vec<Option<usize>>,
    /// Each heap at which the order changes, with the order and the size of the P-portion.
    pub growth: Vec<(u64, usize, usize)>,
    /// The limit that the next heap ran into, and how far a search for its quotient got.
    pub stopped: Option<(Error, Option<Attempt>)>,
}

impl HeapQuotient {
    /// Goes on to `Limits::max_heap`, a proof, or a limit.
    pub fn of(game: &Rc<AnyGame>, budget: &Budget) -> Result<Self> {
        let default = DEFAULT_LAST[usize::from(game.take_and_break(budget)?.is_none())];
        let last = budget.limits().max_heap.map_or(default, |max| number::index(&max.into()));
        Self::up_to(last, game, budget)
    }

    fn up_to(last: usize, game: &Rc<AnyGame>, budget: &Budget) -> Result<Self> {
        let (mut memo, mut map) = (Memo::default(), HeapMap::new(game));
        let (mut growth, mut heap, mut order) = (Vec::new(), 0, 1);
        let note_growth = |memo: &Memo| {
            let monoid = memo.outcomes.quotient.monoid();
            if std::mem::replace(&mut order, monoid.order()) != order {
                growth.push((heap, order, monoid.elements().filter(|&x| monoid.loses(x)).count()));
            }
            heap += 1;
        };
        let meter = &mut budget.steps(DEFAULT_STEPS);
        let stopped = match memo.extend((&mut map, game), last, meter, note_growth) {
            Err(error) if error.is_limit() && !map.images.is_empty() => {
                Some((error, memo.outcomes.quotient.attempt))
            }
            extended => extended.map(|()| None)?,
        };
        let quotient = &memo.outcomes.quotient;
        if quotient.monoid().order() != order {
            // Some positions that only the next heap reaches are in it already.
            let last = map.images.len() - 1;
            drop((memo, map));
            return Ok(Self { stopped, ..Self::up_to(last, game, budget)? });
        }

        let count = map.proof.as_ref().map_or(map.images.len(), |proof| proof.heaps);
        let images = &map.images[..count];
        let periodicity = match map.proof {
            Some(it) => Periodicity::Proved { period: it.period.big(), theorem: it.theorem },
            None if map.forms.contains(&None) => Periodicity::Unknown,
            None => repeat::observed(images, false, budget)?,
        };
        let monoid = quotient.monoid();
        let presentation = Presentation::new(monoid, [images, quotient.images()].concat());
        let mut places = vec![0; monoid.order()];
        presentation.elements().enumerate().for_each(|(place, x)| places[usize::from(x)] = place);
        let element = |x: Element| (presentation.name(x), monoid.loses(x));
        let generator = |(name, heap)| (name, (heap < count).then_some(heap as u64));
        let place = |(heap, &x): (usize, &Element)| {
            (map.forms.get(heap) != Some(&None)).then(|| places[usize::from(x)])
        };
        Ok(Self {
            search: PeriodSearch::new(periodicity, count as u64 - 1),
            elements: presentation.elements().map(element).collect(),
            generators: presentation.generators().map(generator).collect(),
            relations: presentation.relations(),
            map: images.iter().enumerate().map(place).collect(),
            growth,
            stopped,
        })
    }
}
