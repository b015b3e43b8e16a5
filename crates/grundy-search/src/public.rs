//! The engine as a library user meets it.

use std::fmt;
use std::hash::Hash;

use grundy_core::{Budget, Nimber, Result};

use crate::options::Part;
use crate::{Engine, Fact, Goal, Locked, Meter, Options, Rules};

/// An impartial game for [`Search`]. Every play must end.
///
/// Only `moves` is required. Each of the others makes the search faster, and none changes
/// its answers.
pub trait Searchable: Sync {
    /// A position, or one independent part of it.
    type Position: Clone + Eq + Hash + Send + Sync;

    /// Calls `visit` with the position after each move. A move may be visited twice.
    fn moves(&self, from: &Self::Position, visit: &mut dyn FnMut(Self::Position));

    /// Calls `visit` with each independent part of `position`. Parts of value 0 may be left out.
    fn components(&self, position: Self::Position, visit: &mut dyn FnMut(Self::Position)) {
        visit(position);
    }

    /// A position of the same value, and as often as is cheap the same one for components that
    /// are alike: the least of a board's mirror images, say.
    fn canonical(&self, component: Self::Position) -> Self::Position {
        component
    }

    /// About how many moves a component has. Smaller ones are searched first.
    fn size(&self, _component: &Self::Position) -> usize {
        0
    }

    /// The bytes that a position owns on the heap, for the limit on memory.
    fn heap_bytes(&self, _position: &Self::Position) -> usize {
        0
    }
}

struct Adapter<G>(G);

impl<G: Searchable> Rules for Adapter<G> {
    type Bucket = Locked<G::Position>;
    type Scratch = ();

    fn scratch(&self) {}

    fn expand(
        &self,
        key: &G::Position,
        options: &mut Options<Self::Bucket>,
        (): &mut (),
        meter: &mut Meter,
    ) -> Result<()> {
        let (game, mut state) = (&self.0, Ok(()));
        game.moves(key, &mut |option| {
            if state.is_err() {
                return;
            }
            let mut bytes = 0;
            game.components(option, &mut |component| {
                let component = game.canonical(component);
                bytes += game.heap_bytes(&component) + size_of::<Part<G::Position>>();
                options.part(options.next(), component);
            });
            options.choice(0);
            state = meter.charge(1, bytes);
        });
        state
    }

    fn weight(&self, key: &G::Position) -> u32 {
        8 * self.0.size(key).min(1 << 24) as u32
    }

    fn heap_bytes(&self, key: &G::Position) -> usize {
        self.0.heap_bytes(key)
    }
}

/// The search that solves Cram and Node Kayles, for any game that falls into components.
///
/// It remembers what it has proved from one question to the next, in a table that keeps whole
/// positions and stays within the budget's memory. It uses the budget's threads, and stops at
/// its limit on steps, if it has one. Answers depend on none of these.
///
/// ```
/// # use grundy_search::{Search, Searchable};
/// # use grundy_core::{Budget, Nimber};
/// /// Kayles: knock down one pin, or two that stand side by side. Each bit is a pin.
/// struct Kayles;
///
/// impl Searchable for Kayles {
///     type Position = u64;
///
///     fn moves(&self, &pins: &u64, visit: &mut dyn FnMut(u64)) {
///         let throws = (0..63).flat_map(|at| [1 << at, 3 << at]);
///         throws.filter(|hit| hit & !pins == 0).for_each(|hit| visit(pins ^ hit));
///     }
///
///     fn components(&self, mut pins: u64, visit: &mut dyn FnMut(u64)) {
///         while pins != 0 {
///             let rest = pins & (pins + (1 << pins.trailing_zeros()));
///             visit(pins ^ rest);
///             pins = rest;
///         }
///     }
///
///     fn canonical(&self, row: u64) -> u64 {
///         row >> row.trailing_zeros()
///     }
/// }
///
/// let mut search = Search::new(Kayles, &Budget::default())?;
/// assert_eq!(search.value(&((1 << 27) - 1))?, Nimber::from(8));
/// assert_eq!(search.winning_moves(&0b111)?, [0b101]);
/// # Ok::<(), grundy_core::Error>(())
/// ```
pub struct Search<G: Searchable> {
    engine: Engine<Adapter<G>>,
    budget: Budget,
}

impl<G: Searchable> Search<G> {
    /// A search that knows nothing yet. Fails if the budget has no room for a small table.
    pub fn new(game: G, budget: &Budget) -> Result<Self> {
        Ok(Self { engine: Engine::new(Adapter(game), budget)?, budget: budget.clone() })
    }

    /// The Sprague-Grundy value.
    pub fn value(&mut self, position: &G::Position) -> Result<Nimber> {
        let components = self.components(position);
        Ok(self.sum(&components)?.into())
    }

    /// Whether the value is `value`, which is cheaper to tell than the value itself. For
    /// [`Nimber::ZERO`], this says whether the player to move loses.
    pub fn has_value(&mut self, position: &G::Position, value: &Nimber) -> Result<bool> {
        let Some(value) = value.to_u64() else { return Ok(false) };
        let components = self.components(position);
        let Some((largest, others)) = components.split_last() else { return Ok(value == 0) };
        let Ok(wanted) = u32::try_from(value ^ self.sum(others)?) else { return Ok(false) };
        Ok(self.ask(largest, Goal::Is(wanted))?.value() == Some(wanted))
    }

    /// The positions of value 0 that one move reaches, each once, in the game's order.
    pub fn winning_moves(&mut self, position: &G::Position) -> Result<Vec<G::Position>> {
        let (mut options, mut winning) = (Vec::new(), Vec::new());
        self.engine.rules().0.moves(position, &mut |option| options.push(option));
        for option in options {
            if self.has_value(&option, &Nimber::ZERO)? && !winning.contains(&option) {
                winning.push(option);
            }
        }
        Ok(winning)
    }

    /// How many components have been expanded so far: a measure of work that needs no clock.
    pub fn nodes(&self) -> u64 {
        self.engine.nodes()
    }

    /// In canonical form, the largest last.
    fn components(&self, position: &G::Position) -> Vec<G::Position> {
        let (game, mut components) = (&self.engine.rules().0, Vec::new());
        game.components(position.clone(), &mut |part| components.push(game.canonical(part)));
        components.sort_by_cached_key(|component| game.size(component));
        components
    }

    fn sum(&mut self, components: &[G::Position]) -> Result<u64> {
        components.iter().try_fold(0, |sum, component| {
            let value = self.ask(component, Goal::Value)?.value();
            Ok(sum ^ u64::from(value.expect("the goal was the value")))
        })
    }

    fn ask(&mut self, component: &G::Position, goal: Goal) -> Result<Fact> {
        self.engine.solve(component, goal, u64::MAX, &self.budget)
    }
}

impl<G: Searchable> fmt::Debug for Search<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search").field("nodes", &self.nodes()).finish_non_exhaustive()
    }
}
