//! Games on one heap, their periods and the proofs.
//!
//! This crate is internal: the `grundy` crate re-exports what is public.

/// Runs `$body` with `$values` bound to the slice, whatever the width of its cells.
macro_rules! with_cells {
    ($cells:expr, $values:ident => $body:expr) => {
        match $cells {
            $crate::Cells::U8($values) => $body,
            $crate::Cells::U16($values) => $body,
            $crate::Cells::U32($values) => $body,
        }
    };
}

mod amounts;
mod automaton;
mod catalogue;
mod code;
mod family;
mod far_moves;
mod formula;
mod game;
mod moves;
mod observe;
mod proof;
mod runs;
mod saltus;
mod saved;
mod search;
mod table;
mod takes;

pub use catalogue::{CATALOGUE, code};
pub use game::HeapGame;
pub use grundy_kernel::Cells;
pub use observe::observe;
