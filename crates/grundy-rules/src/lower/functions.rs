//! Definitions: as closures, and inlined at a call.

use ruff_python_ast::visitor::Visitor;
use ruff_python_ast::{
    Expr, ExprCall, ExprGenerator, ExprLambda, ParameterWithDefault, Parameters, Stmt,
    StmtFunctionDef,
};
use ruff_text_size::Ranged;

use super::calls::Arguments;
use super::census::Census;
use super::loops::{Element, Sink};
use super::scopes::PRELUDE;
use super::{Context, Item, Lowerer, Return};
use crate::code::{Function, Inst, Reg, Signature};
use crate::runtime::Value;
use crate::source::Checked;

#[derive(Clone, Copy)]
enum Body<'a> {
    Block(&'a [Stmt]),
    Lambda(&'a Expr),
    /// Its one parameter is the first iterable.
    Generator(&'a ExprGenerator),
}

/// A function's text, and the scope that it stands in.
#[derive(Clone, Copy)]
pub struct Def<'a> {
    name: &'a str,
    parameters: Option<&'a Parameters>,
    body: Body<'a>,
    scope: usize,
    /// The address of its syntax.
    key: usize,
    bytes: u32,
}

impl<'a> Def<'a> {
    fn new(name: &'a str, node: &impl Ranged, body: Body<'a>, scope: usize) -> Self {
        let (key, bytes) = (std::ptr::from_ref(node).addr(), node.range().len().into());
        Self { name, parameters: None, body, scope, key, bytes }
    }

    pub fn named(def: &'a StmtFunctionDef, scope: usize) -> Self {
        let parameters = Some(&*def.parameters);
        Self { parameters, ..Self::new(&def.name, def, Body::Block(&def.body), scope) }
    }

    pub fn lambda(lambda: &'a ExprLambda, scope: usize) -> Self {
        let parameters = lambda.parameters.as_deref();
        Self { parameters, ..Self::new("lambda", lambda, Body::Lambda(&lambda.body), scope) }
    }

    pub fn generator(generator: &'a ExprGenerator, scope: usize) -> Self {
        Self::new("generator", generator, Body::Generator(generator), scope)
    }

    fn plain(self) -> impl Iterator<Item = &'a ParameterWithDefault> {
        self.parameters.into_iter().flat_map(Parameters::iter_non_variadic_params)
    }

    pub fn defaults(self) -> Vec<Option<&'a Expr>> {
        match self.body {
            Body::Generator(_) => vec![None],
            _ => self.plain().map(|plain| plain.default.as_deref()).collect(),
        }
    }

    /// Every parameter, in the order of its register.
    fn names(self) -> Vec<&'a str> {
        let Some(list) = self.parameters else {
            return if matches!(self.body, Body::Generator(_)) { vec![".0"] } else { Vec::new() };
        };
        let starred = list.vararg.iter().chain(&list.kwarg).map(|starred| &**starred);
        let all = self.plain().map(|plain| &plain.parameter).chain(starred);
        all.map(|parameter| parameter.name.as_str()).collect()
    }

    pub fn signature(self) -> Signature {
        let has_default: Vec<bool> = self.defaults().iter().map(Option::is_some).collect();
        let count = |count: fn(&Parameters) -> usize| self.parameters.map_or(0, count);
        let name = if self.scope == PRELUDE { self.name.split_once('_') } else { None };
        Signature {
            name: name.map_or(self.name, |(_, name)| name).into(),
            names: self.names()[..has_default.len()].iter().map(|&name| name.into()).collect(),
            positional_only: count(|list| list.posonlyargs.len()),
            positional: has_default.len() - count(|list| list.kwonlyargs.len()),
            rest: self.parameters.is_some_and(|list| list.vararg.is_some()),
            named: self.parameters.is_some_and(|list| list.kwarg.is_some()),
            has_default,
        }
    }

    fn marks_its_beginning(self) -> bool {
        let Body::Block(body) = self.body else { return false };
        let mut calls = body.iter().filter_map(|line| line.as_expr_stmt()?.value.as_call_expr());
        calls.any(|call| marker(call).is_some())
    }

    pub fn census(self) -> Census<'a> {
        let mut census = Census::default();
        self.names().into_iter().for_each(|name| census.bind(name));
        match self.body {
            Body::Block(body) => census.visit_body(body),
            Body::Lambda(body) => census.visit_expr(body),
            Body::Generator(_) => census.yields = 1,
        }
        census
    }
}

