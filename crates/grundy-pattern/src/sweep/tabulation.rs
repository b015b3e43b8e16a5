//! The cells of a sweep, and the part of them that the families see.

use grundy_core::{Budget, Result};

use super::{Reach, Sweep};
use crate::table::{Dimension, PointTable};

/// A sweep that keeps its cells.
pub struct Tabulation<'a> {
    pub sweep: Sweep<'a>,
    shells: Vec<Vec<PointTable>>,
    memory: Vec<grundy_core::Reservation>,
}

impl<'a> Tabulation<'a> {
    /// The most cells that the families are shown.
    const MOST_SEEN: usize = 40_000;

    pub fn new(sweep: Sweep<'a>) -> Self {
        Self { shells: vec![Vec::new(); sweep.tracks.len()], sweep, memory: Vec::new() }
    }

    pub fn extend(&mut self, reach: Reach, budget: &Budget) -> Result<()> {
        let Self { sweep, shells, memory } = self;
        sweep.extend(reach, budget, |track, shell, budget| {
            // The validator and the families make a few copies.
            memory.push(budget.reserve("the table of values", 4 * shell.bytes())?);
            shells[track].push(shell);
            Ok(true)
        })
    }

    pub fn table(&self) -> PointTable {
        self.shells.iter().flatten().flat_map(PointTable::cells).collect()
    }

    /// The first shells, which are all that the families see.
    pub fn seen(&self) -> PointTable {
        let mut seen = PointTable::default();
        let tracks = self.shells.iter().filter(|shells| shells.len() > 2).count();
        for shells in self.shells.iter().take(if tracks > 4 { self.shells.len() - 1 } else { 9 }) {
            let all: usize = shells.iter().map(PointTable::len).sum();
            let part = match (all, self.sweep.dimension) {
                (..=1, _) => all,
                (..200, _) => all / 2,
                (_, Dimension::Numbers(1 | 2)) => all / 4,
                _ => all / 3,
            };
            let end = seen.len() + part.min(Self::MOST_SEEN / self.shells.len());
            for shell in shells {
                let whole = seen.len() + shell.len() <= end;
                let count = if whole || self.sweep.dimension == Dimension::Numbers(1) {
                    end - seen.len()
                } else {
                    0
                };
                shell.cells().take(count).for_each(|(point, value)| seen.push(point, value));
                if !whole {
                    break;
                }
            }
        }
        seen
    }
}
