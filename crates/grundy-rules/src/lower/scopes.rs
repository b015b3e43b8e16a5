//! Variables: where each name lives, and how it is read and written.

use grundy_core::{Ordered, text};
use itertools::Itertools;
use ruff_python_ast::visitor::Visitor;
use ruff_python_ast::{Stmt, StmtFunctionDef};
use rustc_hash::FxHashMap;

use super::census::Census;
use super::{Lowerer, library};
use crate::code::{Inst, Reg};
use crate::runtime::Value;
use crate::source::Checked;

pub const MODULE: usize = 0;
pub const PRELUDE: usize = 1;

#[derive(Clone, Copy)]
pub enum Binding<'a> {
    /// A variable, with the definition that is its only binding, if there is one.
    Variable(Place, Option<&'a StmtFunctionDef>),
    Library(&'static str),
    Module(&'static str),
}

#[derive(Clone, Copy)]
pub enum Place {
    Global(u32),
    /// `steady` if it cannot change in the middle of an expression.
    Register {
        reg: Reg,
        steady: bool,
    },
    /// The register holds a cell, which closures share.
    Cell(Reg),
}

pub struct Scope<'a> {
    parent: Option<usize>,
    /// Tells its definition from every other, in every round of lowering.
    key: usize,
    /// The depth of the function whose registers it uses.
    builder: usize,
    pub prelude: bool,
    names: FxHashMap<&'a str, Binding<'a>>,
    defined: Vec<&'a str>,
}

/// The definition that is the only binding of `name` in `body`.
fn only_def<'a>(body: &'a [Stmt], census: &Census, name: &str) -> Option<&'a StmtFunctionDef> {
    let rebound = census.volatile.contains(name) || census.inner_global.contains(&name);
    let mut defs = body.iter().filter_map(Stmt::as_function_def_stmt);
    let once = !rebound && census.bindings.get(name) == Some(&1);
    once.then(|| defs.find(|def| def.name.as_str() == name))?
}

impl<'a> Lowerer<'a> {
    pub(super) fn in_prelude(&self) -> bool {
        self.scopes[self.context.scope].prelude
    }

    pub(super) fn open_module(
        &mut self,
        body: &'a [Stmt],
        given: impl Iterator<Item = &'a str>,
    ) -> Checked<()> {
        for prelude in [false, true] {
            let (names, defined) = Default::default();
            self.scopes.push(Scope { parent: None, key: 0, builder: 0, prelude, names, defined });
        }
        let mut census = Census::default();
        given.for_each(|name| census.bind(name));
        census.visit_body(body);
        self.hoist_imports(&mut census)?;
        for &name in census.order.iter().chain(&census.inner_global) {
            if self.program.globals.contains_key(name) {
                continue;
            }
            let slot = self.program.rebound.len() as u32;
            // Until it is assigned, the name means what it meant before.
            let builtin = library::builtin(name);
            if let Some(key) = builtin {
                let src = self.load_library(key)?;
                self.push(Inst::SetGlobal { slot, src });
            }
            self.program.globals.insert(name.into(), slot);
            self.program.rebound.push(census.inner_global.contains(&name));
            let def = only_def(body, &census, name).filter(|_| builtin.is_none());
            let binding = Binding::Variable(Place::Global(slot), def);
            self.scopes[MODULE].names.insert(name, binding);
        }
        Ok(())
    }

    /// Enters a scope below `parent`, whose parameters' values are in the given registers.
    pub(super) fn open_scope(
        &mut self,
        (parent, key): (usize, usize),
        body: &'a [Stmt],
        mut census: Census<'a>,
        parameters: &[(&'a str, Reg)],
    ) -> Checked<()> {
        let (builder, prelude) = (self.builders.len() - 1, self.scopes[parent].prelude);
        let (parent, names) = (Some(parent), FxHashMap::default());
        self.context.scope = self.scopes.len();
        self.scopes.push(Scope { parent, key, builder, prelude, names, defined: Vec::new() });
        self.hoist_imports(&mut census)?;
        for &name in &census.nonlocal {
            if !matches!(self.lookup(name), Some((2.., Binding::Variable(..)))) {
                let message = format!("no outer function has a variable {}", text::quoted(name));
                return self.refuse(message, "for a top-level variable, write `global`");
            }
        }
        for &name in &census.order {
            if census.global.contains(&name) || census.nonlocal.contains(&name) {
                continue;
            }
            let given = parameters.iter().find(|(other, _)| *other == name);
            let reg = given.map_or_else(|| self.load(Value::UNBOUND), |&(_, reg)| reg);
            let place = match self.captured.contains(&(key, name.into())) {
                true => Place::Cell(self.apply("_cell", &[reg])),
                false => Place::Register { reg, steady: !census.volatile.contains(name) },
            };
            self.bind_name(name, Binding::Variable(place, only_def(body, &census, name)));
        }
        for &name in &census.global {
            self.bind_name(name, self.scopes[MODULE].names[name]);
        }
        Ok(())
    }

    pub(super) fn bind_name(&mut self, name: &'a str, binding: Binding<'a>) {
        self.scopes[self.context.scope].names.insert(name, binding);
    }

    /// Notes that the `def` of `name` has run, for whatever follows it in this scope.
    pub(super) fn mark_defined(&mut self, name: &'a str) {
        self.scopes[self.context.scope].defined.push(name);
    }

    /// Whether a call here finds the `def` of `name` done. Other functions are taken to run later.
    pub(super) fn is_defined(&self, scope: usize, name: &str) -> bool {
        let scope = &self.scopes[scope];
        scope.builder + 1 < self.builders.len() || scope.defined.contains(&name)
    }

    /// The current scope, and those around it.
    fn chain(&self) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(self.context.scope), |&at| self.scopes[at].parent)
    }

