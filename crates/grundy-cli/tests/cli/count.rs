//! `count`: its flags, its JSON and its refusals.

use serde_json::json;

use crate::support::{self, assert_fails};

#[test]
fn the_json_has_each_count() {
    let count = support::json("count subtract:1..2 0..9");
    assert_eq!([&count["positions"], &count["losing"], &count["winning"]], [10, 4, 6]);
    assert_eq!(count["by_value"], json!({"0": 4, "1": 3, "2": 3}));
    assert_eq!(support::json("count subtract:1..3 1..1e18")["losing"], "250000000000000000");
}

#[test]
fn sums_are_counted_in_order_or_not_and_reduced() {
    // Of the 8^3 triples of Nim heaps below 8, the third is fixed by the other two.
    assert_eq!(support::json("count nim 0..7 --heaps 3")["losing"], 64);
    assert_eq!(support::json("count nim 0..7 --heaps 3 --unordered")["losing"], 15);
    let reduced = support::json("count nim 0..7 --heaps 3 --mod 10");
    assert_eq!([&reduced["positions"], &reduced["losing"], &reduced["mod"]], [2, 4, 10]);
}

#[test]
fn what_cannot_be_counted_is_refused() {
    assert_fails("count examples/rules/squares.py 0..1e18", 3, "nothing proved reaches");
    assert_fails("count nim 0..7 --heaps 1e18", 3, "--mod");
    assert_fails("count nim 0..7 --mod 0", 2, "--mod");
    assert_fails("count nim 0..7 --heaps 2 --misere", 2, "--heaps");
}
