//! `grundy survey`, and its results file.

use std::collections::BTreeMap;
use std::fs;
use std::io::{BufRead, BufReader};

use serde_json::Value;
use tempfile::TempDir;

use crate::support::{assert_fails, command, json, output, run_with};

/// Every release has to open this file of format 1.
const FIXTURE: &str = include_str!("../fixtures/survey-1.jsonl");
/// And this one, with the same results in format 2.
const FIXTURE_2: &str = include_str!("../fixtures/survey-2.jsonl");
const FIXTURE_GAMES: &str = "0.07 0.6 0.F6 subtract:1..1e20";

/// The lines by game, none of which may come twice.
fn by_game(lines: &str) -> BTreeMap<String, Value> {
    let parse = |line| serde_json::from_str::<Value>(line).unwrap();
    let named = |line: Value| (line["game"].as_str().unwrap().to_string(), line);
    let games: BTreeMap<_, _> = lines.lines().map(parse).map(named).collect();
    assert_eq!(games.len(), lines.lines().count(), "{lines}");
    games
}

/// A results file in a folder that lives as long as the first item.
fn file_with(contents: impl AsRef<[u8]>) -> (TempDir, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("results.jsonl");
    fs::write(&path, contents).unwrap();
    (folder, path.display().to_string())
}

fn read(path: &str) -> String {
    fs::read_to_string(path).unwrap()
}

#[test]
fn each_line_is_what_period_says_on_any_number_of_threads() {
    let ran = run_with("survey ?.?? .07 Kayles --max 1500 --threads 3", "");
    assert!(ran.status == 0 && ran.err.starts_with("129 games: "), "{ran:?}");
    let games = by_game(&ran.out);
    assert_eq!(games, by_game(&output("survey ?.?? kayles --max 1500 --threads 1")));
    // Most of these share a table with a cousin.
    for game in ["0.07", "0.40", "0.43", "0.37", "0.60", "0.63", "4.40", "0.44", "kayles"] {
        let mut line = games[game].as_object().unwrap().clone();
        assert_eq!(
            (line.remove("max"), line.remove("format")),
            (Some(1500.into()), Some(2.into()))
        );
        assert!(line.remove("checksum").is_some());
        assert_eq!(Value::from(line), json(&format!("period {game} --max 1500")));
    }
}

#[test]
fn a_file_cut_anywhere_resumes_to_the_same_results() {
    let (_folder, path) = file_with("");
    let survey = format!("survey 0.7? --max 500 --out '{path}'");
    assert_eq!(output(&survey), "");
    let whole = read(&path);
    let line = whole.find('\n').unwrap();
    for cut in
        [1, 5, line - 1, line, line + 1, line + 2].into_iter().chain((0..whole.len()).step_by(97))
    {
        let padding = if cut > line && cut % 2 == 0 { "\0\0\0" } else { "" };
        fs::write(&path, format!("{}{padding}", &whole[..cut])).unwrap();
        output(&survey);
        assert_eq!(by_game(&read(&path)), by_game(&whole), "cut at {cut}");
    }
}

#[test]
fn a_killed_run_keeps_its_results_and_frees_the_file() {
    let (_folder, path) = file_with("");
    let endless = format!("survey 0.07 0.007 --max 1e8 --threads 1 --json --out '{path}'");
    let mut child = command(&endless).spawn().unwrap();
    let mut first = String::new();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut first).unwrap();
    let second = run_with(&format!("survey 0.1 --out '{path}'"), "");
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(second.status == 2 && second.err.contains("another survey"), "{second:?}");
    assert_eq!(read(&path), first);
    let ran = run_with(&format!("survey 0.07 0.007 --max 100 --out '{path}'"), "");
    assert!(ran.err.contains("1 from the file"), "{ran:?}");
    assert_eq!(by_game(&read(&path)).len(), 2);
}

#[test]
fn a_larger_bound_retries_only_the_unsolved_games() {
    // The mark would be lost if the game were computed again.
    let marked = FIXTURE.replace("\"format\"", "\"mark\":1,\"format\"");
    let (_folder, path) = file_with(&marked);
    for max in [1500, 10] {
        output(&format!("survey {FIXTURE_GAMES} --max {max} --out '{path}'"));
        assert_eq!(read(&path), marked);
    }
    output(&format!("survey {FIXTURE_GAMES} --max 1600 --out '{path}'"));
    let games = by_game(&read(&path));
    assert!(games["0.07"]["mark"] == 1 && games["kales"]["mark"] == 1);
    assert!(games["0.6"]["mark"].is_null() && games["0.6"]["computed"] == 1600);
}

#[test]
fn the_fixture_opens_however_it_was_saved_again() {
    let expected = output(&format!("survey {FIXTURE_GAMES} --max 1500 --threads 1"));
    let wide = FIXTURE.encode_utf16().flat_map(u16::to_le_bytes);
    for contents in [
        FIXTURE.into(),
        format!("\u{FEFF}{}", FIXTURE.replace('\n', "\r\n\r\n")).into_bytes(),
        FIXTURE.repeat(2).trim_end().into(),
        [0xFF, 0xFE].into_iter().chain(wide).collect(),
    ] {
        let (_folder, path) = file_with(contents);
        let ran = run_with(&format!("survey {FIXTURE_GAMES} --max 1500 --json --out '{path}'"), "");
        assert!(ran.err.contains("4 from the file"), "{ran:?}");
        assert_eq!((ran.out, read(&path)), (expected.clone(), FIXTURE.into()));
    }
}

