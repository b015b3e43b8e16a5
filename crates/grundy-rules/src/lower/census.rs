//! What the body of a function binds and declares.

use ruff_python_ast::visitor::{Visitor, walk_expr, walk_pattern, walk_stmt};
use ruff_python_ast::{CmpOp, Comprehension, Expr, Pattern, Stmt, StmtIf};
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Default)]
pub struct Census<'a> {
    /// The names that are bound, in order, and how often each is.
    pub order: Vec<&'a str>,
    pub bindings: FxHashMap<&'a str, usize>,
    pub global: Vec<&'a str>,
    pub nonlocal: Vec<&'a str>,
    /// The names that can change in the middle of an expression.
    pub volatile: FxHashSet<&'a str>,
    /// The names that any inner function declares global.
    pub inner_global: Vec<&'a str>,
    pub imports: Vec<&'a Stmt>,
    pub yields: usize,
}

/// Whether this is `if __name__ == "__main__":`.
pub fn is_main_block(statement: &StmtIf) -> bool {
    let Expr::Compare(test) = &*statement.test else { return false };
    let ([CmpOp::Eq], [right]) = (&*test.ops, &*test.comparators) else { return false };
    let is = |name: &Expr, text: &Expr| {
        name.as_name_expr().is_some_and(|name| name.id == "__name__")
            && text.as_string_literal_expr().is_some_and(|text| text.value == *"__main__")
    };
    is(&test.left, right) || is(right, &test.left)
}

impl<'a> Census<'a> {
    pub fn bind(&mut self, name: &'a str) {
        let count = self.bindings.entry(name).or_default();
        *count += 1;
        if *count == 1 {
            self.order.push(name);
        }
    }

    fn inner(&mut self, body: &'a [Stmt]) {
        let mut inner = Self::default();
        inner.visit_body(body);
        self.volatile.extend(inner.nonlocal.iter().chain(&inner.volatile));
        self.inner_global.extend(inner.global.iter().chain(&inner.inner_global));
    }
}

impl<'a> Visitor<'a> for Census<'a> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        match statement {
            Stmt::FunctionDef(def) => {
                self.bind(&def.name);
                def.decorator_list.iter().for_each(|decorator| self.visit_decorator(decorator));
                self.visit_parameters(&def.parameters);
                self.inner(&def.body);
            }
            Stmt::ClassDef(class) => self.bind(&class.name),
            Stmt::If(main) if is_main_block(main) => {
                main.elif_else_clauses.iter().for_each(|rest| self.visit_elif_else_clause(rest));
            }
            Stmt::Global(global) => self.global.extend(global.names.iter().map(|n| n.as_str())),
            Stmt::Nonlocal(outer) => self.nonlocal.extend(outer.names.iter().map(|n| n.as_str())),
            Stmt::Import(_) | Stmt::ImportFrom(_) => self.imports.push(statement),
            _ => walk_stmt(self, statement),
        }
    }

    fn visit_expr(&mut self, expr: &'a Expr) {
        match expr {
            Expr::Name(name) if !name.ctx.is_load() => self.bind(&name.id),
            Expr::Named(named) => {
                self.volatile.extend(named.target.as_name_expr().map(|name| name.id.as_str()));
            }
            Expr::Lambda(lambda) => {
                return lambda.parameters.iter().for_each(|list| self.visit_parameters(list));
            }
            Expr::Yield(_) | Expr::YieldFrom(_) => self.yields += 1,
            _ => {}
        }
        walk_expr(self, expr);
    }

    fn visit_annotation(&mut self, _: &'a Expr) {}

    /// Its targets belong to a scope of their own.
    fn visit_comprehension(&mut self, clause: &'a Comprehension) {
        self.visit_expr(&clause.iter);
        clause.ifs.iter().for_each(|test| self.visit_expr(test));
    }

    fn visit_pattern(&mut self, pattern: &'a Pattern) {
        let name = match pattern {
            Pattern::MatchAs(capture) => capture.name.as_ref(),
            Pattern::MatchStar(capture) => capture.name.as_ref(),
            _ => None,
        };
        name.iter().for_each(|name| self.bind(name.as_str()));
        walk_pattern(self, pattern);
    }
}

/// Every name that some code mentions.
#[derive(Default)]
pub struct Mentions<'a> {
    pub names: Vec<&'a str>,
}

impl<'a> Mentions<'a> {
    pub fn of(expr: &'a Expr) -> Self {
        let mut mentions = Self::default();
        mentions.visit_expr(expr);
        mentions
    }
}

impl<'a> Visitor<'a> for Mentions<'a> {
    fn visit_expr(&mut self, expr: &'a Expr) {
        self.names.extend(expr.as_name_expr().map(|name| name.id.as_str()));
        walk_expr(self, expr);
    }
}

/// The functions that only the ignored main block can reach, such as `main` itself.
pub fn only_for_main(body: &[Stmt]) -> FxHashSet<&str> {
    let (mut main, mut rest) = (Mentions::default(), Mentions::default());
    let mut inside: FxHashMap<&str, Mentions> = FxHashMap::default();
    for statement in body {
        match statement {
            Stmt::If(block) if is_main_block(block) => {
                main.visit_body(&block.body);
                block.elif_else_clauses.iter().for_each(|other| rest.visit_elif_else_clause(other));
            }
            Stmt::FunctionDef(def) => inside.entry(&def.name).or_default().visit_stmt(statement),
            _ => rest.visit_stmt(statement),
        }
    }
    let reach = |mut waiting: Vec<_>| {
        let mut reached = FxHashSet::default();
        while let Some(name) = waiting.pop() {
            if let Some(mentions) = inside.get(name).filter(|_| reached.insert(name)) {
                waiting.extend(&mentions.names);
            }
        }
        reached
    };
    let from_main = reach(main.names);
    rest.names.extend(["moves", "start", "grundy", "losing"]);
    rest.names.extend(inside.keys().filter(|name| !from_main.contains(*name)));
    &from_main - &reach(rest.names)
}
