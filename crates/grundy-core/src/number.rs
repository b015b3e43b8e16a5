//! Numbers, lists and ranges as people type or paste them.

use std::ops::{Range, RangeInclusive};

use dashu_int::ops::BitTest;
use dashu_int::{IBig, UBig, Word};

use crate::text::{quoted, to_ascii};
use crate::{Error, Result};

/// The most digits that a number may have.
pub const MAX_DIGITS: usize = 100_000;
/// 10^MAX_DIGITS has this many bits.
const MAX_BITS: usize = 332_193;

/// Why a word is no number.
enum Fault {
    Syntax,
    Fraction,
    TooLarge,
}

/// One integer: `-12`, `1_000`, `1e18`, `10^100`, `2**70`, `3*10^5`, `1e9+7`.
pub fn integer(word: &str) -> Result<IBig> {
    if let Ok(small) = word.parse::<i64>() {
        return Ok(small.into());
    }
    expression(&to_ascii(word).trim().to_ascii_lowercase().replace("**", "^")).map_err(|fault| {
        let word = quoted(word);
        let (cause, remedy) = match fault {
            Fault::Syntax => ("not a number", "write one like 12, 1e18 or 2**70".into()),
            Fault::Fraction => ("not a whole number", "write it without a fraction".into()),
            Fault::TooLarge => ("too large", format!("the limit is 10^{MAX_DIGITS}")),
        };
        Error::input(format!("{word} is {cause}")).with_remedy(remedy)
    })
}

/// One integer that is 0 or more.
pub fn natural(word: &str) -> Result<UBig> {
    UBig::try_from(integer(word)?).map_err(|_| {
        Error::input(format!("{} is negative", quoted(word))).with_remedy("use 0 or more")
    })
}

/// One natural number that fits in 63 bits.
pub fn small(word: &str) -> Result<u64> {
    match i64::try_from(natural(word)?) {
        Ok(value) => Ok(value.unsigned_abs()),
        Err(_) => Err(Error::input(format!("{} is too large", quoted(word)))
            .with_remedy("the limit is 2^63 - 1")),
    }
}

/// The integers in `words`, separated by spaces or commas.
pub fn integers(words: &[String]) -> Result<Vec<IBig>> {
    split(words)?.iter().map(|word| integer(word)).collect()
}

/// The natural numbers in `words`, separated by spaces or commas.
pub fn naturals(words: &[String]) -> Result<Vec<UBig>> {
    split(words)?.iter().map(|word| natural(word)).collect()
}

/// The items of a list typed with spaces, commas or semicolons, perhaps in brackets.
/// `1,000` could be one number or two, and is refused.
pub fn split(words: &[String]) -> Result<Vec<String>> {
    let mut items: Vec<String> = Vec::new();
    for word in words {
        let word = to_ascii(word);
        let separates = |c: char| c.is_whitespace() || ";[]{}()\"".contains(c);
        for group in word.split(separates) {
            let group = group.trim_matches(',');
            if has_thousands(group) {
                return Err(ambiguous(group));
            }
            for item in group.split(',').filter(|item| !item.is_empty()) {
                // Nobody writes a number as `000` or `050`, except after a thousands separator.
                let padded = item.len() == 3 && item.starts_with('0') && is_digits(item);
                if let Some(last) = items.last().filter(|last| padded && is_digits(last)) {
                    let comma = if group.starts_with(item) { " " } else { "," };
                    return Err(ambiguous(&format!("{last}{comma}{item}")));
                }
                items.push(item.into());
            }
        }
    }
    Ok(items)
}

