use fastrand::Rng;
use grundy_core::{Budget, Nimber, testing};

use super::{budget, check, game, value, value_within, winning};

/// A drawing in which `free` squares, or a few fewer, are joined. If `mirrored`, it looks the
/// same after a half turn.
fn drawing(rng: &mut Rng, (rows, columns): (usize, usize), free: usize, mirrored: bool) -> String {
    let mut squares = vec![b'#'; rows * columns];
    let (mut row, mut column) = (rng.usize(..rows), rng.usize(..columns));
    for _ in 0..4 * free {
        squares[row * columns + column] = b'.';
        if mirrored {
            squares[(rows - row) * columns - 1 - column] = b'.';
        }
        if squares.iter().filter(|&&square| square == b'.').count() >= free {
            break;
        }
        let step = |at: usize, most: usize, up| {
            if up { at.saturating_sub(1) } else { (at + 1).min(most - 1) }
        };
        match rng.bool() {
            true => row = step(row, rows, rng.bool()),
            false => column = step(column, columns, rng.bool()),
        }
    }
    String::from_utf8(squares.chunks(columns).collect::<Vec<_>>().join(&b'/')).unwrap()
}

#[test]
fn random_boards_match_the_definition() {
    let mut rng = Rng::with_seed(3);
    for (name, prefix) in [
        ("cram", ""),
        ("node-kayles", "grid:"),
        ("node-kayles", "queens:"),
        ("arc-kayles", "queens:"),
    ] {
        let game = game(name);
        for round in 0..120 {
            let size = (rng.usize(1..=6), rng.usize(1..=7));
            let free = if name == "arc-kayles" { 9 } else { 13 };
            check(&game, &format!("{prefix}{}", drawing(&mut rng, size, free, round % 3 == 0)));
        }
    }
}

#[test]
fn whole_boards_and_graphs_match_the_definition() {
    let (cram, kayles) = (game("cram"), game("node-kayles"));
    for (rows, columns) in (1..=16).flat_map(|r| (1..=16 / r).map(move |c| (r, c))) {
        check(&cram, &format!("{rows}x{columns}"));
        check(&kayles, &format!("grid:{rows}x{columns}"));
        check(&kayles, &format!("queens:{rows}x{columns}"));
    }
    for (n, k) in (3..=8).flat_map(|n| (1..n).map(move |k| (n, k))) {
        check(&kayles, &format!("petersen:{n},{k}"));
    }
    check(&kayles, "queens:5");
    check(&kayles, "queens:6");
}

#[test]
fn random_graphs_match_the_definition() {
    let mut rng = Rng::with_seed(4);
    // The larger ones are dense, so that the plain solver can follow into every width of key.
    let small = (0..100).map(|round| (1 + round % 13, 15 + round % 60));
    for (vertices, percent) in small.chain([(70, 85), (135, 96), (260, 99)]) {
        let mut list: String = (0..vertices).map(|v| format!("{v}:\n")).collect();
        for (a, b) in (0..vertices).flat_map(|b| (0..b).map(move |a| (a, b))) {
            if rng.usize(..100) < percent {
                list += &format!("{a}: {b}\n");
            }
        }
        let kayles = testing::open(crate::CATALOGUE, "node-kayles", &[("g.txt", &list)]).unwrap();
        let (graph, budget) = (testing::position(&kayles, "g.txt"), &Budget::default());
        assert_eq!(kayles.value(&graph, budget), kayles.plain_value(&graph, budget), "{list}");
        if vertices < 20 {
            check(&kayles, "g.txt");
        }
    }
}

#[test]
fn arc_kayles_matches_the_definition_and_is_cram_on_a_grid() {
    let (arcs, mut rng) = (game("arc-kayles"), Rng::with_seed(8));
    for (n, k) in (3..=6).flat_map(|n| (1..n).map(move |k| (n, k))) {
        check(&arcs, &format!("petersen:{n},{k}"));
    }
    ["grid:3x4", "grid:1x9", "grid:2x5", "queens:3x4", "queens:1x7"]
        .iter()
        .for_each(|graph| check(&arcs, graph));
    assert_eq!(value("arc-kayles", "grid:5x6"), value("cram", "5x6"));
    assert_eq!(value("arc-kayles", "queens:1x202"), 1);
    assert!(value_within("arc-kayles", "queens:101", &Budget::default()).unwrap_err().is_limit());
    for round in 0..80 {
        let name =
            |v: usize| [format!("{v}"), format!("v {v}"), format!("v-{v}")][round % 3].clone();
        let pairs = (0..2 + round % 10).flat_map(|b| (0..b).map(move |a| (a, b)));
        let edges = pairs.filter(|&pair| pair == (0, 1) || rng.usize(..100) < 15 + round);
        let list: String = edges.map(|(a, b)| format!("{},{}\n", name(a), name(b))).collect();
        let files = [("g.csv", &format!("source,target\n{list}")[..])];
        check(&testing::open(crate::CATALOGUE, "arc-kayles", &files).unwrap(), "g.csv");
    }
}

