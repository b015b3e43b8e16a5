use std::collections::HashMap;

use fastrand::Rng;
use grundy_core::{Ask, Budget, Ending, Outcome, UBig};
use grundy_endings::{Every, LastMover};

use crate::brute::{self, Values};
use crate::games::*;

#[test]
fn sums_match_the_definition_under_both_conventions() {
    let (budget, mut rng) = (Budget::default(), Rng::with_seed(3));
    for (last_mover, at_end) in [(LastMover::Wins, 0), (LastMover::Loses, 1)] {
        let mut games = ["nim", "subtract:1,3", "0.07", "grundy"].map(heap_game).to_vec();
        games.extend((0..6).map(|_| random_loop_free(&mut rng, 8)));
        let every = Every::new(last_mover);
        let mut values = Values { moves: brute::turns, at_end, known: HashMap::new() };
        for _ in 0..300 {
            let mut sum = heaps(&games[rng.usize(..10)], [rng.usize(..8)]);
            for _ in 0..rng.usize(..3) {
                sum = plus(sum, &games[rng.usize(..10)], [rng.usize(..7)]);
            }
            let verdict = solve(&every, &sum);
            values.assert_agrees(&sum, &verdict);
            let two = every.solve(&sum, Ask { moves: 2, outcome_only: true }, &budget).unwrap();
            assert_eq!(two.winning.count, verdict.winning.count);
            assert_eq!(two.winning.listed.len(), verdict.winning.listed.len().min(2));

            let suspense = |sum| fact(&solve(&every, sum), "suspense").parse::<u32>().unwrap();
            match every.resist(&sum, &budget).unwrap() {
                None => assert_eq!(suspense(&sum), 0),
                Some(turn) => assert_eq!(suspense(&sum.after(&turn)) + 1, suspense(&sum)),
            }
        }
    }
}

#[test]
fn turns_beside_huge_nim_heaps_are_counted_exactly() {
    let (nim, huge) = (heap_game("nim"), UBig::from(10u8).pow(30));
    let sum = heaps(&nim, [huge.clone(), huge.clone()]);
    let every = Every::new(LastMover::Wins);
    let all = Ask { moves: usize::MAX, outcome_only: false };
    let verdict = every.solve(&sum, all, &Budget::default()).unwrap();
    assert_eq!(verdict.winning.count, Some(UBig::ONE));
    assert_eq!(sum.after(&verdict.winning.listed[0]).arguments(), ["nim", "0", "0"]);

    // The last heap lasts 3 moves whatever is done in the others.
    let verdict = solve(&every, &plus(sum, &heap_game("subtract:1"), [3u8]));
    assert_eq!((verdict.outcome, verdict.winning.count), (Outcome::N, Some(huge.pow(2))));
    assert_eq!(verdict.winning.listed.len(), 1000);
}

#[test]
fn a_cycle_is_refused_without_pointing_to_draws() {
    let sum = heaps(&graph(&[vec![0]]), [0u8]);
    let error = try_solve(&Every::new(LastMover::Wins), &sum, &Budget::default()).unwrap_err();
    assert!(
        error.to_string().ends_with("since the option `every` needs every play to end"),
        "{error}"
    );
}
