//! Graph files, and the games that are played on graphs.
//!
//! This crate is internal: the `grundy` crate re-exports what is public.

mod geography;
mod graph;
mod hackenbush;
mod names;
mod notation;
mod read;
mod tokens;

use grundy_core::Entry;

pub use graph::Graph;
pub use grundy_core::Adjacency;
pub use names::Names;
pub use tokens::TokenGame;

/// The games of this crate.
pub const CATALOGUE: &[Entry] = &[tokens::ENTRY, hackenbush::ENTRY, geography::ENTRY];
