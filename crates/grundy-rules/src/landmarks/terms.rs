//! The constants and comparisons of the code that `moves` and `start` can reach, as source text.

use grundy_core::{IBig, Order, number};
use ruff_python_ast::visitor::{Visitor, walk_expr, walk_parameter, walk_pattern, walk_stmt};
use ruff_python_ast::{CmpOp, Expr, Operator, Parameter, Pattern, Stmt};
use ruff_text_size::Ranged;
use rustc_hash::FxHashMap;

use crate::lower::{captured, reached};
use crate::syntax::Module;

/// What stands for every variable.
pub const UNKNOWN: &str = "landmark_unknown";
/// The most terms of each kind.
const MOST: usize = 2000;
/// How many variables in a row are replaced by what they were assigned.
const DEPTH: u32 = 4;

#[derive(Default)]
pub struct Terms {
    /// Expressions without a variable, in the order of the code.
    pub constants: Vec<String>,
    /// Pairs of expressions in `UNKNOWN` whose order may decide a move.
    pub comparisons: Vec<(String, String)>,
    /// The integers that are written out.
    pub literals: Vec<IBig>,
    /// The imports that stand inside functions.
    pub imports: String,
    /// Whether there were too many constants to keep.
    pub is_cut: bool,
}

impl Terms {
    pub fn of(module: &Module) -> Self {
        let names: Vec<Names> = module.body.iter().map(Names::of).collect();
        let reached = reached(&module.body, vec!["moves", "start"]);
        let (mut terms, text) = (Self::default(), &module.source.text);
        let imports = || names.iter().flat_map(|names| &names.imports);
        let aliases = imports().filter_map(|line| line.as_import_stmt()).flat_map(|at| &at.names);
        let modules: &Vec<&str> =
            &aliases.map(|alias| alias.asname.as_ref().unwrap_or(&alias.name).as_str()).collect();
        for (index, (statement, names)) in module.body.iter().zip(&names).enumerate() {
            if reached.contains(&index) {
                let mut reader = Reader { text, modules, names, terms: &mut terms };
                reader.read_imports_and_literals(statement);
                // A plain constant counts where it is used.
                if !matches!(statement, Stmt::Assign(assign) if is_plain(&assign.value)) {
                    reader.visit_stmt(statement);
                }
            }
        }
        terms.is_cut = terms.constants.len() > MOST;
        terms.constants.truncate(MOST);
        terms.comparisons.order();
        terms.comparisons.dedup();
        terms.comparisons.truncate(MOST);
        terms
    }
}

/// What one top-level statement holds, at any depth. Scopes are not told apart: that only costs
/// a guess at a landmark. An `assert` shapes no move, so it is passed over.
#[derive(Default)]
struct Names<'a> {
    /// The names that it binds, each with its value if it is assigned just once.
    bound: FxHashMap<&'a str, Option<&'a Expr>>,
    numbers: Vec<&'a Expr>,
    imports: Vec<&'a Stmt>,
}

impl<'a> Names<'a> {
    fn of(statement: &'a Stmt) -> Self {
        let mut names = Self::default();
        match statement {
            Stmt::FunctionDef(_) => walk_stmt(&mut names, statement),
            _ => names.visit_stmt(statement),
        }
        names
    }

    fn bind(&mut self, name: &'a str, value: Option<&'a Expr>) {
        self.bound.entry(name).and_modify(|known| *known = None).or_insert(value);
    }
}

impl<'a> Visitor<'a> for Names<'a> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        match statement {
            Stmt::Assert(_) => return,
            Stmt::Assign(assign) if let [Expr::Name(name)] = &assign.targets[..] => {
                self.bind(&name.id, Some(&assign.value));
                return self.visit_expr(&assign.value);
            }
            Stmt::FunctionDef(def) => self.bind(&def.name, None),
            Stmt::Import(_) | Stmt::ImportFrom(_) => self.imports.push(statement),
            _ => {}
        }
        walk_stmt(self, statement);
    }

    fn visit_pattern(&mut self, pattern: &'a Pattern) {
        captured(pattern).into_iter().for_each(|name| self.bind(name, None));
        walk_pattern(self, pattern);
    }

    fn visit_parameter(&mut self, parameter: &'a Parameter) {
        self.bind(&parameter.name, None);
        walk_parameter(self, parameter);
    }

    fn visit_expr(&mut self, expr: &'a Expr) {
        match expr {
            Expr::Name(name) if !name.ctx.is_load() => self.bind(&name.id, None),
            Expr::NumberLiteral(_) => self.numbers.push(expr),
            _ => walk_expr(self, expr),
        }
    }
}

/// Whether it is arithmetic on numbers and names, or a collection of such.
fn is_plain(expr: &Expr) -> bool {
    match expr {
        Expr::NumberLiteral(_) | Expr::Name(_) => true,
        Expr::UnaryOp(unary) => is_plain(&unary.operand),
        Expr::BinOp(binary) => is_plain(&binary.left) && is_plain(&binary.right),
        Expr::Tuple(tuple) => tuple.len() <= 256 && tuple.iter().all(is_plain),
        _ => false,
    }
}

/// Gathers the terms of one top-level statement.
struct Reader<'a> {
    text: &'a str,
    modules: &'a [&'a str],
    names: &'a Names<'a>,
    terms: &'a mut Terms,
}

