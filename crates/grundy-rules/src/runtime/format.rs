//! Values as text: `str`, `repr`, f-strings, `format` and `%`.

use std::fmt::Write;

use dashu_int::ops::{BitTest, UnsignedAbs};
use grundy_core::text;

use super::compare::deeper;
use super::fault::expected;
use super::library::{ANY, Builtin, builtin};
use super::{Fault, Heap, Kind, Res, Value, fail};

/// The most bytes of text that one value is turned into.
const LONGEST: usize = 1 << 24;

fn uncovered<T>(format: &str) -> Res<T> {
    fail(
        format!("the format {} does not fit this value, or is not covered", text::quoted(format)),
        "integers take formats such as `d`, `08b` and `>4x`, and strings such as `<5`",
    )
}

fn float_text(float: f64) -> String {
    let shortest = format!("{float:?}").to_lowercase();
    match shortest.split_once('e') {
        Some((digits, power)) => format!("{digits}e{:+03}", power.parse().unwrap_or(0)),
        None => shortest,
    }
}

fn quote(text: &str, out: &mut String) {
    let mark = if text.contains('\'') && !text.contains('"') { '"' } else { '\'' };
    out.push(mark);
    for c in text.chars() {
        match c {
            '\n' | '\r' | '\t' | '\\' => out.extend(c.escape_default()),
            _ if c == mark => out.extend(['\\', c]),
            _ if c.is_control() => _ = write!(out, "\\x{:02x}", c as u32),
            _ => out.push(c),
        }
    }
    out.push(mark);
}

impl Heap {
    /// A value as a message shows it.
    pub fn brief(&self, value: Value) -> String {
        let mut out = String::new();
        if self.repr(value, 0, 2000, &mut out).is_err() {
            out = out.chars().take(60).collect::<String>() + "...";
        }
        text::brief(&out)
    }

    fn repr(&self, value: Value, depth: u32, most: usize, out: &mut String) -> Res<()> {
        if out.len() > most || value.is(Kind::Big) && self.extent(value).len() > most {
            return fail("this value is too long to turn into text", "check that it stops growing");
        }
        self.charge(20)?;
        let mut listed = |ends: [&str; 2], items: &mut dyn Iterator<Item = Value>| {
            out.push_str(ends[0]);
            for (index, item) in items.enumerate() {
                let keyed = value.is(Kind::Dict) && index % 2 == 1;
                out.push_str(if index == 0 { "" } else { [", ", ": "][usize::from(keyed)] });
                self.repr(item, deeper(depth)?, most, out)?;
            }
            out.push_str(ends[1]);
            Ok(())
        };
        let items = || self.items(value).iter().copied();
        match (value.kind(), self.size(value)) {
            (Kind::Tuple, Some(1)) => return listed(["(", ",)"], &mut items()),
            (Kind::Tuple, _) => return listed(["(", ")"], &mut items()),
            (Kind::Split, _) => return listed(["split(", ")"], &mut items()),
            (Kind::List, _) => return listed(["[", "]"], &mut items()),
            (Kind::Set, Some(1..)) => return listed(["{", "}"], &mut self.members(value)),
            (Kind::FrozenSet, Some(1..)) => {
                return listed(["frozenset({", "})"], &mut self.members(value));
            }
            (Kind::Dict, _) => return listed(["{", "}"], &mut self.entries(value).flatten()),
            (kind @ (Kind::Set | Kind::FrozenSet), _) => _ = write!(out, "{}()", kind.name()),
            (Kind::Int, _) => _ = write!(out, "{}", value.raw()),
            (Kind::Big, _) => out.push_str(&self.digits(value, 10, "")?),
            (Kind::Bool, _) => out.push_str(["False", "True"][value.payload()]),
            (Kind::None, _) => out.push_str("None"),
            (Kind::Float, _) => out.push_str(&float_text(self.real(value)?)),
            (Kind::Str, _) => quote(self.text(value)?, out),
            (kind, _) => _ = write!(out, "<{}>", kind.name()),
        }
        Ok(())
    }

