//! The definitions, on whole sums.

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use grundy_core::{AnyGame, Budget, Move, Outcome, Position, Step, Sum, Verdict};

pub type Key = Vec<(*const AnyGame, Position)>;

/// The components that have a move, in a fixed order.
pub fn key(sum: &Sum) -> Key {
    let live = (sum.components().iter())
        .filter(|part| part.game.has_move(&part.position, &Budget::default()).unwrap());
    let mut key: Key = live.map(|part| (Rc::as_ptr(&part.game), part.position.clone())).collect();
    key.sort();
    key
}

fn steps(sum: &Sum, component: usize) -> Vec<Step> {
    let part = &sum.components()[component];
    let (options, _) = part.game.options(&part.position, usize::MAX, &Budget::default()).unwrap();
    options.into_iter().map(|to| Step { component, to }).collect()
}

/// Every move in one component.
pub fn moves(sum: &Sum) -> Vec<Move> {
    let all = (0..sum.components().len()).flat_map(|component| steps(sum, component));
    all.map(|step| Move { steps: vec![step] }).collect()
}

/// Every way to move in all components that can.
pub fn turns(sum: &Sum) -> Vec<Move> {
    let mut turns = vec![Vec::new()];
    for choices in (0..sum.components().len()).map(|component| steps(sum, component)) {
        if !choices.is_empty() {
            let extend = |turn: Vec<Step>| {
                choices.iter().map(move |step| [&turn[..], std::slice::from_ref(step)].concat())
            };
            turns = turns.into_iter().flat_map(extend).collect();
        }
    }
    turns.into_iter().filter(|steps| !steps.is_empty()).map(|steps| Move { steps }).collect()
}

/// The mex of the options' values, or `at_end` without any. The player to move loses at 0.
pub struct Values {
    pub moves: fn(&Sum) -> Vec<Move>,
    pub at_end: u64,
    pub known: HashMap<Key, u64>,
}

impl Values {
    pub fn of(&mut self, sum: &Sum) -> u64 {
        let key = key(sum);
        if let Some(&value) = self.known.get(&key) {
            return value;
        }
        let options: BTreeSet<u64> =
            (self.moves)(sum).iter().map(|turn| self.of(&sum.after(turn))).collect();
        let mex = (0..).find(|value| !options.contains(value)).unwrap();
        *self.known.entry(key).or_insert(if options.is_empty() { self.at_end } else { mex })
    }

    pub fn assert_agrees(&mut self, sum: &Sum, verdict: &Verdict) {
        assert_eq!(verdict.outcome, Outcome::losing_if(self.of(sum) == 0), "{:?}", sum.arguments());
        let mut winning = (self.moves)(sum);
        winning.retain(|turn| self.of(&sum.after(turn)) == 0);
        assert_winning(sum, verdict, &winning);
    }
}

/// Panics unless the verdict counts `winning`, and lists as many of them as were asked for.
pub fn assert_winning(sum: &Sum, verdict: &Verdict, winning: &[Move]) {
    let set = |turns: &[Move]| -> BTreeSet<Vec<_>> {
        let sorted = |step: &Step| {
            let mut to = step.to.clone();
            to.sort();
            (step.component, to)
        };
        turns.iter().map(|turn| turn.steps.iter().map(sorted).collect()).collect()
    };
    let (place, listed) = (sum.arguments(), set(&verdict.winning.listed));
    assert_eq!(verdict.winning.count, Some(winning.len().into()), "{place:?}");
    assert_eq!(verdict.winning.listed.len(), winning.len().min(1000), "{place:?}");
    assert_eq!(listed.len(), verdict.winning.listed.len(), "repeats from {place:?}");
    assert!(listed.is_subset(&set(winning)), "{place:?}");
}

/// The outcome of every sum that `start` can reach, with the distance to the end, by repeating
/// the definition until nothing changes.
pub fn fates(start: &Sum, at_end: Outcome) -> HashMap<Key, (Outcome, Option<u32>)> {
    let (mut options, mut stack) = (HashMap::<Key, Vec<Key>>::new(), vec![start.clone()]);
    while let Some(sum) = stack.pop() {
        options.entry(key(&sum)).or_insert_with(|| {
            let after: Vec<Sum> = moves(&sum).iter().map(|turn| sum.after(turn)).collect();
            stack.extend(after.iter().cloned());
            after.iter().map(key).collect()
        });
    }
    let mut fates: HashMap<_, _> =
        options.keys().map(|k| (k.clone(), (Outcome::D, None))).collect();
    for distance in 0.. {
        let mut decided = Vec::new();
        for (key, options) in options.iter().filter(|(key, _)| fates[*key].0 == Outcome::D) {
            if options.is_empty() {
                decided.push((key, at_end));
            } else if options.iter().any(|option| fates[option].0 == Outcome::P) {
                decided.push((key, Outcome::N));
            } else if options.iter().all(|option| fates[option].0 == Outcome::N) {
                decided.push((key, Outcome::P));
            }
        }
        if decided.is_empty() {
            break;
        }
        fates.extend(decided.into_iter().map(|(key, o)| (key.clone(), (o, Some(distance)))));
    }
    fates
}
