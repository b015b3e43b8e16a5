//! Rule files as users write them: right, wrong and at random.

mod errors;
mod fuzz;
mod games;
mod generator;
mod language;
mod library;
mod positions;
mod support;
