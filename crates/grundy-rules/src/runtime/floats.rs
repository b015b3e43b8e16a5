//! Floats, rounded exactly as CPython rounds them, for rules that say `int(n ** 0.5)`.

use std::cmp::Ordering;

use dashu_int::ops::{BitTest, DivRem, UnsignedAbs};
use dashu_int::{IBig, UBig};

use super::arithmetic::mismatch;
use super::integers::by_zero;
use super::library::{Builtin, builtin};
use super::{Arith, Heap, Kind, Res, Value, fail, uncovered};

fn out_of_range<T>() -> Res<T> {
    fail("this is out of the range of floats", "integers are exact: use `//` and `math.isqrt`")
}

fn out_of_domain<T>() -> Res<T> {
    fail("this number is outside the function's domain", "test for 0 and below first")
}

/// A finite float without a fraction.
fn whole_number(float: f64) -> IBig {
    IBig::try_from(float).expect("it is finite")
}

/// CPython's: the number modulo 2^61 - 1, where doubling is a rotation.
pub fn float_hash(float: f64) -> u64 {
    const MODULUS: u128 = (1 << 61) - 1;
    let (exponent, fraction) = (float.to_bits() >> 52 & 0x7FF, float.to_bits() & ((1 << 52) - 1));
    let mantissa = u128::from(fraction | u64::from(exponent > 0) << 52);
    let size = (mantissa << (exponent.max(1) as i64 - 1075).rem_euclid(61)) % MODULUS;
    let size = if float.is_infinite() { 314_159 } else { size as u64 };
    if float < 0.0 { size.wrapping_neg() } else { size }
}

/// CPython's `float_divmod`.
fn floor_div_mod(x: f64, y: f64) -> (f64, f64) {
    let mut rest = x % y;
    let mut quotient = (x - rest) / y;
    if rest == 0.0 {
        rest = 0f64.copysign(y);
    } else if (y < 0.0) != (rest < 0.0) {
        (rest, quotient) = (rest + y, quotient - 1.0);
    }
    let floor = quotient.floor();
    let nearest = if quotient - floor > 0.5 { floor + 1.0 } else { floor };
    (if quotient == 0.0 { 0f64.copysign(x / y) } else { nearest }, rest)
}

impl Heap {
    pub fn float(&mut self, float: f64) -> Res {
        // Lists and sets find a NaN by its identity, which is not kept here.
        if float.is_nan() {
            return uncovered("NaN, which this comes to", "test for infinity first");
        }
        self.object(Kind::Float, &[Value(float.to_bits())])
    }

    /// Any number as a float.
    pub fn real(&self, value: Value) -> Res<f64> {
        if let Some(small) = value.small() {
            return Ok(small as f64);
        }
        if self.number(value)?.is(Kind::Float) {
            return Ok(f64::from_bits(self.get(value, 0).0));
        }
        let float = self.big(value)?.to_f64().value();
        if float.is_finite() { Ok(float) } else { out_of_range() }
    }

    /// The integer that `round` makes of a number.
    pub(super) fn whole(&mut self, value: Value, round: fn(f64) -> f64) -> Res {
        if !value.is(Kind::Float) {
            return self.exact(value);
        }
        match round(self.real(value)?) {
            float if float.abs() < 1e18 => Ok(Value::int(float as i64)),
            float if float.is_finite() => self.integer(&whole_number(float)),
            _ => out_of_range(),
        }
    }

    /// `x / y`, correctly rounded however wide they are.
    pub(super) fn true_quotient(&mut self, x: &IBig, y: &IBig) -> Res {
        let (a, b) = (x.unsigned_abs(), y.unsigned_abs());
        // 56 bits or more of the quotient, and a last one that says whether more follow.
        let shift = 57 + b.bit_len() as isize - a.bit_len() as isize;
        let (digits, rest) = (a << shift.max(0) as usize).div_rem(b << (-shift).max(0) as usize);
        let digits = digits | UBig::from(u8::from(!rest.is_zero()));
        let scale = |power: isize| 2f64.powi(power.clamp(-2000, 2000) as i32);
        let size = digits.to_f64().value() * scale(-shift / 2) * scale(shift / 2 - shift);
        let size = if x.is_zero() { 0.0 } else { size };
        if !size.is_normal() && !x.is_zero() {
            return uncovered("a quotient at the edge of the range of floats", "use `//`");
        }
        self.float(if x.sign() == y.sign() { size } else { -size })
    }

    pub(super) fn float_arith(&mut self, op: Arith, a: Value, b: Value) -> Res {
        let (x, y) = (self.real(a)?, self.real(b)?);
        self.charge(if op == Arith::Pow { 20 } else { 4 })?;
        let result = match op {
            Arith::Add => x + y,
            Arith::Sub => x - y,
            Arith::Mul => x * y,
            Arith::Div | Arith::FloorDiv | Arith::Mod if y == 0.0 => return by_zero(),
            Arith::Div => x / y,
            Arith::FloorDiv => floor_div_mod(x, y).0,
            Arith::Mod => floor_div_mod(x, y).1,
            Arith::Pow if x == 0.0 && y < 0.0 && y.is_finite() => return by_zero(),
            Arith::Pow if x.powf(y).is_nan() => {
                return uncovered("complex numbers", "test for a negative base first");
            }
            Arith::Pow => return self.checked_float(x.powf(y), x.is_finite() && y.is_finite()),
            _ => return mismatch(op, a, b),
        };
        self.float(result)
    }

