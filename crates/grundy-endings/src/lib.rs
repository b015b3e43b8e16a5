//! The endings other than normal play: [`Misere`], [`Draws`] and [`Every`].
//!
//! Each keeps what it has found between calls, so ask one instance about many positions.
//!
//! This crate is internal: the `grundy` crate re-exports what is public.

mod arena;
mod draws;
mod every;
mod fold;
mod misere;
mod packed;
mod wording;

use grundy_core::{Budget, Component, Family, IBig, Result};

pub use draws::Draws;
pub use every::Every;
pub use misere::{Attempt, Forest, Form, HeapQuotient, Misere};

/// The default limit of a search: a few seconds of looking at one part of one move a step.
const STEPS: u64 = 60_000_000;

/// The family of a component. What is proved of a user's rules holds from heap 0 on.
fn family(part: &Component, budget: &Budget) -> Result<Family> {
    match part.position.atoms().first().and_then(|heap| heap.as_int()) {
        Some(heap) if *heap < IBig::ZERO => Ok(Family::MayCycle),
        _ => part.game.family(budget),
    }
}

/// What becomes of the player who makes the last move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LastMover {
    /// Normal play.
    Wins,
    /// Misère play.
    Loses,
}

impl LastMover {
    /// Whether the player to move loses a game that lasts `moves` more moves.
    fn mover_loses_after(self, moves: u32) -> bool {
        moves.is_multiple_of(2) == (self == Self::Wins)
    }
}