/// An inclusive range `a..b`; a lone number is a range of one.
pub fn range(word: &str) -> Result<RangeInclusive<IBig>> {
    let plain = to_ascii(word);
    if plain.split("..").any(has_thousands) {
        return Err(ambiguous(word));
    }
    let Some((low, high)) = plain.split_once("..") else {
        if let Some((low, high)) = plain.split_once(['-', ':', '~'])
            && is_digits(low)
            && is_digits(high)
        {
            return Err(Error::input(format!("{} is not a range", quoted(word)))
                .with_remedy(format!("write {low}..{high}")));
        }
        let only = integer(word)?;
        return Ok(only.clone()..=only);
    };
    let high = high.strip_prefix(['=', '.']).unwrap_or(high);
    if low.trim().is_empty() || high.trim().is_empty() {
        return Err(Error::input(format!(
            "the range {} needs both ends, as in 0..20",
            quoted(word)
        )));
    }
    let (first, last) = (integer(low)?, integer(high)?);
    if first > last {
        let (word, forward) = (quoted(word), quoted(&format!("{high}..{low}")));
        return Err(Error::input(format!("the range {word} runs backward"))
            .with_remedy(format!("write {forward}")));
    }
    Ok(first..=last)
}

/// The number, or `u64::MAX` if it is larger.
pub fn saturated(number: &UBig) -> u64 {
    u64::try_from(number).unwrap_or(u64::MAX)
}

/// The same as an index. No table reaches the largest.
pub fn index(number: &UBig) -> usize {
    narrow(saturated(number))
}

/// The first heap from `start` on that is a multiple of `length` before `heap`, or else `heap`.
pub fn reduced(heap: &UBig, start: u64, length: u64) -> u64 {
    if *heap < start.into() { saturated(heap) } else { start + (heap - start) % length }
}

/// The number, or `usize::MAX` if it is larger, where `as` would drop its high bits.
#[inline]
pub fn narrow(number: u64) -> usize {
    usize::try_from(number).unwrap_or(usize::MAX)
}

/// The length of a number's `digits` in words of 64 bits, whatever the size of its own.
#[inline]
pub fn words(digits: &[Word]) -> usize {
    digits.len().div_ceil(8 / size_of::<Word>())
}

/// The numbers from `first` on.
pub fn onward(first: UBig) -> impl Iterator<Item = UBig> {
    std::iter::successors(Some(first), |number| Some(number + 1u8))
}

/// The numbers in a range, one at a time.
pub fn each(Range { start, end }: Range<UBig>) -> impl Iterator<Item = UBig> {
    onward(start).take_while(move |number| *number < end)
}

/// Appends a number as seven bits to a byte, the lowest first.
#[inline]
pub fn push_leb128(mut number: u64, bytes: &mut Vec<u8>) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn has_thousands(group: &str) -> bool {
    let Some((head, rest)) = group.trim_start_matches('-').split_once(',') else { return false };
    let triple = |part: &str| part.len() == 3 && is_digits(part);
    head.len() <= 3 && is_digits(head) && !head.starts_with('0') && rest.split(',').all(triple)
}

fn ambiguous(text: &str) -> Error {
    let (joined, apart) = (text.replace([',', ' '], ""), text.replace(',', " "));
    let several = if apart.contains(" 0") {
        String::new()
    } else {
        format!(", or {} for several", quoted(&apart))
    };
    Error::input(format!("{} is ambiguous: it could be one number or several", quoted(text)))
        .with_remedy(format!("write {} for one{several}", quoted(&joined)))
}

/// A product of powers, perhaps with small terms added. `3+4` is refused, since it may mean
/// two heaps; `1e9+7` cannot.
fn expression(text: &str) -> Result<IBig, Fault> {
    let bytes = text.as_bytes();
    let begins_term = |&at: &usize| b"+-".contains(&bytes[at]) && bytes[at - 1].is_ascii_digit();
    let mut cuts: Vec<usize> = (1..bytes.len()).filter(begins_term).collect();
    if cuts.first().is_some_and(|&cut| !text[..cut].contains(['e', '^'])) {
        return Err(Fault::Syntax);
    }
    cuts.push(text.len());
    let (mut total, mut start) = (IBig::ZERO, 0);
    for end in cuts {
        let term = &text[start..end];
        let size = IBig::from(product(term.strip_prefix(['+', '-']).unwrap_or(term))?);
        total += if term.starts_with('-') { -size } else { size };
        start = end;
    }
    Ok(total)
}

fn product(text: &str) -> Result<UBig, Fault> {
    // `3x10^5` is a product, but `5x7` is a board.
    let times: &[char] = if text.contains('^') { &['*', 'x'] } else { &['*'] };
    text.split(times).try_fold(UBig::ONE, |product, factor| bounded(product * power(factor)?))
}

