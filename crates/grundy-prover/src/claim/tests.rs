//! Attempts at a false proof.

use grundy_core::{AnyGame, Position};
use grundy_rules::{Guess, RuleFile, Source};

use super::*;
use crate::Effort;

fn prover(rules: &str, count: usize, budget: &Budget) -> Result<Prover> {
    let rules = RuleFile::open(&Source::new("rules.py", rules), "", budget).unwrap();
    Prover::new(AnyGame::new(rules), count, false, &[], budget)
}

/// `body` is that of `grundy(n)`.
fn is_proved(rules: &str, body: &str) -> bool {
    proves(rules, 1, &format!("def grundy(n):\n    {body}"))
}

fn proves(rules: &str, count: usize, guess: &str) -> bool {
    let budget = &Budget::default().allowing(300_000_000);
    let guess = Guess::from_file(&Source::new("guess.py", guess), &[], budget).unwrap();
    let translate = |unknowns: Unknowns, budget: &Budget| {
        guess.translated(Covers::Value, false, unknowns, budget)
    };
    let claim = Claim { covers: Covers::Value, translate: Box::new(translate) };
    let verdict =
        prover(rules, count, budget).and_then(|it| it.check(&claim, &Formula::Bool(true), budget));
    matches!(within_reach(verdict).unwrap(), Some(Verdict::Proved(_)))
}

const TAKES: &str = "def moves(n):\n    for k in range(1, min(n, 3) + 1):\n        ";

#[test]
fn rules_that_change_far_out_never_get_the_small_tables_formula() {
    assert!(is_proved(&format!("{TAKES}yield n - k"), "return n % 4"));
    let changes = [
        "if n == 10**15: yield 0",
        "if n * n > 10**30: yield 0",
        "if n.bit_count() >= 49: yield 0",
        "if n.bit_length() > 50: yield 0",
        "if n == 10**15: yield n",
        "if n == 10**15: yield n + 1",
        "if n == 10**15: yield -1",
        "if n > 10**15: yield n // (n - n)",
        "if n > 0 and n % 10**15 == 0: yield 0",
        "if n > 0 and not n & (2**50 - 1): yield 0",
        "if len(str(n)) > 15: yield 0",
        "if n > 1e15: yield 0",
        "if n in {10**15}: yield 0",
        "if {10**15: 1}.get(n): yield 0",
        "assert n != 10**15",
        "[0][n // 10**15]",
        "while n == 10**15: pass",
        "yield from [0] * (n // 10**15)",
        "for k in range(10**15, n): yield 0",
        "k = 1\n    while k < n: k *= 2\n    if k > 10**15: yield 0",
    ];
    let changed = changes.map(|change| format!("{TAKES}yield n - k\n    {change}"));
    let ended = ["break", "continue", "return"]
        .map(|end| format!("{TAKES}if n - k == 10**15: {end}\n        yield n - k"));
    for rules in changed.into_iter().chain(ended) {
        assert!(!is_proved(&rules, "return n % 4"), "{rules}");
    }
}

#[test]
fn what_is_learnt_or_recognised_knows_of_a_far_change() {
    let (budget, far) =
        (&Budget::default().allowing(500_000_000), Position::from_ints([1u64 << 50]));
    let small =
        prover(&format!("{TAKES}yield n - k\n    if n == 2**50: yield 0"), 1, budget).unwrap();
    for effort in [Effort::Values, Effort::Outcomes] {
        let solution = small.by_learning(effort, budget).ok();
        assert!(
            solution
                .is_none_or(|it| it.at(&far, budget).unwrap().is_none_or(|value| !value.is_zero()))
        );
    }
    let half = "def moves(n):\n    yield from range(n - n // 2, n)\n";
    assert!(prover(half, 1, budget).unwrap().by_theorem(budget).is_ok());
    for change in [
        "if n == 2**50: yield 0",
        "if n == 2**50: yield n",
        "if n == 2**50: yield -1",
        "assert n < 2**50",
    ] {
        assert!(
            prover(&format!("{half}    {change}"), 1, budget).unwrap().by_theorem(budget).is_err(),
            "{change}"
        );
    }
}

#[test]
fn guesses_that_change_far_out_are_never_proved() {
    for body in [
        "return n % 4 if n != 10**15 else 1",
        "return n % 4 + n // 10**15",
        "return n % 4 - (n == 10**15)",
        "return n % 4 + 0 // (n - 10**15)",
        "return grundy(n) if n == 10**15 else n % 4",
        "return n if n < 4 else grundy(n - 4 - (n == 10**15))",
        "if n < 10**15: return n % 4",
        "while n > 10**15: pass\n    return n % 4",
    ] {
        assert!(!is_proved(&format!("{TAKES}yield n - k"), body), "{body}");
    }
    assert!(is_proved(&format!("{TAKES}yield n - k"), "return n if n < 4 else grundy(n - 4)"));
}

#[test]
fn an_assertion_on_a_call_that_is_not_followed_excuses_nothing() {
    let guess = "def f(n): return 1 if n == 0 or n == -1 else f(n // 2)\n\
                 def grundy(n):\n    far = n > 10**15 and n % 1000 == 778\n    \
                 assert f(-n if far else n) == 1\n    return 7 if far else n % 2";
    assert!(!proves("def moves(n):\n    if n: yield n - 1", 1, guess));
}

#[test]
fn a_remainder_of_a_counter_is_not_taken_for_one_number() {
    let guess = |dividend| {
        format!(
            "def grundy(n, m):\n    odd = [k for k in range(m + 2) if {dividend} % (m + 2) != k]\n    \
             return n % 2 if odd or m < 5000 else 7"
        )
    };
    let rules = "def moves(n, m):\n    if n: yield n - 1, m";
    assert!(proves(rules, 2, &guess("m")));
    assert!(!proves(rules, 2, &guess("k")));
}
