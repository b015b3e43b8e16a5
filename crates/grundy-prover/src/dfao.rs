//! A deterministic finite automaton with output: a function of some numbers, read off their digits.

use grundy_core::logic::Var;
use grundy_core::{Budget, Ordered, Result, UBig};
use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::Numeration;
use crate::automaton::{Automaton, too_large};

/// The most entries of a table of transitions, which has to be printed.
pub const MOST_ENTRIES: usize = 20_000;

/// It reads the numbers divided by `divisor`, a digit of each at a time and the highest first.
/// The last state and the remainders then give the output.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Dfao {
    pub numeration: Numeration,
    /// How many numbers it reads.
    pub arity: usize,
    pub divisor: u32,
    /// For each state, the next one after each letter. A letter is the digits as one number, with
    /// the first number's highest. State 0 is the start, and stays on zeros.
    pub next: Vec<u32>,
    /// For each state, the output for each tuple of remainders, in the same order.
    pub outputs: Vec<u32>,
}

/// Digits as one number.
fn packed(digits: impl IntoIterator<Item = u32>, radix: u32) -> usize {
    digits.into_iter().fold(0, |all, digit| all * radix as usize + digit as usize)
}

impl Dfao {
    pub fn letters(&self) -> usize {
        (self.numeration.radix() as usize).pow(self.arity as u32)
    }

    pub fn states(&self) -> usize {
        self.next.len() / self.letters()
    }

    /// The digits of a letter.
    pub fn digits(&self, letter: usize) -> Vec<u32> {
        let radix = self.numeration.radix();
        (0..self.arity as u32).rev().map(|at| letter as u32 / radix.pow(at) % radix).collect()
    }

    /// What it reads, in words, where the numbers have these `names`.
    pub fn input(&self, names: &[String]) -> String {
        let (divisor, rests) = match (self.divisor, names.len()) {
            (1, _) => (String::new(), ""),
            (by, count) => (
                format!(" // {by}"),
                if count == 1 { ", and then the remainder" } else { ", and then the remainders" },
            ),
        };
        let mut each = names.iter().map(|name| format!("{name}{divisor}")).collect_vec();
        let last = each.pop().unwrap_or_default();
        let and = if each.is_empty() { "" } else { " and " };
        format!("the digits of {}{and}{last} in {}{rests}", each.join(", "), self.numeration)
    }

    /// The outputs of a state.
    pub fn outputs_of(&self, state: u32) -> &[u32] {
        let count = self.outputs.len() / self.states();
        &self.outputs[state as usize * count..][..count]
    }

    fn after(&self, state: u32, digits: impl IntoIterator<Item = u32>) -> u32 {
        self.next[state as usize * self.letters() + packed(digits, self.numeration.radix())]
    }

    /// The state after these numbers, which have been divided already.
    pub fn run(&self, numbers: &[UBig]) -> u32 {
        let words = self.numeration.spell(numbers, 0);
        (0..words[0].len())
            .fold(0, |state, at| self.after(state, words.iter().map(|word| word[at])))
    }

    pub fn at(&self, numbers: &[UBig]) -> u32 {
        let state = self.run(&numbers.iter().map(|number| number / self.divisor).collect_vec());
        self.outputs_of(state)
            [packed(numbers.iter().map(|number| number % self.divisor), self.divisor)]
    }

    /// The transitions that numbers can take, as a state, a letter and the next state. In an
    /// Ostrowski numeration some letters cannot follow others.
    pub fn transitions(&self) -> Vec<(u32, usize, u32)> {
        let (mut seen, mut taken, mut done) = (vec![(0, vec![false; self.arity])], Vec::new(), 0);
        while let Some((state, full)) = seen.get(done).cloned() {
            for (letter, digits) in (0..self.letters()).map(|letter| (letter, self.digits(letter)))
            {
                if digits.iter().zip(&full).all(|(&digit, &full)| digit == 0 || !full) {
                    let to = self.after(state, digits.iter().copied());
                    let next = (to, digits.iter().map(|&it| self.numeration.is_full(it)).collect());
                    seen.extend((!seen.contains(&next)).then_some(next));
                    taken.push((state, letter, to));
                }
            }
            done += 1;
        }
        taken.into_iter().ordered().dedup().collect()
    }

    /// The numbers with each output from 0 to `largest`. Long division gives the digits of the
    /// quotients in step with those of the numbers.
    pub(crate) fn levels(&self, largest: u32, budget: &Budget) -> Result<Vec<Automaton>> {
        let (radix, vars) = (self.numeration.radix(), Var::several(self.arity));
        let is_positional = matches!(self.numeration, Numeration::Base(_));
        assert!(self.next[0] == 0 && (self.divisor == 1 || is_positional));
        assert!(self.outputs.iter().all(|&output| output <= largest));
        let step = |(state, rests): &(u32, Vec<u32>), digits: &[u32]| {
            let sums = || rests.iter().zip(digits).map(|(rest, digit)| rest * radix + digit);
            let next = self.after(*state, sums().map(|sum| sum / self.divisor));
            Some((next, sums().map(|sum| sum % self.divisor).collect()))
        };
        let level = |value| {
            let accepts = |(state, rests): &(u32, Vec<u32>)| {
                self.outputs_of(*state)[packed(rests.iter().copied(), self.divisor)] == value
            };
            Automaton::reading(
                (self.numeration, &vars),
                (0, vec![0; self.arity]),
                step,
                accepts,
                budget,
            )
        };
        (0..=largest).map(level).collect()
    }

    /// The one whose output is the first of the `sets` that has the numbers, and else their count.
    pub(crate) fn of(sets: &[Automaton]) -> Result<Self> {
        let (numeration, arity) = (sets[0].tracks.numeration, sets[0].tracks.vars.len());
        let mut dfao =
            Self { numeration, arity, divisor: 1, next: Vec::new(), outputs: Vec::new() };
        let mut states = vec![vec![Some(0); sets.len()]];
        let mut numbers = FxHashMap::from_iter([(states[0].clone(), 0)]);
        while let Some(state) = states.get(dfao.outputs.len()).cloned() {
            let accepts =
                |(set, at): (&Automaton, &Option<u32>)| at.is_some_and(|at| set.is_accepting(at));
            dfao.outputs
                .push(sets.iter().zip(&state).position(accepts).unwrap_or(sets.len()) as u32);
            for letter in 0..dfao.letters() {
                let after =
                    |(set, at): (&Automaton, &Option<u32>)| set.after((*at)?, dfao.digits(letter));
                // Only an empty set has no edge on zeros at its start.
                let next = if letter == 0 && dfao.outputs.len() == 1 {
                    state.clone()
                } else {
                    sets.iter().zip(&state).map(after).collect_vec()
                };
                dfao.next.push(*numbers.entry(next).or_insert_with_key(|next| {
                    states.push(next.clone());
                    states.len() as u32 - 1
                }));
            }
            if dfao.next.len() > MOST_ENTRIES {
                return Err(too_large());
            }
        }
        Ok(dfao)
    }
}
