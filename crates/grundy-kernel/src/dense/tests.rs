//! The cutoff against the definition.

use grundy_core::Budget;
use grundy_core::cpu::Level;

use super::columns::Columns;
use crate::plan::{Choice, Way};
use crate::sparse::Mask;
use crate::tests::{assert_values, budget, by_definition, made_up_start, table, values};

/// 0.6406 has 3,015 rare heaps, all early. Those of 0.3736 keep coming, and it has two takes.
#[test]
fn a_cutoff_leaves_out_no_split_that_matters() {
    for (code, len, is_prefetched) in [("0.6406", 30_000, false), ("0.3736", 90_000, true)] {
        let mut start = table(code, &[], Level::best(), Choice::Only(Way::Dense));
        start.extend_to(len, &Budget::default()).unwrap();
        let best = Mask::best(&start.rules, start.cells(), start.store.bound(), &Budget::default());
        assert_eq!(best.unwrap().1 > Columns::CACHED + 128, is_prefetched, "{code}");
        let expected = by_definition(code, values(&start), len + 2000);
        for (level, threads) in Level::all().zip([3, 2, 1]) {
            for depth in [128, 1000, 8192] {
                let choice = Choice::Only(Way::Cutoff(depth));
                let mut table = table(code, &expected[..len], level, choice);
                table.extend_to(expected.len(), &budget(threads, 1 << 30)).unwrap();
                assert!(table.has_cutoff(), "{code}");
                assert_values(&table, &expected, code);
            }
        }
    }
}

/// The only move to a value is the last split that is sieved, or the first that is not.
#[test]
fn a_cutoff_misses_no_split_at_its_edge() {
    let mut random = fastrand::Rng::with_seed(8);
    let mut edges = 0;
    for _ in 0..300 {
        let expected = by_definition("0.4", made_up_start(&mut random, 9, 3000), 3001);
        let parts = |value| {
            Vec::from_iter(
                (1..1500).filter(|&part| expected[part] ^ expected[2999 - part] == value),
            )
        };
        let only = (0..expected[3000]).map(parts).filter(|parts| parts.len() == 1);
        for part in only.map(|parts| parts[0]).filter(|&part| part >= 128) {
            for depth in [part, part + 1] {
                let mut table = table(
                    "0.4",
                    &expected[..3000],
                    Level::best(),
                    Choice::Only(Way::Cutoff(depth)),
                );
                table.extend_to(3001, &Budget::default()).unwrap();
                assert_values(&table, &expected, "0.4");
                edges += usize::from(table.has_cutoff());
            }
        }
    }
    assert!(edges > 10, "{edges}");
}

#[test]
fn thousands_of_rare_heaps_get_a_cutoff_and_fewer_do_not() {
    for (code, has_cutoff) in [("0.6406", true), ("0.6", false)] {
        let mut table = table(code, &[], Level::best(), Choice::Cheapest);
        table.extend_to(200_000, &Budget::default()).unwrap();
        assert_eq!(table.has_cutoff(), has_cutoff, "{code}");
        table.rest();
        assert_eq!(table.is_sparse(&Budget::default()).unwrap(), !has_cutoff, "{code}");
    }
}
