//! Values that are constant on intervals, and losing positions that form a thin sequence.

use super::sequence::Law;
use crate::formula::Expr;
use crate::problem::{Problem, Series};
use crate::table::PointTable;

pub fn propose(problem: &Problem, series: Series) -> Vec<Expr> {
    let thin = |terms: &[i64]| terms.len() <= 12 + series.values.len() / 3;
    let mut found = Vec::new();
    let ends = changes(series);
    if thin(&ends) {
        let values = [series.first].into_iter().chain(ends.iter().copied()).map(|n| series.at(n));
        let laws = Law::of(&ends, series.end());
        if !laws.is_empty()
            && let Some(value) = problem.reduced(&PointTable::series(0, values), 1, problem.is_test)
        {
            found.extend(laws.iter().map(|law| value.of(&[law.count()])));
        }
    }
    // Two values, of which one is rare.
    let (low, high) = (series.at(series.end() - 1), ends.last().map(|&n| series.at(n - 1)));
    for (rare, common) in high.into_iter().flat_map(|high| [(low, high), (high, low)]) {
        let members: Vec<i64> =
            (series.first..series.end()).filter(|&n| series.at(n) == rare).collect();
        if thin(&members) {
            let [rare, common] = [rare, common].map(|value| problem.constant(value));
            let laws = Law::of(&members, series.end());
            found.extend(laws.iter().map(|law| law.contains().choose(&rare, &common)));
        }
    }
    found
}

/// Where each interval after the first begins.
pub fn changes(series: Series) -> Vec<i64> {
    (series.first + 1..series.end()).filter(|&n| series.at(n) != series.at(n - 1)).collect()
}
