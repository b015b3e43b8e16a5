//! Any words are a question or an error, and the position after a winning move is lost.
#![no_main]

use grundy::{Context, Options, Outcome};

const FILES: [(&str, &str); 6] = [
    ("heap.py", "def moves(n):\n    return [n // 2] if n > 0 else []"),
    ("word.py", "def moves(s: str):\n    return [s[1:], s[:-1]] if s else []"),
    ("list.py", "def moves(*a):\n    return [a[1:], a[:-1]] if a else []"),
    (
        "pair.py",
        "def start(a, b):\n    return b, (a,)\ndef moves(a, b):\n    return [(b, ())] if b else []",
    ),
    (
        "row.py",
        "def start(a: list):\n    return len(a), a\ndef moves(k: int, a):\n    return [(0, a)] if k else []",
    ),
    ("g.txt", "a b\nb c\na \"c d\"\n"),
];

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(words) = grundy::words(text) else { return };
    let mut options = Options::default();
    let limits = &mut options.limits;
    (limits.steps, limits.max_heap, limits.memory) = (Some(20_000), Some(300), 1 << 20);
    (options.moves, options.explain) = (2, true);
    let context = Context::new(options).expect("these options combine");
    FILES.iter().for_each(|&(path, contents)| context.add_file(path, contents));
    let Ok(solution) = context.solve(&words) else { return };
    for winning in &solution.winning_moves {
        match context.solve(&winning.after()) {
            Err(error) => assert!(error.is_limit(), "{error}"),
            Ok(after) => assert_eq!(after.outcome, Outcome::P),
        }
    }
});
