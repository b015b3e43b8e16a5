//! A table over two coordinates, drawn as a grid.

use grundy_core::{Outcome, Result, text};

use super::lines::push_line;
use super::{Row, Table};

/// A wider table is written line by line.
const MOST_COLUMNS: i64 = 256;
/// The columns are as wide as the first so many rows need. Later rows stream.
const FIRST_ROWS: usize = 100;

#[derive(Debug)]
pub struct Grid {
    corner: String,
    first_column: i64,
    count: usize,
    /// The rows not yet written: a label, and one cell for each column.
    rows: Vec<(String, Vec<String>)>,
    label_width: usize,
    /// Set once the heading is written.
    cell_width: Option<usize>,
    draws: bool,
}

impl Grid {
    /// `None` for a table that does not fit a grid.
    pub fn new(table: &Table) -> Option<Self> {
        let ([down, across], [left, top]) = (&table.ranges()[..], table.coordinates()) else {
            return None;
        };
        let (first, last) = (across.start().to_i64()?, across.end().to_i64()?);
        let corner = format!("{}\\{}", text::brief(left), text::brief(top));
        let labels = [down.start().to_string(), down.end().to_string(), corner.clone()];
        (1..MOST_COLUMNS).contains(&last.saturating_sub(first)).then(|| Self {
            corner,
            first_column: first,
            count: (last - first) as usize + 1,
            rows: Vec::new(),
            label_width: labels.iter().map(|label| label.chars().count()).max().unwrap_or(0),
            cell_width: None,
            draws: false,
        })
    }

    pub fn write_next(&mut self, table: &mut Table, out: &mut Vec<u8>) -> Result<bool> {
        let before = out.len();
        for row in table {
            // What was found before a failure is still worth having.
            let row = row.inspect_err(|_| self.flush(out))?;
            self.add(&row, out);
            if out.len() > before {
                return Ok(true);
            }
        }
        self.flush(out);
        let rest = if self.draws { "D: a draw. The rest" } else { "The rest" };
        push_line(&format!("[ ] marks P: the player to move loses. {rest} are N."), out);
        Ok(false)
    }

    fn add(&mut self, row: &Row, out: &mut Vec<u8>) {
        let label = row.position[0].to_string();
        if self.rows.last().is_none_or(|(last, _)| *last != label) {
            if self.cell_width.is_some() || self.rows.len() == FIRST_ROWS {
                self.flush(out);
            }
            self.rows.push((label, vec![String::new(); self.count]));
        }
        let shown = row.value.as_ref().map_or(row.outcome.to_string(), ToString::to_string);
        let cell = match row.outcome {
            Outcome::P => format!("[{shown}]"),
            Outcome::N => format!("{shown} "),
            Outcome::D => "D ".into(),
        };
        self.draws |= row.outcome == Outcome::D;
        let column = row.position[1].to_i64().expect("the columns are small") - self.first_column;
        self.rows.last_mut().expect("a row was begun").1[column as usize] = cell;
    }

    fn flush(&mut self, out: &mut Vec<u8>) {
        if self.cell_width.is_none() && !self.rows.is_empty() {
            let heading = (0..self.count).map(|at| format!("{} ", self.first_column + at as i64));
            self.rows.insert(0, (self.corner.clone(), heading.collect()));
            let cells = self.rows.iter().flat_map(|(_, cells)| cells);
            self.cell_width =
                cells.map(|cell| cell.len() + usize::from(!cell.starts_with('['))).max();
        }
        let (label_width, width) = (self.label_width, self.cell_width.unwrap_or(0));
        for (label, cells) in self.rows.drain(..) {
            let mut line = format!("{label:>label_width$} ");
            for cell in cells {
                let gap = if cell.len() >= width && !cell.starts_with('[') { " " } else { "" };
                line += &format!("{gap}{cell:>width$}");
            }
            push_line(line.trim_end(), out);
        }
    }
}
