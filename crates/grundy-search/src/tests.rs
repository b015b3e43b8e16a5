//! The public search, on games whose values are known.

use grundy_core::testing::budget;
use grundy_core::{Budget, Nimber};

use crate::{Search, Searchable};

/// A game on numbers, by the parts that each move leaves.
struct Heaps(fn(u32) -> Vec<Vec<u32>>);

impl Searchable for Heaps {
    type Position = Vec<u32>;

    fn moves(&self, from: &Vec<u32>, visit: &mut dyn FnMut(Vec<u32>)) {
        self.0(from[0]).into_iter().for_each(visit);
    }

    fn components(&self, position: Vec<u32>, visit: &mut dyn FnMut(Vec<u32>)) {
        position.into_iter().for_each(|heap| visit(vec![heap]));
    }

    fn size(&self, heap: &Vec<u32>) -> usize {
        heap[0] as usize
    }

    fn heap_bytes(&self, _: &Vec<u32>) -> usize {
        32
    }
}

#[test]
fn a_users_game_may_have_large_values_and_long_plays() {
    let lasker = Heaps(|n| (0..n).map(|a| vec![a]).chain((1..n).map(|a| vec![a, n - a])).collect());
    let mut search = Search::new(lasker, &budget(|limits| limits.threads = 2)).unwrap();
    assert!(search.has_value(&vec![43, 1], &Nimber::from(44 ^ 1)).unwrap());
    assert!(!search.has_value(&vec![90], &Nimber::from(60)).unwrap());
    assert_eq!(search.value(&vec![200]), Ok(199.into()));
    assert_eq!(search.winning_moves(&vec![6]).unwrap(), [vec![0], vec![3, 3]]);

    let take = Heaps(|n| (n.saturating_sub(2)..n).rev().map(|a| vec![a]).collect());
    assert_eq!(Search::new(take, &Budget::default()).unwrap().value(&vec![100_001]), Ok(2.into()));
}

#[test]
fn a_users_cycle_or_endless_game_is_an_error() {
    let small = budget(|limits| limits.memory = 1 << 20);
    let mut circle = Search::new(Heaps(|n| vec![vec![(n + 1) % 7]]), &small).unwrap();
    assert!(circle.value(&vec![0]).unwrap_err().to_string().contains("cycle"));
    let mut endless = Search::new(Heaps(|n| vec![vec![n + 1]]), &small).unwrap();
    assert!(endless.value(&vec![0]).unwrap_err().to_string().contains("`memory`"));
}

#[test]
fn fewer_threads_go_on_where_only_one_stack_fits() {
    for threads in [1, 2, 7] {
        let budget = budget(|limits| (limits.threads, limits.memory) = (threads, 36 << 20));
        let chain = Heaps(|n| (n.saturating_sub(1)..n).map(|a| vec![a]).collect());
        assert_eq!(Search::new(chain, &budget).unwrap().value(&vec![130_001]), Ok(1.into()));
        assert_eq!(budget.free_memory(), 36 << 20);
    }
}

#[test]
fn keys_on_the_heap_stay_within_a_small_table() {
    let kayles = || {
        Heaps(|n| {
            (1..=n.min(2)).flat_map(|t| (0..=n - t).map(move |a| vec![a, n - t - a])).collect()
        })
    };
    for memory in [1 << 30, 400_000] {
        let budget = budget(|limits| limits.memory = memory);
        let mut search = Search::new(kayles(), &budget).unwrap();
        assert_eq!(search.value(&vec![70]), Ok(6.into()));
        assert!(budget.free_memory() >= memory / 4);
    }
}
