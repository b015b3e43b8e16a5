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

/// The name that a pattern binds by itself.
pub fn captured(pattern: &Pattern) -> Option<&str> {
    match pattern {
        Pattern::MatchAs(capture) => capture.name.as_deref(),
        Pattern::MatchStar(capture) => capture.name.as_deref(),
        _ => None,
    }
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
        captured(pattern).into_iter().for_each(|name| self.bind(name));
        walk_pattern(self, pattern);
    }
}

/// Every name that some code mentions, outside a main block.
#[derive(Default)]
struct Mentions<'a> {
    names: Vec<&'a str>,
}

pub fn mentions(expr: &Expr) -> Vec<&str> {
    let mut mentions = Mentions::default();
    mentions.visit_expr(expr);
    mentions.names
}

impl<'a> Visitor<'a> for Mentions<'a> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        match statement {
            Stmt::If(main) if is_main_block(main) => {
                main.elif_else_clauses.iter().for_each(|rest| self.visit_elif_else_clause(rest));
            }
            _ => walk_stmt(self, statement),
        }
    }

    fn visit_expr(&mut self, expr: &'a Expr) {
        self.names.extend(expr.as_name_expr().map(|name| name.id.as_str()));
        walk_expr(self, expr);
    }
}

/// The indices of the top-level statements that bind one of `roots`, or a name that one of those
/// statements mentions, and so on.
pub fn reached<'a>(body: &'a [Stmt], roots: Vec<&'a str>) -> FxHashSet<usize> {
    let mut binders: FxHashMap<&str, Vec<usize>> = FxHashMap::default();
    for (index, statement) in body.iter().enumerate() {
        let mut census = Census::default();
        census.visit_stmt(statement);
        census.order.into_iter().for_each(|name| binders.entry(name).or_default().push(index));
    }
    let (mut reached, mut waiting) = (FxHashSet::default(), Mentions { names: roots });
    while let Some(name) = waiting.names.pop() {
        for index in binders.remove(name).unwrap_or_default() {
            if reached.insert(index) {
                waiting.visit_stmt(&body[index]);
            }
        }
    }
    reached
}

/// The indices of the functions that only the ignored main block can reach, such as `main`.
pub fn only_for_main(body: &[Stmt]) -> FxHashSet<usize> {
    let mut main = Mentions::default();
    let blocks = body.iter().filter_map(Stmt::as_if_stmt).filter(|block| is_main_block(block));
    blocks.for_each(|block| main.visit_body(&block.body));
    let mut from_main = reached(body, main.names);
    from_main.retain(|&index| body[index].is_function_def_stmt());

    let mut roots = Mentions { names: vec!["moves", "start", "grundy", "losing"] };
    for index in (0..body.len()).filter(|index| !from_main.contains(index)) {
        roots.visit_stmt(&body[index]);
    }
    &from_main - &reached(body, roots.names)
}
