//! Finds a formula for a game's values or losing positions, checks a user's own, and prints
//! formulas as text, Python and C++.
//!
//! A `sweep` fills a table. Each `family`, and the `search` over expressions, proposes formulas
//! from its first part. The `judge` tries them on the rest, on far samples, and on the
//! `suspects`: the positions at which they are most likely to fail.
//!
//! This crate is internal: the `grundy` crate has the public interface.

mod allowance;
mod check;
mod emit;
mod family;
mod find;
mod finding;
mod formula;
mod judge;
mod proof;
mod search;
mod settings;
mod suspects;
mod sweep;
mod table;

pub use check::{Checked, Counterexample, Guess, Guessed, check};
pub use find::find;
pub use finding::{Finding, Found, Hints};
pub use formula::Cycle;
pub use sweep::{Arity, Subject, grouped};
