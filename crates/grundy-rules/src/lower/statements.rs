//! Statements and assignment.

use ruff_python_ast::{ElifElseClause, Expr, Stmt, StmtAugAssign, StmtFor, StmtFunctionDef};

use super::builder::Label;
use super::calls::{Arguments, Callee};
use super::census::is_main_block;
use super::functions::Def;
use super::loops::Sink;
use super::{Context, Item, Lowerer};
use crate::code::{Inst, Reg};
use crate::runtime::Value;
use crate::source::Checked;

impl<'a> Lowerer<'a> {
    pub(super) fn block(&mut self, body: &'a [Stmt]) -> Checked<()> {
        body.iter().try_for_each(|statement| self.statement(statement))
    }

    pub(super) fn statement(&mut self, statement: &'a Stmt) -> Checked<()> {
        self.at(statement, |this| this.briefly(|this| this.lower_statement(statement)))
    }

    fn lower_statement(&mut self, statement: &'a Stmt) -> Checked<()> {
        match statement {
            Stmt::Expr(expr) => match &*expr.value {
                Expr::Yield(item) => self.yield_item(item.value.as_deref(), false),
                Expr::YieldFrom(items) => self.yield_item(Some(&items.value), true),
                Expr::StringLiteral(_) | Expr::EllipsisLiteral(_) => Ok(()),
                expr => self.expr(expr).map(drop),
            },
            Stmt::Assign(assign) => match &*assign.targets {
                [target] => self.assign_expr(target, &assign.value),
                targets => {
                    let value = self.expr(&assign.value)?;
                    let value = self.copy(value);
                    targets.iter().try_for_each(|target| self.assign(target, Item::One(value)))
                }
            },
            Stmt::AnnAssign(assign) => {
                assign.value.iter().try_for_each(|value| self.assign_expr(&assign.target, value))
            }
            Stmt::AugAssign(update) => self.update(update),
            Stmt::Delete(delete) => {
                delete.targets.iter().try_for_each(|target| self.delete(target))
            }
            Stmt::If(choice) => {
                let first =
                    (!is_main_block(choice)).then_some((Some(&*choice.test), &*choice.body));
                let rest = choice.elif_else_clauses.iter();
                let clause = |clause: &'a ElifElseClause| (clause.test.as_ref(), &*clause.body);
                let end = self.label();
                for (test, body) in first.into_iter().chain(rest.map(clause)) {
                    let next = self.label();
                    test.iter().try_for_each(|test| self.require(test, next))?;
                    self.block(body)?;
                    self.jump(end);
                    self.place(next);
                }
                self.place(end);
                Ok(())
            }
            Stmt::While(rounds) => {
                let (done, broken) = (self.label(), self.label());
                self.repeat(|this, again| {
                    this.require(&rounds.test, done)?;
                    this.loop_body(&rounds.body, broken, again)
                })?;
                self.place(done);
                self.block(&rounds.orelse)?;
                self.place(broken);
                Ok(())
            }
            Stmt::For(rounds) if !rounds.is_async => self.for_loop(rounds),
            Stmt::Break(_) | Stmt::Continue(_) => {
                let Some((broken, again)) = self.context.looping else {
                    return self.refuse("this is outside any loop", "`return` leaves a function");
                };
                self.jump(if statement.is_break_stmt() { broken } else { again });
                Ok(())
            }
            Stmt::Return(result) => self.leave(result.value.as_deref()),
            Stmt::FunctionDef(def) if !def.is_async => self.definition(def),
            Stmt::Match(choice) => self.match_statement(choice),
            Stmt::Assert(assertion) => {
                let (holds, fails) = (self.label(), self.label());
                self.condition(&assertion.test, holds, fails)?;
                self.place(fails);
                self.stop("_assertion", &["this assertion fails"], assertion.msg.as_deref())?;
                self.place(holds);
                Ok(())
            }
            Stmt::Raise(raise) => {
                let (class, detail) = match raise.exc.as_deref() {
                    Some(Expr::Call(call)) => (Some(&*call.func), call.arguments.args.first()),
                    class => (class, None),
                };
                let class = class.and_then(Expr::as_name_expr).map_or("an error", |name| &name.id);
                let hint = "a position without moves should yield nothing instead";
                self.stop("_raise", &[&format!("the rules raise {class}"), hint], detail)
            }
            Stmt::Import(_) | Stmt::ImportFrom(_) => self.import_statement(statement),
            // Opening the scope has dealt with these.
            Stmt::Global(_) | Stmt::Nonlocal(_) => Ok(()),
            Stmt::Pass(_) | Stmt::TypeAlias(_) => Ok(()),
            Stmt::ClassDef(_) => self.uncovered("classes", "keep a position as a tuple"),
            Stmt::Try(_) => self.uncovered("`try`", "test for the case first, with `if`"),
            Stmt::With(_) => self.uncovered("`with`", "rules only compute, and open nothing"),
            Stmt::For(_) | Stmt::FunctionDef(_) => self.uncovered("`async`", "remove that word"),
            Stmt::IpyEscapeCommand(_) => self.uncovered("notebook commands", "remove this line"),
        }
    }

