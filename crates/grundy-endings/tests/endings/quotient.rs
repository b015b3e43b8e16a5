use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use fastrand::Rng;
use grundy_core::{AnyGame, Ask, Budget, Ending, Outcome, Periodicity, Position, UBig};
use grundy_endings::{HeapQuotient, Misere};

use crate::brute::{self, Values};
use crate::games::*;

fn quotient(game: &Rc<AnyGame>, max: Option<u64>, steps: u64) -> HeapQuotient {
    let budget = Budget::default().at_most(steps).changing(|limits| limits.max_heap = max);
    HeapQuotient::of(game, &budget).unwrap()
}

fn period(quotient: &HeapQuotient) -> Option<[usize; 2]> {
    let Periodicity::Proved { period, .. } = &quotient.search.periodicity else { return None };
    Some([&period.length, &period.preperiod].map(|number| number.try_into().unwrap()))
}

/// Multiplies by the presentation alone, as a reader of the report would.
struct Rewriting<'a> {
    quotient: &'a HeapQuotient,
    rules: Vec<[[u32; 26]; 2]>,
}

fn exponents(word: &str) -> [u32; 26] {
    let mut exponents = [0; 26];
    for (at, letter) in word.match_indices(char::is_alphabetic) {
        let digits = word[at + 1..]
            .strip_prefix('^')
            .map(|rest| rest.split(char::is_alphabetic).next().unwrap());
        exponents[usize::from(letter.as_bytes()[0] - b'a')] =
            digits.map_or(1, |it| it.parse().unwrap());
    }
    exponents
}

impl<'a> Rewriting<'a> {
    fn new(quotient: &'a HeapQuotient) -> Self {
        let rules = quotient.relations.iter().map(|sides| sides.each_ref().map(|it| exponents(it)));
        Self { quotient, rules: rules.collect() }
    }

    fn loses(&self, heaps: impl IntoIterator<Item = usize>) -> bool {
        let (elements, mut word) = (&self.quotient.elements, [0; 26]);
        for heap in heaps {
            let heap = match period(self.quotient) {
                Some([length, start]) if heap > start => start + (heap - start) % length,
                _ => heap,
            };
            let own = exponents(&elements[self.quotient.map[heap].unwrap()].0);
            word = std::array::from_fn(|letter| word[letter] + own[letter]);
        }
        let divides =
            |left: &[u32; 26], word: &[u32; 26]| left.iter().zip(word).all(|(a, b)| a <= b);
        while let Some([left, right]) = self.rules.iter().find(|rule| divides(&rule[0], &word)) {
            word = std::array::from_fn(|letter| word[letter] - left[letter] + right[letter]);
        }
        elements.iter().find(|element| exponents(&element.0) == word).unwrap().1
    }
}

/// From Plambeck and Siegel, "Misère quotients for impartial games", and from MisereSolver.
#[test]
fn solved_games_have_their_published_quotients() {
    for (code, order, losing, expected) in [
        ("0.77", 40, 9, [12, 71]),
        ("0.123", 20, 5, [5, 5]),
        ("0.15", 42, 12, [10, 66]),
        ("0.34", 12, 3, [8, 7]),
        ("0.75", 8, 2, [2, 8]),
        ("4.56", 8, 2, [4, 11]),
        ("0.644", 172, 7, [442, 3256]),
        ("0.373", 10, 2, [28, 2]),
        ("0.013", 2, 1, [6, 0]),
    ] {
        let found = quotient(&heap_game(code), None, 10_000_000);
        let p_portion = found.elements.iter().filter(|element| element.1).count();
        assert_eq!(
            (found.elements.len(), p_portion, period(&found)),
            (order, losing, Some(expected)),
            "{code}"
        );
    }
}

/// The orders at heaps 30 and 33 are Siegel's.
#[test]
fn dawsons_kayles_stops_at_the_published_frontier() {
    let found = quotient(&heap_game("0.07"), None, 2_000_000);
    assert!(found.growth.contains(&(30, 360, 65)) && found.growth.ends_with(&[(33, 638, 109)]));
    assert_eq!((found.search.computed, found.elements.len(), period(&found)), (33, 638, None));
    assert!(
        found
            .stopped
            .is_some_and(|(error, attempt)| error.is_limit() && attempt.unwrap().candidates > 0)
    );
}

#[test]
fn presentations_decide_small_sums_as_the_definition_does() {
    let mut rng = Rng::with_seed(1);
    let mut games: Vec<_> =
        (0..40).map(|_| heap_game(&format!("0.{:03o}", rng.u32(1..512)))).collect();
    games.extend(["grundy", "0.3F", "4.(3)", "nim", "subtract:2,5", "0.31"].map(heap_game));
    // Here a heap reaches larger ones, which are then in its quotient.
    games.push(rules(|n| {
        if n % 5 == 1 {
            vec![vec![n + 3], vec![n + 2, n + 1]]
        } else {
            (0..n).rev().take(n % 5).filter(|to| to % 5 != 1).map(|to| vec![to]).collect()
        }
    }));
    games.extend((0..20).map(|_| random_loop_free(&mut rng, 13)));
    for game in games {
        let found = quotient(&game, Some(12), 30_000);
        let (rewriting, last) = (Rewriting::new(&found), found.search.computed as usize);
        let mut values = Values { moves: brute::moves, at_end: 1, known: HashMap::new() };
        for _ in 0..25 {
            let sizes = [12, 7, 4, 2].map(|most| rng.usize(..=last.min(most)));
            let loses = values.of(&heaps(&game, sizes)) == 0;
            assert_eq!(rewriting.loses(sizes), loses, "{} {sizes:?}", game.rules().name());
        }
    }
}

