//! Moves and reasons, in the words of a player.

use grundy_core::figure::Figure;
use grundy_core::text::short;
use grundy_core::{
    Budget, Error, Order, Period, Position, Presentation, Result, UBig, number, text,
};

use super::HeapGame;
use crate::code::Code;
use crate::proof::WINDOW;
use crate::takes::Takes;

/// What a digit allows a move to leave.
fn leaves(digit: u8) -> String {
    let names = ["nothing", "one heap", "two heaps", "three heaps"];
    let allowed: Vec<&str> = (0..4).filter(|j| digit >> j & 1 != 0).map(|j| names[j]).collect();
    match allowed.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} or {last}", others.join(", ")),
        _ => allowed.concat(),
    }
}

/// The rules of a code, in one sentence.
pub(super) fn code_rules(code: &Code) -> String {
    const SHOWN: usize = 8;
    let (head, cycle) = (code.head().len(), code.cycle().len());
    let kind = |take: usize| {
        let more = if take < head { String::new() } else { format!(", {}, ...", take + cycle) };
        format!("take {take}{more} and leave {}", leaves(code.digit(take)))
    };
    let takes = (0..head + cycle).filter(|&take| code.digit(take) != 0);
    let mut kinds: Vec<String> = takes.take(SHOWN + 1).map(kind).collect();
    if let Some(last) = kinds.get_mut(SHOWN) {
        *last = "move as a later digit allows".into();
    }
    if kinds.is_empty() {
        "There is no move.".into()
    } else {
        format!("In one heap, {}.", kinds.join("; or "))
    }
}

impl Presentation for HeapGame {
    /// `13 -> 4 + 7 (take 2)`.
    fn describe(&self, from: &Position, to: &[Position]) -> Option<String> {
        let heap = from.natural(0);
        let left: UBig = to.iter().map(|part| part.natural(0)).sum();
        let parts: Vec<String> = to.iter().map(|part| short(part.natural(0))).collect();
        (left < *heap && !self.is_nim()).then(|| {
            format!("{} -> {} (take {})", short(heap), parts.join(" + "), short(&(heap - left)))
        })
    }

    /// Reads `take 3`, `take all`, `take 2 leave 4 7` or `split 4 9`. The last part may be left out.
    fn read_move(&self, from: &Position, typed: &str) -> Result<Option<Vec<Position>>> {
        let heap = from.natural(0);
        let typed = text::to_ascii(typed).to_lowercase().replace(" + ", " ");
        let fillers = ["and", "into", "token", "tokens", "stone", "stones", "pin", "pins"];
        let words = typed.split_whitespace().map(|word| word.trim_end_matches(','));
        let words: Vec<&str> = words.filter(|word| !fillers.contains(word)).collect();
        let (take, parts) = match words[..] {
            ["take" | "remove", "all"] => (heap.clone(), &[][..]),
            ["take" | "remove", take] => (number::natural(take)?, &[][..]),
            ["take" | "remove", take, "leave" | "leaving" | "split", ref parts @ ..] => {
                (number::natural(take)?, parts)
            }
            ["split", ref parts @ ..] if !parts.is_empty() => (UBig::ZERO, parts),
            ["take" | "remove" | "split", ..] => {
                return Err(Error::input("write `take 3`, `take 2 leave 4 7` or `split 4 9`"));
            }
            _ => return Ok(None),
        };
        if take > *heap {
            let (take, heap) = (short(&take), short(heap));
            return Err(Error::input(format!("a heap of {heap} is too small to take {take} from")));
        }
        let mut parts = number::naturals(&[parts.join(" ")])?;
        let (rest, named): (UBig, UBig) = (heap - take, parts.iter().sum());
        if named > rest {
            let (named, rest) = (short(&named), short(&rest));
            return Err(Error::input(format!(
                "those parts add up to {named}, but {rest} are left"
            )));
        }
        parts.push(rest - named);
        self.checked(heap, parts).map(Some)
    }

    fn figure(&self, position: &Position) -> Option<Figure> {
        let heap = position.natural(0);
        let pins = self.takes.is_on_rows().then(|| Figure::pins(heap));
        pins.flatten().or_else(|| Figure::heaps("heap", vec![heap.clone()]))
    }
}

