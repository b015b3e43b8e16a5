//! The graph formats and the games on graphs, against their definitions.

mod formats;
mod geography;
mod hackenbush;
mod tokens;

use std::rc::Rc;

use grundy_core::{AnyGame, testing};

/// The game `name` on a file with these contents.
fn game(name: &str, contents: &str) -> Rc<AnyGame> {
    testing::open(grundy_graph::CATALOGUE, &format!("{name}:g"), &[("g", contents)]).unwrap()
}

fn words(typed: &[&str]) -> Vec<String> {
    typed.iter().map(ToString::to_string).collect()
}

/// A file of `edges` random edges among `vertices` vertices, with loops and repeats unless
/// `acyclic`.
fn random_graph(rng: &mut fastrand::Rng, vertices: usize, edges: usize, acyclic: bool) -> String {
    let mut file: String = (0..vertices).map(|vertex| format!("v{vertex}:\n")).collect();
    for _ in 0..edges {
        let (a, b) = (rng.usize(..vertices), rng.usize(..vertices));
        if !acyclic || a < b {
            file += &format!("v{a} v{b}\n");
        }
    }
    file
}
