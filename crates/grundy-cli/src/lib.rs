//! The `grundy` command, as a function that the Python package can call too.
//!
//! This crate's Rust interface is internal.

mod arguments;
mod checkpoint;
mod commands;
mod flags;
mod input;
mod memory;
mod monitor;
mod output;

use std::ffi::OsString;
use std::io;
use std::sync::Arc;

use grundy::{Context, Error, ErrorKind, Options};

pub use crate::memory::Allocator;
use crate::monitor::Monitor;
use crate::output::Output;

/// The exit statuses.
mod status {
    pub const ANSWERED: u8 = 0;
    /// A counterexample, or no formula.
    pub const NO: u8 = 1;
    pub const BAD_INPUT: u8 = 2;
    pub const LIMIT: u8 = 3;
    pub const INTERRUPTED: u8 = 130;
}

/// Why a command ends early.
enum Failure {
    Error(Error),
    /// Whoever read the output has gone, as `head` does.
    Closed,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

/// A bare I/O error is one of writing to standard output.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::Closed,
            _ => Error::new(ErrorKind::Io, format!("cannot write the output: {error}")).into(),
        }
    }
}

/// What a command returns: its exit status.
type Finished = Result<u8, Failure>;

/// What every command works with.
struct Terminal {
    out: Output,
    monitor: Arc<Monitor>,
}

impl Terminal {
    /// A context whose long work shows progress and obeys Ctrl-C.
    fn context(&self, options: Options) -> Result<Context, Error> {
        let context = Context::new(options)?;
        self.monitor.keep_within(context.budget());
        Ok(context.watched_by(Arc::clone(&self.monitor) as _))
    }

    /// Tells of an error, and returns the exit status that it stands for.
    fn complain(&mut self, error: &Error) -> u8 {
        let interrupted = error.kind() == ErrorKind::Interrupted;
        let message = match error.to_string() {
            bare if bare == "interrupted" => self.monitor.interruption(),
            message => message,
        };
        let told = interrupted || message.starts_with("error");
        self.note(&if told { message } else { format!("error: {message}") });
        match error.kind() {
            ErrorKind::Limit => status::LIMIT,
            ErrorKind::Interrupted => status::INTERRUPTED,
            _ => status::BAD_INPUT,
        }
    }

    /// Writes a line to standard error, after the output so far.
    fn note(&mut self, text: &str) {
        // If standard output is gone, the next write to it says so.
        _ = io::Write::flush(&mut self.out);
        self.monitor.note(text);
    }
}

/// Runs the command line `arguments`, the program's name first, and returns the exit status.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    memory::guard(true);
    let status = run_guarded(arguments);
    memory::guard(false);
    status
}

fn run_guarded(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let command = match arguments::parse(arguments) {
        Ok(command) => command,
        Err(error) => {
            _ = error.print();
            return if error.use_stderr() { status::BAD_INPUT } else { status::ANSWERED };
        }
    };
    let monitor = Monitor::start();
    let mut terminal = Terminal { out: Output::new(Arc::clone(&monitor)), monitor };
    let finished = command.run(&mut terminal).and_then(|status| {
        io::Write::flush(&mut terminal.out)?;
        Ok(status)
    });
    let status = match finished {
        Ok(status) => status,
        Err(Failure::Closed) => status::ANSWERED,
        Err(Failure::Error(error)) => terminal.complain(&error),
    };
    terminal.monitor.stop();
    status
}
