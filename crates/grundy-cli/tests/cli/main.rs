//! The command, run as users run it.

mod boards;
mod checkpoint;
mod count;
mod docs;
mod endings;
mod export;
mod graphs;
mod judge;
mod labels;
#[cfg(target_os = "linux")]
mod limits;
mod pattern;
mod play;
mod plots;
mod quotient;
mod released;
mod solve;
mod sprouts;
mod support;
mod survey;
mod table;