impl Reader<'_> {
    fn read_imports_and_literals(&mut self, statement: &Stmt) {
        let inner = self.names.imports.iter().filter(|_| statement.is_function_def_stmt());
        self.terms.imports.extend(inner.map(|line| format!("{}\n", &self.text[line.range()])));
        let written = self.names.numbers.iter().map(|literal| &self.text[literal.range()]);
        self.terms.literals.extend(written.filter_map(|digits| number::integer(digits).ok()));
    }

    /// The expression, with the unknown for every variable and whatever else is not followed.
    fn term(&self, expr: &Expr, depth: u32) -> String {
        let part = |expr: &Expr| self.term(expr, depth);
        let listed = |items: &[Expr]| items.iter().map(|item| part(item) + ",").collect::<String>();
        let term = match expr {
            Expr::NumberLiteral(_) | Expr::StringLiteral(_) => {
                Some(format!("({})", &self.text[expr.range()]))
            }
            Expr::Name(name) => match self.names.bound.get(name.id.as_str()) {
                None => Some(name.id.to_string()),
                Some(value) => value.filter(|_| depth < DEPTH).map(|at| self.term(at, depth + 1)),
            },
            Expr::UnaryOp(unary) => Some(format!("({} {})", unary.op, part(&unary.operand))),
            Expr::BinOp(binary) => {
                Some(format!("({} {} {})", part(&binary.left), binary.op, part(&binary.right)))
            }
            Expr::Tuple(tuple) => Some(format!("({})", listed(&tuple.elts))),
            Expr::List(list) => Some(format!("[{}]", listed(&list.elts))),
            Expr::Attribute(path) => Some(format!("{}.{}", part(&path.value), path.attr)),
            Expr::Subscript(item) => Some(format!("{}[{}]", part(&item.value), part(&item.slice)))
                .filter(|term| is_constant(term)),
            Expr::Call(call) => {
                let (function, given) = (part(&call.func), listed(&call.arguments.args));
                let is_of_list = ["len", "sum", "min", "max"].contains(&&*function)
                    && given == format!("{UNKNOWN},");
                let is_spelt = call.arguments.keywords.is_empty()
                    && !call.arguments.args.iter().any(Expr::is_starred_expr);
                (is_spelt && !is_of_list && function != UNKNOWN)
                    .then(|| format!("{function}({given})"))
            }
            _ => None,
        };
        term.filter(|term| term.len() <= 4000).unwrap_or_else(|| UNKNOWN.into())
    }

    fn compare(&mut self, a: String, b: String) {
        // Against a constant, the unknown alone changes at that constant.
        let is_idle = |a: &str, b: &str| is_constant(a) && (b == UNKNOWN || is_constant(b));
        if a != b && !is_idle(&a, &b) && !is_idle(&b, &a) {
            self.terms.comparisons.push((a, b));
        }
    }

    fn read_comparison(&mut self, left: &Expr, op: CmpOp, right: &Expr) {
        let is_membership = matches!(op, CmpOp::In | CmpOp::NotIn);
        let digits = if is_membership { vec![left] } else { vec![left, right] };
        for string in digits.into_iter().filter_map(Expr::as_string_literal_expr) {
            let number = string.value.to_str().parse::<u128>();
            self.terms.constants.extend(number.map(|number| number.to_string()));
        }
        let pairs: Vec<(&Expr, &Expr)> = match (left, right) {
            _ if is_membership => match right {
                Expr::Tuple(members) => members.iter().map(|member| (left, member)).collect(),
                Expr::List(members) => members.iter().map(|member| (left, member)).collect(),
                Expr::Set(members) => members.iter().map(|member| (left, member)).collect(),
                _ => Vec::new(),
            },
            (Expr::Tuple(left), Expr::Tuple(right)) => left.iter().zip(right).collect(),
            _ => vec![(left, right)],
        };
        for (a, b) in pairs {
            self.compare(self.term(a, 0), self.term(b, 0));
        }
    }
}

fn is_constant(term: &str) -> bool {
    !term.contains(UNKNOWN)
}

impl<'a> Visitor<'a> for Reader<'_> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        if !statement.is_assert_stmt() {
            walk_stmt(self, statement);
        }
    }

    fn visit_annotation(&mut self, _: &'a Expr) {}

    fn visit_expr(&mut self, expr: &'a Expr) {
        if expr.as_name_expr().is_some_and(|name| self.modules.contains(&name.id.as_str())) {
            return;
        }
        let term = self.term(expr, 0);
        if is_constant(&term) && !expr.is_string_literal_expr() && !expr.is_attribute_expr() {
            self.terms.constants.push(term);
            if is_plain(expr) {
                return;
            }
        }
        match expr {
            Expr::Compare(chain) => {
                let lefts = [&*chain.left].into_iter().chain(&chain.comparators);
                for ((left, &op), right) in lefts.zip(&chain.ops).zip(&chain.comparators) {
                    self.read_comparison(left, op, right);
                }
            }
            // A remainder wraps round, and a quotient stops being 0.
            Expr::BinOp(binary) if matches!(binary.op, Operator::Mod | Operator::FloorDiv) => {
                self.compare(self.term(&binary.left, 0), self.term(&binary.right, 0));
            }
            Expr::BinOp(binary) if binary.op == Operator::RShift => {
                self.compare(self.term(expr, 0), "0".into());
            }
            Expr::Call(call) => {
                let name = call.func.as_name_expr().map(|name| name.id.as_str());
                if let (Some("min" | "max" | "range" | "divmod"), [a, b, ..]) =
                    (name, &call.arguments.args[..])
                {
                    self.compare(self.term(a, 0), self.term(b, 0));
                }
                if let Expr::Attribute(method) = &*call.func
                    && ["startswith", "endswith", "count"].contains(&method.attr.as_str())
                    && let [text, ..] = &call.arguments.args[..]
                {
                    self.read_comparison(text, CmpOp::In, &method.value);
                }
                // The name of a function is no value.
                if name.is_some() {
                    return self.visit_arguments(&call.arguments);
                }
            }
            _ => {}
        }
        walk_expr(self, expr);
    }
}
