//! Proves or refutes a period with a saltus, for any code.
//!
//! Let h be the values that the period predicts, and let them be right for the heaps that
//! [`needed`](crate::proof::needed) counts. If for every later heap n, and with the options
//! valued by h, every v < h(n) is the value of an option and h(n) is not, then h = g by
//! induction. That is a statement about all inputs of the [automaton](crate::automaton), and the
//! subset construction decides it.
//!
//! The theorems of Austin and of Howse and Nowakowski give conditions that suffice. This one is
//! also necessary, so it fails only on a false period or when its work runs out.

use std::cmp::Ordering;

use grundy_core::{Budget, Result};
use rustc_hash::FxHashSet;

use crate::automaton::{Automaton, Progression, System};
use crate::family::Periodic;

/// The most work for one period, in about nanoseconds.
const MOST_WORK: u64 = 2_000_000_000;
/// The work of making a state of the automaton, and of following one.
const STATE_WORK: u64 = 1000;
const STEP_WORK: u64 = 25;

/// What is known after some digits of the heap's value y and of a value v.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Reading {
    /// The states in which some move can be.
    states: Vec<usize>,
    /// What the rest of y can be.
    rest: Progression,
    /// How v compares with y so far.
    order: Ordering,
}

/// Whether the period is shown to hold from heap `first` on. Adds its cost to `work`.
pub fn holds(game: &Periodic<'_>, first: usize, work: &mut u64, budget: &Budget) -> Result<bool> {
    let (length, saltus) = (game.period.length, game.period.saltus);
    let count = |parts| game.takes_leaving(parts).count() as u64;
    let families = (0..=game.bounds.parts).fold(0u64, |families, parts| {
        let each = (game.period.end() as u64).saturating_pow(parts.saturating_sub(1) as u32);
        families.saturating_add(each.saturating_mul(count(parts)))
    });
    if families.saturating_mul(length as u64 * STEP_WORK) > MOST_WORK {
        return Ok(false);
    }

    let mut automaton = Automaton::new(true, budget)?;
    let mut memory = budget.reserve("the proof of the period", 0)?;
    let (mut seen, mut steps) = (FxHashSet::default(), 0);
    let before = *work;
    for heap in game.heaps().filter(|heap| heap.free) {
        let mut states = Vec::new();
        for parts in 0..=game.bounds.parts {
            game.each_family(heap.least % length, parts, |family| {
                steps += 1;
                if family.parts.is_sorted_by_key(|part| part.least) {
                    states.push(automaton.state(System::of(game, family, heap))?);
                }
                budget.check()
            })?;
        }
        let least = game.value(heap) as u64 + (first - heap.least).div_ceil(length) as u64 * saltus;
        let rest = Progression { least, step: saltus };
        let mut stack = vec![Reading { states, rest, order: Ordering::Equal }];
        while let Some(mut reading) = stack.pop() {
            budget.check()?;
            steps += 4 + 2 * reading.states.len() as u64;
            reading.states.sort_unstable();
            reading.states.dedup();
            if seen.contains(&reading) {
                continue;
            }
            let now = before + STEP_WORK * steps + STATE_WORK * automaton.states() as u64;
            budget.spend(now - std::mem::replace(work, now))?;
            if *work - before > MOST_WORK || refutes(&reading, &mut automaton)? {
                return Ok(false);
            }
            follow(&reading, &mut automaton, &mut stack)?;
            memory.grow(150 + 8 * reading.states.capacity() as u64)?;
            seen.insert(reading);
        }
    }
    Ok(true)
}

/// Whether y and v can end here, with v below y and no option, or equal to y and an option.
fn refutes(reading: &Reading, automaton: &mut Automaton) -> Result<bool> {
    if reading.rest.least > 0 || reading.order.is_gt() {
        return Ok(false);
    }
    for &state in &reading.states {
        if automaton.can_end(state)? {
            return Ok(reading.order.is_eq());
        }
    }
    Ok(reading.order.is_lt())
}

/// Pushes the readings that are one digit longer.
fn follow(reading: &Reading, automaton: &mut Automaton, stack: &mut Vec<Reading>) -> Result<()> {
    let mut next: [Vec<usize>; 4] = Default::default();
    for &state in &reading.states {
        automaton.edges(state)?.iter().for_each(|edge| next[usize::from(edge.input)].push(edge.to));
    }
    for (input, states) in (0..4u8).zip(next) {
        let (y, v) = (input & 1, input >> 1);
        let order = v.cmp(&y).then(reading.order);
        stack.extend(reading.rest.halved(y).map(|rest| Reading { states, rest, order }));
    }
    Ok(())
}
