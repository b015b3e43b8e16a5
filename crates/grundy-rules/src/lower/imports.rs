//! `import`. A name that only ever means one thing is known in all of its scope; any other is a
//! variable that the statement assigns to.

use ruff_python_ast::Stmt;

use super::census::Census;
use super::scopes::Binding;
use super::{Lowerer, library};
use crate::source::Checked;

impl<'a> Lowerer<'a> {
    /// Binds the imported names of the current scope, or counts them among its variables.
    pub(super) fn hoist_imports(&mut self, census: &mut Census<'a>) -> Checked<()> {
        let mut all = Vec::new();
        for &import in &census.imports {
            all.extend(self.at(import, |this| this.imported(import))?);
        }
        let key = |binding| match binding {
            Binding::Library(key) | Binding::Module(key) => Some(key),
            Binding::Variable(..) => None,
        };
        for &(name, binding) in &all {
            let others = all.iter().filter(|other| other.0 == name).map(|other| key(other.1));
            let is_variable = census.bindings.contains_key(name)
                || [&census.global, &census.nonlocal, &census.inner_global]
                    .iter()
                    .any(|names| names.contains(&name))
                || others.chain(library::builtin(name).map(Some)).any(|it| it != key(binding));
            if is_variable { census.bind(name) } else { self.bind_name(name, binding) }
        }
        Ok(())
    }

    pub(super) fn import_statement(&mut self, statement: &'a Stmt) -> Checked<()> {
        for (name, binding) in self.imported(statement)? {
            if let Some((_, Binding::Variable(..))) = self.lookup(name) {
                // Whoever uses a module through a variable is told that it is not covered.
                let key = if let Binding::Library(key) = binding { key } else { library::TYPE };
                let value = self.load_library(key)?;
                self.write(name, value)?;
            }
        }
        Ok(())
    }

    /// The names that a statement binds.
    fn imported(&mut self, statement: &'a Stmt) -> Checked<Vec<(&'a str, Binding<'a>)>> {
        let (from, aliases) = match statement {
            Stmt::ImportFrom(import) => {
                let name = import.module.as_deref().filter(|_| import.level == 0).unwrap_or(".");
                (Some(self.module_named(name)?), &import.names)
            }
            Stmt::Import(import) => (None, &import.names),
            _ => return Ok(Vec::new()),
        };
        let mut names = Vec::new();
        for alias in aliases {
            let name = alias.asname.as_ref().unwrap_or(&alias.name).as_str();
            self.at(alias, |this| {
                match from {
                    Some(module) if name == "*" => names.extend(
                        library::members(module).map(|(name, key)| (name, Binding::Library(key))),
                    ),
                    Some(module) => {
                        names.push((name, Binding::Library(this.member(module, &alias.name)?)));
                    }
                    None if name.contains('.') => {
                        this.module_named(name)?;
                        names.push(("collections", Binding::Module("collections")));
                    }
                    None => names.push((name, Binding::Module(this.module_named(&alias.name)?))),
                }
                Ok(())
            })?;
        }
        Ok(names)
    }
}
