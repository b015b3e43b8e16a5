//! Python's `repr`, and values as messages show them.

use std::fmt::Write;

use grundy_core::{Order, text};

use super::compare::deeper;
use super::types::as_type;
use super::{Class, Heap, Kind, Res, Value, uncovered};

/// The most bytes of text that one value is turned into, and of those for a message.
const LONGEST: usize = 1 << 24;
const LONGEST_BRIEF: usize = 2000;

struct Writer<'a> {
    heap: &'a Heap,
    out: String,
    /// Whether the rules will see the text, so that it has to be CPython's.
    is_exact: bool,
}

impl Heap {
    /// A value as a message shows it.
    pub fn brief(&self, value: Value) -> String {
        let mut writer = Writer { heap: self, out: String::new(), is_exact: false };
        match writer.value(value, 0) {
            Ok(()) => text::brief(&writer.out),
            Err(_) => text::brief(&(writer.out.chars().take(60).collect::<String>() + "...")),
        }
    }

    /// Python's `str`, or its `repr` if a string is to be `quoted`.
    pub(super) fn shown(&self, value: Value, quoted: bool) -> Res<String> {
        if value.is(Kind::Str) && !quoted {
            return self.text(value).map(String::from);
        }
        let mut writer = Writer { heap: self, out: String::new(), is_exact: true };
        writer.value(value, 0).map(|()| writer.out)
    }
}

fn float_text(float: f64) -> String {
    let shortest = format!("{float:?}").to_lowercase();
    match shortest.split_once('e') {
        Some((digits, power)) => format!("{digits}e{:+03}", power.parse().unwrap_or(0)),
        None => shortest,
    }
}

