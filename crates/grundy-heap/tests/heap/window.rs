//! Little memory gives the answers of a whole table.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use grundy_core::testing::MemoryJournal;
use grundy_core::{
    Budget, Nimber, Period, Periodicity, Position, Progress, Target, Theory, UBig, Watcher,
};
use grundy_heap::HeapGame;

fn game(code: &str) -> HeapGame {
    HeapGame::with_code(code).unwrap().unwrap()
}

fn within(memory: u64, max: Option<u64>) -> Budget {
    Budget::default().changing(|limits| (limits.memory, limits.max_heap) = (memory, max))
}

fn moves(
    game: &HeapGame,
    heap: &UBig,
    value: u64,
    budget: &Budget,
) -> (Option<UBig>, Vec<Vec<Position>>) {
    let moves =
        game.moves_from(heap, Target { value: &Nimber::from(value), limit: 7 }, budget).unwrap();
    (moves.count, moves.listed)
}

#[test]
fn values_and_moves_are_those_of_the_table() {
    for (code, memory) in [("0.106", 1 << 20), ("0.454", 1 << 20), ("4.045", 2 << 20)] {
        let (table, window, small) = (game(code), game(code), within(memory, None));
        for heap in [memory + 12_345, memory / 2, 3, memory + 99_998].map(UBig::from) {
            let value = table.value_of(&heap, &Budget::default()).unwrap();
            assert_eq!(window.value_of(&heap, &small), Ok(value), "{code}");
            for target in [0, 1, 300, 1 << 40] {
                let expected = moves(&table, &heap, target, &Budget::default());
                assert_eq!(moves(&window, &heap, target, &small), expected, "{code}, {heap}");
            }
        }
        assert!(window.with_table(|cells| cells.len()) < memory as usize / 4);
    }
}

#[test]
fn a_period_from_a_window_answers_at_any_size() {
    for code in ["0.16", "0.56", "0.127"] {
        let (table, window, roomy) = (game(code), game(code), Budget::default());
        let small = within(1 << 21, Some(1 << 40));
        let [whole, found] = [(&table, &roomy), (&window, &small)]
            .map(|(game, budget)| game.period(budget).unwrap().unwrap());
        let [whole, period] = [whole.periodicity, found.periodicity].map(|it| match it {
            Periodicity::Proved { period, .. } => period,
            other => panic!("{code}: {other:?}"),
        });
        assert_eq!(period, whole);
        assert_eq!(found.window.is_some(), code != "0.127", "{code}");
        let end = u64::try_from(period.end()).unwrap();
        let heaps = [end - 1, end + 77, 2 * end + 5, 3 * end, 5 * end + 1, u64::MAX];
        for heap in heaps.map(UBig::from).into_iter().chain([UBig::from(10_u8).pow(30)]) {
            assert_eq!(window.value_of(&heap, &small), table.value_of(&heap, &roomy));
            for target in [0, 1, 3, 6] {
                let expected = moves(&table, &heap, target, &roomy);
                assert_eq!(moves(&window, &heap, target, &small), expected, "{code}, {heap}");
            }
        }
    }
}

/// 0.207 has rare heaps up to 433,920.
#[test]
fn a_late_rare_heap_gets_a_longer_window_or_a_refusal() {
    let heap = UBig::from(3_000_000_u32);
    let value = game("0.207").value_of(&heap, &Budget::default());
    let (window, roomy) = (game("0.207"), within(6 << 20, None));
    grundy_core::Tabulation::expect_table(&window, &[1 << 40], &roomy).unwrap();
    assert_eq!(window.value_of(&heap, &within(40 << 20, None)), value);
    let error = game("0.207").value_of(&heap, &within(800 << 10, None)).unwrap_err();
    assert!(error.is_limit() && error.to_string().contains("`memory`"), "{error}");
}

#[test]
fn a_heap_that_takes_too_long_is_refused_with_the_time() {
    let budget = within(1 << 20, None).at_most(200_000).allowing_long_runs(1 << 30, 1 << 32);
    let error = game("0.106").value_of(&(1_u64 << 44).into(), &budget).unwrap_err().to_string();
    assert!(error.contains("a window about") && error.contains("prove no period"), "{error}");
    let (heap, small) = (UBig::from(20_000_000_u32), within(1 << 20, None));
    let run =
        |long_run| game("0.106").value_of(&heap, &small.allowing_long_runs(1 << 24, long_run));
    assert!(run(1 << 30).is_ok() && run(1 << 24).is_err());
}

