//! Every method, at every vector width, against the definition.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use grundy_core::cpu::Level;
use grundy_core::{Budget, ErrorKind, Watcher};

use crate::dense::sieve::Values;
use crate::plan::{Choice, Way};
use crate::simd::{Simd, Width, vectorised};
use crate::{Cells, OctalRules, OctalTable};

const CHOICES: [Choice; 4] = [
    Choice::Cheapest,
    Choice::Only(Way::Sparse),
    Choice::Only(Way::Dense),
    Choice::Only(Way::Cutoff(128)),
];

pub fn digits(code: &str) -> Vec<u8> {
    let code = if code == "grundy" { "4" } else { code };
    code.chars().filter_map(|c| Some(c.to_digit(8)? as u8)).collect()
}

pub fn rules(code: &str) -> OctalRules {
    if code == "grundy" { OctalRules::grundy() } else { OctalRules::octal(&digits(code)) }
}

/// Extends `values` to `len` by the mex of all options.
pub fn by_definition(code: &str, mut values: Vec<u32>, len: usize) -> Vec<u32> {
    let digits = digits(code);
    let mut seen_at = vec![usize::MAX; 1 << 18];
    for n in values.len()..len {
        for (take, digit) in digits.iter().enumerate().take(n + 1) {
            let rest = n - take;
            if take > 0 && rest == 0 && digit & 1 != 0 {
                seen_at[0] = n;
            }
            if take > 0 && rest > 0 && digit & 2 != 0 {
                seen_at[values[rest] as usize] = n;
            }
            if digit & 4 != 0 {
                let half = if code == "grundy" { rest.saturating_sub(1) / 2 } else { rest / 2 };
                for (small, large) in
                    values[..rest].iter().skip(1).zip(values[..rest].iter().rev()).take(half)
                {
                    seen_at[(small ^ large) as usize] = n;
                }
            }
        }
        values.push(seen_at.iter().take_while(|&&seen| seen == n).count() as u32);
    }
    values
}

pub fn budget(threads: usize, memory: u64) -> Budget {
    Budget::default().changing(|limits| (limits.threads, limits.memory) = (threads, memory))
}

pub fn table(code: &str, start: &[u32], level: Level, choice: Choice) -> OctalTable {
    let mut table = OctalTable::new(rules(code), &Budget::default()).unwrap();
    table.append_proved(Cells::U32(start)).unwrap();
    (table.width, table.choice) = (Width::of(level), choice);
    table
}

pub fn values(table: &OctalTable) -> Vec<u32> {
    (0..table.len()).map(|n| table.get(n)).collect()
}

#[track_caller]
pub fn assert_values(table: &OctalTable, expected: &[u32], case: &str) {
    assert_eq!(table.len(), expected.len(), "{case}");
    let wrong = (0..table.len()).find(|&n| table.get(n) != expected[n]);
    assert_eq!(wrong, None, "first wrong heap of {case}, {:?}, {:?}", table.width, table.choice);
}

/// Checks every method at every width, going on from the first `start` values.
fn check(code: &str, start: usize, expected: &[u32]) {
    for level in Level::all() {
        for choice in CHOICES {
            let mut table = table(code, &expected[..start], level, choice);
            table.extend_to(expected.len(), &Budget::default()).unwrap();
            assert_values(&table, expected, code);
        }
    }
}

#[test]
fn all_three_digit_codes_match_the_definition() {
    let levels: Vec<_> = Level::all().collect();
    for number in 0..1024 {
        let code = format!("{}.{:03o}", number / 512 * 4, number % 512);
        let expected = by_definition(&code, vec![], 700);
        for (i, choice) in CHOICES.into_iter().enumerate() {
            let mut table = table(&code, &[], levels[(number + i) % levels.len()], choice);
            table.extend_to(700, &Budget::default()).unwrap();
            assert_values(&table, &expected, &code);
        }
    }
}

#[test]
fn hard_games_match_the_definition() {
    let codes =
        "grundy 0.6 0.007 0.104 0.106 0.127 0.142 0.161 0.354 0.376 0.454 0.564 0.764 4.045";
    for code in codes.split(' ') {
        check(code, 0, &by_definition(code, vec![], 9000));
    }
}

