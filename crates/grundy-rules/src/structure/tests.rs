//! Rule files that are subtraction or octal games, in many styles, and some that nearly are.

use std::collections::BTreeSet;
use std::rc::Rc;

use grundy_core::testing::assert_matches_definition;
use grundy_core::{AnyGame, Budget, Limits, Nimber, Periodicity, Position, number};

use crate::{RuleFile, Source};

/// `;` ends a line, and each `>` that begins one indents it.
fn open(code: &str) -> Rc<AnyGame> {
    let line = |line: &str| {
        let text = line.trim().trim_start_matches('>');
        format!("{}{text}\n", "    ".repeat(line.trim().len() - text.len()))
    };
    let source = Source::new("game.py", &code.split(';').map(line).collect::<String>());
    AnyGame::new(RuleFile::open(&source, "", &Budget::default()).unwrap())
}

/// The built-in game that the file is proved to be.
fn proved(game: &AnyGame) -> Option<String> {
    let lines = game.explain(&Position::heap(0), &Budget::default()).unwrap();
    Some(
        lines
            .first()?
            .strip_prefix("For every heap, these rules are those of ")?
            .trim_end_matches('.')
            .into(),
    )
}

/// Checks values and moves against the interpreter, below and above where the shortcuts begin.
fn assert_plays_right(game: &AnyGame) {
    for heap in (0..12).chain([300, 301]) {
        assert_matches_definition(game, &Position::heap(heap));
    }
}

const STYLES: &[(&str, &str)] = &[
    ("subtract:1,3,4", "S = [1, 3, 4]; def moves(n):; >for k in S:; >>if k <= n:; >>>yield n - k"),
    ("subtract:1,3,4", "def moves(n):; >return [n - k for k in (4, 1, 3) if n - k >= 0]"),
    ("subtract:1,3,4", "S = {1, 3, 4}; def moves(n):; >yield from (n - k for k in S if not k > n)"),
    (
        "subtract:1,3,4",
        "S = [4, 1, 3]; def moves(n):; >for k in sorted(S):; >>if k > n: break; >>yield n - k",
    ),
    (
        "subtract:1,3,4",
        "def moves(n):; >for left in range(n):; >>if n - left in {1, 3, 4}: yield left",
    ),
    (
        "subtract:1,3,4",
        "def moves(n):; >if n >= 1: yield n - 1; >if n > 2: yield n - 3; >if 4 <= n: yield n - 4",
    ),
    (
        "subtract:1,3,4",
        "def moves(n):; >out = set(); >for k in range(1, 5):; >>if k == 2 or n < k: continue; >>out.add(n - k); >return out",
    ),
    (
        "subtract:1,3,4",
        "def ok(n, k): return 0 < k <= n; def moves(n: int):; >out = []; >for k in [1, 3] + [4]:; >>if ok(n, k): out += [n - k]; >return out",
    ),
    (
        "subtract:2..5",
        "L = 2; R = 5; def moves(n):; >for k in range(L, min(R, n) + 1): yield n - k",
    ),
    ("subtract:1..3", "def moves(n): return range(max(0, n - 3), n)"),
    (
        "subtract:1..40",
        "def moves(n):; >k = 1; >while k <= 40 and k <= n:; >>yield n - k; >>k += 1",
    ),
    (
        "subtract:1..40",
        "def moves(n):; >for m in reversed(range(n)):; >>if n - m > 40: return; >>yield m",
    ),
    (
        "subtract:1,2,4,8,16,32",
        "def moves(n):; >k = 1; >while k <= min(n, 32):; >>yield n - k; >>k *= 2",
    ),
    (
        "subtract:1,3",
        "def moves(n):; >takes = []; >takes.extend(k for k in (1, 2, 3, 4) if k - 1 not in takes); >return [n - k for k in takes if k <= n]",
    ),
    (
        "subtract:1..3,5,8,13",
        "def moves(n):; >f = [1, 2]; >f += (f[-1] + f[-2] for _ in range(4)); >return [n - k for k in f if k <= n]",
    ),
    (
        "subtract:2,6",
        "from math import gcd; T = {2: 1, 6: 1, 7: 0}; def moves(n):; >def ok(k): return T[k] and gcd(k, 2) == 2 and k <= n; >return map(lambda k: n - k, filter(ok, T))",
    ),
    (
        "subtract:1..50",
        "def moves(n):; >ks = (k for k in range(1, n + 1)); >for k in ks:; >>if k > 50: break; >>yield n - k",
    ),
    (
        "subtract:1..50",
        "def moves(n):; >out = set(); >for k in range(1, min(n, 50) + 1): out |= {n - k}; >return [m for m in out if m >= 0]",
    ),
    (
        "subtract:1..50",
        "def moves(n): return reversed(sorted(n - k for k in range(1, min(n, 50) + 1)))",
    ),
    ("subtract:1..50", "T = range(1, 51); def moves(n): return list(n - k for k in T if k <= n)"),
    (
        "subtract:1..50",
        "from itertools import count, takewhile; def moves(n): return takewhile(lambda m: m >= max(0, n - 50), count(n - 1, -1))",
    ),
    ("subtract:1,4,9", "def moves(n): return {n - k**2 for k in range(1, 4) if k * k <= n}"),
    (
        "subtract:1,3,5,7",
        "def moves(n):; >for k in range(1, n + 1):; >>if k < 8 and k % 2: yield n - k",
    ),
    ("0.3011", "def moves(n):; >if n: yield n - 1; >if n in (3, 4): yield 0"),
    ("0.123", "def moves(n):; >if n == 1: yield 0; >if n > 2: yield n - 2; >if n > 2: yield n - 3"),
    ("0.113", "def moves(n):; >if n <= 0: return; >yield n - 3"),
    (
        "0.07",
        "from grundy import split; def moves(n):; >for a in range(n - 1): yield split(a, n - 2 - a)",
    ),
    (
        "0.07",
        "import grundy; def moves(n): return [grundy.split(a, n - 2 - a) for a in range(n // 2)]",
    ),
    (
        "0.07",
        "def moves(n):; >a, b = 0, n - 2; >while a <= b:; >>yield split(a, b); >>a += 1; >>b -= 1",
    ),
    (
        "0.07",
        "def moves(n):; >for a in range(n):; >>for b in range(n):; >>>if a + b + 2 == n: yield split(a, b)",
    ),
    (
        "0.77",
        "def moves(n):; >for k in (1, 2):; >>for a in range(n - k + 1): yield split(*[p for p in (a, n - k - a) if p])",
    ),
    (
        "0.77",
        "def cuts(m):; >for a in range(m + 1):; >>if 2 * a <= m: yield a, m - a; def moves(n):; >for k in 1, 2:; >>for a, b in cuts(n - k): yield split(a, b) if a else b",
    ),
    ("0.137", "def moves(n):; >for i in range(n): yield split(max(i - 1, 0), max(n - i - 2, 0))"),
    ("0.11337", "def moves(n):; >for i in range(1, n + 1): yield split(i - 3, n - i - 2)"),
    ("4.3", "def moves(n):; >if n > 0: yield n - 1; >for a in range(1, n): yield split(a, n - a)"),
    (
        "0.156",
        "CODE = '0.156'; def moves(n):; >for k, c in enumerate(CODE[2:], start=1):; >>d = int(c); >>if d & 1 and n == k: yield 0; >>if d & 2 and n > k: yield n - k; >>if d & 4:; >>>for a in range(1, (n - k) // 2 + 1): yield split(a, n - k - a)",
    ),
];

