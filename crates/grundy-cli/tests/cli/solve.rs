use serde_json::{Value, json};

use crate::support::{self, assert_fails, output, run_with};

#[test]
fn the_json_is_the_promised_one() {
    let answer = support::json("solve nim 13 12 8 --moves 1");
    let moves = [json!({"text": "heap 1: 13 -> 4", "after": ["nim", "4", "12", "8"]})];
    let expected =
        json!({"outcome": "N", "value": 9, "winning_move_count": 3, "winning_moves": moves});
    assert_eq!(answer, expected);
    assert_eq!(support::json("solve nim 2**70")["value"], "1180591620717411303424");
    let bare = support::json("solve nim 5 --moves 0");
    assert_eq!((&bare["winning_move_count"], &bare["winning_moves"]), (&Value::Null, &json!([])));
    let period = support::json("period 0.07");
    for (field, value) in [("period", 34), ("preperiod", 53), ("saltus", 0), ("computed", 175)] {
        assert_eq!(period[field], value, "{field}");
    }
    assert_eq!((&period["game"], &period["status"]), (&json!("0.07"), &json!("proved")));
}

#[test]
fn positions_are_read_as_people_type_them() {
    let clean = output("solve nim 13 12 8");
    for typed in [
        "NIM 13,12,8",
        "Nim 13, 12, 8",
        "ｎｉｍ １３，１２、８",
        "'nim 13 12 8'",
        "nim '[13, 12, 8]'",
        "nim 1.3e1 12 2^3",
    ] {
        assert_eq!(output(&format!("solve {typed}")), clean, "{typed}");
    }
    let utf16: Vec<u8> = "\u{FEFF}13 12\r\n8".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for pasted in ["\u{FEFF}13\r\n\r\n12, 8\r\n".as_bytes(), &utf16] {
        assert_eq!(run_with("solve nim -", pasted).out, clean);
    }
}

#[test]
fn bad_input_exits_with_2_and_names_the_cause() {
    for (arguments, cause) in [
        ("solve nim 2.5", "not a whole number"),
        ("solve nim -3", "negative"),
        ("solve nim 1,000", "ambiguous"),
        ("solve nim", "needs at least one heap"),
        ("solve nim 3 +", "follow `+`"),
        ("solve nim 3 + 4", "name first"),
        ("solve nim 3 kayles 4", "put ` + ` before it"),
        ("solve nim:2 3", "nothing after a colon"),
        ("solve kales 3", "did you mean `kayles`?"),
        ("solve subtract:0,1 3", "0"),
        ("solve subtract: 3", "subtract:"),
        ("solve subtract:5..2 3", "backward"),
        ("solve 0.1G 3", "G"),
        ("solve graph:nowhere.txt a", "no such file"),
        ("solve nim 3 --threads 0", "threads"),
        ("solve nim 3 --memory lots", "512M"),
        ("solve nim -", "standard input is empty"),
        ("table nim 5..2", "backward"),
        ("table nim -2..2", "negative"),
        ("table nim", "needs a range"),
        ("table nim 0..2 0..2 --bfile", "one coordinate"),
        ("period graph:examples/graphs/small.txt", "no period"),
        ("games wombat", "`grundy games` lists them"),
    ] {
        assert_fails(arguments, 2, cause);
    }
}

#[test]
fn a_limit_exits_with_3_and_names_its_flag() {
    assert_fails("solve 0.6 1e18 --max 1000", 3, "--max");
    assert_fails("table subtract:squares 1e9..1e9 --memory 1M --max 1000", 3, "--memory");
}

#[test]
fn control_characters_are_shown_and_not_obeyed() {
    let ran = run_with("solve '\u{1b}[2Jnim' 3", "");
    assert!(ran.err.contains("\\u{1b}[2Jnim") && !ran.err.contains('\u{1b}'), "{ran:?}");
}

#[test]
fn a_batch_answers_each_line_and_names_a_bad_one() {
    let ran = run_with("solve nim --batch - --json", "\u{FEFF}1 2 3\r\n\r\n# a note\r\nx\r\n4\r\n");
    let lines: Vec<Value> =
        ran.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!((lines.len(), ran.status), (3, 2));
    assert_eq!(
        (&lines[0]["value"], &lines[1]["line"], &lines[2]["value"]),
        (&json!(0), &json!(4), &json!(4))
    );
    assert!(ran.err.contains("standard input, line 4: `x` is not a number"), "{}", ran.err);

    let ran = run_with("solve --batch -", "nim 3\rkayles 5 + nim 4");
    let expected =
        "nim 3: N, value 3, 1 winning move (heap 1: 3 -> 0)\nkayles 5 + nim 4: P, value 0\n";
    assert_eq!((ran.out.as_str(), ran.status), (expected, 0));
}

#[test]
fn a_failed_line_of_a_batch_names_its_kind_and_its_limit() {
    let batch = "nim x\ncram 7x7\nsubtract:squares 1e12\n0.6 1e30";
    let ran = run_with("solve --batch - --json --steps 1000 --max 500 --memory 1G", batch);
    let fields = |line| {
        let line: Value = serde_json::from_str(line).unwrap();
        assert!(!line["error"].as_str().unwrap().contains("the option"), "{line}");
        json!([line["kind"], line["limit"]])
    };
    let expected =
        json!([["input", null], ["limit", "steps"], ["limit", "memory"], ["limit", "max"]]);
    assert_eq!(Value::from_iter(ran.out.lines().map(fields)), expected);
}

#[test]
fn completions_offer_commands_flags_and_games() {
    let script = output("completions bash");
    assert!(["solve", "--explain", "dawson-kayles"].iter().all(|word| script.contains(word)));
}