/// Short enough for an emulator: both kinds of guess, narrow and wide words, two-byte cells, and a
/// cutoff.
#[test]
fn every_method_matches_the_definition_on_a_few_games() {
    for (code, len) in [("0.106", 3000), ("0.454", 2000), ("4.404", 3000), ("0.564", 4000)] {
        check(code, 0, &by_definition(code, vec![], len));
    }
    let start = made_up_start(&mut fastrand::Rng::with_seed(7), 10, 9000);
    check("0.6", 9000, &by_definition("0.6", start, 9200));
}

/// A rare heap early on, and common ones of few values after it, make steps of every length.
#[test]
fn tiny_steps_match_the_definition() {
    let mut random = fastrand::Rng::with_seed(6);
    for first_rare in (3..12).flat_map(|heap| [heap; 4]) {
        let bound = 2 << random.u32(1..5);
        let mut rare = vec![first_rare];
        rare.extend((0..random.usize(..14)).map(|_| random.usize(first_rare..120)));
        let mut value = |n: usize| {
            let value = random.u32(..bound);
            value ^ (value.count_ones() % 2) ^ u32::from(!rare.contains(&n))
        };
        let start = (0..400).map(|n| if n == 0 { 0 } else { value(n) }).collect();
        check("0.4", 400, &by_definition("0.4", start, 900));
    }
}

#[test]
fn long_codes_match_the_definition() {
    let mut random = fastrand::Rng::with_seed(1);
    for len in [4, 4, 5, 5, 6, 9, 12, 20, 63, 64, 70, 130] {
        for digits in ["01234567", "0123", "000000000000000000000000000000000000001234"] {
            let mut code = format!("{}.", 4 * u8::from(random.u8(..4) == 0));
            code.extend(
                (1..len).map(|_| random.choice(digits.chars().collect::<Vec<_>>()).unwrap()),
            );
            code.push(if digits.len() == 4 { '3' } else { '6' });
            check(&code, 0, &by_definition(&code, vec![], 800 + 4 * len));
        }
    }
}

#[test]
fn the_sieve_finds_the_members_of_a_set() {
    let mut random = fastrand::Rng::with_seed(4);
    for bound in (0..16).flat_map(|bits| [1usize << bits; 100]) {
        let mut set: Vec<u64> = (0..bound.max(1024) / 64).map(|_| random.u64(..)).collect();
        // Pages without a member are skipped.
        let words = bound.div_ceil(64);
        set[..random.usize(..=words) * random.usize(..2)].fill(0);
        set[words - random.usize(..=words) * random.usize(..2)..].fill(0);
        let [left, right] = [(); 2].map(|()| {
            let mut side = Values::<64>::ZEROS;
            side.fill([(); 64].map(|()| random.u16(..bound as u16)).iter());
            side
        });
        let is_member = |value: &u16| set[usize::from(value / 64)] >> (value % 64) & 1 != 0;
        let is_above = |value: &u16| {
            *value >= 1024 && set[usize::from(value / 64)..].iter().all(|&word| word == 0)
        };
        let values: Vec<u16> = (0..64).map(|i| left.values[i] ^ right.values[i]).collect();
        for level in Level::all() {
            if bound > 2048 && Width::of(level).lanes() < 64 {
                continue;
            }
            let mut hits = [0];
            vectorised!(Width::of(level), simd => simd.sieve(&set, bound, [left.side(0, 1), right.side(0, 1)], &mut hits));
            for (i, value) in values.iter().enumerate() {
                let hit = hits[0] >> i & 1 != 0;
                assert!(hit == is_member(value) || is_above(value), "{level:?}, {bound}");
            }
            let (sides, mut listed) = ([left.side(0, 1), right.side(0, 1)], [0; 64]);
            let count =
                vectorised!(Width::of(level), simd => simd.list_pairs(sides, &hits, &mut listed));
            let pairs = (0..64).filter(|i| hits[0] >> (i & !1) & 3 != 0);
            let expected: Vec<u16> = pairs.map(|i| left.values[i] ^ right.values[i]).collect();
            assert!(count.is_none_or(|count| listed[..count] == expected), "{level:?}, {bound}");
            let mut listed = crate::simd::Hits::NONE;
            let count = vectorised!(Width::of(level), simd => simd.list_hits(&set, bound, sides, &mut listed));
            if let Some(count) = count {
                let listed = &listed.values[..count];
                let members = listed.iter().filter(|value| !is_above(value));
                assert!(members.eq(values.iter().filter(|value| is_member(value))), "{bound}");
                // With more pages, the two may differ in their false hits.
                let sieved = (0..64).filter(|i| hits[0] >> i & 1 != 0).map(|i| &values[i]);
                assert!(bound > 2048 || listed.iter().eq(sieved), "{bound}");
            }
        }
    }
}

