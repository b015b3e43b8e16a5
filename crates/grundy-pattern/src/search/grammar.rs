//! What the search builds expressions from, for numbers and for lists.

use super::enumerator::{Grammar, Step};
use super::lists::{self, of_factors, prime_factors};
use crate::formula::{Expr, Func, List, Node, Op, arg, heaps, int, parameter};
use crate::problem::Problem;
use crate::table::Dimension;

const STEPS: &[Step] = &[
    Step::With(Op::Add, 1),
    Step::With(Op::Sub, 1),
    Step::With(Op::Mod, 2),
    Step::With(Op::Div, 2),
    Step::Of(2, Op::Mul),
    Step::Func(Func::Abs),
    Step::Func(Func::Ctz),
    Step::Func(Func::BitLength),
    Step::Func(Func::BitCount),
    Step::Func(Func::LowBit),
    Step::Func(Func::Isqrt),
    Step::Of(2, Op::Pow),
];

const OPS: &[Op] = &[
    Op::Add,
    Op::Sub,
    Op::Xor,
    Op::Mod,
    Op::Div,
    Op::Or,
    Op::And,
    Op::Mul,
    Op::Min,
    Op::Max,
    Op::Gcd,
];

pub fn of(problem: &Problem) -> Grammar {
    let mut leaves: Vec<(usize, Expr)> = Vec::new();
    match problem.dimension {
        Dimension::Numbers(count) => leaves.extend(coordinates(count)),
        Dimension::List => leaves.extend(lists::leaves(problem, &heaps())),
    }
    leaves.extend((0..problem.parameters.len()).map(|index| (1, parameter(index))));
    leaves.extend(
        [(1, 0), (1, 1), (1, 2), (1, 3), (2, 4), (3, 5), (3, 10)].map(|(c, n)| (c, int(n))),
    );
    Grammar { leaves, steps: STEPS, ops: OPS }
}

/// Sums, products and quotients of some numbers.
pub fn arithmetic(count: usize) -> Grammar {
    let leaves = (0..count).map(arg).chain((1..=4).map(int)).map(|leaf| (1, leaf)).collect();
    Grammar { leaves, steps: &STEPS[..5], ops: &[Op::Add, Op::Sub, Op::Mul, Op::Div, Op::Mod] }
}

fn coordinates(count: usize) -> Vec<(usize, Expr)> {
    let mut leaves: Vec<(usize, Expr)> = (0..count).map(|axis| (1, arg(axis))).collect();
    let dear = if count == 1 { 2 } else { 3 };
    for axis in 0..count.min(3) {
        let functions = of_factors(&arg(axis)).into_iter().chain(of_digits(&arg(axis)));
        leaves.extend(functions.map(|(cost, function)| (dear + cost, function)));
    }
    if count == 2 {
        let (low, high) = (arg(0).op(Op::Min, arg(1)), arg(0).op(Op::Max, arg(1)));
        let squares = (arg(0) * arg(0) - arg(1) * arg(1)).apply(Func::Abs);
        leaves.extend([low, high, (arg(0) - arg(1)).apply(Func::Abs)].map(|leaf| (2, leaf)));
        leaves.extend([(3, squares), (4, prime_factors(&arg(0).op(Op::Gcd, arg(1))))]);
    } else if count > 2 {
        let all = Node::List(List::Of).of((0..count).map(arg));
        leaves.extend((0..count as i64).map(|index| (2, all.list(List::Sorted).item(index))));
        let joined = |op, each: &dyn Fn(Expr) -> Expr| {
            (0..count).map(arg).map(each).reduce(|a, b| a.op(op, b)).expect("three or more")
        };
        for op in [Op::Add, Op::Xor] {
            leaves.push((2, joined(op, &|x| x)));
            leaves.extend([1, -1].map(|shift| (4, joined(op, &|x| x + shift))));
        }
        leaves.extend([(3, joined(Op::Add, &|x| x % 2)), (3, joined(Op::Or, &|x| x))]);
        leaves.push((4, lists::bit_counts(&all, int(3))));
    }
    leaves
}

/// Functions of the digits in bases other than 2, each with a cost beyond the least.
pub fn of_digits(n: &Expr) -> Vec<(usize, Expr)> {
    let mut functions = vec![(1, n.clone().apply(Func::LowFibonacci))];
    for (cost, base) in [(1, 10), (1, 3), (2, 4), (2, 5)] {
        let ops = [Op::DigitSum, Op::DigitCount, Op::Valuation];
        functions.extend(ops.map(|op| (cost, n.clone().op(op, base))));
    }
    functions
}
