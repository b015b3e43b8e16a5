//! Sorting, and the least and the greatest.

use std::cmp::Ordering;

use super::library::{ANY, Builtin, builtin, changing};
use super::{Heap, Kind, Res, Test, Value, fail, uncovered};

/// CPython sorts fewer items than this by insertion alone.
const SHORT: usize = 64;

/// A key, and the item that has it.
type Keyed = (Value, Value);

impl Heap {
    /// CPython's comparisons in CPython's order, which shows where keys are sets: the leading
    /// run, and then binary insertion.
    fn insertion_sort(&self, items: &mut [Keyed]) -> Res<()> {
        let less = |a: Keyed, b: Keyed| self.test(Test::Lt, a.0, b.0);
        self.charge(8 * items.len() * items.len().ilog2() as usize)?;
        let (falls, mut run) = (less(items[1], items[0])?, 2);
        while run < items.len() && less(items[run], items[run - 1])? == falls {
            run += 1;
        }
        if falls {
            items[..run].reverse();
        }
        for next in run..items.len() {
            let (mut low, mut high) = (0, next);
            while low < high {
                let middle = (low + high) / 2;
                if less(items[next], items[middle])? { high = middle } else { low = middle + 1 }
            }
            items[low..=next].rotate_right(1);
        }
        Ok(())
    }

    /// Every stable sort of a total order gives the same, and any other order is refused.
    fn merge_sort(&self, items: &mut [Keyed]) -> Res<()> {
        if items.len() < 2 {
            return Ok(());
        }
        self.charge(8 * items.len())?;
        let middle = items.len() / 2;
        self.merge_sort(&mut items[..middle])?;
        self.merge_sort(&mut items[middle..])?;
        let (left, mut from_right, mut to) = (items[..middle].to_vec(), middle, 0);
        for item in left {
            while from_right < items.len() && self.precedes(items[from_right].0, item.0)? {
                items[to] = items[from_right];
                (from_right, to) = (from_right + 1, to + 1);
            }
            items[to] = item;
            to += 1;
        }
        Ok(())
    }

    fn precedes(&self, a: Value, b: Value) -> Res<bool> {
        match self.order(a, b, 0)? {
            Some(order) => Ok(order == Ordering::Less),
            None => uncovered(
                "this sort of sets that do not contain one another",
                "`<` on sets means \"is a subset of\"; sort with `key=sorted`",
            ),
        }
    }

    /// Sorts a list where it is, by the items of `keys`.
    fn sort(&mut self, list: Value, keys: Value, is_total: bool) -> Res {
        let span = self.span(list);
        if list == keys && self.items(list).iter().all(|item| item.is_int()) {
            self.charge(span.len() * (1 + span.len().max(1).ilog2() as usize))?;
            self.words[span].sort_unstable_by_key(|item| item.raw());
            return Ok(list);
        }
        self.afford(24 * span.len())?;
        let (keys, items) = (self.items(keys), self.items(list));
        let mut pairs: Vec<Keyed> = keys.iter().copied().zip(items.iter().copied()).collect();
        match pairs.len() {
            2..SHORT if !is_total => self.insertion_sort(&mut pairs)?,
            _ => self.merge_sort(&mut pairs)?,
        }
        for (slot, (_, item)) in self.words[span].iter_mut().zip(pairs) {
            *slot = item;
        }
        Ok(list)
    }

    fn extreme(&mut self, arguments: &[Value], greatest: bool) -> Res {
        let items = match *arguments {
            [only] => {
                let sequence = self.sequence(only)?;
                self.items(sequence)
            }
            _ => arguments,
        };
        let Some((&first, rest)) = items.split_first() else {
            return fail("there is nothing to take the least or greatest of", "add `default=...`");
        };
        rest.iter().try_fold(first, |best, &item| {
            let (a, b) = if greatest { (best, item) } else { (item, best) };
            Ok(if self.test(Test::Lt, a, b)? { item } else { best })
        })
    }
}

pub static BUILTINS: &[Builtin] = &[
    builtin("min", 1, ANY, |h, a| h.extreme(a, false)),
    builtin("max", 1, ANY, |h, a| h.extreme(a, true)),
    builtin("sorted", 1, 1, |h, a| {
        let list = h.convert(Kind::List, a)?;
        h.sort(list, list, false)
    }),
    // With a true third argument, the order has to be total.
    changing("_sort_by", 2, 3, |h, a| h.sort(a[0], a[1], a.get(2) == Some(&Value::TRUE))),
    changing("method_sort", 1, 1, |h, a| {
        h.sort(a[0].of(Kind::List)?, a[0], false).map(|_| Value::NONE)
    }),
];
