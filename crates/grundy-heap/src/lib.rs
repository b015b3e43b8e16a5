//! Games on one heap, their periods and the proofs.
//!
//! This crate is internal: the `grundy` crate re-exports what is public.

mod amounts;
mod automaton;
mod catalogue;
mod code;
mod family;
mod formula;
mod game;
mod moves;
mod named_sets;
mod observe;
mod periodic_moves;
mod proof;
mod runs;
mod saltus;
mod saved;
mod sequence;
mod table;
mod takes;
mod window;

pub use catalogue::CATALOGUE;
pub use game::HeapGame;
pub use grundy_kernel::Cells;
use grundy_kernel::with_cells;
pub use observe::observe;
