//! Sprouts in sums, in play and with checkpoints.

use crate::support::{assert_fails, json, output, run_with};

#[test]
fn each_winning_move_leaves_a_lost_position() {
    for question in [
        "sprouts 5",
        "sprouts 4 + sprouts 0*2.1a1a + nim 1",
        "sprouts 5 --misere",
        "sprouts 4 + nim 3 1 --misere",
    ] {
        let (found, flag) = (json(&format!("solve {question}")), question.split_once(" --"));
        assert_eq!(found["winning_move_count"], found["winning_moves"].as_array().unwrap().len());
        assert_ne!(found["winning_move_count"], 0, "{question}");
        for turn in found["winning_moves"].as_array().unwrap() {
            let words = turn["after"]
                .as_array()
                .unwrap()
                .iter()
                .map(|word| format!("'{}'", word.as_str().unwrap()));
            let flag = flag.map_or("", |_| "--misere");
            let after = json(&format!("solve {} {flag}", Vec::from_iter(words).join(" ")));
            assert_eq!(after["outcome"], "P", "{question}: {turn}");
        }
    }
}

#[test]
fn its_own_misere_search_agrees_with_the_general_one() {
    // A subtraction game is left to the general method, and these heaps play as those of Nim.
    for heap in 0..4 {
        let [own, general] = ["nim", "subtract:1..9"]
            .map(|game| json(&format!("solve sprouts 0*2.1a1a --misere + {game} {heap}")));
        assert!(["outcome", "winning_move_count"].iter().all(|name| own[name] == general[name]));
    }
}

#[test]
fn the_computer_wins_a_won_game_against_the_first_listed_moves() {
    for misere in [false, true] {
        let mut options = grundy::Options::default();
        options.misere = misere;
        let context = grundy::Context::new(options).unwrap();
        let mut game = context.play(&["sprouts", "5"]).unwrap();
        while game.winner().unwrap().is_none() {
            let played = match game.to_move() {
                grundy::Player::First => game.play_best(),
                grundy::Player::Second => game.play(&game.moves(1).unwrap().0[0]),
            };
            assert!(played.unwrap().ends_with(&format!("new spot {}", 5 + game.moves_made())));
        }
        assert_eq!(game.winner(), Ok(Some(grundy::Player::First)));
    }
}

#[test]
fn a_checkpoint_serves_both_plays() {
    let folder = tempfile::tempdir().unwrap();
    let [fresh, old] = ["fresh", "old"].map(|name| folder.path().join(name));
    std::fs::write(&old, include_bytes!("../fixtures/checkpoint-1-sprouts.ckpt")).unwrap();
    for (play, outcome) in [("7", "P"), ("8 --misere", "P")] {
        let question = format!("solve sprouts {play} --moves 0 --checkpoint");
        output(&format!("{question} '{}'", fresh.display()));
        for file in [&fresh, &old] {
            let ran = run_with(&format!("{question} '{}' --steps 10", file.display()), "");
            assert!(ran.out.starts_with(outcome) && ran.err.contains("resuming"), "{ran:?}");
        }
    }
}

#[test]
fn bad_positions_and_vast_ones_are_refused() {
    assert_fails("solve sprouts 1a1", 2, "character 2");
    assert_fails("solve sprouts 3 4", 2, "one word");
    assert_fails("solve sprouts 1000", 3, "120 lone spots");
    assert_fails("solve sprouts 100 --steps 1e5", 3, "--steps");
}
