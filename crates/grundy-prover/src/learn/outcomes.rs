//! A large table of outcomes, at a constant cost for each run of options.
//!
//! For each direction, a cell keeps how far the next losing cell is. A mistake here, such as an
//! overflow or an option beyond the box, only makes a candidate that will not be proved.

use grundy_core::logic::Var;
use grundy_core::{Budget, Result};
use itertools::Itertools;

use super::columns::{Batch, Column, small};
use crate::runs::Run;

/// The most coordinates, and the work of looking at one run from one cell.
pub const MOST_ARITY: usize = 4;
const WORK: u64 = 8;
/// So many cells are evaluated together.
const BATCH: usize = 512;
/// The distance to a losing cell where there is none.
const NEVER: u32 = u32::MAX;

/// The options of one run from each cell of a batch.
struct Options {
    /// For each coordinate, the first option and the last.
    ends: Vec<[Column; 2]>,
    /// How many steps lie between those. It is negative where there is no option.
    steps: Column,
}

impl Options {
    fn of(run: &Run, batch: &Batch) -> Option<Self> {
        let (low, high) = (batch.fold(&run.lows, i64::max)?, batch.fold(&run.highs, i64::min)?);
        let ends = run.first.iter().zip(&run.step).map(|(first, step)| {
            let (first, step) = (batch.term(first)?, small(step));
            let at = |(x, k): (&i64, &i64)| x.wrapping_add(k.wrapping_mul(step));
            Some([&low, &high].map(|counter| first.iter().zip(counter).map(at).collect()))
        });
        let (ends, holds) = (ends.collect::<Option<_>>()?, batch.test(&run.condition)?);
        let steps = high.iter().zip(&low).zip(holds);
        let steps = steps.map(|((high, low), holds)| high.wrapping_sub(*low) | (holds - 1));
        Some(Self { ends, steps: steps.collect() })
    }
}

pub struct Outcomes<'a> {
    runs: &'a [Run],
    vars: &'a [Var],
    /// The coordinates in an order in which every option comes before its cell.
    order: Vec<usize>,
    /// For each coordinate, how many times as far as the table the sweep has to go.
    margins: Vec<usize>,
    misere: bool,
}

/// The cells of a sweep, numbered in its order.
struct Layout {
    sides: Vec<i64>,
    strides: Vec<i64>,
    cells: usize,
}

impl Layout {
    fn offset(&self, step: &[i64]) -> i64 {
        step.iter().zip(&self.strides).fold(0, |sum, (x, by)| sum.wrapping_add(x.wrapping_mul(*by)))
    }

    /// The number of each cell after a step, which is negative outside the box.
    fn numbers<'a>(&self, axes: impl Iterator<Item = (&'a Column, i64)>) -> Column {
        let (mut numbers, mut outside) = ([0i64; BATCH], [0; BATCH]);
        for ((column, step), (side, stride)) in axes.zip(self.sides.iter().zip(&self.strides)) {
            for ((number, outside), x) in numbers.iter_mut().zip(&mut outside).zip(column) {
                let x = x.wrapping_add(step);
                *outside |= x | (side - 1).wrapping_sub(x);
                *number = number.wrapping_add(i64::from(x as u32) * i64::from(*stride as u32));
            }
        }
        numbers.iter().zip(outside).map(|(number, outside)| number | outside & i64::MIN).collect()
    }
}

