//! And, or, not and "there is", on automata.

use grundy_core::logic::Var;
use grundy_core::{Bits, Budget, Result};
use itertools::{EitherOrBoth, Itertools};

use super::{Automaton, Edge, Letter, Tracks};

impl Automaton {
    /// The edges with their letters written for other tracks, in which the own ones go by
    /// `names`. A track that is not among them is dropped.
    fn respelt(&self, names: &[Var], tracks: &Tracks) -> Vec<Edge> {
        let shift = |name| Some(tracks.shift(tracks.vars.binary_search(name).ok()?));
        let moves: Vec<(usize, usize)> = names
            .iter()
            .enumerate()
            .filter_map(|(own, name)| Some((self.tracks.shift(own), shift(name)?)))
            .collect();
        let mask: Letter = (1 << tracks.width()) - 1;
        let letter = |old: Letter| moves.iter().map(|(from, to)| (old >> from & mask) << to).sum();
        self.edges.iter().map(|edge| Edge { letter: letter(edge.letter), to: edge.to }).collect()
    }

    fn span(&self, state: u32) -> std::ops::Range<usize> {
        self.starts[state as usize]..self.starts[state as usize + 1]
    }

    /// The same set, with distinct new `names` for its tracks.
    pub fn renamed(&self, names: &[Var], budget: &Budget) -> Result<Self> {
        let tracks = Tracks::new(self.tracks.numeration, names.iter().copied())?;
        assert_eq!(tracks.vars.len(), self.tracks.vars.len(), "each track gets a name of its own");
        budget.spend(20 * self.edges.len() as u64)?;
        let mut edges = self.respelt(names, &tracks);
        (0..self.states() as u32).for_each(|state| edges[self.span(state)].sort_unstable());
        let (starts, accepts) = (self.starts.clone(), self.accepts.clone());
        Ok(Self { tracks, starts, edges, accepts }
            .quotient(&(0..self.states() as u32).collect_vec()))
    }

    /// The tuples whose tracks are in both sets.
    pub fn and(&self, other: &Self, budget: &Budget) -> Result<Self> {
        let both = self.tracks.vars.iter().chain(&other.tracks.vars).copied();
        let tracks = Tracks::new(self.tracks.numeration, both)?;
        let is_shared = |var| self.tracks.vars.contains(var) && other.tracks.vars.contains(var);
        let full = (1 << tracks.width()) - 1;
        let shared = tracks.letter(tracks.vars.iter().map(|var| full * u32::from(is_shared(var))));
        budget.spend(20 * (self.edges.len() + other.edges.len()) as u64)?;
        let [left, right] = [self, other].map(|it| {
            let mut edges = it.respelt(&it.tracks.vars, &tracks);
            for state in 0..it.states() as u32 {
                edges[it.span(state)].sort_unstable_by_key(|edge| edge.letter & shared);
            }
            edges
        });
        Self::explore(tracks, (0u32, 0u32), budget, |&(p, q), builder| {
            let (left, mut right) = (&left[self.span(p)], &right[other.span(q)]);
            builder.work += 4 * left.len() as u64;
            for a in left {
                right = &right[right.partition_point(|b| b.letter & shared < a.letter & shared)..];
                for b in right.iter().take_while(|b| b.letter & shared == a.letter & shared) {
                    builder.edge(a.letter | b.letter, &(a.to, b.to));
                }
            }
            self.is_accepting(p) && other.is_accepting(q)
        })
    }

    /// The same set, with further tracks that it leaves free.
    pub fn over(&self, vars: &[Var], budget: &Budget) -> Result<Self> {
        let free = vars.iter().filter(|var| !self.tracks.vars.contains(var)).copied().collect_vec();
        if free.is_empty() {
            return Ok(self.clone());
        }
        self.and(&Self::constant((self.tracks.numeration, &free), true, budget)?, budget)
    }

    /// The tuples of either set that `keep` passes, given which of the two has them.
    fn merged(&self, other: &Self, keep: fn(bool, bool) -> bool, budget: &Budget) -> Result<Self> {
        let (a, b) =
            (self.over(&other.tracks.vars, budget)?, other.over(&self.tracks.vars, budget)?);
        Self::explore(a.tracks.clone(), (Some(0u32), Some(0u32)), budget, |&(p, q), builder| {
            let left = p.map_or(&[][..], |p| a.edges_of(p));
            let right = q.map_or(&[][..], |q| b.edges_of(q));
            for pair in left.iter().merge_join_by(right, |a, b| a.letter.cmp(&b.letter)) {
                match pair {
                    EitherOrBoth::Both(a, b) => builder.edge(a.letter, &(Some(a.to), Some(b.to))),
                    EitherOrBoth::Left(a) => builder.edge(a.letter, &(Some(a.to), None)),
                    EitherOrBoth::Right(b) => builder.edge(b.letter, &(None, Some(b.to))),
                }
            }
            keep(p.is_some_and(|p| a.is_accepting(p)), q.is_some_and(|q| b.is_accepting(q)))
        })
    }