    fn shown(&self, value: Value, quoted: bool) -> Res<String> {
        if value.is(Kind::Str) && !quoted {
            return self.text(value).map(String::from);
        }
        let mut out = String::new();
        self.repr(value, 0, LONGEST, &mut out).map(|()| out)
    }

    /// What the rules say as they stop.
    fn message(&self, message: Value, detail: Option<&Value>) -> Res<String> {
        let message = self.shown(message, false)?;
        Ok(match detail {
            Some(&text) if text.is(Kind::Str) => {
                format!("{message}: {}", text::brief(self.text(text)?))
            }
            Some(&detail) => format!("{message}: {}", self.brief(detail)),
            None => message,
        })
    }

    /// Python's `str`.
    #[inline]
    fn stringify(&mut self, value: Value) -> Res {
        match value.kind() {
            Kind::Str => Ok(value),
            Kind::Int if (0..10).contains(&value.raw()) => {
                Ok(Self::character(b'0' + value.raw() as u8))
            }
            Kind::Int => self.string(itoa::Buffer::new().format(value.raw())),
            _ => self.string(&self.shown(value, false)?),
        }
    }

    fn digits(&self, value: Value, radix: u8, prefix: &str) -> Res<String> {
        let int = self.big(value)?;
        self.charge(60 + int.bit_len())?;
        self.charge_product(int.bit_len(), 4 * int.bit_len())?;
        let sign = if self.clamped(value)? < 0 { "-" } else { "" };
        Ok(format!("{sign}{prefix}{}", int.unsigned_abs().in_radix(radix)))
    }

    /// Python's `format`: `[[fill]align][sign][#][0][width][.precision][type]`.
    fn formatted(&self, value: Value, format: &str) -> Res<String> {
        if format.is_empty() {
            return self.shown(value, false);
        }
        let aligns = |c: Option<char>| c.filter(|c| "<>^=".contains(*c));
        let mut rest = format.chars();
        let (mut fill, mut align) =
            match (aligns(rest.clone().nth(1)), aligns(format.chars().next())) {
                (Some(_), _) => (rest.next(), rest.next()),
                (None, Some(_)) => (None, rest.next()),
                (None, None) => (None, None),
            };
        let mut rest = rest.as_str();
        let mut take = |marks: &str, most: usize| {
            let length = rest.bytes().take(most).take_while(|b| marks.contains(*b as char)).count();
            let taken;
            (taken, rest) = rest.split_at(length);
            taken
        };
        let (sign, prefixed, zero) = (take("+- ", 1), take("#", 1), take("0", 1));
        let width = take("0123456789", 6).parse().unwrap_or(0);
        let (_, precision) = (take(".", 1), take("0123456789", 2).parse().ok());
        if !zero.is_empty() {
            fill = fill.or(Some('0'));
            align = align.or(value.is_number().then_some('='));
        }
        let body = match (rest, precision) {
            ("" | "s", _) if value.is(Kind::Str) && align != Some('=') && sign.is_empty() => {
                self.text(value)?.chars().take(precision.unwrap_or(usize::MAX)).collect()
            }
            ("f", _) => format!("{:.*}", precision.unwrap_or(6), self.real(value)?).to_lowercase(),
            ("" | "d", None) if value.is_integer() => self.digits(value, 10, "")?,
            ("b" | "o" | "x" | "X", None) => {
                let radix = match rest {
                    "b" => 2,
                    "o" => 8,
                    _ => 16,
                };
                let prefix = if prefixed.is_empty() { String::new() } else { format!("0{rest}") };
                let digits = self.digits(value, radix, &prefix)?;
                if rest == "X" { digits.to_uppercase() } else { digits }
            }
            _ => return uncovered(format),
        };
        let body =
            if body.starts_with('-') || sign == "-" { body } else { format!("{sign}{body}") };
        let padding = usize::saturating_sub(width, body.chars().count());
        let (head, before) = match align.unwrap_or(if value.is_number() { '>' } else { '<' }) {
            '<' => (0, 0),
            '>' => (0, padding),
            '^' => (0, padding / 2),
            _ => {
                let marked = !prefixed.is_empty() && matches!(rest, "b" | "o" | "x" | "X");
                (usize::from(body.starts_with(['+', '-', ' '])) + 2 * usize::from(marked), padding)
            }
        };
        let pad = |count| fill.unwrap_or(' ').to_string().repeat(count);
        Ok([&body[..head], &pad(before), &body[head..], &pad(padding - before)].concat())
    }