impl<'a> Outcomes<'a> {
    pub fn new(runs: &'a [Run], vars: &'a [Var], misere: bool) -> Option<Self> {
        let (arity, mut random) = (vars.len(), fastrand::Rng::with_seed(3));
        let axes = vars.iter().map(|_| (0..200).map(|at| random.i64(0..=at)).collect()).collect();
        let (batch, mut moves) = (Batch { vars, axes }, Vec::new());
        for run in runs {
            let Options { ends, steps } = Options::of(run, &batch)?;
            for (at, end) in steps.iter().positions(|&steps| steps >= 0).cartesian_product(0..2) {
                let change = ends.iter().zip(&batch.axes).map(|(to, of)| to[end][at].cmp(&of[at]));
                moves.push(change.collect_vec());
            }
        }
        let descends = |order: &Vec<usize>| {
            moves
                .iter()
                .all(|it| order.iter().fold(it[order[0]], |all, &x| all.then(it[x])).is_le())
        };
        let order = (0..arity).permutations(arity).find(descends)?;
        let margin = |axis: usize| 1 + usize::from(moves.iter().any(|it| it[axis].is_gt()));
        Some(Self { runs, vars, order, margins: (0..arity).map(margin).collect(), misere })
    }

    /// About the work for each cell of the table.
    pub fn cost(&self) -> u64 {
        WORK * (1 + self.runs.len() as u64) * self.margins.iter().product::<usize>() as u64
    }

    /// The labels of a grid: 0 for a loss, and else 1.
    pub fn labels(&self, side: usize, budget: &Budget) -> Result<Vec<u8>> {
        let sides = self.margins.iter().map(|margin| (side * margin) as i64).collect_vec();
        let (mut strides, mut cells) = (vec![0; sides.len()], 1);
        for &axis in self.order.iter().rev() {
            strides[axis] = cells;
            cells *= sides[axis];
        }
        let layout = Layout { sides, strides, cells: cells as usize };
        let wins = self.wins(&layout, budget)?;
        let (last, others) = layout.strides.split_last().expect("a state has a number");
        let along = |start: usize, stride: i64| (0..side).map(move |x| start + x * stride as usize);
        let rows = others.iter().fold(vec![0], |starts, &stride| {
            starts.into_iter().flat_map(|start| along(start, stride)).collect()
        });
        let mut labels = Vec::with_capacity(rows.len() * side);
        rows.into_iter().for_each(|row| labels.extend(along(row, *last).map(|at| wins[at])));
        Ok(labels)
    }

    fn wins(&self, layout: &Layout, budget: &Budget) -> Result<Vec<u8>> {
        // For each run, its direction, and which of its ends the sweep meets last.
        let mut directions = Vec::new();
        let mut own = Vec::new();
        for run in self.runs {
            let step = run.step.iter().map(small).collect_vec();
            let sign = layout.offset(&step).signum();
            let back = step.iter().map(|x| -sign * x).collect_vec();
            directions.extend((sign != 0 && !directions.contains(&back)).then(|| back.clone()));
            own.push((directions.iter().position(|it| *it == back), usize::from(sign > 0)));
        }
        let width = directions.len().max(1);
        directions.resize(width, vec![-1; self.vars.len()]);
        let bytes = layout.cells * (2 + 4 * width);
        let _memory = budget.reserve("the prover's table", bytes as u64)?;
        // The first two stand for a cell that loses, and for one outside the box.
        let mut gaps = vec![NEVER; 2 + layout.cells * width];
        gaps[0] = 0;
        let slot = |number: i64, direction: usize| match usize::try_from(number) {
            Ok(number) => (2 + number * width + direction) as u32,
            Err(_) => 1,
        };
        let (mut wins, mut cell) = (Vec::with_capacity(layout.cells), vec![0; self.vars.len()]);
        let mut looks = vec![(1, 0); BATCH * self.runs.len()];
        while wins.len() < layout.cells {
            budget.spend(WORK * (BATCH + looks.len()) as u64).and_then(|()| budget.check())?;
            let count = BATCH.min(layout.cells - wins.len());
            let batch = self.batch(&mut cell, count, layout);
            let mut has_move = [false; BATCH];
            for (index, (run, &(direction, near))) in self.runs.iter().zip(&own).enumerate() {
                let Options { ends, steps } = Options::of(run, &batch).expect("it was tried");
                let numbers = layout.numbers(ends.iter().map(|ends| (&ends[near], 0)));
                // Play ends below 0.
                let mut signs = [0; BATCH];
                for column in ends.iter().flatten().filter(|_| !self.misere) {
                    signs.iter_mut().zip(column).for_each(|(signs, x)| *signs |= x);
                }
                let most = if direction.is_some() { i64::from(NEVER - 1) } else { 0 };
                for (at, &steps) in steps.iter().enumerate().take(BATCH) {
                    has_move[at] |= steps >= 0;
                    let near = slot(numbers[at], direction.unwrap_or(0));
                    looks[at * self.runs.len() + index] = match (steps, signs[at]) {
                        (..0, _) => (1, 0),
                        (_, ..0) => (0, 0),
                        _ => (near, steps.min(most) as u32),
                    };
                }
            }
            let next = |step: &Vec<i64>| layout.numbers(batch.axes.iter().zip(step.clone()));
            let nexts = directions.iter().map(next).collect_vec();
            for (at, looks) in looks.chunks(self.runs.len()).take(count).enumerate() {
                let is_win = looks.iter().fold(self.misere && !has_move[at], |any, look| {
                    any | (gaps[look.0 as usize] <= look.1)
                });
                for (direction, next) in nexts.iter().enumerate() {
                    let gap = gaps[slot(next[at], direction) as usize].saturating_add(1);
                    gaps[2 + wins.len() * width + direction] = gap * u32::from(is_win);
                }
                wins.push(is_win.into());
            }
        }
        Ok(wins)
    }

