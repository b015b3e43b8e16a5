use std::fs;

use serde_json::{Value, json};
use tempfile::NamedTempFile;

use crate::support::{assert_fails, json, output, run_with};

fn file_with(contents: impl AsRef<[u8]>) -> (NamedTempFile, String) {
    let file = NamedTempFile::new().unwrap();
    fs::write(&file, contents).unwrap();
    let path = file.path().display().to_string();
    (file, path)
}

fn names(game: &str) -> Value {
    let table = json(&format!("table {game}"));
    table["rows"].as_array().unwrap().iter().map(|row| row["position"][0].clone()).collect()
}

#[test]
fn every_game_on_a_file_gives_its_note_once_and_obeys_the_format() {
    let (_file, path) = file_with("3 2\n2 1\n3 1\n");
    for game in ["graph:FILE 3", "hackenbush:FILE 1", "geography:FILE 1", "node-kayles FILE"] {
        let question = format!("solve {} --json", game.replace("FILE", &path));
        let [noted, contest, edges] = ["", "--graph-format contest", "--graph-format edges"]
            .map(|flag| run_with(&format!("{question} {flag}"), ""));
        assert!(noted.err.starts_with(&format!("note: {path}: line 1: `3 2`")), "{noted:?}");
        assert_eq!(noted.err.lines().count(), 1, "{noted:?}");
        assert_eq!((&*contest.err, &*edges.err), ("", ""));
        assert_eq!(noted.out, contest.out);
        assert_ne!(noted.out, edges.out);
    }
    assert_fails(&format!("table graph:{path} --graph-format gml"), 2, "edges, adjacency");
}

#[test]
fn names_stay_exact_in_json_and_through_dot() {
    let exact =
        json!(["-x", "+", "cut:a", "", "\"q\"", "a\\b", "c\\", "d\\\"", "\u{1b}[2J\n", "<e\\\\"]);
    let nodes: Value = exact.as_array().unwrap().iter().map(|id| json!({"id": id})).collect();
    let (_file, path) = file_with(json!({"nodes": nodes, "links": [["-x", "+"]]}).to_string());
    for game in ["graph", "hackenbush", "geography"] {
        assert_eq!(names(&format!("{game}:{path}")), exact);
        let (_file, dot) = file_with(output(&format!("plot {game}:{path} -o - --format dot")));
        assert_eq!(names(&format!("{game}:{dot}")), exact);
    }
    assert!(output(&format!("plot graph:{path} -o -")).contains(">-x<"));
    let solution = json(&format!("solve graph:{path} '\"-x\"'"));
    assert_eq!(solution["winning_moves"][0]["text"], "token 1: -x -> +");
    assert_eq!(solution["winning_moves"][0]["after"][1], "\"+\"");
}

#[test]
fn a_file_that_is_no_text_or_too_large_is_refused() {
    let (_file, path) = file_with(b"a\0 \0b\0\n\0");
    assert_fails(&format!("table graph:{path}"), 2, "byte order mark");
    assert_fails("solve node-kayles edges.xlsx", 2, "spreadsheet");
    let (_file, path) = file_with((0..50_000).map(|v| format!("a{v} b{v}\n")).collect::<String>());
    assert_fails(&format!("solve graph:{path} a0 --memory 2M"), 3, "--memory");
}