    fn checked_float(&mut self, result: f64, from_finite: bool) -> Res {
        match result {
            _ if result.is_finite() || !from_finite => self.float(result),
            f64::INFINITY => out_of_range(),
            _ => out_of_domain(),
        }
    }

    fn apply(&mut self, value: Value, function: fn(f64) -> f64) -> Res {
        let x = self.real(value)?;
        self.charge(10)?;
        self.checked_float(function(x), x.is_finite() || x < 0.0)
    }

    /// As in CPython, an integer too large for a float is scaled by a power of two first.
    fn logarithm(&mut self, value: Value, log: fn(f64) -> f64) -> Res {
        if !value.is(Kind::Big) || self.big(value)?.to_f64().value().is_finite() {
            return self.apply(value, log);
        }
        let Ok(int) = UBig::try_from(self.big(value)?) else { return out_of_domain() };
        let dropped = int.bit_len() - 64;
        let is_inexact = int.trailing_zeros().is_some_and(|zeros| zeros < dropped);
        let top = ((&int >> dropped) | UBig::from(u8::from(is_inexact))).to_f64().value();
        let (mantissa, bits) = match top / 2f64.powi(64) {
            1.0 => (0.5, int.bit_len() + 1),
            mantissa => (mantissa, int.bit_len()),
        };
        self.float(log(mantissa) + log(2.0) * bits as f64)
    }

    /// The exact order of two numbers, of which one at least is a float.
    pub(super) fn float_order(&self, a: Value, b: Value) -> Res<Option<Ordering>> {
        if !a.is(Kind::Float) {
            return Ok(self.float_order(b, a)?.map(Ordering::reverse));
        }
        let x = self.real(a)?;
        if b.is(Kind::Float) || b.small().is_some_and(|small| small.abs() < 1 << 53) {
            return Ok(x.partial_cmp(&self.real(b)?));
        }
        if !x.is_finite() {
            return Ok(x.partial_cmp(&0.0));
        }
        Ok(Some(whole_number(x.trunc()).cmp(&self.big(b)?)))
    }

    fn convert_to_float(&mut self, arguments: &[Value]) -> Res {
        let float = match *arguments {
            [] => 0.0,
            [text] if text.is(Kind::Str) => match self.text(text)?.trim().parse() {
                Ok(float) => float,
                Err(_) if !self.is_ascii(text) || self.bytes(text).contains(&b'_') => {
                    return uncovered("`float` on this text", "write it in plain digits");
                }
                Err(_) => {
                    let message = format!("{} is not a number", self.brief(text));
                    return fail(message, "write one like \"1.5\" or \"inf\"");
                }
            },
            [number, ..] => self.real(number)?,
        };
        self.float(float)
    }

    fn round(&mut self, arguments: &[Value]) -> Res {
        let (number, places) = match *arguments {
            [number, places] if places != Value::NONE => (number, self.clamped(places)?),
            _ => return self.whole(arguments[0], f64::round_ties_even),
        };
        if !number.is(Kind::Float) {
            return self.round_integer(self.exact(number)?, -places.min(0));
        }
        if places < 0 {
            return uncovered("`round` on a float to a negative number of places", "use `//`");
        }
        let rounded = format!("{:.*}", places.min(400) as usize, self.real(number)?);
        self.float(rounded.parse().expect("a float reads its own text"))
    }

    /// The nearest multiple of 10^`zeros`; of two, the even one.
    fn round_integer(&mut self, int: Value, zeros: i64) -> Res {
        let unit = self.arith(Arith::Pow, Value::int(10), Value::int(zeros.min(Value::MAX)))?;
        let [below, rest] = [Arith::FloorDiv, Arith::Mod].map(|op| self.arith(op, int, unit));
        let (below, unit) = (self.big(below?)?, self.big(unit)?);
        let is_above = self.big(rest?)? * 2u8 + u8::from(below.bit(0)) > unit;
        self.integer(&((below + u8::from(is_above)) * unit))
    }
}

pub static BUILTINS: &[Builtin] = &[
    builtin("float", 0, 1, Heap::convert_to_float),
    builtin("round", 1, 2, Heap::round),
    builtin("math_floor", 1, 1, |h, a| h.whole(a[0], f64::floor)),
    builtin("math_ceil", 1, 1, |h, a| h.whole(a[0], f64::ceil)),
    builtin("math_trunc", 1, 1, |h, a| h.whole(a[0], f64::trunc)),
    builtin("math_sqrt", 1, 1, |h, a| h.apply(a[0], f64::sqrt)),
    builtin("math_fabs", 1, 1, |h, a| h.apply(a[0], f64::abs)),
    builtin("math_exp", 1, 1, |h, a| h.apply(a[0], f64::exp)),
    builtin("math_log2", 1, 1, |h, a| h.logarithm(a[0], f64::log2)),
    builtin("math_log10", 1, 1, |h, a| h.logarithm(a[0], f64::log10)),
    builtin("math_log", 1, 2, |h, a| {
        let natural = h.logarithm(a[0], f64::ln)?;
        let Some(&base) = a.get(1) else { return Ok(natural) };
        let unit = h.logarithm(base, f64::ln)?;
        h.float_arith(Arith::Div, natural, unit)
    }),
    builtin("math_pow", 2, 2, |h, a| h.float_arith(Arith::Pow, a[0], a[1])),
    builtin("method_is_integer", 1, 1, |h, a| {
        Ok(Value::bool(h.real(a[0].of(Kind::Float)?)?.fract() == 0.0))
    }),
];
