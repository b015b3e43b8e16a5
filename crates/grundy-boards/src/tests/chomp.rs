use std::sync::Arc;

use fastrand::Rng;
use grundy_core::cpu::Level;
use grundy_core::testing::{self, MemoryJournal};
use grundy_core::{Budget, Nimber};

use super::{budget, check, game, value, value_within, winning};
use crate::chomp::dense::Dense;
use crate::chomp::sweep::Content;

fn random_rows(rng: &mut Rng, limits: &[usize]) -> Vec<usize> {
    let mut rows: Vec<usize> = limits.iter().map(|&limit| rng.usize(..=limit)).collect();
    rows.sort_by(|a, b| b.cmp(a));
    rows.iter_mut().zip(limits).for_each(|(row, &limit)| *row = limit.min(*row));
    rows[0] = rows[0].max(1);
    rows
}

fn typed(rows: &[usize]) -> String {
    rows.iter().map(|row| format!("{row} ")).collect()
}

fn filled(limits: &[usize], level: Level, threads: usize) -> Dense {
    let budget = budget(|limits| limits.threads = threads);
    let mut table = Dense::new(limits, Content::Values, level, &budget).unwrap();
    while (table.bound(limits) as usize) < limits.iter().sum() {
        table = table.advance(&budget).unwrap();
    }
    table
}

#[test]
fn random_bars_match_the_definition() {
    let (chomp, mut rng) = (game("chomp"), Rng::with_seed(1));
    for limits in [&[6; 6][..], &[20, 20], &[2; 12], &[12, 1, 1, 1, 1], &[3; 9], &[11; 3]] {
        (0..25).for_each(|_| check(&chomp, &typed(&random_rows(&mut rng, limits))));
    }
    ["1x1", "3x3", "5x5"].iter().for_each(|square| check(&chomp, square));
}

/// Large enough for blocks, threads, several windows and values of two bytes. If every value
/// is the mex of its options' values then all are right, and a sample checks that.
#[test]
fn each_value_of_a_large_table_is_the_mex_of_its_options() {
    let mut rng = Rng::with_seed(2);
    let ragged = [17, 14, 14, 10, 7, 7, 4, 4, 2, 1, 1];
    for limits in [&[10; 11][..], &ragged, &[36; 4], &[130, 125, 20], &[700, 3, 2, 2]] {
        for (index, level) in Level::all().enumerate() {
            let table = filled(limits, level, 3 - index);
            for _ in 0..300 {
                let rows = random_rows(&mut rng, limits);
                let bite = |(row, column): (usize, usize)| {
                    let cut =
                        |(at, &old): (usize, &usize)| if at < row { old } else { old.min(column) };
                    let left: Vec<usize> = rows.iter().enumerate().map(cut).collect();
                    u64::from(table.value(&left).unwrap()).into()
                };
                let squares = (0..rows.len()).flat_map(|r| (0..rows[r]).map(move |c| (r, c)));
                let mex = grundy_core::mex(squares.skip(1).map(bite)).to_u64();
                assert_eq!(table.value(&rows).map(u64::from), mex, "{rows:?} at {level:?}");
            }
        }
    }
}

#[test]
fn the_table_of_lost_positions_agrees_with_that_of_values() {
    let mut rng = Rng::with_seed(7);
    let ragged = [17, 14, 14, 10, 7, 7, 4, 4, 2, 1, 1];
    for limits in [&[10; 12][..], &ragged, &[70, 66, 30, 9, 3], &[270, 260, 60], &[700, 3, 2, 2]] {
        let budget = budget(|limits| limits.threads = 2);
        let values = Dense::new(limits, Content::Values, Level::best(), &budget).unwrap();
        let values = values.advance(&budget).unwrap();
        for level in Level::all() {
            let mut losing = Dense::new(limits, Content::Losing, level, &budget).unwrap();
            while losing.bound(limits) == 0 {
                losing = losing.advance(&budget).unwrap();
            }
            let mut lost = 0;
            for _ in 0..1000 {
                let mut rows = random_rows(&mut rng, limits);
                for longest in rows[1].max(1)..=limits[0] {
                    rows[0] = longest;
                    let expected = values.value(&rows).filter(|&value| value == 0);
                    assert_eq!(losing.value(&rows), expected, "{rows:?} at {level:?}");
                    lost += usize::from(expected.is_some());
                }
            }
            assert!(lost > 5, "{limits:?}");
        }
    }
}