#[test]
fn each_style_is_recognised_and_plays_as_the_interpreter_does() {
    for (name, code) in STYLES {
        let game = open(code);
        assert_eq!(proved(&game).as_deref(), Some(*name), "{code}");
        if !code.contains("for b in range(n)") {
            assert_plays_right(&game);
        }
    }
}

#[test]
fn near_misses_are_never_proved() {
    for body in [
        "if 0 < n < 10**9: yield n - 1",
        "if 0 < n < 10**40: yield n - 1",
        "if n > 0: yield n - 1; >if n > 10**9: yield n - 2",
        "if n > 0 and n != 123456789012: yield n - 1",
        "if n > 0: yield n - 1; >if n == 777: yield 5",
        "if n > 0: yield n - 1; >if n % 1000003 == 1000002: yield n - 2",
        "if n > 0: yield n - 1; >if n % 2 and n > 1: yield n - 2",
        "if n > 0: yield n - 1 - n // 10**12",
        "if n > 0: yield n - 1; >if n >> 70: yield n - 2",
        "if n > 0: yield n - 1; >if len(str(n)) > 15: yield n - 2",
        "if n > 0: yield n - 1; >if n * n == 10**30: yield 0",
        "if n > 5: yield n - 1",
        "if n > -3: yield n - 1",
        "if n > 0 or -9 < n < 0: yield n - 3",
        "if n > 0: yield n // 2",
        "yield from range(n)",
        "for a in range(1, (n + 1) // 2): yield split(a, n - a)",
        "for a in range(0, n - 1, 2): yield split(a, n - 2 - a)",
        "for a in range(min(n - 1, 10**9)): yield split(a, n - 2 - a)",
        "for a in range(n - 1):; >>if a != 10**9 or n % 2: yield split(a, n - 2 - a)",
        "for a in range(n - 1):; >>if 2 * a != n - 2: yield split(a, n - 2 - a)",
        "for a in range(n - 1):; >>yield split(a, n - 2 - a); >>if a > 10**10: break",
        "seen = 0; >for a in range(n - 1):; >>seen += 1; >>if seen < 10**9: yield split(a, n - 2 - a)",
        "out = []; >for a in range(n - 1):; >>if len(out) < 10**9: out.append(split(a, n - 2 - a)); >return out",
        "out = [n - 1] if n else []; >same = out; >if n > 10**9: same.append(0); >return out",
        "once = (n - 1 for _ in [0] if n); >if n > 10**9: list(once); >yield from once",
        "out = {n - 1, n - 2}; >for m in out:; >>if m >= 0: yield m; >>break",
        "out = []; >for m in {n - 1, n - 2}: out.append(m); >if n > 1: yield out[0]; >if n == 1: yield 0",
        "last = 0; >for m in {n - 1, n - 2}: last = max(m, 0); >if n: yield last",
        "c = [0]; >for a in range(n - 1):; >>c[0] += 1; >>if c[0] < 10**9: yield split(a, n - 2 - a)",
        "g = iter(range(10**9)); >for a in range(n - 1):; >>if next(g, -1) >= 0: yield split(a, n - 2 - a)",
        "g = (v for v in range(10**9)); >for a in range(n - 1):; >>if next(g, -1) >= 0: yield split(a, n - 2 - a)",
        "s = 0; >for a in range(n - 1):; >>s += a; >>if s < 10**18: yield split(a, n - 2 - a)",
        "c = 0; >def up():; >>nonlocal c; >>c += 1; >>return c; >f = up; >for a in range(n - 1):; >>if f() < 10**9: yield split(a, n - 2 - a)",
        "r = reversed(range(max(0, n - 3), n)); >if n > 10**9: next(r); >yield from r",
        "SEEN.append(n); >if n and len(SEEN) < 10**9: yield n - 1; SEEN = []",
        "global C; >C += 1; >if n and C < 10**9: yield n - 1; C = 0",
        "k = 1; >while k * k <= n:; >>yield n - k * k; >>k += 1",
        "yield from range(max(0, n - 3), n); def max(a, b): return a if a > b or b > 10**9 else b",
        "if n: yield n - 1; def moves(n): return range(n)",
    ] {
        let game = open(&format!("def moves(n):; >{body}"));
        assert_eq!(proved(&game), None, "{body}");
        let mut limits = Limits::default();
        limits.max_heap = Some(60);
        let found = game.period(&Budget::new(limits)).unwrap().unwrap();
        assert!(!matches!(found.periodicity, Periodicity::Proved { .. }), "{body}");
    }
}

