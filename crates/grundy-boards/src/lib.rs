//! Cram, Chomp, Node Kayles and Arc Kayles.
//!
//! This crate is internal: the `grundy` crate re-exports what is public.

mod chomp;
mod keys;
mod placement;
mod simd;
mod squares;
#[cfg(test)]
mod tests;

use grundy_core::Entry;
pub use placement::NodeKayles;

/// The games of this crate.
pub const CATALOGUE: &[Entry] =
    &[placement::CRAM, chomp::ENTRY, placement::NODE_KAYLES, placement::ARC_KAYLES];
