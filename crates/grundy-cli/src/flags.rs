//! The flags and arguments that several commands share.

use std::ffi::OsString;

use clap::Args;
use grundy::{GraphFormat, Options};
use grundy_core::limits::{bound, size, threads};

#[derive(Args)]
#[command(next_help_heading = "Limits")]
pub struct LimitFlags {
    /// How many threads to use; answers do not depend on it [default: all cores]
    #[arg(long, value_name = "N", value_parser = threads)]
    threads: Option<u64>,

    /// A cap such as 512M or 4G [default: 3/4 of the memory that this process may use]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    memory: Option<u64>,

    /// The largest heap to compute in search of a period [default: about ten seconds' work]
    #[arg(long, value_name = "N", value_parser = bound)]
    max: Option<u64>,

    /// The most steps for a search that might never end
    #[arg(long, value_name = "N", value_parser = bound)]
    steps: Option<u64>,
}

impl LimitFlags {
    pub fn options(&self) -> Options {
        let mut options = Options::default();
        let limits = &mut options.limits;
        limits.threads = self.threads.map_or(limits.threads, |threads| threads as usize);
        limits.memory = self.memory.unwrap_or(limits.memory);
        (limits.max_heap, limits.steps) = (self.max, self.steps);
        options
    }
}

/// The flags of a command that takes any game under any ending.
#[derive(Args)]
#[command(next_help_heading = "The game")]
pub struct GameFlags {
    /// The last mover loses
    #[arg(long, alias = "misère")]
    misere: bool,

    /// Allow cycles; endless play is a draw
    #[arg(long)]
    draws: bool,

    /// The mover moves in every component that still has a move
    #[arg(long)]
    every: bool,

    /// Skip the first line of a graph file
    #[arg(long)]
    header: bool,

    /// How a graph file is written: edges, adjacency, contest, csv, dot or json [default: told
    /// from the contents]
    #[arg(long, value_name = "FORMAT")]
    graph_format: Option<GraphFormat>,

    #[command(flatten)]
    limits: LimitFlags,
}

impl GameFlags {
    pub fn options(&self) -> Options {
        let mut options = self.limits.options();
        (options.misere, options.draws, options.every) = (self.misere, self.draws, self.every);
        (options.header, options.graph_format) = (self.header, self.graph_format);
        options
    }
}

/// `-3` and `-5..5` are no flags. A space before them keeps clap from thinking so.
pub fn shield(argument: OsString) -> OsString {
    match argument.to_str() {
        Some(text) if is_negative(text) => format!(" {text}").into(),
        _ => argument,
    }
}

fn is_negative(text: &str) -> bool {
    text.strip_prefix('-').is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
}

/// The value parser for a word of a position or a range. It undoes [`shield`].
pub fn word(text: &str) -> Result<String, std::convert::Infallible> {
    Ok(text.strip_prefix(' ').filter(|rest| is_negative(rest)).unwrap_or(text).into())
}
