//! Nimbers, the game trait, sums and the plain solver.
//!
//! This crate is internal: the `grundy` crate re-exports what is public.

mod analyst;
mod budget;
pub mod cpu;
mod effort;
mod ending;
mod entry;
mod error;
pub mod figure;
mod game;
mod journal;
pub mod limits;
mod listing;
pub mod memory;
mod nimber;
mod normal;
pub mod number;
mod period;
mod position;
mod product;
pub mod repeat;
mod ruleset;
mod solver;
mod sum;
pub mod testing;
pub mod text;

pub use analyst::Analyst;
pub use budget::{Budget, Limits, Progress, Reservation, Steps, Watcher, format_size};
pub use dashu_int::{IBig, UBig};
pub use effort::{Retries, STEP_WORK};
pub use ending::{Ask, Ending, Fact, Outcome, Verdict};
pub use entry::{Entry, Files, GraphFormat, Request};
pub use error::{Error, ErrorKind, Result, within_reach};
pub use game::{Flow, Game, Halt, Visit, each_option};
pub use journal::Journal;
pub use listing::{solve_and_list, too_many_moves};
pub use nimber::{Nimber, mex};
pub use normal::Normal;
pub use period::{Period, PeriodSearch, Periodicity, Piece};
pub use position::{Atom, Position};
pub use product::nim_product;
pub use ruleset::{Axes, Family, Moves, Ruleset};
pub use solver::Solver;
pub use sum::{Component, Move, Step, Sum};
