//! The one reader of graph files. `docs/graphs.md` states the grammar.
//!
//! A line with two meanings is refused, or read with a note. Both say how to get the other.

mod builder;
mod dot;
mod foreign;
mod heading;
mod json;
mod line;
mod list;
mod rows;
mod spelling;
mod table;

use grundy_core::{Budget, Error, GraphFormat, Result, text};
use unicode_normalization::UnicodeNormalization;

use crate::Graph;
use builder::Builder;
pub(crate) use foreign::check_ending;
use list::List;

pub(crate) fn graph(
    contents: &str,
    header: bool,
    format: Option<GraphFormat>,
    budget: &Budget,
) -> Result<Graph> {
    let contents = unfenced(contents);
    // The formats of lists leave DOT and JSON as they are, for a sum of games on several files.
    let is = |named, begins: fn(&str) -> bool| match format {
        Some(GraphFormat::Json | GraphFormat::Dot | GraphFormat::Csv) => format == Some(named),
        _ => begins(contents),
    };
    let list =
        |contents: &str| List { contents, start: 0, format, separator: None, budget }.read(header);
    let mut graph = if is(GraphFormat::Json, json::begins) {
        json::read(contents, format, budget)?
    } else if is(GraphFormat::Dot, dot::begins) {
        dot::read(contents, budget)?
    } else if format.is_some() {
        list(contents)?
    } else {
        foreign::check_contents(contents)?;
        let mut graph = list(contents)?;
        if spelling::mixes_accents(&graph.names) {
            drop(graph);
            let _memory = budget.reserve("the graph's file", 3 * contents.len() as u64)?;
            graph = list(&contents.nfc().collect::<String>())?;
        }
        spelling::check_numbers(&graph.names)?;
        graph.notes.extend(spelling::twins(&graph.names, budget)?);
        graph
    };
    if graph.names.is_empty() {
        return Err(Error::input("the graph has no vertices; write one edge a line, as in `a b`"));
    }
    graph.sort_numerals(budget)?;
    Ok(graph)
}

/// The text inside a Markdown code block, on the same lines.
fn unfenced(contents: &str) -> &str {
    let inside = contents.strip_prefix("```").and_then(|rest| rest.trim_end().strip_suffix("```"));
    inside.and_then(|inside| Some(&inside[inside.find('\n')?..])).unwrap_or(contents)
}

/// Where `part`, a slice of `contents`, begins.
fn offset(contents: &str, part: &str) -> usize {
    part.as_ptr().addr() - contents.as_ptr().addr()
}

/// An input error on the line that holds byte `offset`.
fn error_at(contents: &str, offset: usize, message: impl Into<String>) -> Error {
    let line = 1 + contents.bytes().take(offset).filter(|&byte| byte == b'\n').count();
    Error::input(message).at(format_args!("line {line}"))
}

/// An input error that quotes `part`, a slice of `contents`, and goes on with `message`.
fn refusal(contents: &str, part: &str, message: &str) -> Error {
    error_at(contents, offset(contents, part), format!("{} {message}", text::quoted(part)))
}

/// Adds a note in the form of a [`refusal`], unless an earlier part has the same one.
fn note(graph: &mut Graph, contents: &str, part: &str, message: &str) {
    if !graph.notes.iter().any(|note| note.ends_with(message)) {
        graph.notes.push(refusal(contents, part, message).to_string());
    }
}
