//! Lists and counts the moves to a value from a heap that only a proved period reaches.

use std::cell::RefCell;
use std::ops::BitXor;

use dashu_int::ops::BitTest;
use grundy_core::{Budget, Moves, Period, Position, Result, UBig};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::automaton::{Automaton, System};
use crate::family::{Class, MoveFamily, Periodic, sums};
use crate::moves::leaving;

/// Whether the moves whose parts have these values are sought.
type Passes<'a> = &'a dyn Fn(&[usize]) -> Result<bool>;

/// The moves from `heap`.
pub struct PeriodicMoves<'a> {
    game: Periodic<'a>,
    heap: &'a UBig,
    budget: &'a Budget,
    /// The splits that are listed; only they can be found twice.
    splits: RefCell<FxHashSet<Vec<Position>>>,
}

impl<'a> PeriodicMoves<'a> {
    pub fn new(game: Periodic<'a>, heap: &'a UBig, budget: &'a Budget) -> Self {
        Self { game, heap, budget, splits: RefCell::default() }
    }

    /// Adds the moves that leave `parts` heaps, and lead from the heap's `value` to `target`.
    pub fn add(&self, parts: usize, [value, target]: [&UBig; 2], moves: &mut Moves) -> Result<()> {
        if self.game.period.saltus == 0 {
            let target = usize::try_from(target).ok();
            let passes =
                |values: &[usize]| Ok(values.iter().copied().reduce(BitXor::bitxor) == target);
            return self.add_passing(parts, &passes, moves);
        }
        let (mut two_equal, mut all_equal) = (UBig::ZERO, UBig::ZERO);
        let ordered = match parts {
            1 => self.single(target, moves),
            _ => self.rising(parts, [value, target], moves)?,
        };
        if parts == 2 && target.is_zero() {
            two_equal = self.with_takes(2, &2u8.into(), &[Some(2)]);
        }
        for size in self.heaps_with(target).filter(|_| parts == 3) {
            self.budget.check()?;
            two_equal += self.with_takes(3, &(&size + 2u8), &[Some(2)]);
            all_equal += self.with_takes(3, &(size * 3u8), &[]);
        }
        moves.extend(Some(&unordered(parts, ordered, two_equal, all_equal)), []);
        Ok(())
    }

    /// Without a saltus: adds the moves that leave `parts` heaps, whose values pass a test.
    pub fn add_passing(&self, parts: usize, passes: Passes, moves: &mut Moves) -> Result<()> {
        let ordered = self.level(parts, passes, moves)?;
        let step = |class: Class, times| class.free.then_some(times * self.game.period.length);
        // The moves that leave so many equal heaps, and one of the class `other`.
        let equal = |times: usize, other: Option<Class>| {
            self.budget.check()?;
            let mut count = UBig::ZERO;
            for class in self.game.heaps() {
                let values = [class, class, other.unwrap_or(class)].map(|it| self.game.value(it));
                if passes(&values[..parts])? {
                    let least = times * class.least + other.map_or(0, |other| other.least);
                    let steps = [step(class, times), other.and_then(|other| step(other, 1))];
                    count += self.with_takes(parts, &least.into(), &steps);
                }
            }
            Ok(count)
        };
        let (two_equal, all_equal) = match parts {
            1 => Default::default(),
            2 => (equal(2, None)?, UBig::ZERO),
            _ => {
                let beside = self.game.heaps().map(|other| equal(2, Some(other)));
                (beside.sum::<Result<UBig>>()?, equal(3, None)?)
            }
        };
        moves.extend(Some(&unordered(parts, ordered, two_equal, all_equal)), []);
        Ok(())
    }

    /// Lists the move that leaves these heaps, if there is room and it is new.
    fn list(&self, moves: &mut Moves, heaps: impl FnOnce() -> Vec<UBig>) {
        let parts = (moves.room() > 0).then(|| leaving(heaps()));
        let is_new = |parts: &Vec<Position>| {
            parts.len() == 1 || self.splits.borrow_mut().insert(parts.clone())
        };
        moves.listed.extend(parts.filter(is_new));
    }

    /// Under a saltus, the non-empty heaps of the value `target`.
    fn heaps_with(&self, target: &UBig) -> impl Iterator<Item = UBig> {
        let Period { length, saltus, .. } = self.game.period;
        let residue = target % saltus;
        self.game.heaps().filter_map(move |class| {
            let (value, least) = (self.game.value(class) as u64, UBig::from(class.least));
            if !class.free {
                return (*target == value.into()).then_some(least);
            }
            (value % saltus == residue && *target >= value.into())
                .then(|| least + (target - value) / saltus * length)
        })
    }

    /// In how many ways the heap is a take that leaves `parts`, plus `least`, plus `steps`.
    fn with_takes(&self, parts: usize, least: &UBig, steps: &[Option<usize>]) -> UBig {
        let ways = |take: Class| {
            let more = take.free.then_some(self.game.period.length);
            let weights: Vec<usize> = steps.iter().copied().chain([more]).flatten().collect();
            let least = least + take.least;
            (least <= *self.heap).then(|| sums(&(self.heap - least), &weights))
        };
        self.game.takes_leaving(parts).filter_map(ways).sum()
    }

    /// Under a saltus few heaps have the target value, so each is tried.
    fn single(&self, target: &UBig, moves: &mut Moves) -> UBig {
        let takes = self.game.takes;
        let is_left = |size: &UBig| size < self.heap && takes.digit(&(self.heap - size)) & 2 != 0;
        let left = self.heaps_with(target).filter(is_left);
        left.map(|size| self.list(moves, || vec![size])).count().into()
    }

