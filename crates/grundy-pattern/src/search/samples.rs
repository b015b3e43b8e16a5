//! The few cells of a table on which expressions are compared.

use std::collections::BTreeMap;

use super::enumerator::lane;
use crate::exceptions::is_inner;
use crate::formula::Expr;
use crate::problem::Problem;

pub struct Samples<'a> {
    problem: &'a Problem<'a>,
    cells: Vec<usize>,
    /// How many of the cells have been replaced by counterexamples.
    replaced: usize,
}

impl<'a> Samples<'a> {
    /// Up to `most` cells, of every size and every value. With `inner`, they lie clear of
    /// the likely exceptions.
    pub fn new(problem: &'a Problem<'a>, most: usize, inner: bool) -> Option<Self> {
        let table = problem.table;
        let usable = (0..table.len()).filter(|&at| lane(table.values[at]).is_some());
        let is_clear = |&at: &usize| !inner || is_inner(problem.dimension, table.point(at));
        let mut pool: Vec<usize> = usable.clone().filter(is_clear).collect();
        let varied = pool.iter().any(|&at| table.values[at] != table.values[pool[0]]);
        if pool.len() < 24 || !varied {
            let skipped = usize::from(table.len() >= 8) + usize::from(table.len() >= 12);
            pool = usable.skip(skipped).collect();
        }
        let mut classes: BTreeMap<i64, Vec<usize>> = BTreeMap::new();
        pool.iter().for_each(|&at| classes.entry(table.values[at]).or_default().push(at));
        let classes: Vec<Vec<usize>> = classes.into_values().collect();

        let mut random = fastrand::Rng::with_seed(1);
        let mut cells = if pool.len() <= most { pool.clone() } else { Vec::new() };
        for turn in 0..8 * most {
            if cells.len() >= most.min(pool.len()) {
                break;
            }
            let by_value = problem.is_test || turn % 3 == 0;
            let from = if by_value { &classes[turn * 7 % classes.len()] } else { &pool };
            // Half are as likely to be small as large, so that keys repeat among them.
            let shrink = if random.bool() { random.u32(..=from.len().ilog2()) } else { 0 };
            let cell = from[random.u32(..(from.len() >> shrink) as u32) as usize];
            if !cells.contains(&cell) {
                cells.push(cell);
            }
        }
        random.shuffle(&mut cells);
        (cells.len() >= 3).then_some(Self { problem, cells, replaced: 0 })
    }

    pub fn len(&self) -> usize {
        self.cells.len()
    }

    pub fn target(&self) -> Vec<i32> {
        self.cells.iter().map(|&at| self.problem.table.values[at] as i32).collect()
    }

    pub fn row(&self, expr: &Expr) -> Option<Vec<i32>> {
        let mut evaluator = self.problem.evaluator();
        let value = |&at: &usize| lane(evaluator.at(expr, self.problem.table.point(at)).ok()?);
        self.cells.iter().map(value).collect()
    }

    /// Takes in cells at which candidates failed, and says whether any was new.
    pub fn learn(&mut self, wrong: &[usize]) -> bool {
        let before = self.replaced;
        for &cell in wrong {
            let fits = lane(self.problem.table.values[cell]).is_some();
            if fits && !self.cells.contains(&cell) && self.replaced < before + self.len() / 5 {
                let place = self.replaced % self.len();
                self.cells[place] = cell;
                self.replaced += 1;
            }
        }
        self.replaced > before
    }
}
