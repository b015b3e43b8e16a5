//! What helps a person go on where there is no formula.

use grundy_core::{Order, Ordered};
use itertools::Itertools;

use crate::sweep::Sweep;
use crate::table::PointTable;

/// How many lengths of list are shown, and how many lost lists of each.
const LENGTHS: usize = 5;
const LISTS: usize = 12;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Hints {
    /// The first values; with several coordinates, by their sum. None in misère play.
    pub values: Vec<i64>,
    pub losing: Vec<Vec<i64>>,
    /// The differences of the losing positions, with one coordinate.
    pub gaps: Vec<i64>,
    /// In a game on a list or word: a label for each length, and its first lost positions.
    pub by_length: Vec<(String, Vec<String>)>,
}

impl Hints {
    pub(crate) fn new(sweep: &Sweep, seen: &PointTable, all: &PointTable) -> Self {
        // Lists of every length would begin with a thousand single heaps.
        let length = seen.cells().map(|cell| cell.0.len()).all_equal_value().unwrap_or(3);
        let mut cells: Vec<_> = all.cells().filter(|cell| cell.0.len() == length).collect();
        cells.truncate(if sweep.dimension.is_list() { cells.len() } else { seen.len() });
        cells.order_by_key(|(at, _)| (at.iter().map(|&x| i128::from(x)).sum::<i128>(), *at));
        let shown = if sweep.subject.misere.is_none() { 36 } else { 0 };
        let values = cells.iter().map(|cell| cell.1).take(shown).collect();
        let losing = cells.iter().filter(|cell| cell.1 == 0).map(|cell| cell.0.to_vec());
        let losing: Vec<Vec<i64>> = losing.take(24).collect();
        let gaps =
            losing.windows(2).filter(|_| length == 1).map(|at| at[1][0] - at[0][0]).collect();
        Self { values, losing, gaps, by_length: by_length(sweep, all) }
    }
}

/// Where order makes no difference, each list is shown once, sorted.
fn by_length(sweep: &Sweep, table: &PointTable) -> Vec<(String, Vec<String>)> {
    let Some(leading) = sweep.region.leading else { return Vec::new() };
    let is_symmetric = sweep.ignores_order(table);
    let cells = table.cells().filter(|(point, _)| !is_symmetric || point[leading..].is_sorted());
    let groups = cells.filter(|cell| cell.0.len() > leading).chunk_by(|cell| cell.0.len());
    let group = |(length, cells)| {
        let cells: Vec<(&[i64], i64)> = Vec::from_iter(cells);
        let lost = cells.iter().filter(|cell| cell.1 == 0).map(|cell| cell.0);
        let lost = lost.ordered_by_key(|point| (point.iter().max().copied(), *point)).collect_vec();
        let order = if is_symmetric && length > leading + 1 { "sorted " } else { "" };
        let label = format!(
            "{order}{} ({} of {} lose)",
            sweep.lists_of("", length),
            lost.len(),
            cells.len()
        );
        (label, lost.into_iter().take(LISTS).ordered().map(|point| sweep.shown(point)).collect())
    };
    groups.into_iter().take(LENGTHS).map(group).collect()
}