#[test]
fn published_values_are_found() {
    // Lemoine and Viennot.
    for (board, expected) in [("3x13", 2), ("9x4", 1), ("5x6", 2)] {
        assert_eq!(value("cram", board), expected, "{board}");
    }
    // OEIS A316632, A344227 and A316533.
    let graphs = [("grid:3x13", 2), ("queens:8", 3), ("queens:9", 1), ("petersen:19,2", 0)];
    for (graph, expected) in graphs {
        assert_eq!(value("node-kayles", graph), expected, "{graph}");
    }
}

#[test]
fn strips_follow_the_octal_game() {
    // A domino takes two and may split the row: 0.07.
    let mut values = vec![0u64; 2];
    for n in 2..=400 {
        let options = (0..n - 1).map(|left| (values[left] ^ values[n - 2 - left]).into());
        values.push(grundy_core::mex(options).to_u64().unwrap());
        let count = (0..n - 1).filter(|&left| values[left] == values[n - 2 - left]).count();
        assert_eq!(value("cram", &format!("1x{n}")), values[n], "1x{n}");
        assert_eq!(value("node-kayles", &format!("grid:{}x1", n - 1)), values[n], "1x{n}");
        assert_eq!(winning("cram", &format!("{n}x1")).count, Some(count.into()), "1x{n}");
    }
    assert_eq!(values[64], 4);
    assert_eq!(value("cram", "1x34000000000000064"), 4);
}

#[test]
fn long_thin_boards_are_searched_with_wide_keys() {
    // Below a row that is covered, so that no theorem sees the ladder.
    let ladder = ["#", ".", "."].map(|square| square.repeat(33)).join("/");
    assert_eq!(value("cram", &ladder), 1);
    // A strip with one square beside its middle, against the mex over its options.
    let (cram, budget) = (game("cram"), &Budget::default());
    let spur = testing::position(&cram, &format!("{0}.{0}/{1}", "#".repeat(33), ".".repeat(67)));
    let options = cram.options(&spur, usize::MAX, budget).unwrap().0;
    let values = options.iter().map(|option| cram.value(&option[0], budget).unwrap());
    assert_eq!(game("cram").value(&spur, budget), Ok(grundy_core::mex(values)));
    // Brown and others: a ladder's value is the parity of its length.
    assert_eq!(value("node-kayles", "grid:2x131"), 1);
    let path: String =
        (0..5000).map(|v| format!("{} {}\n", v * 7 % 5001, (v + 1) * 7 % 5001)).collect();
    let kayles = testing::open(crate::CATALOGUE, "node-kayles", &[("p.txt", &path)]).unwrap();
    let own = kayles.value(&testing::position(&kayles, "p.txt"), &Budget::default()).unwrap();
    assert_eq!(own, value("node-kayles", "grid:1x5001").into());
}

#[test]
fn mirror_strategies_hold_at_any_size() {
    assert_eq!(value("cram", "1e18x1e18"), 0);
    assert_eq!(value("node-kayles", "petersen:1000000,2"), 0);
    assert_eq!(winning("cram", "1001x1000").listed, ["cover sf501 sg501"]);
    assert_eq!(winning("node-kayles", "queens:99").listed, ["take ax50"]);
    assert_eq!(winning("cram", "500x500 without:a1,a2").listed, ["cover sf499 sf500"]);
    let (cram, budget) = (game("cram"), Budget::default());
    let board = testing::position(&cram, "8x9");
    assert!(!cram.has_value(&board, &Nimber::ZERO, &budget).unwrap());
}

#[test]
fn hopeless_boards_and_spent_limits_are_refused() {
    for (name, board) in [("cram", "1000001x1000001"), ("node-kayles", "queens:5000")] {
        assert!(value_within(name, board, &Budget::default()).unwrap_err().is_limit());
    }
    let error = value_within("cram", "7x7", &budget(|limits| limits.steps = Some(9000)));
    assert!(error.unwrap_err().to_string().contains("`steps`"));
    let error = value_within("cram", "7x7", &budget(|limits| limits.memory = 1000));
    assert!(error.unwrap_err().to_string().contains("`memory`"));
}