    /// The scope that binds `name`, and to what.
    pub(super) fn lookup(&self, name: &str) -> Option<(usize, Binding<'a>)> {
        match self.chain().find_map(|scope| Some((scope, *self.scopes[scope].names.get(name)?))) {
            Some((_, binding @ Binding::Variable(Place::Global(_), _))) => Some((MODULE, binding)),
            Some(found) => Some(found),
            None => {
                let key =
                    if self.in_prelude() { library::find(name) } else { library::builtin(name) };
                Some((PRELUDE, Binding::Library(key?)))
            }
        }
    }

    fn undefined<T>(&self, name: &str) -> Checked<T> {
        let outside = ["open", "input", "exec", "eval", "compile", "globals", "__import__", "exit"];
        if outside.contains(&name) {
            let hint = "rules only compute; a top-level constant can be set as `rules.py:K=5`";
            return self.uncovered(&text::quoted(name), hint);
        }
        let mut visible = self
            .chain()
            .flat_map(|at| self.scopes[at].names.keys().copied())
            .ordered()
            .collect_vec();
        visible.extend(library::builtins().map(|name| -> &str { name }));
        let hint = match (library::home_of(name), text::nearest(name, visible)) {
            (Some(module), _) => format!("add `from {module} import {name}`"),
            _ if library::MODULES.contains(&name) => format!("add `import {name}`"),
            (None, Some(near)) => format!("did you mean `{near}`?"),
            (None, None) => "define it; docs/rules.md lists the built-in functions".into(),
        };
        self.refuse(format!("{} is not defined", text::quoted(name)), hint)
    }

    /// Whether the inner function `name` is ever used as a value.
    pub(super) fn is_needed(&self, name: &str) -> bool {
        match self.lookup(name) {
            Some((scope @ 2.., Binding::Variable(_, Some(def))))
                if def.decorator_list.is_empty() =>
            {
                self.needed.contains(&(self.scopes[scope].key, name.into()))
            }
            _ => true,
        }
    }

    /// The cell of a variable, from wherever the code is now.
    pub(super) fn cell(&mut self, scope: usize, name: &'a str) -> Reg {
        if self.scopes[scope].builder + 1 == self.builders.len() {
            return match self.scopes[scope].names[name] {
                Binding::Variable(Place::Cell(reg), _) => reg,
                // This round of lowering will be thrown away.
                _ => 0,
            };
        }
        self.captured.insert((self.scopes[scope].key, name.into()));
        let builder = self.builder();
        let known = builder.captures.iter().position(|&other| other == (scope, name));
        let index = known.unwrap_or_else(|| {
            builder.captures.push((scope, name));
            builder.captures.len() - 1
        });
        let field = 1 + builder.function.signature.names.len() + index;
        let field = self.int(field as i64);
        self.apply("_field", &[0, field])
    }

    fn place_of(&mut self, scope: usize, name: &'a str, place: Place) -> Place {
        let is_outer = self.scopes[scope].builder + 1 < self.builders.len();
        match place {
            Place::Register { .. } | Place::Cell(_) if is_outer => {
                Place::Cell(self.cell(scope, name))
            }
            place => place,
        }
    }

    /// A register with the variable's value. It may be the variable's own.
    pub(super) fn read(&mut self, name: &'a str) -> Checked<Reg> {
        let (scope, place, def) = match self.lookup(name) {
            Some((scope, Binding::Variable(place, def))) => (scope, place, def),
            Some((_, Binding::Library(key))) => return self.load_library(key),
            Some((_, Binding::Module(module))) => {
                let hint = format!("name one of its members, as in `{module}.name`");
                return self.uncovered("a module as a value", &hint);
            }
            None => return self.undefined(name),
        };
        if def.is_some() && scope != MODULE {
            self.needed.insert((self.scopes[scope].key, name.into()));
        }
        let src = match self.place_of(scope, name, place) {
            Place::Global(slot) => self.define(|dst| Inst::Global { dst, slot }),
            Place::Register { reg, steady: true } => reg,
            Place::Register { reg, steady: false } => self.copy(reg),
            Place::Cell(cell) => {
                let field = self.int(0);
                self.apply("_field", &[cell, field])
            }
        };
        self.push(Inst::Bound { src });
        Ok(src)
    }

    pub(super) fn write(&mut self, name: &'a str, src: Reg) -> Checked<()> {
        let Some((scope, Binding::Variable(place, _))) = self.lookup(name) else {
            return self.refuse(format!("{} cannot be set here", text::quoted(name)), "rename it");
        };
        match self.place_of(scope, name, place) {
            Place::Global(slot) => self.push(Inst::SetGlobal { slot, src }),
            Place::Register { reg, .. } => self.push(Inst::Move { dst: reg, src }),
            Place::Cell(cell) => _ = self.apply("_set_cell", &[cell, src]),
        }
        Ok(())
    }
}
