//! Any bytes are a graph or a refusal, within the limit on memory. A graph written out as CSV
//! with every name in quotes reads back the same.

#![no_main]

use grundy_core::GraphFormat::{Adjacency, Contest, Csv, Dot, Edges, Json};
use grundy_core::{Budget, Limits, text};
use grundy_graph::Graph;

const MEMORY: u64 = 1 << 20;

fn edges(graph: &Graph) -> Vec<[&str; 2]> {
    graph.edges.iter().map(|edge| edge.map(|end| graph.names.get(end))).collect()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // The last byte picks the flags, and a line end picks none, so that any file is a seed.
    let Some((&flags, bytes)) = bytes.split_last() else { return };
    let format = [Edges, Adjacency, Contest, Csv, Dot, Json].get(usize::from(flags & 15)).copied();
    let Ok(contents) = text::decode(bytes.to_vec()) else { return };
    let mut limits = Limits::default();
    limits.memory = MEMORY;
    let budget = Budget::new(limits);
    match Graph::read(&contents, flags & 16 != 0, format, &budget) {
        Ok(graph) => check(&graph, &budget),
        Err(error) => assert_printable(&error.to_string()),
    }
    assert_eq!(budget.free_memory(), MEMORY);
});

fn assert_printable(message: &str) {
    assert_eq!(text::printable(message), message);
}

fn check(graph: &Graph, budget: &Budget) {
    graph.notes.iter().for_each(|note| assert_printable(&note.to_string()));
    assert!((0..).zip(graph.names.iter()).all(|(at, name)| graph.names.find(name) == Some(at)));
    _ = graph.successors(budget);
    // CSV has no way to write an empty name, nor an edge that repeats its heading.
    if graph.edges.is_empty() || ["", "Source?"].iter().any(|n| graph.names.find(n).is_some()) {
        return;
    }
    let mut table = String::from("Source?,target\n");
    for [from, to] in edges(graph).into_iter().map(|ends| ends.map(|n| n.replace('"', "\"\""))) {
        table += &format!("\"{from}\",\"{to}\"\n");
    }
    let again = Graph::read(&table, true, Some(Csv), &Budget::default()).unwrap();
    assert_eq!(edges(&again), edges(graph));
}
