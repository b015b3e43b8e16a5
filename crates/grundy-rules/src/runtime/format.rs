//! Values as text: `str`, f-strings, `format` and `%`.

use dashu_int::ops::{BitTest, UnsignedAbs};
use grundy_core::text;

use super::library::{ANY, Builtin, builtin};
use super::{Fault, Heap, Kind, Res, Value, expected, fail, uncovered};

fn unfit<T>(format: &str) -> Res<T> {
    uncovered(
        format!("the format {} on this value", text::quoted(format)),
        "integers take formats such as `d`, `08b` and `>4x`, and strings such as `<5`",
    )
}

impl Heap {
    /// What the rules say as they stop.
    fn message(&self, message: Value, detail: Option<&Value>) -> Res<String> {
        let message = self.shown(message, false)?;
        let Some(&detail) = detail else { return Ok(message) };
        let detail =
            if detail.is(Kind::Str) { text::brief(self.text(detail)?) } else { self.brief(detail) };
        Ok(format!("{message}: {detail}"))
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

    pub(super) fn digits(&self, value: Value, radix: u8, prefix: &str) -> Res<String> {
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
        let (point, precision) = (take(".", 1), take("0123456789", 2).parse().ok());
        if !zero.is_empty() {
            fill = fill.or(Some('0'));
            align = align.or(value.is_number().then_some('='));
        }
        let body = match (rest, precision) {
            _ if point.is_empty() != precision.is_none() => return unfit(format),
            ("" | "s", _)
                if value.is(Kind::Str) && align != Some('=') && [sign, prefixed] == [""; 2] =>
            {
                self.text(value)?.chars().take(precision.unwrap_or(usize::MAX)).collect()
            }
            ("f", _) if prefixed.is_empty() => {
                format!("{:.*}", precision.unwrap_or(6), self.real(value)?).to_lowercase()
            }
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
            _ => return unfit(format),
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
        let mut is_numbered = false;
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
                return unfit(&template);
            };
            let (name, format) = field.split_once(':').unwrap_or((field, ""));
            let index: Option<usize> =
                if name.is_empty() { automatic.next() } else { name.parse().ok() };
            // Fields are all numbered or all automatic, and hold no further ones.
            is_numbered |= !name.is_empty();
            let is_mixed = is_numbered && automatic.start > 0;
            let index =
                index.filter(|_| !(is_mixed || field.contains('{') || name.starts_with('+')));
            let Some(&value) = index.and_then(|index| a[1..].get(index)) else {
                return unfit(&template);
            };
            out.push_str(&self.formatted(value, format)?);
            rest = after;
        }
        self.string(&(out + rest))
    }

    pub(super) fn percent_format(&mut self, template: Value, values: Value) -> Res {
        let template = self.text(template)?.to_owned();
        let is_tuple = values.is(Kind::Tuple) || values.is(Kind::Split);
        let mut values =
            if is_tuple { self.items(values).to_vec() } else { vec![values] }.into_iter();
        let (mut rest, mut out) = (template.as_str(), String::new());
        while let Some((before, after)) = rest.split_once('%') {
            self.afford(2 * out.len())?;
            out.push_str(before);
            let (width, after) =
                after.split_at(after.bytes().take_while(u8::is_ascii_digit).count());
            let Some((letter, after)) = after.split_at_checked(1) else { break };
            rest = after;
            if letter == "%" && width.is_empty() {
                out.push('%');
                continue;
            }
            out.push_str(&match (letter, values.next()) {
                ("d" | "o" | "x" | "X", Some(value)) => {
                    self.formatted(value, &format!("{width}{letter}"))?
                }
                ("s" | "r", Some(value)) if width.is_empty() => self.shown(value, letter == "r")?,
                _ => return unfit(&template),
            });
        }
        if values.next().is_some() || rest.contains('%') {
            return unfit(&template);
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
