//! Values and winning moves of sums of lands, in either play.

use grundy_core::{Budget, DEFAULT_STEPS, Moves, Order, Result, within_reach};
use grundy_search::{Engine, Goal, Rules, ValueFact};

use crate::key::{self, Key};
use crate::misere::MiserePlay;
use crate::normal::NormalPlay;
use crate::weight;

/// A search of so many lives has no limit on its steps, unless one is given.
const OPEN_LIVES: u32 = 90;
/// The limit on a larger one, which is some seconds.
const VAST_STEPS: u64 = 25_000_000;

/// A way to play, as the solver needs it.
pub trait Play: Rules<Bucket: grundy_search::Bucket<Key = Key>> + Default {
    /// Its name in a checkpoint.
    const TOPIC: &str;
    /// The winning moves of a sum of so many lives are all found.
    const COUNTED_LIVES: u32;

    /// Components, and a number, whose nim-sum is the value of these lands.
    fn components(&self, lands: &[u8], budget: &Budget) -> Result<(Vec<Key>, u32)>;
}

pub type Normal = Solver<NormalPlay>;
pub type Misere = Solver<MiserePlay>;

#[derive(Default)]
pub struct Solver<P: Play>(Option<Engine<P>>);

impl<P: Play> Solver<P> {
    fn engine(&mut self, budget: &Budget) -> Result<&mut Engine<P>> {
        match &mut self.0 {
            Some(engine) => Ok(engine),
            none => Ok(none
                .insert(Engine::new(P::default(), budget)?.saving(|_| P::TOPIC.into(), budget)?)),
        }
    }

    /// The fact about the heaviest component that `goal` asks for, given the nim-sum of the rest.
    fn ask(
        &mut self,
        lands: &[u8],
        goal: impl FnOnce(u32) -> Goal,
        budget: &Budget,
    ) -> Result<(ValueFact, u32)> {
        let engine = self.engine(budget)?;
        let (mut components, mut sum) = engine.rules().components(lands, budget)?;
        components.order_by_key(|component| weight::of(component));
        let Some(heaviest) = components.pop() else { return Ok((ValueFact::exactly(0), sum)) };
        let steps = if key::lives(&heaviest) <= OPEN_LIVES { u64::MAX } else { VAST_STEPS };
        for component in &components {
            sum ^= engine.solve(component, Goal::Value, steps, budget)?.payload();
        }
        Ok((engine.solve(&heaviest, goal(sum), steps, budget)?, sum))
    }

    pub fn value(&mut self, lands: &[u8], budget: &Budget) -> Result<u32> {
        self.ask(lands, |_| Goal::Value, budget).map(|(fact, sum)| fact.payload() ^ sum)
    }

    pub fn has_value(&mut self, lands: &[u8], value: u32, budget: &Budget) -> Result<bool> {
        // A value is at most the length of the longest play, or in misère play 1 more.
        if value > key::lives(lands) + 1 {
            return Ok(false);
        }
        let (fact, sum) = self.ask(lands, |sum| Goal::Is(value ^ sum), budget)?;
        Ok(fact.value() == Some(value ^ sum))
    }

    /// The value, if that takes no more search.
    pub fn known_value(&mut self, lands: &[u8], budget: &Budget) -> Result<Option<u32>> {
        let engine = self.engine(budget)?;
        let (components, sum) = engine.rules().components(lands, budget)?;
        Ok(components
            .iter()
            .try_fold(sum, |sum, component| Some(sum ^ engine.known(component).value()?)))
    }

    /// Which of the `options` of some lands have the value `target`. Where there are many lives, it
    /// is one of them and no count, since a refuted option can cost more than the whole proof.
    pub fn moves_to(
        &mut self,
        (lands, options): (&[u8], &[Vec<u8>]),
        (target, limit): (u32, usize),
        budget: &Budget,
    ) -> Result<Moves<usize>> {
        let value = self.known_value(lands, budget)?;
        if value == Some(target) && !options.is_empty() {
            return Ok(Moves::none());
        }
        let mut open: Vec<usize> = (0..options.len()).collect();
        if key::lives(lands) <= P::COUNTED_LIVES {
            let fits = options.iter().map(|option| self.has_value(option, target, budget));
            if let Some(fits) = within_reach(fits.collect::<Result<Vec<bool>>>())? {
                return Ok(Moves::first(limit, open.into_iter().filter(|&option| fits[option])));
            }
        }
        let uncounted = |option: Option<usize>| Moves::of(None, option.filter(|_| limit > 0));
        // A sum that can be won at all can be won by lowering a value.
        if limit == 0 || value.is_some_and(|value| value < target) {
            return Ok(uncounted(None));
        }
        for &option in &open {
            if self.known_value(&options[option], budget)? == Some(target) {
                return Ok(uncounted(Some(option)));
            }
        }
        // One option may be far easier than the rest, so all are tried with ever more steps.
        open.order_by_key(|&option| weight::of(&options[option]));
        let mut steps = 10_000;
        while !open.is_empty() {
            let is_last = steps >= budget.limits().steps.unwrap_or(4 * DEFAULT_STEPS);
            let brief = if is_last { budget } else { &budget.at_most(steps) };
            for option in std::mem::take(&mut open) {
                match self.has_value(&options[option], target, brief) {
                    Ok(true) => return Ok(uncounted(Some(option))),
                    Ok(false) => {}
                    Err(error) if error.is_limit() && !is_last && !budget.is_spent() => {
                        open.push(option)
                    }
                    Err(error) => return Err(error),
                }
            }
            steps = steps.saturating_mul(4);
        }
        Ok(Moves::none())
    }
}
