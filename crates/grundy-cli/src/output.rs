//! Standard output, in a buffer.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::Arc;

use serde::Serialize;

use crate::host::Host;

pub const CAPACITY: usize = 1 << 16;

pub struct Output {
    buffer: Vec<u8>,
    host: Arc<dyn Host>,
}

impl Output {
    pub fn new(host: Arc<dyn Host>) -> Self {
        Self { buffer: Vec::new(), host }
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
        self.host.print(&mut self.buffer, false)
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

    /// JSON comes a few bytes at a time.
    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        if self.buffer.len() + bytes.len() > CAPACITY {
            return bytes.chunks(CAPACITY).try_for_each(|piece| self.write(piece).map(drop));
        }
        self.buffer.extend_from_slice(bytes);
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.host.print(&mut self.buffer, true)
    }
}