/// For the prelude's `_begin(...)` and `_relay(...)`, whether it is the second.
pub fn marker(call: &ExprCall) -> Option<bool> {
    let name = call.func.as_name_expr()?.id.as_str();
    matches!(name, "_begin" | "_relay").then_some(name == "_relay")
}

impl<'a> Lowerer<'a> {
    /// The place up to which a generator of the prelude runs at its call.
    pub(super) fn begin_at(&mut self, sources: &'a [Expr], is_relay: bool) -> Checked<Reg> {
        let is_real = matches!(self.context.returning, Return::Real);
        for source in sources {
            let items = self.expr(source)?;
            let items = self.apply(if is_real { "iter" } else { "_iterable" }, &[items]);
            self.assign(source, Item::One(items))?;
        }
        if is_real {
            let again = self.label();
            self.push(Inst::Begin { closes: false });
            self.place(again);
            // Its cost makes it the head of a loop.
            self.head_costing(is_relay.into());
            if is_relay {
                self.context.returning = Return::Again(again);
            }
        }
        Ok(self.load(Value::NONE))
    }

    /// Lowers the body in a new scope, with its parameters in `regs`.
    fn enter(&mut self, def: Def<'a>, regs: &[Reg]) -> Checked<()> {
        let parameters: Vec<_> = def.names().into_iter().zip(regs.iter().copied()).collect();
        let block = if let Body::Block(block) = def.body { block } else { &[] };
        self.context.inside.push(def.key);
        self.open_scope((def.scope, def.key), block, def.census(), &parameters)?;
        match def.body {
            Body::Block(block) => self.block(block).and_then(|()| self.leave(None)),
            Body::Lambda(body) => self.leave(Some(body)),
            Body::Generator(generator) => {
                let sink = self.context.yielding.clone().expect("it is a generator");
                let element = Element::One(&generator.elt);
                self.comprehension(&generator.generators, Some(regs[0]), element, &sink)?;
                self.leave(None)
            }
        }
    }

    /// Lowers `def` as the function `id`, and returns the variables that it captures.
    pub(super) fn function_body(
        &mut self,
        id: usize,
        def: Def<'a>,
    ) -> Checked<Vec<(usize, &'a str)>> {
        let is_generator = def.census().yields > 0;
        let (signature, inside) = (def.signature(), self.context.inside.clone());
        self.push_builder(Function { signature, ..Function::default() });
        let regs: Vec<Reg> = def.names().iter().map(|_| self.register()).collect();
        let span = self.context.span;
        let context = Context { returning: Return::Real, inside, span, ..Context::default() };
        let copies = std::mem::replace(&mut self.copies, 1);
        self.within(context, |this| {
            let suspend = Sink::new(|this, item| {
                let src = this.build(&item);
                this.push(Inst::Yield { src: Some(src) });
                this.head();
                Ok(())
            });
            this.context.yielding = is_generator.then_some(suspend);
            if is_generator && !(this.scopes[def.scope].prelude && def.marks_its_beginning()) {
                this.push(Inst::Begin { closes: !this.scopes[def.scope].prelude });
                this.head();
            }
            this.enter(def, &regs)
        })?;
        self.copies = copies;
        Ok(self.end_function(id))
    }

    /// The function as a value.
    pub(super) fn closure(&mut self, def: Def<'a>) -> Checked<Reg> {
        let id = self.reserve_function();
        let mut fields = vec![self.load(Value::count(id))];
        for default in def.defaults() {
            fields.push(match default {
                Some(default) => self.expr(default)?,
                None => self.load(Value::UNBOUND),
            });
        }
        for (scope, name) in self.function_body(id, def)? {
            fields.push(self.cell(scope, name));
        }
        Ok(self.apply("_function", &fields))
    }

