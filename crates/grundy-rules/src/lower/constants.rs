//! Values that are known before the rules run.

use dashu_int::IBig;
use ruff_python_ast::{Expr, Number, UnaryOp};

use super::scopes::Binding;
use super::{Context, Lowerer};
use crate::code::Reg;
use crate::runtime::{Arith, Kind, Value};
use crate::source::Checked;

impl<'a> Lowerer<'a> {
    /// The value of a literal, a tuple of literals or an entry of the library.
    pub(super) fn constant(&mut self, expr: &'a Expr) -> Checked<Option<Value>> {
        Ok(Some(match expr {
            Expr::NoneLiteral(_) => Value::NONE,
            Expr::BooleanLiteral(truth) => Value::bool(truth.value),
            // The parser puts this in place of a surrogate.
            Expr::StringLiteral(text) if text.value.to_str().contains('\u{FFFD}') => {
                return self.uncovered("surrogates or U+FFFD", "keep to whole characters");
            }
            Expr::StringLiteral(text) => self.make(|heap| heap.string(text.value.to_str()))?,
            Expr::NumberLiteral(number) => match &number.value {
                Number::Int(int) if let Some(small) = int.as_i64().and_then(Value::checked) => {
                    small
                }
                Number::Int(int) => {
                    let digits = int.to_string().to_lowercase().replace('_', "");
                    let Ok((int, _)) = IBig::from_str_with_radix_prefix(&digits) else {
                        return self.refuse("this is not an integer", "write it in plain digits");
                    };
                    self.make(|heap| heap.integer(&int))?
                }
                Number::Float(float) => self.make(|heap| heap.float(*float))?,
                Number::Complex { .. } => return Ok(None),
            },
            Expr::UnaryOp(minus) if minus.op == UnaryOp::USub => {
                match self.constant(&minus.operand)? {
                    Some(size) if size.is_number() => {
                        self.make(|heap| heap.arith(Arith::Mul, size, Value::int(-1)))?
                    }
                    _ => return Ok(None),
                }
            }
            Expr::Tuple(tuple) => match self.constants(&tuple.elts)? {
                Some(values) => self.make(|heap| heap.object(Kind::Tuple, &values))?,
                None => return Ok(None),
            },
            _ => match self.known(expr)? {
                Some(Binding::Library(key)) => self.library_value(key)?,
                _ => return Ok(None),
            },
        }))
    }

    pub(super) fn constants(&mut self, exprs: &'a [Expr]) -> Checked<Option<Vec<Value>>> {
        exprs.iter().map(|expr| self.at(expr, |this| this.constant(expr))).collect()
    }

    pub(super) fn constant_in(&mut self, scope: usize, expr: &'a Expr) -> Checked<Option<Value>> {
        self.within(Context { scope, ..self.context.clone() }, |this| this.constant(expr))
    }

    pub(super) fn text(&mut self, text: &str) -> Checked<Reg> {
        let value = self.make(|heap| heap.string(text))?;
        Ok(self.load(value))
    }
}
