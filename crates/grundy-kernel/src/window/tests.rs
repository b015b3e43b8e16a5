//! Windows against whole tables, which are tested against the definition.

use std::ops::ControlFlow;

use grundy_core::cpu::Level;
use grundy_core::{Budget, Period};

use super::{OctalWindow, RareHeap};
use crate::OctalTable;
use crate::simd::Width;
use crate::tests::{budget, digits, rules, values};

fn table(code: &str, len: usize) -> OctalTable {
    let mut table = OctalTable::new(rules(code), &Budget::default()).unwrap();
    table.extend_to(len, &Budget::default()).unwrap();
    table
}

fn open(code: &str, len: usize, budget: &Budget) -> (OctalTable, OctalWindow) {
    let head = table(code, len);
    let window = OctalWindow::open(&head, budget).unwrap().unwrap();
    (head, window)
}

#[track_caller]
fn assert_reads(head: &OctalTable, window: &mut OctalWindow, first: usize, expected: &[u32]) {
    let heaps = first as u64..(first + expected.len()) as u64;
    let values = window.read(head, heaps, &budget(1, 1 << 22)).unwrap();
    let wrong = values.iter().zip(expected).position(|(&a, &b)| u32::from(a) != b);
    assert_eq!((values.len(), wrong), (expected.len(), None), "from {first}, {:?}", head.rules);
}

/// The greatest depth of a rare option below the value of a heap from `start` on.
fn depth_by_definition(code: &str, g: &[u32], window: &OctalWindow) -> u64 {
    let (digits, mask) = (digits(code), window.past.sparse.census.mask);
    let takes = |bit: u8| (0..digits.len()).filter(|&t| digits[t] & bit != 0).collect::<Vec<_>>();
    let (singles, splits) = (takes(2), takes(4));
    let depth = |n: usize| {
        let mut missing: Vec<bool> = (0..g[n]).map(|v| !mask.is_common(v as u16, n)).collect();
        let mut left = missing.iter().filter(|&&is| is).count();
        let mut strike = |value: u32| {
            left -= usize::from(missing.get_mut(value as usize).is_some_and(std::mem::take));
            left == 0
        };
        let mut is_done = strike(u32::MAX);
        singles.iter().for_each(|take| is_done = strike(g[n - take]));
        let mut shows = |a: usize| splits.iter().any(|take| strike(g[a] ^ g[n - take - a]));
        if is_done { 0 } else { (1..).find(|&a| shows(a)).unwrap() as u64 }
    };
    (window.standing().start as usize..g.len()).map(depth).max().unwrap()
}

/// Short heads, so that windows meet rare heaps, new bounds and witnesses past their horizon.
#[test]
fn windows_on_short_heads_match_the_table() {
    let codes = "grundy 0.015 0.054 0.104 0.106 0.127 0.14 0.143 0.16 0.161 0.166 0.167 0.205 \
        0.207 0.224 0.244 0.245 0.324 0.336 0.354 0.36 0.404 0.444 0.454 0.56 0.64 4.044 4.045 \
        0.174 0.126 0.135 0.142 0.162 0.165 0.264 0.314 0.344 0.362 0.364 0.374 0.414 0.604 0.644 0.774 \
        4.324 4.344 4.364 4.367 0.0106 0.1064 0.4007 0.3104 0.1204 0.00106";
    let levels: Vec<_> = Level::all().collect();
    let (mut opened, mut rare, mut raised) = (0, 0, 0);
    for (i, code) in codes.split(' ').enumerate() {
        let expected = values(&table(code, 24_000));
        for start in [601, 900, 1500, 2400, 4003, 12_000] {
            let (mut head, budget) = (table(code, start), budget(1 + i % 2, 1 << 24));
            head.width = Width::of(levels[(i + opened) % levels.len()]);
            let Some(mut window) = OctalWindow::open(&head, &budget).unwrap() else { continue };
            let end = window.extend_to(&head, expected.len() as u64, None, &budget).unwrap();
            let len = window.standing().len as usize;
            assert_reads(&head, &mut window, 0, &expected[..len]);
            if let Some(RareHeap { heap, value }) = end {
                assert_eq!((heap, value.into()), (len as u64, expected[len]), "{code}");
                assert!(!window.past.sparse.census.mask.is_common(value, len));
            } else if window.period(&head).is_none() {
                assert_eq!(len, expected.len());
                assert_eq!(window.standing().depth, depth_by_definition(code, &expected, &window));
            }
            opened += 1;
            rare += usize::from(end.is_some());
            raised += usize::from(usize::from(window.standing().bound) > head.store.bound());
        }
    }
    assert!(opened > 20 && rare > 1 && raised > 1, "{opened}, {rare}, {raised}");
}

