//! Whether what a user types is given to `start`, or is the state itself.
//!
//! `start` gets whatever it can take. Square brackets mark a state, and so does a position that
//! only `moves` can take.

use grundy_core::{Atom, Error, Position, Result, text};
use itertools::Itertools;

use crate::layout::{Layout, Sort};
use crate::notation;

/// One part of a typed position.
#[derive(Debug, PartialEq, Eq)]
pub enum Reading {
    State(Position),
    /// The arguments of `start`.
    Start(Vec<Atom>),
}

/// The parameters of `moves`, and of `start` if there is one.
pub struct Layouts {
    pub moves: Layout,
    pub start: Option<Layout>,
    /// The game's name, for messages.
    pub name: String,
}

impl Layouts {
    /// What a user types.
    pub fn typed(&self) -> &Layout {
        self.start.as_ref().unwrap_or(&self.moves)
    }

    /// Whether `count` numbers are given to `start`.
    pub fn starts(&self, count: usize) -> bool {
        self.start.as_ref().is_some_and(|start| start.accepts(count) || start.is_tuple())
    }

    /// The state with these coordinates, and the defaults after them.
    pub fn state(&self, mut atoms: Vec<Atom>) -> Option<Position> {
        let fits = |(index, atom): (usize, &Atom)| match self.moves.sort(index) {
            Sort::Any => true,
            Sort::Int => matches!(atom, Atom::Int(_)),
            Sort::Text => matches!(atom, Atom::Text(_)),
            Sort::Tuple => matches!(atom, Atom::List(_)),
        };
        if !self.moves.accepts(atoms.len()) || !atoms.iter().enumerate().all(fits) {
            return None;
        }
        atoms.extend(self.moves.defaults.iter().skip(atoms.len() - self.moves.required).cloned());
        Some(Position::new(atoms))
    }

    /// The state that `word` writes in square brackets.
    fn bracketed(&self, word: &str) -> Option<Position> {
        let atoms = notation::read_bracketed(word)?;
        // Without `start`, brackets belong to a word, or are those of a pasted list.
        let is_plain = self.moves.is_single() || atoms.iter().all(|atom| atom.as_int().is_some());
        self.state(atoms).filter(|_| self.start.is_some() || !is_plain)
    }

    pub fn read(&self, words: &[String]) -> Result<Vec<Reading>> {
        if let Some(state) = self.bracketed(&words.join(" ")) {
            return Ok(vec![Reading::State(state)]);
        }
        let Some(start) = &self.start else {
            return self.read_atoms(notation::read(&self.moves, words)?);
        };
        let is_sum = start.is_single() && words.len() > 1;
        if is_sum && words.iter().any(|word| self.bracketed(word).is_some()) {
            return words.chunks(1).map(|word| self.read(word)).flatten_ok().collect();
        }
        let typed = notation::read(start, words);
        if !typed.as_ref().is_ok_and(|typed| start.accepts(typed.len()))
            && self.moves.accepts(words.len())
            && let Some(state) = notation::read(&self.moves, words).ok().and_then(|s| self.state(s))
        {
            return Ok(vec![Reading::State(state)]);
        }
        self.read_atoms(typed?)
    }

    pub fn read_atoms(&self, typed: Vec<Atom>) -> Result<Vec<Reading>> {
        if self.start.as_ref().is_some_and(|start| start.accepts(typed.len())) {
            return Ok(vec![Reading::Start(typed)]);
        }
        if let Some(state) = self.state(typed.clone()) {
            return Ok(vec![Reading::State(state)]);
        }
        if typed.len() > 1 && (self.moves.is_single() || self.typed().is_single()) {
            return typed
                .into_iter()
                .map(|heap| self.read_atoms(vec![heap]))
                .flatten_ok()
                .collect();
        }
        let (name, wanted) = (text::quoted(&self.name), self.typed().listed());
        let (given, remedy) = if self.typed().accepts(typed.len()) {
            let given =
                format!("and {} is of another type", notation::label(&Position::new(typed)));
            (given, "annotate the argument as `str` or `tuple` if it is one")
        } else {
            let given = format!("but {} given", text::count(typed.len(), "value"));
            (given, "join the parts of a sum with `+`")
        };
        Err(Error::input(format!("a position of {name} is `{wanted}`, {given}"))
            .with_remedy(remedy))
    }

    /// The words that [`read`](Self::read) takes for this state.
    pub fn words(&self, state: &Position) -> Vec<String> {
        let words = notation::words(&self.moves, state);
        let is_numbers = state.atoms().iter().all(|atom| atom.as_int().is_some());
        let comes_back =
            |read: Vec<Reading>| matches!(&read[..], [Reading::State(s)] if s == state);
        if self.start.is_none() && (is_numbers || self.moves.is_single())
            || self.read(&words).is_ok_and(comes_back)
        {
            return words;
        }
        vec![notation::bracketed(state)]
    }
}
