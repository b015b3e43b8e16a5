use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use fastrand::Rng;
use grundy_core::cpu::Level;
use grundy_core::testing::{self, MemoryJournal};
use grundy_core::{Budget, ErrorKind, Progress, Watcher};
use grundy_search::{Engine, Goal, Key, Options, Rules, Usage};

use super::{budget, game, value_within};
use crate::keys::{Lattice, Piece, Sparse, Subsets, Wide, Word};

/// The value and the nodes that it took.
fn solve<R: Rules>(rules: R, key: impl Fn(&R) -> Option<Key<R>>, budget: &Budget) -> (u32, u64) {
    let Some(key) = key(&rules) else { return (0, 0) };
    let mut engine = Engine::new(rules, budget).unwrap();
    (engine.solve(&key, Goal::Value, u64::MAX, budget).unwrap().value().unwrap(), engine.nodes())
}

fn on_lattice<W: Word>(
    piece: Piece,
    height: u32,
    squares: &[(u32, u32)],
    level: Level,
) -> (u32, u64) {
    let rules = Lattice::<W>::new(piece, height, level);
    solve(rules, |rules| rules.key(squares.iter().copied()), &Budget::default())
}

/// The same game with every component hard, and with so many likely values.
struct Hard<R>(R, u32);

impl<R: Rules> Rules for Hard<R> {
    type Bucket = R::Bucket;
    type Scratch = R::Scratch;

    fn expand(
        &self,
        key: &Key<R>,
        options: &mut Options<R::Bucket>,
        scratch: &mut R::Scratch,
        usage: &mut Usage,
    ) -> grundy_core::Result<()> {
        self.0.expand(key, options, scratch, usage)
    }

    fn weight(&self, key: &Key<R>) -> u32 {
        self.0.weight(key)
    }

    fn hard_weight(&self) -> u32 {
        0
    }

    fn likely_values(&self, _: u32) -> u32 {
        self.1
    }
}

#[test]
fn proof_numbers_change_no_answer_with_threads_or_a_full_table() {
    let boards = [(Piece::Domino, 5, 6, 2), (Piece::Domino, 3, 6, 4), (Piece::Stone, 3, 21, 5)];
    for (threads, memory) in [(1, 250_000), (3, 500_000), (4, 1 << 30)] {
        let budget = budget(|limits| (limits.threads, limits.memory) = (threads, memory));
        for (piece, rows, columns, value) in boards {
            let rules = Hard(Lattice::<u64>::new(piece, rows, Level::best()), 1);
            let squares = (0..rows * columns).map(|at| (at % rows, at / rows));
            assert_eq!(solve(rules, |rules| rules.0.key(squares.clone()), &budget).0, value);
        }
        assert_eq!(budget.free_memory(), memory);
    }
}

#[test]
fn every_kind_of_key_and_instruction_set_matches_the_definition() {
    let (mut rng, plenty) = (Rng::with_seed(5), &Budget::default());
    let games = [(Piece::Domino, game("cram")), (Piece::Stone, game("node-kayles"))];
    for round in 0..120 {
        let (piece, game) = &games[round % 2];
        let (rows, touch) = (rng.u32(2..=8), |a: (u32, u32), b: (u32, u32)| {
            a.0.abs_diff(b.0) + a.1.abs_diff(b.1) == 1
        });
        let mut squares = vec![(rng.u32(..rows), rng.u32(..8))];
        while squares.len() < 14 {
            let new = (rng.u32(..rows), rng.u32(..8));
            if !squares.contains(&new) && squares.iter().any(|&old| touch(old, new)) {
                squares.push(new);
            }
        }
        squares.sort_unstable();
        let row = |r| (0..8).map(|c| if squares.contains(&(r, c)) { '.' } else { '#' }).collect();
        let drawn = (0..rows).map(row).collect::<Vec<String>>().join("/");
        let mut graph = Sparse::default();
        for &a in &squares {
            graph.push((0..).zip(&squares).filter(|b| touch(a, *b.1)).map(|b| b.0));
        }
        let graph = if *piece == Piece::Domino { graph.line_graph() } else { graph };
        let mut found = vec![solve(Wide, |_| Wide::key(&graph), plenty)];
        for likely in [0, 2, 30] {
            found.push(solve(Hard(Wide, likely), |_| Wide::key(&graph), plenty));
        }
        for level in Level::all() {
            let all = || 0..graph.len();
            found.push(on_lattice::<u64>(*piece, rows, &squares, level));
            found.push(on_lattice::<u128>(*piece, rows + 3, &squares, level));
            found.push(solve(Subsets::<1, 5>::new(&graph, level), |r| r.key(all()), plenty));
            found.push(solve(Subsets::<4, 7>::new(&graph, level), |r| r.key(all()), plenty));
        }
        let plain = game.plain_value(&testing::position(game, &drawn), plenty).unwrap();
        assert!(found.iter().all(|own| plain == u64::from(own.0).into()), "{drawn}: {found:?}");
    }
}