impl HeapGame {
    /// The move that leaves `parts`, as the game offers it, or why there is none.
    pub(super) fn checked(&self, heap: &UBig, mut parts: Vec<UBig>) -> Result<Vec<Position>> {
        parts.retain(|part| !part.is_zero());
        parts.order();
        let refuse = |why: String| Err(Error::input(why));
        let left: UBig = parts.iter().sum();
        if left > *heap {
            return refuse(format!("a heap of {} cannot grow to {}", short(heap), short(&left)));
        }
        let take = heap - left;
        if self.takes == Takes::Primes && u64::try_from(&take).is_err() {
            return refuse("only an amount below 2^64 can be tested for being prime".into());
        }
        let (digit, amount) = (self.takes.digit(&take), short(&take));
        if take.is_zero() && parts.len() < 2 {
            return refuse(format!("that changes nothing. {}", self.rules));
        } else if digit == 0 {
            return refuse(format!("no move takes {amount}. {}", self.rules));
        } else if parts.len() > 3 || digit >> parts.len() & 1 == 0 {
            let allowed = leaves(digit);
            let hint = if digit > 3 && parts.len() == 1 {
                format!("; name the first part too, as in `take {amount} leave 1`")
            } else {
                String::new()
            };
            return refuse(format!("a move that takes {amount} must leave {allowed}{hint}"));
        } else if self.takes == Takes::Unequal && parts[0] == parts[1] {
            return refuse("the two heaps must differ in size".into());
        }
        parts.resize(parts.len().max(1), UBig::ZERO);
        Ok(parts.into_iter().map(Position::heap).collect())
    }

    /// Why `heap` has its value.
    pub(super) fn reasons(&self, heap: &UBig, budget: &Budget) -> Result<Vec<String>> {
        if self.is_nim() {
            return Ok(vec![
                "A Nim heap's value is its size: it can move to every smaller one.".into(),
            ]);
        }
        let (value, mut lines) = (short(&self.value_of(heap, budget)?), Vec::new());
        let (whole, heap) = (heap, heap / &self.unit);
        let n = short(&heap);
        if !self.unit.is_one() {
            let (unit, whole) = (short(&self.unit), short(whole));
            lines.push(format!(
                "Every amount is a multiple of {unit}, so count in units of {unit}: \
                 {whole} holds {n} of them."
            ));
        }
        if let Takes::Powers(base) = &self.takes {
            let base = short(base);
            lines.push(format!(
                "Each power of {base} leads to the same value as taking 1 or {base} does."
            ));
        }
        if let Some(formula) = &self.formula {
            lines.push(format!("By induction, g(n) = {}.", formula.written("n")));
            lines.push(format!("So g({n}) = {value}."));
            return Ok(lines);
        }
        if let Some(runs) = self.runs.as_ref().filter(|runs| runs.borrow().value(&heap).is_some()) {
            lines.push(match runs.borrow().proof() {
                Some((period, _)) => format!(
                    "g(n + {}) = g(n) for every n >= {}, proved by {WINDOW}. So g({n}) = {value}.",
                    short(&period.length),
                    short(&period.preperiod),
                ),
                None => {
                    format!("g({n}) = {value}, by the mex rule, a periodic run of heaps at a time.")
                }
            });
            return Ok(lines);
        }
        let sequence = self.sequence.borrow();
        let (window, window_proof) = sequence.window_of(&heap).unzip();
        lines.extend(window.map(|window| window.to_string()));
        let proof = sequence.proof().map(|proof| (proof.period.big(), proof.theorem));
        let proof =
            proof.or(window_proof.flatten()).filter(|(period, _)| heap >= period.clone().end());
        let Some((Period { preperiod: start, length, saltus }, theorem)) = proof else {
            let source = if window.is_some() { "" } else { "a table of " };
            lines.push(format!(
                "g({n}) = {value}, from {source}every smaller heap, each by the mex rule."
            ));
            return Ok(lines);
        };
        let rise = if saltus.is_zero() { String::new() } else { format!(" + {saltus}") };
        lines.push(format!(
            "g(n + {length}) = g(n){rise} for every n >= {start}, proved by {theorem}."
        ));
        let (periods, small) =
            (short(&((&heap - &start) / &length)), &start + (&heap - &start) % &length);
        let rise = if saltus.is_zero() { String::new() } else { format!("{rise} * {periods}") };
        lines.push(format!(
            "{n} = {small} + {length} * {periods}, so g({n}) = g({small}){rise} = {value}."
        ));
        Ok(lines)
    }
}
