//! Formats that are not read, so that none of them passes for a list.

use grundy_core::{Error, Result};
use rustc_hash::FxHashMap;

use super::{doubt, line};
use crate::names::numeral;

/// The endings of files whose contents may not tell their format, or are no text.
const ENDINGS: &[(&str, &str)] = &[
    ("yaml yml", "YAML"),
    ("mmd mermaid", "Mermaid"),
    ("metis chaco", "METIS"),
    ("tgf", "TGF"),
    ("lgl", "LGL"),
    ("sif", "SIF"),
    ("mtx", "Matrix Market"),
    ("toml", "TOML"),
    ("g6 graph6", GRAPH6),
    ("s6", "sparse6"),
    ("d6", "digraph6"),
    ("xlsx xlsm xlsb xls ods numbers", "a spreadsheet"),
    ("zip gz tgz bz2 xz zst 7z rar tar graphmlz", "an archive"),
    ("parquet feather pkl pickle gpickle npy npz h5 mat rds sqlite", "binary data"),
    ("pdf doc docx odt", "a document"),
    ("png jpg jpeg svg", "a picture"),
];

const GRAPH6: &str = "graph6, which only node-kayles and arc-kayles read";

/// How their first lines begin, in lower case.
const BEGINNINGS: &[(&str, &str)] = &[
    ("<!doctype html|<html", "a web page"),
    ("<?xml|<!doctype|<!--|<graphml|<gexf|<gxl|<svg", "XML"),
    ("graph [|graph[|graph\n[|creator \"", "GML"),
    ("*vertices|*network", "Pajek"),
    ("%%matrixmarket", "Matrix Market"),
    ("%yaml|---\n", "YAML"),
    ("```mermaid|%%{init|statediagram", "Mermaid"),
    ("@startuml", "PlantUML"),
    ("leda.graph", "LEDA"),
    ("dl n=|dl n =|dl\nn=", "UCINET's DL"),
    ("nodedef>", "GDF"),
    ("(tlp", "Tulip"),
    (">>graph6<<", GRAPH6),
    (">>sparse6<<", "sparse6"),
    (">>digraph6<<", "digraph6"),
    ("{\\rtf", "rich text"),
    ("%pdf-", "a document"),
];

/// So much of a file is looked at.
const HEAD: usize = 1 << 16;

pub(super) fn refusal(format: &str) -> Error {
    doubt::FOREIGN.of(&format!("this is {format}"))
}

pub(crate) fn check_ending(path: &str) -> Result<()> {
    let ending = path.rsplit_once('.').map_or("", |(_, ending)| ending).to_lowercase();
    let found = ENDINGS.iter().find(|(endings, _)| endings.split(' ').any(|end| end == ending));
    found.map_or(Ok(()), |(_, format)| Err(refusal(format)))
}

pub(super) fn check_contents(contents: &str) -> Result<()> {
    let head = contents[..contents.floor_char_boundary(HEAD)].trim_start();
    format_of(head).map_or(Ok(()), |format| Err(refusal(format)))
}

fn format_of(head: &str) -> Option<&'static str> {
    let lines: Vec<&str> = line::filled(head).collect();
    let lower = head.to_lowercase();
    let body = line::filled(&lower).take(2).collect::<Vec<_>>().join("\n");
    let begins = |start: &str| lower.starts_with(start) || body.starts_with(start);
    if let Some((_, format)) = BEGINNINGS.iter().find(|(starts, _)| starts.split('|').any(begins)) {
        let dialect = [("<graphml", "GraphML"), ("<gexf", "GEXF")];
        return Some(dialect.iter().find(|(tag, _)| lower.contains(tag)).map_or(format, |d| d.1));
    }
    let rows: Vec<Vec<&str>> = lines.iter().map(|l| l.split_whitespace().collect()).collect();
    let first = rows.first()?;
    let direction = |word: &str| {
        ["TD", "TB", "BT", "LR", "RL"].iter().any(|d| word.split(';').next() == Some(d))
    };
    let problem = |row: &Vec<&str>| matches!(row[..], ["p", kind, n, m] if kind.len() > 1 && numeral(kind).is_none() && numeral(n).and(numeral(m)).is_some());
    let rule = |line: &&str| {
        line.contains("---") && line.contains('|') && line.chars().all(|c| "|-: ".contains(c))
    };
    Some(match first[..] {
        ["graph" | "flowchart", word, ..] if direction(word) => "Mermaid",
        ["graph" | "flowchart"] if head.contains("-->") => "Mermaid",
        [code] if is_graph6(code) => GRAPH6,
        [code] if code.strip_prefix(':').is_some_and(is_coded) => "sparse6",
        [code] if code.strip_prefix('&').is_some_and(is_coded) => "digraph6",
        ["c" | "p", ..] if rows.iter().any(problem) => "DIMACS",
        _ if lines.iter().any(rule) => "a Markdown table",
        _ if is_yaml(head) => "YAML",
        _ if is_tgf(head) => "TGF",
        _ if is_metis(&rows) => "METIS",
        _ => return None,
    })
}

fn is_coded(code: &str) -> bool {
    !code.is_empty() && code.bytes().all(|byte| (63..=126).contains(&byte))
}

/// Its first character is the number of vertices, and each of the others has six pairs of them.
fn is_graph6(code: &str) -> bool {
    let vertices = || usize::from(code.as_bytes()[0] - 63);
    let length = || 1 + (vertices() * vertices().saturating_sub(1) / 2).div_ceil(6);
    is_coded(code) && (vertices() == 63 || (code.len() > 1 && code.len() == length()))
}

/// An item of a sequence, or a block that is indented under `key:`.
fn is_yaml(head: &str) -> bool {
    let lines = || head.lines().filter(|text| line::filled(text).next().is_some());
    let indent = |text: &str| text.len() - text.trim_start().len();
    let opens =
        |(key, next): (&str, _)| key.trim_end().ends_with(':') && indent(next) > indent(key);
    lines().any(|text| text.trim_start().starts_with("- "))
        || lines().zip(lines().skip(1)).any(opens)
}

/// Vertices with their labels, a lone `#`, and edges between just those vertices.
fn is_tgf(head: &str) -> bool {
    let Some((above, below)) = head.split_once("\n#\n") else { return false };
    let pair = |text| str::split_once(text, [' ', '\t']).unwrap_or((text, ""));
    let labels: FxHashMap<&str, &str> = line::filled(above).map(pair).collect();
    let declared = |(from, rest)| [from, pair(rest).0].iter().all(|end| labels.contains_key(end));
    let mut edges = line::filled(below).map(pair).take(100).peekable();
    edges.peek().is_some()
        && edges.all(declared)
        && labels.iter().all(|(id, label)| id == label || !labels.contains_key(label))
}

/// `n m`, and then the neighbours of each vertex, so that each edge is listed at both its ends.
fn is_metis(rows: &[Vec<&str>]) -> bool {
    let [counts, lists @ ..] = rows else { return false };
    let ends = lists.concat();
    *counts == [lists.len(), ends.len() / 2].map(|count| count.to_string())
        && ends.iter().all(|end| numeral(end).is_some())
        && lists.iter().filter(|list| list.len() != 2).count() > 1
}