#[test]
fn a_table_takes_the_width_of_the_best_level() {
    let lanes = |level| Width::of(level).lanes();
    #[cfg(target_arch = "x86_64")]
    assert!(Level::all().zip([16, 32, 64]).all(|(level, bytes)| lanes(level) == bytes));
    #[cfg(target_arch = "aarch64")]
    assert!(matches!(Width::of(Level::best()), Width::Neon(_)));
    let table = OctalTable::new(rules("0.6"), &Budget::default()).unwrap();
    assert_eq!(table.width.lanes(), lanes(Level::best()));
}

#[test]
fn games_without_moves_are_all_zero() {
    for code in ["", "0", "0.000"] {
        check(code, 0, &[0; 300]);
    }
}

/// Random values of so many bits, of which one in 100 is rare.
pub fn made_up_start(random: &mut fastrand::Rng, bits: usize, len: usize) -> Vec<u32> {
    let (mask, swaps) = (random.u32(1..1 << bits), random.usize(..2));
    let values = (0..len).map(|n| {
        let value = random.u32(..1 << bits);
        let is_rare = (value & mask).count_ones() as usize % 2 == n * swaps % 2;
        let flip = is_rare != (random.u32(..100) == 0);
        if n == 0 { 0 } else { value ^ u32::from(flip) << mask.trailing_zeros() }
    });
    values.collect()
}

/// The kernels follow the recurrence from any start. That reaches cases which real games meet
/// only after millions of heaps.
#[test]
fn made_up_starts_match_the_definition() {
    let mut random = fastrand::Rng::with_seed(2);
    for bits in [1, 2, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15] {
        for code in [["0.6", "0.356"], ["grundy", "0.2626"]][bits % 2] {
            let len = 3000 + (6 << bits.min(12));
            let start = made_up_start(&mut random, bits, len);
            let expected = by_definition(code, start, len + 100);
            for level in Level::all() {
                for choice in CHOICES.into_iter().skip(1).chain([Choice::Only(Way::Cutoff(1500))]) {
                    let mut table = table(code, &expected[..len], level, choice);
                    table.extend_to(expected.len(), &Budget::default()).unwrap();
                    assert_values(&table, &expected, &format!("{code} in {bits} bits"));
                }
            }
        }
    }
}

#[test]
fn cells_widen_as_the_values_grow() {
    // Nim with a bound on the take: heap n has the value n.
    let nim = format!("0.{}", "3".repeat(65_600));
    for (start, end, width) in [(250, 256, 1), (250, 260, 2), (65_530, 65_540, 4)] {
        let expected: Vec<u32> = (0..end).collect();
        let mut table = table(&nim, &expected[..start], Level::best(), Choice::Cheapest);
        table.extend_to(expected.len(), &Budget::default()).unwrap();
        assert_values(&table, &expected, "nim");
        assert_eq!(table.cells().bytes().1, width);
    }
    let mut start: Vec<u32> = (0..400).map(|n| n / 9).collect();
    start[100] = 70_000;
    check("0.76", 400, &by_definition("0.76", start, 600));
}