    pub fn or(&self, other: &Self, budget: &Budget) -> Result<Self> {
        match (self.is_empty(), other.is_empty()) {
            (true, _) => Ok(other.clone()),
            (_, true) => Ok(self.clone()),
            _ => self.merged(other, |a, b| a | b, budget),
        }
    }

    pub fn without(&self, other: &Self, budget: &Budget) -> Result<Self> {
        self.merged(other, |a, b| a & !b, budget)
    }

    /// The complement is taken among the numbers that are written properly.
    pub fn not(&self, budget: &Budget) -> Result<Self> {
        Self::constant((self.tracks.numeration, &self.tracks.vars), true, budget)?
            .without(self, budget)
    }

    /// The other tracks of the tuples, by the subset construction.
    pub fn for_some(&self, vars: &[Var], budget: &Budget) -> Result<Self> {
        let kept = self.tracks.vars.iter().filter(|var| !vars.contains(var)).copied();
        let tracks = Tracks::new(self.tracks.numeration, kept)?;
        if tracks == self.tracks {
            return Ok(self.clone());
        }
        let edges = self.respelt(&self.tracks.vars, &tracks);
        // A dropped number may be longer than the others, which then begin with zeros.
        let (mut start, mut is_start, mut done) = (vec![0u32], vec![false; self.states()], 0);
        is_start[0] = true;
        while let Some(&state) = start.get(done) {
            let by_zeros = edges[self.span(state)].iter().filter(|edge| edge.letter == 0);
            let is_new = |to: &u32| !std::mem::replace(&mut is_start[*to as usize], true);
            start.extend(by_zeros.map(|edge| edge.to).filter(is_new));
            done += 1;
        }
        start.sort_unstable();
        // The distinct edges in order. A set of them is a set of ranks, which needs no sorting.
        let mut distinct = edges.clone();
        distinct.sort_unstable();
        distinct.dedup();
        budget.spend(60 * edges.len() as u64)?;
        let rank = |edge| distinct.binary_search(edge).expect("it is among them") as u32;
        let ranks = edges.iter().map(rank).collect_vec();
        let (mut met, mut subset) = (Ranks::new(distinct.len()), Vec::new());
        Self::explore(tracks, start, budget, |states, builder| {
            for &state in states {
                builder.work += 4 * self.span(state).len() as u64 + 8;
                ranks[self.span(state)].iter().for_each(|&rank| met.insert(rank));
            }
            let mut letter = 0;
            met.drain(|rank| {
                let edge = distinct[rank];
                if edge.letter != letter && !subset.is_empty() {
                    builder.edge(letter, &subset[..]);
                    subset.clear();
                }
                letter = edge.letter;
                subset.push(edge.to);
                builder.work += 5;
            });
            if !subset.is_empty() {
                builder.edge(letter, &subset[..]);
                subset.clear();
            }
            states.iter().any(|&state| self.is_accepting(state))
        })
    }
}

/// A set of small numbers: a bit for each, and a bit for each word of those that is not 0.
struct Ranks {
    words: Vec<u64>,
    used: Vec<u64>,
}

impl Ranks {
    fn new(count: usize) -> Self {
        Self { words: vec![0; count.div_ceil(64)], used: vec![0; count.div_ceil(64 * 64)] }
    }

    fn insert(&mut self, rank: u32) {
        self.words[rank as usize / 64] |= 1 << (rank % 64);
        self.used[rank as usize / (64 * 64)] |= 1 << (rank / 64 % 64);
    }

    /// Takes out its numbers, in order.
    fn drain(&mut self, mut visit: impl FnMut(usize)) {
        let ones = |word: u64| Bits([word]).members();
        for (block, used) in self.used.iter_mut().enumerate() {
            for word in ones(std::mem::take(used)).map(|bit| 64 * block + bit) {
                ones(std::mem::take(&mut self.words[word])).for_each(|bit| visit(64 * word + bit));
            }
        }
    }
}
