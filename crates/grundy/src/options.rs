//! The settings that the command line's flags stand for.

use crate::{GraphFormat, Limits, machine};

/// How questions are asked. Start from [`Options::default`] and set what differs.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// By default all cores, and three quarters of the machine's memory, taken only as needed.
    pub limits: Limits,
    /// How many winning moves to list; 20 by default. 0 skips both listing and counting.
    pub moves: usize,
    /// Leave the value out where that saves work.
    pub outcome_only: bool,
    /// Show the working.
    pub explain: bool,
    /// The last mover loses.
    pub misere: bool,
    /// Allow cycles; endless play is a draw.
    pub draws: bool,
    /// The mover moves in every component that still has a move.
    pub every: bool,
    /// Skip the first line of a graph file.
    pub header: bool,
    /// The format of graph files. By default their contents tell it, and where a line could mean
    /// two things the [`Watcher`](crate::Watcher) hears a note.
    pub graph_format: Option<GraphFormat>,
    /// The file in which `solve`, `table` and `period` save heap values and board searches as
    /// they go, and from which they resume. See [`Context::save`](crate::Context::save).
    #[cfg(feature = "files")]
    pub checkpoint: Option<std::path::PathBuf>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            limits: machine::limits(),
            moves: 20,
            outcome_only: false,
            explain: false,
            misere: false,
            draws: false,
            every: false,
            header: false,
            graph_format: None,
            #[cfg(feature = "files")]
            checkpoint: None,
        }
    }
}
