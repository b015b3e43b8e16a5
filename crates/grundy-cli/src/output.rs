//! Standard output: buffered, but never for long, and clear of the progress bar.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::time::{Duration, Instant};

use grundy_core::lock;
use serde::Serialize;

use crate::monitor::Monitor;
use crate::stdout::{FINISHED, print};

const CAPACITY: usize = 1 << 16;
/// How long finished rows may wait in the buffer.
const DELAY: Duration = Duration::from_millis(20);

pub struct Output {
    buffer: Vec<u8>,
    flushed_at: Instant,
    monitor: Arc<Monitor>,
}

impl Output {
    pub fn new(monitor: Arc<Monitor>) -> Self {
        // Its first use allocates, which `rescue` must not.
        _ = io::stdout();
        Self { buffer: Vec::new(), flushed_at: Instant::now(), monitor }
    }

    /// Writes one JSON value, on a line of its own.
    pub fn json(&mut self, value: &impl Serialize) -> io::Result<()> {
        serde_json::to_writer(&mut *self, value)?;
        self.write_all(b"\n")
    }

    /// Writes a report as JSON, or else as its text.
    pub fn report(&mut self, report: &(impl Serialize + Display), json: bool) -> io::Result<()> {
        if json { self.json(report) } else { writeln!(self, "{report}") }
    }

    /// The buffer, for a loop that writes millions of rows. Call [`Self::stream`] after it.
    pub fn buffer(&mut self) -> &mut Vec<u8> {
        &mut self.buffer
    }

    /// Passes on what has been written, if there is much of it or it has waited.
    pub fn stream(&mut self) -> io::Result<()> {
        let mut finished = lock(&FINISHED);
        if finished.len() + self.buffer.len() < CAPACITY && self.flushed_at.elapsed() <= DELAY {
            finished.append(&mut self.buffer);
            return Ok(());
        }
        drop(finished);
        self.flush()
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.buffer.len() >= CAPACITY {
            self.flush()?;
        }
        let bytes = &bytes[..bytes.len().min(CAPACITY)];
        self.buffer.extend_from_slice(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        let mut finished = lock(&FINISHED);
        if finished.is_empty() && self.buffer.is_empty() {
            return Ok(());
        }
        let (shares_screen, write) =
            (io::stdout().is_terminal(), || print([&finished, &self.buffer]));
        let written = if shares_screen { self.monitor.suspend(write) } else { write() };
        finished.clear();
        self.buffer.clear();
        self.flushed_at = Instant::now();
        written
    }
}
