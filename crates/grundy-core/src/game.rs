//! The one game trait.

use std::fmt::Debug;
use std::hash::Hash;
use std::sync::Arc;

use crate::{Budget, Error, Result};

/// Why a walk over the options ends early. `?` makes one from an [`Error`].
#[derive(Debug)]
#[non_exhaustive]
pub enum Halt {
    /// The visitor has seen enough.
    Enough,
    /// Something failed.
    Failed(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// Whether a walk over the options goes on. Pass it up with `?`.
pub type Flow = Result<(), Halt>;

/// Receives one move: the independent parts that it leaves.
pub type Visit<'a, P> = dyn FnMut(&[P]) -> Flow + 'a;

/// The moves of an impartial game. A game that offers only these can be solved.
pub trait Game {
    /// One independent part of a position.
    type Position: Clone + Eq + Hash + Debug;

    /// Calls `visit` once for each move, with the independent parts that it leaves.
    ///
    /// A move may be visited twice. There may be more moves than can ever be visited, so
    /// make them one at a time; `visit` counts them against the limits, and may ask the
    /// game other questions. Only a game that can work long between moves needs `budget`.
    fn for_each_option(
        &self,
        from: &Self::Position,
        budget: &Budget,
        visit: &mut Visit<'_, Self::Position>,
    ) -> Flow;

    /// How messages show a position.
    fn label(&self, position: &Self::Position) -> String {
        format!("{position:?}")
    }

    /// The bytes that a position owns on the heap, for the limit on memory.
    fn heap_bytes(&self, _position: &Self::Position) -> usize {
        0
    }

    /// A part of the same value, and as often as is cheap the same one for parts that are alike:
    /// the least of a board's mirror images, say. It makes the fast search faster.
    fn representative(&self, part: Self::Position) -> Self::Position {
        part
    }

    /// About how many moves a part has. The fast search takes smaller ones first.
    fn move_estimate(&self, _part: &Self::Position) -> usize {
        0
    }
}

impl<G: Game> Game for Arc<G> {
    type Position = G::Position;

    fn for_each_option(
        &self,
        from: &G::Position,
        budget: &Budget,
        visit: &mut Visit<'_, G::Position>,
    ) -> Flow {
        G::for_each_option(self, from, budget, visit)
    }

    fn label(&self, position: &G::Position) -> String {
        G::label(self, position)
    }

    fn heap_bytes(&self, position: &G::Position) -> usize {
        G::heap_bytes(self, position)
    }

    fn representative(&self, part: G::Position) -> G::Position {
        G::representative(self, part)
    }

    fn move_estimate(&self, part: &G::Position) -> usize {
        G::move_estimate(self, part)
    }
}

/// Walks the options of `from`, and says whether `visit` saw them all.
pub fn each_option<G: Game + ?Sized>(
    game: &G,
    from: &G::Position,
    budget: &Budget,
    mut visit: impl FnMut(&[G::Position]) -> Flow,
) -> Result<bool> {
    saw_all(game.for_each_option(from, budget, &mut visit))
}

/// Whether a walk came to its end. One that was stopped has not failed.
#[inline]
pub fn saw_all(walk: Flow) -> Result<bool> {
    match walk {
        Ok(()) => Ok(true),
        Err(Halt::Enough) => Ok(false),
        Err(Halt::Failed(error)) => Err(error),
    }
}