fn saving_to(records: &[(String, Vec<u8>)], max: u64) -> (Arc<MemoryJournal>, Budget) {
    let records = Arc::new(MemoryJournal(records.to_vec().into()));
    (Arc::clone(&records), within(1 << 21, Some(max)).saving_to(records))
}

#[test]
fn a_window_resumes_from_any_part_of_its_records() {
    let mut records = Vec::new();
    let mut found = None;
    for max in [3_000_000, 7_000_001, 1 << 40] {
        let (journal, budget) = saving_to(&records, max);
        found = game("0.354").period(&budget).unwrap();
        records = journal.0.lock().unwrap().clone();
    }
    let found = found.unwrap();
    let expected = Period { length: 1180_u32, preperiod: 10_061_916, saltus: 0_u8 }.big();
    assert!(
        matches!(&found.periodicity, Periodicity::Proved { period, .. } if *period == expected)
    );
    let mut bytes = HashMap::new();
    records
        .iter()
        .for_each(|(topic, record)| *bytes.entry(&topic[..]).or_insert(0) += record.len());
    assert!(bytes.len() == 3 && bytes.values().sum::<usize>() < 1 << 19, "{bytes:?}");
    for kept in [records.len() - 2, records.len() - 1] {
        let budget = saving_to(&records[..kept], 1 << 40).1;
        assert_eq!(game("0.354").period(&budget), Ok(Some(found.clone())));
    }
    let (journal, budget) = saving_to(&records, 1 << 40);
    assert_eq!(game("0.354").value_of(&20_130_000_u32.into(), &budget), Ok(14_u8.into()));
    assert_eq!(journal.0.lock().unwrap().len(), records.len());
}

#[test]
fn a_long_cheap_table_is_saved_only_as_the_head_of_a_window() {
    let journal = Arc::new(MemoryJournal::default());
    let budget = within(1 << 30, Some(70_000_000)).saving_to(Arc::clone(&journal) as _);
    let bytes = || journal.0.lock().unwrap().iter().map(|record| record.1.len()).sum::<usize>();
    let (first, heap) = (game("0.106"), UBig::from(25_000_000_u32));
    let value = first.value_of(&heap, &budget).unwrap();
    assert!((1 << 23..1 << 24).contains(&bytes()), "{}", bytes());
    assert_eq!(game("0.106").value_of(&heap, &budget), Ok(value));

    let found = first.period(&budget).unwrap().unwrap();
    let saved = bytes();
    assert!(found.window.is_some() && (25_000_000..26_000_000).contains(&saved), "{saved}");
    assert_eq!(game("0.106").period(&budget), Ok(Some(found)));
    assert_eq!(bytes(), saved);
}

#[test]
fn a_damaged_window_is_refused_or_harmless() {
    let (journal, budget) = saving_to(&[], 3_000_000);
    game("0.106").period(&budget).unwrap();
    let mut records = journal.0.lock().unwrap().clone();
    let last = records.len() - 1;
    assert_eq!(records[last].0, "window 0.106");
    let mut refused = 0;
    for (byte, bit) in (0..64).flat_map(|byte| [(byte, 1), (byte, 128)]) {
        records[last].1[byte] ^= bit;
        let value = game("0.106").value_of(&200_000_u32.into(), &saving_to(&records, 3_000_000).1);
        refused += usize::from(value.is_err());
        records[last].1[byte] ^= bit;
    }
    assert!(refused > 30, "{refused}");
}

/// Both games allow a window, but the table of 0.6406 is quicker.
#[test]
fn a_long_search_takes_a_window_only_if_that_is_no_slower() {
    struct StopAt(u64, AtomicBool);
    impl Watcher for StopAt {
        fn progress(&self, progress: &Progress) {
            self.1.fetch_or(progress.done >= self.0, Relaxed);
        }

        fn cancelled(&self) -> bool {
            self.1.load(Relaxed)
        }
    }
    for (code, is_whole) in [("0.6", false), ("0.6406", true)] {
        let (game, watcher) = (game(code), Arc::new(StopAt(1_300_000, false.into())));
        game.period(&within(1 << 30, Some(1 << 27)).watched_by(watcher)).unwrap_err();
        assert_eq!(game.with_table(|cells| cells.len()) >= 1_300_000, is_whole, "{code}");
    }
}
