//! What is not found, and what is not claimed.

use grundy_core::{ErrorKind, IBig};

use crate::support::{game, named, search, search_in};

fn at(found: &grundy_pattern::Found, position: i64) -> grundy_core::Result<IBig> {
    found.finding.as_ref().unwrap().at(&[position.into()])
}

#[test]
fn games_without_a_formula_get_none_and_hints() {
    let found = search(&named("squares"));
    assert_eq!(found.finding, None);
    assert_eq!(found.hints.values[..10], [0, 1, 0, 1, 2, 0, 1, 0, 1, 2]);
    assert_eq!(found.hints.losing[..4], [[0], [2], [5], [7]]);
    assert_eq!(found.hints.gaps[..3], [2, 3, 2]);
    assert_eq!(search(&named("consecutive")).finding, None);
}

#[test]
fn random_tables_get_none() {
    let mut random = fastrand::Rng::with_seed(5);
    for (length, alphabet) in [(40, 2), (100, 3), (300, 2), (2000, 5)] {
        // Heap n moves to the first T[n] heaps, whose values are 0, 1, 2, ...
        let table: Vec<i64> =
            (0..alphabet).chain((0..length).map(|_| random.i64(0..alphabet))).collect();
        let rules =
            game(&format!("T = {table:?}\ndef moves(n):\n    yield from range(T[n])\n"), "");
        assert_eq!(search_in(&rules, &[0..=length]).unwrap().finding, None, "{table:?}");
    }
}

#[test]
fn only_the_structure_of_the_rules_proves() {
    for (name, start, length) in [("stick", 0, 7), ("paper_strip", 53, 34), ("take_range", 0, 7)] {
        let finding = search(&named(name)).finding.unwrap();
        let period = finding.period.unwrap();
        assert_eq!(
            (period.preperiod, period.length, finding.theorem.is_some()),
            (start, length, true),
            "{name}"
        );
    }
    // No table and no sample meets the few heaps at which these rules differ.
    let rules = "def moves(n):\n    if n > 0 and pow(n, 3, 10**9 + 7) != 2:\n        yield n - 1\n";
    let found = search(&game(rules, ""));
    assert!(found.standing().ends_with("not proved"));
}

#[test]
fn a_rule_that_changes_far_away_refutes_the_formula() {
    let rules = "def moves(n):\n    for take in range(1, 3 if n < 10**9 else 4):\n        \
                 if take <= n:\n            yield n - take\n";
    let found = search(&game(rules, ""));
    assert_eq!(found.finding, None);
    assert!(found.notes[0].starts_with("`n % 3` fits the table, but"), "{:?}", found.notes);

    let found = search_in(&game(rules, ""), &[0..=500]).unwrap();
    assert_eq!(at(&found, 500), Ok(2.into()));
    assert!(at(&found, 501).unwrap_err().is_limit());
}

#[test]
fn descriptions_claim_nothing_beyond_the_table() {
    let furlo = search(&named("furlo"));
    assert_eq!((at(&furlo, 81), at(&furlo, 82)), (Ok(2.into()), Ok(0.into())));
    assert!(at(&furlo, 10i64.pow(12)).is_err());
}

#[test]
fn rules_may_fail_on_small_positions_but_not_on_all() {
    let endless_at_zero = "def moves(n):\n    if n != 1:\n        yield n - 1\n";
    let found = search(&game(endless_at_zero, ""));
    assert!(found.finding.unwrap().text().ends_with("for n >= 1"));

    let error = search_in(&game("def moves(n):\n    yield n\n", ""), &[]).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Input);
    assert!(error.to_string().contains("cycle"), "{error}");
}

#[test]
fn a_shallow_table_of_long_lists_misleads_no_formula() {
    // The New Stone Game is lost exactly when its heaps pair up.
    let finding = search(&named("new_stone")).finding.unwrap();
    for (heaps, loses) in [
        (&[3, 3, 9, 9, 40, 40][..], true),
        (&[1, 2, 3], false),
        (&[1, 2, 4, 7], false),
        (&[2, 2, 2, 3, 5, 6], false),
    ] {
        let heaps: Vec<IBig> = heaps.iter().map(|&heap: &i64| heap.into()).collect();
        assert_eq!(finding.at(&heaps).unwrap() != IBig::ZERO, loses, "{heaps:?}");
    }
}