fn power(text: &str) -> Result<UBig, Fault> {
    let Some((base, exponent)) = text.split_once('^') else { return decimal(text) };
    if exponent.strip_prefix('-').is_some_and(is_digits) {
        return Err(Fault::Fraction);
    }
    let (base, exponent) = (decimal(base)?, decimal(exponent)?);
    match usize::try_from(exponent) {
        Ok(exponent) if base.bit_len().max(2).saturating_mul(exponent) <= 2 * MAX_BITS => {
            bounded(base.pow(exponent))
        }
        _ => Err(Fault::TooLarge),
    }
}

/// Digits, perhaps with a point and a power of ten, that make a whole number.
fn decimal(text: &str) -> Result<UBig, Fault> {
    let (mantissa, exponent) = text.split_once('e').unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = format!("{whole}{fraction}").replace(['_', '\''], "");
    if !is_digits(&digits) || !is_digits(exponent.strip_prefix(['+', '-']).unwrap_or(exponent)) {
        return Err(Fault::Syntax);
    }
    // Much of the world writes a thousand as `1.000`, so it is not read as 1.
    if fraction.len() == 3 && !text.contains('e') {
        return Err(Fault::Fraction);
    }
    let exponent: i32 = exponent.parse().map_err(|_| Fault::TooLarge)?;
    let shift = i64::from(exponent) - fraction.replace(['_', '\''], "").len() as i64;
    if digits.len() > MAX_DIGITS + 1 || shift > MAX_DIGITS as i64 {
        return Err(Fault::TooLarge);
    }
    let kept = digits.len().saturating_sub((-shift).max(0) as usize);
    if digits[kept..].bytes().any(|digit| digit != b'0') {
        return Err(Fault::Fraction);
    }
    let value: UBig = format!("0{}", &digits[..kept]).parse().map_err(|_| Fault::Syntax)?;
    bounded(value * UBig::from(10u8).pow(shift.max(0) as usize))
}

fn bounded(value: UBig) -> Result<UBig, Fault> {
    if value.bit_len() <= MAX_BITS { Ok(value) } else { Err(Fault::TooLarge) }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn list(text: &str) -> Result<String> {
        Ok(integers(&[text.into()])?.iter().map(IBig::to_string).collect::<Vec<_>>().join(" "))
    }

    #[test]
    fn numbers_are_read_exactly_in_every_notation() {
        for (typed, read) in [
            ("1e18 10^18 1E+18", "1000000000000000000 1000000000000000000 1000000000000000000"),
            ("2**70", "1180591620717411303424"),
            ("1e9+7, 2^5-1; 3*10^2", "1000000007 31 300"),
            ("1.5e1 2.0 1_000 -3 10²", "15 2 1000 -3 100"),
            ("（１２，３）", "12 3"),
            ("1,2,300", "1 2 300"),
        ] {
            assert_eq!(list(typed).as_deref(), Ok(read), "{typed}");
        }
    }

    #[test]
    fn what_is_no_whole_number_is_refused_with_the_cause() {
        for (typed, cause) in [
            ("2.5", "not a whole number"),
            ("1.000", "not a whole number"),
            ("1e-1", "not a whole number"),
            ("2^-1", "not a whole number"),
            ("1,000", "ambiguous"),
            ("1 000", "ambiguous"),
            ("3+4", "not a number"),
            ("1e", "not a number"),
            ("9^9^9", "not a number"),
            ("10^999999999999", "too large"),
            ("1e100001", "too large"),
        ] {
            assert!(list(typed).unwrap_err().to_string().contains(cause), "{typed}");
        }
    }

    #[test]
    fn ranges_hold_both_ends() {
        assert_eq!(range("-2..1e3"), Ok(IBig::from(-2)..=IBig::from(1000)));
        assert_eq!(range("7"), Ok(IBig::from(7)..=IBig::from(7)));
        for (typed, cause) in
            [("5..2", "write `2..5`"), ("1-5", "write 1..5"), ("3..", "both ends")]
        {
            assert!(range(typed).unwrap_err().to_string().contains(cause), "{typed}");
        }
    }
}
