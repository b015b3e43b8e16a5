//! A table with one line for each position: as text, CSV, JSON or a b-file.

use std::borrow::Cow;

use grundy_core::{Error, JSON_MAX, Result, Setting, text};
use serde_json::json;
use unicode_width::UnicodeWidthStr;

use super::{Block, Coordinate, Row, Table};

/// Names are aligned to the widest among the first so many.
const FIRST_NAMES: usize = 1_000;

/// How a [`TableWriter`](crate::TableWriter) writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TableFormat {
    /// For people: a grid for two coordinates, if it is not too wide, and else aligned columns.
    Text,
    /// The coordinates, the value, the outcome, and what another ending adds.
    Csv,
    /// One JSON value.
    Json,
    /// A b-file for the OEIS. It takes one coordinate, and needs every value.
    Bfile,
}

#[derive(Debug)]
pub struct Lines {
    format: TableFormat,
    /// The width of each column of text: the coordinates, the value, the outcome, the details.
    /// Empty until the heading is written.
    widths: Vec<usize>,
    started: bool,
}

fn is_small(prefix: &[i64], first: i64, values: &[u64]) -> bool {
    let cell = prefix.iter().chain([&first]).map(|int| int.unsigned_abs());
    cell.chain(values.iter().copied()).fold(0, |all, int| all | int) < JSON_MAX / 2
}

impl Lines {
    pub fn new(format: TableFormat) -> Self {
        Self { format, widths: Vec::new(), started: false }
    }