    /// `template.format(...)`, with numbered or automatic fields.
    fn fill_in(&mut self, a: &[Value]) -> Res {
        let template = self.text(a[0])?.to_owned();
        let (mut rest, mut out, mut automatic) = (template.as_str(), String::new(), 0..);
        while let Some(at) = rest.find(['{', '}']) {
            self.afford(2 * out.len())?;
            out.push_str(&rest[..at]);
            let (brace, after) = rest[at..].split_at(1);
            if let Some(after) = after.strip_prefix(brace) {
                out.push_str(brace);
                rest = after;
                continue;
            }
            let Some((field, after)) = after.split_once('}').filter(|_| brace == "{") else {
                return uncovered(&template);
            };
            let (name, format) = field.split_once(':').unwrap_or((field, ""));
            let index: Option<usize> =
                if name.is_empty() { automatic.next() } else { name.parse().ok() };
            let Some(&value) = index.and_then(|index| a[1..].get(index)) else {
                return uncovered(&template);
            };
            out.push_str(&self.formatted(value, format)?);
            rest = after;
        }
        self.string(&(out + rest))
    }

    pub(super) fn percent_format(&mut self, template: Value, values: Value) -> Res {
        let template = self.text(template)?.to_owned();
        let values =
            if values.is(Kind::Tuple) { self.items(values).to_vec() } else { vec![values] };
        let (mut rest, mut out, mut values) =
            (template.as_str(), String::new(), values.into_iter());
        while let Some((before, after)) = rest.split_once('%') {
            self.afford(2 * out.len())?;
            out.push_str(before);
            let (width, after) =
                after.split_at(after.bytes().take_while(u8::is_ascii_digit).count());
            let Some((letter, after)) = after.split_at_checked(1) else { break };
            rest = after;
            if letter == "%" {
                out.push('%');
                continue;
            }
            out.push_str(&match (letter, values.next()) {
                ("d" | "o" | "x" | "X", Some(value)) => {
                    self.formatted(value, &format!("{width}{letter}"))?
                }
                ("s", Some(value)) if width.is_empty() => self.shown(value, false)?,
                _ => return uncovered(&template),
            });
        }
        if values.next().is_some() || rest.contains('%') {
            return uncovered(&template);
        }
        self.string(&(out + rest))
    }
}

pub static BUILTINS: &[Builtin] = &[
    builtin("str", 0, 1, |h, a| match a.first() {
        Some(&value) => h.stringify(value),
        None => h.string(""),
    }),
    builtin("repr", 1, 1, |h, a| h.string(&h.shown(a[0], true)?)),
    builtin("bin", 1, 1, |h, a| h.string(&h.digits(a[0], 2, "0b")?)),
    builtin("oct", 1, 1, |h, a| h.string(&h.digits(a[0], 8, "0o")?)),
    builtin("hex", 1, 1, |h, a| h.string(&h.digits(a[0], 16, "0x")?)),
    builtin("format", 1, 2, |h, a| match a.get(1) {
        Some(&format) if !format.is(Kind::Str) => expected("a format", format),
        Some(&format) => h.string(&h.formatted(a[0], h.text(format)?)?),
        None => h.stringify(a[0]),
    }),
    builtin("method_format", 1, ANY, Heap::fill_in),
    builtin("_raise", 2, 3, |h, a| fail(h.message(a[0], a.get(2))?, h.shown(a[1], false)?)),
    builtin("_assertion", 1, 2, |h, a| Err(Box::new(Fault::Assertion(h.message(a[0], a.get(1))?)))),
];
