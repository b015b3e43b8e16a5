//! Expressions that only decide where to go on.

use ruff_python_ast::{CmpOp, Expr, UnaryOp};

use super::Lowerer;
use super::builder::Label;
use crate::code::{Inst, Reg};
use crate::runtime::Test;
use crate::source::Checked;

impl<'a> Lowerer<'a> {
    /// Goes on if `expr` is true, and jumps to `no` otherwise.
    pub(super) fn require(&mut self, expr: &'a Expr, no: Label) -> Checked<()> {
        let yes = self.label();
        self.condition(expr, yes, no)?;
        self.place(yes);
        Ok(())
    }

    pub(super) fn condition(&mut self, expr: &'a Expr, yes: Label, no: Label) -> Checked<()> {
        self.at(expr, |this| this.briefly(|this| this.branch(expr, yes, no)))
    }

    fn branch(&mut self, expr: &'a Expr, yes: Label, no: Label) -> Checked<()> {
        match expr {
            Expr::UnaryOp(not) if not.op == UnaryOp::Not => {
                self.condition(&not.operand, no, yes)?
            }
            Expr::BoolOp(chain) => {
                for value in &chain.values {
                    let next = self.label();
                    let (yes, no) = if chain.op.is_and() { (next, no) } else { (yes, next) };
                    self.condition(value, yes, no)?;
                    self.place(next);
                }
                self.jump(if chain.op.is_and() { yes } else { no });
            }
            Expr::Compare(chain) => {
                let mut left = self.expr(&chain.left)?;
                for (index, (&op, right)) in chain.ops.iter().zip(&chain.comparators).enumerate() {
                    let (is_last, next) = (index + 1 == chain.ops.len(), self.label());
                    let holds = if is_last { yes } else { next };
                    let (yes, no) = match op {
                        CmpOp::NotEq | CmpOp::IsNot | CmpOp::NotIn => (no, holds),
                        _ => (holds, no),
                    };
                    if is_last && matches!(op, CmpOp::In | CmpOp::NotIn) {
                        return self.membership(left, right, yes, no);
                    }
                    let right = self.expr(right)?;
                    self.compare(op, left, right, yes, no);
                    self.place(next);
                    left = right;
                }
            }
            _ => {
                let a = self.expr(expr)?;
                self.push(Inst::Branch { test: Test::Truth, a, b: a, yes, no });
            }
        }
        Ok(())
    }

    /// `!=`, `is not` and `not in` come with their labels swapped.
    pub(super) fn compare(&mut self, op: CmpOp, left: Reg, right: Reg, yes: Label, no: Label) {
        let (test, a, b) = match op {
            CmpOp::Eq | CmpOp::NotEq => (Test::Eq, left, right),
            CmpOp::Is | CmpOp::IsNot => (Test::Is, left, right),
            CmpOp::Lt => (Test::Lt, left, right),
            CmpOp::LtE => (Test::Le, left, right),
            CmpOp::Gt => (Test::Lt, right, left),
            CmpOp::GtE => (Test::Le, right, left),
            CmpOp::In | CmpOp::NotIn => {
                let found = self.apply("operator_contains", &[right, left]);
                (Test::Truth, found, found)
            }
        };
        self.push(Inst::Branch { test, a, b, yes, no });
    }

    /// `item in container`. A few items that are written out are compared one by one.
    fn membership(&mut self, item: Reg, container: &'a Expr, yes: Label, no: Label) -> Checked<()> {
        if let Expr::Set(set) = container {
            self.constant_set(set, false)?;
        }
        let written = match container {
            Expr::Tuple(tuple) => &*tuple.elts,
            Expr::List(list) => &list.elts,
            Expr::Set(set) if set.iter().all(Expr::is_literal_expr) => &set.elts,
            _ => &[],
        };
        if !(1..=8).contains(&written.len()) || written.iter().any(Expr::is_starred_expr) {
            let container = self.expr(container)?;
            self.compare(CmpOp::In, item, container, yes, no);
            return Ok(());
        }
        for other in self.exprs(written)? {
            let next = self.label();
            self.compare(CmpOp::Eq, item, other, yes, next);
            self.place(next);
        }
        self.jump(no);
        Ok(())
    }
}
