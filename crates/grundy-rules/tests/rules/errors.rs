//! Bad rules: each is refused at its place, with a hint, and within the limits.

use grundy_core::{Budget, Error, ErrorKind};
use grundy_rules::{RuleFile, Source};

use crate::support::{open, value};

fn small_budget() -> Budget {
    let mut limits = Budget::default().limits().clone();
    (limits.steps, limits.memory) = (Some(50_000), 16 << 20);
    Budget::new(limits)
}

fn failure(text: &str) -> Error {
    let budget = small_budget();
    let game = RuleFile::open(&Source::new("game.py", text), "", &budget);
    game.and_then(|game| value(&game, "3", &budget)).expect_err(text)
}

fn body(body: &str) -> String {
    format!("def moves(n):\n    {}\n", body.replace('\n', "\n    "))
}

#[test]
fn a_run_time_error_shows_the_line_the_position_and_a_hint() {
    let expected = "\
division by zero
 --> game.py:3:15
  |
3 |         yield n // (n - 1)
  |               ^^^^^^^^^^^^
  |
  = note: at the position 1, which play reaches from 3
  = help: test for zero first, or start the range at 1";
    assert_eq!(failure(&body("if n:\n    yield n // (n - 1)")).to_string(), expected);
}

#[test]
fn mistakes_are_named_at_their_place() {
    let cases = [
        ("import os\nyield 0", "2:12", "cannot import `os`"),
        ("from math import gdc\nyield 0", "2:22", "did you mean `gcd`?"),
        ("yield gcd(n, 2)", "2:11", "add `from math import gcd`"),
        ("yield m", "2:11", "`m` is not defined"),
        ("yield open('x')", "2:11", "cannot use `open`"),
        ("yield n.__class__", "2:13", "the attribute `__class__`"),
        ("try:\n    pass\nfinally:\n    pass", "2:5", "cannot use `try`"),
        ("class A: pass", "2:5", "cannot use classes"),
        ("x = yield 0", "2:9", "the value of `yield`"),
        ("if n = 1: pass", "2:10", "invalid syntax"),
        ("yield n － 1", "2:13", "plain ASCII"),
        ("def f(k, k): pass", "2:14", "uplicate parameter"),
        ("global n\nyield 0", "2:12", "invalid syntax"),
        ("yield later()\ndef later(): return 0", "2:11", "`later` has no value yet"),
        ("s = {1, 2}\nfor k in s:\n    s.add(k + 9)", "3:14", "the set changed during a loop"),
        ("d = {1: 0}\nfor k in d:\n    d[k + 1] = d.pop(k)", "3:14", "whose keys are replaced"),
        ("yield n * 100 is 300", "2:11", "cannot use `is` between 300 and 300"),
        ("yield len(str(moves))", "2:15", "cannot use the text of a value of type `function`"),
        ("yield len([float('nan')])", "2:16", "cannot use NaN"),
        ("yield len(sorted({k} for k in range(99)))", "2:15", "this sort of sets"),
        ("yield [*{1, 9, 17}, *{17, 9, 1}][0]", "2:26", "written in two orders"),
        (
            "g = (k for k in 'ab')\ndef f(): yield from g\nyield next(f()) + next(g)",
            "4:23",
            "`yield from` is reading",
        ),
        ("from typing import NamedTuple\nyield NamedTuple('P', [])", "3:11", "outside annotations"),
        ("break", "2:5", "outside any loop"),
        ("yield len()", "2:11", "takes at least 1 argument"),
        ("yield n - 1, 0", "2:11", "yield `split(a, b)`"),
        ("yield n / 2", "2:11", "`//` gives an integer"),
        ("yield", "2:5", "would be None"),
        ("yield split(1, split(0, 0))", "2:11", "one `split`"),
        ("n -= 1", "1:5", "returned None"),
        ("return n - 1", "2:12", "something to loop over"),
        ("yield [0][n]", "2:11", "index 3 is out of range"),
        ("yield {}[n]", "2:11", "3 is not in the dict"),
        ("yield 1 << -n", "2:11", "is negative"),
        ("yield 9 ** 9 ** 9 ** 9", "2:16", "more than 16777216 bits"),
        ("if n > 5:\n    k = 1\nyield k", "4:11", "`k` has no value yet"),
        ("assert n < 2, f'big \\x1b{n}'\nyield 0", "2:5", "big \\u{1b}3"),
        ("yield from sorted([1, 'a'], key=lambda v: v)", "2:16", "cannot be ordered"),
        ("a, b = [], []\na += [a]\nb += [b]\nyield a == b", "5:11", "nested more than 200"),
    ];
    for (text, place, expected) in cases {
        let error = failure(&body(text));
        let message = error.to_string();
        assert_eq!(error.kind(), ErrorKind::Input, "{message}");
        let parts = [&format!("game.py:{place}"), expected, "^", "help: "];
        assert!(parts.iter().all(|part| message.contains(part)), "{text}:\n{message}");
    }
    assert!(failure("def move(n): pass").to_string().contains("rename `move` to `moves`"));
    assert!(failure("").to_string().contains("no function `moves`"));
    let short = value(&open("def moves(a, b):\n    yield a - 1,\n"), "1 1", &Budget::default());
    assert!(short.unwrap_err().to_string().contains("1 coordinate, but `moves` takes `a, b`"));
}

