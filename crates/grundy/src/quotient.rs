//! The misère quotient of a game on one heap.

use std::fmt::{self, Display, Formatter};
use std::rc::Rc;

use grundy_core::{AnyGame, Axes, Budget, Error, Periodicity, Result, number, text};
use grundy_endings::{Attempt, HeapQuotient};
use serde::Serialize;

use crate::describe::COLUMNS;
use crate::{Context, convention};

/// The most relations, losing elements and heaps that are shown as text.
const MOST_SHOWN: usize = 400;

/// The standing of a quotient.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum QuotientStatus {
    /// It decides every sum of heaps of any size.
    Proved,
    /// It decides every sum of heaps up to [`Quotient::computed`].
    Partial,
}

/// The least commutative monoid that decides a game's sums in misère play. Each heap is an element,
/// and the player to move loses if their product is in the P-portion.
///
/// It displays and serialises as `grundy quotient` prints it. Each element is written as its least
/// word, such as `ab^2`; the identity is `1`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Quotient {
    /// The game's name.
    pub game: String,
    /// Whether it holds for all heaps.
    pub status: QuotientStatus,
    /// How many elements it has.
    pub order: u64,
    /// How many of them are losing.
    pub p_portion: u64,
    /// The least period of the map from heaps, if it is proved.
    pub period: Option<u64>,
    /// The first heap from which that holds.
    pub preperiod: Option<u64>,
    /// The last heap of the map.
    pub computed: u64,
    /// What proves the period. It completes the words "proved by".
    #[serde(skip_serializing_if = "Option::is_none")]
    pub theorem: Option<String>,
    /// The elements that earlier heaps do not give.
    pub generators: Vec<Generator>,
    /// Equal words. Replacing left sides by right ones turns any word into its least.
    pub relations: Vec<[String; 2]>,
    /// The losing elements.
    pub p_elements: Vec<String>,
    /// The element of each heap from 0 up; `None` where the rules have no such position.
    pub map: Vec<Option<String>>,
    /// The heaps at which the order changes.
    pub growth: Vec<Growth>,
    /// If a limit has stopped it: which, and how far the next heap got.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stopped: Option<String>,
}

/// A generator of a [`Quotient`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Generator {
    /// Its letter, or `x1` and so on if there are more than 26.
    pub name: String,
    /// The first heap that is this element; `None` for a position that only moves reach.
    pub heap: Option<u64>,
}

/// The quotient of the heaps up to one at which it grows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Growth {
    /// That heap.
    pub heap: u64,
    /// How many elements there then are.
    pub order: u64,
    /// How many of them are losing.
    pub p_portion: u64,
}

impl Context {
    /// The misère quotient of a game on one heap. It goes on until it is proved for all heaps, or
    /// to [`Limits::max_heap`](crate::Limits), or to another limit.
    ///
    /// ```
    /// let quotient = grundy::Context::default().quotient("kayles")?;
    /// assert_eq!(quotient.status, grundy::QuotientStatus::Proved);
    /// assert_eq!((quotient.order, quotient.period), (40, Some(12)));
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn quotient(&self, game: &str) -> Result<Quotient> {
        let game = self.game(game)?;
        let found = self.ask(|budget| self.heap_quotient(&game, budget))?;
        let stopped = self.stop_of(&found);
        let HeapQuotient { search, elements, generators, relations, map, growth, .. } = found;
        let (status, period, theorem) = match search.periodicity {
            Periodicity::Proved { period, theorem } => {
                (QuotientStatus::Proved, Some(period), Some(theorem))
            }
            _ => (QuotientStatus::Partial, None, None),
        };
        let losing = elements.iter().filter(|(_, loses)| *loses);
        let p_elements: Vec<String> = losing.map(|(name, _)| name.clone()).collect();
        let grown =
            |(heap, order, losing)| Growth { heap, order: order as u64, p_portion: losing as u64 };
        Ok(Quotient {
            game: game.rules().name(),
            status,
            order: elements.len() as u64,
            p_portion: p_elements.len() as u64,
            period: period.as_ref().map(|period| number::saturated(&period.length)),
            preperiod: period.map(|period| number::saturated(&period.preperiod)),
            computed: search.computed,
            theorem,
            generators: generators
                .into_iter()
                .map(|(name, heap)| Generator { name, heap })
                .collect(),
            relations,
            p_elements,
            map: map.into_iter().map(|place| Some(elements[place?].0.clone())).collect(),
            growth: growth.into_iter().map(grown).collect(),
            stopped,
        })
    }

