//! Nimbers, the game trait, sums and the plain solver.
//!
//! This crate is internal: the `grundy` crate re-exports what is public.

mod adjacency;
mod any_game;
mod bits;
mod budget;
pub mod code;
pub mod cpu;
mod ending;
mod entry;
mod error;
pub mod figure;
mod files;
mod game;
pub mod hardware;
mod hash;
mod integer;
mod journal;
pub mod limits;
mod listing;
mod lists;
pub mod logic;
pub mod memory;
mod meter;
mod moves;
mod nimber;
mod normal;
mod notation;
pub mod number;
mod options;
mod order;
mod period;
mod position;
mod product;
mod proofs;
mod remedy;
pub mod repeat;
mod retries;
mod ruleset;
mod sequence;
mod solver;
mod sum;
mod take_and_break;
pub mod testing;
pub mod text;
pub mod union_find;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use adjacency::Adjacency;
pub use any_game::AnyGame;
pub use bits::Bits;
pub use budget::{Budget, Limits, Progress, Reservation, Watcher, format_size};
pub use dashu_int::{IBig, UBig};
pub use ending::{Ask, Covers, Detail, Ending, Outcome, Verdict};
pub use entry::{Entry, GraphFormat, Request};
pub use error::{Error, ErrorKind, Excerpt, Result, within_reach};
pub use files::Files;
pub use game::{Flow, Game, Halt, Visit, each_option, saw_all};
pub use hash::portable_hash;
pub use integer::{Integer, JSON_MAX, Natural};
pub use journal::Journal;
pub use listing::{found_despite, no_move_found, solve_and_list, too_many_moves};
pub use lists::Lists;
pub use memory::TableMemory;
pub use meter::{DEFAULT_STEPS, MINUTE, Meter, STEP, out_of_steps};
pub use moves::{Moves, SeenOptions, Target};
pub use nimber::{Mex, Nimber, mex};
pub use normal::Normal;
pub use notation::{Axes, Notation, Presentation, Title};
pub use options::ValuedOptions;
pub use order::{Order, Ordered};
pub use period::{Period, PeriodSearch, Periodicity, Piece, WindowReport};
pub use position::{Atom, Position};
pub use product::nim_product;
pub use proofs::{Proofs, Solved, Wanted};
pub use remedy::{Remedy, Setting};
pub use retries::Retries;
pub use ruleset::{Family, Line, MisereSums, Ruleset, Shortcuts, Tabulation, Theory};
pub use sequence::{Constraints, Items, Sequence};
pub use solver::Solver;
pub use sum::{Component, Move, Step, Sum};
pub use take_and_break::{MapPeriod, MapTarget, TakeAndBreak};

/// What a game needs to implement [`Ruleset`], and a convention for [`Ending`].
pub mod prelude {
    pub use crate::figure::Figure;
    pub use crate::text::short;
    pub use crate::{
        Ask, Atom, Axes, Budget, Component, Detail, Ending, Entry, Error, Family, Flow, Game, IBig,
        Line, Meter, Move, Moves, Nimber, Notation, Outcome, PeriodSearch, Position, Presentation,
        Remedy, Request, Result, Setting, Sum, Tabulation, Target, Theory, Title, UBig, Verdict,
        number, text, within_reach,
    };

    pub type Visit<'a> = crate::Visit<'a, Position>;
}

/// Locks `mutex`, even if another thread has panicked with it: that panic is reported anyway.
#[inline]
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
