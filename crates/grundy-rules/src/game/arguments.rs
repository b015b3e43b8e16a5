//! What the source says of a typed position: its list or word, and what `start` asserts.

use grundy_core::{Constraints, Items, Sequence};
use itertools::Itertools;
use ruff_python_ast::visitor::{Visitor, walk_expr, walk_stmt};
use ruff_python_ast::{Expr, Stmt, StmtFunctionDef};
use ruff_text_size::Ranged;

use super::RuleFile;
use crate::layout::Sort;
use crate::lower::reached;
use crate::syntax::settings_text;

/// The tests of the assertions in some code, and the letters of its other strings.
#[derive(Default)]
struct Written<'a> {
    asserted: Vec<&'a Expr>,
    letters: String,
}

impl<'a> Visitor<'a> for Written<'a> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        match statement {
            Stmt::Assert(assert) => {
                self.asserted.push(&assert.test);
                self.visit_expr(&assert.test);
            }
            _ if is_docstring(statement) => {}
            Stmt::Raise(_) => {}
            _ => walk_stmt(self, statement),
        }
    }

    fn visit_expr(&mut self, expr: &'a Expr) {
        match expr {
            Expr::StringLiteral(text) => self.letters += text.value.to_str(),
            // The text of a label is for people.
            Expr::Call(call) if call.func.as_name_expr().is_some_and(|name| name.id == "label") => {
                call.arguments.args.iter().skip(1).for_each(|position| self.visit_expr(position));
            }
            _ => walk_expr(self, expr),
        }
    }

    fn visit_annotation(&mut self, _: &'a Expr) {}
}

fn is_docstring(statement: &Stmt) -> bool {
    statement.as_expr_stmt().is_some_and(|line| line.value.is_string_literal_expr())
}

impl RuleFile {
    fn start_function(&self) -> Option<&StmtFunctionDef> {
        let defs = self.module.body.iter().filter_map(Stmt::as_function_def_stmt);
        defs.rev().find(|def| def.name.as_str() == "start")
    }

    pub(super) fn typed_sequence(&self) -> Option<Sequence> {
        let layout = self.layouts.typed();
        if let Some((name, _)) = &layout.rest {
            let (numbers, name, place) = (layout.names.clone(), name.clone(), layout.names.len());
            return layout.is_numeric().then_some(Sequence {
                numbers,
                name,
                place,
                kind: Items::Spread,
            });
        }
        let mut numbers = layout.names[..layout.required.max(1)].to_vec();
        let is_sequence = |sort: &Sort| matches!(sort, Sort::Text | Sort::Tuple);
        let place =
            layout.sorts[..numbers.len()].iter().positions(is_sequence).exactly_one().ok()?;
        let kind = match layout.sorts[place] {
            Sort::Text => {
                let mut written = Written::default();
                written.visit_body(&self.module.body);
                Items::Letters(written.letters)
            }
            _ if layout.is_tuple() => Items::Spread,
            _ => Items::Tuple,
        };
        Some(Sequence { name: numbers.remove(place), numbers, place, kind })
    }

    /// The assertions of `start`, and of the functions that it uses.
    pub(super) fn asserted(&self) -> Option<Constraints> {
        let (mut written, source) = (Written::default(), &self.module.source);
        written.visit_body(&self.start_function()?.body);
        let used = reached(&self.module.body, vec!["start"]);
        for (index, line) in self.module.body.iter().enumerate() {
            let is_start =
                line.as_function_def_stmt().is_some_and(|it| it.name.as_str() == "start");
            if used.contains(&index) && !is_start {
                written.visit_stmt(line);
            }
        }
        let text = |test: &&Expr| source.text[test.range()].split_whitespace().join(" ");
        let tests: Vec<String> = written.asserted.iter().map(text).collect();
        let (rules, settings) = (source.file().into(), settings_text(&self.module.settings));
        (!tests.is_empty()).then_some(Constraints { tests, rules, settings })
    }

    /// Whether `start` only asserts, and then hands its one number to `moves` as it is.
    pub(super) fn only_constrains_heap(&self) -> bool {
        let (Some(def), Some(start)) = (self.start_function(), &self.layouts.start) else {
            return false;
        };
        let Some((Stmt::Return(last), before)) = def.body.split_last() else { return false };
        let returned = last.value.as_deref().and_then(Expr::as_name_expr);
        let rebinds = |line: &Stmt| self.module.source.text[line.range()].contains(":=");
        let is_number = |sort| matches!(sort, Sort::Int | Sort::Any);
        [start, &self.layouts.moves].iter().all(|at| at.is_single() && is_number(at.sorts[0]))
            && def.decorator_list.is_empty()
            && def.name.range == start.span
            && returned.is_some_and(|name| name.id == start.names[0])
            && before
                .iter()
                .all(|line| is_docstring(line) || line.is_assert_stmt() && !rebinds(line))
    }
}
