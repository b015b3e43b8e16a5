//! The rows of a delimited file, as CSV has them.

use std::borrow::Cow;
use std::io::{Cursor, SeekFrom};

use csv::{ByteRecord, Position, ReaderBuilder, Terminator};

use super::line;

pub(super) struct Table<'a> {
    contents: &'a str,
    reader: csv::Reader<Cursor<&'a [u8]>>,
    record: ByteRecord,
}

impl<'a> Table<'a> {
    pub fn new(contents: &'a str, separator: u8) -> Self {
        let mut reader = ReaderBuilder::new()
            .delimiter(separator)
            .terminator(Terminator::Any(b'\n'))
            .flexible(true)
            // Each line that is no row costs one refill.
            .buffer_capacity(1 << 10)
            .from_reader(Cursor::new(contents.as_bytes()));
        reader.set_byte_headers(ByteRecord::new());
        Self { contents, reader, record: ByteRecord::new() }
    }

    /// Adds the names in the row at byte `at` to `cells`, and gives the row's length. A quoted
    /// name may hold line ends.
    ///
    /// `None` is a row whose quotes are not as CSV writes them. The crate would make some sense
    /// of any row, so each field is held against the text.
    pub fn row(&mut self, at: usize, cells: &mut Vec<Cow<'a, str>>) -> Option<usize> {
        if self.reader.position().byte() != at as u64 {
            let mut position = Position::new();
            position.set_byte(at as u64);
            self.reader.seek_raw(SeekFrom::Start(at as u64), position).ok()?;
        }
        self.reader.read_byte_record(&mut self.record).ok()?;
        let row = self.contents.get(at..self.reader.position().byte() as usize)?;
        let (row, mut start) = (row.strip_suffix('\n').unwrap_or(row), 0);
        for field in &self.record {
            let rest = row.get(start..)?;
            let quoted = rest.starts_with('"');
            let written = rest.get(..if quoted { line::quoted(rest)? } else { field.len() })?;
            let name = if quoted { line::name(written)? } else { line::trim(written).into() };
            if if quoted { name.as_bytes() != field } else { name.starts_with('"') } {
                return None;
            }
            cells.push(name);
            start += written.len() + 1;
        }
        (start == row.len() + 1).then_some(row.len())
    }
}
