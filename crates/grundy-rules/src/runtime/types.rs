//! Types as values, and copies that keep them.

use rustc_hash::FxHashMap;

use super::compare::deeper;
use super::library::{ANY, Builtin, BuiltinId, builtin};
use super::{Class, Heap, Kind, Res, Value, expected, uncovered};

/// The builtins that are types, beside those of `collections`.
const TYPES: [&str; 11] =
    ["int", "bool", "float", "str", "tuple", "list", "range", "set", "frozenset", "dict", "_none"];

/// The key of a value that is a type.
pub fn as_type(value: Value) -> Option<&'static str> {
    let key = value.is(Kind::Builtin).then(|| BuiltinId::of(value).get().name)?;
    (TYPES.contains(&key) || key.starts_with("collections_")).then_some(key)
}

impl Heap {
    /// The key of a value's type, which need not be among [`TYPES`].
    fn type_key(&self, value: Value) -> &'static str {
        match value.kind() {
            Kind::None => "_none",
            Kind::Deque => "collections_deque",
            Kind::Dict => match self.class(value) {
                Class::Plain => "dict",
                Class::Counter => "collections_Counter",
                Class::Default => "collections_defaultdict",
                Class::Ordered => "collections_OrderedDict",
            },
            kind => kind.name(),
        }
    }

    fn is_instance(&self, value: Value, class: Value, depth: u32) -> Res<bool> {
        if class.is(Kind::Tuple) {
            let mut classes = self.items(class).iter();
            return classes.try_fold(false, |found, &class| {
                Ok(found || self.is_instance(value, class, deeper(depth)?)?)
            });
        }
        match as_type(class) {
            Some("int") if value.is(Kind::Bool) => Ok(true),
            Some("tuple") if value.is(Kind::Split) => Ok(true),
            Some("dict") if value.is(Kind::Dict) => Ok(true),
            Some(key) => Ok(key == self.type_key(value)),
            None if class.is_callable() => {
                uncovered("`isinstance` with this class", "test for `int`, `tuple` or the like")
            }
            None => expected("a type such as `int` or `tuple`", class),
        }
    }

    /// Python's `copy.copy`.
    pub(super) fn copy(&mut self, value: Value) -> Res {
        match value.kind() {
            Kind::List => self.convert(Kind::List, &[value]),
            Kind::Set => self.new_set(Kind::Set, &[value]),
            Kind::Dict => self.dict_like(value, &[value]),
            Kind::Deque => self.new_deque(value, self.maxlen(value)),
            Kind::Iterator | Kind::Generator | Kind::View => {
                uncovered("a copy of an iterator or a view", "make a list of it first")
            }
            _ => Ok(value),
        }
    }

    /// What is reached twice is copied once: `copies` has the copy of each address.
    fn deep_copy(&mut self, value: Value, copies: &mut FxHashMap<usize, Value>, depth: u32) -> Res {
        if self.size(value).is_none()
            || matches!(value.kind(), Kind::Str | Kind::Range | Kind::View)
        {
            return self.copy(value);
        }
        if let Some(&copy) = copies.get(&value.payload()) {
            return Ok(copy);
        }
        self.charge(50)?;
        self.afford(32 * copies.len())?;
        let depth = deeper(depth)?;
        if value.is(Kind::Dict) {
            let copy = self.dict_like(value, &[])?;
            copies.insert(value.payload(), copy);
            for [key, item] in self.pairs(value)? {
                let item = self.deep_copy(item, copies, depth)?;
                let key = self.deep_copy(key, copies, depth)?;
                self.insert(copy, key, item)?;
            }
            return Ok(copy);
        }
        // A list is known before its items are copied, since it may be among them.
        let is_list = value.is(Kind::List) || value.is(Kind::Deque);
        let copy = if is_list { self.copy(value)? } else { self.convert(Kind::List, &[value])? };
        if is_list {
            copies.insert(value.payload(), copy);
        }
        for at in self.span(copy) {
            self.words[at] = self.deep_copy(self.words[at], copies, depth)?;
        }
        let copy = match (copies.get(&value.payload()), value.kind()) {
            (Some(&known), _) => known,
            (None, kind @ (Kind::Set | Kind::FrozenSet)) => self.new_set(kind, &[copy])?,
            (None, _) if self.items(copy) == self.items(value) => value,
            (None, kind) => self.convert(kind, &[copy])?,
        };
        copies.insert(value.payload(), copy);
        Ok(copy)
    }
}

pub static BUILTINS: &[Builtin] = &[
    builtin("isinstance", 2, 2, |h, a| h.is_instance(a[0], a[1], 0).map(Value::bool)),
    builtin("type", 1, 1, |h, a| match BuiltinId::find(h.type_key(a[0])) {
        Some(class) => Ok(class.value()),
        None => uncovered("`type` on a function, an iterator or a view", "use `callable`"),
    }),
    builtin("_none", 0, 0, |_, _| Ok(Value::NONE)),
    // Whatever is imported from `typing`.
    builtin("_typing", 0, ANY, |_, _| {
        uncovered("`typing` outside annotations", "use plain tuples, lists and dicts")
    }),
    builtin("callable", 1, 1, |_, a| Ok(Value::bool(a[0].is_callable()))),
    builtin("copy_copy", 1, 1, |h, a| h.copy(a[0])),
    builtin("copy_deepcopy", 1, 1, |h, a| h.deep_copy(a[0], &mut FxHashMap::default(), 0)),
];
