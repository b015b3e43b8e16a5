//! An exact, fast solver for impartial games: two players, the same moves for both, no chance.
//!
//! Games and positions are written as on the command line.
//!
//! ```
//! use grundy::{Nimber, Outcome};
//!
//! let solution = grundy::solve("nim 13 12 8")?;
//! assert_eq!(solution.outcome, Outcome::N);
//! assert_eq!(solution.value, Some(Nimber::from(9)));
//! assert_eq!(solution.winning_moves[0].text(), "heap 1: 13 -> 4");
//! assert!(solution.to_string().starts_with("N: the player to move wins\nValue: 9\n"));
//! # Ok::<(), grundy::Error>(())
//! ```
//!
//! Each answer displays as the command's text, and serialises as its JSON. A [`TableWriter`]
//! writes tables, and a [`Dialogue`] has the lines of a game against a person. Periods and
//! formulas come as [`Proved`] or as [`Fitted`].
//!
//! A [`Context`] takes [`Options`], answers every other question, and remembers what it has
//! computed. A game of your own implements [`Game`]. With [`Context::register`] it gets every
//! question, and for values alone it can go to a [`Solver`]:
//!
//! ```
//! use grundy::{Budget, Flow, Game, Nimber, Solver, Visit};
//!
//! /// Take at most half of the heap.
//! struct Half;
//!
//! impl Game for Half {
//!     type Position = u32;
//!
//!     fn for_each_option(&self, &n: &u32, _: &Budget, visit: &mut Visit<u32>) -> Flow {
//!         (1..=n / 2).try_for_each(|take| visit(&[n - take]))
//!     }
//! }
//!
//! let mut solver = Solver::new(Half);
//! assert_eq!(solver.value(&10, &Budget::default())?, Nimber::from(5));
//! assert_eq!(solver.winning_moves(&10, &Budget::default())?, [[7]]);
//! # Ok::<(), grundy::Error>(())
//! ```
//!
//! Without its default features the library uses no threads, files, clocks or native code
//! generation.

#![warn(missing_docs)]

mod allowance;
mod arithmetic;
mod catalogue;
mod check;
#[cfg(feature = "files")]
mod checkpoint;
mod context;
mod convention;
mod count;
mod describe;
mod explain;
mod export;
mod judge;
mod machine;
mod options;
mod pattern;
mod period;
mod play;
#[cfg(feature = "plot")]
mod plot;
mod proofs;
mod question;
mod quotient;
mod registered;
mod solve;
mod standing;
#[cfg(all(feature = "files", feature = "threads"))]
mod survey;
mod table;
mod values;

pub use arithmetic::nimber;
pub use catalogue::{GameInfo, game, games};
pub use check::{Check, CheckStatus, Claim, Counterexample, Guess, ValuedOption};
pub use context::Context;
pub use count::{Count, Counting};
pub use export::Language;
pub use grundy_core::WindowReport;
pub use grundy_core::{
    Budget, Covers, Detail, Error, ErrorKind, Excerpt, Flow, Game, GraphFormat, Halt, Integer,
    Limits, Natural, Nimber, Outcome, Progress, Remedy, Result, Setting, Solver, Visit, Watcher,
    mex, nim_product,
};
#[cfg(feature = "plot")]
pub use grundy_plot::Format as PlotFormat;
pub use grundy_search::{Search, Searchable};
pub use judge::Problem;
#[cfg(feature = "files")]
#[doc(hidden)]
pub use machine::resident_memory;
pub use options::Options;
pub use pattern::{Hints, LosingLists, Pattern, PatternStatus, Prediction};
pub use period::{PeriodReport, PeriodStatus};
pub use play::{Dialogue, Match, Player};
pub use question::words;
#[doc(hidden)]
pub use question::words_within;
pub use quotient::{Generator, Growth, Quotient, QuotientStatus};
pub use solve::{Solution, WinningMove};
pub use standing::{Fitted, Formula, Period, Proved};
#[cfg(all(feature = "files", feature = "threads"))]
pub use survey::{Survey, SurveyResult};
#[doc(hidden)]
pub use table::Block;
pub use table::{Coordinate, Row, Table, TableFormat, TableWriter};
pub use values::{Coordinates, Sum, ranges};

/// Solves a position such as `kayles 1e30 + nim 7`, with the default [`Options`].
pub fn solve(position: &str) -> Result<Solution> {
    Context::default().solve(&words(position)?)
}

/// The period of a game on one heap, with the default [`Options`].
///
/// ```
/// let report = grundy::period("0.07")?;
/// assert_eq!(report.status, grundy::PeriodStatus::Proved);
/// assert_eq!(report.period, Some(34.into()));
/// # Ok::<(), grundy::Error>(())
/// ```
pub fn period(game: &str) -> Result<PeriodReport> {
    Context::default().period(game)
}
