//! From text to a syntax tree, with the settings in place of the constants that they name.

use grundy_core::{Error, Result, number, text};
use itertools::Itertools;
use ruff_python_ast::token::TokenKind;
use ruff_python_ast::{Expr, Stmt};
use ruff_python_parser::{
    Mode, ParseError, lexer, parse_expression, parse_expression_range, parse_module,
};
use ruff_text_size::{Ranged, TextSize};

use crate::lower::mentions;
use crate::semantics;
use crate::source::{Checked, Source, Span, mistake};

/// The deepest nesting of blocks, brackets and operators together.
const MAX_DEPTH: usize = 300;

/// A parsed rule file.
pub struct Module {
    pub source: Source,
    pub body: Vec<Stmt>,
    /// Each constant that was set, with its value as text.
    pub settings: Vec<(String, String)>,
    /// The constants that are written out, and so are meant to be set.
    pub parameters: Vec<String>,
}

impl Module {
    /// `settings` are as after the colon in a game's name: `L=3,R=7`.
    pub fn parse(source: &Source, settings: &str) -> Result<Self> {
        let mut body = parse_file(source)?;
        let parameters =
            constant_names(&mut body, |value| mentions(value).iter().all(|&name| name == "range"));
        let settings = read_settings(source, &mut body, &text::to_ascii(settings))?;
        let (source, call) = source.with_settings(&settings_text(&settings));
        for (name, value) in keywords(&source, call).map_err(|wrong| source.refuse(&wrong))? {
            let mut constants = body.iter_mut().filter_map(constant);
            *constants.find(|(other, _)| *other == name).expect("it was checked").1 = value;
        }
        Ok(Self { source, body, settings, parameters })
    }

    /// `preamble`, which ends by assigning a lambda, with the expression `source` as its body.
    pub fn of_expression(source: &Source, preamble: &str) -> Result<Self> {
        let parsed = check_depth(source.file(), TextSize::new(0)).and_then(|()| {
            parse_expression(source.file()).or_else(|error| invalid(source, &error))
        });
        let expression = parsed.map_err(|wrong| source.refuse(&wrong))?.into_expr();
        let mut body = parse_file(&Source::new(&source.name, preamble))?;
        if let Some((_, Expr::Lambda(function))) = body.last_mut().and_then(constant) {
            *function.body = expression;
        }
        Ok(Self { source: source.clone(), body, settings: Vec::new(), parameters: Vec::new() })
    }
}

pub fn settings_text(settings: &[(String, String)]) -> String {
    settings.iter().map(|(name, value)| format!("{name}={value}")).join(",")
}

/// The name and the value of a statement that sets a constant.
fn constant(statement: &mut Stmt) -> Option<(&str, &mut Expr)> {
    let (target, value) = match statement {
        Stmt::Assign(assign) => (assign.targets.first()?, &mut assign.value),
        Stmt::AnnAssign(assign) => (&*assign.target, assign.value.as_mut()?),
        _ => return None,
    };
    Some((target.as_name_expr()?.id.as_str(), value))
}

/// The names of the constants whose values pass `test`, in order.
fn constant_names(body: &mut [Stmt], test: fn(&Expr) -> bool) -> Vec<String> {
    let passing = body.iter_mut().filter_map(constant).filter(|(_, value)| test(value));
    passing.map(|(name, _)| name).unique().map(String::from).collect()
}

/// `L, R = 2, 5` becomes two statements, so that each can be set.
fn separate(statement: Stmt) -> Vec<Stmt> {
    if let Stmt::Assign(assign) = &statement
        && let ([Expr::Tuple(names)], Expr::Tuple(values)) = (&assign.targets[..], &*assign.value)
        && names.len() == values.len()
        && names.iter().all(Expr::is_name_expr)
        && values.iter().all(Expr::is_literal_expr)
    {
        let single = |(name, value): (&Expr, &Expr)| {
            let (targets, value) = (vec![name.clone()], Box::new(value.clone()));
            let (node_index, range) = (Default::default(), assign.range);
            Stmt::Assign(ruff_python_ast::StmtAssign { targets, value, node_index, range })
        };
        return names.iter().zip(values).map(single).collect();
    }
    vec![statement]
}

fn parse_file(source: &Source) -> Result<Vec<Stmt>> {
    let name = text::brief(&source.name);
    if source.file_length as u64 > Source::MAX_BYTES {
        return Err(Error::input(format!("{name} is larger than 1 MiB, the limit for rules"))
            .with_remedy("compute its tables in a loop instead"));
    }
    let parsed = check_depth(source.file(), TextSize::new(0))
        .and_then(|()| parse_module(source.file()).or_else(|error| invalid(source, &error)));
    let body = parsed.map_err(|wrong| source.refuse(&wrong))?.into_syntax().body;
    semantics::check(&body, source.file()).map_err(|wrong| source.refuse(&wrong))?;
    Ok(body.into_iter().flat_map(separate).collect())
}

