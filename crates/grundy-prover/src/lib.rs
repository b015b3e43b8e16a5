//! Proves what a game's values or losing positions are, for all positions at once.
//!
//! This crate is internal: the `grundy` crate has the public interface.
//!
//! # Why a proof can be trusted
//!
//! 1. The rules come as a [`Translation`](grundy_core::logic::Translation), which is exact
//!    wherever it does not report a failure. `rules` compares it with the interpreter first.
//! 2. A `system` is a set of positions on which no failure is possible, which no move leaves but
//!    for a position without moves, and on which every move lowers a rank (`termination`).
//! 3. There the values are the only function that is the mex of its values at the options, by
//!    induction on the rank. `induction` shows that a candidate is such a function.
//! 4. Each of these conditions is a sentence of arithmetic. `decide` turns it into a finite
//!    automaton by equivalences alone, and the sentence is true if no counterexample is accepted.
//!
//! So nothing depends on where a candidate comes from: a `claim`, or a guess of `learn`. The
//! `theorems` and `division` have steps of their own, which they state. Whatever is not understood
//! or takes too much work ends in an error of the kind limit, whose message says why.

mod automaton;
mod census;
mod claim;
mod decide;
mod dfao;
mod division;
mod induction;
mod learn;
mod lists;
mod numeration;
mod prover;
mod recursion;
mod rules;
mod runs;
mod solution;
mod system;
mod termination;
mod theorems;
mod wording;

pub use census::{Census, census};
pub use claim::{Claim, Proof, Refutation, Verdict};
pub use dfao::Dfao;
pub use lists::{ShortLists, short_lists};
pub use numeration::Numeration;
pub use prover::{Effort, Prover};
pub use rules::numbers;
pub use solution::Solution;
pub use theorems::{Shape, Theorem};
pub use wording::extreme;
