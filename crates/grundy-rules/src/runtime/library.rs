//! The table of functions that are written in Rust.
//!
//! `math.gcd` is named `math_gcd`, and the method `count` is `method_count`. A name that
//! starts with `_` is an operation that only generated code and the prelude use.

use super::{
    Heap, Res, Value, arithmetic, compare, counters, deques, dicts, floats, format, integers,
    iterators, methods, sequences, sets, slices, sorting, strings, types, views,
};

type Run = fn(&mut Heap, &[Value]) -> Res;

pub struct Builtin {
    pub name: &'static str,
    /// The fewest and the most arguments.
    pub arity: (usize, usize),
    /// Whether it may change its first argument. It never changes another.
    pub changes: bool,
    pub run: Run,
}

/// No most.
pub const ANY: usize = usize::MAX;

pub const fn builtin(name: &'static str, fewest: usize, most: usize, run: Run) -> Builtin {
    Builtin { name, arity: (fewest, most), changes: false, run }
}

/// A builtin that may change its first argument.
pub const fn changing(name: &'static str, fewest: usize, most: usize, run: Run) -> Builtin {
    Builtin { name, arity: (fewest, most), changes: true, run }
}

static TABLES: [&[Builtin]; 17] = [
    arithmetic::BUILTINS,
    sequences::BUILTINS,
    slices::BUILTINS,
    integers::BUILTINS,
    methods::BUILTINS,
    compare::BUILTINS,
    strings::BUILTINS,
    sets::BUILTINS,
    dicts::BUILTINS,
    floats::BUILTINS,
    format::BUILTINS,
    iterators::BUILTINS,
    sorting::BUILTINS,
    views::BUILTINS,
    counters::BUILTINS,
    deques::BUILTINS,
    types::BUILTINS,
];

/// A place in the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BuiltinId(u8, u8);

impl BuiltinId {
    pub fn all() -> impl Iterator<Item = Self> {
        let ids = |(table, entries): (usize, &&[Builtin])| {
            (0..entries.len()).map(move |entry| Self(table as u8, entry as u8))
        };
        TABLES.iter().enumerate().flat_map(ids)
    }

    pub(super) fn of_operator(index: usize) -> Self {
        Self(0, index as u8)
    }

    pub fn find(name: &str) -> Option<Self> {
        Self::all().find(|id| id.get().name == name)
    }

    pub fn named(name: &str) -> Self {
        Self::find(name).unwrap_or_else(|| panic!("`{name}` is in the table"))
    }

    #[inline]
    pub fn get(self) -> &'static Builtin {
        &TABLES[usize::from(self.0)][usize::from(self.1)]
    }

    pub fn value(self) -> Value {
        Value::tagged(super::Kind::Builtin, usize::from(self.0) << 8 | usize::from(self.1))
    }

    pub fn of(value: Value) -> Self {
        Self((value.payload() >> 8) as u8, value.payload() as u8)
    }
}

impl Builtin {
    /// What is wrong with a call of `given` arguments, if anything.
    pub fn miscount(&self, given: usize) -> Option<String> {
        let (fewest, most) = self.arity;
        if (fewest..=most).contains(&given) {
            return None;
        }
        let own = usize::from(self.name.starts_with("method_") && given > 0);
        let (bound, count) = if given < fewest { ("least", fewest) } else { ("most", most) };
        let count = grundy_core::text::count(count - own, "argument");
        let name = self.name.split_once('_').map_or(self.name, |(_, name)| name);
        Some(format!("`{name}` takes at {bound} {count}, and {} given", given - own))
    }
}

#[cfg(test)]
mod tests {
    use grundy_core::Budget;

    use super::*;
    use crate::runtime::Kind;

    /// A symbolic run relies on this.
    #[test]
    fn a_builtin_changes_nothing_unless_it_says_so() {
        let mut heap = Heap::new(&Budget::default()).unwrap();
        let pair = heap.object(Kind::Tuple, &[Value::int(2), Value::int(1)]).unwrap();
        let pairs = heap.build(Kind::List, &[pair, pair]).unwrap();
        let mut values = vec![Value::int(1), pair, pairs];
        for name in ["list", "set", "collections_deque", "collections_Counter", "iter"] {
            values.push((BuiltinId::named(name).get().run)(&mut heap, &[pair]).unwrap());
        }
        values.push((BuiltinId::named("dict").get().run)(&mut heap, &[pairs]).unwrap());
        let before = heap.words[..heap.top].to_vec();
        let public = |it: &&Builtin| !it.changes && !it.name.starts_with('_');
        for Builtin { name, arity, run, .. } in BuiltinId::all().map(BuiltinId::get).filter(public)
        {
            for count in arity.0..=arity.1.min(3) {
                for choice in 0..values.len().pow(count as u32) {
                    let argument = |at| values[choice / values.len().pow(at) % values.len()];
                    _ = run(&mut heap, &(0..count as u32).map(argument).collect::<Vec<_>>());
                    assert!(heap.words[..before.len()] == before, "{name}");
                    heap.top = before.len();
                }
            }
        }
    }
}
