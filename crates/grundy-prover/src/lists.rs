//! A game on lists, one short length at a time.

use grundy_core::logic::{Stage, Unknowns, Var};
use grundy_core::{AnyGame, Budget, Error, Result};

use crate::rules::translated;

/// The most numbers of a list that is proved.
const LONGEST: usize = 4;

pub enum ShortLists<T> {
    /// For every list of up to so many numbers.
    Proved(usize),
    Refuted(T),
}

/// Hands `refute` each length that is `wanted` and that `start` allows, until one is out of reach.
/// It gives `None` where it has proved the claim.
pub fn short_lists<T>(
    game: &AnyGame,
    wanted: &dyn Fn(usize) -> bool,
    refute: &mut dyn FnMut(usize) -> Result<Option<T>>,
    budget: &Budget,
) -> Result<ShortLists<T>> {
    let mut longest = None;
    for length in (1..=LONGEST).filter(|&length| wanted(length)) {
        let unknowns = Unknowns { arguments: &Var::several(length), parameters: &[] };
        let start = translated(game, Stage::Start, unknowns, budget);
        if start.is_ok_and(|start| start.branches.is_empty() && start.unknown.is_empty()) {
            continue;
        }
        match refute(length) {
            Ok(None) => longest = Some(length),
            Ok(Some(refutation)) => return Ok(ShortLists::Refuted(refutation)),
            Err(error) if error.is_limit() && longest.is_some() => break,
            Err(error) => return Err(error),
        }
    }
    longest.map(ShortLists::Proved).ok_or_else(|| Error::limit("the lists are too long"))
}
