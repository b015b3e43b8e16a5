//! Losing positions on a pair of complementary Beatty sequences, as in Wythoff's game.

use grundy_core::Ordered;
use itertools::Itertools;

use crate::formula::{Expr, Func, Op, arg, int, local, recur, recurrence};
use crate::problem::Problem;
use crate::table::Dimension;

pub fn propose(problem: &Problem) -> Option<Expr> {
    if !problem.is_test || problem.dimension != Dimension::Numbers(2) {
        return None;
    }
    let losing = problem.table.boxed().filter(|cell| cell.1 == 1);
    let pairs = losing.map(|(at, _)| (at[0].min(at[1]), (at[0] - at[1]).abs()));
    let ((low, difference), (_, before)) = pairs.ordered().rev().dedup().next_tuple()?;
    let stride = Some(difference - before).filter(|&stride| stride > 0 && difference < 1 << 30)?;
    let (offset, k) = (difference % stride, difference / stride);
    let shift = low - k - (((k * stride).pow(2) + 4 * k * k).isqrt() - k * stride) / 2;

    let gap = (arg(0) - arg(1)).apply(Func::Abs);
    let smaller = smaller(&int(stride)).of(&[&gap - offset]) + shift;
    Some((gap % stride).equals(offset).and(arg(0).op(Op::Min, arg(1)).equals(smaller)))
}

/// The losing positions of Fraenkel's game, in which takes from both differ by less than `spread`.
pub fn losing([a, b]: [Expr; 2], spread: &Expr) -> Expr {
    let gap = (&a - &b).apply(Func::Abs);
    (&gap % spread).equals(0).and(a.op(Op::Min, b).equals(smaller(spread).of(&[gap])))
}

/// The smaller number of the pair whose numbers differ by n = stride * k. The root x of
/// 1/x + 1/(x + stride) = 1 is (2 - stride + sqrt(stride^2 + 4)) / 2.
fn smaller(stride: &Expr) -> Expr {
    let (n, k) = (arg(0), arg(0) / stride);
    let root = (&n * &n + int(4) * &k * &k).apply(Func::Isqrt);
    let words = "{} = floor({} * x) for the x > 1 with 1/x + 1/(x + {}) = 1, a Beatty sequence";
    let quoted = vec![recur(stride * local('k')), local('k'), stride.clone()];
    recurrence(k + (root - n) / 2, (words.into(), quoted))
}
