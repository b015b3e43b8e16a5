//! Expressions in Python's notation, for a Python module and for people.

use itertools::Itertools;

use super::names::Names;
use super::{Binding, Code, Dialect, Frame, listed, name, sign, whole_routine};
use crate::formula::{Expr, Formula, Func, List, Node, Op, Signature, truth};

/// The most entries of a table that stand inside a line of code.
const INLINE: usize = 12;
/// The most entries of a table that people are shown.
const SHOWN: usize = 200;

/// Prints expressions, and gathers the routines that they name.
pub struct Script {
    dialect: Dialect,
    pub names: Names,
    pub routines: Vec<(Expr, Frame)>,
}

/// The formula on one line, for people.
pub fn text(formula: &Formula) -> String {
    let mut script = Script::new(&formula.signature, Dialect::Text);
    let function = if formula.expr.is_test() { "losing" } else { "g" };
    let frame = Frame::new(&script.names.claim(function), &script.names.coordinates);
    let mut text = match whole_routine(&formula.expr, &formula.signature) {
        Some(routine) => script.about(routine, &frame),
        None => script.code(&formula.expr, &frame).text,
    };
    let mut done = 0;
    while let Some((routine, frame)) = script.routines.get(done).cloned() {
        text += if done == 0 { ", where " } else { "; " };
        text += &script.about(&routine, &frame);
        done += 1;
    }
    if formula.domain != truth(true) {
        text += &format!(", for {}", script.code(&formula.domain, &frame).text);
    }
    text
}

impl Script {
    pub fn new(signature: &Signature, dialect: Dialect) -> Self {
        Self { dialect, names: Names::new(signature, dialect), routines: Vec::new() }
    }

    fn about(&mut self, routine: &Expr, frame: &Frame) -> String {
        let routine = routine.routine();
        let letters = routine.head.variables.iter().map(|pair| pair.0);
        let frame = frame.with(&self.names, letters.chain(['k']).unique());
        let quoted = routine.quoted.iter().map(|expr| self.code(expr, &frame).text);
        let pieces = routine.head.about.split("{}").zip(quoted.chain([String::new()]));
        pieces.map(|(words, code)| format!("{words}{code}")).collect()
    }

    fn all(&mut self, exprs: &[Expr], frame: &Frame) -> String {
        listed(exprs.iter().map(|expr| self.code(expr, frame).text))
    }

    fn entries(&mut self, entries: &[i64]) -> String {
        if self.dialect == Dialect::Text && entries.len() > SHOWN {
            return format!("[{}, ... {} in all]", listed(&entries[..20]), entries.len());
        }
        if self.dialect == Dialect::Text || entries.len() <= INLINE {
            return format!("[{}]", listed(entries));
        }
        self.names.table(entries)
    }

    pub fn code(&mut self, expr: &Expr, frame: &Frame) -> Code {
        let children = &expr.children[..];
        let mut child = |index: usize| self.code(&children[index], frame);
        Code::atom(match &expr.node {
            Node::Int(value) => return Code::int(*value),
            Node::Bool(value) => if *value { "True" } else { "False" }.into(),
            Node::Arg(index) => frame.args[*index].clone(),
            Node::Local(letter) => frame.local(*letter),
            Node::Parameter(index) => self.names.parameters[*index].clone(),
            Node::Op(op) if let Some(sign) = sign(*op) => {
                return Code::infix(&child(0), *op, sign, &child(1));
            }
            Node::Func(Func::Not) => {
                return Code::new(Binding::Not, format!("not {}", child(0).within(Binding::Not)));
            }
            Node::Func(Func::BitLength) => match (child(0), self.dialect) {
                (code, Dialect::Text) => format!("bit_length({})", code.text),
                (code, _) if children[0].as_int().is_some() => {
                    format!("({}).bit_length()", code.text)
                }
                (code, _) => format!("{}.bit_length()", code.within(Binding::Atom)),
            },
            Node::If => {
                let [test, then] = [0, 1].map(|index| child(index).within(Binding::Logic));
                let text = format!("{then} if {test} else {}", child(2).text);
                return Code::new(Binding::Choice, text);
            }
            Node::Lookup(entries) => {
                let index = child(0).text;
                format!("{}[{index}]", self.entries(entries))
            }
            Node::Among(members) => {
                let number = child(0).within(Binding::Sum);
                let text = format!("{number} in {}", self.entries(members));
                return Code::new(Binding::Comparison, text);
            }
            Node::Call => {
                let known = self.routines.iter().position(|known| known.0 == children[0]);
                let index = known.unwrap_or_else(|| {
                    let frame = Frame::helper(&mut self.names, children.len() - 1);
                    self.routines.push((children[0].clone(), frame));
                    self.routines.len() - 1
                });
                let args = self.all(&children[1..], frame);
                format!("{}({args})", self.routines[index].1.function)
            }
            Node::Recur => {
                let mut args = self.all(children, frame);
                if self.dialect == Dialect::Text && args.starts_with(|c: char| c.is_ascii_digit()) {
                    let name = &frame.args[0];
                    let tight = if name.len() == 1 { name.clone() } else { format!(" * {name}") };
                    args = args.replacen(&format!(" * {name}"), &tight, 1);
                }
                format!("{}({args})", frame.function)
            }
            &Node::Fold(_, letter) if children[1].node != Node::Local(letter) => {
                let (list, inner) = (child(0).text, frame.with(&self.names, [letter]));
                let term = self.code(&children[1], &inner).text;
                format!("{}({term} for {} in {list})", name(&expr.node), inner.local(letter))
            }
            Node::Fold(..) => format!("{}({})", name(&expr.node), child(0).text),
            Node::Item => format!("{}[{}]", child(0).within(Binding::Atom), child(1).text),
            Node::List(List::Heaps) => frame.args[0].clone(),
            Node::List(List::Reversed) => format!("{}[::-1]", child(0).within(Binding::Atom)),
            Node::List(List::Alternate(first)) => {
                let first = if *first == 0 { String::new() } else { first.to_string() };
                format!("{}[{first}::2]", child(0).within(Binding::Atom))
            }
            Node::List(List::Prepend) => {
                let (first, rest) = (format!("[{}]", child(0).text), child(1).text);
                let is_list = matches!(children[1].node, Node::List(List::Sorted | List::Distinct));
                let rest = if is_list { rest } else { format!("list({rest})") };
                return Code::infix(&Code::atom(first), Op::Add, "+", &Code::atom(rest));
            }
            Node::List(List::Of) => format!("[{}]", self.all(children, frame)),
            Node::List(List::Distinct) => format!("sorted(set({}))", child(0).text),
            node => format!("{}({})", name(node), self.all(children, frame)),
        })
    }
}