fn invalid<T>(source: &Source, error: &ParseError) -> Checked<T> {
    let found = source.text.get(error.location.start().to_usize()..).unwrap_or("");
    let mut message = error.error.to_string();
    let hint = match found.chars().next() {
        _ if error.location.start().to_usize() > source.file_length => {
            "write settings as in `rules.py:L=3,R=7` or `rules.py:S=[1,3,4]`"
        }
        Some(c) if !c.is_ascii() => "retype this character in plain ASCII",
        _ if message.contains("indent") => "indent each block alike, with spaces or with tabs",
        _ => "rules are written in Python's syntax; look at this line and the one before",
    };
    if let Some(first) = message.get_mut(..1) {
        first.make_ascii_lowercase();
    }
    mistake(error.location, format!("invalid syntax: {}", text::brief(&message)), hint)
}

/// The settings, with each name spelt as in the file and each number as Python reads it.
fn read_settings(file: &Source, body: &mut [Stmt], typed: &str) -> Result<Vec<(String, String)>> {
    if typed.len() as u64 > Source::MAX_BYTES {
        return Err(
            Error::input("the settings are longer than 1 MiB").with_remedy("put them in the file")
        );
    }
    let ((source, call), names) =
        (file.with_settings(typed), constant_names(body, |value| !value.is_lambda_expr()));
    let mut settings: Vec<(String, String)> = Vec::new();
    for (name, value) in keywords(&source, call).map_err(|wrong| source.refuse(&wrong))? {
        let alike = || names.iter().find(|other| other.eq_ignore_ascii_case(&name));
        let Some(name) = names.iter().find(|other| **other == name).or_else(alike) else {
            let remedy = match names.as_slice() {
                [] => format!("add a line such as `{name} = 3` at its top"),
                names => format!("it has {}", text::brief(&names.join(", "))),
            };
            let (file, name) = (text::brief(&file.name), text::quoted(&name));
            return Err(Error::input(format!("{file} has no constant {name}")).with_remedy(remedy));
        };
        // On the command line, `1e9` and `10^9` are integers.
        let typed = &source.text[value.range()];
        let number = number::integer(typed).ok().filter(|_| typed.contains(['e', 'E', '^']));
        settings.retain(|(other, _)| other != name);
        settings.push((name.clone(), number.map_or(typed.into(), |number| number.to_string())));
    }
    Ok(settings)
}

fn keywords(source: &Source, call: Span) -> Checked<Vec<(String, Expr)>> {
    check_depth(&source.text[call], call.start())?;
    let parsed =
        parse_expression_range(&source.text, call).or_else(|error| invalid(source, &error));
    fn unnamed<T>(span: Span) -> Checked<T> {
        mistake(span, "this setting has no name", "write it as in `rules.py:K=3`")
    }
    let Expr::Call(call) = parsed?.into_expr() else { return unnamed(call) };
    if let Some(stray) =
        call.arguments.args.first().or(Some(&*call.func).filter(|f| !f.is_name_expr()))
    {
        return unnamed(stray.range());
    }
    let pair = |keyword: ruff_python_ast::Keyword| match keyword.arg {
        Some(name) => Ok((name.to_string(), keyword.value)),
        None => unnamed(keyword.range),
    };
    call.arguments.keywords.into_iter().map(pair).collect()
}

/// How deep the tree within one pair of brackets can be.
#[derive(Default)]
struct Level {
    /// The operators since the last comma, and the deepest bracket among them.
    operators: usize,
    inner: usize,
    /// A lambda's parameters have commas, so these count until the bracket closes.
    lambdas: usize,
    deepest: usize,
}

/// Bounds the depth of the tree from the tokens alone. Even dropping a tree is recursive.
pub fn check_depth(text: &str, offset: TextSize) -> Checked<()> {
    use TokenKind::*;
    let mut tokens = lexer::lex(text, Mode::Module);
    let (mut levels, mut blocks, mut line) = (vec![Level::default()], 0usize, 0);
    loop {
        let (token, nested) = (tokens.next_token(), levels.len() > 1);
        line += usize::from(matches!(token, Newline | NonLogicalNewline));
        let level = levels.last_mut().expect("the outermost stays");
        match token {
            EndOfFile => return Ok(()),
            Indent => blocks += 2,
            Dedent => blocks = blocks.saturating_sub(2),
            Newline | Semi => *level = Level { deepest: level.deepest, ..Level::default() },
            Comma => (level.operators, level.inner) = (0, 0),
            Lambda => level.lambdas += 2,
            Lpar | Lsqb | Lbrace => {
                level.operators += 1;
                levels.push(Level::default());
            }
            Rpar | Rsqb | Rbrace if nested => {
                let closed = levels.pop().expect("it is nested").deepest + 1;
                let level = levels.last_mut().expect("the outermost stays");
                level.inner = level.inner.max(closed);
            }
            And | Or | Else | EqEqual | NotEqual => {}
            _ => level.operators += usize::from(token.is_operator() || token.is_keyword()),
        }
        let open = levels.len();
        let level = levels.last_mut().expect("the outermost stays");
        level.deepest = level.deepest.max(level.operators + level.inner + level.lambdas);
        if level.deepest + 2 * open + blocks > MAX_DEPTH {
            let start: usize = text.split_inclusive('\n').take(line).map(str::len).sum();
            let span = Span::at(offset + TextSize::new(start as u32), TextSize::new(1));
            let message = format!("blocks, brackets and operators nest more than {MAX_DEPTH} deep");
            return mistake(span, message, "break this up into several statements");
        }
    }
}