/// A change that raises this count has slowed the search.
#[test]
fn one_thread_solves_cram_5x7_within_its_nodes() {
    let solve = |columns: u32, level| {
        let squares: Vec<_> = (0..5 * columns).map(|at| (at % 5, at / 5)).collect();
        on_lattice::<u64>(Piece::Domino, 5, &squares, level)
    };
    let found = solve(7, Level::best());
    assert!(matches!(found, (1, ..=190_000)), "{found:?}");
    let each: Vec<_> = Level::all().map(|level| solve(6, level)).collect();
    assert!(each.iter().all(|&found| found == (2, each[0].1)), "{each:?}");
}

/// The values are Xinyu Miao's, and that of 3x34 is in OEIS A316632.
#[test]
fn boards_of_two_words_have_their_published_values() {
    let value = |columns: u32, level| {
        let squares: Vec<_> = (0..3 * columns).map(|at| (at % 3, at / 3)).collect();
        on_lattice::<u128>(Piece::Stone, 3, &squares, level)
    };
    let each: Vec<_> = Level::all().map(|level| value(25, level)).collect();
    assert!(each.iter().all(|&found| found == (3, each[0].1)), "{each:?}");
    assert_eq!(value(34, Level::best()).0, 5);
}

#[test]
fn threads_and_a_full_table_change_no_answer() {
    for (threads, memory) in [(1, 16 << 20), (1, 150_000), (3, 250_000), (4, 1 << 30)] {
        let budget = budget(|limits| (limits.threads, limits.memory) = (threads, memory));
        assert_eq!(value_within("cram", "5x6", &budget), Ok(2));
        assert_eq!(value_within("node-kayles", "queens:8", &budget), Ok(3));
        assert_eq!(value_within("node-kayles", "grid:5x6", &budget), Ok(3));
        assert_eq!(budget.free_memory(), memory);
    }
}

/// Cancels once it has heard of so many nodes.
struct Impatient(u64, AtomicU64);

impl Watcher for Impatient {
    fn progress(&self, progress: &Progress<'_>) {
        assert_eq!(progress.unit, "nodes");
        self.1.store(progress.done, Relaxed);
    }

    fn cancelled(&self) -> bool {
        self.1.load(Relaxed) > self.0
    }
}

#[test]
fn an_interrupted_search_resumes_from_its_journal() {
    let journal = Arc::new(MemoryJournal::default());
    let saving = |budget: Budget| budget.saving_to(journal.clone());
    let watched = budget(|limits| limits.threads = 2).watched_by(Arc::new(Impatient(1, 0.into())));
    let error = value_within("cram", "4x9", &saving(watched)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Interrupted);
    assert!(!journal.0.lock().unwrap().is_empty());
    for (name, board, expected) in [("cram", "4x9", 1), ("node-kayles", "queens:7", 2)] {
        assert_eq!(value_within(name, board, &saving(Budget::default())), Ok(expected));
        let idle = budget(|limits| limits.steps = Some(0));
        assert_eq!(value_within(name, board, &saving(idle)), Ok(expected));
    }
}