    /// Without a saltus, all moves of a family have the same value.
    fn level(&self, parts: usize, passes: Passes, moves: &mut Moves) -> Result<UBig> {
        let length = self.game.period.length;
        let (mut lone, mut others, mut visited) = (0u64, UBig::ZERO, 0u64);
        self.game.each_family(self.heap % length, parts, |family| {
            visited += 1;
            let mut values = [0; 3];
            (0..parts).for_each(|at| values[at] = self.game.value(family.parts[at]));
            if passes(&values[..parts])? {
                match family.free() {
                    1 => lone += 1,
                    free => others += sums(&(self.heap - family.least()), &[length; 4][..free]),
                }
                if moves.room() > 0 {
                    self.list_level(family, moves)?;
                }
            }
            if visited % 4096 == 0 { self.budget.check() } else { Ok(()) }
        })?;
        Ok(others + lone)
    }

    /// Shares the spare periods among the free classes in every way, until the list is full.
    fn list_level(&self, family: MoveFamily<'_>, moves: &mut Moves) -> Result<()> {
        let length = self.game.period.length;
        // The last share is what the others leave, and goes to the take if that is free.
        let mut shares = vec![UBig::ZERO; family.free()];
        let last = shares.len() - 1;
        shares[last] = (self.heap - family.least()) / length;
        while moves.room() > 0 {
            self.budget.check()?;
            let mut share = shares.iter();
            let size = |part: &Class| match part.free.then(|| share.next()).flatten() {
                Some(periods) => periods * length + part.least,
                None => part.least.into(),
            };
            self.list(moves, || family.parts.iter().map(size).collect());
            let Some(giver) = (1..=last).rfind(|&i| !shares[i].is_zero()) else { break };
            shares[giver - 1] += 1u8;
            shares[last] = std::mem::take(&mut shares[giver]) - 1u8;
        }
        Ok(())
    }

    /// With a saltus, the moves are the paths of the automaton on the heap's value and the target.
    fn rising(&self, parts: usize, [value, target]: [&UBig; 2], moves: &mut Moves) -> Result<UBig> {
        let (game, budget) = (&self.game, self.budget);
        let Period { preperiod: start, length, saltus } = game.period;
        let class = Class { least: start + (self.heap - start) % length, free: true };
        let mut automaton = Automaton::new(false, budget)?;
        let mut memory = budget.reserve("the count of the moves", 0)?;
        let mut first = Vec::new();
        game.each_family(class.least % length, parts, |family| {
            first.push(automaton.state(System::of(game, family, class))?);
            budget.check()
        })?;

        // A part's value is at most y + offset, and an offset has fewer than 64 bits.
        let digits = value.bit_len().max(target.bit_len()).max(64) + 1;
        let input = |place| u8::from(value.bit(place)) | u8::from(target.bit(place)) << 1;
        let mut levels = vec![first];
        for place in 0..digits {
            budget.check()?;
            let mut next = Vec::new();
            for &state in &levels[place] {
                let edges = automaton.edges(state)?.iter();
                next.extend(edges.filter(|edge| edge.input == input(place)).map(|edge| edge.to));
            }
            next.sort_unstable();
            next.dedup();
            next.shrink_to_fit();
            memory.grow(64 + 8 * next.len() as u64)?;
            levels.push(next);
        }

        // Count the paths backward, and keep only the states that lie on one.
        levels[digits].retain(|&state| automaton.is_done(state));
        let mut paths: FxHashMap<usize, UBig> =
            levels[digits].iter().map(|&state| (state, UBig::ONE)).collect();
        for place in (0..digits).rev() {
            budget.check()?;
            let mut earlier = FxHashMap::<usize, UBig>::default();
            for &state in &levels[place] {
                let edges =
                    automaton.edges(state)?.iter().filter(|edge| edge.input == input(place));
                let count: UBig = edges.filter_map(|edge| paths.get(&edge.to)).sum();
                if !count.is_zero() {
                    earlier.insert(state, count);
                }
            }
            levels[place].retain(|state| earlier.contains_key(state));
            paths = earlier;
        }

        let mut total = UBig::ZERO;
        game.each_family(class.least % length, parts, |family| {
            let state = automaton.state(System::of(game, family, class))?;
            let Some(count) = paths.get(&state) else { return Ok(()) };
            total += count;
            // The digits chosen so far, and the edges still to try with their places.
            let (mut chosen, mut stack) = (Vec::new(), vec![(0, 0, state)]);
            while let Some((place, last, state)) = stack.pop().filter(|_| moves.room() > 0) {
                chosen.truncate(place);
                chosen.push(last);
                if place < digits {
                    let edges = automaton.edges(state)?.iter().rev();
                    let live = edges.filter(|edge| {
                        edge.input == input(place)
                            && levels[place + 1].binary_search(&edge.to).is_ok()
                    });
                    stack.extend(live.map(|edge| (place + 1, edge.digits, edge.to)));
                    continue;
                }
                let size = |(index, &part): (usize, &Class)| {
                    let byte = |bits: &[u8]| {
                        bits.iter().rfold(0, |byte, bit| byte << 1 | bit >> index & 1)
                    };
                    let bytes: Vec<u8> = chosen[1..].chunks(8).map(byte).collect();
                    (UBig::from_le_bytes(&bytes) - game.value(part)) / saltus * length + part.least
                };
                self.list(moves, || family.parts.iter().enumerate().map(size).collect());
                budget.check()?;
            }
            Ok(())
        })?;
        Ok(total)
    }
}

/// Families count the parts in every order. Burnside's lemma takes that out.
fn unordered(parts: usize, ordered: UBig, two_equal: UBig, all_equal: UBig) -> UBig {
    match parts {
        1 => ordered,
        2 => (ordered + two_equal) / 2u8,
        _ => (ordered + two_equal * 3u8 + all_equal * 2u8) / 6u8,
    }
}
