//! The flags and JSON of the first release. Later ones may add to them, and change nothing.

use serde_json::Value;

use crate::support::{output, run_with};

const LIMITS: &str = "--threads 1 --memory 1G --max 1e4 --steps 1e6";
const ENDINGS: &str = "--misere --misère --draws --every --header";

/// Each command with its own flags, and whether it takes an ending.
const FLAGS: [(&str, &str, bool); 9] = [
    ("solve", "--explain --json --moves 1 --outcome-only --outcome --batch F --checkpoint F", true),
    ("table", "--csv --json --bfile --outcome-only --outcome --checkpoint F", true),
    ("period", "--json --checkpoint F", true),
    ("pattern", "--emit python --emit py --emit cpp --emit c++ --at 1 --json", true),
    ("check", "--value n --losing n --json", true),
    ("play", "--first me --first human --first computer --first grundy --second", true),
    (
        "plot",
        "-o F --output F --out F --format svg --format png --format dot --game-graph --outcome-only --outcome",
        true,
    ),
    ("survey", "--games F --out F --json", false),
    ("judge", "", false),
];

#[test]
fn every_flag_is_still_taken() {
    for (command, own, has_endings) in FLAGS {
        let flags = format!(" {own} {LIMITS} {}", if has_endings { ENDINGS } else { "" });
        for flag in flags.split(" -").skip(1) {
            // A flag or a value that is not known is refused before the help is reached.
            output(&format!("{command} -{flag} --help"));
        }
    }
    assert_eq!(run_with("solve --unknown --help", "").status, 2);
    assert!(output("--version").starts_with("grundy "));
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        assert!(output(&format!("completions {shell}")).contains("solve"));
    }
}

/// Whether `now` has every field of `then`. In the fixture, `"*"` stands for any wording or version,
/// and a last item `"..."` for the rest of a list.
fn keeps(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => {
            then.iter().all(|(name, then)| now.get(name).is_some_and(|now| keeps(now, then)))
        }
        (Value::Array(now), Value::Array(then)) => {
            let start = then.strip_suffix(&["...".into()]);
            start.map_or(now.len() == then.len(), |start| now.len() >= start.len())
                && now.iter().zip(start.unwrap_or(then)).all(|(now, then)| keeps(now, then))
        }
        _ => now == then || then == "*" && !now.is_null(),
    }
}

#[test]
fn every_json_field_keeps_its_name_and_value() {
    for line in include_str!("../fixtures/released-1.jsonl").lines() {
        let (arguments, input, status, then): (String, String, i32, Value) =
            serde_json::from_str(line).unwrap();
        let ran = run_with(&format!("{arguments} --json"), input);
        let now = serde_json::from_str(&ran.out).unwrap();
        assert!(ran.status == status && keeps(&now, &then), "grundy {arguments}: {ran:?}");
    }
}
