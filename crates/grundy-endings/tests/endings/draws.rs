use std::collections::HashMap;
use std::rc::Rc;

use fastrand::Rng;
use grundy_core::{AnyGame, Budget, Ending, ErrorKind, Limits, Outcome, Sum};
use grundy_endings::{Draws, LastMover};

use crate::brute::{self, Key};
use crate::games::*;

const SIZE: usize = 7;

/// Mostly moves down, so that many values are finite.
fn random_lists(rng: &mut Rng) -> Vec<Vec<u32>> {
    let mut moves = |n: u32| -> Vec<u32> {
        let count = if n == 0 { 0 } else { rng.usize(1..4) };
        (0..count)
            .map(|_| if rng.u8(..4) == 0 { rng.u32(..SIZE as u32) } else { rng.u32(..n) })
            .collect()
    };
    (0..SIZE as u32).map(&mut moves).collect()
}

/// Two layers with cycles in each. A split leaves parts of the lower layer, so that the product
/// game is finite.
fn random_splitting(rng: &mut Rng) -> Rc<AnyGame> {
    let mut option = |n: usize| match rng.u8(..8) {
        0 => vec![],
        1 | 2 if n >= 4 => vec![rng.usize(..4), rng.usize(..4)],
        3 | 4 => vec![rng.usize(..if n >= 4 { SIZE } else { 4 })],
        _ => vec![rng.usize(..n)],
    };
    listed((0..SIZE).map(|n| (0..n.min(2 + n % 2)).map(|_| option(n)).collect()).collect())
}

fn check(draws: &Draws, start: &Sum) {
    let at_end = Outcome::losing_if(draws.last_mover_wins());
    let (fates, budget) = (brute::fates(start, at_end), Budget::default());
    let fate = |sum: &Sum| fates[&brute::key(sum)];
    let (verdict, (outcome, distance)) = (solve(draws, start), fate(start));
    assert_eq!(verdict.outcome, outcome, "{:?}", start.arguments());
    let mut winning = brute::moves(start);
    winning.retain(|turn| fate(&start.after(turn)).0 == Outcome::P);
    brute::assert_winning(start, &verdict, &winning);
    let given = fact(&verdict, "distance").parse().ok();
    assert!(given.is_none() || given == distance);
    assert!(!draws.explain(start, &verdict, &budget).unwrap().is_empty());
    if outcome == Outcome::D {
        let turn = draws.resist(start, &budget).unwrap().unwrap();
        assert_eq!(fate(&start.after(&turn)).0, Outcome::D);
    }
}

/// Panics unless the first listed move beats every defence without meeting a position twice.
/// Each question goes to a new solver, as when the command is run again on `after`.
fn assert_first_moves_finish(sum: &Sum, finished: &mut HashMap<Key, bool>) {
    if let Some(&done) = finished.get(&brute::key(sum)) {
        return assert!(done, "play returns to {:?}", sum.arguments());
    }
    finished.insert(brute::key(sum), false);
    let after = sum.after(&solve(&Draws::new(LastMover::Wins), sum).winning.listed[0]);
    for reply in brute::moves(&after) {
        assert_first_moves_finish(&after.after(&reply), finished);
    }
    finished.insert(brute::key(sum), true);
}

#[test]
fn one_token_has_its_exact_distance_in_any_order_of_questions() {
    let mut rng = Rng::with_seed(4);
    for _ in 0..100 {
        let lists = random_lists(&mut rng);
        let moves = lists.iter().map(|list| list.iter().map(|&to| vec![to as usize]).collect());
        for (game, last_mover) in [graph(&lists), listed(moves.collect())]
            .iter()
            .flat_map(|game| [(game, LastMover::Wins), (game, LastMover::Loses)])
        {
            let draws = Draws::new(last_mover);
            for (vertex, list) in lists.iter().enumerate() {
                let sum = heaps(game, [vertex]);
                check(&draws, &sum);
                let verdict = solve(&draws, &sum);
                let Ok(distance @ 1..) = fact(&verdict, "distance").parse::<u32>() else {
                    assert!(verdict.outcome == Outcome::D || list.is_empty());
                    continue;
                };
                let resist = draws.resist(&sum, &Budget::default()).unwrap();
                let best = verdict.winning.listed.first().or(resist.as_ref()).unwrap();
                assert_eq!(
                    fact(&solve(&draws, &sum.after(best)), "distance"),
                    (distance - 1).to_string()
                );
            }
        }
    }
}

#[test]
fn sums_match_the_product_game_and_their_first_moves_finish_it() {
    let (nim, mut rng, mut outcomes) = (heap_game("nim"), Rng::with_seed(5), HashMap::new());
    for round in 0..300 {
        let game = match round % 2 {
            0 => graph(&random_lists(&mut rng)),
            _ => random_splitting(&mut rng),
        };
        let draws = Draws::new(LastMover::Wins);
        for tokens in 1..=3 - round % 2 {
            let sum = heaps(&game, (0..tokens).map(|_| rng.usize(..SIZE)).collect::<Vec<_>>());
            let sum = plus(sum, &nim, [rng.usize(..5 - tokens)]);
            check(&draws, &sum);
            let outcome = solve(&draws, &sum).outcome;
            *outcomes.entry(outcome).or_insert(0) += 1;
            if outcome == Outcome::N {
                assert_first_moves_finish(&sum, &mut HashMap::new());
            }
        }
    }
    assert!(outcomes.len() == 3 && outcomes.values().all(|&count| count > 40), "{outcomes:?}");
}

