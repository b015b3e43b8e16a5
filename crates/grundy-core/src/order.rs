//! One sort for all lists that are short or seldom sorted.
//!
//! The standard sorts are compiled anew for each type and closure, at a third of a second each.

use std::cmp::Ordering;

/// Stable sorts that share their code. They allocate, so inner loops use the standard ones.
pub trait Order<T> {
    fn order(&mut self)
    where
        T: Ord,
    {
        self.order_by(T::cmp);
    }

    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    /// Calls `key` once for each item.
    fn order_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K);
}

impl<T> Order<T> for [T] {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        let sources = sources(self.len(), &|a, b| compare(&self[a], &self[b]));
        permute(sources, &mut |a, b| self.swap(a, b));
    }

    fn order_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K) {
        let keys = Vec::from_iter(self.iter().map(key));
        permute(sources(keys.len(), &|a, b| keys[a].cmp(&keys[b])), &mut |a, b| self.swap(a, b));
    }
}

/// The same sorts, of an iterator's items.
pub trait Ordered: Iterator + Sized {
    fn ordered(self) -> std::vec::IntoIter<Self::Item>
    where
        Self::Item: Ord,
    {
        let mut items = Vec::from_iter(self);
        items.order();
        items.into_iter()
    }

    fn ordered_by_key<K: Ord>(
        self,
        key: impl FnMut(&Self::Item) -> K,
    ) -> std::vec::IntoIter<Self::Item> {
        let mut items = Vec::from_iter(self);
        items.order_by_key(key);
        items.into_iter()
    }
}

impl<I: Iterator> Ordered for I {}

/// For each place, where its item stands now.
fn sources(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sources = Vec::from_iter(0..count);
    sources.sort_by(|&a, &b| compare(a, b));
    sources
}

fn permute(mut sources: Vec<usize>, swap: &mut dyn FnMut(usize, usize)) {
    for start in 0..sources.len() {
        let mut place = start;
        while sources[place] != start {
            let source = std::mem::replace(&mut sources[place], place);
            swap(place, source);
            place = source;
        }
        sources[place] = place;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_order_is_that_of_the_standard_stable_sort() {
        let mut random = fastrand::Rng::with_seed(1);
        for count in 0..100 {
            let mut items = Vec::from_iter((0..count).map(|place| (random.u8(..9), place)));
            let (mut by_key, mut by_comparison) = (items.clone(), items.clone());
            items.sort_by_key(|item| item.0);
            by_key.order_by_key(|item| item.0);
            by_comparison.order_by(|a, b| a.0.cmp(&b.0));
            assert_eq!([by_key, by_comparison], [items.clone(), items]);
        }
    }
}