#[test]
fn winning_bites_need_no_table_of_values() {
    let (chomp, small) = (game("chomp"), budget(|limits| limits.memory = 1 << 20));
    for bar in ["3x400", "400x3", "8x10"] {
        let bar = testing::position(&chomp, bar);
        let alone = game("chomp").moves_to(&bar, &Nimber::ZERO, 9, &small).unwrap();
        // This question fills a table of values, which then answers the next.
        chomp.has_value(&bar, &1.into(), &Budget::default()).unwrap();
        assert_eq!(chomp.moves_to(&bar, &Nimber::ZERO, 9, &Budget::default()), Ok(alone));
    }
}

#[test]
fn the_formula_for_two_rows_matches_the_table() {
    let (table, chomp) = (filled(&[200, 200], Level::best(), 1), game("chomp"));
    for (a, b) in (1..=200).flat_map(|a| (0..=a).map(move |b| (a, b))) {
        let position = testing::position(&chomp, &format!("{a} {b}"));
        let value = chomp.value(&position, &Budget::default()).unwrap().to_u64();
        assert_eq!(value, table.value(&[a, b]).map(u64::from), "{a} {b}");
    }
}

#[test]
fn wide_and_tall_bars_have_their_values() {
    for (bar, expected) in [("2x171", 256), ("171x2", 256), ("3x100", 217), ("12x9", 68)] {
        assert_eq!(value("chomp", bar), expected, "{bar}");
    }
}

#[test]
fn six_by_thirteen_has_two_winning_moves() {
    let listed = ["bite l4 (leaves 13 13 13 11 11 11)", "bite i5 (leaves 13 13 13 13 8 8)"];
    assert_eq!(winning("chomp", "6x13").listed, listed);
}

#[test]
fn theorems_hold_at_any_size_and_the_rest_is_refused() {
    let (chomp, budget) = (game("chomp"), Budget::default());
    let huge = testing::position(&chomp, "1e9x1e12");
    assert!(!chomp.has_value(&huge, &Nimber::ZERO, &budget).unwrap());
    assert_eq!(winning("chomp", "1e9x1e9").listed, ["bite b2 (leaves 1000000000 999999999x1)"]);
    assert_eq!(winning("chomp", "1e18x2").count, Some(1u8.into()));
    for bar in ["1e9x1e12", "30x40", "500x500", "3x1e15", "1e9 2 2"] {
        assert!(value_within("chomp", bar, &budget).unwrap_err().is_limit(), "{bar}");
    }
}

#[test]
fn a_journal_answers_without_a_table() {
    let journal = Arc::new(MemoryJournal::default());
    let ask = |budget: Budget| {
        let (chomp, budget) = (game("chomp"), budget.saving_to(journal.clone()));
        let bar = testing::position(&chomp, "10x8");
        (chomp.value(&bar, &budget), chomp.moves_to(&bar, &Nimber::ZERO, 9, &budget))
    };
    let first = ask(Budget::default());
    assert_eq!(first.0, Ok(51.into()));
    assert_eq!(ask(budget(|limits| limits.memory = 100)), first);
}

#[test]
fn a_pass_that_was_cut_short_carries_on_from_its_blocks() {
    let limits = [11; 10];
    let two_passes = |journal: &Arc<MemoryJournal>| {
        let budget = budget(|limits| limits.threads = 2).saving_to(journal.clone());
        let table = Dense::new(&limits, Content::Values, Level::best(), &budget).unwrap();
        let table = table.advance(&budget).unwrap().advance(&budget).unwrap();
        let mut rng = Rng::with_seed(1);
        (0..2000).map(|_| table.value(&random_rows(&mut rng, &limits))).collect::<Vec<_>>()
    };
    let journal = Arc::new(MemoryJournal::default());
    let unbroken = two_passes(&journal);
    let records = journal.0.lock().unwrap().len();
    assert!(records > 8);
    for kept in [records * 3 / 4, records / 3] {
        journal.0.lock().unwrap().truncate(kept);
        assert_eq!(two_passes(&journal), unbroken);
        assert_eq!(journal.0.lock().unwrap().len(), records, "no block is filled twice");
    }
}
