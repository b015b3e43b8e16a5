use std::collections::HashMap;

use fastrand::Rng;
use grundy_core::{Ask, Budget, Ending, Limits, Normal, Outcome, Sum, testing};
use grundy_endings::Misere;

use super::plain::{Drawing, Trees};
use super::{game, lines, position, random_game};
use crate::canonical::{Canonical, SmallRegions};
use crate::key;
use crate::map::Map;
use crate::sheet::Sheet;

/// The game trees of keys, by the product's moves.
struct Keyed(SmallRegions, HashMap<Vec<u8>, usize>, Canonical);

impl Keyed {
    fn new(small: SmallRegions) -> Self {
        Self(small, HashMap::new(), Canonical::default())
    }

    fn tree(&mut self, map: &Map, trees: &mut Trees) -> usize {
        let (key, mut map) = (self.2.of(map, self.0).to_vec(), Map::default());
        if let Some(&tree) = self.1.get(&key) {
            return tree;
        }
        key::read(&key, &mut map);
        let options = lines(&map).iter().map(|line| self.tree(&map.after(line), trees)).collect();
        *self.1.entry(key).or_insert(trees.with_options(options))
    }
}

#[test]
fn every_position_of_up_to_four_spots_has_the_game_tree_of_its_planar_map() {
    let (mut trees, mut known) = Default::default();
    let starts = [1, 2, 3, 4].map(|spots| Drawing::start(spots).tree(&mut trees, &mut known));
    assert_eq!(starts.map(|tree| trees.values[tree][0]), [0, 0, 1, 1]);
    for mut keyed in [SmallRegions::AsDrawn, SmallRegions::Reduced].map(Keyed::new) {
        for (drawing, tree) in known.values() {
            let map = drawing.map();
            assert_eq!(keyed.tree(&map, &mut trees), *tree, "{}", crate::notation::written(&map));
        }
    }
}

#[test]
fn a_land_that_is_turned_mirrored_and_reordered_nearly_always_keeps_its_key() {
    let (mut rng, mut canonical, mut counts) = (Rng::with_seed(1), Canonical::default(), [0; 2]);
    for position in (0..150).flat_map(|_| random_game(7, &mut rng.fork())).collect::<Vec<_>>() {
        let (map, mut other) = (Sheet::of(&position).map, Map::default());
        other.lives.clone_from(&map.lives);
        let mut regions: Vec<_> = (0..map.region_count()).collect();
        rng.shuffle(&mut regions);
        for region in regions {
            let (mut boundaries, is_mirrored) = (Vec::from_iter(map.region(region)), rng.bool());
            rng.shuffle(&mut boundaries);
            for mut spots in boundaries.into_iter().map(|boundary| map.spots(boundary).to_vec()) {
                let by = rng.usize(..spots.len());
                spots.rotate_left(by);
                if is_mirrored {
                    spots.reverse();
                }
                other.walk(&spots);
                other.end_boundary();
            }
            other.end_region();
        }
        let [a, b] = [map, other].map(|map| canonical.of(&map, SmallRegions::Reduced).to_vec());
        counts[usize::from(a == b)] += 1;
    }
    assert!(counts[1] > 50 * counts[0], "{counts:?}");
}

fn budget(threads: usize, memory: u64) -> Budget {
    let mut limits = Limits::default();
    (limits.threads, limits.memory) = (threads, memory);
    Budget::new(limits)
}

/// Computed with SPOTS, by Čížek, Balko and Schmid.
const VALUES: [(&str, u64); 18] = [
    ("0*2+0.2", 1),
    ("0*2.1a1a", 3),
    ("0*2.2+0", 1),
    ("0*2.AB|0*2.AB", 0),
    ("0*2.AB|1AB", 1),
    ("0*2.AB|AB.CD|CD", 1),
    ("0*3.1a1a", 3),
    ("0*3.AB|0.AB", 2),
    ("0*4.1a1a", 1),
    ("0*4.AB|AB", 2),
    ("0.11a1a", 0),
    ("0.1a1a", 0),
    ("0.1aAa|0.A", 1),
    ("0.AB.CD|0.AB|CD", 1),
    ("0.AB|0.AB", 0),
    ("0.AB|1a1a.AB", 2),
    ("0.A|0.A+0", 1),
    ("1a1a.1a1a", 0),
];

#[test]
fn values_are_those_of_another_solver_on_any_threads_and_in_a_full_table() {
    for budget in [budget(1, 1 << 30), budget(3, 1 << 30), budget(2, 600_000)] {
        let game = game();
        for (word, value) in VALUES {
            assert_eq!(game.value(&position(word), &budget), Ok(value.into()), "{word}");
        }
    }
}

/// Normal play is from Applegate, Jacobson and Sleator, and misère play from OEIS A164950.
#[test]
fn starts_have_their_published_outcomes() {
    let (game, ask) = (game(), Ask { moves: 1, outcome_only: true });
    for (ending, outcomes) in
        [(&Normal as &dyn Ending, "PPNNNPPPNNN"), (&Misere::default(), "NPPPNNPPPN")]
    {
        for (spots, outcome) in (1..).zip(outcomes.chars()) {
            let sum = Sum::of(&game, vec![position(&spots.to_string())]);
            let ask = Ask { moves: usize::from(spots < 7), ..ask };
            let verdict = ending.solve(&sum, ask, &Budget::default()).unwrap();
            assert_eq!(verdict.outcome.letter(), outcome.to_string(), "{spots} spots");
        }
    }
}

#[test]
fn values_and_winning_moves_match_the_definition() {
    let (game, mut rng) = (game(), Rng::with_seed(2));
    for played in (0..4).flat_map(|_| random_game(4, &mut rng).split_off(2)) {
        testing::assert_matches_definition(&game, &position(played.text(0)));
    }
}

#[test]
fn misere_sums_match_their_game_trees() {
    let (game, misere, mut rng) = (game(), Misere::default(), Rng::with_seed(3));
    let (mut trees, mut keyed) = (Trees::default(), Keyed::new(SmallRegions::Reduced));
    let mut value = |sum: &Sum| {
        let parts: Vec<_> = sum.components().iter().map(|part| part.position.clone()).collect();
        let mut map = Map::default();
        key::read(&crate::sheet::keys(&parts, SmallRegions::AsDrawn), &mut map);
        let tree = keyed.tree(&map, &mut trees);
        u64::from(trees.values[tree][1])
    };
    for _ in 0..25 {
        let parts =
            [(5, 4), (2, 3)].map(|(spots, moves)| random_game(spots, &mut rng).remove(moves));
        let sum = Sum::of(&game, parts[..rng.usize(1..=2)].to_vec());
        let verdict = misere
            .solve(&sum, Ask { moves: 999, outcome_only: false }, &budget(2, 1 << 30))
            .unwrap();
        assert_eq!(verdict.value, Some(value(&sum).into()), "{:?}", sum.arguments());
        let mut winning = 0_u32;
        for (index, part) in sum.components().iter().enumerate() {
            for to in game.options(&part.position, 999, &Budget::default()).unwrap().0 {
                winning += u32::from(value(&sum.after(&grundy_core::Move::single(index, to))) == 0);
            }
        }
        assert_eq!(verdict.winning.count, Some(winning.into()), "{:?}", sum.arguments());
        assert!(verdict.winning.listed.iter().all(|turn| value(&sum.after(turn)) == 0));
        assert_eq!(
            verdict.outcome == Outcome::P,
            winning == 0 && sum.has_move(&Budget::default()).unwrap()
        );
    }
}
