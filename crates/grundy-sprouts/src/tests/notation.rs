use fastrand::Rng;
use grundy_core::{Budget, Position};

use super::{game, lines, position, random_game};
use crate::canonical::SmallRegions;
use crate::notation::{parse, written};
use crate::sheet::{self, Sheet};

#[test]
fn a_number_is_so_many_spots_and_anything_else_a_position() {
    for (typed, word) in [
        ("3", "0*3"),
        ("1", "0*1"),
        ("0", "0"),
        ("0.0.0", "0*3"),
        ("22.", "22."),
        ("22+22", "22+22"),
        ("1x1x.QZ|ZQ", "1a1a.AB|BA"),
        ("０＊２．ＡＢ｜１ＡＢ", "0*2.AB|1AB"),
        ("1aa.A|A", "12.2"),
    ] {
        assert_eq!(position(typed).text(0), word);
    }
}

#[test]
fn a_malformed_position_is_refused_at_its_place() {
    for (typed, place, cause) in [
        ("0*2.AB|1A", 6, "`B` stands only once in its land"),
        ("1a1.a", 2, "`a` stands only once on its boundary"),
        ("1a2a1a", 6, "a third time"),
        ("A1A|22", 3, "twice in one region"),
        ("a1b1a1b", 5, "cross"),
        ("10.2", 2, "a boundary of its own"),
        ("0*", 2, "a number has to follow"),
        ("0..1", 3, "no spot before"),
        ("0.3", 3, "is no spot"),
        ("0.1|", 5, "a spot is missing"),
        ("1A+1A", 2, "only once in its land"),
        ("0+A.B|A.B", 3, "cannot be drawn"),
        ("ABCD|ACBD", 1, "cannot be drawn"),
        ("ABC|DEF|GHI|ADG|BEH|CFI", 1, "cannot be drawn"),
    ] {
        let error = parse(typed).unwrap_err().to_string();
        assert!(error.contains(&format!("character {place}:")) && error.contains(cause), "{error}");
    }
    assert!(
        ["121", "1e30", "0*99999999999999999999999"]
            .iter()
            .all(|it| parse(it).unwrap_err().is_limit())
    );
    assert!(parse("-1").is_err());
}

#[test]
fn any_text_is_read_or_refused() {
    let (mut rng, game, mut read) = (Rng::with_seed(1), game(), 0);
    for _ in 0..20_000 {
        let typed: String = (0..rng.usize(..12))
            .filter_map(|_| rng.choice(b"01122aabABAB..||+*'"))
            .map(|&it| char::from(it))
            .collect();
        if let Ok(map) = parse(&typed) {
            read += 1;
            assert_eq!(written(&parse(&written(&map)).unwrap()), written(&map), "{typed}");
            game.options(&position(&typed), 3, &Budget::default()).unwrap();
        }
    }
    assert!(read > 500, "{read}");
}

#[test]
fn every_position_of_a_long_game_reads_back() {
    let mut rng = Rng::with_seed(2);
    let positions: Vec<Position> =
        [9, 9, 9, 12, 30].into_iter().flat_map(|spots| random_game(spots, &mut rng)).collect();
    for position in &positions {
        assert_eq!(written(&parse(position.text(0)).unwrap()), position.text(0));
        let lands = sheet::keys(std::slice::from_ref(position), SmallRegions::AsDrawn);
        assert!(sheet::are_alike(
            &lands,
            &sheet::keys(&sheet::positions(&lands), SmallRegions::AsDrawn)
        ));
    }
    let many = Vec::from_iter(('A'..='Z').map(String::from).chain(["A'".into()]));
    let word = format!("{}|{}", many.concat(), many.concat());
    assert_eq!(position(&word).text(0), word);
}

#[test]
fn a_line_is_read_from_its_own_words() {
    let (game, mut rng) = (game(), Rng::with_seed(3));
    for from in (0..12).flat_map(|_| random_game(5, &mut rng)) {
        let sheet = Sheet::of(&from);
        for line in lines(&sheet.map) {
            let to = [sheet.after(&line)];
            let words = game.describe(&from, &to);
            let read = game.rules().read_move(&from, &words);
            let read =
                read.unwrap_or_else(|error| panic!("{} {words}: {error}", from.text(0))).unwrap();
            let [a, b] = [&to[..], &read].map(|to| sheet::keys(to, SmallRegions::AsDrawn));
            assert_eq!(a, b, "{} {words}", from.text(0));
            assert_eq!(game.describe(&from, &read), words);
        }
    }
}

#[test]
fn spots_keep_their_numbers_and_a_wrong_line_says_why() {
    let game = game();
    let play = |from: &Position, typed: &str| {
        game.rules().read_move(from, typed).map(|to| to.unwrap().remove(0))
    };
    let first = play(&position("5"), "1(6)1[2,3]").unwrap();
    assert_eq!(
        game.rules().draw(&first).unwrap(),
        "Region 1: 4 5 (1 6)\nRegion 2: 2 3 (1 6)\nRoom for 3 lines at 2..5; 1 line at 1 6"
    );
    let second = play(&first, "2-6").unwrap();
    assert_eq!(game.describe(&first, std::slice::from_ref(&second)), "join 6 to 2, new spot 7");
    for (from, typed, cause) in [
        (&first, "join 2 to 4", "share no region"),
        (&first, "loop at 6", "room for two lines"),
        (&first, "1 to 9", "spot 9 does not exist"),
        (&first, "1 6 around 2 4", "parts the others"),
        (&first, "1 2 3", "two ends"),
        (&first, "join one to two", "`one` is not understood"),
        (&second, "6 to 3", "spot 6 has no room"),
        (&position("0.12AB|1AB"), "2 to 4", "several ways"),
    ] {
        let error = play(from, typed).unwrap_err().to_string();
        assert!(error.contains(cause), "{typed}: {error}");
    }
}
