//! Sprouts, in normal and misère play.
//!
//! This crate is internal: the `grundy` crate re-exports what is public.

mod canonical;
mod expansion;
mod game;
mod key;
mod map;
mod misere;
mod normal;
mod notation;
mod planar;
mod sheet;
mod solver;
#[cfg(test)]
mod tests;
mod weight;
mod wording;

use grundy_core::Entry;

const SPROUTS: Entry = Entry {
    usage: "sprouts",
    rules: "Draw a line from a spot to another or to itself, crossing nothing, and put a new spot \
            on it. At most three lines end at a spot.",
    position: "a number of spots, or its regions, such as 0*2.AB|1AB",
    method: "proof-number search with nimbers, to about 18 spots; in misère play to about 15",
    example: "sprouts 3",
    open: |_| Ok(Box::new(game::Sprouts::default())),
};

pub const CATALOGUE: &[Entry] = &[SPROUTS];
