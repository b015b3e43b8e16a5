//! Sets that are written out. Their order depends on how CPython's compiler builds them.

use dashu_int::ops::BitTest;
use ruff_python_ast::{Expr, ExprSet, UnaryOp};

use super::Lowerer;
use crate::code::Reg;
use crate::runtime::{Arith, BuiltinId, Heap, Kind, Res, Value};
use crate::source::Checked;

fn call(heap: &mut Heap, name: &str, arguments: &[Value]) -> Res {
    (BuiltinId::named(name).get().run)(heap, arguments)
}

impl<'a> Lowerer<'a> {
    pub(super) fn set_display(&mut self, set: &'a ExprSet) -> Checked<Reg> {
        let frozen = if set.len() > 2 { self.constant_set(set, true)? } else { None };
        if let Some(frozen) = frozen {
            let frozen = self.load(frozen);
            return Ok(self.apply("set", &[frozen]));
        }
        let plain = set.iter().take_while(|item| !item.is_starred_expr()).count();
        let first = self.tuple_of(&set.elts[..plain])?;
        let built = self.apply("set", &[first]);
        self.add_each(built, &set.elts[plain..], ["method_add", "method_update"])
    }

    /// What a `for` loops over. There a set of constants stays a frozenset.
    pub(super) fn looped(&mut self, expr: &'a Expr) -> Checked<Reg> {
        match expr.as_set_expr().map(|set| self.constant_set(set, true)).transpose()?.flatten() {
            Some(frozen) => Ok(self.load(frozen)),
            None => self.expr(expr),
        }
    }

    /// The frozenset that CPython makes of a set of constants. `is_ordered` if its order may show.
    pub(super) fn constant_set(
        &mut self,
        set: &'a ExprSet,
        is_ordered: bool,
    ) -> Checked<Option<Value>> {
        let Some(items) = self.folded_tuple(&set.elts)? else { return Ok(None) };
        // The compiler builds it once more as it merges constants.
        let frozen = self.make(|heap| {
            let mut steps = ["frozenset", "tuple", "frozenset"].into_iter();
            steps.try_fold(items, |items, name| call(heap, name, &[items]))
        })?;
        // Equal sets become one, in the order of whichever CPython happens to compile first.
        let heap = &*self.heap;
        let clashes = |&(other, is_other_ordered): &(Value, bool)| {
            let is_same = |(a, b)| heap.equal(a, b).unwrap_or(false);
            (is_ordered || is_other_ordered)
                && heap.members(frozen).all(|member| !member.is(Kind::Str))
                && is_same((frozen, other))
                && !heap.members(frozen).zip(heap.members(other)).all(is_same)
        };
        if self.sets.iter().any(clashes) {
            return self
                .uncovered("one set that is written in two orders", "write it alike each time");
        }
        self.sets.push((frozen, is_ordered));
        Ok(Some(frozen))
    }

    fn folded_tuple(&mut self, items: &'a [Expr]) -> Checked<Option<Value>> {
        let Some(items) = self.folded_each(items.iter().collect())? else { return Ok(None) };
        self.make(|heap| heap.object(Kind::Tuple, &items)).map(Some)
    }

    fn folded_each(&mut self, all: Vec<&'a Expr>) -> Checked<Option<Vec<Value>>> {
        all.into_iter().map(|expr| self.at(expr, |this| this.folded(expr))).collect()
    }

    /// The value of `expr`, if CPython's compiler works it out.
    fn folded(&mut self, expr: &'a Expr) -> Checked<Option<Value>> {
        let (name, operands) = match expr {
            Expr::Tuple(tuple) => return self.folded_tuple(&tuple.elts),
            Expr::UnaryOp(unary) => {
                let name = match unary.op {
                    UnaryOp::USub => "operator_neg",
                    UnaryOp::UAdd => "operator_pos",
                    UnaryOp::Invert => "operator_invert",
                    UnaryOp::Not => "operator_not_",
                };
                (name, vec![&*unary.operand])
            }
            Expr::BinOp(two) => {
                (self.operator(two.op)?.builtin(false).get().name, vec![&*two.left, &*two.right])
            }
            Expr::Subscript(item) => ("operator_getitem", vec![&*item.value, &*item.slice]),
            _ if expr.is_literal_expr() => return self.constant(expr),
            _ => return Ok(None),
        };
        let Some(operands) = self.folded_each(operands)? else { return Ok(None) };
        let is_folded = match (Arith::of(BuiltinId::named(name)), &operands[..]) {
            (Some(op), &[a, b]) => is_modest(self.heap, op, a, b),
            _ => true,
        };
        Ok(is_folded.then(|| call(self.heap, name, &operands).ok()).flatten())
    }
}

/// CPython's bounds on the constants that it folds.
fn is_modest(heap: &Heap, op: Arith, a: Value, b: Value) -> bool {
    let bits = |value| heap.big(value).ok().map(|int| int.into_parts().1.bit_len() as i128);
    let count = |value| heap.clamped(value).map_or(0, i128::from);
    let length = |value: Value| heap.size(value).unwrap_or(0) as i128;
    match (op, bits(a), bits(b)) {
        (Arith::Mod, ..) => !a.is(Kind::Str),
        (_, Some(0), _) | (_, _, Some(0)) => true,
        (Arith::Mul, Some(x), Some(y)) => x + y <= 128,
        (Arith::Mul, ..) => length(a) * count(b) + length(b) * count(a) <= 256,
        (Arith::Pow, Some(x), Some(_)) => x * count(b) <= 128,
        (Arith::Shl, Some(x), Some(_)) => x + count(b) <= 128,
        _ => true,
    }
}