/// CPython's values for these depend on the order in which positions are asked for.
#[test]
fn rules_that_use_up_an_iterator_across_positions_are_refused() {
    let shared =
        "S = map(int, '1 3'.split())\ndef moves(n):\n    return [n - k for k in S if k <= n]";
    let cached = "import functools\n@functools.cache\ndef moves(n):\n    yield from range(n)";
    for (text, expected) in [(shared, "game.py:3:28"), (cached, "a cache of generators")] {
        assert!(failure(text).to_string().contains(expected), "{}", failure(text));
    }
}

#[test]
fn a_position_out_of_reach_points_to_pattern() {
    let mut limits = small_budget().limits().clone();
    (limits.steps, limits.memory) = (Some(500_000), 256 << 20);
    for moves in [
        "for k in range(1, n // 2 + 1):\n    yield n - k",
        "k = 0\nwhile k * k < n:\n    k += 1\n    yield n - k * k",
        "if n > 2:\n    yield n - 1 - n % 3",
    ] {
        let error = value(&open(&body(moves)), "1e18", &Budget::new(limits.clone())).unwrap_err();
        let message = error.to_string();
        assert!(error.is_limit() && message.contains("ask `pattern`"), "{message}");
        assert!(!message.contains("check that"), "{message}");
    }
}

#[test]
fn a_cycle_is_shown_move_by_move() {
    let message = failure(&body("yield 5 if n == 3 else 5 + (n + 2) % 3")).to_string();
    assert!(message.contains("5 -> 6 -> 7 -> 5"), "{message}");
    assert!(failure(&body("yield n")).to_string().contains("3 -> 3"));
}

#[test]
fn endless_work_ends_at_a_limit_that_names_its_flag() {
    let cases = [
        ("yield n - 1", "`steps`"),
        ("yield n + 1", "3 -> 4 -> 5 -> 6 -> ..."),
        ("yield n * 2", "the option"),
        ("while True:\n    n += 1\nyield 0", "game.py:2:5"),
        ("while n:\n    yield 0", "`steps`"),
        ("def f(k):\n    return f(k + 1)\nyield f(n)", "nest more than"),
        ("yield len([0] * 10**12)", "`memory`"),
        ("yield len('ab' * 10**15)", "`memory`"),
        ("yield len(list(range(10**17)))", "`memory`"),
        ("t = ()\nfor _ in range(99):\n    t = (t, t)\nyield len({t})", "`steps`"),
    ];
    for (text, expected) in cases {
        let error = failure(&body(text));
        assert!(error.is_limit() && error.to_string().contains(expected), "{text}: {error}");
    }
    assert!(failure("while True: pass\ndef moves(n): yield 0").is_limit());
}

#[test]
fn a_game_is_usable_after_a_failure() {
    let game = open(&body("if n:\n    yield n - 1 + 0 // (n - 50)"));
    for _ in 0..2 {
        assert!(
            value(&game, "60", &Budget::default()).unwrap_err().to_string().contains("by zero")
        );
    }
    assert_eq!(value(&game, "49", &Budget::default()), Ok(1));
}

#[test]
fn deep_or_large_files_are_refused_before_they_are_parsed() {
    let many = 100_000;
    let blocks: String = (0..200).map(|depth| format!("{}if 1:\n", " ".repeat(depth))).collect();
    let texts = [
        "(".repeat(many),
        format!("x = {}1", "-".repeat(many)),
        format!("x = {}1", "not ".repeat(many)),
        format!("x = 1{}", "+1".repeat(many)),
        format!("x = y{}", ".a".repeat(many)),
        format!("x = y{}", "[0]".repeat(many)),
        format!("x = {}1", "lambda a, b: ".repeat(many / 2)),
        format!("x = {}1", "1 if 1 else ".repeat(many / 2)),
        format!("x = {}", "f'{".repeat(many)),
        format!("x = {}1{}", "(".repeat(90), format!("{})", "+1".repeat(90)).repeat(90)),
        blocks,
    ];
    for text in texts {
        assert!(failure(&text).to_string().contains("nest more than 300 deep"), "{}", &text[..20]);
    }
    assert!(failure(&"#".repeat(2 << 20)).to_string().contains("larger than 1 MiB"));
    let deep = format!("{}yield 0{}", body("if n:"), "+0".repeat(280)).replace("\nyield", "yield");
    assert_eq!(value(&open(&deep), "1", &Budget::default()), Ok(1));
}
