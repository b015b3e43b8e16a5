//! The `grundy` command, as a function that the Python package can call too.
//!
//! This crate's Rust interface is internal.

mod checkpoint;
mod commands;
mod flags;
mod input;
mod memory;
mod monitor;
mod output;
mod status;
mod stdout;
mod terminal;

use std::ffi::OsString;
use std::io;
use std::sync::Arc;

pub use crate::memory::Allocator;
use crate::monitor::Monitor;
use crate::output::Output;
use crate::status::Failure;
use crate::terminal::Terminal;

/// Runs the command line `arguments`, the program's name first, and returns the exit status.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    memory::guard(true);
    let status = run_guarded(arguments);
    memory::guard(false);
    status
}

fn run_guarded(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let command = match commands::parse(arguments) {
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