#[test]
fn the_moves_from_large_heaps_are_those_that_the_map_calls_winning() {
    let mut rng = Rng::with_seed(2);
    for code in ["0.77", "0.123", "0.644", "4.4", "0.05", "0.1(02)", "0.A", "0.D"] {
        let (game, misere) = (heap_game(code), Misere::default());
        let found = quotient(&game, None, 10_000_000);
        let (rewriting, mut known) = (Rewriting::new(&found), HashMap::new());
        let [length, start] = period(&found).expect(code);
        let class = |heap: usize| {
            found.map[if heap > start { start + (heap - start) % length } else { heap }]
        };
        for _ in 0..if code.ends_with(['A', 'D']) { 1 } else { 4 } {
            let sizes = [1024 + rng.usize(..30), rng.usize(..30)];
            let verdict = misere.solve(
                &heaps(&game, sizes),
                Ask { moves: 1 << 20, outcome_only: false },
                &Budget::default(),
            );
            let (verdict, mut expected) = (verdict.unwrap(), BTreeSet::new());
            for (index, &size) in sizes.iter().enumerate() {
                for to in
                    game.options(&Position::heap(size), usize::MAX, &Budget::default()).unwrap().0
                {
                    let left = to.iter().map(|part| part.natural(0).try_into().unwrap());
                    let left: Vec<usize> = left.chain([sizes[1 - index]]).collect();
                    let classes: Vec<_> = left.iter().copied().map(class).collect();
                    if *known.entry(classes).or_insert_with(|| rewriting.loses(left)) {
                        expected.insert((index, to));
                    }
                }
            }
            assert_eq!(
                verdict.outcome,
                Outcome::losing_if(rewriting.loses(sizes)),
                "{code} {sizes:?}"
            );
            assert_eq!(verdict.winning.count, Some(expected.len().into()), "{code} {sizes:?}");
            let steps = verdict.winning.listed.into_iter().flat_map(|turn| turn.steps);
            assert_eq!(BTreeSet::from_iter(steps.map(|step| (step.component, step.to))), expected);
        }
    }
}

#[test]
fn heaps_that_are_only_placed_get_the_elements_of_their_game_trees() {
    for code in ["0.77", "0.56", "0.156", "0.9", "grundy", "4.(3)", "0.1(02)", "0.31"] {
        // The same moves without the theorem, so that each heap is reduced as a game.
        let game = heap_game(code);
        let moves = Rc::clone(&game);
        let plain = rules(move |n| {
            let options =
                moves.options(&Position::heap(n), usize::MAX, &Budget::default()).unwrap().0;
            options
                .iter()
                .map(|to| to.iter().map(|part| part.natural(0).try_into().unwrap()).collect())
                .collect()
        });
        let own = quotient(&game, Some(60), 100_000);
        let plain = quotient(&plain, Some(own.search.computed), 10_000_000);
        assert_eq!(
            (own.map, own.elements, own.growth),
            (plain.map, plain.elements, plain.growth),
            "{code}"
        );
    }
}

#[test]
fn a_huge_heap_answers_as_a_small_one_of_its_period_does() {
    let (nim, kayles) = (heap_game("nim"), heap_game("kayles"));
    for (code, length) in [("0.123", 2000u16), ("0.75", 2), ("0.05", 2)] {
        let (game, misere) = (heap_game(code), Misere::default());
        for small in 20..26u8 {
            // The genus of 0.123 has terms that its quotient lacks, and takes a search.
            let huge = UBig::from(10u8).pow(if code == "0.123" { 0 } else { 30 }) * length + small;
            for (other, size) in [(&nim, 0u64), (&nim, 3), (&nim, 1 << 60), (&kayles, 4)] {
                let [a, b] = [(&misere, huge.clone()), (&Misere::default(), small.into())].map(
                    |(ending, heap)| {
                        let verdict = solve(ending, &plus(heaps(&game, [heap]), other, [size]));
                        (verdict.outcome, (size < 4).then(|| fact(&verdict, "genus")))
                    },
                );
                assert_eq!(a, b, "{code} {small} beside {size}");
            }
        }
    }
}

#[test]
fn a_huge_heap_of_an_unsolved_game_names_the_heap_that_stops_its_quotient() {
    let sum = heaps(&heap_game("0.07"), [10u64.pow(9)]);
    let error =
        try_solve(&Misere::default(), &sum, &Budget::default().at_most(1_500_000)).unwrap_err();
    assert!(error.is_limit() && error.to_string().contains("out of reach at heap 34"), "{error}");
}
