//! A game of whole positions, as a [`Game`] of their components.

use std::fmt;
use std::hash::Hash;

use grundy_core::{Budget, Flow, Game, Nimber, Result, Visit};

use crate::GameSearch;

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

struct Components<G>(G);

/// A position that need not be `Debug`.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Component<P>(P);

impl<P> fmt::Debug for Component<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a component")
    }
}

impl<G: Searchable> Game for Components<G> {
    type Position = Component<G::Position>;

    fn for_each_option(
        &self,
        from: &Self::Position,
        _: &Budget,
        visit: &mut Visit<Self::Position>,
    ) -> Flow {
        let (mut parts, mut flow) = (Vec::new(), Ok(()));
        self.0.moves(&from.0, &mut |option| {
            if flow.is_ok() {
                parts.clear();
                self.0.components(option, &mut |part| parts.push(Component(part)));
                flow = visit(&parts);
            }
        });
        flow
    }

    fn representative(&self, part: Self::Position) -> Self::Position {
        Component(self.0.canonical(part.0))
    }

    fn move_estimate(&self, part: &Self::Position) -> usize {
        self.0.size(&part.0)
    }

    fn heap_bytes(&self, part: &Self::Position) -> usize {
        self.0.heap_bytes(&part.0)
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
    search: GameSearch<Components<G>>,
    budget: Budget,
}

impl<G: Searchable> Search<G> {
    /// A search that knows nothing yet. Fails if the budget has no room for a small table.
    pub fn new(game: G, budget: &Budget) -> Result<Self> {
        Ok(Self { search: GameSearch::new(Components(game), budget)?, budget: budget.clone() })
    }

    /// The Sprague-Grundy value.
    pub fn value(&mut self, position: &G::Position) -> Result<Nimber> {
        self.search.value(self.components(position), &self.budget)
    }

    /// Whether the value is `value`, which is cheaper to tell than the value itself. For
    /// [`Nimber::ZERO`], this says whether the player to move loses.
    pub fn has_value(&mut self, position: &G::Position, value: &Nimber) -> Result<bool> {
        self.search.has_value(self.components(position), value, &self.budget)
    }

    /// The positions of value 0 that one move reaches, each once, in the game's order.
    pub fn winning_moves(&mut self, position: &G::Position) -> Result<Vec<G::Position>> {
        let (mut options, mut winning) = (Vec::new(), Vec::new());
        self.search.game().0.moves(position, &mut |option| options.push(option));
        for option in options {
            if self.has_value(&option, &Nimber::ZERO)? && !winning.contains(&option) {
                winning.push(option);
            }
        }
        Ok(winning)
    }

    /// How many components have been expanded so far: a measure of work that needs no clock.
    pub fn nodes(&self) -> u64 {
        self.search.nodes()
    }

    fn components(&self, position: &G::Position) -> Vec<Component<G::Position>> {
        let mut parts = Vec::new();
        self.search.game().0.components(position.clone(), &mut |part| parts.push(Component(part)));
        parts
    }
}

impl<G: Searchable> fmt::Debug for Search<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search").field("nodes", &self.nodes()).finish_non_exhaustive()
    }
}
