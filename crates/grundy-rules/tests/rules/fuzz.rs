//! Mutated rule files: any text is a game or an error, and never a panic.

use fastrand::Rng;
use grundy_core::{Budget, Notation, Theory};
use grundy_rules::{Engine, RuleFile, Source};

use crate::games::{GAMES, text};
use crate::support::{seeds, words};

const TOKENS: &str = "def ;yield ;yield from ;return ;lambda ;lambda: ; for ; in ; if ; else ;while ;global ;\
    nonlocal ;import ;from ;del ;break;not ;:=;**;//;<<;*;-;.;,;:;=;(;);[;];{;};[::-1];split(;range(;moves;\
    start;None;True;0;-1;10**30;2**62;0.5;\n;\n    ;\t;f'{;';é;\u{1b};\0;\\;@;();[];''";

/// Loads `text` and asks it a little. A panic shows the text.
fn survives(text: &str) -> bool {
    let mut limits = Budget::default().limits().clone();
    (limits.steps, limits.memory) = (Some(500), 8 << 20);
    let run = || {
        let (budget, source) = (Budget::new(limits.clone()), Source::new("game.py", text));
        let Ok(game) = RuleFile::open_with(&source, "", Engine::Interpreter, &budget) else {
            return false;
        };
        for part in
            ["4", "3 2"].iter().flat_map(|typed| game.parse(&words(typed)).unwrap_or_default())
        {
            _ = game.value(&part, &budget);
        }
        true
    };
    std::panic::catch_unwind(run).unwrap_or_else(|_| panic!("{text:?}"))
}

/// Cuts text into words and single other characters.
fn pieces(text: &str) -> Vec<&str> {
    let chunks = text.split_inclusive(|c: char| !c.is_alphanumeric() && c != '_');
    let halves = |chunk| {
        <[&str; 2]>::from(str::split_at(chunk, chunk.floor_char_boundary(str::len(chunk) - 1)))
    };
    chunks.flat_map(halves).filter(|piece| !piece.is_empty()).collect()
}

#[test]
fn mutated_files_never_panic() {
    let probe = "\ndef moves(n):\n    probe(n, 2)\n    return []\n";
    let expressions = include_str!("expressions.txt")
        .lines()
        .map(|line| format!("def probe(a, b):\n    return {line}"));
    let programs =
        expressions.chain(include_str!("statements.txt").split("\n---\n").map(String::from));
    let mut corpus: Vec<String> =
        programs.map(|text| format!("{}{text}{probe}", crate::language::IMPORTS)).collect();
    corpus.extend(GAMES.map(|(name, _)| text(name)));
    let (tokens, mut loaded): (Vec<&str>, _) = (TOKENS.split(';').collect(), 0);
    for seed in seeds(0..40) {
        let mut rng = Rng::with_seed(seed);
        for _ in 0..25 {
            let mut mutant = pieces(rng.choice(&corpus).unwrap());
            let (own, other) = (mutant.clone(), pieces(rng.choice(&corpus).unwrap()));
            for _ in 0..rng.usize(1..3) {
                let (at, from) = (
                    rng.usize(mutant.len() / 3..mutant.len()),
                    [&tokens, &own, &other][rng.usize(..3)],
                );
                let start = rng.usize(..from.len());
                let new = &from[start..from.len().min(start + [0, 1, 1, 1, 5][rng.usize(..5)])];
                mutant.splice(at..at + rng.usize(..2), new.iter().copied());
            }
            loaded += usize::from(survives(&mutant.concat()));
        }
    }
    assert!(loaded > 0, "some mutants are still games");
}

/// Texts at the edges of lowering, and those that once made it panic.
#[test]
fn odd_files_never_panic() {
    let loaded = include_str!("fuzzed.txt").split("\n---\n").filter(|text| survives(text)).count();
    assert!(loaded > 0);
}