    pub(crate) fn heap_quotient(
        &self,
        game: &Rc<AnyGame>,
        budget: &Budget,
    ) -> Result<HeapQuotient> {
        if !convention::is_normal_or_misere(&self.options) {
            return Err(Error::input(
                "a quotient is of misère play, with one move a turn and no draws",
            )
            .with_remedy("`table` shows the other endings"));
        }
        match game.rules().axes() {
            Axes::Heap(_) => HeapQuotient::of(game, budget),
            Axes::Numbers(names) if names.len() == 1 => HeapQuotient::of(game, budget),
            _ => {
                let name = text::quoted(&game.rules().name());
                Err(Error::input(format!(
                    "{name} is not a game on one heap, so it has no map from heaps"
                ))
                .with_remedy("`solve` and `table` answer its positions in misère play"))
            }
        }
    }

    /// Why a quotient ends where it does, if a limit is the cause.
    pub(crate) fn stop_of(&self, quotient: &HeapQuotient) -> Option<String> {
        let (error, attempt) = quotient.stopped.as_ref()?;
        let (heap, cause) = (quotient.search.computed + 1, self.budget.spelt(error));
        let mut words = format!("Heap {heap} is out of reach: {cause}.");
        if let Some(Attempt { candidates: count @ 1.., order, copies: copies @ 2.. }) = *attempt {
            words += &format!(
                " Its quotient may be infinite: {} failed. The last, of order {order}, was right on \
                 every sum with up to {} of the new position.",
                text::count(count, "candidate"),
                if copies == 2 { "1 copy".into() } else { format!("{} copies", copies - 1) },
            );
        }
        Some(words)
    }
}

impl Display for Quotient {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { order, p_portion, computed, .. } = self;
        let game = text::brief(&self.game);
        write!(f, "{game}: misere quotient of order {order}, P-portion of {p_portion}, ")?;
        match self.status {
            QuotientStatus::Proved => write!(f, "proved")?,
            QuotientStatus::Partial => write!(f, "partial: exact up to heap {computed}")?,
        }
        let generator = |Generator { name, heap }: &Generator| match heap {
            Some(heap) => format!("{name} = heap {heap}"),
            None => name.clone(),
        };
        write_list(f, "Generators", self.generators.iter().map(generator))?;
        write_list(f, "Relations", self.relations.iter().map(|sides| sides.join(" = ")))?;
        write_list(f, "P-portion", self.p_elements.iter().cloned())?;
        let growth = |it: &Growth| format!("{} from heap {}", it.order, it.heap);
        write_list(f, "Order", self.growth.iter().map(growth))?;
        self.write_map(f)?;
        if let (Some(period), Some(preperiod), Some(theorem)) =
            (self.period, self.preperiod, &self.theorem)
        {
            write!(f, "\nThe map has period {period} from heap {preperiod} on.")?;
            write!(f, "\nProved by {theorem}, from the heaps up to {computed}.")?;
        }
        let lines = self.stopped.iter().flat_map(|it| text::wrap(it, |line| line.len() <= COLUMNS));
        lines.into_iter().try_for_each(|line| write!(f, "\n{line}"))
    }
}

impl Quotient {
    /// The map to the end of its period's first turn, in rows that the period fills where it can.
    fn write_map(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let end =
            self.period.zip(self.preperiod).map_or(u64::MAX, |(period, start)| start + period);
        let count = self.map.len().min(number::narrow(end));
        let names: Vec<&str> = self.map[..count.min(MOST_SHOWN)]
            .iter()
            .map(|it| it.as_deref().unwrap_or("-"))
            .collect();
        let width = 1 + names.iter().map(|name| name.len()).max().unwrap_or(0);
        let width = width + usize::from(names.iter().any(|name| name.contains(' ')));
        let most = ((COLUMNS - 8) / width).clamp(1, 24);
        let divisors =
            (5..=most).rev().filter(|&it| self.period.is_some_and(|p| p % it as u64 == 0));
        let columns = divisors.chain([most.min(10)]).next().unwrap_or(1);
        write!(f, "\nHeaps:")?;
        for (row, names) in names.chunks(columns).enumerate() {
            write!(f, "\n{:>5}+", row * columns)?;
            names.iter().try_for_each(|name| write!(f, "{name:>width$}"))?;
        }
        if count > MOST_SHOWN {
            write!(f, "\n  ... and {} more", count - MOST_SHOWN)
        } else {
            Ok(())
        }
    }
}

/// A new line with a title and some items, which are kept whole on their lines.
fn write_list(
    f: &mut Formatter<'_>,
    title: &str,
    items: impl ExactSizeIterator<Item = String>,
) -> fmt::Result {
    let (count, mut line) = (items.len(), format!("{title}:"));
    let more = (count > MOST_SHOWN).then(|| format!("and {} more", count - MOST_SHOWN));
    for (index, item) in items.take(MOST_SHOWN).chain(more).enumerate() {
        line += if index > 0 { "," } else { "" };
        if line.len() + item.len() + 2 > COLUMNS {
            write!(f, "\n{}", std::mem::replace(&mut line, " ".into()))?;
        }
        line += &format!(" {item}");
    }
    write!(f, "\n{line}{}", if count == 0 { " none" } else { "" })
}
