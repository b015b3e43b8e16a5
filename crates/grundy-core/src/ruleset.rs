//! A game that has a name: its notation, and whatever it knows beyond its moves.

use std::any::Any;

use dashu_int::{IBig, UBig};

use crate::figure::Figure;
use crate::{Atom, Budget, Error, ErrorKind, Game, Nimber, PeriodSearch, Position, Result, text};

/// The coordinates of a game's positions, as a user types them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Axes {
    /// One number. Several numbers are a sum of heaps.
    Heap(String),
    /// One number for each name.
    Numbers(Vec<String>),
    /// Any count of numbers, which together are one position.
    List(String),
    /// No numbers: a vertex, a word, a drawing.
    Other(String),
}

impl Axes {
    /// The names of the coordinates of a table of `game` over `count` ranges.
    pub fn names(self, game: &str, count: usize) -> Result<Vec<String>> {
        let names = match self {
            Axes::Heap(name) if count == 1 => vec![name],
            Axes::Heap(name) | Axes::List(name) => {
                (1..=count.max(1)).map(|index| format!("{name}{index}")).collect()
            }
            Axes::Numbers(names) => names,
            Axes::Other(name) => {
                let game = text::quoted(game);
                return Err(Error::input(format!(
                    "a position of {game} is a {name}, so it has no ranges; ask `solve` instead"
                )));
            }
        };
        if names.len() != count {
            return Err(Error::input(format!(
                "{} takes {} ({}), and {count} given; try {}",
                text::quoted(game),
                text::count(names.len(), "range"),
                names.join(", "),
                vec!["1..10"; names.len()].join(" "),
            )));
        }
        Ok(names)
    }
}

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

/// Some moves, and how many there are in all.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Moves<M = Vec<Position>> {
    /// Exact, or `None` where counting is out of reach.
    pub count: Option<UBig>,
    /// The first few.
    pub listed: Vec<M>,
}

impl<M> Moves<M> {
    /// No moves.
    pub fn none() -> Self {
        Self { count: Some(UBig::ZERO), listed: Vec::new() }
    }

    /// Whether a search for moves has stopped short of their count.
    pub fn is_uncounted(found: &Result<Self>) -> bool {
        !found.as_ref().is_ok_and(|moves| moves.count.is_some())
    }

    /// Counts one more move, and lists it if fewer than `limit` are listed.
    pub fn push(&mut self, limit: usize, make: impl FnOnce() -> M) {
        if let Some(count) = &mut self.count {
            *count += 1u8;
        }
        if self.listed.len() < limit {
            self.listed.push(make());
        }
    }
}

/// A named game. Only `name`, `rules`, `axes` and `parse` are required.
///
/// A shortcut returns `Ok(None)` to leave the question to the plain solver, and a limit
/// error where no method can reach the position. Ask questions through an
/// [`Analyst`](crate::Analyst), which makes that choice. [`testing`](crate::testing) checks
/// every shortcut against the definition.
pub trait Ruleset: Game<Position = Position> + Any {
    /// The name, as `solve` accepts it.
    fn name(&self) -> String;

    /// One sentence that says what a move is.
    fn rules(&self) -> String;

    /// The coordinates of a position.
    fn axes(&self) -> Axes;

    /// Reads the words after the game's name, as independent parts.
    fn parse(&self, words: &[String]) -> Result<Vec<Position>>;

    /// The words that `parse` reads as this one part.
    fn words(&self, position: &Position) -> Vec<String> {
        position.atoms().iter().map(ToString::to_string).collect()
    }

    /// The same with users' names exact, and not in the quotes that a command line may need.
    fn exact_words(&self, position: &Position) -> Vec<String> {
        self.words(position)
    }