    /// Stops the rules by a builtin that takes some texts, and perhaps a value after them.
    pub(super) fn stop(&mut self, by: &str, texts: &[&str], last: Option<&'a Expr>) -> Checked<()> {
        let mut args = texts.iter().map(|text| self.text(text)).collect::<Checked<Vec<_>>>()?;
        args.extend(last.map(|value| self.expr(value)).transpose()?);
        self.apply(by, &args);
        Ok(())
    }

    fn loop_body(&mut self, body: &'a [Stmt], broken: Label, again: Label) -> Checked<()> {
        let context = Context { looping: Some((broken, again)), ..self.context.clone() };
        self.within(context, |this| this.block(body))
    }

    fn for_loop(&mut self, rounds: &'a StmtFor) -> Checked<()> {
        let broken = self.label();
        let mut sink = Sink::new(move |this, item| {
            let next = this.label();
            this.assign(&rounds.target, item)?;
            this.loop_body(&rounds.body, broken, next)?;
            this.place(next);
            Ok(())
        });
        if let ([Stmt::Expr(only)], Some(yielding)) = (&*rounds.body, &self.context.yielding)
            && let Some(value) = only.value.as_yield_expr().and_then(|item| item.value.as_deref())
        {
            sink.affine = self.affine(&rounds.target, value, yielding);
        }
        self.each(&rounds.iter, &sink.here(self))?;
        self.block(&rounds.orelse)?;
        self.place(broken);
        Ok(())
    }

    fn definition(&mut self, def: &'a StmtFunctionDef) -> Checked<()> {
        if !self.is_needed(&def.name) {
            self.mark_defined(&def.name);
            return Ok(());
        }
        let mut decorators = Vec::new();
        for decorator in &def.decorator_list {
            // `@grundy.rules` marks the function for the Python package, and changes nothing.
            if self.key_of(&decorator.expression) != Some("grundy_rules") {
                decorators.push(self.expr(&decorator.expression)?);
            }
        }
        let mut function = self.closure(Def::named(def, self.context.scope))?;
        for decorator in decorators.into_iter().rev() {
            function = self.invoke(Callee::Value(decorator), &Arguments::of(&[function]))?;
        }
        self.mark_defined(&def.name);
        self.write(&def.name, function)
    }

    fn assign_expr(&mut self, target: &'a Expr, value: &'a Expr) -> Checked<()> {
        match (target, value) {
            (Expr::Tuple(names), Expr::If(choice)) if names.iter().all(Expr::is_name_expr) => {
                let (no, end) = (self.label(), self.label());
                self.require(&choice.test, no)?;
                self.assign_expr(target, &choice.body)?;
                self.jump(end);
                self.place(no);
                self.at(value, |this| this.assign_expr(target, &choice.orelse))?;
                self.place(end);
                Ok(())
            }
            (Expr::Tuple(_) | Expr::List(_), _) => {
                let is_item =
                    value.is_tuple_expr() || value.is_call_expr() && !self.is_lazy(value)?;
                let item =
                    if is_item { self.item(value)? } else { Item::One(self.consumed(value)?) };
                self.assign(target, item)
            }
            _ => {
                let value = self.expr(value)?;
                self.assign(target, Item::One(value))
            }
        }
    }

