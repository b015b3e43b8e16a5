//! Expressions.

use ruff_python_ast::{
    CmpOp, ConversionFlag, Expr, ExprSubscript, FStringPart, InterpolatedStringElement, Operator,
    UnaryOp,
};

use super::calls::{Arguments, Callee};
use super::functions::Def;
use super::loops::{Element, Sink};
use super::{Item, Lowerer};
use crate::code::{Inst, Reg};
use crate::runtime::{Arith, Heap, Kind, Test, Value};
use crate::source::Checked;

/// `expr`, if it is a slice without a step.
fn plain_slice(expr: &Expr) -> Option<&ExprSubscript> {
    let subscript = expr.as_subscript_expr()?;
    subscript.slice.as_slice_expr()?.step.is_none().then_some(subscript)
}

impl<'a> Lowerer<'a> {
    pub(super) fn expr(&mut self, expr: &'a Expr) -> Checked<Reg> {
        self.at(expr, |this| match this.constant(expr)? {
            Some(value) => Ok(this.load(value)),
            None => this.compute(expr),
        })
    }

    pub(super) fn exprs(&mut self, exprs: &'a [Expr]) -> Checked<Vec<Reg>> {
        exprs.iter().map(|expr| self.expr(expr)).collect()
    }

    fn compute(&mut self, expr: &'a Expr) -> Checked<Reg> {
        if let Some(joined) = self.splice(expr)? {
            return Ok(joined);
        }
        Ok(match expr {
            Expr::Name(name) => self.read(&name.id)?,
            Expr::BinOp(binary) => {
                let (a, b) = (self.expr(&binary.left)?, self.expr(&binary.right)?);
                self.arith(self.operator(binary.op)?, a, b)
            }
            Expr::UnaryOp(unary) if unary.op != UnaryOp::Not => {
                let operand = self.expr(&unary.operand)?;
                match unary.op {
                    UnaryOp::USub => self.apply("operator_neg", &[operand]),
                    UnaryOp::UAdd => self.apply("operator_pos", &[operand]),
                    _ => {
                        let ones = self.int(-1);
                        self.arith(Arith::Xor, operand, ones)
                    }
                }
            }
            Expr::UnaryOp(_) | Expr::Compare(_) => {
                let (dst, no) = (self.load(Value::FALSE), self.label());
                self.require(expr, no)?;
                self.push(Inst::Const { dst, value: Value::TRUE });
                self.place(no);
                dst
            }
            Expr::BoolOp(chain) => {
                let (dst, end) = (self.register(), self.label());
                for value in &chain.values {
                    let (src, next) = (self.expr(value)?, self.label());
                    self.push(Inst::Move { dst, src });
                    let (yes, no) = if chain.op.is_and() { (next, end) } else { (end, next) };
                    self.push(Inst::Branch { test: Test::Truth, a: src, b: src, yes, no });
                    self.place(next);
                }
                self.place(end);
                dst
            }
            Expr::If(choice) => {
                let (dst, no, end) = (self.register(), self.label(), self.label());
                self.require(&choice.test, no)?;
                for (value, after) in [(&choice.body, no), (&choice.orelse, end)] {
                    let src = self.expr(value)?;
                    self.push(Inst::Move { dst, src });
                    self.jump(end);
                    self.place(after);
                }
                dst
            }
            Expr::Named(named) => {
                let value = self.expr(&named.value)?;
                self.assign(&named.target, Item::One(value))?;
                value
            }
            Expr::Call(call) => self.call(expr, call)?,
            Expr::Attribute(method) => {
                let key = self.at(&method.attr, |this| this.member("method", &method.attr))?;
                let receiver = self.expr(&method.value)?;
                let (method, partial) =
                    (self.load_library(key)?, self.load_library("functools_partial")?);
                self.invoke(Callee::Value(partial), &Arguments::of(&[method, receiver]))?
            }
            Expr::Subscript(subscript) => {
                let args = self.subscript(subscript)?;
                self.apply(if args.len() == 2 { "operator_getitem" } else { "_slice" }, &args)
            }
            Expr::Lambda(lambda) => self.closure(Def::lambda(lambda, self.context.scope))?,
            Expr::Generator(generator) => {
                let first = self.looped(&generator.generators[0].iter)?;
                let first = self.apply("_iterable", &[first]);
                let function = self.closure(Def::generator(generator, self.context.scope))?;
                self.invoke(Callee::Value(function), &Arguments::of(&[first]))?
            }
            Expr::FString(text) => {
                let mut parts = Vec::new();
                for part in &text.value {
                    parts.push(match part {
                        FStringPart::Literal(literal) => self.text(literal)?,
                        FStringPart::FString(inner) => self.interpolate(&inner.elements)?,
                    });
                }
                self.concatenate(&parts)?
            }
            Expr::Yield(_) | Expr::YieldFrom(_) => {
                return self.uncovered("the value of `yield`", "put it on a line of its own");
            }
            Expr::Starred(_) => {
                return self.refuse("a star cannot stand here", "put it in a tuple");
            }
            _ => return self.display(expr),
        })
    }