    /// What to call a part, such as `heap` or `token`, if `parse` reads the words of several
    /// parts, one after another, as their sum.
    fn part_noun(&self) -> Option<&'static str> {
        matches!(self.axes(), Axes::Heap(_)).then_some("heap")
    }

    // Shortcuts.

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
    /// hardest part of a sum is asked `has_value` instead.
    fn effort(&self, _position: &Position) -> u64 {
        0
    }

    /// The moves to a position of value `target`: at most `limit` of them, and their count.
    /// Moves that leave the same parts, in any order, are one move.
    fn moves_to(
        &self,
        _from: &Position,
        _target: &Nimber,
        _limit: usize,
        _budget: &Budget,
    ) -> Result<Option<Moves>> {
        Ok(None)
    }

    /// The period of a game on one heap, searched for up to `Limits::max_heap`.
    fn period(&self, _budget: &Budget) -> Result<Option<PeriodSearch>> {
        Ok(None)
    }

    /// The narrowest family that the rules are known to belong to.
    fn family(&self) -> Family {
        Family::LoopFree
    }

    /// Whether `family` was proved from a user's rules, where the moves alone may cycle.
    fn is_recognised(&self) -> bool {
        false
    }

    /// The name under which a checkpoint knows this game, the same for all its spellings, if
    /// the game saves its work to the budget's [`Journal`](crate::Journal).
    fn saved_as(&self) -> Option<String> {
        None
    }

    // Tables.

    /// The names of the coordinates of a table over `count` ranges.
    fn axis_names(&self, count: usize) -> Result<Vec<String>> {
        self.axes().names(&self.name(), count)
    }

    /// The parts at one cell of a table, or `None` if those numbers are no position.
    fn at(&self, coordinates: &[IBig]) -> Result<Option<Vec<Position>>> {
        let words: Vec<String> = coordinates.iter().map(ToString::to_string).collect();
        match self.parse(&words) {
            Err(error) if error.kind() == ErrorKind::Input => Ok(None),
            parts => parts.map(Some),
        }
    }

    /// The same, for a game that works to build a position.
    fn at_within(&self, coordinates: &[IBig], _budget: &Budget) -> Result<Option<Vec<Position>>> {
        self.at(coordinates)
    }

    /// Hears of a table's last cell before its first is asked for.
    fn expect_table(&self, _last: &[i64], _budget: &Budget) -> Result<()> {
        Ok(())
    }

    /// Appends the values of the `count` cells `prefix + [first + i]`, and returns true; or
    /// returns false, to have them asked for one at a time.
    fn values_along(
        &self,
        _prefix: &[i64],
        _first: i64,
        _count: usize,
        _values: &mut Vec<u64>,
        _budget: &Budget,
    ) -> Result<bool> {
        Ok(false)
    }

    /// Every position, for a finite game whose table takes no ranges.
    fn listing(&self) -> Option<Box<dyn Iterator<Item = Position> + '_>> {
        None
    }

    /// The constants that can be set after a colon in the name, as they are now.
    fn parameters(&self) -> Vec<(String, Atom)> {
        Vec::new()
    }

    /// The numbers that stand in the rules or their parameters. A formula that is false is most
    /// likely to fail around them.
    fn landmarks(&self) -> Vec<IBig> {
        Vec::new()
    }

    // For people.

    /// A move in words, if they are better than `13 -> 4`.
    fn describe(&self, _from: &Position, _to: &[Position]) -> Option<String> {
        None
    }

    /// Reads a move in the game's own terms (`take 3`, `b2 b3`), and checks it. `None` leaves
    /// it to be read as the position reached. An illegal move is an error that says why.
    fn read_move(&self, _from: &Position, _typed: &str) -> Result<Option<Vec<Position>>> {
        Ok(None)
    }

    /// The move that leaves `to`, in the form in which the game offers it; or an input error
    /// that says why there is none. For positions with too many options to walk.
    fn check_move(&self, _from: &Position, _to: &[Position]) -> Result<Option<Vec<Position>>> {
        Ok(None)
    }

    /// A few short lines on the theorem, pairing or period that answers this position.
    fn explain(&self, _position: &Position, _budget: &Budget) -> Result<Vec<String>> {
        Ok(Vec::new())
    }

    /// The position drawn in text, if that says more than its words.
    fn draw(&self, _position: &Position) -> Option<String> {
        None
    }

    /// The position as a picture.
    fn figure(&self, _position: &Position) -> Option<Figure> {
        None
    }
}
