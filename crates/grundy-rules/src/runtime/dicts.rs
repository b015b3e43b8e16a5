//! Dicts, in the order of insertion, with `defaultdict` and `OrderedDict`.

use super::arithmetic::mismatch;
use super::library::{ANY, Builtin, builtin, changing};
use super::{Arith, Fault, Heap, Kind, Res, Test, Value, expected, fail};

const USED: usize = 0;
/// The entries written, among them those since deleted.
pub const WRITTEN: usize = 1;
/// Keys and values in turn. A deleted key is unbound.
const ENTRIES: usize = 2;
/// A hash table of entry numbers from 1, half full at most. An empty dict has none.
const INDEX: usize = 3;
/// Every entry before this one is deleted.
const FIRST: usize = 4;
/// How often a key has been added or deleted.
pub const CHANGES: usize = 5;
/// No entry before this one has ever been deleted.
pub const UNDISTURBED: usize = 6;
const CLASS: usize = 7;
/// What a `defaultdict` calls for a missing key, or None.
const FACTORY: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Plain,
    Default,
    Counter,
    Ordered,
}

impl Heap {
    #[inline]
    pub(super) fn class(&self, dict: Value) -> Class {
        [Class::Plain, Class::Default, Class::Counter, Class::Ordered][self.get_count(dict, CLASS)]
    }

    pub(super) fn factory(&self, dict: Value) -> Value {
        self.get(dict, FACTORY)
    }

    fn slots_of(&self, dict: Value) -> &[[Value; 2]] {
        let written = self.get_count(dict, WRITTEN);
        let all = if written == 0 { &[] } else { self.fields(self.get(dict, ENTRIES)) };
        &all.as_chunks().0[..written]
    }

    pub(super) fn entries(&self, dict: Value) -> impl Iterator<Item = [Value; 2]> {
        self.slots_of(dict).iter().copied().filter(|[key, _]| *key != Value::UNBOUND)
    }

    /// The first entry from the number `place` on, upward or downward, and its number.
    pub(super) fn entry_from(
        &self,
        dict: Value,
        place: i64,
        step: i64,
    ) -> Res<Option<(usize, [Value; 2])>> {
        let (slots, first) = (self.slots_of(dict), self.get(dict, FIRST).raw());
        let mut at = if step > 0 { place.max(first) } else { place.min(slots.len() as i64 - 1) };
        while slots.get(at as usize).is_some_and(|[key, _]| *key == Value::UNBOUND) {
            self.charge(1)?;
            at += step;
        }
        Ok(slots.get(at as usize).map(|&entry| (at as usize, entry)))
    }

    /// The address of the entry for `key`, or else of a free slot of the index.
    #[inline]
    fn search(&self, dict: Value, key: Value) -> Res<Result<usize, usize>> {
        let hash = self.hash(key, 0)?.wrapping_mul(0x9E37_79B9_7F4A_7C15);
        if self.get(dict, INDEX) == Value::NONE {
            return Ok(Err(0));
        }
        let (index, entries) = (self.extent(self.get(dict, INDEX)), self.get(dict, ENTRIES));
        let mut slot = (hash >> (64 - index.len().ilog2())) as usize;
        loop {
            self.charge(4)?;
            let number = self.words[index.start + slot].raw() as usize;
            if number == 0 {
                return Ok(Err(index.start + slot));
            }
            let at = entries.payload() + 2 * number - 1;
            if self.words[at] == key || self.equal(self.words[at], key)? {
                return Ok(Ok(at));
            }
            slot = (slot + 1) & (index.len() - 1);
        }
    }

    #[inline]
    pub(super) fn find(&self, dict: Value, key: Value) -> Res<Option<Value>> {
        Ok(self.search(dict, key)?.ok().map(|at| self.words[at + 1]))
    }

    /// `dict[key]`.
    pub(super) fn lookup(&mut self, dict: Value, key: Value) -> Res {
        match self.find(dict, key)? {
            Some(value) => Ok(value),
            None if self.class(dict) == Class::Counter => Ok(Value::int(0)),
            None if self.factory(dict) == Value::NONE => self.absent(key, dict),
            None => Err(Box::new(Fault::Twin)),
        }
    }

    pub fn insert(&mut self, dict: Value, key: Value, value: Value) -> Res<()> {
        let slot = match self.search(dict, key)? {
            Ok(at) => {
                self.words[at + 1] = value;
                return Ok(());
            }
            Err(slot) => slot,
        };
        let (written, entries) = (self.get_count(dict, WRITTEN), self.get(dict, ENTRIES));
        if entries == Value::NONE || 2 * written == self.extent(entries).len() {
            self.rebuild(dict)?;
            return self.insert(dict, key, value);
        }
        self.words[slot] = Value::count(written + 1);
        self.fields_mut(entries)[2 * written..][..2].copy_from_slice(&[key, value]);
        [WRITTEN, USED, CHANGES].into_iter().for_each(|field| self.adjust(dict, field, 1));
        Ok(())
    }

