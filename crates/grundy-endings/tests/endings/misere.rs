use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

use fastrand::Rng;
use grundy_core::{AnyGame, Ask, Budget, Ending, ErrorKind, Limits, Nimber, Outcome, Sum, UBig};
use grundy_endings::Misere;

use crate::brute::{self, Values};
use crate::games::*;

fn definition() -> Values {
    Values { moves: brute::moves, at_end: 1, known: HashMap::new() }
}

fn check(misere: &Misere, values: &mut Values, sum: &Sum) {
    let verdict = solve(misere, sum);
    values.assert_agrees(sum, &verdict);
    assert_eq!(verdict.value, Some(values.of(sum).into()), "{:?}", sum.arguments());
    let resist = misere.resist(sum, &Budget::default()).unwrap();
    assert!(resist.is_none_or(|turn| brute::moves(sum).contains(&turn)));
}

#[test]
fn bouton_answers_nim_at_any_size() {
    let (misere, nim) = (Misere::default(), heap_game("nim"));
    let outcome = |sizes: &[u64]| solve(&misere, &heaps(&nim, sizes.to_vec())).outcome;
    assert_eq!(outcome(&[1, 1, 1]), Outcome::P);
    assert_eq!(outcome(&[2, 2]), Outcome::P);
    assert_eq!(outcome(&[1, 1]), Outcome::N);
    assert_eq!(solve(&misere, &heaps(&nim, [0u8])).value, Some(1.into()));
    let sum = heaps(&nim, [UBig::from(10u8).pow(100), UBig::ONE, UBig::ONE]);
    let verdict = solve(&misere, &sum);
    assert_eq!(sum.after(&verdict.winning.listed[0]).arguments(), ["nim", "1", "1", "1"]);
    assert_eq!(verdict.winning.count, Some(UBig::ONE));
}

#[test]
fn sums_of_heap_games_match_the_definition() {
    let names = ["nim", "subtract:2,5", "allbut:1", "kayles", "0.07", "grundy", "0.123", "0.3F"];
    let (games, mut rng) = (names.map(heap_game), Rng::with_seed(1));
    let (misere, mut values) = (Misere::default(), definition());
    for _ in 0..250 {
        let (mut sum, mut room) = (Sum::default(), 15);
        for _ in 0..rng.usize(1..4) {
            let size = rng.usize(..=room.min(12));
            sum = plus(sum, &games[rng.usize(..games.len())], [size]);
            room -= size;
        }
        check(&misere, &mut values, &sum);
    }
}

#[test]
fn random_games_match_the_definition_with_their_genus() {
    let (nim, mut rng) = (heap_game("nim"), Rng::with_seed(2));
    for _ in 0..40 {
        let (game, misere, mut values) =
            (random_loop_free(&mut rng, 11), Misere::default(), definition());
        for _ in 0..6 {
            check(&misere, &mut values, &heaps(&game, [rng.usize(..11), rng.usize(..8)]));
        }
        let alone = heaps(&game, [10u8]);
        let genus = fact(&solve(&misere, &alone), "genus");
        let mut terms: Vec<char> = genus.split_once('^').unwrap().1.chars().collect();
        terms.extend_from_within(terms.len() - 2..);
        for (twos, term) in terms.into_iter().enumerate() {
            let value = values.of(&plus(alone.clone(), &nim, vec![2u8; twos]));
            assert_eq!(term.to_string(), value.to_string(), "term {twos} of {genus}");
        }
    }
}

/// The figures are from Siegel's CGSuite, and for 0.312 from Plambeck.
#[test]
fn genera_are_the_published_ones() {
    let misere = Misere::default();
    for (name, heap, genus) in [
        ("kayles", 0u8, "0^120"),
        ("kayles", 5, "4^146"),
        ("kayles", 15, "7^57"),
        ("kayles", 20, "1^031"),
        ("dawson-kayles", 12, "2^0520"),
        ("grundy", 18, "4^0564"),
        ("0.3F", 18, "9^(1,9,12,11,9)"),
        ("0.312", 4, "2^1420"),
    ] {
        assert_eq!(fact(&solve(&misere, &heaps(&heap_game(name), [heap])), "genus"), genus);
    }
}

#[test]
fn a_huge_heap_beside_a_wild_game_keeps_its_outcome() {
    let (misere, nim, kayles) = (Misere::default(), heap_game("nim"), heap_game("kayles"));
    let sum = plus(heaps(&kayles, [5u8]), &nim, [10u64.pow(18)]);
    let verdict = solve(&misere, &sum);
    assert_eq!((verdict.outcome, &verdict.value), (Outcome::N, &None));
    assert_eq!(fact(&verdict, "genus"), "?");
    assert_eq!(verdict.winning.count, Some(UBig::ONE));
    assert_eq!(sum.describe(&verdict.winning.listed[0]), "heap 2 (nim): 1000000000000000000 -> 1");
    let two = plus(sum, &nim, [10u64.pow(17)]);
    assert!(try_solve(&misere, &two, &Budget::default()).unwrap_err().is_limit());
}

