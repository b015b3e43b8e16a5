//! `grundy quotient`, and the other commands on what it proves.

use serde_json::json;

use crate::support::{assert_fails, json, output, run_with};

/// The figures are Plambeck and Siegel's.
#[test]
fn kayles_has_its_published_quotient() {
    let found = json("quotient kayles");
    let fields = ["status", "order", "p_portion", "period", "preperiod", "computed"];
    assert_eq!(json!(fields.map(|name| &found[name])), json!(["proved", 40, 9, 12, 71, 167]));
    let heaps = found["generators"].as_array().unwrap().iter().map(|it| &it["heap"]);
    assert_eq!(json!(Vec::from_iter(heaps)), json!([1, 2, 5, 9, 12, 25, 27]));
    assert_eq!(found["growth"][6], json!({"heap": 27, "order": 40, "p_portion": 9}));
    assert_eq!((&found["map"][3], &found["relations"][0]), (&json!("ab"), &json!(["a^2", "1"])));

    let short = json("quotient kayles --max 166");
    assert_eq!(json!(fields.map(|name| &short[name])), json!(["partial", 40, 9, null, null, 166]));
    assert_eq!(json("period kayles --misere --max 166")["status"], "observed");
}

#[test]
fn a_rule_file_has_the_quotient_of_its_moves() {
    let [file, code] = ["examples/rules/paper_strip.py", "0.07"]
        .map(|game| json(&format!("quotient {game} --max 26")));
    assert!(["order", "relations", "map"].iter().all(|name| file[name] == code[name]));
    assert_eq!(json("quotient examples/rules/half.py --max 8")["order"], 10);
}

#[test]
fn a_rule_file_that_is_a_solved_game_is_answered_at_any_size() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("pins.py");
    let rules = "def moves(n):\n    for k in (1, 2):\n        for a in range(n - k + 1):\n            yield split(a, n - k - a)\n";
    std::fs::write(&path, rules).unwrap();
    let game = format!("'{}'", path.display());
    assert_eq!(json(&format!("quotient {game}"))["status"], "proved");
    let [file, kayles] =
        [&game[..], "kayles"].map(|game| json(&format!("solve {game} 1e20 1000003 --misere")));
    assert!(["outcome", "winning_move_count"].iter().all(|name| file[name] == kayles[name]));
}

#[test]
fn a_limit_leaves_a_partial_quotient_and_other_games_have_none() {
    let found = json("quotient nim --steps 1e4");
    assert!(found["status"] == "partial" && found["stopped"].as_str().unwrap().contains("--steps"));
    assert_fails("quotient wythoff", 2, "not a game on one heap");
    assert_fails("period kayles --misere --draws", 2, "normal and misère play only");
}

#[test]
fn tables_and_play_reach_huge_heaps() {
    // Sibert and Conway: the only single rows that lose are 1, 4, 9, 12 and 20.
    let table = output("table kayles 1e15..1000000000000023 --misere --csv");
    assert_eq!(table.matches(",N").count(), 24);
    let ran = run_with("play kayles 1e30 1e30 --misere --second", "take 1 from heap 1\nquit\n");
    assert_eq!(ran.out.matches("I play").count(), 2, "{ran:?}");
}