#[test]
fn a_split_on_a_cycle_can_be_reversed_or_not() {
    // 2 may spawn a 1 for ever, but the opponent then moves 2 to 0, which is as good as before.
    let reversible = listed(vec![vec![], vec![vec![0]], vec![vec![0], vec![2, 1]]]);
    let draws = Draws::new(LastMover::Wins);
    assert_eq!(fact(&solve(&draws, &heaps(&reversible, [2u8])), "smith_value"), "1");
    assert_eq!(solve(&draws, &heaps(&reversible, [2u8, 1])).outcome, Outcome::P);
    let doubling = listed(vec![vec![], vec![vec![0], vec![1, 1]]]);
    assert_eq!(fact(&solve(&draws, &heaps(&doubling, [1u8])), "smith_value"), "inf(0)");
    assert_eq!(solve(&draws, &heaps(&doubling, [1u8, 1])).outcome, Outcome::D);
}

#[test]
fn values_past_64_are_found_on_cycles() {
    // Nim, where 70 may also move to 200, which can move back or to 201, a copy of 70.
    // A heap of 100 may pass.
    let game = rules(|n| {
        let (below, extra): (usize, &[usize]) = match n {
            70 => (70, &[200]),
            100 => (100, &[100]),
            200 => (71, &[201]),
            201 => (70, &[]),
            _ => (n, &[]),
        };
        (0..below).chain(extra.iter().copied()).map(|to| vec![to]).collect()
    });
    let (draws, nim) = (Draws::new(LastMover::Wins), heap_game("nim"));
    let outcome =
        |token: u8, heap: u64| solve(&draws, &plus(heaps(&game, [token]), &nim, [heap])).outcome;
    assert_eq!(fact(&solve(&draws, &heaps(&game, [99u8])), "smith_value"), "99");
    assert_eq!([outcome(70, 70), outcome(100, 99)], [Outcome::P, Outcome::N]);
    assert_eq!([outcome(100, 100), outcome(100, 10u64.pow(18))], [Outcome::D; 2]);
    assert_eq!(outcome(70, 10u64.pow(18)), Outcome::N);
}

#[test]
fn a_long_cycle_costs_linear_work_and_no_stack() {
    const LENGTH: u32 = 50_000;
    // A path down to 0, whose vertex 1 also leads back to the top.
    let mut lists: Vec<Vec<u32>> =
        (0..LENGTH).map(|n| n.checked_sub(1).into_iter().collect()).collect();
    lists[1].push(LENGTH - 1);
    let mut limits = Limits::default();
    limits.steps = Some(10 * u64::from(LENGTH));
    let (game, draws, budget) = (graph(&lists), Draws::new(LastMover::Wins), Budget::new(limits));
    let verdict = try_solve(&draws, &heaps(&game, [LENGTH - 1]), &budget).unwrap();
    assert_eq!(fact(&verdict, "distance"), (LENGTH - 1).to_string());
    assert_eq!(fact(&verdict, "smith_value"), "1");
}

#[test]
fn a_limit_leaves_the_labels_sound() {
    let mut rng = Rng::with_seed(6);
    for _ in 0..50 {
        let (sum, draws) =
            (heaps(&graph(&random_lists(&mut rng)), [6u8, 5]), Draws::new(LastMover::Wins));
        for steps in (0..60).step_by(3) {
            let mut limits = Limits::default();
            limits.steps = Some(steps);
            assert!(
                try_solve(&draws, &sum, &Budget::new(limits)).err().is_none_or(|e| e.is_limit())
            );
        }
        assert_eq!(solve(&draws, &sum), solve(&Draws::new(LastMover::Wins), &sum));
    }
}

#[test]
fn endless_new_positions_reach_the_limit() {
    let mut limits = Limits::default();
    limits.steps = Some(10_000);
    let sum = heaps(&rules(|n| vec![vec![n + 1]]), [0u8]);
    let error = try_solve(&Draws::new(LastMover::Wins), &sum, &Budget::new(limits)).unwrap_err();
    assert!(error.is_limit() && error.to_string().contains("`steps`"));
}

#[test]
fn misere_sums_are_refused_only_where_a_cycle_is_reached() {
    let (game, draws) = (graph(&[vec![], vec![0], vec![1, 2]]), Draws::new(LastMover::Loses));
    check(&draws, &heaps(&game, [1u8, 1, 1]));
    let error = try_solve(&draws, &heaps(&game, [2u8, 1]), &Budget::default()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Input);
    assert!(error.to_string().contains("combine only for one token"), "{error}");
}