    /// A tuple, a list, a set or a dict that is written out or is a comprehension.
    fn display(&mut self, expr: &'a Expr) -> Checked<Reg> {
        let (container, clauses, element, method) = match expr {
            Expr::Tuple(tuple) => return self.tuple_of(&tuple.elts),
            Expr::List(list) => return self.list_of(&[], &list.elts),
            Expr::Set(set) => return self.set_display(set),
            Expr::Dict(entries) => {
                let dict = self.apply("dict", &[]);
                for entry in &entries.items {
                    self.briefly(|this| {
                        let key = entry.key.as_ref().map(|key| this.expr(key)).transpose()?;
                        let value = this.expr(&entry.value)?;
                        match key {
                            Some(key) => this.apply("operator_setitem", &[dict, key, value]),
                            None => this.apply("_merge", &[dict, value]),
                        };
                        Ok(())
                    })?;
                }
                return Ok(dict);
            }
            Expr::ListComp(list) => {
                ("_list", &list.generators, Element::One(&list.elt), "method_append")
            }
            Expr::SetComp(set) => ("set", &set.generators, Element::One(&set.elt), "method_add"),
            Expr::DictComp(dict) if let Some(key) = &dict.key => {
                ("dict", &dict.generators, Element::Pair(key, &dict.value), "operator_setitem")
            }
            Expr::Slice(_) => return self.uncovered("a slice here", "index one list at a time"),
            _ => return self.uncovered("this kind of value", "use integers, strings and tuples"),
        };
        let container = self.apply(container, &[]);
        let sink = match element {
            Element::One(_) => Sink::applying(method, container),
            Element::Pair(..) => Sink::new(move |this, pair| {
                let Item::Tuple(pair) = pair else { unreachable!("it is a key and a value") };
                let args = [vec![container], this.build_each(&pair)].concat();
                this.apply(method, &args);
                Ok(())
            }),
        };
        self.briefly(|this| this.comprehension(clauses, None, element, &sink))?;
        Ok(container)
    }

    pub(super) fn tuple_of(&mut self, items: &'a [Expr]) -> Checked<Reg> {
        if let Some(values) = self.constants(items)? {
            let tuple = self.make(|heap| heap.object(Kind::Tuple, &values))?;
            return Ok(self.load(tuple));
        }
        if items.iter().any(Expr::is_starred_expr) {
            let list = self.list_of(&[], items)?;
            return Ok(self.apply("tuple", &[list]));
        }
        let regs = self.exprs(items)?;
        Ok(self.apply("_tuple", &regs))
    }

    /// A new list of the values in `first`, and then of `items`.
    pub(super) fn list_of(&mut self, first: &[Reg], items: &'a [Expr]) -> Checked<Reg> {
        if first.is_empty() && items.len() > 4 && self.constants(items)?.is_some() {
            let tuple = self.tuple_of(items)?;
            return Ok(self.apply("list", &[tuple]));
        }
        let (plain, rest) =
            items.split_at(items.iter().take_while(|i| !i.is_starred_expr()).count());
        let regs = [first, &self.exprs(plain)?].concat();
        let list = self.apply("_list", &regs);
        self.add_each(list, rest, ["method_append", "method_extend"])
    }

    /// Adds `items` to a list or a set, by one method, or by another for those with a star.
    pub(super) fn add_each(&mut self, to: Reg, items: &'a [Expr], how: [&str; 2]) -> Checked<Reg> {
        for item in items {
            let (method, value) = match item {
                Expr::Starred(more) => (how[1], self.consumed(&more.value)?),
                _ => (how[0], self.expr(item)?),
            };
            self.at(item, |this| Ok(this.apply(method, &[to, value])))?;
        }
        Ok(to)
    }

    /// The container and the index, or the container and the three parts of a slice.
    pub(super) fn subscript(&mut self, subscript: &'a ExprSubscript) -> Checked<Vec<Reg>> {
        let mut regs = vec![self.expr(&subscript.value)?];
        match &*subscript.slice {
            Expr::Slice(slice) => {
                for part in [&slice.lower, &slice.upper, &slice.step] {
                    regs.push(match part {
                        Some(part) => self.expr(part)?,
                        None => self.load(Value::NONE),
                    });
                }
            }
            index => regs.push(self.expr(index)?),
        }
        Ok(regs)
    }

