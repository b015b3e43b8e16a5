//! What a game knows beyond its moves.
//!
//! One convention holds for every method that returns an `Option`: `None` leaves the question to
//! the general method, and a limit error says that no method reaches the position. Ask questions
//! through an [`AnyGame`](crate::AnyGame), which makes that choice. [`testing`](crate::testing)
//! checks every shortcut against the definition.

use std::ops::RangeInclusive;

use dashu_int::{IBig, UBig};

use crate::logic::{ClosedForm, Stage, Term, Translation, Unknowns};
use crate::{
    Adjacency, Atom, Budget, Moves, Nimber, Notation, PeriodSearch, Position, Presentation, Result,
    TakeAndBreak, Target,
};

/// A named game. Beside its moves it needs only a name, its rules in words, axes and `parse`.
pub trait Ruleset: Notation + Presentation + Shortcuts + 'static {}

impl<G: Notation + Presentation + Shortcuts + 'static> Ruleset for G {}

/// All that is quicker than the definition.
pub trait Shortcuts: Theory + Tabulation {}

impl<G: Theory + Tabulation> Shortcuts for G {}

/// What the shape of a game's rules promises to the endings other than normal play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// A part is one heap, which may become any smaller one.
    Nim,
    /// A part is one heap, from which any amount in one fixed set may be taken.
    Subtraction,
    /// Every play ends.
    LoopFree,
    /// The moves come from the user, so play may go round a cycle.
    MayCycle,
}

/// The theorems and searches that answer for one position.
pub trait Theory {
    /// A known game that these rules are proved to be. It is asked every question first.
    /// `at` is the position in question, which may be too small to repay the proof.
    fn equivalent(&self, _at: Option<&Position>, _: &Budget) -> Result<Option<&dyn Shortcuts>> {
        Ok(None)
    }

    /// The value.
    fn value(&self, _position: &Position, _budget: &Budget) -> Result<Option<Nimber>> {
        Ok(None)
    }

    /// Whether the value is `value`, where that is easier to tell than the value itself.
    /// For 0, this is the outcome.
    fn has_value(&self, _: &Position, _value: &Nimber, _: &Budget) -> Result<Option<bool>> {
        Ok(None)
    }

    /// How hard the value is to find; 0 is easy. When only the outcome is wanted, the
    /// hardest part of a sum is asked `has_value` instead, and for its value if that made it easy.
    fn effort(&self, _position: &Position) -> u64 {
        0
    }

    /// The first few moves to the target's value, and the count of all.
    /// Moves that leave the same parts, in any order, are one move.
    fn moves_to(&self, _from: &Position, _: Target, _: &Budget) -> Result<Option<Moves>> {
        Ok(None)
    }

    /// The move that leaves `to`, in the form in which the game offers it; or an input error
    /// that says why there is none. For positions with too many options to walk.
    fn check_move(&self, _from: &Position, _to: &[Position]) -> Result<Option<Vec<Position>>> {
        Ok(None)
    }

    /// The period of a game on one heap, searched for up to `Limits::max_heap`.
    fn period(&self, _budget: &Budget) -> Result<Option<PeriodSearch>> {
        Ok(None)
    }

    /// The game as the periodicity theorem sees it, if that applies.
    fn take_and_break(&self) -> Option<&dyn TakeAndBreak> {
        None
    }

    /// The game's own search for misère play, if it has one.
    fn misere_sums(&self) -> Option<&dyn MisereSums> {
        None
    }

    /// The narrowest family that the rules are known to belong to.
    fn family(&self) -> Family {
        Family::LoopFree
    }

    /// A few short lines on the theorem, pairing or period that answers this position.
    fn explain(&self, _position: &Position, _: &Budget) -> Result<Vec<String>> {
        Ok(Vec::new())
    }

    /// Whether the rules are a user's text, of which there may be a translation.
    fn is_translatable(&self) -> bool {
        false
    }

    /// A function of the rules as logic, for the prover.
    fn translated(&self, _: Stage, _: Unknowns, _: &Budget) -> Result<Option<Translation>> {
        Ok(None)
    }

    /// The game's theorem as logic, by which `count` reaches ranges of any size.
    fn closed_form(&self, _typed: &[Term]) -> Option<ClosedForm> {
        None
    }

    /// How many cells of a table lose, where all are positions and that is quicker to count.
    fn losing_in(&self, _ranges: &[RangeInclusive<UBig>]) -> Option<UBig> {
        None
    }

    /// The name under which a checkpoint knows this game, the same for all its spellings, if
    /// the game saves its work to the budget's [`Journal`](crate::Journal).
    fn saved_as(&self) -> Option<String> {
        None
    }
}

/// A search for the misère values of sums of one game's positions.
pub trait MisereSums {
    fn value(&self, parts: &[Position], budget: &Budget) -> Result<Nimber>;

    fn has_value(&self, parts: &[Position], value: &Nimber, budget: &Budget) -> Result<bool>;

    /// The moves after which the whole sum has the target's value.
    fn moves_to(
        &self,
        from: &Position,
        beside: &[Position],
        _: Target,
        _: &Budget,
    ) -> Result<Moves>;
}

/// The `count` cells `prefix + [first + i]` of a table.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub prefix: &'a [i64],
    pub first: i64,
    pub count: usize,
}

/// What serves many positions at once: tables, patterns and the other endings.
pub trait Tabulation {
    /// Hears of a table's last cell before its first is asked for.
    fn expect_table(&self, _last: &[i64], _budget: &Budget) -> Result<()> {
        Ok(())
    }

    /// The values of a line of cells.
    fn values_along(&self, _: Line, _: &Budget) -> Result<Option<Vec<u64>>> {
        Ok(None)
    }

    /// The steps that it takes to make an option, beyond the usual one.
    fn move_steps(&self) -> usize {
        0
    }

    /// All moves, for a game whose parts are the heaps from 0 up, and never split.
    fn graph(&self) -> Option<&Adjacency> {
        None
    }

    /// The constants that can be set after a colon in the name, as they are now.
    fn parameters(&self) -> Vec<(String, Atom)> {
        Vec::new()
    }

    /// The same game with other values for some of its parameters, if no name spells that.
    fn with_parameters(&self, _: &[(String, i64)], _: &Budget) -> Result<Option<Box<dyn Ruleset>>> {
        Ok(None)
    }

    /// The numbers that stand in the rules or their parameters. A formula that is false is most
    /// likely to fail around them.
    fn landmarks(&self) -> Vec<IBig> {
        Vec::new()
    }
}