/// Changes one number or comparison of a style. Whatever is still recognised must be right.
#[test]
fn mutants_are_recognised_rightly_or_not_at_all() {
    let (mut random, budget) = (fastrand::Rng::with_seed(5), &Budget::default().at_most(2000));
    let changes = [
        ("1", "2"),
        ("2", "3"),
        ("1", "0"),
        ("0", "1"),
        (" <= ", " < "),
        (" > ", " >= "),
        (" + ", " - "),
        ("min", "max"),
        (" and ", " or "),
    ];
    let mut recognised = BTreeSet::new();
    for _ in 0..600 {
        let ((_, code), (old, new)) =
            (random.choice(STYLES).unwrap(), random.choice(changes).unwrap());
        let places: Vec<_> = code.match_indices(old).collect();
        let Some((place, _)) = random.choice(places) else { continue };
        let code = format!("{}{new}{}", &code[..place], &code[place + old.len()..]);
        let game = open(&code);
        let Some(name) = proved(&game) else { continue };
        let mut values = Vec::new();
        values.extend(game.values_along(&[], 0, 300, budget).unwrap().unwrap());
        for (heap, value) in values.into_iter().enumerate().take(45) {
            assert_eq!(game.plain_value(&Position::heap(heap), budget), Ok(value.into()), "{code}");
        }
        recognised.insert(name);
    }
    assert!(recognised.len() > 30, "{recognised:?}");
}

#[test]
fn a_recognised_file_is_solved_at_any_size_in_its_own_moves() {
    let budget = &Budget::default();
    let huge = |text| Position::heap(number::natural(text).unwrap());

    let strip = open("def moves(n):; >for a in range(n - 1): yield split(a, n - 2 - a)");
    let Periodicity::Proved { period, theorem } =
        strip.period(budget).unwrap().unwrap().periodicity
    else {
        panic!("no proof");
    };
    assert_eq!((period.length, period.preperiod), (34u8.into(), 53u8.into()));
    assert!(theorem.ends_with("those of 0.07"), "{theorem}");
    let (from, end) = (huge("1e100"), vec![Position::heap(0), huge("1e100-2")]);
    let moves = strip.moves_to(&from, &strip.value(&end[1], budget).unwrap(), 3, budget).unwrap();
    assert_eq!((&moves.listed[0], moves.listed.len()), (&end, 3));
    for to in moves.listed {
        assert_eq!(strip.check_move(&from, &to, budget), Ok(to));
    }

    let range = open("def moves(n):; >for k in range(10**6, min(10**9, n) + 1): yield n - k");
    assert_eq!(range.value(&huge("1001e15+5e6"), budget), Ok(Nimber::from(5)));
}