#[test]
fn format_2_opens_also_beside_format_1_and_with_its_fields_sorted() {
    let sorted: String = by_game(FIXTURE_2).values().map(|line| format!("{line}\n")).collect();
    let expected = output(&format!("survey {FIXTURE_GAMES} --max 1500 --threads 1"));
    for contents in [FIXTURE_2.into(), sorted, format!("{FIXTURE}{FIXTURE_2}")] {
        let (_folder, path) = file_with(contents);
        let ran = run_with(&format!("survey {FIXTURE_GAMES} --max 1500 --json --out '{path}'"), "");
        assert!(ran.err.contains("4 from the file"), "{ran:?}");
        assert_eq!(ran.out, expected);
    }
}

#[test]
fn no_changed_digit_changes_a_result() {
    for line in FIXTURE_2.lines() {
        let result: grundy::SurveyResult = line.parse().unwrap();
        for (at, old) in line.match_indices(|c: char| c.is_ascii_digit()) {
            for new in ('0'..='9').filter(|&new| !old.contains(new)) {
                let changed = format!("{}{new}{}", &line[..at], &line[at + 1..]).parse();
                assert!(changed.ok().is_none_or(|read| result == read), "{new} at {at} of {line}");
            }
        }
    }
}

#[test]
fn a_file_that_is_no_survey_stays_untouched() {
    for (contents, cause) in [
        ("my notes".into(), "line 1: this is no result"),
        ("{\"game\":\"chess\"}".into(), "no result"),
        (FIXTURE.replace("\"format\":1", "\"format\":4"), "upgrade"),
        (FIXTURE.replace("\"format\":1", "\"format\":2"), "line 1: this result is damaged"),
        (FIXTURE_2.replace("\"period\":43", "\"period\":48"), "line 3: this result is damaged"),
        (FIXTURE.replace("\"period\":43", "\"period\":null"), "line 3: this result is damaged"),
        (format!("{{\"game\":\"0.\n{FIXTURE}"), "line 1"),
    ] {
        let (_folder, path) = file_with(&contents);
        assert_fails(&format!("survey 0.07 --out '{path}'"), 2, cause);
        assert_eq!(read(&path), contents);
    }
    assert_fails("survey 0.07 --out crates", 2, "no ordinary file");
    assert_fails("survey 0.07 --out nowhere/results.jsonl", 2, "no such folder");
}

#[test]
fn a_failure_is_recorded_and_loses_nothing() {
    let (_folder, path) = file_with(FIXTURE);
    let games = "kales 0.F6 subtract:primes subtract:1,3,4";
    for _ in 0..2 {
        let ran = run_with(
            &format!("survey {games} --max 1e6 --memory 50K --threads 2 --out '{path}'"),
            "",
        );
        assert!(
            ran.status == 3 && ran.err.contains("1 proved") && ran.err.contains("3 failed"),
            "{ran:?}"
        );
    }
    let games = by_game(&read(&path));
    assert!(games["kales"]["error"].as_str().unwrap().contains("kayles"));
    assert!(games["subtract:primes"]["error_kind"] == "limit");
    assert!(games["0.F6"]["error_kind"] == "limit" && games["0.F6"]["period"] == 43);
}

#[test]
fn lists_of_games_are_read_as_people_write_them() {
    let list = "\u{FEFF}Game\r\n# solved\r\n0.07, 0.77;.137\r\n\r\n\"subtract:1,3,4\",\r\n kayles # pins\r\n0.1？";
    let ran = run_with("survey --games - --max 200", list);
    assert_eq!((ran.status, by_game(&ran.out).len()), (0, 13), "{ran:?}");
    assert_fails("survey --games -", 2, "no games");
    assert_fails("survey 0.?G", 2, "the family `0.?G`");
    assert_fails("survey 0.????????????", 2, "split it");
}

#[test]
fn a_misere_survey_has_a_file_of_its_own() {
    const FIXTURE_3: &str = include_str!("../fixtures/survey-3.jsonl");
    let survey = "survey 0.77 0.07 --misere --max 200 --steps 2e6 --threads 1";
    let games = by_game(&output(survey));
    assert_eq!((&games["0.77"]["order"], &games["0.77"]["period"]), (&40.into(), &12.into()));
    // A limit has stopped Dawson's Kayles, so a later run tries it again.
    assert!(games["0.07"]["max"].is_null() && games["0.07"]["misere"] == true);

    let (_folder, path) = file_with(FIXTURE_3);
    let ran = run_with(&format!("survey 0.77 0.07 --misere --max 20 --out '{path}'"), "");
    assert!(ran.status == 0 && ran.err.contains("2 from the file"), "{ran:?}");
    assert_fails(
        &format!("survey 0.77 --out '{path}'"),
        2,
        "line 1: this result is of misère play",
    );
    assert_eq!(read(&path), FIXTURE_3);
    let relabelled = FIXTURE_3.replace("\"format\":3", "\"format\":2");
    for (contents, flag, cause) in
        [(FIXTURE, "--misere", "of normal play"), (&relabelled, "", "damaged")]
    {
        let (_folder, path) = file_with(contents);
        assert_fails(&format!("survey 0.77 {flag} --out '{path}'"), 2, cause);
    }
}