    fn rebuild(&mut self, dict: Value) -> Res<()> {
        let words = (4 * self.get_count(dict, USED)).next_power_of_two().max(8);
        let entries = self.filled(Kind::Tuple, words, Value::int(0))?;
        let index = self.filled(Kind::Tuple, words, Value::int(0))?;
        let old: Vec<[Value; 2]> = self.entries(dict).collect();
        let zero = Value::int(0);
        self.fields_mut(dict)[..=FIRST].copy_from_slice(&[zero, zero, entries, index, zero]);
        old.into_iter().try_for_each(|[key, value]| self.insert(dict, key, value))
    }

    /// Deletes `key`, and returns its value.
    pub(super) fn take(&mut self, dict: Value, key: Value) -> Res<Option<Value>> {
        let Ok(at) = self.search(dict, key)? else { return Ok(None) };
        self.words[at] = Value::UNBOUND;
        let number = (at - self.extent(self.get(dict, ENTRIES)).start) / 2;
        self.set(dict, UNDISTURBED, Value::count(number.min(self.get_count(dict, UNDISTURBED))));
        self.adjust(dict, FIRST, (number == self.get_count(dict, FIRST)).into());
        self.adjust(dict, USED, -1);
        self.adjust(dict, CHANGES, 1);
        Ok(Some(self.words[at + 1]))
    }

    pub(super) fn clear_dict(&mut self, dict: Value) {
        self.adjust(dict, CHANGES, self.truth(dict).into());
        let (zero, none) = (Value::int(0), Value::NONE);
        self.fields_mut(dict)[..=FIRST].copy_from_slice(&[zero, zero, none, none, zero]);
        self.set(dict, UNDISTURBED, zero);
    }

    /// A dict with the entries of `sources`, which are dicts or pairs.
    pub fn new_dict(&mut self, class: Class, sources: &[Value]) -> Res {
        let (zero, none, all) = (Value::int(0), Value::NONE, Value::int(Value::MAX));
        let fields = [zero, zero, none, none, zero, zero, all, Value::int(class as i64), none];
        let dict = self.object(Kind::Dict, &fields)?;
        sources.iter().try_for_each(|&source| self.absorb(dict, source))?;
        Ok(dict)
    }

    /// The same, of the class of `model`.
    pub(super) fn dict_like(&mut self, model: Value, sources: &[Value]) -> Res {
        let dict = self.new_dict(self.class(model), sources)?;
        self.set(dict, FACTORY, self.factory(model));
        Ok(dict)
    }

    /// The entries of a dict, or the pairs in anything else.
    pub fn pairs(&mut self, source: Value) -> Res<Vec<[Value; 2]>> {
        if source.is(Kind::Dict) {
            self.charge(self.get_count(source, WRITTEN))?;
            return Ok(self.entries(source).collect());
        }
        let items = self.sequence(source)?;
        self.span(items).map(|at| self.pair(self.words[at])).collect()
    }

    pub(super) fn pair(&mut self, item: Value) -> Res<[Value; 2]> {
        let pair = self.sequence(item)?;
        self.items(pair).try_into().or_else(|_| expected("a key and a value", pair))
    }

    pub(super) fn absorb(&mut self, dict: Value, source: Value) -> Res<()> {
        self.pairs(source)?.into_iter().try_for_each(|[key, value]| self.insert(dict, key, value))
    }

    pub(super) fn dicts_equal(&self, a: Value, b: Value, depth: u32) -> Res<bool> {
        let are = |class| self.class(a) == class && self.class(b) == class;
        let is_in_order = are(Class::Ordered);
        let keys = |dict| self.entries(dict).map(|[key, _]| key);
        let counterpart = |dict, key| {
            Ok::<_, Box<_>>(self.find(dict, key)?.or(are(Class::Counter).then_some(Value::int(0))))
        };
        if !are(Class::Counter) && self.size(a) != self.size(b) {
            return Ok(false);
        }
        for key in keys(a).chain(keys(b).filter(|_| are(Class::Counter))) {
            match counterpart(a, key)?.zip(counterpart(b, key)?) {
                Some((x, y)) if self.equal_at(x, y, depth)? => {}
                _ => return Ok(false),
            }
        }
        let mut pairs = keys(a).zip(keys(b)).filter(|_| is_in_order);
        pairs.try_fold(true, |all, (x, y)| Ok(all && self.test(Test::Eq, x, y)?))
    }

    pub(super) fn dict_arith(&mut self, op: Arith, a: Value, b: Value) -> Res {
        if self.is_counter(a) && self.is_counter(b) {
            let copy = self.dict_like(a, &[a])?;
            return self.counter_update(op, copy, b);
        }
        if op != Arith::Or {
            return mismatch(op, a, b);
        }
        // A plain dict and a Counter leave the result to the other's class.
        let has_class = |&it: &Value| matches!(self.class(it), Class::Default | Class::Ordered);
        match [a, b].into_iter().find(has_class) {
            Some(model) => self.dict_like(model, &[a, b]),
            None => self.new_dict(Class::Plain, &[a, b]),
        }
    }