    pub(super) fn assign(&mut self, target: &'a Expr, item: Item) -> Checked<()> {
        self.at(target, |this| match target {
            Expr::Tuple(targets) => this.unpack(&targets.elts, item),
            Expr::List(targets) => this.unpack(&targets.elts, item),
            Expr::Name(name) => {
                let value = this.build(&item);
                this.write(&name.id, value)
            }
            Expr::Subscript(subscript) => {
                let value = this.build(&item);
                let mut args = this.subscript(subscript)?;
                let name = if args.len() == 2 { "operator_setitem" } else { "_set_slice" };
                args.push(value);
                this.apply(name, &args);
                Ok(())
            }
            _ => this.uncovered("attributes as variables", "use a plain variable, or a dict"),
        })
    }

    fn unpack(&mut self, targets: &'a [Expr], item: Item) -> Checked<()> {
        let star = targets.iter().position(Expr::is_starred_expr);
        let items = match item {
            Item::Tuple(items) if items.len() == targets.len() && star.is_none() => items,
            item => {
                let whole = self.build(&item);
                self.parts(whole, targets.len(), star).into_iter().map(Item::One).collect()
            }
        };
        for (index, (target, item)) in targets.iter().zip(items).enumerate() {
            match target {
                Expr::Starred(rest) if star == Some(index) => self.assign(&rest.value, item)?,
                Expr::Starred(_) => {
                    return self.refuse("only one name can have a star", "drop one");
                }
                _ => self.assign(target, item)?,
            }
        }
        Ok(())
    }

    /// Takes a value apart into `count` registers, with a list of the rest at `star`.
    pub(super) fn parts(&mut self, whole: Reg, count: usize, star: Option<usize>) -> Vec<Reg> {
        let mut args = vec![whole, self.int(count as i64)];
        args.extend(star.map(|star| self.int(star as i64)));
        let tuple = self.apply("_unpack", &args);
        let field = |index| {
            let index = self.int(index as i64);
            self.apply("_field", &[tuple, index])
        };
        (0..count).map(field).collect()
    }

    fn update(&mut self, update: &'a StmtAugAssign) -> Checked<()> {
        let op = self.operator(update.op)?;
        let combine = |this: &mut Self, a| {
            let b = this.expr(&update.value)?;
            Ok::<_, Box<_>>(this.define(|dst| Inst::Arith { dst, op, in_place: true, a, b }))
        };
        let Expr::Subscript(subscript) = &*update.target else {
            let old = self.expr(&update.target)?;
            let new = combine(self, old)?;
            return self.assign(&update.target, Item::One(new));
        };
        let mut args = self.subscript(subscript)?;
        let (get, set) = match args.len() {
            2 => ("operator_getitem", "operator_setitem"),
            _ => ("_slice", "_set_slice"),
        };
        let old = self.apply(get, &args);
        args.push(combine(self, old)?);
        self.apply(set, &args);
        Ok(())
    }

    fn delete(&mut self, target: &'a Expr) -> Checked<()> {
        match target {
            Expr::Subscript(subscript) => {
                let args = self.subscript(subscript)?;
                let name = if args.len() == 2 { "operator_delitem" } else { "_delete_slice" };
                self.apply(name, &args);
                Ok(())
            }
            Expr::Tuple(targets) => targets.iter().try_for_each(|target| self.delete(target)),
            Expr::List(targets) => targets.iter().try_for_each(|target| self.delete(target)),
            _ => {
                self.expr(target)?;
                let unbound = self.load(Value::UNBOUND);
                self.assign(target, Item::One(unbound))
            }
        }
    }
}