    pub fn write_next(&mut self, table: &mut Table, out: &mut Vec<u8>) -> Result<bool> {
        if self.widths.is_empty() {
            return self.begin(table, out).map(|()| true);
        }
        match table.next_block()? {
            Some(Block::Run { prefix, first, values }) if is_small(&prefix, first, &values) => {
                self.run(&prefix, first, &values, out);
            }
            Some(block) => block.into_rows().iter().try_for_each(|row| self.row(row, out))?,
            None => {
                if self.format == TableFormat::Json {
                    push_line("\n]}", out);
                }
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Writes the heading and the first rows.
    fn begin(&mut self, table: &mut Table, out: &mut Vec<u8>) -> Result<()> {
        let ranges = table.ranges();
        if self.format == TableFormat::Bfile && ranges.len() != 1 {
            return Err(no_bfile("a b-file holds one range of one coordinate".into()));
        }
        // The first rows say what further columns there are, and how wide the names and values.
        let mut first = Vec::new();
        while first.len() < if ranges.is_empty() { FIRST_NAMES } else { 1 } {
            let Some(block) = table.next_block()? else { break };
            first.extend(block.into_rows());
        }
        let details = first.first().into_iter().flat_map(|row| &row.details).map(|(name, _)| *name);
        let coordinates = table.coordinates().iter().map(String::as_str);
        let names: Vec<&str> = coordinates.chain(["value", "outcome"]).chain(details).collect();
        let mut widths: Vec<usize> = names.iter().map(|name| text::brief(name).width()).collect();
        for (width, range) in widths.iter_mut().zip(ranges) {
            *width =
                [range.start(), range.end()].iter().fold(*width, |w, end| w.max(shown(end).len()));
        }
        for row in &first {
            widths[0] = widths[0].max(shown(&row.position[0]).width());
            let value = &mut widths[row.position.len().min(table.coordinates().len())];
            *value = (*value).max(row.value.as_ref().map_or(0, |it| it.to_string().len()));
        }
        self.widths = widths;
        match self.format {
            TableFormat::Text => self.text(names.iter().map(|name| text::brief(name)), out),
            TableFormat::Csv => push_line(&text::joined(names.into_iter().map(csv_text), ","), out),
            TableFormat::Json => {
                let (game, names) = (json!(table.game()), json!(table.coordinates()));
                out.extend(format!("{{\"game\":{game},\"coordinates\":{names},\"rows\":[").bytes());
            }
            TableFormat::Bfile => {}
        }
        first.iter().try_for_each(|row| self.row(row, out))
    }

    fn text(&self, cells: impl Iterator<Item = String>, out: &mut Vec<u8>) {
        let mut line = String::new();
        for (column, cell) in cells.enumerate() {
            let padding = self.widths.get(column).map_or(0, |w| w.saturating_sub(cell.width()));
            line.extend([&" ".repeat(padding + if column > 0 { 2 } else { 0 }), cell.as_str()]);
        }
        push_line(line.trim_end(), out);
    }

    fn row(&mut self, row: &Row, out: &mut Vec<u8>) -> Result<()> {
        let value = row.value.as_ref().map(ToString::to_string);
        let details = row.details.iter().map(|(_, detail)| detail.to_string());
        let marks = [row.outcome.to_string()].into_iter().chain(details);
        match self.format {
            TableFormat::Text => {
                let cells = row.position.iter().map(shown).chain([value.unwrap_or("?".into())]);
                self.text(cells.chain(marks), out);
            }
            TableFormat::Csv => {
                let cell =
                    |at: &Coordinate| at.name().map_or(at.to_string(), |n| csv_text(n).into());
                let cells = row.position.iter().map(cell).chain([value.unwrap_or_default()]);
                push_line(&text::joined(cells.chain(marks.map(|m| csv_text(&m).into())), ","), out);
            }
            TableFormat::Json => {
                push_line(if self.started { "," } else { "" }, out);
                serde_json::to_writer(out, row).expect("numbers and strings are JSON");
            }
            TableFormat::Bfile => {
                let at = &row.position[0];
                let unknown = || format!("{at} has an outcome but no value");
                push_line(&format!("{at} {}", value.ok_or_else(|| no_bfile(unknown()))?), out);
            }
        }
        self.started = true;
        Ok(())
    }

    /// The same text as [`Self::row`] writes, at some ten nanoseconds a line.
    fn run(&self, prefix: &[i64], first: i64, values: &[u64], buffer: &mut Vec<u8>) {
        let aligned = self.format == TableFormat::Text;
        let width = |column: usize| if aligned { self.widths[column] } else { 0 };
        let (open, between, before_value) = match self.format {
            TableFormat::Text => ("", "  ", "  "),
            TableFormat::Csv => ("", ",", ","),
            TableFormat::Json => (",\n{\"position\":[", ",", "],\"value\":"),
            TableFormat::Bfile => ("", "", " "),
        };
        let close = |outcome: &str| match self.format {
            TableFormat::Text => format!("  {outcome:>0$}\n", width(prefix.len() + 2)),
            TableFormat::Csv => format!(",{outcome}\n"),
            TableFormat::Json => format!(",\"outcome\":\"{outcome}\"}}"),
            TableFormat::Bfile => "\n".into(),
        };
        let mut head = open.to_string();
        for (column, int) in prefix.iter().enumerate() {
            head += &format!("{int:>0$}{between}", width(column));
        }
        let (closes, mut digits) = ([close("N"), close("P")], itoa::Buffer::new());
        let (last_width, value_width) = (width(prefix.len()), width(prefix.len() + 1));
        for (at, &value) in (first..).zip(values) {
            buffer.extend_from_slice(head.as_bytes());
            push_right(digits.format(at), last_width, buffer);
            buffer.extend_from_slice(before_value.as_bytes());
            push_right(digits.format(value), value_width, buffer);
            buffer.extend_from_slice(closes[usize::from(value == 0)].as_bytes());
        }
    }
}

pub fn push_line(line: &str, out: &mut Vec<u8>) {
    out.extend_from_slice(line.as_bytes());
    out.push(b'\n');
}

#[inline]
fn push_right(digits: &str, width: usize, buffer: &mut Vec<u8>) {
    buffer.resize(buffer.len() + width.saturating_sub(digits.len()), b' ');
    buffer.extend_from_slice(digits.as_bytes());
}

fn shown(coordinate: &Coordinate) -> String {
    coordinate.name().map_or(coordinate.to_string(), text::brief)
}

/// A name as a CSV field. One that a spreadsheet would run as a formula gets a `'` before it.
fn csv_text(name: &str) -> Cow<'_, str> {
    let number = name.strip_prefix('-').is_some_and(|n| n.bytes().all(|b| b.is_ascii_digit()));
    let formula = name.trim_start().starts_with(['=', '+', '-', '@']) && !number;
    if !formula && !name.contains([',', '"', '\n', '\r']) {
        return name.into();
    }
    format!("\"{}{}\"", if formula { "'" } else { "" }, name.replace('"', "\"\"")).into()
}

fn no_bfile(cause: String) -> Error {
    Error::input(cause).with_remedy("use " + Setting::Csv)
}