#[test]
fn subtraction_games_are_answered_at_any_size() {
    let (misere, game) = (Misere::default(), heap_game("subtract:1..3"));
    for rest in 0..4u64 {
        let verdict = solve(&misere, &heaps(&game, [10u64.pow(18) + rest]));
        assert_eq!(verdict.outcome, Outcome::losing_if(rest == 1));
    }
}

#[test]
fn a_limit_leaves_the_memo_sound() {
    let (misere, kayles) = (Misere::default(), heap_game("dawson-kayles"));
    let sum = heaps(&kayles, [34u8, 29, 28]);
    let expected = solve(&Misere::default(), &sum);
    for (steps, memory) in [(300, 1 << 30), (u64::MAX, 10_000), (3000, 1 << 30)] {
        let mut limits = Limits::default();
        (limits.steps, limits.memory) = (Some(steps), memory);
        let fresh = Misere::default();
        let ending = if memory < 1 << 30 { &fresh } else { &misere };
        let error = try_solve(ending, &sum, &Budget::new(limits)).unwrap_err();
        assert!(
            error.is_limit() && error.to_string().contains("raise it with the option"),
            "{error}"
        );
    }
    assert_eq!(solve(&misere, &sum), expected);
}

#[test]
fn a_long_table_takes_few_steps_a_cell_and_no_stack() {
    let game = rules(|n| (1..=n.min(2)).map(|take| vec![n - take]).collect());
    let (misere, mut limits) = (Misere::default(), Limits::default());
    assert_eq!(solve(&misere, &heaps(&game, [30_000u32])).value, Some(Nimber::from(1)));
    limits.steps = Some(100);
    for n in 30_000..31_000u32 {
        let verdict = try_solve(&misere, &heaps(&game, [n]), &Budget::new(limits.clone())).unwrap();
        assert_eq!(verdict.outcome, Outcome::losing_if(n % 3 == 1));
    }
}

#[test]
fn a_cycle_is_shown() {
    let sum = heaps(&graph(&[vec![1], vec![2], vec![1]]), [0u8]);
    let error = try_solve(&Misere::default(), &sum, &Budget::default()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Input);
    assert!(error.to_string().contains("1 -> 2 -> 1; remove"), "{error}");
}

/// Makes `misere` find a quotient, by asking about more copies of `sizes` than it can search.
/// Returns the last line of the explanation.
fn learn(misere: &Misere, game: &Rc<AnyGame>, sizes: Range<u32>, steps: u64) -> Option<String> {
    let (sum, budget) = (heaps(game, sizes.cycle().take(2000)), Budget::default().at_most(steps));
    let verdict = misere.solve(&sum, Ask::default(), &budget).ok()?;
    misere.explain(&sum, &verdict, &budget).unwrap().pop()
}

/// The orders are those found by Plambeck and Siegel.
#[test]
fn quotients_have_the_published_orders_and_match_the_search() {
    let mut rng = Rng::with_seed(7);
    for (name, heaps_below, order) in
        [("0.123", 25, 20), ("dawson-kayles", 23, 24), ("kayles", 21, 24)]
    {
        let (game, misere, search) = (heap_game(name), Misere::default(), Misere::default());
        let line = learn(&misere, &game, 0..heaps_below, 1_000_000).unwrap();
        assert!(line.contains(&format!("of order {order},")), "{name}: {line}");
        for _ in 0..60 {
            let sum = heaps(&game, [heaps_below, 21, 13].map(|below| rng.u32(..below)));
            let [a, b] = [&misere, &search].map(|ending| solve(ending, &sum));
            assert_eq!((a.outcome, a.winning), (b.outcome, b.winning), "{:?}", sum.arguments());
        }
    }
}

#[test]
fn quotients_of_random_games_match_the_definition() {
    let (mut rng, mut learned) = (Rng::with_seed(8), 0);
    for _ in 0..40 {
        let (game, misere, mut values) =
            (random_loop_free(&mut rng, 9), Misere::default(), definition());
        if learn(&misere, &game, 0..9, 60_000).is_some_and(|line| line.contains("quotient")) {
            learned += 1;
            for _ in 0..10 {
                let sum = heaps(&game, [9, 9, 7].map(|below| rng.u8(..below)));
                values.assert_agrees(&sum, &solve(&misere, &sum));
            }
        }
    }
    assert!(learned >= 5, "{learned}");
}
