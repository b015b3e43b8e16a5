//! Decides, one binary digit at a time, which nim-sums a family of moves has under a saltus.
//!
//! Let g(n + p) = g(n) + s. Moving a period from one part to another leaves the plain sum of
//! their values alone. So a heap of value y has a move to value v in a family exactly when there
//! are numbers u1, u2, u3 and z, each from a fixed arithmetic progression, with
//!
//! ```text
//! u1 ^ u2 ^ u3 = v    and    u1 + u2 + u3 + z = y + offset
//! ```
//!
//! Here z stands for the periods in the take. Fixing the last binary digit of every number and
//! halving gives a system of the same form, and there are finitely many. They are the states of
//! an automaton that reads y and v from the low end, and whose paths are the moves.

use grundy_core::{Budget, Order, Reservation, Result};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::family::{Class, MoveFamily, Periodic};

/// The numbers `least`, `least + step`, ...; just one if `step` is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Progression {
    pub least: u64,
    pub step: u64,
}

impl Progression {
    /// The members that end in `bit`, without it.
    pub fn halved(self, bit: u8) -> Option<Self> {
        let Self { least, step } = self;
        match (least % 2 == u64::from(bit), step % 2 == 0) {
            (true, true) => Some(Self { least: least / 2, step: step / 2 }),
            (true, false) => Some(Self { least: least / 2, step }),
            (false, false) => Some(Self { least: (least + step) / 2, step }),
            (false, true) => None,
        }
    }
}

/// The two equations, with the progressions of u1, u2, u3 and z.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct System {
    terms: [Progression; 4],
    offset: i64,
}

impl System {
    /// The system of a family, for the heaps in the same class as `heap`.
    pub fn of(game: &Periodic<'_>, family: MoveFamily<'_>, heap: Class) -> Self {
        let step = |class: Class| if class.free { game.period.saltus } else { 0 };
        let mut terms = [Progression::default(); 4];
        for (term, &part) in terms.iter_mut().zip(family.parts) {
            *term = Progression { least: game.value(part) as u64, step: step(part) };
        }
        terms[3].step = step(family.take);
        let periods = (heap.least as i64 - family.least() as i64) / game.period.length as i64;
        let sum = terms.iter().map(|term| term.least as i64).sum::<i64>();
        Self { terms, offset: sum + periods * game.period.saltus as i64 - game.value(heap) as i64 }
    }

    /// Whether it holds with every number 0.
    fn is_done(&self) -> bool {
        self.offset == 0 && self.terms.iter().all(|term| term.least == 0)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Edge {
    /// The digit of y, and above it the digit of v.
    pub input: u8,
    /// The digits of u1, u2, u3 and z, from the lowest bit up.
    pub digits: u8,
    pub to: usize,
}

/// The systems that have been met, by number.
pub struct Automaton {
    /// Whether systems that differ only in the order of the parts are one state.
    unordered: bool,
    systems: Vec<System>,
    numbers: FxHashMap<System, usize>,
    edges: Vec<Option<Vec<Edge>>>,
    ends: FxHashMap<usize, bool>,
    memory: Reservation,
}

impl Automaton {
    /// About what a state takes, with its edges and the slack of growing tables.
    const STATE_BYTES: u64 = 700;

    pub fn new(unordered: bool, budget: &Budget) -> Result<Self> {
        Ok(Self {
            unordered,
            systems: Vec::new(),
            numbers: FxHashMap::default(),
            edges: Vec::new(),
            ends: FxHashMap::default(),
            memory: budget.reserve("the automaton of the moves", 0)?,
        })
    }

    /// How many states there are so far.
    pub fn states(&self) -> usize {
        self.systems.len()
    }

    pub fn state(&mut self, mut system: System) -> Result<usize> {
        if self.unordered {
            system.terms[..3].order();
        }
        if let Some(&state) = self.numbers.get(&system) {
            return Ok(state);
        }
        self.memory.grow(Self::STATE_BYTES)?;
        self.numbers.insert(system, self.systems.len());
        self.systems.push(system);
        self.edges.push(None);
        Ok(self.systems.len() - 1)
    }

    pub fn is_done(&self, state: usize) -> bool {
        self.systems[state].is_done()
    }

    pub fn edges(&mut self, state: usize) -> Result<&[Edge]> {
        if self.edges[state].is_none() {
            let System { terms, offset } = self.systems[state];
            let mut edges = Vec::new();
            for digits in 0..16u8 {
                let halved = std::array::from_fn(|i| terms[i].halved(digits >> i & 1));
                let [Some(a), Some(b), Some(c), Some(z)] = halved else { continue };
                let rest = offset - i64::from(digits.count_ones());
                let (y, v) = (rest & 1, (digits & 7).count_ones() & 1);
                let to = self.state(System { terms: [a, b, c, z], offset: (rest + y) / 2 })?;
                edges.push(Edge { input: y as u8 | (v as u8) << 1, digits, to });
            }
            self.edges[state] = Some(edges);
        }
        Ok(self.edges[state].as_deref().unwrap_or_default())
    }

    /// Whether the system has a solution with y = v = 0.
    pub fn can_end(&mut self, state: usize) -> Result<bool> {
        if let Some(&known) = self.ends.get(&state) {
            return Ok(known);
        }
        let (mut stack, mut seen, mut ends) = (vec![state], FxHashSet::default(), false);
        while let Some(next) = stack.pop().filter(|_| !ends) {
            ends = self.is_done(next);
            let zeros = self.edges(next)?.iter().filter(|edge| edge.input == 0);
            stack.extend(zeros.map(|edge| edge.to).filter(|&to| seen.insert(to)));
        }
        self.ends.insert(state, ends);
        Ok(ends)
    }
}