#[test]
fn steps_threads_and_widths_change_neither_values_nor_work() {
    let mut random = fastrand::Rng::with_seed(3);
    for (code, len) in [
        ("0.106", 300_000),
        ("0.143", 400_000),
        ("0.376", 200_000),
        ("0.6", 60_000),
        ("0.06", 9000),
        ("0.6406", 50_000),
    ] {
        let mut whole = table(code, &[], Level::best(), Choice::Cheapest);
        whole.extend_to(len, &Budget::default()).unwrap();
        let expected = values(&whole);
        let tail = by_definition(code, expected[..len - 40].to_vec(), len);
        assert_values(&whole, &tail, code);
        for (count, level) in [1, 3, 2].into_iter().zip(Level::all().chain([Level::best(); 2])) {
            let mut ragged = table(code, &[], level, Choice::Cheapest);
            while ragged.len() < len {
                let longest = 2 << random.u32(..17);
                let end = len.min(ragged.len() + random.usize(..longest));
                ragged.extend_to(end, &budget(count, 1 << 30)).unwrap();
            }
            assert_values(&ragged, &expected, code);
            assert_eq!(ragged.work(), whole.work(), "{code}");
        }
        let mut resumed = table(code, &expected[..len / 2 + 1], Level::best(), Choice::Cheapest);
        resumed.extend_to(len, &budget(2, 1 << 30)).unwrap();
        assert_values(&resumed, &expected, code);
    }
}

/// Preperiods and periods from Gangolli and Plambeck (1989); the record from Tomek Czajka.
#[test]
fn long_runs_meet_published_figures() {
    for (code, start, period) in [("0.16", 105_351, 149_459), ("0.376", 2_268_248, 4)] {
        let mut table = table(code, &[], Level::best(), Choice::Cheapest);
        table.extend_to(start + period + 200_000, &budget(2, 1 << 30)).unwrap();
        let last_break = (0..start + 200_000).rfind(|&n| table.get(n) != table.get(n + period));
        assert_eq!(last_break, Some(start - 1), "{code}");
    }
    let mut officers = table("0.6", &[], Level::best(), Choice::Cheapest);
    officers.extend_to(1_274_956, &budget(2, 1 << 30)).unwrap();
    assert_eq!(values(&officers).iter().position(|&value| value >= 319), Some(1_274_955));
}

#[test]
fn a_periodic_game_without_a_mask_takes_linear_work() {
    let mut dawson = table("0.07", &[], Level::best(), Choice::Cheapest);
    dawson.extend_to(10_000_000, &Budget::default()).unwrap();
    assert!(dawson.work() < 10_000_000);
    assert_eq!(dawson.get(9_999_999), by_definition("0.07", vec![], 200)[102 + 9_999_999 % 34]);
}

#[test]
fn a_request_past_the_memory_limit_fails_before_any_work() {
    let budget = budget(1, 1 << 22);
    let mut table = OctalTable::new(rules("0.106"), &budget).unwrap();
    for len in [1 << 23, usize::MAX] {
        assert!(table.extend_to(len, &budget).unwrap_err().to_string().contains("`memory`"));
        assert_eq!(table.len(), 0);
    }
    table.extend_to(1 << 21, &budget).unwrap();
    drop(table);
    assert_eq!(budget.free_memory(), 1 << 22);
}

#[test]
fn a_cancelled_table_keeps_only_proved_values_and_goes_on() {
    struct CancelAfter(AtomicUsize);
    impl Watcher for CancelAfter {
        fn cancelled(&self) -> bool {
            self.0.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(1)).is_err()
        }
    }
    fn is_send(_: &impl Send) {}
    let expected = by_definition("0.161", vec![], 20_000);
    let mut table = table("0.161", &[], Level::best(), Choice::Only(Way::Sparse));
    is_send(&table);
    let mut stops = 0;
    let impatient = || budget(2, 1 << 30).watched_by(Arc::new(CancelAfter(12.into())));
    while let Err(error) = table.extend_to(expected.len(), &impatient()) {
        assert_eq!(error.kind(), ErrorKind::Interrupted);
        assert_values(&table, &expected[..table.len()], "0.161");
        stops += 1;
        assert!(stops < expected.len(), "no progress");
    }
    assert!(stops > 5);
    assert_values(&table, &expected, "0.161");
}
