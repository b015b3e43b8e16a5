//! The syntax errors that CPython finds after parsing, such as a parameter that is named twice.
//! Ruff's checker knows them. Lowering reports those that need scopes, such as a stray `break`.

use std::cell::RefCell;

use ruff_python_ast::visitor::{Visitor, walk_expr, walk_stmt};
use ruff_python_ast::{Expr, Parameters, PythonVersion, Stmt};
use ruff_python_parser::semantic_errors::{
    LazyImportContext, SemanticSyntaxChecker, SemanticSyntaxContext, SemanticSyntaxError,
    SemanticSyntaxErrorKind,
};

use crate::source::{Checked, Span, mistake};

pub fn check(body: &[Stmt], source: &str) -> Checked<()> {
    let place = Place { source, function: None, errors: RefCell::default() };
    let mut walk = Walk { checker: SemanticSyntaxChecker::new(), place };
    walk.visit_body(body);
    let Some(error) = walk.place.errors.into_inner().into_iter().next() else { return Ok(()) };
    mistake(error.range, format!("invalid syntax: {error}"), "Python would not run this line")
}

struct Walk<'a> {
    checker: SemanticSyntaxChecker,
    place: Place<'a>,
}

impl<'a> Visitor<'a> for Walk<'a> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        self.checker.visit_stmt(statement, &self.place);
        let outer = self.place.function;
        self.place.function =
            statement.as_function_def_stmt().map(|def| &*def.parameters).or(outer);
        walk_stmt(self, statement);
        self.place.function = outer;
    }

    fn visit_expr(&mut self, expr: &'a Expr) {
        self.checker.visit_expr(expr, &self.place);
        walk_expr(self, expr);
    }
}

struct Place<'a> {
    source: &'a str,
    function: Option<&'a Parameters>,
    errors: RefCell<Vec<SemanticSyntaxError>>,
}

/// Answers the checker's questions of yes or no in the way that leaves a case to lowering.
macro_rules! answers {
    ($answer:literal: $($question:ident)*) => {
        $(fn $question(&self) -> bool {
            $answer
        })*
    };
}

impl SemanticSyntaxContext for Place<'_> {
    answers!(true: in_await_allowed_context in_yield_allowed_context);
    answers!(true: in_function_scope in_loop_context);
    answers!(false: future_annotations_or_stub in_sync_comprehension in_class_body_comprehension);
    answers!(false: in_async_context in_generator_context in_notebook);

    fn lazy_import_context(&self) -> Option<LazyImportContext> {
        None
    }

    fn python_version(&self) -> PythonVersion {
        PythonVersion::PY311
    }

    fn source(&self) -> &str {
        self.source
    }

    fn global(&self, _name: &str) -> Option<Span> {
        None
    }

    fn has_nonlocal_binding(&self, _name: &str) -> bool {
        true
    }

    fn in_module_scope(&self) -> bool {
        self.function.is_none()
    }

    fn is_bound_parameter(&self, name: &str) -> bool {
        self.function.is_some_and(|parameters| parameters.includes(name))
    }

    fn report_semantic_error(&self, error: SemanticSyntaxError) {
        use SemanticSyntaxErrorKind::{LateFutureImport, ReturnInGenerator};
        // A function's imports may be gathered in any order, and no function here is `async`.
        if !matches!(error.kind, LateFutureImport | ReturnInGenerator) {
            self.errors.borrow_mut().push(error);
        }
    }
}