    /// Whether a call of `def` can be replaced by its body, and that would pay.
    pub(super) fn can_inline(&mut self, def: Def<'a>) -> Checked<bool> {
        let inside = &self.context.inside;
        let most_bytes =
            if inside.is_empty() && self.builders.len() == 1 { u32::MAX } else { 2500 };
        if inside.contains(&def.key) || inside.len() > 8 || def.bytes > most_bytes {
            return Ok(false);
        }
        for default in def.defaults().into_iter().flatten() {
            if self.constant_in(def.scope, default)?.is_none() {
                return Ok(false);
            }
        }
        Ok(!def.signature().named && self.builder().function.code.len() < 2000)
    }

    pub(super) fn inline(
        &mut self,
        def: Def<'a>,
        arguments: &Arguments,
        returning: Return<'a>,
        yielding: Option<Sink<'a>>,
    ) -> Checked<()> {
        let (signature, unnamed) = (def.signature(), arguments.unnamed());
        let sources = signature.bind(unnamed.len(), &arguments.names);
        let sources = sources.or_else(|wrong| self.refuse(wrong, "compare it with the `def`"))?;
        let mut regs = Vec::new();
        for (source, default) in sources.into_iter().zip(def.defaults()) {
            regs.push(match (source, default) {
                (Some(index), _) => self.copy(arguments.regs[index]),
                (None, default) => {
                    let value = self.constant_in(def.scope, default.expect("it was bound"))?;
                    self.load(value.expect("only constant defaults are inlined"))
                }
            });
        }
        if signature.rest {
            regs.push(match arguments.rest {
                Some(rest) => rest,
                None => self.apply("_tuple", unnamed.get(signature.positional..).unwrap_or(&[])),
            });
        }
        let context = Context { looping: None, returning, yielding, ..self.context.clone() };
        self.within(context, |this| this.enter(def, &regs))
    }

    /// `return`.
    pub(super) fn leave(&mut self, value: Option<&'a Expr>) -> Checked<()> {
        let result = |this: &mut Self| match value {
            Some(value) => this.expr(value),
            None => Ok(this.load(Value::NONE)),
        };
        match self.context.returning.clone() {
            Return::Outside => return self.refuse("`return` is outside a function", "indent it"),
            Return::Real => {
                let src = result(self)?;
                self.push(Inst::Return { src });
            }
            Return::Again(again) => {
                self.push(Inst::Yield { src: None });
                self.jump(again);
            }
            Return::Into(dst, end) => {
                let src = result(self)?;
                self.push(Inst::Move { dst, src });
                self.jump(end);
            }
            Return::Each(sink, end) => {
                let hint = "yield each position that one move reaches, or return a list of them";
                match value {
                    Some(value) => self.each(value, &sink)?,
                    None => self.stop("_raise", &["`moves` returned None", hint], None)?,
                }
                self.jump(end);
            }
        }
        Ok(())
    }

    /// Inlines a generator, with `sink` in place of each `yield`.
    pub(super) fn inline_generator(
        &mut self,
        def: Def<'a>,
        arguments: &Arguments,
        sink: &Sink<'a>,
    ) -> Checked<()> {
        let (unused, end, copies) = (self.register(), self.label(), self.copies);
        self.copies *= if sink.emits { 1 } else { def.census().yields };
        self.inline(def, arguments, Return::Into(unused, end), Some(sink.clone()))?;
        self.copies = copies;
        self.place(end);
        Ok(())
    }

    pub(super) fn yield_item(&mut self, value: Option<&'a Expr>, from: bool) -> Checked<()> {
        let Some(sink) = self.context.yielding.clone() else {
            return self.refuse("`yield` is outside a function", "indent it under `def moves(n):`");
        };
        match value {
            Some(value @ (Expr::Name(_) | Expr::Subscript(_) | Expr::If(_) | Expr::Named(_)))
                if from =>
            {
                let shared = self.expr(value)?;
                let (shared, own) = (self.copy(shared), self.apply("_delegate", &[shared]));
                self.each_of(own, &sink)?;
                self.apply("_release", &[shared, own]);
                Ok(())
            }
            Some(value) if from => self.each(value, &sink),
            Some(value) => self.offer(value, &sink),
            None => {
                let none = self.load(Value::NONE);
                sink.take(self, Item::One(none))
            }
        }
    }
}