    /// The next `count` cells of the sweep. It moves `cell` past them.
    fn batch(&self, cell: &mut [i64], count: usize, layout: &Layout) -> Batch<'a> {
        let (mut axes, fastest) = (vec![Column::new(); cell.len()], self.order[cell.len() - 1]);
        while axes[0].len() < count {
            let length =
                (layout.sides[fastest] - cell[fastest]).min((count - axes[0].len()) as i64);
            for (axis, column) in axes.iter_mut().enumerate() {
                column
                    .extend((0..length).map(|x| cell[axis] + if axis == fastest { x } else { 0 }));
            }
            let mut carry = length;
            for &axis in self.order.iter().rev() {
                let sum = cell[axis] + carry;
                (carry, cell[axis]) = (sum / layout.sides[axis], sum % layout.sides[axis]);
            }
        }
        Batch { vars: self.vars, axes }
    }
}

#[cfg(test)]
mod tests {
    use grundy_core::{AnyGame, Position};
    use grundy_rules::{RuleFile, Source};

    use super::*;
    use crate::Prover;
    use crate::decide::Decider;

    #[test]
    fn the_sweep_has_the_outcomes_of_a_search() {
        let games = [
            "if a: yield from ((x, b) for x in range(a // 3, a // 2 + 1))\n    if b > 1: yield a, b - 2",
            "for k in range(1, min(a, b) + 1): yield a - k, b - k\n    if a % 3: yield a - 1, b",
            "for k in range(1, b + 1, 2): yield a, b - k\n    if a + b > 4: yield a // 2, b // 2",
            "if a >= 0 and b >= 0:\n        yield a - 2, b\n        yield a, b - 3",
        ];
        for moves in games {
            let (budget, text) = (&Budget::default(), format!("def moves(a, b):\n    {moves}"));
            let game =
                AnyGame::new(RuleFile::open(&Source::new("g.py", &text), "", budget).unwrap());
            let rules = Prover::new(game.clone(), 2, false, &[], budget).unwrap().rules;
            let runs = crate::runs::runs(&rules, &mut Decider::new(rules.numeration(), budget));
            let runs = runs.unwrap();
            let labels = Outcomes::new(&runs, &rules.vars, false).unwrap().labels(37, budget);
            let wins = |(a, b): (u32, u32)| {
                u8::from(!game.value(&Position::from_ints([a, b]), budget).unwrap().is_zero())
            };
            let expected = (0..37).cartesian_product(0..37).map(wins).collect_vec();
            assert_eq!(labels.unwrap(), expected, "{moves}");
        }
    }
}