#[test]
fn a_narrow_window_reads_any_stretch_in_any_order() {
    let mut random = fastrand::Rng::with_seed(5);
    let cases = [("0.106", 9001, 1 << 19), ("0.167", 20_000, 1 << 20), ("0.161", 60_000, 1 << 22)];
    for (code, start, memory) in cases {
        let expected = values(&table(code, if code == "0.161" { 330_000 } else { 700_000 }));
        let mut depths = Vec::new();
        for (level, threads) in Level::all().zip([2, 1, 3]) {
            let budget = budget(threads, memory);
            let mut head = table(code, start);
            head.width = Width::of(level);
            let mut window = OctalWindow::open(&head, &budget).unwrap().unwrap();
            let mut len = start;
            while len < expected.len() {
                let longest = 2 << random.u32(..19);
                len = expected.len().min(len + random.usize(..longest));
                assert_eq!(window.extend_to(&head, len as u64, None, &budget), Ok(None));
                let first = random.usize(..len);
                assert_reads(&head, &mut window, first, &expected[first..len.min(first + 999)]);
                assert_reads(&head, &mut window, len - 5, &expected[len - 5..len]);
            }
            for first in (0..len - 7001).step_by(7001).rev() {
                assert_reads(&head, &mut window, first, &expected[first..first + 7001]);
            }
            depths.push(window.standing().depth);
        }
        assert!(depths.iter().all(|&depth| depth == depths[0]), "{code}: {depths:?}");
    }
}

#[test]
fn all_splits_of_a_heap_are_visited_once() {
    for code in ["0.454", "0.106"] {
        let (g, budget) = (values(&table(code, 150_000)), budget(2, 1 << 20));
        let (head, mut window) = open(code, 5000, &budget);
        window.extend_to(&head, g.len() as u64, None, &budget).unwrap();
        for n in [5000, 77_777, g.len() - 1, g.len()] {
            let mut found = vec![Vec::new(); 4];
            let visit = |splits: super::Splits<'_>| {
                splits
                    .by_take()
                    .for_each(|(take, values)| found[take].extend(values.map(u32::from)));
                ControlFlow::Continue(())
            };
            window.splits(&head, n as u64, u64::MAX, &budget, visit).unwrap();
            for (take, digit) in digits(code).into_iter().enumerate() {
                let half = if digit & 4 == 0 { 0 } else { (n - take) / 2 };
                assert!((1..=half).map(|a| g[a] ^ g[n - take - a]).eq(found[take].iter().copied()));
            }
        }
    }
}

/// Periods from Gangolli and Plambeck (1989) and from Achim Flammenkamp.
#[test]
fn windows_prove_published_periods() {
    let cases = [
        ("0.16", 105_351, 149_459, 40_000),
        ("0.56", 326_640, 144, 100_000),
        ("0.127", 46_578, 4, 70_000),
        ("0.354", 10_061_916, 1180, 10_000),
    ];
    for (code, preperiod, length, start) in cases {
        let budget = budget(2, 1 << 23);
        let (head, mut window) = open(code, start, &budget);
        assert_eq!(window.extend_to(&head, 1 << 25, None, &budget), Ok(None));
        let (period, heaps) = window.period(&head).unwrap();
        assert_eq!(period, Period { length, preperiod, saltus: 0 }, "{code}");
        assert!(preperiod + length < heaps && heaps <= window.standing().len);
        if preperiod < 1 << 20 {
            let g = values(&table(code, 2_000_000));
            assert_reads(&head, &mut window, 1_700_001, &g[1_700_001..]);
        }
    }
}

#[test]
fn a_resumed_window_goes_on_as_an_unbroken_one() {
    let budget = budget(1, 1 << 24);
    let (head, mut whole) = open("0.054", 3000, &budget);
    whole.extend_to(&head, 400_001, None, &budget).unwrap();
    let mut resumed = OctalWindow::resume(&head, whole.standing(), &budget).unwrap();
    for (first, values) in whole.snapshots(3000) {
        resumed.add_snapshot(first, values.slice(0..100), &budget).unwrap();
        resumed.add_snapshot(first + 100, values.slice(100..values.len()), &budget).unwrap();
    }
    whole
        .fingerprints(0)
        .iter()
        .for_each(|&(heap, hash)| resumed.add_fingerprint(heap, hash).unwrap());
    for window in [&mut whole, &mut resumed] {
        window.extend_to(&head, 900_000, None, &budget).unwrap();
    }
    assert_eq!(resumed.standing(), whole.standing());
    assert_eq!(resumed.fingerprints(0), whole.fingerprints(0));
    assert!(resumed.snapshots(0).eq(whole.snapshots(0)) && whole.snapshots(0).count() > 5);
    let standing = super::Standing { mask: whole.standing().mask ^ 2, ..whole.standing() };
    assert!(OctalWindow::resume(&head, standing, &budget).is_err());
}
