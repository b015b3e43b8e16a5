//! Tables of Grundy values for octal games and Grundy's game.
//!
//! An [`OctalTable`] looks at its own values from time to time (`plan`), and goes on by the
//! cheapest of three exact methods: `periodic`, `sparse` or `dense`, which may have a cutoff. An
//! [`OctalWindow`] carries a sparse table on in constant memory.
//!
//! This crate is internal: the `grundy` crate re-exports what is public.

mod cells;
mod dense;
mod periodic;
mod plan;
mod rules;
mod simd;
mod sparse;
mod table;
#[cfg(test)]
mod tests;
mod threads;
mod window;

pub use cells::{Cells, Store};
pub use rules::OctalRules;
pub use table::OctalTable;
pub use window::{OctalWindow, RareHeap, Splits, Standing};
