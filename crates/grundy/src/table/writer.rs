//! A table as text, piece by piece.

use grundy_core::Result;

use super::Table;
use super::grid::Grid;
use super::lines::{Lines, TableFormat};

/// Writes a [`Table`] as `grundy table` prints it. It comes in pieces, so that the first rows
/// can be shown while the rest are computed.
///
/// ```
/// use grundy::{Context, TableFormat, TableWriter};
///
/// let context = Context::default();
/// let mut writer = TableWriter::new(context.table("kayles", &["3..4"])?, TableFormat::Csv);
/// let mut text = Vec::new();
/// while writer.write_next(&mut text)? {}
/// assert_eq!(text, b"heap,value,outcome\n3,3,N\n4,1,N\n");
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Debug)]
pub struct TableWriter<'a> {
    table: Table<'a>,
    /// `None` once the table has ended.
    layout: Option<Layout>,
}

#[derive(Debug)]
enum Layout {
    Grid(Grid),
    Lines(Lines),
}

impl<'a> TableWriter<'a> {
    /// Computes nothing yet.
    pub fn new(table: Table<'a>, format: TableFormat) -> Self {
        let grid = Grid::new(&table).filter(|_| format == TableFormat::Text);
        Self { table, layout: Some(grid.map_or(Layout::Lines(Lines::new(format)), Layout::Grid)) }
    }

    /// Appends the next rows to `out` as UTF-8, and says whether to call again. An error ends
    /// the table, and the rows that were found before it are in `out`.
    pub fn write_next(&mut self, out: &mut Vec<u8>) -> Result<bool> {
        let more = match &mut self.layout {
            Some(Layout::Grid(grid)) => grid.write_next(&mut self.table, out),
            Some(Layout::Lines(lines)) => lines.write_next(&mut self.table, out),
            None => Ok(false),
        };
        if !matches!(more, Ok(true)) {
            self.layout = None;
        }
        more
    }
}