impl Writer<'_> {
    fn value(&mut self, value: Value, depth: u32) -> Res<()> {
        let (heap, most) = (self.heap, if self.is_exact { LONGEST } else { LONGEST_BRIEF });
        if self.out.len() > most || value.is(Kind::Big) && heap.extent(value).len() > most {
            return uncovered("the text of so long a value", "check that it stops growing");
        }
        heap.charge(20)?;
        let items = || heap.items(value).iter().copied();
        match (value.kind(), heap.size(value)) {
            (Kind::Tuple | Kind::Split, Some(1)) => self.each(["(", ",)"], items(), depth)?,
            (Kind::Split, _) if !self.is_exact => self.each(["split(", ")"], items(), depth)?,
            (Kind::Tuple | Kind::Split, _) => self.each(["(", ")"], items(), depth)?,
            (Kind::List, _) => self.each(["[", "]"], items(), depth)?,
            (Kind::Deque, _) => {
                let maxlen = heap.maxlen(value);
                let end = maxlen.small().map_or("])".into(), |most| format!("], maxlen={most})"));
                self.each(["deque([", &end], items(), depth)?;
            }
            (Kind::Set, Some(1..)) => self.each(["{", "}"], heap.members(value), depth)?,
            (Kind::FrozenSet, Some(1..)) => {
                self.each(["frozenset({", "})"], heap.members(value), depth)?;
            }
            (kind @ (Kind::Set | Kind::FrozenSet), _) => _ = write!(self.out, "{}()", kind.name()),
            (Kind::Dict, _) => self.dict(value, depth)?,
            (Kind::View, _) => self.view(value, depth)?,
            (Kind::Range, _) => {
                let [first, step, _, end] = [0, 1, 2, 3].map(|field| heap.get(value, field));
                let count = if step == Value::int(1) { 2 } else { 3 };
                self.each(["range(", ")"], [first, end, step].into_iter().take(count), depth)?;
            }
            (Kind::Int, _) => _ = write!(self.out, "{}", value.raw()),
            (Kind::Big, _) => self.out.push_str(&heap.digits(value, 10, "")?),
            (Kind::Bool, _) => self.out.push_str(["False", "True"][value.payload()]),
            (Kind::None, _) => self.out.push_str("None"),
            (Kind::Float, _) => self.out.push_str(&float_text(heap.real(value)?)),
            (Kind::Str, _) => self.quote(heap.text(value)?)?,
            _ if let Some(key) = as_type(value) => {
                let name = key.replace("_none", "NoneType").replace('_', ".");
                _ = write!(self.out, "<class '{name}'>");
            }
            (kind, _) if self.is_exact => {
                let what = format!("the text of a value of type `{}`", kind.name());
                return uncovered(what, "call the function, or make a list of the items");
            }
            (kind, _) => _ = write!(self.out, "<{}>", kind.name()),
        }
        Ok(())
    }

    fn each(&mut self, ends: [&str; 2], items: impl Iterator<Item = Value>, depth: u32) -> Res<()> {
        self.listed(ends, items, |this, item| this.value(item, deeper(depth)?))
    }

    fn listed<T>(
        &mut self,
        [open, close]: [&str; 2],
        items: impl Iterator<Item = T>,
        write: impl Fn(&mut Self, T) -> Res<()>,
    ) -> Res<()> {
        self.out.push_str(open);
        for (index, item) in items.enumerate() {
            self.out.push_str(if index == 0 { "" } else { ", " });
            write(self, item)?;
        }
        self.out.push_str(close);
        Ok(())
    }

    fn dict(&mut self, dict: Value, depth: u32) -> Res<()> {
        let heap = self.heap;
        let mut entries: Vec<[Value; 2]> = heap.entries(dict).collect();
        let ends = match heap.class(dict) {
            Class::Plain => ["{", "}"],
            Class::Counter if entries.is_empty() => ["Counter(", ")"],
            Class::Ordered if entries.is_empty() => ["OrderedDict(", ")"],
            Class::Ordered => return self.items(["OrderedDict([", "])"], dict, depth),
            Class::Default => {
                self.each(["defaultdict(", ", "], [heap.factory(dict)].into_iter(), depth)?;
                ["{", "})"]
            }
            Class::Counter => {
                if self.is_exact && entries.iter().any(|[_, count]| count.small().is_none()) {
                    return uncovered("the text of this Counter", "convert it with `dict(...)`");
                }
                entries.order_by_key(|[_, count]| std::cmp::Reverse(count.small()));
                ["Counter({", "})"]
            }
        };
        self.listed(ends, entries.into_iter(), |this, [key, value]| {
            this.each(["", ": "], [key].into_iter(), depth)?;
            this.value(value, deeper(depth)?)
        })
    }

    fn items(&mut self, ends: [&str; 2], dict: Value, depth: u32) -> Res<()> {
        let entries = self.heap.entries(dict);
        self.listed(ends, entries, |this, entry| this.each(["(", ")"], entry.into_iter(), depth))
    }

    fn view(&mut self, view: Value, depth: u32) -> Res<()> {
        let (heap, name) = (self.heap, self.heap.view_name(view));
        let dict = heap.get(view, 0);
        let prefix = if heap.class(dict) == Class::Ordered { "o" } else { "" };
        let ends = [&*format!("{prefix}dict_{name}(["), "])"];
        match name {
            "items" => self.items(ends, dict, depth),
            _ => {
                self.each(ends, heap.entries(dict).map(|it| it[usize::from(name != "keys")]), depth)
            }
        }
    }

    fn quote(&mut self, text: &str) -> Res<()> {
        let mark = if text.contains('\'') && !text.contains('"') { '"' } else { '\'' };
        self.out.push(mark);
        for c in text.chars() {
            match c {
                '\n' | '\r' | '\t' | '\\' => self.out.extend(c.escape_default()),
                _ if c == mark => self.out.extend(['\\', c]),
                _ if c.is_control() => _ = write!(self.out, "\\x{:02x}", c as u32),
                _ if self.is_exact && !c.is_ascii() && c.escape_debug().len() > 1 => {
                    return uncovered("`repr` on text with invisible marks", "use the text itself");
                }
                _ => self.out.push(c),
            }
        }
        self.out.push(mark);
        Ok(())
    }
}