    fn pop_item(&mut self, a: &[Value]) -> Res {
        let dict = if a.len() == 1 { a[0].of(Kind::Dict)? } else { self.ordered(a[0])? };
        let is_last = a.get(1).is_none_or(|&last| self.truth(last));
        let (place, step) = if is_last { (Value::MAX, -1) } else { (0, 1) };
        let Some((number, entry)) = self.entry_from(dict, place, step)? else {
            return fail("the dict is empty, so nothing can be popped", "test it first");
        };
        if !is_last {
            self.set(dict, FIRST, Value::count(number));
        }
        self.take(dict, entry[0])?;
        self.object(Kind::Tuple, &entry)
    }

    fn ordered(&self, value: Value) -> Res {
        let is_ordered = value.is(Kind::Dict) && self.class(value) == Class::Ordered;
        if is_ordered { Ok(value) } else { expected("an OrderedDict", value) }
    }

    fn move_to_end(&mut self, dict: Value, key: Value, is_last: bool) -> Res {
        let Ok(at) = self.search(dict, key)? else { return self.absent(key, dict) };
        let entry = [self.words[at], self.words[at + 1]];
        let (place, step) = if is_last { (Value::MAX, -1) } else { (0, 1) };
        if self.entry_from(dict, place, step)?.is_some_and(|(_, end)| end != entry) {
            self.take(dict, key)?;
            let rest = if is_last { Vec::new() } else { self.pairs(dict)? };
            if !is_last {
                self.clear_dict(dict);
            }
            for [key, value] in [entry].into_iter().chain(rest) {
                self.insert(dict, key, value)?;
            }
        }
        Ok(Value::NONE)
    }

    /// The key under which `functools.cache` keeps the result for these arguments.
    fn cache_key(&mut self, arguments: &[Value]) -> Res {
        match *arguments {
            [only] if matches!(only.kind(), Kind::Int | Kind::Big | Kind::Str) => Ok(only),
            _ => self.object(Kind::Tuple, arguments),
        }
    }

    /// What a function under `cache` has returned for these arguments, or else the function.
    fn recall(&mut self, a: &[Value]) -> Res {
        let memo = a[0].is(Kind::Function).then(|| self.fields(a[0]).get(1).copied()).flatten();
        let Some(memo) = memo.filter(|&memo| memo.is(Kind::Dict) && self.truth(memo)) else {
            return Ok(a[0]);
        };
        let key = self.cache_key(&a[1..])?;
        let Some(result) = self.find(memo, key)? else { return Ok(a[0]) };
        if self.class(memo) == Class::Ordered {
            self.move_to_end(memo, key, true)?;
        }
        Ok(result)
    }
}

fn optional(arguments: &[Value], index: usize) -> Value {
    arguments.get(index).copied().unwrap_or(Value::NONE)
}

pub static BUILTINS: &[Builtin] = &[
    builtin("dict", 0, 1, |h, a| h.new_dict(Class::Plain, a)),
    builtin("collections_OrderedDict", 0, 1, |h, a| h.new_dict(Class::Ordered, a)),
    builtin("collections_defaultdict", 0, 2, |h, a| {
        let factory = optional(a, 0);
        if !factory.is_callable() && factory != Value::NONE {
            return expected("a function such as `int` or `list`", factory);
        }
        let dict = h.new_dict(Class::Default, a.get(1..).unwrap_or(&[]))?;
        h.set(dict, FACTORY, factory);
        Ok(dict)
    }),
    changing("_recall", 1, ANY, Heap::recall),
    builtin("_cache_key", 0, ANY, Heap::cache_key),
    builtin("_factory", 1, 1, |h, a| Ok(h.factory(a[0]))),
    // `{**a[1]}`. With a third argument the keys are keywords, and each comes once.
    changing("_merge", 2, 3, |h, a| {
        let size = h.length(a[0])? + h.length(a[1].of(Kind::Dict)?)?;
        h.absorb(a[0], a[1])?;
        if a.len() == 3 && h.length(a[0])? < size {
            return fail("a keyword is given twice", "give each once");
        }
        Ok(Value::NONE)
    }),
    builtin("method_get", 2, 3, |h, a| {
        Ok(h.find(a[0].of(Kind::Dict)?, a[1])?.unwrap_or(optional(a, 2)))
    }),
    changing("method_setdefault", 2, 3, |h, a| {
        let value = h.find(a[0].of(Kind::Dict)?, a[1])?.unwrap_or(optional(a, 2));
        h.insert(a[0], a[1], value).map(|()| value)
    }),
    changing("method_popitem", 1, 2, Heap::pop_item),
    changing("method_move_to_end", 2, 3, |h, a| {
        h.move_to_end(h.ordered(a[0])?, a[1], a.get(2).is_none_or(|&last| h.truth(last)))
    }),
    changing("method_update", 1, ANY, |h, a| match (a[0].kind(), &a[1..]) {
        (Kind::Dict, []) => Ok(Value::NONE),
        (Kind::Dict, &[source]) if h.is_counter(a[0]) => h.tally(a[0], source, Arith::Add),
        (Kind::Dict, &[source]) => h.absorb(a[0], source).map(|()| Value::NONE),
        _ => h.update_by(Arith::Or, a),
    }),
];