    /// Whether evaluating `expr` is sure to change no list.
    fn is_inert(&self, expr: &'a Expr) -> bool {
        let all = |exprs: &'a [Expr]| exprs.iter().all(|expr| self.is_inert(expr));
        match (expr, self.plain_call(expr)) {
            (_, Some(("len" | "str" | "int" | "chr" | "ord" | "abs", values)))
            | (_, Some(("min" | "max", values @ [_, _, ..]))) => all(values),
            (Expr::Tuple(tuple), _) => all(&tuple.elts),
            (Expr::List(list), _) => all(&list.elts),
            (Expr::UnaryOp(unary), _) => self.is_inert(&unary.operand),
            (Expr::BinOp(two), _) => self.is_inert(&two.left) && self.is_inert(&two.right),
            (Expr::Subscript(it), _) => self.is_inert(&it.value) && self.is_inert(&it.slice),
            (Expr::If(it), _) => {
                [&it.test, &it.body, &it.orelse].iter().all(|it| self.is_inert(it))
            }
            (Expr::Compare(chain), _) => {
                let searches = chain.ops.iter().any(|op| matches!(op, CmpOp::In | CmpOp::NotIn));
                !searches && self.is_inert(&chain.left) && all(&chain.comparators)
            }
            (Expr::Slice(slice), _) => [&slice.lower, &slice.upper, &slice.step]
                .into_iter()
                .flatten()
                .all(|it| self.is_inert(it)),
            _ => expr.is_name_expr() || expr.is_literal_expr(),
        }
    }

    /// A sum of slices and other terms, in one operation.
    fn splice(&mut self, expr: &'a Expr) -> Checked<Option<Reg>> {
        let (mut terms, mut first) = (Vec::new(), expr);
        while let Expr::BinOp(sum) = first
            && sum.op == Operator::Add
            && terms.len() + 1 < Heap::MOST_TERMS
        {
            terms.insert(0, &*sum.right);
            first = &sum.left;
        }
        // A call could change a list after it should have been sliced.
        let is_sliced = terms.iter().chain([&first]).any(|term| plain_slice(term).is_some());
        if !is_sliced || !terms.iter().all(|term| self.is_inert(term)) {
            return Ok(None);
        }
        let mut args = Vec::new();
        for term in [first].into_iter().chain(terms) {
            match plain_slice(term) {
                Some(slice) => args.extend(&self.subscript(slice)?[..3]),
                None => {
                    let (value, whole) = (self.expr(term)?, self.load(Value::UNBOUND));
                    args.extend([value, whole, whole]);
                }
            }
        }
        Ok(Some(self.apply("_splice", &args)))
    }

    pub(super) fn operator(&self, op: Operator) -> Checked<Arith> {
        Ok(match op {
            Operator::Add => Arith::Add,
            Operator::Sub => Arith::Sub,
            Operator::Mult => Arith::Mul,
            Operator::Div => Arith::Div,
            Operator::FloorDiv => Arith::FloorDiv,
            Operator::Mod => Arith::Mod,
            Operator::Pow => Arith::Pow,
            Operator::LShift => Arith::Shl,
            Operator::RShift => Arith::Shr,
            Operator::BitAnd => Arith::And,
            Operator::BitOr => Arith::Or,
            Operator::BitXor => Arith::Xor,
            Operator::MatMult => return self.uncovered("`@`", "write the product as a loop"),
        })
    }

    fn interpolate(&mut self, elements: &'a [InterpolatedStringElement]) -> Checked<Reg> {
        let mut parts = Vec::new();
        for element in elements {
            let field = match element {
                InterpolatedStringElement::Literal(literal) => {
                    parts.push(self.text(literal)?);
                    continue;
                }
                InterpolatedStringElement::Interpolation(field) => field,
            };
            let mut value = self.expr(&field.expression)?;
            if let Some(shown) = &field.debug_text {
                parts.push(self.text(shown.as_str())?);
            }
            let quoted = field.debug_text.is_some() && field.format_spec.is_none();
            match field.conversion {
                ConversionFlag::None if !quoted => {}
                ConversionFlag::Str => value = self.apply("str", &[value]),
                ConversionFlag::Ascii => return self.uncovered("`!a`", "use `!r`"),
                _ => value = self.apply("repr", &[value]),
            }
            let mut args = vec![value];
            if let Some(format) = &field.format_spec {
                args.push(self.interpolate(&format.elements)?);
            }
            parts.push(self.apply("format", &args));
        }
        self.concatenate(&parts)
    }

    fn concatenate(&mut self, parts: &[Reg]) -> Checked<Reg> {
        if let [only] = parts {
            return Ok(*only);
        }
        let (nothing, parts) = (self.text("")?, self.apply("_tuple", parts));
        Ok(self.apply("method_join", &[nothing, parts]))
    }
}
