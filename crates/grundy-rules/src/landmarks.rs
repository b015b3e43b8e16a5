//! The numbers that stand in a rule file: those that are written out, those that it computes
//! from them, and those at which one of its comparisons changes its answer.
//!
//! The expressions in question are put after the rules as functions of one unknown, so the
//! rules' own interpreter gives them their meaning.

mod terms;

use std::fmt::Write;
use std::rc::Rc;

use grundy_core::{Atom, Budget, IBig, Result};

use self::terms::{Terms, UNKNOWN};
use crate::machine::{Engine, Machine};
use crate::source::Source;
use crate::syntax::{Module, settings_text};

/// The steps for one evaluation, and the work for all of them.
const STEPS: u64 = 20_000;
const WORK: u64 = 100_000_000;
/// A comparison is followed up to numbers of this many bits.
const BITS: usize = 72;

/// The integers in a value. A long table says little but how far it reaches.
const NUMBERS: &str = "
def landmark_numbers(v):
    if isinstance(v, (int, float)):
        return [int(v)]
    if isinstance(v, dict):
        v = list(v.items())
    if not isinstance(v, (list, tuple, set, frozenset)):
        return []
    if len(v) > 256:
        return [len(v)] + landmark_numbers(min(v)) + landmark_numbers(max(v))
    return [number for item in v for number in landmark_numbers(item)]
def landmark_sign(a, b):
    return (a > b) - (a < b)
";

/// See [`Tabulation::landmarks`](grundy_core::Tabulation::landmarks).
pub fn of(module: &Module, budget: &Budget) -> Vec<IBig> {
    let terms = Terms::of(module);
    let Ok(mut machine) = load(module, &terms, budget) else { return terms.literals };
    let budget = &budget.allowing(WORK).at_most(STEPS);
    let mut call = |name: &str, unknown: &IBig| {
        let answer = machine.metered(budget, |machine| {
            let value = machine.call(name, &[Atom::Int(unknown.clone())], budget)?;
            Ok(machine.heap.constant(value, 0)?)
        });
        answer.ok()
    };
    let mut numbers = Vec::new();
    for index in 0..terms.constants.len() {
        if let Some(Atom::List(items)) = call(&format!("landmark_{index}"), &IBig::ZERO) {
            numbers.extend(items.iter().filter_map(Atom::as_int).cloned());
        }
    }
    for index in 0..terms.comparisons.len() {
        let name = format!("landmark_test_{index}");
        numbers.extend(changes(|unknown| call(&name, unknown)));
    }
    if terms.is_cut || budget.is_spent() {
        numbers.extend(terms.literals);
    }
    numbers
}

fn load(module: &Module, terms: &Terms, budget: &Budget) -> Result<Machine> {
    let mut text = format!("{}\n{}{NUMBERS}", module.source.file(), terms.imports);
    for (index, term) in terms.constants.iter().enumerate() {
        _ = writeln!(text, "def landmark_{index}({UNKNOWN}): return landmark_numbers({term})");
    }
    for (index, (a, b)) in terms.comparisons.iter().enumerate() {
        _ = writeln!(text, "def landmark_test_{index}({UNKNOWN}): return landmark_sign({a}, {b})");
    }
    let extended = Module::parse(&Source::new("", &text), &settings_text(&module.settings))?;
    Machine::load(Rc::new(extended), None, &[], Engine::Interpreter, budget)
}

/// The first two numbers at which `sign` changes, by doubling and bisection. That is exact
/// where the two sides cross once: they meet, and then they part.
fn changes(mut sign: impl FnMut(&IBig) -> Option<Atom>) -> Vec<IBig> {
    let mut found = Vec::new();
    let mut low = IBig::from(2);
    while found.len() < 2
        && let Some(before) = sign(&low)
    {
        let further = (0..BITS).map(|bits| &low + (IBig::ONE << bits));
        let mut signs = further.map_while(|at| Some((sign(&at)?, at)));
        let Some((_, mut high)) = signs.find(|(sign, _)| *sign != before) else { break };
        while &high - &low > IBig::ONE {
            let middle = (&low + &high) / 2;
            let is_before = sign(&middle).as_ref() == Some(&before);
            *if is_before { &mut low } else { &mut high } = middle;
        }
        found.push(high.clone());
        low = high;
    }
    // The step from meeting to parting is no number of its own.
    found.dedup_by(|parts, meets| *parts == &*meets + 1);
    found
}

#[cfg(test)]
mod tests {
    use grundy_core::Tabulation;

    use super::*;
    use crate::RuleFile;

    /// The landmarks above 99 of rules that ban every move where `test` holds.
    fn large(top: &str, test: &str, settings: &str) -> Vec<i128> {
        let text = format!(
            "import math\n{top}\ndef moves(n):\n    half = n // 2\n    limit = 3 * 10**5\n    \
             if n > 0 and not ({test}):\n        yield n - 1\n"
        );
        let file = RuleFile::open(&Source::new("rules.py", &text), settings, &Budget::default());
        let mut all: Vec<i128> =
            file.unwrap().landmarks().iter().map(|at| at.try_into().unwrap()).collect();
        all.retain(|&number| number > 99 && number != 300_000);
        all.sort_unstable();
        all.dedup();
        all
    }

    #[test]
    fn constants_are_computed() {
        assert_eq!(large("", "n == 10**4 + 7", ""), [10_007]);
        assert_eq!(large("", "n == 1 << 15", ""), [32_768]);
        assert_eq!(large("", "n > 1e6", ""), [1_000_000]);
        assert_eq!(large("", "n == limit + 1", ""), [300_001]);
        assert_eq!(large("", "n == math.factorial(9)", ""), [362_880]);
        assert_eq!(large("", "str(n) == '4321'", ""), [4321]);
        assert_eq!(large("def far():\n    return 7**7", "n == far()", ""), [823_543]);
        assert_eq!(large("BAN = {500: (1, 10**20)}", "n in BAN", ""), [500, 10i128.pow(20)]);
        assert_eq!(large("BAN = [k * k for k in (30, 40)]", "n in BAN", ""), [900, 1600]);
        assert_eq!(large("K = 500", "n == 3 * K", "K=700"), [2100]);
    }

    #[test]
    fn comparisons_are_solved() {
        assert_eq!(large("", "n * n > 10**12", ""), [10i128.pow(6), 10i128.pow(12)]);
        assert_eq!(large("", "n.bit_length() == 31", ""), [1 << 30, 1 << 31]);
        assert_eq!(large("", "len(str(n)) > 8", ""), [10i128.pow(7), 10i128.pow(8)]);
        assert_eq!(large("", "half == 400", ""), [400, 800, 802]);
        assert_eq!(large("", "(n + 7) % 1000 == 0", ""), [993, 1000]);
        assert_eq!(large("", "n >> 40", ""), [1 << 40]);
    }

    #[test]
    fn numbers_that_shape_no_move_are_left_out() {
        let top = "MOD = 10**9 + 7\nMOST = 10**18\n\
                   def start(n):\n    assert n <= MOST\n    return n\n\
                   if __name__ == '__main__':\n    print(12345)";
        assert_eq!(large(top, "str(n)[0] in '13579'", ""), [0; 0]);
    }
}
